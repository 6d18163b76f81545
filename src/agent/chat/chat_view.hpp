#pragma once

#include "src/agent/chat/approval_card.hpp"
#include "src/agent/chat/fed_chat.hpp"
#include "src/agent/chat/transcript_view.hpp"

namespace ima2ui::agent {

/// What lies behind a ChatPanel.
class ChatPanel::View {
public:
    View(ChatSource& given, ChatOptions given_options);
    View(Processor processor, Client& client, ChatOptions given_options);

    void draw(ImVec2 size);

    ChatOptions options;
    /// Null for a ChatSource that was given.
    const std::unique_ptr<FedChat> fed;
    ChatSource& chat;
    TranscriptView transcript{chat, options};
    ApprovalCard approval;
    ChatButton send;
    ChatButton copy;
    ChatButton retry;
    ChatButton new_chat;
    FieldText draft;
    Rect input{};
    float natural_height = 0;

private:
    /// It is carried out after the frame, since it may change all that is drawn.
    enum class Request : std::uint8_t { none, send, stop, copy, retry, new_chat, allow, deny };

    void draw_history(const Theme& theme, const ChatStatus& status, ImVec2 size);
    void draw_footer(const Theme& theme, const ChatStatus& status);
    float input_height(const Theme& theme, float width);
    void draw_input(const Theme& theme, const ChatStatus& status, const Rect& rect);
    void carry_out(Request request);

    Request request_ = Request::none;
    std::uint64_t approval_id_ = 0;
    std::uint64_t newest_words_ = 0;
    std::string link_;
    Value hint_text_;
    TextBlock hint_;
    /// When New chat was first pressed. It cannot be undone, so it takes a second press.
    std::optional<double> asked_to_clear_;
    bool must_focus_ = false;
    bool follows_newest_ = true;
    /// Where the transcript was scrolled to on the last frame.
    float scroll_ = 0;
    float history_height_ = 0;
};

/// For tests, which need to know where the panel's own controls are.
class ChatPanelAccess {
public:
    static const auto& view_of(const ChatPanel& panel) { return *panel.view_; }
};

}  // namespace ima2ui::agent
