#include <catch2/catch_test_macros.hpp>

#include "tests/support/process.hpp"

namespace ima2ui::test {

TEST_CASE("the SDL sample: a click on the terminal in the world sends the action") {
    const VirtualDisplay display;
    const Process program({program_path() + "_sdl"}, "", display.name());
    std::string window;
    REQUIRE(eventually(
        [&] { return !(window = display.xdotool({"search", "--onlyvisible", "--name", "Launch bay"})).empty(); }));
    window.pop_back();
    CHECK(eventually([&] {
        display.xdotool({"mousemove", "--window", window, "990", "572", "click", "1"});
        return program.out().find(R"("context":{"callsign":"Kestrel"})") != std::string::npos;
    }));
}

}  // namespace ima2ui::test
