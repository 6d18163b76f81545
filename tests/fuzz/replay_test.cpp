#include <catch2/catch_test_macros.hpp>

#include "tests/fuzz/mutation.hpp"
#include "tests/support/files.hpp"

namespace ima2ui::test {
namespace {

TEST_CASE("each target takes its seeds, and the inputs that once broke it") {
    for (const fuzz::Target& target : fuzz::targets()) {
        for (const auto& file : files_in(project_path("tests/fuzz/inputs") / target.name, "")) {
            INFO(file.string());
            // An exact copy on the heap, so that the address sanitizer sees a read past its end.
            const std::string text = read_file(file);
            const std::vector<char> input(text.begin(), text.end());
            CHECK_NOTHROW(target.run({input.data(), input.size()}));
        }
    }
}

TEST_CASE("made-up surfaces of every catalog take random input, and survive being saved") {
    for (unsigned seed = 0; seed < 60; ++seed) {
        const std::string script = fuzz::made_up_script(seed, 12);
        INFO(script);
        REQUIRE_NOTHROW(fuzz::frames(script));
    }
}

}  // namespace
}  // namespace ima2ui::test
