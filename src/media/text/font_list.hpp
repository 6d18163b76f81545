#pragma once

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <hb.h>
#include <ima2ui/system_shaper.hpp>

#include <array>
#include <deque>
#include <map>
#include <unordered_map>
#include FT_FREETYPE_H

namespace ima2ui::shaper {

template <auto release>
struct Releaser {
    void operator()(auto* object) const { release(object); }
};

/// Owns an object of a C library.
template <typename Object, auto release>
using Owned = std::unique_ptr<Object, Releaser<release>>;

struct Font {
    std::string path;
    /// As FreeType counts: the place in a collection, and above 16 bits an instance of a variable font.
    int index = 0;
    /// Of a system font, known without opening it.
    const FcCharSet* characters = nullptr;
    bool is_color = false;
    bool is_bold = false;

    bool was_tried = false;
    /// Both are null until it is opened, and for a font that cannot be drawn.
    Owned<FT_FaceRec, FT_Done_Face> face{};
    Owned<hb_font_t, hb_font_destroy> shaping{};
};

/// The host's fonts and then the system's, which are listed only when the former lack a character.
class FontList {
public:
    explicit FontList(const ShaperOptions& options);

    struct Style {
        bool bold = false;
        bool color = false;
    };

    /// The index of an open font that has all the characters, in the style nearest to the one asked for.
    std::optional<std::uint16_t> find(std::u32string_view characters, Style style);
    bool has(std::uint16_t font, char32_t character);
    const Font& operator[](std::uint16_t index) const { return fonts_[index]; }

private:
    std::optional<std::uint16_t> search(std::u32string_view characters, Style style);
    bool has_all(std::uint16_t font, std::u32string_view characters);
    bool open(Font& font);
    const std::vector<std::uint16_t>& system_fonts(bool bold);

    const ShaperOptions& options_;
    Owned<FT_LibraryRec_, FT_Done_FreeType> library_;
    Owned<FcConfig, FcConfigDestroy> config_;
    /// These three are by weight: regular, then bold.
    std::array<Owned<FcFontSet, FcFontSetDestroy>, 2> sets_;
    std::array<std::vector<std::uint16_t>, 2> system_order_;
    std::array<bool, 2> is_listed_{};
    std::deque<Font> fonts_;
    std::map<std::pair<std::string, int>, std::uint16_t> by_file_;
    /// What `search` gave for one character, by that and the style.
    std::unordered_map<std::uint32_t, std::optional<std::uint16_t>> found_;
};

}  // namespace ima2ui::shaper
