// What a frame of the chat panel costs as the conversation grows.

#include <ima2ui/basic_catalog.hpp>
#include <ima2ui/chat_panel.hpp>

#include "src/headless/stage.hpp"
#include "src/standalone/look.hpp"
#include "tests/bench/bench.hpp"

namespace ima2ui::bench {
namespace {

/// Each turn has the user's words, an answer in Markdown and a form.
struct LongChat {
    explicit LongChat(int turns) {
        for (int turn = 0; turn < turns; ++turn) {
            panel.add_user_message("And the next one?");
            panel.feed("Here is **the next**, which you can rename.<a2ui>surface(\"s" + std::to_string(turn) +
                       "\") root = Card(Column([TextField(\"Name\", $/name), Button(Text(\"Save\"), _, "
                       "Event(\"save\"))]))</a2ui>");
            panel.close();
            for (int i = 0; i < 3; ++i) frame();
        }
    }

    void frame() {
        client.update();
        stage.frame([&] { panel.draw(); });
    }

    Client nothing{{.catalogs = {basic_catalog()}}};
    headless::Stage stage{nothing, standalone::make_gui({})};
    Client client{{.catalogs = {basic_catalog()}}};
    agent::ChatPanel panel{*agent::Generator({.catalogs = {basic_catalog()}}).create_processor(), client};
};

const Group chat("chat", [] {
    LongChat few(10);
    LongChat many(1000);
    report("An idle frame of a chat: 1,000 turns against 10",
           compare(600, [&] { many.frame(); }, [&] { few.frame(); }), 2);
});

}  // namespace
}  // namespace ima2ui::bench
