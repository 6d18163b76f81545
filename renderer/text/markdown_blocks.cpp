// CommonMark's blocks and GitHub's tables, tasks and footnotes. docs/text.md lists where this departs from them, and
// why.

#include <algorithm>
#include <charconv>
#include <optional>

#include "protocol/base/characters.hpp"
#include "renderer/text/formulas.hpp"
#include "renderer/text/markdown_inlines.hpp"

namespace ima2ui::text {
namespace {

using detail::npos;
using detail::trimmed;
constexpr std::size_t tab_columns = 4;

std::size_t run_of(std::string_view text, std::string_view characters) {
    return std::min(text.find_first_not_of(characters), text.size());
}

bool starts_with_space(std::string_view text) { return text.starts_with(' ') || text.starts_with('\t'); }

/// Removes up to `most` columns of indentation, and returns how many.
std::size_t unindent(std::string_view& line, std::size_t most = npos) {
    std::size_t columns = 0;
    for (; columns < most && starts_with_space(line); line.remove_prefix(1))
        columns += line[0] == '\t' ? tab_columns : 1;
    return columns;
}

/// ">5 ms" and ">= 2" are comparisons.
bool take_quote_marker(std::string_view& line) {
    std::string_view rest = line;
    unindent(rest);
    if (!rest.starts_with('>') || (rest.size() > 1 && (detail::is_digit(rest[1]) || rest[1] == '='))) return false;
    line = rest.substr(1);
    unindent(line, 1);
    return true;
}

struct ItemMarker {
    Container::Kind kind = Container::Kind::bullet;
    std::uint32_t number = 0;
    std::size_t size = 0;
};

/// A marker with nothing after it is a label.
std::optional<ItemMarker> item_marker(std::string_view line) {
    constexpr std::size_t most_digits = 9;
    const std::size_t digits = run_of(line, "0123456789");
    const std::string_view signs = digits == 0 ? "-+*" : ".)";
    if (digits > most_digits || digits == line.size() || signs.find(line[digits]) == npos) return {};
    const std::string_view rest = line.substr(digits + 1);
    if (!starts_with_space(rest) || trimmed(rest).empty()) return {};
    ItemMarker marker{.size = digits + 2};
    if (digits > 0) {
        marker.kind = Container::Kind::number;
        std::from_chars(line.data(), line.data() + digits, marker.number);
    } else if (rest.starts_with(" [ ] ") || rest.starts_with(" [x] ") || rest.starts_with(" [X] ")) {
        marker.kind = rest[2] == ' ' ? Container::Kind::open_task : Container::Kind::done_task;
        marker.size += 4;
    }
    return marker;
}

bool is_rule(std::string_view line) {
    if (line.empty() || (line[0] != '-' && line[0] != '*' && line[0] != '_')) return false;
    return std::ranges::all_of(line, [&](char c) { return c == line[0] || detail::is_space(c); }) &&
           std::ranges::count(line, line[0]) >= 3;
}

/// 0 for a line that is no heading.
std::size_t heading_level(std::string_view line) {
    const std::size_t level = run_of(line, "#");
    return level <= 6 && starts_with_space(line.substr(level)) ? level : 0;
}

std::string_view without_closing_hashes(std::string_view title) {
    const std::size_t last = title.find_last_not_of('#');
    return last != npos && title[last] == ' ' ? trimmed(title.substr(0, last)) : title;
}

/// Empty for a line that opens no code block.
std::string_view opening_fence(std::string_view line) {
    const std::size_t size = run_of(line, line.starts_with('~') ? "~" : "`");
    return size >= 3 && line.find(line[0], size) == npos ? line.substr(0, size) : "";
}

/// At most `most` cells: the last keeps whatever a row has too much.
enum class Bars : std::uint8_t { all, outside_code };

std::vector<std::string_view> split_row(std::string_view row, std::size_t most, Bars dividing) {
    if (row.starts_with('|')) row.remove_prefix(1);
    if (row.ends_with('|') && !row.ends_with("\\|")) row.remove_suffix(1);
    std::vector<std::string_view> cells;
    std::size_t start = 0;
    Formula formula = next_formula(row, dividing == Bars::all ? row.size() : 0);
    for (std::size_t i = 0; i < row.size() && cells.size() + 1 < most; ++i) {
        if (i > formula.begin) formula = next_formula(row, i);
        if (i == formula.begin) {
            i = formula.end - 1;
        } else if (row[i] == '`' && dividing == Bars::outside_code) {
            if (const std::size_t end = row.find('`', i + 1); end != npos) i = end;
        } else if (row[i] == '\\') {
            ++i;
        } else if (row[i] == '|') {
            cells.push_back(trimmed(row.substr(start, i - start)));
            start = i + 1;
        }
    }
    cells.push_back(trimmed(row.substr(start)));
    return cells;
}

/// A bar in a formula or a code span divides cells only if the row then has as many as the table has columns.
Bars dividing_bars(std::string_view row, std::size_t columns) {
    return split_row(row, columns + 1, Bars::all).size() == columns ? Bars::all : Bars::outside_code;
}

/// Empty for a line that is not the one below a table's head.
std::vector<float> column_alignments(std::string_view line) {
    if (line.find('|') == npos || run_of(line, "|-: \t") < line.size()) return {};
    std::vector<float> alignments;
    for (const std::string_view cell : split_row(line, most_columns, Bars::all)) {
        if (cell.find('-') == npos || run_of(cell, "-:") < cell.size()) return {};
        alignments.push_back(!cell.ends_with(':') ? 0.0F : cell.starts_with(':') ? 0.5F : 1.0F);
    }
    return alignments;
}

class BlockParser {
public:
    BlockParser(std::string_view source, References& references) : source_(source), references_(references) {}

    Document parse() && {
        for (std::string_view rest = source_; !rest.empty();) {
            const std::size_t end = std::min(rest.find('\n'), rest.size());
            add_line(rest.substr(0, end));
            rest.remove_prefix(std::min(end + 1, rest.size()));
        }
        close_leaf();
        if (document_.blocks.empty()) add_block({});
        return std::move(document_);
    }

private:
    struct Open {
        std::uint32_t container;
        /// Of an item: the indentation that continues it, that of its text, and its number as it was written.
        std::size_t least_indent = 0;
        std::size_t indent = 0;
        std::uint32_t written_number = 0;
    };

    void add_line(std::string_view line) {
        std::size_t depth = continued_depth(line);
        if (!fence_.empty() && depth == open_.size()) return add_code_line(line);
        if (formula_) return add_formula_line(line);
        while (depth < most_nesting && open_container(line, depth)) ++depth;

        const std::size_t indent = unindent(line);
        line = trimmed(line);
        const bool is_inside = depth == open_.size();
        if (is_inside && !paragraph_.empty() && (underline_paragraph(line) || start_table(line))) return;
        const std::string_view fence = opening_fence(line);
        const std::size_t level = heading_level(line);
        const bool is_text = !line.empty() && fence.empty() && level == 0 && !is_rule(line);
        // A formula that starts a line does not go on with the paragraph of a list or quote above it.
        const bool starts_block = is_text && displayed_formula(line).begin == offset_of(line);
        if (is_text && !starts_block && !paragraph_.empty()) return add_text(line, indent);
        if (is_text && !starts_block && is_inside && line.find('|') != npos && has_room_for_row())
            return add_row(line, Row::body);

        close_leaf();
        open_.resize(depth);
        if (is_text) {
            add_text(line, indent);
        } else if (line.empty()) {
            saw_blank_line_ = true;
        } else if (!fence.empty()) {
            add_block({.kind = Block::Kind::code});
            fence_ = fence;
            fence_indent_ = indent;
            has_code_ = false;
        } else if (level > 0) {
            add_heading(level, without_closing_hashes(trimmed(line.substr(level))));
        } else {
            add_block({.kind = Block::Kind::rule});
        }
    }

    /// Takes the markers and the indentation of the open containers that the line continues.
    std::size_t continued_depth(std::string_view& line) const {
        for (std::size_t depth = 0; depth < open_.size(); ++depth) {
            const Open& open = open_[depth];
            std::string_view rest = line;
            const bool continues = document_.containers[open.container].kind == Container::Kind::quote
                                       ? take_quote_marker(rest)
                                       : unindent(rest, open.indent) >= open.least_indent || rest.empty();
            if (!continues) return depth;
            line = rest;
        }
        return open_.size();
    }

    bool open_container(std::string_view& line, std::size_t depth) {
        Container container{.list = count_of(document_.containers)};
        Open open{.container = container.list};
        if (!take_quote_marker(line)) {
            std::string_view rest = line;
            const std::size_t indent = unindent(rest);
            const auto marker = rest.starts_with('[') ? note_marker(rest) : item_marker(rest);
            if (!marker || is_rule(rest)) return false;
            const bool is_numbered = marker->kind == Container::Kind::number;
            // A sentence may go on with "1984. It was…".
            constexpr std::uint32_t least_year = 100;
            if (is_numbered && marker->number >= least_year && !paragraph_.empty() && depth == open_.size())
                return false;
            line = rest.substr(marker->size);
            // Models indent by two below "1." as well.
            open.least_indent = indent + 2;
            open.indent = indent + (is_numbered ? marker->size : 2);
            open.written_number = container.number = marker->number;
            container.kind = marker->kind;
            if (depth < open_.size()) join_list(container, open_[depth]);
        }
        close_leaf();
        open_.resize(depth);
        container.parent = open_.empty() ? none : open_.back().container;
        container.first_block = count_of(document_.blocks);
        document_.containers.push_back(container);
        open_.push_back(open);
        return true;
    }

    /// Reads `[^1]: `.
    std::optional<ItemMarker> note_marker(std::string_view line) {
        const std::string_view after = line.substr(std::min(line.find(']'), line.size()));
        if (!after.starts_with("]: ") || trimmed(after.substr(2)).empty()) return {};
        const auto label = references_.footnotes.read(line, Footnotes::Use::note);
        if (!label) return {};
        return ItemMarker{Container::Kind::note, label->number, label->size + 2};
    }

    /// Numbers show as they were written, except that "1. 1. 1." counts up.
    void join_list(Container& item, const Open& previous) const {
        const Container& sibling = document_.containers[previous.container];
        const bool is_numbered = item.kind == Container::Kind::number;
        if (sibling.kind == Container::Kind::quote || is_numbered != (sibling.kind == Container::Kind::number)) return;
        if ((item.kind == Container::Kind::note) != (sibling.kind == Container::Kind::note)) return;
        item.list = sibling.list;
        if (is_numbered && item.number == 1 && previous.written_number == 1) item.number = sibling.number + 1;
    }

    void add_block(Block block) {
        block.follows_blank_line = saw_blank_line_;
        block.container = open_.empty() ? none : open_.back().container;
        block.first_span = block.end_span = count_of(document_.spans);
        document_.blocks.push_back(block);
        saw_blank_line_ = false;
    }

    void add_heading(std::size_t level, std::string_view title) {
        add_block({.kind = Block::Kind::heading, .level = static_cast<std::uint8_t>(level)});
        parse_inlines(title, document_, references_);
    }

    void add_code_line(std::string_view line) {
        const std::string_view bare = trimmed(line);
        if (bare.starts_with(fence_) && bare.find_first_not_of(fence_[0]) == npos) return close_leaf();
        unindent(line, fence_indent_);
        append_code(line);
    }

    void append_code(std::string_view line) {
        if (has_code_) document_.append("\n");
        document_.append(line);
        has_code_ = true;
    }

    std::size_t offset_of(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - source_.data());
    }

    /// One that begins in the line and ends in a later one is a block, since its lines could pass for lists or
    /// headings.
    Formula displayed_formula(std::string_view line) const {
        const std::size_t line_end = offset_of(line) + line.size();
        Formula formula{.end = offset_of(line)};
        do {
            formula = next_formula(source_, formula.end, line_end);
        } while (!formula.shown.empty() && formula.end <= line_end);
        return source_.substr(formula.begin).starts_with("\\(") ? Formula{source_.size(), source_.size()} : formula;
    }

    void add_text(std::string_view line, std::size_t indent) {
        const Formula formula = displayed_formula(line);
        continue_paragraph(trimmed(line.substr(0, formula.begin - offset_of(line))));
        if (formula.shown.empty()) return;
        close_leaf();
        add_block({.kind = Block::Kind::code});
        formula_ = formula;
        fence_indent_ = indent;
        has_code_ = false;
        add_formula_line(line);
    }

    void add_formula_line(std::string_view line) {
        const Formula formula = formula_.value_or(Formula());
        const std::size_t line_end = offset_of(line) + line.size();
        unindent(line, fence_indent_);
        const std::size_t begin = std::max(offset_of(line), offset_of(formula.shown));
        const std::size_t end = std::min(line_end, offset_of(formula.shown) + formula.shown.size());
        if (begin <= end) append_code(source_.substr(begin, end - begin));
        if (line_end < formula.end) return;
        // The punctuation of its sentence stays with it.
        const std::string_view after = source_.substr(formula.end, line_end - formula.end);
        const std::size_t punctuation = run_of(after, ".,;:!?");
        document_.append(after.substr(0, punctuation));
        close_leaf();
        if (const std::string_view rest = trimmed(after.substr(punctuation)); !rest.empty())
            add_text(rest, fence_indent_);
    }

    void continue_paragraph(std::string_view line) {
        if (line.empty()) return;
        if (!paragraph_.empty()) paragraph_ += '\n';
        last_line_ = paragraph_.size();
        paragraph_ += line;
    }

    bool underline_paragraph(std::string_view line) {
        const std::string_view sign = line.starts_with('=') ? "=" : "-";
        if (last_line_ > 0 || line.size() < 3 || run_of(line, sign) < line.size()) return false;
        add_heading(sign == "=" ? 1 : 2, paragraph_);
        paragraph_.clear();
        return true;
    }

    /// The paragraph's last line becomes the head.
    bool start_table(std::string_view line) {
        std::vector<float> alignments = column_alignments(line);
        if (alignments.empty() || cell_count_ + alignments.size() > most_cells) return false;
        const std::string head = paragraph_.substr(last_line_);
        const std::size_t columns = alignments.size();
        if (split_row(head, columns + 1, dividing_bars(head, columns)).size() != columns) return false;
        paragraph_.resize(last_line_ > 0 ? last_line_ - 1 : 0);
        close_leaf();
        alignments_ = std::move(alignments);
        add_row(head, Row::head);
        return true;
    }

    bool has_room_for_row() const { return !alignments_.empty() && cell_count_ + alignments_.size() <= most_cells; }

    enum class Row : std::uint8_t { head, body };

    void add_row(std::string_view line, Row row) {
        const std::size_t columns = alignments_.size();
        std::vector<std::string_view> cells = split_row(line, columns, dividing_bars(line, columns));
        cells.resize(columns);
        for (std::size_t column = 0; column < cells.size(); ++column) {
            add_block({.kind = Block::Kind::cell,
                       .column = static_cast<std::uint8_t>(column),
                       .columns = static_cast<std::uint8_t>(cells.size()),
                       .is_head = row == Row::head,
                       .align = alignments_[column]});
            // "\|" is a bar in a cell's code span too.
            std::string cell;
            for (const char c : cells[column]) {
                if (c == '|' && cell.ends_with('\\')) cell.pop_back();
                cell += c;
            }
            parse_inlines(cell, document_, references_);
        }
        cell_count_ += cells.size();
    }

    void close_leaf() {
        if (!paragraph_.empty()) {
            add_block({});
            parse_inlines(paragraph_, document_, references_);
        }
        paragraph_.clear();
        last_line_ = 0;
        fence_ = {};
        formula_.reset();
        alignments_.clear();
    }

    std::string_view source_;
    References& references_;
    Document document_;
    std::vector<Open> open_;
    bool saw_blank_line_ = false;
    std::size_t cell_count_ = 0;

    // At most one of a paragraph, a code block, a formula and a table is open.
    std::string paragraph_;
    std::size_t last_line_ = 0;
    std::string_view fence_;
    std::optional<Formula> formula_;
    std::size_t fence_indent_ = 0;
    bool has_code_ = false;
    std::vector<float> alignments_;
};

/// A line of nothing but Markdown's signs, such as ">" on a button or "****" for a password.
bool is_label(std::string_view text) { return run_of(text, "#>-+*_~`= ") == text.size(); }

}  // namespace

void Document::append(std::string_view more, Marks marks, std::uint32_t link) {
    if (more.empty()) return;
    Block& block = blocks.back();
    if (block.first_span == block.end_span || spans.back().marks != marks || spans.back().link != link) {
        spans.push_back({.begin = count_of(text), .marks = marks, .link = link});
        ++block.end_span;
    }
    text += more;
    spans.back().end = count_of(text);
}

std::string_view Document::text_of(const Block& block) const {
    if (block.first_span == block.end_span) return {};
    const std::uint32_t begin = spans[block.first_span].begin;
    return std::string_view(text).substr(begin, spans[block.end_span - 1].end - begin);
}

Document parse_literal(std::string_view source) {
    Document document{.blocks = {Block{}}};
    document.append(source);
    return document;
}

Document parse_markdown(std::string_view source, const Value& sources) {
    if (is_label(trimmed(source))) return parse_literal(trimmed(source));
    References references{.sources = sources};
    Document document = BlockParser(source, references).parse();
    if (!references.footnotes.end_survey()) return document;
    references.cited.clear();
    return BlockParser(source, references).parse();
}

bool may_be_markdown(std::string_view line) {
    if (trimmed(line).size() != line.size()) return true;
    if (is_label(line)) return false;
    if (line.starts_with('>') || heading_level(line) > 0 || item_marker(line)) return true;
    const auto is_word_part = [](char c) { return detail::is_letter(c) || detail::is_digit(c); };
    char previous = ' ';
    for (const char c : line) {
        switch (c) {
            case '\n':
            case '*':
            case '`':
            case '~':
            case '<':
            case ']':
            case '\\':
            case ';': return true;
            case '_':
                if (!is_word_part(previous)) return true;
                break;
            case '$':
                if (previous == '$') return true;
                break;
            case '/':
                if (previous == ':') return true;
                break;
            default: break;
        }
        previous = c;
    }
    return false;
}

}  // namespace ima2ui::text
