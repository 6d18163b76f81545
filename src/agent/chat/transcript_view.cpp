#include "src/agent/chat/transcript_view.hpp"

#include <ima2ui/look.hpp>

#include <algorithm>
#include <cmath>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui::agent {
namespace {

using EntryKind = ChatEntry::Kind;
using CallState = ChatEntry::CallState;

constexpr float bubble_share = 0.85F;

void draw_chevron(ImVec2 middle, float size, bool points_down, ImU32 color, float thickness) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (const ImVec2 point : {ImVec2(-0.5F, -1), ImVec2(0.5F, 0), ImVec2(-0.5F, 1)})
        list.PathLineTo(
            {middle.x + size * (points_down ? point.y : point.x), middle.y + size * (points_down ? point.x : point.y)});
    stroke_path(color, thickness);
}

std::string call_heading(const ChatEntry& call, const Words& words) {
    switch (call.state) {
        case CallState::running: return call.text + " …";
        case CallState::failed: return call.text + " · " + words.call_failed;
        case CallState::denied: return call.text + " · " + words.call_denied;
        case CallState::cancelled: return call.text + " · " + words.call_cancelled;
        default: return call.text;
    }
}

void offer_copy(const ChatEntry& entry, const Value& text, const Theme& theme) {
    if (!ImGui::BeginPopupContextItem("copy")) return;
    if (ImGui::MenuItem(theme.words->copy.c_str()))
        ImGui::SetClipboardText((entry.kind == EntryKind::call ? text.text() : entry.text).c_str());
    ImGui::EndPopup();
}

}  // namespace

float entry_width(const Theme& theme) {
    const float margin = ImGui::GetScrollMaxY() > 0 ? theme.gap / 2 : 0;
    return std::floor(std::max(ImGui::GetContentRegionAvail().x - margin, 4 * theme.em));
}

std::string arguments_text(const Value& arguments) {
    std::string text;
    // As JSON, so that a line break in a value cannot pass for another argument.
    for (const auto& [name, value] : arguments.members())
        text += (text.empty() ? "" : "\n") + name.text() + ": " + value.json();
    return text;
}

TranscriptView::TranscriptView(ChatSource& chat, const ChatOptions& options)
    : chat_(chat), options_(options), renderer_(chat.client(), options.renderer) {}

void TranscriptView::follow(const Transcript& transcript) {
    if (std::exchange(revision_, transcript.revision()) == transcript.revision()) return;
    const std::deque<ChatEntry>& entries = transcript.entries();
    // Entries come only at the end, and may go from anywhere.
    auto entry = entries.begin();
    std::erase_if(rows_, [&](const Row& row) {
        const bool stays = entry != entries.end() && entry->id == row.id;
        if (stays) ++entry;
        return !stays;
    });
    for (; entry != entries.end(); ++entry) rows_.push_back({entry->id});
}

std::string TranscriptView::draw(const Theme& theme) {
    const Transcript& transcript = chat_.transcript();
    follow(transcript);
    const float width = entry_width(theme);
    // A surface is a level of its own, so entries stand further apart than the children of a Column.
    const float spacing = std::max(0.0F, std::round(theme.gap * 1.5F) - ImGui::GetStyle().ItemSpacing.y);
    const float top = ImGui::GetScrollY();
    const float bottom = top + ImGui::GetWindowHeight();
    const int frame = ImGui::GetFrameCount();
    // The newest are measured though they are below the view, so that following them is one step.
    constexpr std::size_t newest_count = 16;
    constexpr int frames_to_keep_layout = 600;
    float y = ImGui::GetCursorPosY();
    float grown_above = 0;
    drawn_count_ = 0;
    // A surface's action may change the transcript, and what is left of it then waits for the next frame.
    for (std::size_t i = 0; i < rows_.size(); ++i) {
        Row& row = rows_[i];
        const float height = row.height < 0 ? 3 * theme.em : row.height;
        const bool is_in_view = y + height >= top && y <= bottom;
        const bool is_newest = i + newest_count >= rows_.size() && y > bottom;
        const bool is_there =
            i < transcript.entries().size() && (is_in_view || is_newest) && transcript.entries()[i].id == row.id;
        if (!is_there) {
            if (frame - row.drawn_frame > frames_to_keep_layout) row.layout.reset();
            y += height;
            continue;
        }
        ImGui::SetCursorPosY(y);
        ImGui::PushID(static_cast<int>(row.id));
        const bool shows = draw_entry(transcript.entries()[i], row, theme, width);
        ImGui::PopID();
        row.height = shows ? ImGui::GetCursorPosY() + spacing - y : 0;
        row.drawn_frame = frame;
        if (y < top && i + 1 < rows_.size()) grown_above += row.height - height;
        y += row.height;
        drawn_count_ += shows ? 1 : 0;
    }
    ImGui::SetCursorPosY(y);
    // An entry that comes into view at the top may not be as high as it was thought to be.
    if (std::abs(grown_above) >= 1) ImGui::SetScrollY(top + grown_above);
    return std::exchange(link_, {});
}

bool TranscriptView::draw_entry(const ChatEntry& entry, Row& row, const Theme& theme, float width) {
    if (entry.kind == EntryKind::surface || entry.kind == EntryKind::earlier_surface) return draw_surface(entry, width);
    if (detail::trimmed(entry.text).empty()) return false;
    if (!row.layout) row.layout = std::make_unique<Layout>();
    Layout& layout = *row.layout;
    if (std::exchange(layout.revision, entry.revision) != entry.revision) set_texts(entry, layout, *theme.words);
    switch (entry.kind) {
        case EntryKind::user: draw_bubble(layout, theme, width); break;
        case EntryKind::words: draw_words(layout, theme, width); break;
        case EntryKind::reasoning:
        case EntryKind::call: draw_folded(entry, row, theme, width); break;
        default: draw_problem(entry, layout, theme, width);
    }
    offer_copy(entry, layout.body_text, theme);
    return true;
}

bool TranscriptView::draw_surface(const ChatEntry& entry, float width) {
    if (options_.surfaces == ChatSurfaces::hidden) return false;
    // A long list scrolls by itself, so that what stands above and below it can be seen with it.
    const Room room{.width = width,
                    .max_height = std::max(std::floor(0.85F * ImGui::GetWindowHeight()), 16 * ImGui::GetFontSize())};
    if (entry.kind == EntryKind::surface) {
        // Its action may take the entry away.
        const Value id = chat_.client().state().find(entry.text) != nullptr ? Value(entry.text) : Value();
        return id.is_defined() && renderer_.draw(id.string(), room);
    }
    if (chat_.earlier_surfaces() == nullptr) return false;
    if (!earlier_renderer_) earlier_renderer_.emplace(*chat_.earlier_surfaces(), options_.renderer);
    ImGui::BeginDisabled();
    const bool shows = earlier_renderer_->draw(entry.text, room);
    ImGui::EndDisabled();
    return shows;
}

void TranscriptView::set_texts(const ChatEntry& entry, Layout& layout, const Words& words) {
    const auto set = [](Value& held, std::string_view text) {
        if (held.string() != text || !held.is_string()) held = text;
    };
    if (entry.kind != EntryKind::call) {
        set(layout.heading_text, entry.kind == EntryKind::reasoning ? words.reasoning : words.partly_shown);
        return set(layout.body_text, detail::trimmed(entry.text));
    }
    set(layout.heading_text, call_heading(entry, words));
    const std::string arguments = detail::abridged(arguments_text(entry.arguments), 4096);
    set(layout.body_text, detail::trimmed(arguments + (entry.outcome.empty() ? "" : "\n= " + entry.outcome)));
}

void TranscriptView::draw_words(Layout& layout, const Theme& theme, float width) {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    layout.body.set(theme, layout.body_text, {.markdown = true});
    link_ += layout.body.draw(theme, origin, width, theme.text, true);
    ImGui::SetCursorScreenPos(origin);
    ImGui::Dummy({width, layout.body.height(width)});
}

void TranscriptView::draw_bubble(Layout& layout, const Theme& theme, float width) {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const ImVec2 padding{std::round(theme.em * 0.75F), std::round(theme.em * 0.45F)};
    layout.body.set(theme, layout.body_text);
    const float inner = std::min(layout.body.natural_width(), std::floor(width * bubble_share) - 2 * padding.x);
    const Rect box{origin.x + width - inner - 2 * padding.x, origin.y, inner + 2 * padding.x,
                   layout.body.height(inner) + 2 * padding.y};
    ImGui::Dummy({width, box.height});
    fill(box, with_alpha(theme.accent, 0.22F), theme.card_rounding);
    layout.body.draw(theme, {box.x + padding.x, box.y + padding.y}, inner, theme.text);
}

void TranscriptView::draw_folded(const ChatEntry& entry, Row& row, const Theme& theme, float width) {
    Layout& layout = *row.layout;
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const float indent = std::round(theme.em);
    const float inner = width - indent;
    layout.heading.set(theme, layout.heading_text, {.scale = theme.small_text});
    const Rect head{origin.x, origin.y, std::min(width, indent + layout.heading.natural_width()),
                    layout.heading.height(inner)};
    const Press state = press(0, head);
    if (state.pressed) row.is_unfolded = !row.is_unfolded;
    const bool has_failed = entry.kind == EntryKind::call && entry.state == CallState::failed;
    const ImU32 color = has_failed ? theme.error : state.hovered ? theme.text : theme.muted;
    draw_chevron({head.x + indent * 0.3F, head.y + layout.heading.midline()}, theme.em * 0.22F, row.is_unfolded, color,
                 1.3F * theme.hairline);
    layout.heading.draw(theme, {head.x + indent, head.y}, inner, color);
    float height = head.height;
    if (row.is_unfolded && !layout.body_text.string().empty()) {
        layout.body.set(theme, layout.body_text,
                        {.scale = theme.small_text, .markdown = entry.kind == EntryKind::reasoning});
        const float body_top = head.y + head.height + theme.label_gap;
        fill({head.x + std::round(indent * 0.3F), body_top, theme.hairline, layout.body.height(inner)}, theme.border);
        layout.body.draw(theme, {head.x + indent, body_top}, inner, theme.muted);
        height += theme.label_gap + layout.body.height(inner);
    }
    ImGui::SetCursorScreenPos(origin);
    ImGui::Dummy({width, height});
}

void TranscriptView::draw_problem(const ChatEntry& entry, Layout& layout, const Theme& theme, float width) {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const float padding = std::round(theme.em * 0.6F);
    const float inner = width - 2 * padding;
    const bool is_rejection = entry.kind == EntryKind::rejection;
    const ImU32 tone = entry.kind == EntryKind::warning ? theme.warning : theme.error;
    layout.heading.set(theme, layout.heading_text, {.scale = theme.small_text, .bold = true});
    layout.body.set(theme, layout.body_text, {.scale = theme.small_text});
    const float heading = is_rejection ? layout.heading.height(inner) + theme.label_gap : 0;
    const Rect box{origin.x, origin.y, width, heading + layout.body.height(inner) + 2 * padding};
    ImGui::Dummy({width, box.height});
    fill(box, with_alpha(tone, 0.1F), theme.control_rounding);
    outline(box, with_alpha(tone, 0.4F), theme.control_rounding, theme.hairline);
    const ImVec2 corner{box.x + padding, box.y + padding};
    if (is_rejection) layout.heading.draw(theme, corner, inner, tone);
    layout.body.draw(theme, {corner.x, corner.y + heading}, inner, is_rejection ? theme.muted : tone);
}

}  // namespace ima2ui::agent
