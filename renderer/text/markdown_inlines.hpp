#pragma once

#include "renderer/text/footnotes.hpp"
#include "renderer/text/markdown.hpp"

namespace ima2ui::text {

/// What the blocks of one text refer to.
struct References {
    Value sources{};
    /// By a source's number, its index in `Document::links`, so that an address is kept once however often it is cited.
    std::map<std::size_t, std::uint32_t> cited{};
    Footnotes footnotes{};
};

/// Adds a paragraph's emphasis, code spans, formulas and links to the last block.
void parse_inlines(std::string_view source, Document& document, References& references);

}  // namespace ima2ui::text
