#include <catch2/catch_test_macros.hpp>

#include "tests/safety/soak.hpp"

namespace ima2ui::test {
namespace {

TEST_CASE("ever new ids, paths, texts and pictures leave memory flat") {
    // The address sanitizer has a heap of its own, and looks for leaks by itself.
    if (soak(1, 100).bytes[0] == 0) SKIP("This build cannot tell how much of the heap is in use.");
    constexpr std::size_t messages = 10'000;
    const SoakResult result = soak(4, messages);
    CAPTURE(result.bytes);
    CHECK(result.pictures_shown >= 4 * messages / 40);
    CHECK(result.problems > messages);
    // Less than the smallest allocation for each of the 2,000 surfaces.
    CHECK(result.bytes[3] < result.bytes[1] + std::size_t{2000} * 24);
}

}  // namespace
}  // namespace ima2ui::test
