#pragma once

// Properties that several components have.

#include <ima2ui/node.hpp>

#include "catalog/views/data/left_out.hpp"
#include "catalog/views/data/reference_lines.hpp"

namespace ima2ui::tools {

using namespace views;

std::size_t visible_rows(const Node& node);
/// A property that should be a list. Anything else counts as an empty one, and is reported unless it is still to come.
Value list_in(Node& node, std::string_view property);
/// Numeric text counts. What is too large to compute with does not.
std::optional<double> usable_number(const Value& given);
std::vector<ReferenceLine> reference_lines_in(Node& node, std::string_view property, LeftOut& left_out);

/// By their text, so that 7 and "7" are one key.
bool is_same_key(const Value& one, const Value& other);
/// False while `disabled`, or if `value` is computed.
bool can_select(Node& node);

}  // namespace ima2ui::tools
