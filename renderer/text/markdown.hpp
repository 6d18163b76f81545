#pragma once

// Markdown as a flat list of blocks. Parsing is linear, and what is not understood or is past a limit stays text.

#include <ima2ui/value.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ima2ui::text {

/// Lists and quotes within one another.
constexpr std::size_t most_nesting = 8;
constexpr std::size_t most_columns = 32;
/// In all the tables of one text.
constexpr std::size_t most_cells = 20'000;
constexpr std::size_t most_address_bytes = 2048;

/// In place of an index.
constexpr std::uint32_t none = UINT32_MAX;

template <typename List>
std::uint32_t count_of(const List& list) {
    return static_cast<std::uint32_t>(list.size());
}

struct Marks {
    bool bold = false;
    bool italic = false;
    bool strike = false;
    bool code = false;
    /// Small and high, as a footnote's mark.
    bool raised = false;

    bool operator==(const Marks& other) const = default;
};

/// A stretch of `Document::text` in one style.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    Marks marks{};
    std::uint32_t link = none;
};

/// A quote, a list's item or a footnote. A parent comes before its children.
struct Container {
    enum class Kind : std::uint8_t { quote, bullet, number, open_task, done_task, note };

    Kind kind = Kind::quote;
    std::uint32_t parent = none;
    /// The first item of its list, which may be itself.
    std::uint32_t list = none;
    std::uint32_t first_block = 0;
    std::uint32_t number = 0;
};

struct Block {
    enum class Kind : std::uint8_t { paragraph, heading, code, rule, cell };

    Kind kind = Kind::paragraph;
    /// Of a heading, from 1 to 6.
    std::uint8_t level = 0;
    /// A table is its cells, row by row. The first row is its head.
    std::uint8_t column = 0;
    std::uint8_t columns = 0;
    bool is_head = false;
    bool follows_blank_line = false;
    /// Of a cell, as in `TextStyle`.
    float align = 0;
    std::uint32_t container = none;
    std::uint32_t first_span = 0;
    std::uint32_t end_span = 0;
};

struct Document {
    std::string text;
    std::vector<Span> spans;
    std::vector<Block> blocks;
    std::vector<Container> containers;
    /// Each is an http or https address.
    std::vector<std::string> links;

    /// Adds to the last block.
    void append(std::string_view more, Marks marks = {}, std::uint32_t link = none);
    std::string_view text_of(const Block& block) const;
};

/// These take text that is `cleaned`, and give at least one block. `sources` is as for `TextBlock::set`.
Document parse_markdown(std::string_view source, const Value& sources = {});
Document parse_literal(std::string_view source);

/// False only for a line that `parse_markdown` would give back as it is.
bool may_be_markdown(std::string_view line);
/// With list markers, blank lines between blocks and tabs between cells.
std::string plain_text(const Document& document);
/// The characters that are drawn: a line for each block or table row, with a list's numbers but not its bullets.
std::string shown_text(const Document& document);

}  // namespace ima2ui::text
