#include <catch2/catch_test_macros.hpp>

#include <cmath>

#include "tests/fuzz/script_player.hpp"
#include "tests/fuzz/script_writer.hpp"
#include "tests/fuzz/support.hpp"

namespace ima2ui::test {
namespace {

/// Where glyphs lie in the atlas depends on the order in which they were first drawn, so that is left out.
std::vector<std::tuple<float, float, ImU32>> picture_of(fuzz::ScriptPlayer& player) {
    std::vector<std::tuple<float, float, ImU32>> vertices;
    player.frame();
    // A long list guesses the heights of the rows that it has not seen, which shows in its scroll bar and below the
    // display.
    ImGui::GetStyle().Colors[ImGuiCol_ScrollbarGrab] = {};
    const float bottom = ImGui::GetIO().DisplaySize.y;
    for (const ImDrawList* list : player.frame().CmdLists) {
        for (const ImDrawVert& vertex : list->VtxBuffer) {
            if (vertex.pos.y < bottom)
                vertices.emplace_back(std::round(vertex.pos.x * 16), std::round(vertex.pos.y * 16), vertex.col);
        }
    }
    return vertices;
}

TEST_CASE("after any changes, a renderer draws what one without its caches does") {
    const std::vector<CatalogDefinition> catalogs = fuzz::client_options().catalogs;
    const Value forget = Value::object({{"host", "forget"}});
    std::size_t drawn = 0;
    for (unsigned seed = 0; seed < 300; ++seed) {
        fuzz::ScriptWriter writer(seed, catalogs[seed % catalogs.size()],
                                  seed % 2 == 0 ? Dialect::v0_9 : Dialect::v1_0);
        std::vector<Value> script = writer.whole_surface();
        for (int change = 0; change < 5; ++change) {
            for (const Value& line : writer.change()) script.push_back(line);
            const auto size = static_cast<double>(100 + (seed * 7 + change) * 131 % 700);
            if ((seed + change) % 3 > 0) continue;
            script.push_back(Value::object(
                {{"display", Value::array({size, 640})}, {"font", 10 + change * 2}, {"bounded", change % 2 == 0}}));
        }
        // Which instances a limit leaves out depends on which were there first.
        bool is_past_limit = false;
        ClientOptions options = fuzz::client_options();
        options.on_diagnostic = [&](const Diagnostic& problem) {
            is_past_limit = is_past_limit || problem.message.find("frame_instances") != std::string::npos;
        };
        Client client(options);
        Client twin(options);
        fuzz::ScriptPlayer cached(client);
        fuzz::ScriptPlayer cleared(twin);
        std::string played;
        for (const Value& line : script) {
            played += line.json() + "\n";
            cached.play(line);
            cleared.play(line);
            cached.frame();
            cleared.play(forget);
            auto picture = picture_of(cached);
            auto fresh = picture_of(cleared);
            // An Image takes its shape once it has been in view, which may bring another into view.
            for (int tries = 0; tries < 8 && picture != fresh && played.find("\"Image\"") != std::string::npos;
                 ++tries) {
                picture = picture_of(cached);
                fresh = picture_of(cleared);
            }
            if (is_past_limit) break;
            drawn += picture.size();
            if (picture != fresh) {
                FAIL_CHECK("Seed " << seed << ":\n" << played);
                break;
            }
        }
    }
    CHECK(drawn > 100'000);
}

}  // namespace
}  // namespace ima2ui::test
