#include "renderer/text/lines.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/text/unicode.hpp"

namespace ima2ui::text {
namespace {

/// Sums of the same widths in another order differ by less than this.
constexpr float tolerance = 0.02F;

/// Takes from a piece the clusters that fit, and at least one if the line `is_empty`. A path or an address is broken
/// after one of its separators, unless that leaves most of the line unused.
Piece take_head(const Pieces& pieces, Piece& piece, float room, bool is_empty) {
    Piece head = piece;
    head.end = head.begin;
    head.width = 0;
    Piece to_separator = head;
    while (head.end < piece.end) {
        std::uint32_t end = head.end;
        float width = head.width;
        if (piece.kind == Piece::Kind::glyphs) {
            do width += pieces.glyphs[end++].advance;
            while (end < piece.end && !pieces.glyphs[end].starts_cluster);
        } else {
            const Character letter = first_character(std::string_view(pieces.letters).substr(end));
            width += advance_of(pieces.faces[piece.face], letter.code);
            end += static_cast<std::uint32_t>(letter.size);
        }
        if (width > std::max(room, head.width) && (head.end > head.begin || !is_empty)) break;
        head.end = end;
        head.width = width;
        if (piece.kind != Piece::Kind::glyphs &&
            std::string_view("/\\_@").find(pieces.letters[end - 1]) != std::string_view::npos)
            to_separator = head;
    }
    if (head.end < piece.end && to_separator.width > 0.4F * head.width) head = to_separator;
    piece.begin = head.end;
    piece.width -= head.width;
    return head;
}

bool is_letters(const Piece& piece) { return piece.kind == Piece::Kind::letters || piece.kind == Piece::Kind::spaces; }

bool can_join(const Piece& left, const Piece& right) {
    const bool is_one_kind = is_letters(left) ? is_letters(right) && left.level % 2 == 0
                                              : left.kind == Piece::Kind::glyphs && right.kind == left.kind;
    return is_one_kind && left.end == right.begin && left.face == right.face && left.link == right.link &&
           left.level == right.level && right.end - left.begin <= most_piece_bytes;
}

/// Rule L2 of UAX #9: from the highest level down, every run at that level or above is reversed.
void put_in_visual_order(std::span<Fragment> line) {
    int highest = 0;
    for (const Fragment& fragment : line) highest = std::max<int>(highest, fragment.piece.level);
    for (int level = highest; level > 0; --level) {
        const auto is_in_run = [&](const Fragment& fragment) { return fragment.piece.level >= level; };
        for (auto start = line.begin(); start != line.end();) {
            start = std::find_if(start, line.end(), is_in_run);
            const auto end = std::find_if_not(start, line.end(), is_in_run);
            std::reverse(start, end);
            start = end;
        }
    }
}

class LineSetter {
public:
    LineSetter(const Pieces& pieces, const Paragraph& paragraph, const Column& column, Page& page)
        : pieces_(pieces),
          paragraph_(paragraph),
          column_(column),
          page_(page),
          y_(column.y),
          first_(page.fragments.size()) {}

    float set() {
        const auto all = std::span(pieces_.all).first(paragraph_.end_piece);
        // Gaps wait for the word after them, and vanish if the line breaks there.
        std::size_t gap = paragraph_.first_piece;
        float gap_width = 0;
        for (std::size_t index = gap; index < all.size();) {
            if (all[index].is_gap()) {
                gap_width += all[index++].width;
                continue;
            }
            if (all[index].kind == Piece::Kind::line_end) {
                end_line();
                ++index;
            } else {
                const std::size_t start = index;
                float width = 0;
                do width += all[index++].width;
                while (index < all.size() && continues_word(all[index]));
                if (gap_width + width <= room() || (is_empty() && gap_width < room() / 2)) {
                    for (; gap < start; ++gap) put(all[gap]);
                } else if (!is_empty()) {
                    end_line();
                }
                for (const Piece& piece : all.subspan(start, index - start)) put_or_split(piece);
            }
            gap = index;
            gap_width = 0;
        }
        end_line();
        return y_ - column_.leading - column_.y;
    }

private:
    static bool continues_word(const Piece& piece) {
        return !piece.may_break_before && !piece.is_gap() && piece.kind != Piece::Kind::line_end;
    }

    float room() const { return column_.width + tolerance - used_; }
    bool is_empty() const { return page_.fragments.size() == first_; }

    void put(const Piece& piece) {
        used_ += piece.width;
        if (is_empty() || !can_join(page_.fragments.back().piece, piece)) return page_.fragments.push_back({piece});
        page_.fragments.back().piece.end = piece.end;
        page_.fragments.back().piece.width += piece.width;
    }

    void put_or_split(Piece piece) {
        const bool can_split = piece.kind == Piece::Kind::letters || piece.kind == Piece::Kind::glyphs;
        while (can_split && piece.width > room()) {
            const Piece head = take_head(pieces_, piece, room(), is_empty());
            if (head.end > head.begin) put(head);
            if (piece.begin == piece.end) return;
            end_line();
        }
        if (piece.kind == Piece::Kind::symbol && piece.width > room() && !is_empty()) end_line();
        put(piece);
    }

    void end_line() {
        const auto line = std::span(page_.fragments).subspan(first_);
        if (!line.empty()) {
            const float align = line[0].piece.in_right_to_left_line ? 1 - column_.align : column_.align;
            put_in_visual_order(line);
            float x = column_.x + std::floor(std::max(0.0F, column_.width - used_) * align);
            for (Fragment& fragment : line) {
                fragment.x = std::round(x);
                fragment.y = y_;
                x += fragment.piece.width;
            }
            decorate(line);
        }
        first_ = page_.fragments.size();
        used_ = 0;
        y_ += paragraph_.size + column_.leading;
    }

    /// Calls `use` with the rectangle and first piece of each run of fragments that have one `key` other than `plain`.
    template <typename Key, typename Result, typename Use>
    void for_runs(std::span<const Fragment> line, Key key, Result plain, Use use) const {
        for (std::size_t start = 0, end = 0; start < line.size(); start = end) {
            const Result value = key(line[start].piece);
            while (end < line.size() && key(line[end].piece) == value) ++end;
            if (value == plain) continue;
            const float right = std::round(line[end - 1].x + line[end - 1].piece.width);
            use(Rect{line[start].x, y_, right - line[start].x, paragraph_.size}, line[start].piece);
        }
    }

    void decorate(std::span<const Fragment> line) {
        const auto is_code = [&](const Piece& piece) {
            return pieces_.faces[piece.face].marks.code && column_.has_code_wells;
        };
        const auto is_struck = [&](const Piece& piece) { return pieces_.faces[piece.face].marks.strike; };
        const auto link = [](const Piece& piece) { return piece.link; };
        for_runs(line, is_code, false,
                 [&](Rect rect, const Piece&) { page_.boxes.push_back({rect, Box::Kind::well}); });
        for_runs(line, is_struck, false, [&](Rect rect, const Piece& piece) {
            const Face& face = pieces_.faces[piece.face];
            rect.y += face.baseline - std::round(face.size * 0.28F);
            rect.height = face.stroke();
            page_.boxes.push_back({rect, Box::Kind::strike});
        });
        for_runs(line, link, none,
                 [&](Rect rect, const Piece& piece) { page_.anchors.push_back({rect, piece.link, piece.face}); });
    }

    const Pieces& pieces_;
    const Paragraph& paragraph_;
    const Column& column_;
    Page& page_;
    // Of the line being filled.
    float y_;
    std::size_t first_;
    float used_ = 0;
};

}  // namespace

float set_lines(const Pieces& pieces, const Paragraph& paragraph, const Column& column, Page& page) {
    return LineSetter(pieces, paragraph, column, page).set();
}

}  // namespace ima2ui::text
