#include <ima2ui/text.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

#include "renderer/imgui/imgui_fonts.hpp"
#include "renderer/imgui/imgui_shapes.hpp"
#include "renderer/text/paint.hpp"
#include "renderer/text/unicode.hpp"

namespace ima2ui {
namespace {

/// Beyond this a single glyph strains the font atlas.
constexpr float largest_size = 256;

/// True for a character that is drawn as it is, whatever stands beside it, and that only a space parts from the next.
bool is_simple(char32_t code, const text::Face& face) {
    if (code < 0x7F) return code >= ' ';
    const bool is_alphabetic = code >= 0xA0 && code < 0x590 && !text::is_mark(code) && !text::is_invisible(code);
    const bool is_punctuation =
        code >= 0x2010 && code < 0x2200 && (code < 0x2028 || code >= 0x2070) && !text::is_mark(code);
    return (is_alphabetic || is_punctuation) && text::has_glyph(face, code);
}

/// Nothing unless one call of AddText can draw the line.
std::optional<Widths> plain_widths(std::string_view line, const text::Face& face) {
    if (line.size() > text::most_piece_bytes) return {};
    const detail::FontMetrics metrics(face.font, face.size);
    float total = 0;
    float word = 0;
    float longest = 0;
    while (!line.empty()) {
        const auto [code, size] = text::first_character(line);
        if (!is_simple(code, face)) return {};
        const float advance = metrics.advance(code);
        total += advance;
        word = code == ' ' ? 0 : word + advance;
        longest = std::max(longest, word);
        line.remove_prefix(size);
    }
    if (total == 0) return Widths{};
    return Widths{std::ceil(std::min(longest + face.overstrike, text::widest_kept_word(face.size))),
                  std::ceil(total + face.overstrike)};
}

text::Document parse(std::string_view source, const TextStyle& style, const Value& sources = {}) {
    const std::string clean = text::cleaned(source);
    return style.markdown ? text::parse_markdown(clean, sources) : text::parse_literal(clean);
}

}  // namespace

void TextBlock::Deleter::operator()(text::Layout* layout) const { delete layout; }

void TextBlock::set(const Theme& theme, const Value& text, const TextStyle& style, const Value& sources) {
    const float size = std::clamp(std::round(theme.em * style.scale), 1.0F, largest_size);
    ImFont* font = style.code && theme.fonts.mono != nullptr ? theme.fonts.mono : theme.font;
    if (text.same(text_) && style == style_ && size == size_ && font == font_ && theme.fonts == fonts_ &&
        sources == sources_)
        return;
    text_ = text;
    sources_ = sources;
    style_ = style;
    size_ = size;
    font_ = font;
    fonts_ = theme.fonts;
    layout_.reset();

    const text::Face face = text::choose_face({font_, fonts_, size_ / style_.scale}, size_, {.bold = style_.bold});
    const auto widths =
        style_.markdown && text::may_be_markdown(source()) ? std::nullopt : plain_widths(source(), face);
    plain_font_ = widths && face.overstrike == 0 ? face.font : nullptr;
    if (!widths) build_layout();
    min_width_ = widths ? widths->min : layout_->min_width;
    natural_width_ = widths ? widths->natural : layout_->natural_width;
    midline_ = widths ? size_ / 2 : layout_->midline;
}

void TextBlock::build_layout() {
    const text::Family family{font_, fonts_,      size_ / style_.scale,
                              size_, style_.bold, style_.scale == 1 && !style_.bold};
    layout_.reset(new text::Layout(parse(source(), style_, sources_), family, style_.align));
}

const text::Layout& TextBlock::layout_at(float width) {
    if (!layout_) build_layout();
    layout_->wrap(width);
    return *layout_;
}

std::string TextBlock::plain_text() const { return text::plain_text(parse(source(), style_)); }

bool TextBlock::has_links() const { return layout_ && !layout_->document.links.empty(); }

float TextBlock::height(float width) { return is_one_line_at(width) ? size_ : layout_at(width).page.height; }

std::string_view TextBlock::draw(const Theme& theme, ImVec2 origin, float width, ImU32 color, bool live_links) {
    if (empty()) return {};
    if (theme.text_outline != 0) draw_outline(theme, origin, width, color);
    return draw_letters(theme, origin, width, color, live_links);
}

/// Draws the text around its place, and recolours those vertices, which gives emoji an outline too.
void TextBlock::draw_outline(const Theme& theme, ImVec2 origin, float width, ImU32 color) {
    if (std::abs(brightness(color) - brightness(theme.text_outline)) < 0.3F) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const int first = list.VtxBuffer.Size;
    // Boxes behind code would come out solid.
    Theme bare = theme;
    bare.well = bare.border = 0;
    for (const float down : {-theme.hairline, 0.0F, theme.hairline}) {
        for (const float across : {-theme.hairline, 0.0F, theme.hairline}) {
            if (across != 0 || down != 0) draw_letters(bare, {origin.x + across, origin.y + down}, width, color, false);
        }
    }
    const ImU32 outline = ImGui::GetColorU32(theme.text_outline);
    for (int i = first; i < list.VtxBuffer.Size; ++i) {
        if ((list.VtxBuffer[i].col & IM_COL32_A_MASK) != 0) list.VtxBuffer[i].col = outline;
    }
}

std::string_view TextBlock::draw_letters(const Theme& theme, ImVec2 origin, float width, ImU32 color, bool live_links) {
    if (is_one_line_at(width)) {
        if (style_.align != 0) origin.x += std::floor((width - natural_width_) * style_.align);
        const Rect line{origin.x, origin.y, natural_width_, size_};
        if (plain_font_ != nullptr && detail::add_ascii(plain_font_, size_, line, color, source())) return {};
        text::paint_letters(*ImGui::GetWindowDrawList(),
                            text::choose_face({font_, fonts_, size_ / style_.scale}, size_, {.bold = style_.bold}),
                            origin, source(), ImGui::GetColorU32(color));
        return {};
    }
    const text::Layout& layout = layout_at(width);
    const std::uint32_t link = text::paint(layout, theme, origin, color, live_links);
    return link == text::none ? std::string_view() : layout.document.links[link];
}

}  // namespace ima2ui
