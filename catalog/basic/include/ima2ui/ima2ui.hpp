#pragma once

// All that a host needs to show an agent's surfaces.

#include <ima2ui/basic_catalog.hpp>
#include <ima2ui/renderer.hpp>
