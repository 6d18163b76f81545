// The chat panel over a Connection.

#include "src/agent/chat/chat_view.hpp"
#include "tests/embedding/screen.hpp"
#include "tests/src/transport/panel.hpp"

#include <ima2ui/basic_catalog.hpp>

#include <atomic>

namespace ima2ui::test {
namespace {

/// A panel of 400 by 600, whose agent answers each turn with its number, in words and on a surface of its own.
struct CountingChat {
    CountingChat() {
        screen.host = [this] {
            client.update();
            ImGui::SetNextWindowPos({0, 0});
            ImGui::SetNextWindowSize({400, 600});
            ImGui::Begin("Chat", nullptr, ImGuiWindowFlags_NoDecoration);
            panel.draw();
            ImGui::End();
        };
        settle();
    }

    void answer(const transport::Outgoing& outgoing, transport::Link& link) {
        const std::string number = std::to_string(++turns);
        if (outgoing.text == "hang" && eventually([&] { return link.is_stopped(); })) return;
        link.receive("Answer **" + number + "**\n<a2ui>surface(\"s" + number +
                     "\") root = Column([Card(Text(\"Hi\"), id=\"card" + number + "\")])</a2ui>");
    }
    void settle() {
        REQUIRE(eventually([&] {
            return !client.update(std::nullopt, 1) && connection.state() == transport::Connection::State::ready &&
                   !connection.is_busy();
        }));
        screen.frame(4);
    }
    const auto& view() const { return agent::ChatPanelAccess::view_of(panel); }
    const std::deque<ChatEntry>& entries() { return connection.transcript().entries(); }

    Screen screen;
    std::atomic<int> turns = 0;
    Client client{{.catalogs = {basic_catalog()}}};
    transport::Connection connection{
        client, std::make_unique<Scripted>([this](const auto& outgoing, auto& link) { answer(outgoing, link); })};
    agent::ChatPanel panel{connection};
};

}  // namespace

TEST_CASE("the user writes two lines, copies the answer, asks for another and stops a third") {
    CountingChat chat;
    Screen& screen = chat.screen;
    screen.click(chat.view().input.center());
    const float one_line = chat.view().input.height;
    screen.type("Two");
    screen.hold(ImGuiMod_Shift, true);
    screen.press(ImGuiKey_Enter);
    screen.hold(ImGuiMod_Shift, false);
    screen.type("lines");
    CHECK(chat.view().input.height > one_line);
    screen.press(ImGuiKey_Enter);
    chat.settle();
    CHECK(chat.entries().at(0).text == "Two\nlines");

    screen.click(chat.view().copy.rect().center());
    CHECK(std::string(ImGui::GetClipboardText()) == "Answer **1**");
    screen.click(chat.view().retry.rect().center());
    chat.settle();
    CHECK(chat.turns == 2);

    screen.click(chat.view().input.center());
    screen.type("hang");
    screen.press(ImGuiKey_Enter);
    REQUIRE(eventually([&] { return chat.turns == 3; }));
    screen.frame(2);
    screen.click(chat.view().send.rect().center());
    chat.settle();
    CHECK(chat.entries().back().text == "hang");
}

TEST_CASE("New chat asks first, and a double click is no answer") {
    CountingChat chat;
    chat.connection.say("One");
    chat.settle();
    for (int i = 0; i < 2; ++i) chat.screen.click(chat.view().new_chat.rect().center());
    CHECK(chat.entries().size() == 3);
    chat.screen.frame(30);
    chat.screen.click(chat.view().new_chat.rect().center());
    CHECK(chat.entries().empty());
    CHECK(chat.client.state().surfaces.empty());
}

TEST_CASE("after 1,000 turns the panel draws only what is in view, and the newest is") {
    CountingChat chat;
    for (int turn = 0; turn < 1000; turn += 100) {
        for (int i = 0; i < 100; ++i) chat.connection.say("Next");
        chat.settle();
    }
    REQUIRE(chat.entries().size() == 3000);
    CHECK(chat.view().transcript.drawn_count() < 30);
    const Rect newest = rect_of(chat.panel.renderer(), "card1000");
    CHECK((newest.y > 300 && newest.max().y < chat.view().input.y));
}

}  // namespace ima2ui::test
