#pragma once

// What the tests use of Catch2 3, made of Catch2 2.

#include <catch2/catch.hpp>

// That exception ends a test, and is no failure by itself.
#define SKIP(reason)                         \
    do {                                     \
        WARN("Skipped: " << reason);         \
        throw Catch::TestFailureException(); \
    } while (false)

namespace Catch {

using Detail::Approx;

namespace Matchers {
inline auto ContainsSubstring(const std::string& text) { return Contains(text); }
}  // namespace Matchers

}  // namespace Catch
