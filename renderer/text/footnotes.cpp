#include "renderer/text/footnotes.hpp"

#include <algorithm>
#include <charconv>

#include "protocol/base/characters.hpp"

namespace ima2ui::text {

std::optional<Footnotes::Label> Footnotes::read(std::string_view text, Use use) {
    constexpr std::size_t longest = 64;
    constexpr std::size_t most_digits = 6;
    if (!text.starts_with("[^")) return {};
    const std::size_t end = text.substr(0, longest).find_first_of("[] \t\n", 2);
    if (end == detail::npos || end == 2 || text[end] != ']') return {};
    const std::string_view name = text.substr(2, end - 2);
    const bool is_number = name.size() <= most_digits && name[0] != '0' && std::ranges::all_of(name, detail::is_digit);
    Entry& entry = entries_[std::string(name)];
    if (is_surveying_) {
        (use == Use::mark ? entry.has_mark : entry.has_note) = true;
        if (use == Use::mark) return {};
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
