// The README's example, in a real window.

#include <catch2/catch_test_macros.hpp>

#include "tests/support/process.hpp"

namespace ima2ui::test {

TEST_CASE("minimal: a click in the real window prints the action") {
    const VirtualDisplay display;
    const Process program({program_path() + "_minimal"}, "", display.name());
    std::string window;
    REQUIRE(eventually(
        [&] { return !(window = display.xdotool({"search", "--onlyvisible", "--name", "Minimal"})).empty(); }));
    window.pop_back();
    CHECK(eventually([&] {
        display.xdotool({"mousemove", "--window", window, "200", "158", "click", "1"});
        return program.out().find(R"("context":{"name":"harbour_crate"})") != std::string::npos;
    }));
}

}  // namespace ima2ui::test
