#pragma once

#include <ima2ui/imgui_version.hpp>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace ima2ui {

/// Sets the runs of text that ImGui's fonts cannot: characters that they lack, emoji, and scripts that join or run
/// from right to left. It is called between `NewFrame` and `Render`, only for such runs, and always with valid UTF-8.
/// `SystemShaper` in `ima2ui::shaper` is one.
class TextShaper {
public:
    /// Text without spaces, in one style and one direction.
    struct Run {
        std::string_view text;
        /// The em square, in pixels.
        float size = 0;
        bool bold = false;
        bool right_to_left = false;
        /// One emoji, to be drawn in colour.
        bool emoji = false;
    };

    struct Glyph {
        /// Whatever `draw` needs to tell the font and the glyph.
        std::uint32_t id = 0;
        float advance = 0;
        ImVec2 offset{};
        /// A word that is too long for its line may be broken before this glyph.
        bool starts_cluster = true;
        /// Any line may break before it. This is for scripts that put no spaces between words, such as Thai.
        bool starts_word = false;
    };

    TextShaper() = default;
    virtual ~TextShaper() = default;
    TextShaper(const TextShaper&) = delete;
    TextShaper& operator=(const TextShaper&) = delete;

    /// Gives each byte of a paragraph its embedding level (UAX #9). True if the paragraph runs from right to left.
    virtual bool find_levels(std::string_view paragraph, std::span<std::uint8_t> levels) = 0;
    /// Appends glyphs in reading order. False, with nothing appended, if no font has one of the characters.
    virtual bool shape(const Run& run, std::vector<Glyph>& glyphs) = 0;
    /// Adds at most one quad. `pen` is on the baseline, and has the glyph's offset in it.
    virtual void draw(ImDrawList& list, std::uint32_t glyph, float size, ImVec2 pen, ImU32 color) = 0;
};

/// Faces beside the current one. Text still looks right without any of them. All must outlive the renderer.
struct Fonts {
    ImFont* bold = nullptr;
    ImFont* italic = nullptr;
    ImFont* bold_italic = nullptr;
    ImFont* mono = nullptr;
    /// Without one, common punctuation and symbols get stand-ins, and other missing characters a box.
    TextShaper* shaper = nullptr;
    /// A bold face for headings. ImGui before 1.92 can only stretch a font, so load this at about 1.6 times the size of
    /// the others.
    ImFont* heading = nullptr;

    bool operator==(const Fonts& other) const = default;
};

}  // namespace ima2ui
