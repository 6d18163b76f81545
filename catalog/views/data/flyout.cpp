#include "catalog/views/data/flyout.hpp"

#include <ima2ui/field.hpp>

#include "catalog/views/data/values.hpp"
#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::views {
namespace {

constexpr const char* popup_name = "flyout";
/// A longer list has a field to search in.
constexpr std::size_t most_unsearched = 12;

}  // namespace

void Flyout::open() {
    ImGui::OpenPopup(popup_name);
    is_open_ = true;
}

bool Flyout::begin(const Theme& theme, const Rect& field, ImVec2 size) {
    const ImGuiViewport& screen = detail::current_viewport();
    const float margin = theme.label_gap;
    const float above = field.y - screen.Pos.y - 2 * margin;
    const float below = screen.Pos.y + screen.Size.y - field.max().y - 2 * margin;
    Rect panel{0, 0, std::min(size.x + 2 * margin, screen.Size.x), std::min(size.y + 2 * margin, screen.Size.y)};
    panel.x = std::max(screen.Pos.x, std::min(field.x, screen.Pos.x + screen.Size.x - panel.width));
    panel.y = panel.height > below && above > below ? field.y - margin - panel.height : field.max().y + margin;
    panel.y = std::max(screen.Pos.y, std::min(panel.y, screen.Pos.y + screen.Size.y - panel.height));
    content_ = moved(inset(panel, margin, margin), {-field.x, -field.y});

    ImGui::SetNextWindowPos(panel.min());
    ImGui::SetNextWindowSize({panel.width, panel.height});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {margin, margin});
    is_open_ = ImGui::BeginPopup(popup_name, ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    return is_open_;
}

void Flyout::end(bool closes) {
    // Taking these keys keeps them from a dialog around the field.
    for (const ImGuiKey key : {ImGuiKey_Escape, ImGuiKey_GamepadFaceRight}) closes = detail::shortcut(key) || closes;
    if (closes) ImGui::CloseCurrentPopup();
    is_open_ = !closes;
    ImGui::EndPopup();
}

bool has_text(const Option& option, std::string_view query) {
    return query.empty() || contains(single_line(option.label).string(), query) ||
           contains(single_line(option.detail).string(), query);
}

void OptionFlyout::open(const Theme& theme, std::span<const Option> options, std::size_t chosen, Search search) {
    constexpr std::size_t sampled = 64;
    flyout_.open();
    forget();
    mark(chosen);
    query_.load("");
    search_ = search;
    has_search_ = search == Search::by_owner || options.size() > most_unsearched;
    width_ = has_search_ ? ems(theme, 11) : 0;
    Line label;
    for (const Option& option : options.first(std::min(options.size(), sampled))) {
        label.set(theme, option.label);
        width_ = std::max(width_, std::min(label.width(), ems(theme, 20)) + ems(theme, 3));
    }
}

void OptionFlyout::forget(std::string_view notice) {
    notice_text_ = notice;
    are_matches_stale_ = true;
}

void OptionFlyout::find_matches(std::span<const Option> options) {
    looks_.invalidate();
    matches_.clear();
    has_pictures_ = false;
    for (std::size_t i = 0; i < options.size(); ++i) {
        if (search_ == Search::by_owner || has_text(options[i], query())) matches_.push_back(i);
        has_pictures_ = has_pictures_ || !options[i].picture.string().empty();
    }
}

std::optional<std::size_t> OptionFlyout::draw(Node& node, const Rect& field, std::span<const Option> options) {
    if (!is_open()) return std::nullopt;
    const Theme& theme = node.theme();
    if (std::exchange(are_matches_stale_, false)) find_matches(options);
    row_height_ = has_pictures_ ? std::max(theme.control_height, ems(theme, 2)) : theme.control_height;
    list_top_ = has_search_ ? theme.control_height + theme.label_gap : 0;
    // Half a row shows that there are more.
    const float rows = has_search_ ? 8.5F : std::clamp(static_cast<float>(options.size()), 1.0F, 8.5F);
    const ImVec2 size(std::max(width_, field.width - 2 * theme.label_gap), list_top_ + std::floor(rows * row_height_));
    std::optional<std::size_t> picked;
    flyout_.draw(theme, field, size, [&](Rect rect) {
        const bool takes_first = has_search_ && draw_search(theme, {rect.x, rect.y, rect.width, theme.control_height});
        // The search field has taken the key.
        const bool is_cancelled = has_search_ && ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGuiKey_Escape);
        take_top(rect, list_top_);
        picked = draw_list(node, rect, options);
        // What is listed may not yet be for the last letters.
        if (takes_first && !query().empty() && !are_matches_stale_ && !matches_.empty()) picked = matches_[0];
        return picked || is_cancelled;
    });
    return picked;
}

bool OptionFlyout::draw_search(const Theme& theme, const Rect& rect) {
    hint_.set(theme, theme.words->search);
    // A gamepad cannot type, so it starts in the list.
    if (ImGui::IsWindowAppearing() && !detail::is_gamepad_in_use()) ImGui::SetKeyboardFocusHere();
    if (edit_field(theme, query_, hint_, rect)) are_matches_stale_ = starts_at_top_ = true;
    return ImGui::IsItemDeactivated() &&
           (ImGui::IsKeyPressed(ImGuiKey_Enter) || ImGui::IsKeyPressed(ImGuiKey_KeypadEnter));
}

std::optional<std::size_t> OptionFlyout::draw_list(Node& node, const Rect& rect, std::span<const Option> options) {
    if (rect.width < 1 || rect.height < 1) return std::nullopt;
    const Theme& theme = node.theme();
    const auto chosen_at = static_cast<std::size_t>(std::ranges::find(matches_, chosen_) - matches_.begin());
    const bool shows_chosen = ImGui::IsWindowAppearing() && chosen_at < matches_.size();
    ImGui::SetCursorScreenPos(rect.min());
    ImGui::SetNextWindowContentSize({0, row_height_ * static_cast<float>(matches_.size())});
    if (std::exchange(starts_at_top_, false) || ImGui::IsWindowAppearing()) {
        const float middle = row_height_ * (static_cast<float>(chosen_at) + 0.5F) - rect.height / 2;
        ImGui::SetNextWindowScroll({0, shows_chosen ? std::max(0.0F, middle) : 0});
    }
    std::optional<std::size_t> picked;
    if (detail::begin_child("options", {rect.width, rect.height}, detail::ChildKind::flattened,
                            ImGuiWindowFlags_NoBackground)) {
        looks_.make_room(rect.height, row_height_);
        scroll_ = ImGui::GetScrollY();
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(matches_.size()), row_height_);
        if (shows_chosen) detail::include_row(clipper, static_cast<int>(chosen_at));
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                if (draw_row(node, i, options[matches_[i]])) picked = matches_[i];
            }
        }
        ImGui::PopStyleVar();
        if (matches_.empty()) {
            notice_.set(theme, notice_text_ == "" ? Value(theme.words->nothing_matches) : notice_text_,
                        small_text(theme));
            notice_.draw(theme, {rect.x, rect.y, rect.width, row_height_}, theme.muted, 0.5F);
        }
    }
    ImGui::EndChild();
    return picked;
}

bool OptionFlyout::draw_row(Node& node, std::size_t position, const Option& option) {
    const Theme& theme = node.theme();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const Rect row{corner.x, corner.y, ImGui::GetContentRegionAvail().x, row_height_};
    const bool is_chosen = matches_[position] == chosen_;
    const Press state = press(static_cast<int>(position), row);
    if (is_chosen) ImGui::SetItemDefaultFocus();
    ImGui::Dummy({0, row_height_});
    paint_row(theme, row, is_chosen, state, theme.control_rounding);
    Look& look = looks_.at(position, [&](Look& fresh) {
        fresh.label.set(theme, option.label);
        fresh.detail.set(theme, option.detail, small_text(theme), Ellipsis::middle);
        fresh.picture.set(theme, "options", option.picture, Value());
    });
    Rect rest = inset(row, std::max(0.0F, theme.control_padding - theme.label_gap));
    if (has_pictures_) {
        const float margin = 2 * theme.hairline;
        const Rect frame = inset(take_left(rest, row.height - 2 * margin, theme.label_gap + margin), 0, margin);
        if (!look.picture.empty()) look.picture.draw(node, frame, {Fit::contain, theme.control_rounding / 2});
    }
    draw_pair(theme, rest, look.label, theme.text, look.detail);
    return state.pressed;
}

Rect OptionFlyout::rect_of(std::size_t option) const {
    Rect list = flyout_.content();
    take_top(list, list_top_);
    const auto position = std::ranges::find(matches_, option);
    if (position == matches_.end()) return {};
    const Rect row{list.x, list.y + static_cast<float>(position - matches_.begin()) * row_height_ - scroll_, list.width,
                   row_height_};
    return row.center().y > list.y && row.center().y < list.max().y ? row : Rect();
}

}  // namespace ima2ui::views
