#pragma once

// An origin says where in the data model a value came from, so that an edit can go back there. It is the text of a
// pointer; or, for a value that was put together, an array or an object of the origins of its parts; or undefined.

#include <ima2ui/value.hpp>

namespace ima2ui::lang {

/// The origin of one item or member.
Value origin_within(const Value& origin, std::string_view segment);

}  // namespace ima2ui::lang
