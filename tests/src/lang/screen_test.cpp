#include <catch2/catch_test_macros.hpp>
#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/recorder.hpp>

#include "protocol/base/characters.hpp"
#include "renderer/tree/surface_view.hpp"
#include "src/app/allocations.hpp"
#include "tests/src/lang/programs.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/process.hpp"

namespace ima2ui::test {
namespace {

class Screen : public Harness {
public:
    explicit Screen(std::string_view program) : Harness({.settings = {.width = 640}, .catalogs = {openui_catalog()}}) {
        send(R"({"version": "v1.0", "createSurface": {"surfaceId": "s", "catalogId": "openui"}})");
        patch(program);
    }

    void patch(std::string_view program) {
        const Value body = Value::object({{"surfaceId", "s"}, {"components", Value::array({program})}});
        send(Value::object({{"version", "v1.0"}, {"updateComponents", body}}).json());
    }

    std::vector<AgentCall> calls() const {
        std::vector<AgentCall> found;
        for (const Outbound& message : session.outbound) {
            if (const auto* call = std::get_if<AgentCall>(&message.body)) found.push_back(*call);
        }
        return found;
    }

    void answer(std::string_view value) {
        const Value body = Value::object({{"functionCallId", calls().back().call_id}, {"value", json(value)}});
        send(Value::object({{"version", "v1.0"}, {"agentFunctionResponse", body}}).json());
    }

    /// What the renderer holds, as opposed to what a dump would work out anew.
    Value shown(std::string_view id, std::string_view property) {
        for (std::vector open{view().root.get()}; !open.empty();) {
            detail::Instance* instance = open.back();
            open.pop_back();
            if (instance->id == id) return Node(view(), *instance).value(property);
            for (const auto& group : instance->groups) {
                for (std::size_t i = 0; group && i < group->children.size(); ++i)
                    open.push_back(group->children[i].get());
            }
        }
        return {};
    }
};

TEST_CASE("a dashboard follows its Select, and its form submits a Mutation") {
    Screen ui(dashboard);
    ui.answer(R"({"rows": [{"item": "Pine", "units": 4}]})");
    const float one_row = ui.rect("table").height;

    ui.click("region");
    ui.click("region", "", 1);
    REQUIRE(ui.calls().size() == 2);
    CHECK(ui.calls()[1].call.args == json(R"({"region": "south"})"));
    ui.answer(R"({"rows": [{"item": "Palm", "units": 30}, {"item": "Fig", "units": 5}]})");
    CHECK(ui.shown("table.Col", "data") == json(R"(["Palm", "Fig"])"));
    CHECK(ui.rect("table").height > one_row);
    CHECK(ui.shown("chart.Series", "values") == json("[30, 5]"));
    CHECK(ui.shown("total.TextContent", "text") == "Total: 35");

    const float without_message = ui.rect("cardForm").height;
    ui.click("submit");
    CHECK(ui.calls().size() == 2);
    CHECK(ui.rect("cardForm").height > without_message);
    ui.type("item", "Olive");
    ui.click("submit");
    REQUIRE(ui.calls().size() == 3);
    CHECK(ui.calls()[2].call.name == "add_sale");
    CHECK(ui.calls()[2].call.args == json(R"({"region": "south", "item": "Olive"})"));
    ui.answer("true");
    CHECK(ui.calls().back().call.name == "get_sales");
    CHECK(ui.actions().at(0).context["formState"] == json(R"({"order": {"item": "Olive"}})"));
    CHECK(ui.shown("item", "value").is_nothing());
    CHECK(ui.session.problems.empty());
}

TEST_CASE("every prefix draws without a fault, and the last looks as the whole program does") {
    Screen growing("");
    for (std::size_t size = 1; size <= dashboard.size(); ++size) {
        if (size < dashboard.size() && detail::is_continuation_byte(dashboard[size])) continue;
        growing.patch(dashboard.substr(0, size));
        if (!growing.session.problems.empty())
            FAIL(dashboard.substr(0, size) << "\n" << growing.session.problems[0].message);
    }
    const Value grown = growing.dump(true)["surfaces"];
    CHECK(grown == Screen(dashboard).dump(true)["surfaces"]);
}

TEST_CASE("data where a component belongs is named once the turn has ended") {
    Screen ui("root = Stack([Card([total])])\ntotal = {sum: 1 + 2}");
    CHECK(ui.session.problems.empty());
    ui.client().finish();
    ui.client().update(std::nullopt, 60);
    ui.frame();
    CHECK(ui.has_problem("takes components"));
}

TEST_CASE("the open tab and the text being typed outlast patches around them") {
    const std::string tabs = "Tabs([TabItem('a', 'A', []), TabItem('b', 'B', [Input('name'), TextContent(hint)])])";
    Screen ui("root = Stack([" + tabs + "])\nhint = 'One'");
    ui.type("root.Input", "Ad");
    ui.patch("root = Stack([TextContent('New'), " + tabs + "])");
    ui.patch("hint = 'Two'");
    ui.type_more("a");
    CHECK(ui.data()["name"] == "Ada");
    CHECK(ui.shown("root.TextContent.2", "text") == "Two");
}

TEST_CASE("a patch reaches a component that a loop hands to another") {
    Screen ui("root = Stack(@Each([inner], 'item', Card([item])))\ninner = TextContent(words)\nwords = 'One'");
    ui.patch("words = 'Two'");
    CHECK(ui.shown("inner", "text") == "Two");
}

TEST_CASE("a long patch is not done again in one frame because data was written beside a query") {
    Screen ui("root = Stack([])\nrows = Query('rows', {})");
    Value entries = Value::array();
    for (int i = 0; i < 400; ++i) entries.push(concat("t", std::to_string(i), " = TextContent('Line')"));
    const Value body = Value::object({{"surfaceId", "s"}, {"components", entries}});
    ui.client().post(Value::object({{"version", "v1.0"}, {"updateComponents", body}}).json());
    std::size_t most = 0;
    for (int frame = 0; ui.client().state().surfaces.at(0).statements.size() < entries.size(); ++frame) {
        REQUIRE(frame < 10'000);
        ui.client().write("s", "/frame", frame);
        most = std::max(most, app::allocations_during([&] { ui.client().update(0, 0); }));
    }
    CHECK(most < entries.size());
}

TEST_CASE("a recording replays rows, results and actions, and keeps a password to itself") {
    Screen ui("");
    const Recorder recorder(ui.client());
    ui.patch(
        "root = Stack([Input('secret', type: 'password'), Buttons(@Each(names, 'n', Button(n, @Set($picked, n))))])\n"
        "names = Query('names', {}, [])");
    ui.answer(R"(["Ann", "Ben"])");
    ui.click("root.Button", "/1");
    ui.type("root.Input", "hunter22");
    const Recorder later(ui.client());

    for (const std::string& recording : {recorder.save(), later.save()}) {
        CHECK(recording.find("hunter22") == std::string::npos);
        const Outcome outcome = run_program({"dump", "-"}, recording);
        const Value surface = json(outcome.out)["surfaces"][0];
        CHECK(outcome.err.empty());
        CHECK(surface["dataModel"]["picked"] == "Ben");
        CHECK(surface["root"]["children"][1]["children"].size() == 2);
    }
}

}  // namespace
}  // namespace ima2ui::test
