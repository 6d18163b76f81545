#pragma once

#include <ima2ui/chat.hpp>
#include <ima2ui/renderer.hpp>
#include <ima2ui/streamed_answer.hpp>

namespace ima2ui::agent {

/// `hidden` is for a host that draws the surfaces somewhere else.
enum class ChatSurfaces : std::uint8_t { in_transcript, hidden };

struct ChatOptions {
    /// These three are for a panel that the host feeds. They run at the end of `ChatPanel::draw`, and may call the
    /// panel. The user has sent a line, which is now in the conversation. Ask the model, `feed` its answer, and `close`
    /// it.
    std::function<void(std::string_view)> on_send{};
    /// With this, a Stop button shows while an answer is awaited. Cancel the request, and `close` the answer.
    std::function<void()> on_stop{};
    /// An answer is complete. Its rejections are what the model needs to hear to try again.
    std::function<void(const StreamedAnswer&)> on_answer{};
    /// Shown while the input is empty.
    std::string hint = "Ask something";
    RendererOptions renderer{};
    ChatSurfaces surfaces = ChatSurfaces::in_transcript;
};

/// A conversation with an agent: what the user has said, the answers with their calls and surfaces in place, the calls
/// that wait for approval, and an input. It keeps to the bottom unless the user scrolls up, and draws only what is in
/// view.
class ChatPanel {
public:
    /// For a Connection, or another ChatSource, which must outlive the panel.
    explicit ChatPanel(ChatSource& chat, ChatOptions options = {});
    /// For a host that asks a model itself, and feeds the panel. The client must outlive it. All answers share the
    /// client, so a later one can update an earlier one's surface, and actions arrive at the client's `on_message`.
    ChatPanel(Processor processor, Client& client, ChatOptions options = {});
    ~ChatPanel();
    ChatPanel(const ChatPanel&) = delete;
    ChatPanel& operator=(const ChatPanel&) = delete;

    /// These three are for a panel that the host feeds. Any thread may call them, and they take effect in the next
    /// `draw`. Adds a line of the user's that was not typed here, and awaits an answer. `on_send` is not called.
    void add_user_message(std::string_view text);
    /// The next bytes of the answer, cut anywhere. They start one if none is open.
    void feed(std::string_view chunk);
    /// Ends the answer. A `failure`, such as a lost connection, is shown below it. After one, or after Stop, its calls
    /// are not made.
    void close(std::string_view failure = {});

    /// Draws at the cursor of the current window, on the client's thread. A size of 0 takes what is left of the window.
    void draw(ImVec2 size = {});
    /// How high it would have had to be, when it was last drawn, not to scroll.
    float natural_height() const;
    /// The one that draws the surfaces.
    Renderer& renderer();
    void set_surfaces(ChatSurfaces surfaces);

private:
    friend class ChatPanelAccess;
    class View;
    std::unique_ptr<View> view_;
};

}  // namespace ima2ui::agent
