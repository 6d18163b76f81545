#include <ima2ui/text.hpp>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace ima2ui {
namespace {

ImVec2 extent(ImFont* font, float size, std::string_view text, float wrap_width = 0) {
    const ImVec2 exact = font->CalcTextSizeA(size, FLT_MAX, wrap_width, text.data(), text.data() + text.size());
    return {std::ceil(exact.x), std::ceil(std::max(exact.y, size))};
}

}  // namespace

void TextBlock::set(const Theme& theme, const Value& text, const TextStyle& style) {
    ImFont* font = style.bold && theme.fonts.bold != nullptr ? theme.fonts.bold : theme.font;
    const float size = std::round(theme.em * style.scale);
    align_ = style.align;
    if (text.same(text_) && font == font_ && size == size_) return;
    text_ = text;
    font_ = font;
    size_ = size;
    min_width_ = natural_width_ = 0;
    if (empty()) return;
    const std::string_view all = text_.string();
    natural_width_ = extent(font, size, all).x;
    for (std::size_t start = 0; start < all.size();) {
        const std::size_t end = std::min(all.find_first_of(" \n", start), all.size());
        min_width_ = std::max(min_width_, extent(font, size, all.substr(start, end - start)).x);
        start = end + 1;
    }
}

float TextBlock::height(float width) {
    return empty() ? size_ : extent(font_, size_, text_.string(), width < natural_width_ ? std::max(width, 1.0F) : 0).y;
}

std::string_view TextBlock::draw(const Theme& /*theme*/, ImVec2 origin, float width, ImU32 color, bool /*live_links*/) {
    if (empty()) return {};
    const std::string_view all = text_.string();
    origin.x += std::floor(std::max(0.0F, width - natural_width_) * align_);
    ImGui::GetWindowDrawList()->AddText(font_, size_, origin, ImGui::GetColorU32(color), all.data(),
                                        all.data() + all.size(), width < natural_width_ ? std::max(width, 1.0F) : 0);
    return {};
}

}  // namespace ima2ui
