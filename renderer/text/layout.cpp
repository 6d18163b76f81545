#include "renderer/text/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace ima2ui::text {
namespace {

/// The spacing of a text, in whole pixels, from the size of its body.
struct Spacing {
    explicit Spacing(float size) : em(size) {}

    float of(float ems) const { return std::round(em * ems); }
    float hairline() const { return std::max(1.0F, std::floor(em / 16)); }
    ImVec2 code_padding() const { return {of(0.55F), of(0.45F)}; }
    ImVec2 cell_padding() const { return {of(0.5F), of(0.3F)}; }
    float marker_gap() const { return of(0.35F); }

    float em;
};

/// Titles and a table's cells are read in short lines, which sit closer.
float tight_leading(const Paragraph& paragraph) { return std::round(paragraph.size * 0.12F); }
float body_leading(const Paragraph& paragraph) { return std::round(paragraph.size * 0.24F); }

bool starts_table(const Block& block) { return block.is_head && block.column == 0; }

/// The cells of one table, and the widths of its columns with their padding.
struct Table {
    Table(const Layout& layout, std::size_t first_cell)
        : first(first_cell), end(first_cell), columns(layout.document.blocks[first_cell].columns) {
        const std::vector<Block>& blocks = layout.document.blocks;
        const float padding = 2 * Spacing(layout.family.size).cell_padding().x;
        do {
            const Paragraph& cell = layout.pieces.blocks[end];
            const std::size_t column = blocks[end].column;
            min.at(column) = std::max(min.at(column), cell.min_width + padding);
            natural.at(column) = std::max(natural.at(column), cell.natural_width + padding);
            ++end;
        } while (end < blocks.size() && blocks[end].kind == Block::Kind::cell && !starts_table(blocks[end]));
    }

    using Widths = std::array<float, most_columns>;
    static float sum(const Widths& widths) { return std::accumulate(widths.begin(), widths.end(), 0.0F); }

    /// The columns that want most give up most: each is held below a common cap, but not below its longest word.
    Widths fitted(float width) const {
        if (sum(natural) <= width) return natural;
        const bool keeps_words = sum(min) <= width;
        const auto capped = [&](float cap) {
            Widths widths{};
            for (std::size_t i = 0; i < columns; ++i) {
                widths.at(i) = keeps_words ? std::clamp(cap, min.at(i), natural.at(i)) : std::min(cap, min.at(i));
            }
            return widths;
        };
        float cap = 0;
        constexpr int widest_bit = 16;
        for (int bit = widest_bit; bit >= 0; --bit) {
            const float wider = cap + std::ldexp(1.0F, bit);
            if (sum(capped(wider)) <= width) cap = wider;
        }
        return capped(cap);
    }

    std::size_t first;
    std::size_t end;
    std::size_t columns;
    Widths min{};
    Widths natural{};
};

/// Stacks the blocks of a layout at one width.
class Stacker {
public:
    Stacker(Layout& layout, float width)
        : layout_(layout), document_(layout.document), page_(layout.page), spacing_(layout.family.size), width_(width) {
        // Deep lists in a narrow panel give up indentation before their text gives up half of the width.
        const float deepest = layout.indents.empty() ? 0 : std::ranges::max(layout.indents);
        const bool is_cramped = width < layout.min_width && deepest > width / 2;
        indent_scale_ = is_cramped ? width / 2 / deepest : 1;
    }

    float stack() {
        for (std::size_t index = 0; index < document_.blocks.size();) {
            const Block& block = document_.blocks[index];
            const Paragraph& paragraph = layout_.pieces.blocks[index];
            const float previous_bottom = y_;
            if (index > 0) y_ += gap_before(index);
            const float top = y_;
            is_mirrored_ = paragraph.is_right_to_left && block.kind != Block::Kind::code;
            const std::size_t next = add_block(index);
            add_markers(index, previous_bottom, top);
            index = next;
        }
        return y_;
    }

private:
    float indent_of(std::uint32_t container) const {
        return container == none ? 0 : std::floor(layout_.indents[container] * indent_scale_);
    }

    /// The left edge of something that lies `offset` from where lines start.
    float left_of(float offset, float width) const { return is_mirrored_ ? width_ - offset - width : offset; }

    float gap_before(std::size_t index) const {
        const Block& block = document_.blocks[index];
        const Block& previous = document_.blocks[index - 1];
        if (previous.kind == Block::Kind::heading) return spacing_.of(0.45F);
        if (block.kind == Block::Kind::heading) return spacing_.of(0.95F);
        if (block.kind != Block::Kind::paragraph || previous.kind != Block::Kind::paragraph) return spacing_.of(0.7F);
        return spacing_.of(block.follows_blank_line ? 0.7F : 0.35F);
    }

    /// Returns the index of the block after it.
    std::size_t add_block(std::size_t index) {
        const Block& block = document_.blocks[index];
        const Paragraph& paragraph = layout_.pieces.blocks[index];
        const float indent = indent_of(block.container);
        const float width = width_ - indent;
        const bool is_title = block.kind == Block::Kind::heading || layout_.family.is_bold;
        Column column{left_of(indent, width), y_, width, 0,
                      is_title ? tight_leading(paragraph) : body_leading(paragraph)};
        switch (block.kind) {
            case Block::Kind::cell: return add_table(Table(layout_, index), indent);
            case Block::Kind::code: add_code(paragraph, column); break;
            case Block::Kind::rule:
                page_.boxes.push_back(
                    {{column.x, y_ + spacing_.of(0.2F), width, spacing_.hairline()}, Box::Kind::rule});
                y_ += 2 * spacing_.of(0.2F) + spacing_.hairline();
                break;
            case Block::Kind::heading:
            case Block::Kind::paragraph:
                if (block.container == none) column.align = layout_.align;
                y_ += set_lines(layout_.pieces, paragraph, column, page_);
                break;
        }
        return index + 1;
    }

    void add_code(const Paragraph& paragraph, const Column& column) {
        const ImVec2 padding = spacing_.code_padding();
        const Column inner{column.x + padding.x, y_ + padding.y, column.width - 2 * padding.x, 0,
                           spacing_.of(0.15F),   false};
        const float height = set_lines(layout_.pieces, paragraph, inner, page_) + 2 * padding.y;
        page_.boxes.push_back({{column.x, y_, column.width, height}, Box::Kind::well});
        y_ += height;
    }

    std::size_t add_table(const Table& table, float indent) {
        const Table::Widths widths = table.fitted(width_ - indent);
        const float width = Table::sum(widths);
        const ImVec2 padding = spacing_.cell_padding();
        for (std::size_t row = table.first; row < table.end; row += table.columns) {
            float offset = indent;
            float height = 0;
            for (std::size_t i = 0; i < table.columns; ++i) {
                const Paragraph& cell = layout_.pieces.blocks[row + i];
                const float inset = std::min(padding.x, std::floor(widths.at(i) / 4));
                Column column{left_of(offset, widths.at(i)) + inset, y_ + padding.y, widths.at(i) - 2 * inset,
                              document_.blocks[row + i].align, tight_leading(cell)};
                // A column lines up on the table's side, whichever way each of its cells runs.
                if (cell.is_right_to_left != is_mirrored_) column.align = 1 - column.align;
                height = std::max(height, set_lines(layout_.pieces, cell, column, page_) + 2 * padding.y);
                offset += widths.at(i);
            }
            const float left = left_of(indent, width);
            if (row == table.first) {
                page_.boxes.push_back({{left, y_, width, height}, Box::Kind::well});
            } else {
                page_.boxes.push_back({{left, y_ + height, width, spacing_.hairline()}, Box::Kind::rule});
                height += spacing_.hairline();
            }
            y_ += height;
        }
        return table.end;
    }

    /// A quote's bar is drawn block by block, and spans the gap to the block before if that is in the quote too.
    void add_markers(std::size_t index, float previous_bottom, float top) {
        for (std::uint32_t at = document_.blocks[index].container; at != none; at = document_.containers[at].parent) {
            const Container& container = document_.containers[at];
            const bool is_first = container.first_block == index;
            if (container.kind == Container::Kind::quote) {
                const float width = std::max(2.0F, spacing_.of(0.18F));
                const float from = is_first ? top : previous_bottom;
                page_.boxes.push_back(
                    {{left_of(indent_of(container.parent), width), from, width, y_ - from}, Box::Kind::bar});
            } else if (is_first) {
                const Paragraph& marker = layout_.pieces.markers[at];
                const float offset = std::max(0.0F, indent_of(at) - spacing_.marker_gap() - marker.natural_width);
                const float y = top + layout_.pieces.blocks[index].baseline - marker.baseline;
                set_lines(layout_.pieces, marker, {left_of(offset, marker.natural_width), y, marker.natural_width},
                          page_);
            }
        }
    }

    const Layout& layout_;
    const Document& document_;
    Page& page_;
    Spacing spacing_;
    float width_;
    float indent_scale_ = 1;
    float y_ = 0;
    /// The block runs from right to left, so its markers are on the right.
    bool is_mirrored_ = false;
};

/// All the items of a list are indented by its widest marker.
std::vector<float> find_indents(const Document& document, const Pieces& pieces, const Spacing& spacing) {
    const std::vector<Container>& containers = document.containers;
    std::vector<float> gutters(containers.size(), spacing.of(0.8F));
    for (std::size_t i = 0; i < containers.size(); ++i) {
        if (containers[i].kind == Container::Kind::quote) continue;
        float& gutter = gutters[containers[i].list];
        gutter = std::max({gutter, spacing.of(1.15F), pieces.markers[i].natural_width + spacing.marker_gap()});
    }
    std::vector<float> indents;
    indents.reserve(containers.size());
    for (const Container& container : containers) {
        indents.push_back((container.parent == none ? 0 : indents[container.parent]) + gutters[container.list]);
    }
    return indents;
}

template <typename Item, typename Top>
void sort_from_top(std::vector<Item>& items, Top top) {
    if (!std::ranges::is_sorted(items, {}, top)) std::ranges::stable_sort(items, {}, top);
}

}  // namespace

Layout::Layout(Document parsed, const Family& fonts, float line_align)
    : family(fonts), align(line_align), document(std::move(parsed)), pieces(cut_into_pieces(document, family)) {
    std::string().swap(document.text);
    document.spans = std::vector<Span>();
    const Spacing spacing(family.size);
    indents = find_indents(document, pieces, spacing);
    for (std::size_t index = 0; index < document.blocks.size(); ++index) {
        const Block& block = document.blocks[index];
        float around = block.container == none ? 0 : indents[block.container];
        float min = pieces.blocks[index].min_width;
        float natural = pieces.blocks[index].natural_width;
        if (block.kind == Block::Kind::code) around += 2 * spacing.code_padding().x;
        if (starts_table(block)) {
            const Table table(*this, index);
            min = Table::sum(table.min);
            natural = Table::sum(table.natural);
        }
        min_width = std::max(min_width, around + min);
        natural_width = std::max(natural_width, around + natural);
    }
    midline = pieces.blocks[0].size / 2;
    if (document.blocks[0].kind == Block::Kind::code) midline += spacing.code_padding().y;
    if (document.blocks[0].kind == Block::Kind::cell) midline += spacing.cell_padding().y;
}

void Layout::wrap(float width) {
    width = width >= 1 ? width : 1;
    if (width == page.width) return;
    page.fragments.clear();
    page.boxes.clear();
    page.anchors.clear();
    page.width = width;
    page.height = Stacker(*this, width).stack();
    sort_from_top(page.fragments, [](const Fragment& fragment) { return fragment.y; });
    sort_from_top(page.anchors, [](const Anchor& anchor) { return anchor.rect.y; });
    sort_from_top(page.boxes, [](const Box& box) { return box.rect.y; });
    float reach = 0;
    for (Box& box : page.boxes) box.reach = reach = std::max(reach, box.rect.max().y);
}

}  // namespace ima2ui::text
