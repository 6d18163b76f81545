#pragma once

#include <ima2ui/skin_file.hpp>

#include "src/headless/gui_context.hpp"
#include "src/standalone/fonts.hpp"
#include "src/standalone/options.hpp"

namespace ima2ui::standalone {

/// These two leave its skin aside.
ImGuiStyle style_for(const Look& look);
const Skin* skin_for(ThemeName theme);
/// The file of one of our skins, or else the name itself.
std::string skin_file_for(const std::string& name, std::string_view resource_folder = {});

/// An ImGui context with our fonts and a look.
class Gui final : public headless::GuiContext {
public:
    /// Throws Unusable for a skin that is wrong.
    explicit Gui(const Look& look);

    FontSet& fonts() { return fonts_; }
    void add_missing_glyphs() override { fonts_.add_missing_glyphs(); }
    /// These are for between frames. The skin's file stays the one that it was made with.
    void set_look(const Look& look);
    bool has_new_skin() const { return skin_file_ && skin_file_->has_changed(); }
    std::optional<Error> reload_skin();
    const Look& look() const { return look_; }

private:
    FontSet fonts_;
    Look look_;
    std::optional<SkinFile> skin_file_;
    std::optional<Skin> given_skin_;
};

inline std::unique_ptr<headless::GuiContext> make_gui(const Look& look = {}) { return std::make_unique<Gui>(look); }

}  // namespace ima2ui::standalone
