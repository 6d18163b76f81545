#pragma once

// A document cut into measured pieces. This is all of laying text out that does not depend on the width.

#include "renderer/text/face.hpp"

namespace ima2ui::text {

/// Bounds what one call adds to a draw list, which must stay within 16-bit indices.
constexpr std::size_t most_piece_bytes = 1024;

/// A word or a part of one, or the gap between two, in one face and one direction.
struct Piece {
    enum class Kind : std::uint8_t {
        /// `begin` and `end` are bytes of `Pieces::letters`.
        letters,
        spaces,
        /// They are indices in `Pieces::glyphs`.
        glyphs,
        /// `begin` is a Symbol.
        symbol,
        /// These three draw nothing.
        padding,
        tab,
        line_end,
    };

    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    float width = 0;
    std::uint32_t link = none;
    std::uint16_t face = 0;
    Kind kind = Kind::letters;
    /// As in UAX #9: odd levels run from right to left.
    std::uint8_t level = 0;
    bool in_right_to_left_line = false;
    bool may_break_before = false;

    bool is_gap() const { return kind == Kind::spaces || kind == Kind::tab; }
};

/// The pieces of a block, or of a list's marker.
struct Paragraph {
    std::uint32_t first_piece = 0;
    std::uint32_t end_piece = 0;
    /// The height of a line, and the distance from its top to its baseline.
    float size = 0;
    float baseline = 0;
    float min_width = 0;
    float natural_width = 0;
    /// As its first line runs.
    bool is_right_to_left = false;
};

struct Pieces {
    std::vector<Piece> all;
    std::vector<Face> faces;
    /// Only characters that their face has.
    std::string letters;
    std::vector<TextShaper::Glyph> glyphs;
    /// One for each of the document's blocks, and one for each of its containers.
    std::vector<Paragraph> blocks;
    std::vector<Paragraph> markers;
};

Pieces cut_into_pieces(const Document& document, const Family& family);

/// A word longer than this, such as a hash, breaks rather than pushing its neighbours aside.
inline float widest_kept_word(float size) { return size * 12; }

}  // namespace ima2ui::text
