#pragma once

// The host's profiler.

#include <set>
#include <string>

inline std::set<std::string> zones_seen;

#define IMA2UI_ZONE(name) zones_seen.insert(name)
