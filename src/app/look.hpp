#pragma once

#include "src/app/fonts.hpp"
#include "src/app/settings.hpp"
#include "src/headless/gui_context.hpp"

namespace ima2ui::app {

ImGuiStyle style_for(const Look& look);

/// An ImGui context with the program's fonts and a look.
class Gui final : public headless::GuiContext {
public:
    explicit Gui(const Look& look) : fonts_(look) { set_look(look); }

    FontSet& fonts() { return fonts_; }
    void add_missing_glyphs() override { fonts_.add_missing_glyphs(); }
    /// Between frames.
    void set_look(const Look& look);
    const Look& look() const { return look_; }

private:
    FontSet fonts_;
    Look look_;
};

inline std::unique_ptr<headless::GuiContext> make_gui(const Look& look = {}) { return std::make_unique<Gui>(look); }

}  // namespace ima2ui::app
