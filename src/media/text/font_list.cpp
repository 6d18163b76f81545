#include "src/media/text/font_list.hpp"

#include <hb-ot.h>

#include <algorithm>
#include <utility>

namespace ima2ui::shaper {
namespace {

/// A glyph's id has 15 bits for its font.
constexpr std::size_t most_fonts = 1U << 15U;
constexpr std::size_t most_remembered = 1U << 16U;

const FcChar8* fc_text(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

std::string_view text_of(const FcPattern* pattern, const char* property) {
    FcChar8* text = nullptr;
    return FcPatternGetString(pattern, property, 0, &text) == FcResultMatch ? reinterpret_cast<const char*>(text) : "";
}

bool is_set(const FcPattern* pattern, const char* property) {
    FcBool value = FcFalse;
    return FcPatternGetBool(pattern, property, 0, &value) == FcResultMatch && value == FcTrue;
}

/// fontconfig knows Chinese by region, not by script.
std::string fontconfig_language(const std::string& tag) {
    if (tag != "zh" && !tag.starts_with("zh-")) return tag.substr(0, tag.find('-'));
    const auto has = [&](const char* part) { return tag.find(part) != std::string::npos; };
    return has("-HK") ? "zh-hk" : has("-Hant") || has("-TW") ? "zh-tw" : "zh-cn";
}

FcConfig* load_config(const std::string& file) {
    if (file.empty()) return FcInitLoadConfigAndFonts();
    FcConfig* config = FcConfigCreate();
    if (config != nullptr && FcConfigParseAndLoad(config, fc_text(file.c_str()), FcTrue) == FcTrue)
        FcConfigBuildFonts(config);
    return config;
}

}  // namespace

FontList::FontList(const ShaperOptions& options) : options_(options) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) == 0) library_.reset(library);
    for (const std::string& path : options.font_files) open(fonts_.emplace_back(Font{.path = path}));
}

bool FontList::open(Font& font) {
    if (std::exchange(font.was_tried, true) || !library_) return font.face != nullptr;
    FT_Face opened = nullptr;
    if (FT_New_Face(library_.get(), font.path.c_str(), font.index, &opened) != 0) return false;
    Owned<FT_FaceRec, FT_Done_Face> face(opened);
    const Owned<hb_blob_t, hb_blob_destroy> file(hb_blob_create_from_file(font.path.c_str()));
    const Owned<hb_face_t, hb_face_destroy> tables(hb_face_create(file.get(), font.index));
    // FreeType draws colour bitmaps and layers, but leaves the gradients of COLRv1 to its caller.
    const bool needs_painter = hb_ot_color_has_paint(tables.get()) != 0 && hb_ot_color_has_layers(tables.get()) == 0 &&
                               !FT_HAS_FIXED_SIZES(face);
    if (hb_face_get_glyph_count(tables.get()) == 0 || needs_painter) return false;
    font.shaping.reset(hb_font_create(tables.get()));
    font.is_color = FT_HAS_COLOR(face);
    constexpr float semibold = 600;
    font.is_bold = hb_style_get_value(font.shaping.get(), HB_STYLE_TAG_WEIGHT) >= semibold;
    font.face = std::move(face);
    return true;
}

const std::vector<std::uint16_t>& FontList::system_fonts(bool bold) {
    const std::size_t weight = bold ? 1 : 0;
    std::vector<std::uint16_t>& order = system_order_.at(weight);
    if (std::exchange(is_listed_.at(weight), true) || !options_.use_system_fonts) return order;
    if (!config_) config_.reset(load_config(options_.fontconfig_file));
    if (!config_) return order;

    const Owned<FcPattern, FcPatternDestroy> wish(FcPatternCreate());
    FcPatternAddString(wish.get(), FC_FAMILY, fc_text("sans-serif"));
    FcPatternAddInteger(wish.get(), FC_WEIGHT, bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    if (!options_.language.empty()) {
        FcPatternAddString(wish.get(), FC_LANG, fc_text(fontconfig_language(options_.language).c_str()));
    }
    FcConfigSubstitute(config_.get(), wish.get(), FcMatchPattern);
    FcDefaultSubstitute(wish.get());
    FcResult result = FcResultMatch;
    auto& set = sets_.at(weight);
    set.reset(FcFontSort(config_.get(), wish.get(), FcFalse, nullptr, &result));
    if (!set) return order;

    for (const FcPattern* pattern : std::span(set->fonts, set->nfont)) {
        Font font{.path = std::string(text_of(pattern, FC_FILE)), .is_color = is_set(pattern, FC_COLOR)};
        FcCharSet* characters = nullptr;
        FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters);
        FcPatternGetInteger(pattern, FC_INDEX, 0, &font.index);
        font.characters = characters;
        const std::string_view format = text_of(pattern, FC_FONTFORMAT);
        if (characters == nullptr || (format != "TrueType" && format != "CFF") || fonts_.size() >= most_fonts) continue;
        const auto [entry, is_new] = by_file_.try_emplace({font.path, font.index}, fonts_.size());
        if (is_new) fonts_.push_back(std::move(font));
        order.push_back(entry->second);
    }
    return order;
}

bool FontList::has(std::uint16_t index, char32_t character) {
    Font& font = fonts_[index];
    if (font.characters != nullptr) return FcCharSetHasChar(font.characters, character) == FcTrue;
    return font.face && FT_Get_Char_Index(font.face.get(), character) != 0;
}

bool FontList::has_all(std::uint16_t font, std::u32string_view characters) {
    return std::ranges::all_of(characters, [&](char32_t character) { return has(font, character); }) &&
           open(fonts_[font]);
}

std::optional<std::uint16_t> FontList::search(std::u32string_view characters, Style style) {
    const auto [bold, color] = style;
    // Falls back to the other kind of font: a plain emoji or a coloured symbol is better than a missing one.
    for (const bool wants_color : {color, !color}) {
        std::optional<std::uint16_t> other_weight;
        for (std::size_t at = 0; at < options_.font_files.size(); ++at) {
            const auto index = static_cast<std::uint16_t>(at);
            if (fonts_[index].is_color != wants_color || !has_all(index, characters)) continue;
            if (fonts_[index].is_bold == bold) return index;
            if (!other_weight) other_weight = index;
        }
        if (other_weight) return other_weight;
        for (const std::uint16_t index : system_fonts(bold)) {
            if (fonts_[index].is_color == wants_color && has_all(index, characters)) return index;
        }
    }
    return {};
}

std::optional<std::uint16_t> FontList::find(std::u32string_view characters, Style style) {
    if (found_.size() >= most_remembered) found_.clear();
    const auto [entry, is_new] =
        found_.try_emplace(characters[0] << 2U | (style.bold ? 2U : 0U) | (style.color ? 1U : 0U));
    if (is_new) entry->second = search(characters.substr(0, 1), style);
    const std::optional<std::uint16_t> first = entry->second;
    return !first || has_all(*first, characters) ? first : search(characters, style);
}

}  // namespace ima2ui::shaper
