#pragma once

// Marks the rest of a block for a host's profiler. docs/performance.md says how a host defines it.

#ifdef IMA2UI_USER_CONFIG
#include IMA2UI_USER_CONFIG
#endif

#ifndef IMA2UI_ZONE
#define IMA2UI_ZONE(name) static_cast<void>(0)
#endif
