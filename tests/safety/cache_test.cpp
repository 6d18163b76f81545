#include <catch2/catch_test_macros.hpp>

#include <algorithm>

#include "tests/fuzz/script_player.hpp"
#include "tests/fuzz/script_writer.hpp"
#include "tests/fuzz/support.hpp"

namespace ima2ui::test {
namespace {

/// Where glyphs lie in the atlas depends on the order in which they were first drawn, so that is left out.
std::vector<std::tuple<float, float, ImU32>> picture_of(fuzz::ScriptPlayer& player) {
    std::vector<std::tuple<float, float, ImU32>> vertices;
    player.frame();
    for (const ImDrawList* list : player.frame().CmdLists) {
        for (const ImDrawVert& vertex : list->VtxBuffer) vertices.emplace_back(vertex.pos.x, vertex.pos.y, vertex.col);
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
        Client client(fuzz::client_options());
        Client twin(fuzz::client_options());
        fuzz::ScriptPlayer cached(client);
        fuzz::ScriptPlayer cleared(twin);
        std::string played;
        for (const Value& line : script) {
            played += line.json() + "\n";
            cached.play(line);
            cleared.play(line);
            cached.frame();
            cleared.play(forget);
            const auto picture = picture_of(cached);
            drawn += picture.size();
            if (const auto other = picture_of(cleared); picture != other) {
                auto [a, b] = std::ranges::mismatch(picture, other);
                if (a != picture.end() && b != other.end())
                    printf("seed %u: %zu vs %zu; at %td: %g,%g %x vs %g,%g %x\n", seed, picture.size(), other.size(),
                           a - picture.begin(), get<0>(*a), get<1>(*a), get<2>(*a), get<0>(*b), get<1>(*b), get<2>(*b));
                FILE* f = fopen(("/tmp/safety/seed" + std::to_string(seed)).c_str(), "w");
                fputs(played.c_str(), f);
                fclose(f);
                FAIL_CHECK("Seed " << seed << ":\n" << played);
                break;
            }
        }
    }
    CHECK(drawn > 100'000);
}

}  // namespace
}  // namespace ima2ui::test
