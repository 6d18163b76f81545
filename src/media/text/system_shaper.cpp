#include <fribidi.h>
#include <ima2ui/system_shaper.hpp>

#include <algorithm>
#include <cmath>

#include "renderer/text/unicode.hpp"
#include "src/media/text/glyph_atlas.hpp"
#include "src/media/text/word_finder.hpp"

namespace ima2ui {
namespace {

/// A glyph's id is this flag, its font's index and 16 bits for its own.
constexpr std::uint32_t emboldened = 1U << 31U;
/// Letters that join need their places to a fraction of a pixel.
constexpr float steps_per_pixel = 4;

void decode(std::string_view text, std::u32string& characters) {
    characters.clear();
    while (!text.empty()) {
        const auto [code, size] = text::first_character(text);
        characters += code;
        text.remove_prefix(size);
    }
}

/// HB_SCRIPT_COMMON for whatever several scripts share.
hb_script_t script_of(char32_t character) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

bool has_dynamic_atlas() { return (ImGui::GetIO().BackendFlags & ImGuiBackendFlags_RendererHasTextures) != 0; }

}  // namespace

struct SystemShaper::State {
    explicit State(const ShaperOptions& options)
        : fonts(options), language(hb_language_from_string(options.language.c_str(), -1)) {}

    /// Characters in one font and one script.
    struct Item {
        std::size_t end = 0;
        std::uint16_t font = 0;
        hb_script_t script = HB_SCRIPT_COMMON;
    };

    /// One font for all the letters of a word if there is one, since letters join only within a font.
    std::optional<Item> item_at(std::size_t begin, const Run& run) {
        Item item{.end = begin, .script = script_of(characters[begin])};
        wanted.assign(1, characters[begin]);
        for (std::size_t i = begin + 1; i < characters.size() && wanted.size() < most_wanted; ++i) {
            const hb_script_t script = script_of(characters[i]);
            if (script != HB_SCRIPT_COMMON && script != item.script) break;
            const bool belongs = script != HB_SCRIPT_COMMON || run.emoji || text::is_mark(characters[i]);
            if (belongs && !text::is_invisible(characters[i])) wanted += characters[i];
        }
        auto font = fonts.find(wanted, {.bold = run.bold, .color = run.emoji});
        if (!font) font = fonts.find(wanted.substr(0, 1), {.bold = run.bold, .color = run.emoji});
        if (!font) return {};
        item.font = *font;
        const auto continues = [&](char32_t character) {
            const hb_script_t script = script_of(character);
            return text::is_invisible(character) ||
                   ((script == HB_SCRIPT_COMMON || script == item.script) && fonts.has(item.font, character));
        };
        do ++item.end;
        while (item.end < characters.size() && continues(characters[item.end]));
        return item;
    }

    void shape_item(std::size_t begin, const Item& item, const Run& run, std::vector<Glyph>& glyphs) const {
        const shaper::Font& font = fonts[item.font];
        hb_buffer_t* text = buffer.get();
        hb_buffer_clear_contents(text);
        hb_buffer_add_utf32(text, reinterpret_cast<const std::uint32_t*>(characters.data()),
                            static_cast<int>(characters.size()), static_cast<unsigned>(begin),
                            static_cast<int>(item.end - begin));
        hb_buffer_set_direction(text, run.right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_buffer_set_script(text, item.script);
        hb_buffer_set_language(text, language);
        hb_buffer_set_flags(text, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
        hb_shape(font.shaping.get(), text, nullptr, 0);
        if (run.right_to_left) hb_buffer_reverse(text);

        const float scale = run.size / static_cast<float>(hb_face_get_upem(hb_font_get_face(font.shaping.get())));
        const auto pixels = [&](hb_position_t units) { return static_cast<float>(units) * scale; };
        const std::uint32_t font_bits =
            std::uint32_t{item.font} << 16U | (run.bold && !font.is_bold && !font.is_color ? emboldened : 0);
        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(text, &count);
        const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(text, nullptr);
        for (unsigned i = 0; i < count; ++i) {
            const bool starts_cluster = i == 0 || infos[i].cluster != infos[i - 1].cluster;
            glyphs.push_back({.id = font_bits | (infos[i].codepoint & 0xFFFFU),
                              .advance = pixels(places[i].x_advance),
                              .offset = {pixels(places[i].x_offset), -pixels(places[i].y_offset)},
                              .starts_cluster = starts_cluster,
                              .starts_word = starts_cluster && words.starts_word(infos[i].cluster)});
        }
    }

    static constexpr std::size_t most_wanted = 32;

    shaper::FontList fonts;
    shaper::GlyphAtlas atlas;
    shaper::WordFinder words;
    hb_language_t language;
    shaper::Owned<hb_buffer_t, hb_buffer_destroy> buffer{hb_buffer_create()};
    /// Of the run being shaped.
    std::u32string characters;
    std::u32string wanted;
};

SystemShaper::SystemShaper(ShaperOptions options) : options_(std::move(options)) {}

SystemShaper::~SystemShaper() = default;

SystemShaper::State& SystemShaper::state() {
    if (!state_) state_ = std::make_unique<State>(options_);
    return *state_;
}

bool SystemShaper::find_levels(std::string_view paragraph, std::span<std::uint8_t> levels) {
    // Pairing brackets takes FriBidi more than linear time, so a very long paragraph is resolved in parts.
    constexpr std::size_t most_characters = 2048;
    FriBidiParType direction = FRIBIDI_PAR_ON;
    std::vector<FriBidiChar> codes;
    std::vector<std::size_t> sizes;
    while (!paragraph.empty()) {
        codes.clear();
        sizes.clear();
        while (!paragraph.empty() && codes.size() < most_characters) {
            const auto [code, size] = text::first_character(paragraph);
            codes.push_back(code);
            sizes.push_back(size);
            paragraph.remove_prefix(size);
        }
        const auto count = static_cast<FriBidiStrIndex>(codes.size());
        std::vector<FriBidiCharType> types(codes.size());
        std::vector<FriBidiBracketType> brackets(codes.size());
        std::vector<FriBidiLevel> found(codes.size());
        fribidi_get_bidi_types(codes.data(), count, types.data());
        fribidi_get_bracket_types(codes.data(), count, types.data(), brackets.data());
        if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction, found.data()) == 0)
            break;
        for (std::size_t i = 0; i < codes.size(); ++i) {
            std::ranges::fill(levels.first(sizes[i]), static_cast<std::uint8_t>(found[i]));
            levels = levels.subspan(sizes[i]);
        }
    }
    return FRIBIDI_IS_RTL(direction) != 0;
}

bool SystemShaper::shape(const Run& run, std::vector<Glyph>& glyphs) {
    if (!has_dynamic_atlas()) return false;
    State& shaping = state();
    decode(run.text, shaping.characters);
    shaping.words.read(shaping.characters);
    const std::size_t count_before = glyphs.size();
    for (std::size_t begin = 0; begin < shaping.characters.size();) {
        const auto item = shaping.item_at(begin, run);
        if (!item) {
            glyphs.resize(count_before);
            return false;
        }
        shaping.shape_item(begin, *item, run, glyphs);
        begin = item->end;
    }
    return true;
}

void SystemShaper::draw(ImDrawList& list, std::uint32_t glyph, float size, ImVec2 pen, ImU32 color) {
    const shaper::Font& font = state().fonts[static_cast<std::uint16_t>((glyph & ~emboldened) >> 16U)];
    // Pixels of the framebuffer for each of ImGui's.
    const float density = ImGui::GetFontBaked()->RasterizerDensity;
    const float steps = font.is_color ? 1 : steps_per_pixel;
    const float x = std::round(pen.x * density * steps) / steps;
    const float shift = x - std::floor(x);
    const std::uint64_t key = std::uint64_t{glyph} << 32U | static_cast<std::uint64_t>(size * density * 64) << 2U |
                              static_cast<std::uint64_t>(shift * steps_per_pixel);
    const shaper::GlyphAtlas::Entry* entry = state_->atlas.find(key);
    if (entry == nullptr) {
        entry = state_->atlas.add(
            key, shaper::rasterize(font, glyph & 0xFFFFU, size * density, shift, (glyph & emboldened) != 0));
    }
    const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontAtlasRect rect;
    if (entry == nullptr || entry->rect == ImFontAtlasRectId_Invalid || !atlas.GetCustomRect(entry->rect, &rect))
        return;
    const ImVec2 min((std::floor(x) + entry->offset.x) / density,
                     (std::round(pen.y * density) + entry->offset.y) / density);
    const ImVec2 max(min.x + static_cast<float>(rect.w) / density, min.y + static_cast<float>(rect.h) / density);
    list.AddImage(atlas.TexRef, min, max, rect.uv0, rect.uv1, entry->is_color ? color | ~IM_COL32_A_MASK : color);
}

std::optional<SystemShaper::FontFile> SystemShaper::font_file_for(char32_t character) {
    const auto index = state().fonts.find({&character, 1}, {});
    if (!index) return {};
    const shaper::Font& font = state_->fonts[*index];
    // ImGui's stb_truetype reads neither colour nor the outlines of variable CFF fonts.
    const shaper::Owned<hb_blob_t, hb_blob_destroy> variable_outlines(
        hb_face_reference_table(hb_font_get_face(font.shaping.get()), HB_TAG('C', 'F', 'F', '2')));
    if (font.is_color || !FT_IS_SCALABLE(font.face) || hb_blob_get_length(variable_outlines.get()) > 0) return {};
    return FontFile{
        font.path, static_cast<std::uint32_t>(font.index) & 0xFFFFU,
        static_cast<float>(font.face->ascender - font.face->descender) / static_cast<float>(font.face->units_per_EM)};
}

}  // namespace ima2ui
