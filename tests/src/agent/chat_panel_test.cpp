#include <catch2/catch_test_macros.hpp>
#include <ima2ui/chat_panel.hpp>

#include <thread>

#include "tests/support/harness.hpp"

using namespace ima2ui;
using namespace ima2ui::agent;

namespace {

/// A panel that fills a window of 480 by 400. The harness draws the window and gives the input; the panel has a client
/// of its own, with a `Mark` component that tells where it is drawn.
struct Chat {
    explicit Chat(bool can_stop = false) {
        ChatOptions options{.on_send = [this](std::string_view text) { sent.emplace_back(text); },
                            .on_answer = [this](const StreamedAnswer& answer) { answers.push_back(answer.parts()); }};
        if (can_stop) options.on_stop = [this] { panel->close("Stopped."); };
        panel.emplace(*Generator({.catalogs = {catalog}}).create_processor(), client, options);
        ui.host_ui = [this] {
            marks.clear();
            panel->draw();
        };
        ui.frame(2);
    }

    Catalog with_mark() {
        Catalog extended = basic_catalog().extend("com.studio:chat");
        extended.add("Mark", {}, [this](Node&) {
            marks.push_back(ImGui::GetCursorScreenPos());
            ImGui::Dummy({10, 10});
        });
        extended.function("count").callers(Callers::agent_only).runs([this](const Args&) -> Result<Value> {
            return ++calls;
        });
        return extended;
    }

    void say(const std::string& text) {
        ui.click_at(input_line);
        ui.type_more(text);
        ui.press(ImGuiKey_Enter);
    }

    void answer(const std::string& text) {
        panel->feed(text);
        ui.frame(4);
    }

    static constexpr ImVec2 input_line{100, 388};
    static constexpr ImVec2 button{455, 388};

    test::Harness ui{{.settings = {.height = 400}}};
    int calls = 0;
    std::vector<ImVec2> marks;
    std::vector<std::string> sent;
    std::vector<std::vector<StreamedAnswer::Part>> answers;
    std::vector<Action> actions;
    Catalog catalog = with_mark();
    Client client{{.catalogs = {catalog}, .on_message = [this](const Outbound& out) {
                       if (out.action() != nullptr) actions.push_back(*out.action());
                   }}};
    std::optional<ChatPanel> panel;
};

std::string paragraphs(int count) {
    std::string text;
    for (int i = 0; i < count; ++i) text += "A line.\n\n";
    return text;
}

std::string mark(const std::string& surface) { return "<a2ui>surface(\"" + surface + "\") root = Mark()</a2ui>"; }

}  // namespace

TEST_CASE("a typed line is sent once the last answer is over, and the line keeps the focus") {
    Chat chat;
    chat.say("  ");
    CHECK(chat.sent.empty());
    chat.ui.type_more("50% ## done");
    chat.ui.press(ImGuiKey_Enter);
    CHECK(chat.sent == std::vector<std::string>{"50% ## done"});

    chat.ui.type_more("And");
    chat.ui.press(ImGuiKey_Enter);
    chat.ui.type_more(" then?");
    CHECK(chat.sent.size() == 1);
    chat.panel->close();
    chat.ui.click_at(Chat::button);
    CHECK(chat.sent.back() == "And then?");
}

TEST_CASE("a surface stands between the words around it, and its button works while the answer is open") {
    Chat chat;
    chat.say("Go");
    chat.answer("Before.<a2ui>root = Column([Mark(), Button(Text(\"Fix\"), _, Event(\"fix\"))], _, \"start\")\n");
    REQUIRE(chat.marks.size() == 1);
    const ImVec2 first = chat.marks[0];
    CHECK(first.y > 40);
    chat.ui.click_at({first.x + 15, first.y + 35});
    REQUIRE(chat.actions.size() == 1);
    CHECK(chat.actions[0].name == "fix");

    chat.answer("</a2ui>" + paragraphs(3) + mark("second") + "<a2ui>surface(\"bad\") root = Nope()</a2ui>");
    REQUIRE(chat.marks.size() == 2);
    CHECK(chat.marks[0].y == first.y);
    CHECK(chat.marks[1].y > first.y + 100);
    CHECK(chat.answers.empty());
    chat.panel->close();
    chat.ui.frame();
    REQUIRE(chat.answers.size() == 1);
    CHECK(std::holds_alternative<Rejection>(chat.answers[0].back()));
}

TEST_CASE("the panel keeps to the bottom unless the user scrolls up") {
    Chat chat;
    chat.answer(paragraphs(40) + mark("a"));
    REQUIRE(chat.marks.size() == 1);
    const float at_bottom = chat.marks[0].y;
    CHECK((at_bottom > 250 && at_bottom < 370));
    chat.answer(paragraphs(2));
    const float pushed_up = chat.marks.at(0).y;
    CHECK(pushed_up < at_bottom - 30);

    chat.ui.move_mouse({200, 100});
    chat.ui.wheel(-0.4F);
    chat.ui.frame();
    const float scrolled = chat.marks.at(0).y;
    CHECK(scrolled > pushed_up);
    chat.answer(paragraphs(5));
    CHECK(chat.marks.at(0).y == scrolled);

    SECTION("scrolling back down follows again") {
        chat.ui.wheel(50);
        chat.answer(paragraphs(30) + mark("b"));
    }
    SECTION("so does sending a line") {
        chat.panel->close();
        chat.say("More");
        chat.answer(paragraphs(30) + mark("b"));
    }
    CHECK(std::abs(chat.marks.back().y - at_bottom) <= 1);
}

TEST_CASE("a surface that is made again shows only in its new place") {
    Chat chat;
    chat.answer(mark("a"));
    chat.panel->add_user_message("Again");
    chat.answer("<a2ui>deleteSurface(\"a\")</a2ui>" + mark("a"));
    REQUIRE(chat.marks.size() == 1);
    CHECK(chat.marks[0].y > 20);
    CHECK(chat.sent.empty());
}

TEST_CASE("an answer can come from another thread, and be stopped") {
    Chat chat(true);
    chat.say("Go");
    std::thread model([&] {
        for (const char c : "Hello" + mark("a") + "<a2ui>x = ") chat.panel->feed({&c, 1});
    });
    chat.ui.frame(3);
    model.join();
    chat.ui.click_at(Chat::button);
    REQUIRE(chat.answers.size() == 1);
    CHECK(chat.answers[0].size() == 3);
    CHECK(chat.marks.size() == 1);
}

TEST_CASE("the calls of an answer are made only if it is complete") {
    Chat chat(true);
    chat.answer("<a2ui>count()</a2ui> And now");
    chat.ui.click_at(Chat::button);
    chat.answer("<a2ui>count()</a2ui> And now");
    chat.panel->close("The connection is lost.");
    chat.ui.frame();
    CHECK(chat.calls == 0);
    chat.answer("<a2ui>count()</a2ui> Done.");
    chat.panel->close();
    chat.ui.frame();
    CHECK(chat.calls == 1);
}
