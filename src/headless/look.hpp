#pragma once

#include <memory>

#include "src/app/fonts.hpp"
#include "src/app/settings.hpp"

namespace ima2ui::app {

ImGuiStyle style_for(const Look& look);

/// An ImGui context with the program's fonts and a look. It is current from its making until another is made so.
class Gui {
public:
    explicit Gui(const Look& look);
    ~Gui() = default;
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    Gui(Gui&&) = delete;
    Gui& operator=(Gui&&) = delete;

    void make_current() const { ImGui::SetCurrentContext(context_.get()); }
    FontSet& fonts() { return fonts_; }
    /// Between frames.
    void set_look(const Look& look);
    const Look& look() const { return look_; }
    Fonts faces() const { return fonts_.faces(look_.theme == ThemeName::imgui); }

private:
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_;
    FontSet fonts_;
    Look look_;
};

}  // namespace ima2ui::app
