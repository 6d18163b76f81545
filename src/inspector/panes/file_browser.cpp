#include "src/inspector/panes/file_browser.hpp"

#include <algorithm>

namespace ima2ui::inspector {

std::optional<std::string> FileBrowser::draw(Ui& ui, const Lister& list) {
    const float width = std::min(ui.ems(24), ImGui::GetIO().DisplaySize.x - ui.ems(3));
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool is_new = ImGui::IsWindowAppearing();
    if (is_new) path_.load("");
    if (std::exchange(wants_focus_, false) || is_new) ImGui::SetKeyboardFocusHere();
    const std::string before = path_.text();
    const bool is_entered = ui.field("Type a path, or drop a file", path_, {corner.x, corner.y, width, ui.ems(1.7F)},
                                     Face::body, ImGuiInputTextFlags_EnterReturnsTrue);
    if (list && (is_new || path_.text() != before)) choices_ = list(path_.text());

    std::optional<FileChoice> chosen;
    if (is_entered && !path_.text().empty()) {
        const auto named = std::ranges::find_if(choices_, [&](const FileChoice& choice) {
            return choice.is_folder && choice.name != ".." && path_.text().ends_with(choice.name);
        });
        chosen = named != choices_.end() ? *named : FileChoice{"", "", path_.text()};
    }
    if (list) {
        const ImVec2 below = ImGui::GetCursorScreenPos();
        if (Ui::begin_pane("choices", {below.x, below.y, width, 8.5F * ui.row})) {
            Ui::rows(choices_.size(), ui.row, [&](std::size_t i, const Rect& rect) {
                if (ui.selectable(rect).pressed) chosen = choices_[i];
                Line line(ui, rect, ui.ems(0.3F));
                line.icon(choices_[i].is_folder        ? "folder"
                          : choices_[i].detail.empty() ? "file"
                                                       : "schedule",
                          ui.theme.muted);
                line.text(choices_[i].name, ui.theme.text);
                line.text(choices_[i].detail, ui.theme.muted, Face::small);
            });
        }
        Ui::end_pane();
        ImGui::Separator();
    }
    if (!chosen) return std::nullopt;
    if (!chosen->is_folder) return chosen->path;
    path_.load(chosen->path);
    path_.put_cursor(chosen->path.size());
    choices_ = list(chosen->path);
    wants_focus_ = true;
    return std::nullopt;
}

}  // namespace ima2ui::inspector
