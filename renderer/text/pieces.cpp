#include "renderer/text/pieces.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "renderer/text/footnotes.hpp"
#include "renderer/text/glyph_fallbacks.hpp"
#include "renderer/text/unicode.hpp"

namespace ima2ui::text {
namespace {

constexpr std::array<float, 7> heading_scales{1, 1.75F, 1.45F, 1.25F, 1.1F, 1, 1};
constexpr float tab_spaces = 4;

/// A smaller face hangs from the top of its line. Small fonts are mostly bitmaps, which cannot shrink.
float raised_size(float size) { return size >= 15 ? std::round(size * 0.76F) : size; }

bool has_right_to_left(std::string_view text) {
    while (!text.empty()) {
        const auto [code, size] = first_character(text);
        if (is_right_to_left(code)) return true;
        text.remove_prefix(size);
    }
    return false;
}

class Cutter {
public:
    Cutter(const Document& document, const Family& family)
        : document_(document), family_(family), shaper_(family.fonts.shaper) {}

    Pieces cut() && {
        pieces_.letters.reserve(document_.text.size());
        for (const Block& block : document_.blocks) pieces_.blocks.push_back(cut_block(block));
        for (const Container& container : document_.containers) pieces_.markers.push_back(cut_marker(container));
        return std::move(pieces_);
    }

private:
    const Face& face() const { return pieces_.faces[next_.face]; }

    /// There are at most a few hundred: five sizes, and each mark on or off.
    void select_face(float size, Marks marks, bool is_quoted) {
        marks.bold = marks.bold || family_.is_bold;
        const auto found = std::ranges::find_if(pieces_.faces, [&](const Face& known) {
            return known.size == size && known.marks == marks && known.is_quoted == is_quoted;
        });
        next_.face = static_cast<std::uint16_t>(found - pieces_.faces.begin());
        if (found != pieces_.faces.end()) return;
        Face& added = pieces_.faces.emplace_back(choose_face(family_, size, marks));
        added.is_quoted = is_quoted;
        align_baseline(added, family_);
    }

    std::size_t count_around(std::uint32_t container, Container::Kind kind) const {
        std::size_t count = 0;
        for (; container != none; container = document_.containers[container].parent) {
            if (document_.containers[container].kind == kind) ++count;
        }
        return count;
    }

    Paragraph start_paragraph(float size, Marks marks, bool is_quoted) {
        next_ = {};
        breaks_ = {};
        first_piece_ = count_of(pieces_.all);
        select_face(size, marks, is_quoted);
        return {.first_piece = first_piece_, .size = size, .baseline = face().baseline};
    }

    Paragraph cut_block(const Block& block) {
        const float size = std::round(family_.size * heading_scales.at(family_.scales_headings ? block.level : 0));
        const bool is_bold = block.kind == Block::Kind::heading || block.is_head;
        const bool is_code = block.kind == Block::Kind::code;
        const bool is_quoted = count_around(block.container, Container::Kind::quote) > 0;
        Paragraph paragraph = start_paragraph(size, {.bold = is_bold, .code = is_code}, is_quoted);
        unread_ = document_.text_of(block);
        start_line();
        paragraph.is_right_to_left = next_.in_right_to_left_line;
        for (std::uint32_t index = block.first_span; index < block.end_span; ++index) {
            const Span& span = document_.spans[index];
            Marks marks = span.marks;
            marks.bold = marks.bold || is_bold;
            marks.code = marks.code || is_code;
            select_face(marks.raised ? raised_size(size) : size, marks, is_quoted);
            next_.link = span.link;
            cut_span(span);
        }
        return finished(paragraph);
    }

    Paragraph cut_marker(const Container& container) {
        const bool is_quoted = count_around(container.parent, Container::Kind::quote) > 0;
        const Paragraph paragraph = start_paragraph(family_.size, {}, is_quoted);
        switch (container.kind) {
            case Container::Kind::quote: break;
            case Container::Kind::open_task: add_symbol(Symbol::open_box); break;
            case Container::Kind::done_task: add_symbol(Symbol::checked_box); break;
            case Container::Kind::note: add_ascii(footnote_text(container.number)); break;
            case Container::Kind::bullet:
                add_symbol(count_around(container.parent, container.kind) % 2 == 0 ? Symbol::bullet : Symbol::ring);
                break;
            case Container::Kind::number: {
                const std::string number = std::to_string(container.number);
                // The last item may hold nothing but an empty quote.
                const bool is_right_to_left = container.first_block < pieces_.blocks.size() &&
                                              pieces_.blocks[container.first_block].is_right_to_left;
                add_ascii(is_right_to_left ? "." + number : number + ".");
                break;
            }
        }
        return finished(paragraph);
    }

    /// Each line that the text itself ends has its own direction.
    void start_line() {
        const std::string_view line = unread_.substr(0, unread_.find('\n'));
        line_start_ = line.data();
        levels_.clear();
        next_.level = 0;
        next_.in_right_to_left_line = false;
        if (shaper_ == nullptr || !has_right_to_left(line)) return;
        levels_.resize(line.size() + 1);
        next_.in_right_to_left_line = shaper_->find_levels(line, std::span(levels_).first(line.size()));
    }

    void cut_span(const Span& span) {
        const float padding = std::round(face().size * 0.2F);
        for (std::size_t left = span.end - span.begin; left > 0;) {
            const Cluster cluster = first_cluster(unread_.substr(0, left));
            const std::uint8_t level = levels_.empty() ? 0 : levels_[unread_.data() - line_start_];
            const bool may_break = breaks_.may_break_before(cluster);
            const bool is_shaped = is_for_shaper(cluster, level);
            if (!is_shaped || may_break || level != next_.level || cluster.is_emoji || run_.emoji ||
                run_.text.size() >= most_piece_bytes) {
                shape_run();
            }
            next_.level = level;
            next_.may_break_before = next_.may_break_before || may_break;
            if (span.marks.code && left == span.end - span.begin) add(Piece::Kind::padding, padding);
            left -= cluster.text.size();
            unread_.remove_prefix(cluster.text.size());
            if (is_shaped) {
                run_.text = {unread_.data() - cluster.text.size() - run_.text.size(), unread_.data()};
                run_.emoji = cluster.is_emoji;
            } else {
                add_cluster(cluster);
            }
        }
        shape_run();
        if (span.marks.code) add(Piece::Kind::padding, padding);
    }

    bool is_for_shaper(const Cluster& cluster, std::uint8_t level) const {
        if (shaper_ == nullptr || cluster.base <= ' ' || is_invisible(cluster.base)) return false;
        return level % 2 == 1 || cluster.is_emoji || cluster.has_marks || needs_shaping(cluster.base) ||
               !has_glyph(face(), cluster.base);
    }

    void shape_run() {
        if (run_.text.empty()) return;
        if (!add_glyphs(run_.text)) {
            for (std::string_view rest = run_.text; !rest.empty();) {
                const Cluster cluster = first_cluster(rest);
                if (cluster.text.size() == run_.text.size() || !add_glyphs(cluster.text)) add_cluster(cluster);
                rest.remove_prefix(cluster.text.size());
            }
        }
        run_ = {};
    }

    bool add_glyphs(std::string_view text) {
        const std::uint32_t begin = count_of(pieces_.glyphs);
        const TextShaper::Run run{text, face().em(), face().marks.bold, next_.level % 2 == 1, run_.emoji};
        if (!shaper_->shape(run, pieces_.glyphs)) return false;
        for (std::uint32_t index = begin; index < pieces_.glyphs.size(); ++index) {
            const TextShaper::Glyph& glyph = pieces_.glyphs[index];
            if (glyph.starts_word) next_.may_break_before = true;
            if (index == begin || glyph.starts_word) add(Piece::Kind::glyphs, 0, index);
            pieces_.all.back().end = index + 1;
            pieces_.all.back().width += glyph.advance;
        }
        return true;
    }

    /// Without the shaper. Of a joined emoji only the first part can show, and of accents those that the font has.
    void add_cluster(const Cluster& cluster) {
        const char32_t base = cluster.base;
        if (base == '\n') {
            add(Piece::Kind::line_end, 0);
            start_line();
        } else if (base == '\t') {
            add(Piece::Kind::tab, tab_spaces * advance_of(face(), ' '));
        } else if (is_invisible(base)) {
            return;
        } else if (has_glyph(face(), base)) {
            add_letter(base, base == ' ' ? Piece::Kind::spaces : Piece::Kind::letters);
            for (std::string_view rest = cluster.text; cluster.has_marks && !rest.empty();) {
                const auto [code, size] = first_character(rest);
                if (code != base && !is_invisible(code) && has_glyph(face(), code)) add_letter(code);
                rest.remove_prefix(size);
            }
        } else if (const std::string_view spelled = spelled_fallback(base); !spelled.empty()) {
            add_ascii(spelled);
        } else {
            add_symbol(symbol_for(base));
        }
    }

    void add_ascii(std::string_view text) {
        for (const char c : text) add_letter(static_cast<char32_t>(c));
    }

    void add_symbol(Symbol symbol) {
        add(Piece::Kind::symbol, symbol_width(symbol, face()), static_cast<std::uint32_t>(symbol));
    }

    void add_letter(char32_t code, Piece::Kind kind = Piece::Kind::letters) {
        const std::uint32_t begin = count_of(pieces_.letters);
        const Piece* last = pieces_.all.size() > first_piece_ ? &pieces_.all.back() : nullptr;
        if (last == nullptr || next_.may_break_before || last->kind != kind || last->face != next_.face ||
            last->link != next_.link || last->level != next_.level || begin - last->begin >= most_piece_bytes) {
            add(kind, 0, begin);
        }
        append_character(pieces_.letters, code);
        pieces_.all.back().end = count_of(pieces_.letters);
        pieces_.all.back().width += advance_of(face(), code);
    }

    void add(Piece::Kind kind, float width, std::uint32_t begin = 0) {
        Piece& piece = pieces_.all.emplace_back(next_);
        piece.kind = kind;
        piece.width = width;
        piece.begin = begin;
        next_.may_break_before = false;
    }

    Paragraph finished(Paragraph paragraph) const {
        paragraph.end_piece = count_of(pieces_.all);
        float line = 0;
        float word = 0;
        float overstrike = 0;
        for (const Piece& piece : std::span(pieces_.all).subspan(paragraph.first_piece)) {
            const bool ends_line = piece.kind == Piece::Kind::line_end;
            line = ends_line ? 0 : line + piece.width;
            word = ends_line || piece.is_gap() ? 0 : piece.may_break_before ? piece.width : word + piece.width;
            paragraph.natural_width = std::max(paragraph.natural_width, line);
            paragraph.min_width = std::max(paragraph.min_width, word);
            overstrike = std::max(overstrike, pieces_.faces[piece.face].overstrike);
        }
        paragraph.natural_width = std::ceil(paragraph.natural_width + overstrike);
        paragraph.min_width = std::ceil(std::min(paragraph.min_width + overstrike, widest_kept_word(paragraph.size)));
        return paragraph;
    }

    const Document& document_;
    const Family& family_;
    TextShaper* shaper_;
    Pieces pieces_;

    // Within a paragraph.
    std::uint32_t first_piece_ = 0;
    std::string_view unread_;
    BreakFinder breaks_;
    /// The style of the piece to come.
    Piece next_;
    /// Clusters that wait to be shaped together.
    TextShaper::Run run_;
    /// By byte from the start of the line. Empty if all of it runs from left to right.
    std::vector<std::uint8_t> levels_;
    const char* line_start_ = nullptr;
};

}  // namespace

Pieces cut_into_pieces(const Document& document, const Family& family) { return Cutter(document, family).cut(); }

}  // namespace ima2ui::text
