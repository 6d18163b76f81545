#include "src/agent/chat/transcript.hpp"

#include <ima2ui/controls.hpp>

#include <algorithm>
#include <cmath>

namespace ima2ui::agent {
namespace {

constexpr float bubble_share = 0.85F;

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

}  // namespace

void Transcript::add_user_message(std::string_view text) {
    entries_.push_back({Entry::Kind::user, text});
    end_answer();
}

void Transcript::add_failure(std::string_view text) {
    entries_.push_back({Entry::Kind::failure, text});
    end_answer();
}

void Transcript::show_answer(const StreamedAnswer& answer) {
    entries_.resize(answer_start_ + answer.parts().size());
    for (std::size_t i = 0; i < answer.parts().size(); ++i) {
        const StreamedAnswer::Part& part = answer.parts()[i];
        Entry& entry = entries_[answer_start_ + i];
        const auto become = [&](Entry::Kind kind, std::string_view text) {
            const bool changes = std::exchange(entry.kind, kind) != kind || entry.text.string() != text;
            if (changes) entry.text = text;
            return changes;
        };
        if (const auto* words = std::get_if<Text>(&part)) {
            become(Entry::Kind::text, words->text);
        } else if (const auto* rejection = std::get_if<Rejection>(&part)) {
            become(Entry::Kind::rejection, rejection->message());
        } else if (become(Entry::Kind::surface, std::get<SurfacePart>(part).id)) {
            // An earlier surface of this id has been deleted, and its place must not show the new one.
            for (std::size_t earlier = 0; earlier < answer_start_; ++earlier) {
                Entry& old = entries_[earlier];
                if (old.kind == Entry::Kind::surface && old.text == entry.text) old.text = Value();
            }
        }
    }
}

std::string Transcript::draw(const Theme& theme, Renderer& renderer, bool is_answering) {
    const float width = std::floor(std::max(ImGui::GetContentRegionAvail().x, 4 * theme.em));
    // A surface is a level of its own, so entries stand further apart than the children of a Column.
    const float spacing = std::max(0.0F, std::round(theme.gap * 1.5F) - ImGui::GetStyle().ItemSpacing.y);
    std::string link;
    int id = 0;
    for (Entry& entry : entries_) {
        ImGui::PushID(id++);
        bool has_drawn = true;
        if (entry.kind == Entry::Kind::surface) {
            has_drawn = entry.text.is_defined() && renderer.draw(entry.text.string(), {.width = width});
        } else if (entry.kind == Entry::Kind::user) {
            draw_bubble(entry, theme, width);
        } else if (entry.kind == Entry::Kind::text) {
            const ImVec2 origin = ImGui::GetCursorScreenPos();
            entry.block.set(theme, entry.text, {.markdown = true});
            link += entry.block.draw(theme, origin, width, theme.text, true);
            ImGui::SetCursorScreenPos(origin);
            ImGui::Dummy({width, entry.block.height(width)});
        } else {
            draw_problem(entry, theme, width);
        }
        ImGui::PopID();
        if (has_drawn) ImGui::SetCursorPosY(ImGui::GetCursorPosY() + spacing);
    }
    is_answering ? draw_waiting_dots(theme) : ImGui::Dummy({0, 0});
    return link;
}

void Transcript::draw_bubble(Entry& entry, const Theme& theme, float width) {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const ImVec2 padding{std::round(theme.em * 0.75F), std::round(theme.em * 0.45F)};
    entry.block.set(theme, entry.text);
    const float inner = std::min(entry.block.natural_width(), std::floor(width * bubble_share) - 2 * padding.x);
    const Rect box{origin.x + width - inner - 2 * padding.x, origin.y, inner + 2 * padding.x,
                   entry.block.height(inner) + 2 * padding.y};
    ImGui::Dummy({width, box.height});
    if (!ImGui::IsItemVisible()) return;
    ImGui::GetWindowDrawList()->AddRectFilled(box.min(), box.max(), ImGui::GetColorU32(with_alpha(theme.accent, 0.22F)),
                                              theme.card_rounding);
    entry.block.draw(theme, {box.x + padding.x, box.y + padding.y}, inner, theme.text);
}

void Transcript::draw_problem(Entry& entry, const Theme& theme, float width) {
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const float padding = std::round(theme.em * 0.6F);
    const float inner = width - 2 * padding;
    const bool is_rejection = entry.kind == Entry::Kind::rejection;
    if (heading_text_.string() != theme.words->partly_shown) heading_text_ = theme.words->partly_shown;
    rejection_heading_.set(theme, heading_text_, {.scale = theme.small_text, .bold = true});
    entry.block.set(theme, entry.text, {.scale = theme.small_text});
    const float heading = is_rejection ? rejection_heading_.height(inner) + theme.label_gap : 0;
    const Rect box{origin.x, origin.y, width, heading + entry.block.height(inner) + 2 * padding};
    ImGui::Dummy({width, box.height});
    if (!ImGui::IsItemVisible()) return;
    ImGui::GetWindowDrawList()->AddRectFilled(box.min(), box.max(), ImGui::GetColorU32(with_alpha(theme.error, 0.1F)),
                                              theme.control_rounding);
    outline(box, with_alpha(theme.error, 0.4F), theme.control_rounding, theme.hairline);
    const ImVec2 corner{box.x + padding, box.y + padding};
    if (is_rejection) rejection_heading_.draw(theme, corner, inner, theme.error);
    entry.block.draw(theme, {corner.x, corner.y + heading}, inner, is_rejection ? theme.muted : theme.error);
}

}  // namespace ima2ui::agent
