#pragma once

// Numbers as users type them.

#include <ima2ui/catalog_definition.hpp>
#include <ima2ui/words.hpp>

namespace ima2ui::views {

struct TypedNumber {
    /// Undefined if the text is not one number, or has too many digits to stay exact.
    Value number{};
    /// The same digits in ASCII, with a point and no groups, for a field that holds text.
    std::string plain{};
};

/// Takes groups only where the locale has them, so that "1,5" is not read as 15. A currency sign at either end is
/// passed over, and any dash is a minus.
TypedNumber read_typed_number(std::string_view text, const NumberSymbols& symbols);
/// True for what more digits would make a number, such as "-" or "1,0".
bool is_start_of_number(std::string_view text, const NumberSymbols& symbols);
/// A plain number with the locale's decimal separator, so that it reads back as itself. Other text stays as it is.
std::string localized_number(std::string_view plain, const NumberSymbols& symbols);
/// What the user is told of a text that gave no number.
std::string number_error(const TypedNumber& typed, const NumberSymbols& symbols, const Words& words);

}  // namespace ima2ui::views
