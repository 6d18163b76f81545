#pragma once

#include "renderer/frame/ui_automation.hpp"
#include "src/inspector/panes/parts.hpp"

namespace ima2ui::inspector {

/// A look that the preview can take. Its sizes are for the scale that the inspector itself has.
struct PreviewTheme {
    std::string name;
    ImGuiStyle style;
    /// Null for the current one.
    ImFont* font = nullptr;
    Fonts faces{};
    const Skin* skin = nullptr;
};

/// The surfaces at the playhead, with what is picked and what has changed marked on them.
class Preview {
public:
    std::vector<PreviewTheme> themes;
    /// Used while no theme is chosen. With no themes at all, the renderer keeps its own skin.
    const Skin* skin = nullptr;
    /// Before scaling; 0 for all that there is room for.
    float width = 0;
    float scale = 1;
    /// Among `themes`; none for the inspector's own.
    std::optional<std::size_t> theme;

    void draw(Ui& ui, Investigation& investigation, Rect rect);
    /// In pixels before scaling, as of the last frame.
    float shown_width() const { return shown_width_; }
    /// Keys then belong to the surfaces.
    bool has_focus() const { return has_focus_; }

private:
    void draw_bar(Ui& ui, Investigation& investigation, const Rect& rect);
    void draw_sheet(Ui& ui, Investigation& investigation);

    float shown_width_ = 0;
    bool has_focus_ = false;
    std::uint64_t revealed_ = 0;
};

/// Where an element is on the screen, if the preview has it laid out.
std::optional<Rect> box_of(Investigation& investigation, const ElementName& name);

}  // namespace ima2ui::inspector
