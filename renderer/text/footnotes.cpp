#include "renderer/text/footnotes.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "protocol/base/characters.hpp"

namespace ima2ui::text {
namespace {

/// As `0-9`, `_a-zA-Z` and `\s` are, and `a-note` is not.
bool is_character_class(std::string_view name) {
    if (name.find('\\') != detail::npos) return true;
    name.remove_prefix(std::min(name.find_first_not_of("_.,+-/"), name.size()));
    if (name.size() < 3 || name[1] != '-') return false;
    return std::ranges::any_of(std::array{"09", "az", "AZ"}, [&](std::string_view ends) {
        const auto is_within = [&](char c) { return c >= ends[0] && c <= ends[1]; };
        const bool goes_on_as_word = name.size() > 3 && is_within(name[3]) && !name.substr(4).starts_with('-');
        return is_within(name[0]) && is_within(name[2]) && name[0] < name[2] && !goes_on_as_word;
    });
}

/// A question mark that ends a sentence is none.
bool starts_with_quantifier(std::string_view text, Footnotes::Use use) {
    if (text.starts_with('*')) return use != Footnotes::Use::mark_in_emphasis;
    if (!text.starts_with('?')) return text.starts_with('+') || text.starts_with('{');
    return text.size() > 1 && detail::is_ascii(text[1]) &&
           std::string_view(" \t\n\"')*_!?").find(text[1]) == detail::npos;
}

}  // namespace

std::optional<Footnotes::Label> Footnotes::read(std::string_view text, Use use) {
    constexpr std::size_t longest = 64;
    constexpr std::size_t most_digits = 6;
    if (!text.starts_with("[^")) return {};
    const std::size_t end = text.substr(0, longest).find_first_of("[] \t\n", 2);
    if (end == detail::npos || end == 2 || text[end] != ']') return {};
    const std::string_view name = text.substr(2, end - 2);
    if (is_character_class(name) || starts_with_quantifier(text.substr(end + 1), use)) return {};
    const bool is_number = name.size() <= most_digits && name[0] != '0' && std::ranges::all_of(name, detail::is_digit);
    Entry& entry = entries_[std::string(name)];
    if (is_surveying_) {
        (use == Use::note ? entry.has_note : entry.has_mark) = true;
        if (use != Use::note) return {};
        has_notes_ = true;
        if (is_number) std::from_chars(name.data(), name.data() + name.size(), entry.number);
        highest_ = std::max(highest_, entry.number);
    } else {
        // A number stays as written, since its mark may be in another text. Names are counted on from the highest.
        if (!entry.has_note || (!entry.has_mark && !is_number)) return {};
        if (entry.number == 0) entry.number = ++highest_;
    }
    return Label{entry.number, end + 1};
}

bool Footnotes::end_survey() {
    is_surveying_ = false;
    return has_notes_;
}

}  // namespace ima2ui::text
