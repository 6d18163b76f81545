#include <cfloat>

#include "catalog/openui/views/common.hpp"
#include "catalog/openui/views/highlighter.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/data/row_cache.hpp"
#include "protocol/base/characters.hpp"

namespace ima2ui::openui {
namespace {

constexpr std::size_t most_rows = 24;
/// A longer line goes on in the next row.
constexpr std::size_t most_row_bytes = 400;
constexpr std::size_t tab_stop = 4;

ImU32 color_of(const Theme& theme, Syntax syntax) {
    switch (syntax) {
        case Syntax::keyword: return is_dark(theme) ? IM_COL32(199, 160, 255, 255) : IM_COL32(125, 58, 200, 255);
        case Syntax::call: return mix(theme.link, theme.text, 0.2F);
        case Syntax::string: return views::color_of(theme, Tone::success);
        case Syntax::number: return theme.warning;
        case Syntax::comment: return theme.muted;
        case Syntax::plain: break;
    }
    return theme.text;
}

class CodeBlock : public Widget {
public:
    void update(Node& node) override {
        language_.set(node.theme(), node.value("language"), small_text(node.theme()));
        mono_ = node.theme();
        if (mono_.fonts.mono != nullptr) mono_.font = mono_.fonts.mono;
        size_ = ems(mono_, mono_.small_text);
        advance_ = mono_.font->CalcTextSizeA(size_, FLT_MAX, 0, "0").x;
        code_ = node.text("codeString");
        cut_into_rows(highlight(code_.string(), node.value("language").string()));
        cache_.invalidate();
    }

    Widths widths(Node& /*node*/) override {
        return Widths::filling(ems(mono_, 8),
                               std::clamp(shape().row_width + mono_.scrollbar, ems(mono_, 8), ems(mono_, 40)));
    }

    Heights heights(Node& /*node*/, float width) override {
        const float bar = std::ceil(ImGui::GetStyle().ScrollbarSize);
        const bool is_wide = shape().row_width > width - 2 * mono_.hairline - (shape().count > most_rows ? bar : 0);
        return RowList::heights(shape(), most_rows, mono_.control_height + 2 * margin() + (is_wide ? bar : 0));
    }

    void draw(Node& node) override {
        Rect body = node.box();
        Ground(Ground::Kind::sunk).paint(mono_, body);
        draw_header(node, take_top(body, mono_.control_height));
        cache_.make_room(body.height, shape().row_height);
        list_.draw(inset(body, mono_.hairline, margin()), shape(),
                   [&](std::size_t row, const Rect& rect) { draw_row(row, rect); });
    }

    bool takes_input() const override { return true; }
    Rect control(ImVec2 size, std::size_t /*part*/) const override {
        return copy_button({0, 0, size.x, mono_.control_height});
    }

private:
    /// A token's text between spaces, within one row.
    struct Word {
        std::string_view text;
        std::uint32_t spaces_before = 0;
        Syntax syntax = Syntax::plain;
    };
    struct SetWord {
        TextBlock text;
        float x = 0;
        ImU32 color = 0;
    };

    float margin() const { return ems(mono_, 0.4F); }
    float indent() const { return ems(mono_, 0.7F); }

    RowList::Shape shape() const {
        return {row_ends_.size(), std::ceil(size_ * 1.3F),
                std::ceil(static_cast<float>(columns_) * advance_) + 2 * indent()};
    }

    Rect copy_button(Rect header) const {
        return inset(take_right(header, header.height + 2 * mono_.hairline), 4 * mono_.hairline, 3 * mono_.hairline);
    }

    void cut_into_rows(const std::vector<Token>& tokens) {
        words_.clear();
        row_ends_.clear();
        columns_ = 0;
        std::size_t column = 0;
        std::uint32_t spaces = 0;
        const auto end_row = [&] {
            row_ends_.push_back(words_.size());
            column = spaces = 0;
        };
        for (const Token& token : tokens) {
            bool is_in_word = false;
            for (const char& byte : token.text) {
                const bool is_blank = static_cast<unsigned char>(byte) <= ' ';
                const bool is_full = column >= most_row_bytes + (detail::is_continuation_byte(byte) ? 3 : 0);
                if (byte == '\n' || is_full) end_row();
                const std::size_t width = byte == '\t'                   ? tab_stop - column % tab_stop
                                          : byte == '\n' || byte == '\r' ? 0
                                                                         : 1;
                column += width;
                if (is_blank) {
                    spaces += static_cast<std::uint32_t>(width);
                } else if (is_in_word && !is_full) {
                    words_.back().text = {words_.back().text.data(), words_.back().text.size() + 1};
                } else {
                    words_.push_back({{&byte, 1}, std::exchange(spaces, 0), token.syntax});
                }
                is_in_word = !is_blank;
                if (is_in_word) columns_ = std::max(columns_, column);
            }
        }
        if (column > 0 || row_ends_.empty()) end_row();
    }

    void draw_header(Node& node, const Rect& header) {
        const Theme& theme = node.theme();
        fill({header.x + theme.hairline, header.max().y, header.width - 2 * theme.hairline, theme.hairline},
             theme.well);
        const Rect button = copy_button(header);
        language_.draw(theme, {header.x + indent(), header.y, button.x - header.x - indent(), header.height},
                       theme.muted);
        const Press state = press(0, button);
        if (state.pressed) {
            std::string whole = node.value("codeString").text();
            std::erase(whole, '\0');
            ImGui::SetClipboardText(whole.c_str());
        }
        is_copied_ = state.pressed || (is_copied_ && (state.hovered || state.focused));
        paint_hover(theme, button, state);
        draw_centered(is_copied_ ? copied_ : copy_, button, ems(theme, 0.95F),
                      is_copied_ ? color_of(theme, Tone::success) : theme.muted);
    }

    void set_row(std::size_t row, std::vector<SetWord>& set) const {
        const std::size_t first = row > 0 ? row_ends_[row - 1] : 0;
        set.resize(row_ends_[row] - first);
        float x = indent();
        for (std::size_t i = 0; i < set.size(); ++i) {
            const Word& word = words_[first + i];
            set[i].text.set(mono_, word.text, small_text(mono_));
            set[i].color = color_of(mono_, word.syntax);
            set[i].x = x += static_cast<float>(word.spaces_before) * advance_;
            // A block's width is rounded up, which would put the columns out of line.
            x += std::ranges::all_of(word.text, detail::is_ascii)
                     ? mono_.font
                           ->CalcTextSizeA(size_, FLT_MAX, 0, word.text.data(), word.text.data() + word.text.size())
                           .x
                     : set[i].text.natural_width();
        }
    }

    void draw_row(std::size_t row, const Rect& rect) {
        for (SetWord& word : cache_.at(row, [&](std::vector<SetWord>& fresh) { set_row(row, fresh); })) {
            const ImVec2 corner(std::round(rect.x + word.x), std::floor(rect.center().y - word.text.midline()));
            word.text.draw(mono_, corner, word.text.natural_width(), word.color);
        }
    }

    /// The surface's, in the monospaced face if there is one.
    Theme mono_;
    float size_ = 1;
    float advance_ = 0;
    Value code_;
    std::vector<Word> words_;
    std::vector<std::size_t> row_ends_;
    std::size_t columns_ = 0;
    Line language_;
    IconShape copy_{"copy"};
    IconShape copied_{"check"};
    bool is_copied_ = false;
    RowList list_;
    RowCache<std::vector<SetWord>> cache_;
};

}  // namespace

void bind_code_block(Catalog& catalog) { catalog.bind("CodeBlock", widget<CodeBlock>()); }

}  // namespace ima2ui::openui
