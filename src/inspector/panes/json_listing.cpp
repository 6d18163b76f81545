#include "src/inspector/panes/json_listing.hpp"

#include "renderer/imgui/imgui_compat.hpp"
#include "src/inspector/model/facts.hpp"

namespace ima2ui::inspector {
namespace {

constexpr std::size_t most_lines = 20'000;
/// A container that is shorter as JSON stays on one line.
constexpr std::size_t short_bytes = 28;

}  // namespace

void JsonListing::set(const Value& value, const std::optional<detail::Pointer>& pointed) {
    lines_.clear();
    pointed_line_.reset();
    selected_line_.reset();
    is_cut_ = false;
    add({}, value, 0, pointed ? &*pointed : nullptr);
}

/// `pointed` is null outside the path it names. The deepest line on that path is marked, since its end may not exist.
void JsonListing::add(const Value& key, const Value& value, std::size_t depth, const detail::Pointer* pointed) {
    if (pointed != nullptr) pointed_line_ = lines_.size();
    if (value.size() == 0 || (depth > 1 && brief(value, short_bytes + 1).size() <= short_bytes)) {
        return lines_.push_back({depth, key, value, 0, lines_.size(), lines_.size()});
    }
    const std::size_t first = lines_.size();
    lines_.push_back({depth, key, value, value.is_array() ? '[' : '{', first});
    const auto add_part = [&](const Value& name, std::string_view segment, const Value& part) {
        const bool is_on_way = pointed != nullptr && depth < pointed->size() && (*pointed)[depth] == segment;
        is_cut_ = is_cut_ || lines_.size() >= most_lines;
        if (!is_cut_ || is_on_way) add(name, part, depth + 1, is_on_way ? pointed : nullptr);
        return !is_cut_ || pointed != nullptr;
    };
    for (std::size_t i = 0; value.is_array() && i < value.size() && add_part({}, std::to_string(i), value[i]);) ++i;
    for (const auto& [name, member] : value.members()) {
        if (!add_part(name, name.string(), member)) break;
    }
    lines_[first].last = lines_.size();
    lines_.push_back({depth, {}, value, value.is_array() ? ']' : '}', first, lines_.size()});
}

Value JsonListing::draw(Ui& ui, bool reveals) {
    Value selected;
    const float height = ui.ems(1.15F);
    if (reveals && pointed_line_) Ui::reveal(*pointed_line_, height);
    Ui::rows(lines_.size(), height, [&](std::size_t index, const Rect& rect) {
        const Text& text = lines_[index];
        if (index == pointed_line_) fill(rect, with_alpha(ui.changed, 0.18F));
        const Text* part = selected_line_ ? &lines_[*selected_line_] : nullptr;
        if (ui.selectable(rect, part != nullptr && part->first <= index && index <= part->last).pressed) {
            selected_line_ = index;
            selected = text.value;
        }
        Line line(ui, rect);
        if (selected_line_ == index && line.right_link(0, "Copy")) ImGui::SetClipboardText(text.value.json(2).c_str());
        line.skip(static_cast<float>(text.depth) * ui.ems(0.7F));
        if (text.key.is_defined()) line.text(brief(text.key) + ":", ui.theme.text, Face::code, 0.7F);
        const std::string shown = text.bracket != 0 ? std::string(1, text.bracket) : brief(text.value, 2000);
        const bool is_long = ui.width(shown, Face::code) > line.room();
        line.text(shown, ui.color_of(text.bracket != 0 ? Value() : text.value), Face::code);
        if (is_long && detail::wants_tooltip()) ui.tooltip(shown, Face::code);
    });
    if (is_cut_)
        ui.paragraph("Only the first " + counted(most_lines, "line") + " are listed. Copy the message to see all.",
                     ui.theme.muted, Face::small);
    return selected;
}

}  // namespace ima2ui::inspector
