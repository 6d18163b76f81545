#include <algorithm>
#include <cmath>

#include "protocol/base/characters.hpp"
#include "protocol/client/client_access.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "src/agent/chat/chat_view.hpp"

namespace ima2ui::agent {
namespace {

/// ImGui makes no child window lower.
constexpr float least_history = 4;

void draw_waiting_dots(const Theme& theme) {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const float radius = theme.em * 0.16F;
    for (int i = 0; i < 3; ++i) {
        const auto pulse = static_cast<float>(0.65 + 0.35 * std::sin(ImGui::GetTime() * 5 - i));
        ImGui::GetWindowDrawList()->AddCircleFilled(
            {origin.x + radius * static_cast<float>(1 + 4 * i), origin.y + theme.em / 2}, radius,
            ImGui::GetColorU32(with_alpha(theme.muted, pulse)));
    }
    ImGui::Dummy({theme.em * 2, theme.em});
}

/// The agent's words since the user's last.
std::string last_answer_of(const Transcript& transcript) {
    const std::deque<ChatEntry>& entries = transcript.entries();
    std::string text;
    for (auto entry =
             std::ranges::find(entries.rbegin(), entries.rend(), ChatEntry::Kind::user, &ChatEntry::kind).base();
         entry != entries.end(); ++entry) {
        if (entry->kind == ChatEntry::Kind::words)
            text.append(text.empty() ? "" : "\n\n").append(detail::trimmed(entry->text));
    }
    return text;
}

std::string_view hint_for(ChatStatus::Presence presence, const Words& words, std::string_view usual) {
    switch (presence) {
        case ChatStatus::Presence::connecting: return words.connecting;
        case ChatStatus::Presence::offline: return words.offline;
        case ChatStatus::Presence::closed: return words.connection_closed;
        default: return usual;
    }
}

float send_width(const Theme& theme) {
    const Words& words = *theme.words;
    const float widest = std::max(ImGui::CalcTextSize(words.send.c_str()).x, ImGui::CalcTextSize(words.stop.c_str()).x);
    return std::ceil(widest + 2.8F * theme.control_padding);
}

}  // namespace

ChatPanel::View::View(ChatSource& given, ChatOptions given_options) : options(std::move(given_options)), chat(given) {}

ChatPanel::View::View(Processor processor, Client& client, ChatOptions given_options)
    : options(std::move(given_options)),
      fed(std::make_unique<FedChat>(std::move(processor), client, options)),
      chat(*fed) {}

void ChatPanel::View::draw(ImVec2 size) {
    const detail::ClientAccess access(chat.client());
    if (fed) access.inbox().drain(*fed);
    Theme theme = Theme::from_style();
    theme.fonts = options.renderer.fonts;
    theme.words = &access.options.words;
    if (options.renderer.adjust_theme) options.renderer.adjust_theme(theme);

    const ChatStatus status = chat.status();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const float width = std::floor(std::max(size.x > 0 ? size.x : room.x, 8 * theme.em));
    const float below = input_height(theme, width - send_width(theme) - theme.gap);
    const float height =
        std::max((size.y > 0 ? size.y : room.y) - below - ImGui::GetStyle().ItemSpacing.y, least_history);
    ImGui::PushID(this);
    ImGui::BeginGroup();
    draw_history(theme, status, {width, std::floor(height)});
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    natural_height = std::max(history_height_, least_history) + ImGui::GetStyle().ItemSpacing.y + below;
    draw_input(theme, status, {corner.x, corner.y, width, below});
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy({width, below});
    ImGui::EndGroup();
    ImGui::PopID();

    if (access.options.open_url && detail::is_web_url(link_)) access.options.open_url(link_);
    link_.clear();
    if (fed) fed->hand_on_answers();
    constexpr double seconds_to_confirm = 5;
    if (asked_to_clear_ && ImGui::GetTime() - *asked_to_clear_ > seconds_to_confirm) asked_to_clear_.reset();
    carry_out(std::exchange(request_, Request::none));
}

void ChatPanel::View::draw_history(const Theme& theme, const ChatStatus& status, ImVec2 size) {
    if (detail::begin_child("history", size, detail::ChildKind::flattened, ImGuiWindowFlags_NoBackground)) {
        // The maximum is that of the last frame's content, so what arrives now does not count as scrolling up.
        const float scroll = ImGui::GetScrollY();
        const bool is_at_bottom = scroll >= ImGui::GetScrollMaxY() - 1;
        follows_newest_ = is_at_bottom || (follows_newest_ && scroll >= scroll_);
        scroll_ = scroll;
        const std::deque<ChatEntry>& entries = chat.transcript().entries();
        for (auto entry = entries.rbegin(); entry != entries.rend() && entry->id > newest_words_; ++entry)
            follows_newest_ = follows_newest_ || entry->kind == ChatEntry::Kind::user;
        if (!entries.empty()) newest_words_ = entries.back().id;
        link_ = transcript.draw(theme);
        draw_footer(theme, status);
        history_height_ = std::ceil(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
        if (follows_newest_) ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();
}

void ChatPanel::View::draw_footer(const Theme& theme, const ChatStatus& status) {
    if (const std::vector<Approval> waiting = chat.approvals(); !waiting.empty()) {
        const ApprovalCard::Decision decision = approval.draw(waiting[0], theme, entry_width(theme));
        if (std::exchange(approval_id_, waiting[0].id) != waiting[0].id && !ImGui::IsAnyItemActive())
            follows_newest_ = true;
        if (decision != ApprovalCard::Decision::none)
            request_ = decision == ApprovalCard::Decision::allow ? Request::allow : Request::deny;
        return;
    }
    if (status.is_busy) return draw_waiting_dots(theme);
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    // Their words line up with the answer's.
    Rect place{origin.x - std::round(theme.em * 0.4F), origin.y - theme.gap / 2, 0, 0};
    const auto offer = [&](ChatButton& button, const std::string& label, Request request) {
        const ImVec2 size = button.set(theme, label, Emphasis::borderless);
        place = {place.x + place.width, place.y, size.x, size.y};
        if (button.draw(theme, place)) request_ = request;
    };
    const std::deque<ChatEntry>& entries = chat.transcript().entries();
    const auto is_said = [](const ChatEntry& entry) {
        return entry.kind == ChatEntry::Kind::words || entry.kind == ChatEntry::Kind::user;
    };
    const auto said = std::find_if(entries.rbegin(), entries.rend(), is_said);
    if (said != entries.rend() && said->kind == ChatEntry::Kind::words) offer(copy, theme.words->copy, Request::copy);
    if (status.can_retry) offer(retry, theme.words->retry, Request::retry);
    if (status.can_start_over && !entries.empty())
        offer(new_chat, asked_to_clear_ ? theme.words->clear_chat : theme.words->new_chat, Request::new_chat);
    ImGui::SetCursorScreenPos(origin);
    ImGui::Dummy({0, place.height});
}

float ChatPanel::View::input_height(const Theme& theme, float width) {
    constexpr float most_lines = 8;
    const std::string& text = draft.text();
    const float wrap_width =
        detail::fields_wrap() ? width - 2 * theme.control_padding - ImGui::GetStyle().ScrollbarSize : -1;
    const float line = ImGui::GetFontSize();
    const float height =
        ImGui::CalcTextSize(text.c_str(), nullptr, false, wrap_width).y + (text.ends_with('\n') ? line : 0);
    return std::floor(theme.control_height + std::clamp(height - line, 0.0F, (most_lines - 1) * line));
}

void ChatPanel::View::draw_input(const Theme& theme, const ChatStatus& status, const Rect& rect) {
    const bool is_closed = status.presence == ChatStatus::Presence::closed;
    const float button_width = send_width(theme);
    input = {rect.x, rect.y, rect.width - button_width - theme.gap, rect.height};
    const ImVec2 padding{theme.control_padding, std::floor((theme.control_height - ImGui::GetFontSize()) / 2)};
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, padding);
    ImGui::PushStyleVar(ImGuiStyleVar_FrameRounding, theme.control_rounding);
    if (std::exchange(must_focus_, false)) ImGui::SetKeyboardFocusHere();
    // Enter sends. With Shift, as in other chats, it begins a line, and so it does with Ctrl, as in ImGui.
    const ImGuiInputTextFlags flags =
        ImGuiInputTextFlags_EnterReturnsTrue | (ImGui::GetIO().KeyShift ? 0 : ImGuiInputTextFlags_CtrlEnterForNewLine);
    const bool has_entered = draft.edit(0, input, flags, FieldText::Lines::many);
    ImGui::PopStyleVar(2);
    if (draft.text().empty()) {
        if (const std::string_view hint = hint_for(status.presence, *theme.words, options.hint);
            hint_text_.string() != hint)
            hint_text_ = hint;
        hint_.set(theme, hint_text_);
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.PushClipRect(input.min(), input.max(), true);
        hint_.draw(theme, {input.x + padding.x, input.y + padding.y}, hint_.natural_width(), theme.muted);
        list.PopClipRect();
    }

    const bool can_send = !status.is_busy && !is_closed && !detail::trimmed(draft.text()).empty();
    ImGui::BeginDisabled(!can_send && !status.can_stop);
    send.set(theme, status.can_stop ? theme.words->stop : theme.words->send,
             can_send ? Emphasis::primary : Emphasis::standard);
    const bool has_pressed =
        send.draw(theme, {rect.x + rect.width - button_width, rect.y + rect.height - theme.control_height, button_width,
                          theme.control_height});
    ImGui::EndDisabled();
    must_focus_ = has_entered || has_pressed;
    if (has_pressed && status.can_stop) request_ = Request::stop;
    if (must_focus_ && can_send) request_ = Request::send;
}

void ChatPanel::View::carry_out(Request request) {
    switch (request) {
        case Request::none: break;
        case Request::send: {
            std::string text(detail::trimmed(draft.text()));
            draft.load({});
            chat.say(std::move(text));
            break;
        }
        case Request::stop: chat.stop_turn(); break;
        case Request::copy: ImGui::SetClipboardText(last_answer_of(chat.transcript()).c_str()); break;
        case Request::retry: chat.retry(); break;
        case Request::new_chat:
            if (!asked_to_clear_) {
                asked_to_clear_ = ImGui::GetTime();
            } else if (ImGui::GetTime() - *asked_to_clear_ > ImGui::GetIO().MouseDoubleClickTime) {
                asked_to_clear_.reset();
                chat.start_over();
            }
            break;
        case Request::allow: chat.client().allow(approval_id_); break;
        case Request::deny: chat.client().deny(approval_id_); break;
    }
}

ChatPanel::ChatPanel(ChatSource& chat, ChatOptions options) : view_(std::make_unique<View>(chat, std::move(options))) {}

ChatPanel::ChatPanel(Processor processor, Client& client, ChatOptions options)
    : view_(std::make_unique<View>(std::move(processor), client, std::move(options))) {}

ChatPanel::~ChatPanel() = default;

void ChatPanel::add_user_message(std::string_view text) {
    if (view_->fed) view_->fed->post(FedChat::Event::Kind::user_message, text);
}

void ChatPanel::feed(std::string_view chunk) {
    if (view_->fed) view_->fed->post(FedChat::Event::Kind::chunk, chunk);
}

void ChatPanel::close(std::string_view failure) {
    if (view_->fed) view_->fed->post(FedChat::Event::Kind::close, failure);
}

void ChatPanel::draw(ImVec2 size) { view_->draw(size); }

float ChatPanel::natural_height() const { return view_->natural_height; }

Renderer& ChatPanel::renderer() { return view_->transcript.renderer(); }

void ChatPanel::set_surfaces(ChatSurfaces surfaces) { view_->options.surfaces = surfaces; }

}  // namespace ima2ui::agent
