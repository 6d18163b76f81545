#pragma once

#include <ima2ui/system_shaper.hpp>

#include <set>

#include "src/standalone/options.hpp"

namespace ima2ui::standalone {

struct FontFiles;

/// In pixels, before scaling.
constexpr float own_font_size = 17;
constexpr float stock_font_size = 13;

/// Our fonts, in the atlas of the ImGui context that was current when it was made.
class FontSet {
public:
    /// An ImGui before 1.92 keeps them at this look's scale.
    explicit FontSet(const Look& look);

    ImFont* regular() const { return regular_; }
    /// ImGui's own.
    ImFont* stock() const { return stock_; }
    /// ImGui's own theme has none, to show what a host gets that gives no fonts.
    Fonts faces(ThemeName theme) const { return theme == ThemeName::imgui ? Fonts() : faces_; }

    /// ImGui draws a field that is being edited, and knows nothing of the shaper. This merges into `regular` the
    /// system's fonts for the characters that ImGui has looked for in vain. Call it between frames.
    void add_missing_glyphs();

private:
    FontSet(const Look& look, const FontFiles& files);

    SystemShaper shaper_;
    ImFont* regular_ = nullptr;
    ImFont* stock_ = nullptr;
    Fonts faces_;
    std::set<std::string> merged_files_;
    std::set<char32_t> sought_;
};

}  // namespace ima2ui::standalone
