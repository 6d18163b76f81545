// The numbers and bullets of a List.

#include <catch2/catch_test_macros.hpp>

#include "tests/support/harness.hpp"

namespace ima2ui::test {
namespace {

void show_list(Harness& ui, const std::string& members, std::size_t rows) {
    ui.show(R"([{"id":"row","component":"Text","text":"Step"},
                {"id":"root","component":"List","children":{"componentId":"row","path":"/rows"},)" +
                members + "}]",
            R"({"rows":[]})");
    Value items = Value::array();
    for (std::size_t i = 0; i < rows; ++i) items.push(i);
    ui.write("/rows", items);
    ui.frame(2);
}

/// Whether something is painted in the room just before a row.
bool is_marked(Harness& ui, const std::string& scope) {
    const Rect row = ui.rect("row", scope);
    for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
        for (const ImDrawVert& vertex : list->VtxBuffer) {
            const ImVec2 at = vertex.pos;
            if (at.x > row.x - row.height && at.x < row.x - 2 && at.y > row.y + 1 && at.y < row.y + row.height - 1)
                return true;
        }
    }
    return false;
}

TEST_CASE("listStyle puts a marker before each row, however many there are") {
    for (const std::size_t rows : {3, 500}) {
        for (const std::string style : {"ordered", "unordered", "none"}) {
            INFO(style << " " << rows);
            Harness ui;
            show_list(ui, R"("listStyle":")" + style + "\"", rows);
            const Rect list = ui.rect("root");
            const Rect row = ui.rect("row", "/rows/2");
            CHECK((row.x > list.x) == (style != "none"));
            CHECK(row.x + row.width == list.x + list.width);
            CHECK(is_marked(ui, "/rows/2") == (style != "none"));
        }
    }
}

TEST_CASE("numbers get more room as a List grows, and room between the items of a horizontal one") {
    Harness ui;
    show_list(ui, R"("listStyle":"ordered")", 9);
    const float narrow = ui.rect("row", "/rows/0").x;
    ui.write("/rows/9", 9);
    CHECK(ui.rect("row", "/rows/0").x > narrow);

    for (const std::size_t rows : {3, 500}) {
        show_list(ui, R"("listStyle":"ordered","direction":"horizontal")", rows);
        const Rect first = ui.rect("row", "/rows/0");
        const float indent = first.x - ui.rect("root").x;
        CHECK(indent > 0);
        CHECK(ui.rect("row", "/rows/1").x - (first.x + first.width) > indent);
        CHECK(is_marked(ui, "/rows/1"));
    }
}

}  // namespace
}  // namespace ima2ui::test
