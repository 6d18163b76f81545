#include <ima2ui/chat_panel.hpp>
#include <ima2ui/controls.hpp>

#include <algorithm>
#include <cmath>

#include "protocol/base/characters.hpp"
#include "protocol/base/queue.hpp"
#include "protocol/client/client_access.hpp"
#include "protocol/client/inbox.hpp"
#include "protocol/client/interaction.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/imgui/imgui_fields.hpp"
#include "src/agent/chat/transcript.hpp"

namespace ima2ui::agent {

class ChatPanel::Conversation final : public detail::Source {
public:
    struct Event {
        enum class Kind : std::uint8_t { user_message, chunk, close };
        Kind kind;
        std::string text;
    };

    Conversation(Processor processor, Client& client, ChatOptions options)
        : Source(detail::ClientAccess(client).inbox()),
          processor_(std::move(processor)),
          client_(client),
          options_(std::move(options)),
          renderer_(client, options_.renderer) {}

    void post(Event::Kind kind, std::string_view text) { events_.push({kind, std::string(text)}); }

    bool step(const detail::Deadline& /*deadline*/) override {
        auto next = events_.take();
        if (!next) return false;
        Event& event = next->item;
        if (event.kind == Event::Kind::chunk) join_chunks(event.text);
        take(event);
        return true;
    }
    bool is_empty() const override { return events_.is_empty(); }

    void draw(ImVec2 size) {
        detail::ClientAccess(client_).inbox().drain(*this);
        Theme theme = Theme::from_style();
        theme.fonts = options_.renderer.fonts;
        theme.words = &detail::ClientAccess(client_).options.words;
        if (options_.renderer.adjust_theme) options_.renderer.adjust_theme(theme);

        const ImVec2 room = ImGui::GetContentRegionAvail();
        const float width = std::floor(std::max(size.x > 0 ? size.x : room.x, 8 * theme.em));
        const float input_height = theme.control_height + ImGui::GetStyle().ItemSpacing.y;
        const float height = std::max((size.y > 0 ? size.y : room.y) - input_height, 2 * theme.em);
        ImGui::PushID(this);
        ImGui::BeginGroup();
        const std::string link = draw_history(theme, {width, std::floor(height)});
        const Request request = draw_input(theme, width);
        ImGui::EndGroup();
        ImGui::PopID();

        const auto& open_url = detail::ClientAccess(client_).options.open_url;
        if (open_url && detail::is_web_url(link)) open_url(link);
        for (const StreamedAnswer& answer : std::exchange(finished_, {})) options_.on_answer(answer);
        if (request == Request::stop) options_.on_stop();
        if (request == Request::send) send();
    }

private:
    enum class Request : std::uint8_t { none, send, stop };

    /// Each feed previews the open message, so all that has come is fed at once.
    void join_chunks(std::string& text) {
        while (auto next = events_.take()) {
            if (next->item.kind != Event::Kind::chunk) return events_.push_front(std::move(*next));
            text += next->item.text;
        }
    }

    void take(const Event& event) {
        if (event.kind == Event::Kind::chunk) {
            if (!answer_) answer_.emplace(processor_, client_);
            answer_->feed(event.text);
            return transcript_.show_answer(*answer_);
        }
        end_answer();
        if (event.kind == Event::Kind::user_message) {
            transcript_.add_user_message(event.text);
            answer_.emplace(processor_, client_);
            must_show_bottom_ = true;
        } else if (!event.text.empty()) {
            transcript_.add_failure(event.text);
        }
    }

    void end_answer() {
        if (!answer_) return;
        answer_->close();
        transcript_.show_answer(*answer_);
        transcript_.end_answer();
        if (options_.on_answer) finished_.push_back(std::move(*answer_));
        answer_.reset();
    }

    std::string draw_history(const Theme& theme, ImVec2 size) {
        std::string link;
        if (detail::begin_child("history", size, detail::ChildKind::flattened, ImGuiWindowFlags_NoBackground)) {
            // The maximum is that of the last frame's content, so what arrives now does not count as scrolling up.
            const bool is_at_bottom = ImGui::GetScrollY() >= ImGui::GetScrollMaxY() - 1;
            link = transcript_.draw(theme, renderer_, answer_.has_value());
            if (std::exchange(must_show_bottom_, false) || is_at_bottom) ImGui::SetScrollHereY(1);
        }
        ImGui::EndChild();
        return link;
    }

    Request draw_input(const Theme& theme, float width) {
        const bool offers_stop = answer_ && options_.on_stop;
        const Words& words = *theme.words;
        const float widest =
            std::max(ImGui::CalcTextSize(words.send.c_str()).x, ImGui::CalcTextSize(words.stop.c_str()).x);
        const float button_width = std::ceil(widest + 2.8F * theme.control_padding);
        label_.assign(offers_stop ? words.stop : words.send).append("###act");
        ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                            {theme.control_padding, (theme.control_height - ImGui::GetFontSize()) / 2});
        ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, theme.control_rounding);
        if (std::exchange(must_focus_, false)) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(width - button_width - theme.gap);
        const bool has_entered =
            detail::input_text("##line", options_.hint.c_str(), line_, {}, ImGuiInputTextFlags_EnterReturnsTrue);

        const bool can_send = !answer_ && !detail::trimmed(line_).empty();
        ImGui::SameLine(0, theme.gap);
        ImGui::BeginDisabled(!can_send && !offers_stop);
        if (can_send) {
            ImGui::PushStyleColor(ImGuiCol_Button, theme.accent);
            ImGui::PushStyleColor(ImGuiCol_ButtonHovered, mix(theme.accent, theme.on_accent, 0.12F));
            ImGui::PushStyleColor(ImGuiCol_ButtonActive, mix(theme.accent, theme.on_accent, 0.24F));
            ImGui::PushStyleColor(ImGuiCol_Text, theme.on_accent);
        }
        const bool has_pressed = ImGui::Button(label_.c_str(), {button_width, 0});
        ImGui::PopStyleColor(can_send ? 4 : 0);
        ImGui::EndDisabled();
        ImGui::PopStyleVar(2);

        must_focus_ = has_entered || has_pressed;
        if (has_pressed && offers_stop) return Request::stop;
        return must_focus_ && can_send ? Request::send : Request::none;
    }

    void send() {
        const std::string text(detail::trimmed(line_));
        line_.clear();
        post(Event::Kind::user_message, text);
        if (options_.on_send) options_.on_send(text);
    }

    Processor processor_;
    Client& client_;
    /// Kept, so that a frame allocates nothing.
    std::string label_;
    ChatOptions options_;
    Renderer renderer_;
    Transcript transcript_;
    std::optional<StreamedAnswer> answer_;
    std::vector<StreamedAnswer> finished_;
    std::string line_;
    bool must_show_bottom_ = false;
    bool must_focus_ = false;
    detail::Queue<Event> events_;
};

ChatPanel::ChatPanel(Processor processor, Client& client, ChatOptions options)
    : conversation_(std::make_unique<Conversation>(std::move(processor), client, std::move(options))) {}

ChatPanel::~ChatPanel() = default;

void ChatPanel::add_user_message(std::string_view text) {
    conversation_->post(Conversation::Event::Kind::user_message, text);
}

void ChatPanel::feed(std::string_view chunk) { conversation_->post(Conversation::Event::Kind::chunk, chunk); }

void ChatPanel::close(std::string_view failure) { conversation_->post(Conversation::Event::Kind::close, failure); }

void ChatPanel::draw(ImVec2 size) { conversation_->draw(size); }

}  // namespace ima2ui::agent
