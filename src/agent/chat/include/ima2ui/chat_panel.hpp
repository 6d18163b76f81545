#pragma once

#include <ima2ui/renderer.hpp>
#include <ima2ui/streamed_answer.hpp>

namespace ima2ui::agent {

/// Callbacks run at the end of `ChatPanel::draw`, and may call the panel.
struct ChatOptions {
    /// The user has sent a line, which is now in the conversation. Ask the model, `feed` its answer, and `close` it.
    std::function<void(std::string_view)> on_send{};
    /// With this, a Stop button shows while an answer is awaited. Cancel the request, and `close` the answer.
    std::function<void()> on_stop{};
    /// An answer is complete. Its rejections are what the model needs to hear to try again.
    std::function<void(const StreamedAnswer&)> on_answer{};
    /// Shown while the input line is empty.
    std::string hint = "Ask something";
    RendererOptions renderer{};
};

/// A conversation with a model: what the user has said, the answers with their surfaces in place, and an input line.
/// It keeps to the bottom unless the user scrolls up. All answers share the client, so a later one can update an
/// earlier one's surface, and actions arrive at the client's `on_message`.
///
/// `draw` belongs to the client's thread. The rest may be called from any, and takes effect in the next `draw`.
class ChatPanel {
public:
    /// The client must outlive the panel.
    ChatPanel(Processor processor, Client& client, ChatOptions options = {});
    ~ChatPanel();
    ChatPanel(const ChatPanel&) = delete;
    ChatPanel& operator=(const ChatPanel&) = delete;

    /// Adds a line of the user's that was not typed here, and awaits an answer. `on_send` is not called.
    void add_user_message(std::string_view text);
    /// The next bytes of the answer, cut anywhere. They start one if none is open.
    void feed(std::string_view chunk);
    /// Ends the answer. A `failure`, such as a lost connection, is shown below it.
    void close(std::string_view failure = {});

    /// Draws at the cursor of the current window. A size of 0 takes what is left of the window.
    void draw(ImVec2 size = {});

private:
    class Conversation;
    std::unique_ptr<Conversation> conversation_;
};

}  // namespace ima2ui::agent
