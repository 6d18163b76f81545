#pragma once

// What can be said of JSON that does not parse.

#include <string>
#include <string_view>

namespace ima2ui::detail {

/// A sentence for the usual mistakes, which a parser's own words leave obscure. Empty for others.
std::string_view usual_slip(std::string_view text, std::size_t offset);

/// The surface that a broken message is about, if that much of it is legible.
std::string legible_surface_id(std::string_view text);

}  // namespace ima2ui::detail
