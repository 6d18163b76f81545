#include "protocol/base/portable_regex.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <vector>

#include "protocol/base/report.hpp"
#include "protocol/base/unicode.hpp"

namespace ima2ui::detail {
namespace {

constexpr char32_t last_character = 0x10FFFF;

/// Inclusive ranges in any order. Patterns are short, so they are never merged.
struct CharacterSet {
    std::vector<std::pair<char32_t, char32_t>> ranges{};

    /// From the first and the last character of each range.
    static CharacterSet of(std::u32string_view ends) {
        CharacterSet set;
        for (std::size_t i = 0; i < ends.size(); i += 2) set.ranges.emplace_back(ends[i], ends[i + 1]);
        return set;
    }

    void add(const CharacterSet& other) { ranges.insert(ranges.end(), other.ranges.begin(), other.ranges.end()); }

    bool meets(const CharacterSet& other) const {
        return std::ranges::any_of(ranges, [&](const auto& own) {
            return std::ranges::any_of(other.ranges, [&](const auto& theirs) {
                return own.first <= theirs.second && theirs.first <= own.second;
            });
        });
    }

    CharacterSet inverted() const {
        auto sorted = ranges;
        std::ranges::sort(sorted);
        CharacterSet rest;
        char32_t next = 0;
        for (const auto& [first, last] : sorted) {
            if (first > next) rest.ranges.emplace_back(next, first - 1);
            next = std::max<char32_t>(next, last + 1);
        }
        if (next <= last_character) rest.ranges.emplace_back(next, last_character);
        return rest;
    }
};

/// What the rules ask about a part of a pattern. A group has the shape of what is in it.
struct RegexShape {
    /// The characters that a match may start with, and those that it may have anywhere.
    CharacterSet first{};
    CharacterSet all{};
    bool may_be_empty = true;
    /// It is a repeat with no upper bound; it is or holds one.
    bool is_endless = false;
    bool holds_endless = false;
    /// It is a choice, two of whose alternatives may start alike.
    bool is_ambiguous = false;

    static RegexShape one_of(const CharacterSet& set) { return {.first = set, .all = set, .may_be_empty = false}; }
};

/// Reads a pattern once, and notes the rules that it breaks.
class PortabilityCheck {
public:
    explicit PortabilityCheck(std::string_view pattern) : rest_(pattern) {}

    std::optional<std::string> fault() {
        choice();
        if (!rest_.empty()) refuse("a ')' that closes nothing");
        if (!unsupported_.empty()) return "has " + unsupported_ + " (UNSUPPORTED_SYNTAX)";
        if (nests_) return "repeats a group that holds '*', '+' or '{n,}' (NESTED_QUANTIFIER)";
        if (branches_overlap_) return "repeats alternatives that can start alike (OVERLAPPING_ALTERNATION)";
        if (neighbours_overlap_) return "has two repeats in a row that can match the same text (ADJACENT_OVERLAP)";
        return std::nullopt;
    }

private:
    RegexShape choice() {
        RegexShape whole = sequence();
        if (!rest_.starts_with('|')) return whole;
        whole.is_endless = whole.is_ambiguous = false;
        while (take("|")) {
            const RegexShape branch = sequence();
            whole.is_ambiguous = whole.is_ambiguous || whole.first.meets(branch.first);
            whole.first.add(branch.first);
            whole.all.add(branch.all);
            whole.may_be_empty = whole.may_be_empty || branch.may_be_empty;
            whole.holds_endless = whole.holds_endless || branch.holds_endless;
        }
        return whole;
    }

    RegexShape sequence() {
        RegexShape whole;
        // What the endless repeats just before may still be matching.
        CharacterSet open;
        for (bool is_first = true; !rest_.empty() && !is_at("|)"); is_first = false) {
            const RegexShape part = term();
            neighbours_overlap_ = neighbours_overlap_ || (part.is_endless && open.meets(part.all));
            if (!part.may_be_empty) open = {};
            if (part.is_endless) open.add(part.all);
            if (whole.may_be_empty) whole.first.add(part.first);
            whole.all.add(part.all);
            whole.may_be_empty = whole.may_be_empty && part.may_be_empty;
            whole.holds_endless = whole.holds_endless || part.holds_endless;
            whole.is_endless = is_first && part.is_endless;
            whole.is_ambiguous = is_first && part.is_ambiguous;
        }
        return whole;
    }

    /// A repeat after an assertion or another repeat is met here as one with nothing before it.
    RegexShape term() {
        if (take("^") || take("$") || take("\\b") || take("\\B")) return {};
        if (take("(?=") || take("(?!")) return {.holds_endless = group().holds_endless};
        if (take("(?:")) return repeated(group());
        if (take("(?")) refuse("a lookbehind, a named group or a flag");
        if (take("(")) return repeated(group());
        if (is_at("*+?{}]"))
            refuse("a " + quote(rest_.substr(0, 1)) + " that needs a backslash or something to repeat");
        if (take(".")) return repeated(RegexShape::one_of(CharacterSet::of(U"\n\n\r\r\u2028\u2029").inverted()));
        return repeated(RegexShape::one_of(take("[") ? bracketed() : characters()));
    }

    RegexShape group() {
        RegexShape inner = choice();
        if (!take(")")) refuse("a '(' that is not closed");
        return inner;
    }

    RegexShape repeated(RegexShape part) {
        constexpr std::uint32_t endless = 0x10000;
        std::uint32_t least = rest_.starts_with('+') ? 1 : 0;
        std::uint32_t most = rest_.starts_with('?') ? 1 : endless;
        if (take("{")) {
            least = most = number(10, endless - 1);
            if (take(",")) most = rest_.starts_with('}') ? endless : number(10, endless - 1);
            if (!take("}") || most < least) refuse("a count that is not like {2} or {2,5}");
        } else if (!take("*") && !take("+") && !take("?")) {
            return part;
        }
        take("?");
        nests_ = nests_ || (most > 1 && part.holds_endless);
        branches_overlap_ = branches_overlap_ || (most == endless && part.is_ambiguous);
        if (most == 0) part.first = part.all = {};
        part.may_be_empty = part.may_be_empty || least == 0;
        part.is_endless = most == endless;
        part.holds_endless = part.holds_endless || part.is_endless;
        part.is_ambiguous = false;
        return part;
    }

    CharacterSet bracketed() {
        const bool is_negated = take("^");
        const auto member = [&] {
            if (is_at("[") || rest_.starts_with("&&")) refuse("'[' or '&&' between brackets");
            if (take("\\b")) return CharacterSet::of(U"\b\b");
            return take("\\-") ? CharacterSet::of(U"--") : characters();
        };
        const auto is_single = [](const CharacterSet& set) {
            return set.ranges.size() == 1 && set.ranges[0].first == set.ranges[0].second;
        };
        CharacterSet set;
        while (!rest_.empty() && !is_at("]")) {
            CharacterSet from = member();
            if (!rest_.starts_with("-]") && take("-")) {
                const CharacterSet to = is_at("-") ? CharacterSet() : member();
                if (is_single(from) && is_single(to) && from.ranges[0].first <= to.ranges[0].first) {
                    from.ranges[0].second = to.ranges[0].first;
                } else {
                    refuse("a '-' that makes no range; write it last, or as \\-");
                }
            }
            set.add(from);
        }
        if (!take("]") || set.ranges.empty()) refuse("a '[' that is empty or not closed");
        return is_negated ? set.inverted() : set;
    }

    /// One character, or an escape.
    CharacterSet characters() {
        const bool is_escaped = take("\\");
        if (rest_.empty()) {
            refuse("an end that is cut short");
            return {};
        }
        const Character next = first_character(rest_);
        const std::string_view written = rest_.substr(0, next.size);
        rest_.remove_prefix(next.size);
        const char letter = is_escaped ? written[0] : '\0';
        const auto set_or_inverse = [&](std::u32string_view ends) {
            return is_upper(letter) ? CharacterSet::of(ends).inverted() : CharacterSet::of(ends);
        };
        if (to_lower(letter) == 'd') return set_or_inverse(U"09");
        if (to_lower(letter) == 'w') return set_or_inverse(U"09AZ__az");
        if (to_lower(letter) == 's') {
            return set_or_inverse(
                U"\t\r  "
                U"\u00A0\u00A0\u1680\u1680\u2000\u200A\u2028\u2029\u202F\u202F\u205F\u205F\u3000\u3000\uFEFF\uFEFF");
        }
        const char32_t code = is_escaped ? escaped(written) : next.code;
        return {{{code, code}}};
    }

    char32_t escaped(std::string_view letter) {
        if (const std::size_t at = std::string_view("tnvfr").find(letter); at != npos)
            return static_cast<char32_t>('\t' + at);
        if (std::string_view("^$\\.*+?()[]{}|/").find(letter) != npos) return static_cast<char32_t>(letter[0]);
        if (letter == "0" && !is_at("0123456789")) return 0;
        if (letter != "x" && letter != "u") {
            refuse("the escape " + quote("\\" + std::string(letter)));
            return 0;
        }
        const bool has_braces = letter == "u" && take("{");
        const std::size_t digits = has_braces ? npos : letter == "x" ? 2 : 4;
        const char32_t code = number(16, last_character, digits);
        if (is_surrogate(code) || (has_braces && !take("}"))) refuse("a '\\u' that names no character");
        return code;
    }

    /// Of exactly that many digits, or else of as many as there are.
    std::uint32_t number(int base, std::uint32_t most, std::size_t digits = npos) {
        const std::string_view text = rest_.substr(0, digits);
        std::uint32_t value = 0;
        const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), value, base);
        const auto length = static_cast<std::size_t>(stop - text.data());
        rest_.remove_prefix(length);
        if (problem != std::errc() || value > most || (digits != npos && length != digits))
            refuse("a count or a character's number that is missing or too large");
        return std::min(value, most);
    }

    bool is_at(std::string_view signs) const { return !rest_.empty() && signs.find(rest_[0]) != npos; }
    bool take(std::string_view token) {
        if (!rest_.starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }
    /// Ends the reading.
    void refuse(std::string what) {
        if (unsupported_.empty()) unsupported_ = std::move(what);
        rest_.remove_prefix(rest_.size());
    }

    std::string_view rest_;
    std::string unsupported_;
    bool nests_ = false;
    bool branches_overlap_ = false;
    bool neighbours_overlap_ = false;
};

}  // namespace

std::optional<std::string> portability_fault(std::string_view pattern) {
    constexpr std::size_t longest = 256;
    const std::optional<std::string> fault = count_characters(pattern) > longest
                                                 ? "has more than 256 characters (PATTERN_TOO_LONG)"
                                                 : PortabilityCheck(pattern).fault();
    if (!fault) return std::nullopt;
    return "Other renderers refuse the pattern " + quote(pattern) + ", which " + *fault + ".";
}

}  // namespace ima2ui::detail
