#include <thread>

#include "tests/src/c/game.hpp"

namespace ima2ui::test {
namespace {

/// A catalog with the one function "roll", whose body a test gives.
struct Dice {
    explicit Dice(std::uint32_t flags) {
        ima2ui_catalog* basic = nullptr;
        ok(ima2ui_catalog_built_in(IMA2UI_CATALOG_BASIC, &basic));
        ok(ima2ui_catalog_extend(basic, text("my:dice"), &catalog));
        ok(ima2ui_catalog_destroy(basic));
        const ima2ui_function function{
            .size = sizeof(function),
            .flags = flags,
            .name = text("roll"),
            .parameters =
                text(R"({"type": "object", "properties": {"sides": {"type": "number"}}, "required": ["sides"]})"),
            .returns = text("string"),
            .run =
                [](void* user, ima2ui_call* call, ima2ui_text arguments, ima2ui_text surface_id) {
                    Dice& dice = *static_cast<Dice*>(user);
                    dice.calls.push_back(string_of(surface_id) + " " + string_of(arguments));
                    dice.waiting = call;
                    return dice.body(call);
                },
            .on_cancel = [](void* user, ima2ui_call* call) { static_cast<Dice*>(user)->cancelled = call; },
            .user = this};
        ok(ima2ui_catalog_add_function(catalog, &function));
    }
    ~Dice() { ima2ui_catalog_destroy(catalog); }
    Dice(const Dice&) = delete;
    Dice& operator=(const Dice&) = delete;

    ima2ui_client_options options() const { return {.catalogs = &catalog, .catalog_count = 1}; }

    ima2ui_catalog* catalog = nullptr;
    std::function<ima2ui_answer(ima2ui_call*)> body = [](ima2ui_call* /*call*/) { return IMA2UI_ANSWER_LATER; };
    std::vector<std::string> calls;
    ima2ui_call* waiting = nullptr;
    ima2ui_call* cancelled = nullptr;
};

std::string button_with(std::string_view action, std::string_view label = R"("Roll the dice")") {
    return surface_with(concat(R"([{"id": "root", "component": "Button", "child": "label", "action": )", action,
                               R"(}, {"id": "label", "component": "Text", "text": )", label, "}]"),
                        "{}", "my:dice");
}

constexpr std::string_view roll = R"({"call": "roll", "args": {"sides": 6}})";

std::string button_that_sends_a_roll() {
    return button_with(concat(R"({"event": {"name": "rolled", "context": {"eyes": )", roll, "}}}"));
}

constexpr std::string_view agents_call = R"({"version": "v1.0", "callRendererFunction": {"functionCallId": "c1",
    "callFunction": {"call": "roll", "catalogId": "my:dice", "args": {"sides": 20}}}})";

}  // namespace

TEST_CASE("a click runs the host's function, which may change the client") {
    Dice dice(0);
    Game game(dice.options());
    dice.body = [&](ima2ui_call* /*call*/) {
        ima2ui_client_write(game.client, text("s"), text("/eyes"), text("4"));
        return IMA2UI_ANSWER_NOW;
    };
    game.show(button_with(concat(R"({"functionCall": )", roll, "}")));
    game.click_at(40, 24);
    CHECK(dice.calls == std::vector<std::string>{R"(s {"sides":6})"});
    CHECK(game.read("/eyes") == "4");
    CHECK(game.problems.empty());
    CHECK(ima2ui_call_return(dice.waiting, {}) == IMA2UI_ERROR_HANDLE);
}

TEST_CASE("a function in a binding may delete the surface that is being drawn") {
    Dice dice(0);
    Game game(dice.options());
    dice.body = [&](ima2ui_call* /*call*/) {
        ima2ui_client_post(game.client, text(R"({"version": "v1.0", "deleteSurface": {"surfaceId": "s"}})"));
        ima2ui_client_update(game.client, 1, nullptr);
        return IMA2UI_ANSWER_LATER;
    };
    game.show(button_with(R"({"event": {"name": "go"}})", roll));
    CHECK(dice.calls.size() == 1);
    CHECK(dice.cancelled == dice.waiting);
    CHECK(game.read("/").empty());
}

TEST_CASE("an action waits for an answer from another thread") {
    Dice dice(0);
    Game game(dice.options());
    game.show(button_that_sends_a_roll());
    game.click_at(40, 24);
    CHECK(game.actions.empty());
    CHECK(ima2ui_call_return(dice.waiting, text("four")) == IMA2UI_ERROR_ARGUMENT);
    std::thread([&] { ima2ui_call_return(dice.waiting, text(R"("four")")); }).join();
    game.frames();
    CHECK(game.actions == std::vector<std::string>{R"(rolled {"eyes":"four"})"});
    CHECK(ima2ui_call_return(dice.waiting, text(R"("five")")) == IMA2UI_ERROR_HANDLE);
    CHECK(dice.cancelled == nullptr);
}

TEST_CASE("a call that waits is cancelled when its client goes") {
    Dice dice(0);
    Game game(dice.options());
    game.show(button_that_sends_a_roll());
    game.click_at(40, 24);
    ok(ima2ui_client_destroy(game.client));
    CHECK((dice.cancelled != nullptr && dice.cancelled == dice.waiting));
    CHECK(ima2ui_call_fail(dice.waiting, text("Too late.")) == IMA2UI_ERROR_HANDLE);
}

TEST_CASE("an immediate function reads, and is refused all else") {
    Dice dice(IMA2UI_FUNCTION_IMMEDIATE);
    Game game(dice.options());
    std::vector<ima2ui_status> statuses;
    dice.body = [&](ima2ui_call* call) {
        ima2ui_text value{};
        statuses = {ima2ui_client_read(game.client, text("s"), text("/"), &value),
                    ima2ui_client_write(game.client, text("s"), text("/a"), text("1")),
                    ima2ui_client_update(game.client, 0, nullptr), ima2ui_call_return(call, text(R"("two")"))};
        return IMA2UI_ANSWER_NOW;
    };
    game.show(button_that_sends_a_roll());
    game.click_at(40, 24);
    CHECK(statuses == std::vector<ima2ui_status>{IMA2UI_OK, IMA2UI_ERROR_BUSY, IMA2UI_ERROR_BUSY, IMA2UI_OK});
    CHECK(game.actions == std::vector<std::string>{R"(rolled {"eyes":"two"})"});

    dice.body = [](ima2ui_call* /*call*/) { return IMA2UI_ANSWER_LATER; };
    game.click_at(40, 24);
    REQUIRE(!game.problems.empty());
    CHECK(game.problems.back().find("cannot answer later") != std::string::npos);
}

TEST_CASE("an agent calls a function only if the host has said that it may") {
    Dice dice(0);
    Game game(dice.options());
    game.show(std::string(agents_call));
    CHECK(dice.calls.empty());
    CHECK(game.messages.size() == 1);
}

TEST_CASE("an agent's call waits for the user's approval, and gets the host's failure") {
    Dice dice(IMA2UI_FUNCTION_AGENT_MAY_CALL | IMA2UI_FUNCTION_NEEDS_APPROVAL);
    dice.body = [](ima2ui_call* call) { return ima2ui_call_fail(call, text("The dice are lost.")), IMA2UI_ANSWER_NOW; };
    for (const auto decide : {ima2ui_client_deny, ima2ui_client_allow}) {
        Game game(dice.options());
        game.show(std::string(agents_call));
        ima2ui_text list{};
        ok(ima2ui_client_approvals(game.client, &list));
        const Value approval = json(string_of(list))[0];
        CHECK(approval["arguments"] == json(R"({"sides": 20})"));
        CHECK(dice.calls.empty());
        ok(decide(game.client, *approval["id"].uint64()));
        CHECK(decide(game.client, *approval["id"].uint64()) == IMA2UI_ERROR_REFUSED);
        game.frames();
        REQUIRE(game.messages.size() == 1);
        CHECK((game.messages[0].json().find("The dice are lost.") != std::string::npos) ==
              (decide == ima2ui_client_allow));
    }
}

TEST_CASE("a headless step gets the answer of the host's function") {
    Dice dice(0);
    dice.body = [](ima2ui_call* call) { return ima2ui_call_return(call, text(R"("six")")), IMA2UI_ANSWER_NOW; };
    ima2ui_client_options client = dice.options();
    client.size = sizeof(client);
    const ima2ui_headless_options options{.size = sizeof(options), .client = &client};
    ima2ui_headless* headless = nullptr;
    ok(ima2ui_headless_create(&options, &headless));
    ok(ima2ui_headless_load(headless, text(button_that_sends_a_roll())));
    ok(ima2ui_headless_step(headless, text(R"({"click": "root"})")));
    CHECK(ima2ui_headless_step(headless, text(R"({"expectAction": "rolled", "context": {"eyes": "six"}})")) ==
          IMA2UI_OK);

    ok(ima2ui_headless_load(headless, text(R"({"version": "v1.0", "deleteSurface": {"surfaceId": "s"}})")));
    ok(ima2ui_headless_load(headless, text(button_with(R"({"event": {"name": "go"}})", roll))));
    CHECK(ima2ui_headless_step(headless, text(R"({"expect": "label", "shown": "six"})")) == IMA2UI_OK);
    ok(ima2ui_headless_destroy(headless));
}

TEST_CASE("one function's calls do not start another inside it") {
    Dice dice(0);
    Game game(dice.options());
    int depth = 0;
    int deepest = 0;
    dice.body = [&](ima2ui_call* /*call*/) {
        deepest = std::max(deepest, ++depth);
        ima2ui_client_write(game.client, text("s"), text("/eyes"), text("4"));
        --depth;
        return IMA2UI_ANSWER_LATER;
    };
    game.show(surface_with(concat(R"([{"id": "root", "component": "Row", "children": ["a", "b"]},
        {"id": "a", "component": "Text", "text": {"call": "roll", "args": {"sides": 8}}},
        {"id": "b", "component": "Text", "text": )",
                                  roll, "}]"),
                           "{}", "my:dice"));
    CHECK(dice.calls.size() == 2);
    CHECK(deepest == 1);
}

}  // namespace ima2ui::test
