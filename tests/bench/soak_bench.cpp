#include <algorithm>

#include "tests/bench/bench.hpp"
#include "tests/safety/soak.hpp"

namespace ima2ui::bench {
namespace {

const Group soak_group("soak: the heap in use, as a million messages bring ever new ids, paths, texts and pictures",
                       [] {
                           test::SoakResult result;
                           const double seconds = cpu_time([&] { result = test::soak(100, 10'000); });
                           const auto kibibytes = [](std::size_t bytes) { return static_cast<double>(bytes) / 1024; };
                           report("after 20,000 messages", kibibytes(result.bytes[1]), "KiB");
                           report("after 100,000", kibibytes(result.bytes[9]), "KiB");
                           report("after 1,000,000", kibibytes(result.bytes.back()), "KiB");
                           report("the most, of a reading every 10,000", kibibytes(std::ranges::max(result.bytes)),
                                  "KiB");
                           report("all of it, with its frames", seconds, "s");
                       });

}  // namespace
}  // namespace ima2ui::bench
