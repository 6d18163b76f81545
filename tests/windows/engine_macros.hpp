#pragma once

// The macros that an engine may have defined before it includes our files.

#ifdef _WIN32
#undef NOMINMAX
#undef WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

// GCC's library cannot be included after min and max, though Microsoft's can. So it comes first.
#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#endif

#ifndef min
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef near
#define near
#define far
#endif
#ifndef small
#define small char
#endif

// Unreal's.
#define check(condition) static_assert(false, "Unreal defines check")
#define verify(condition) static_assert(false, "Unreal defines verify")
#define ensure(condition) static_assert(false, "Unreal defines ensure")
