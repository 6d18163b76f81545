#pragma once

// The parts that the built-in widgets are made of, for a host's own.

#include <ima2ui/catalog.hpp>
#include <ima2ui/field.hpp>
#include <ima2ui/look.hpp>
#include <ima2ui/row_list.hpp>
