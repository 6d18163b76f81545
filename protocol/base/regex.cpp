#include "protocol/base/regex.hpp"

#include <algorithm>
#include <charconv>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/base/unicode.hpp"

#ifdef IMA2UI_WITH_PCRE2
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#endif

namespace ima2ui::detail {

#ifdef IMA2UI_WITH_PCRE2

namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// About as many characters are compared, or groups copied, in the time of one step.
constexpr std::size_t small_things_per_step = 8;

/// What an item of a pattern may look at and then fail, which no change of position shows.
struct Reach {
    /// The n of `a{n}`, or the length of a lookbehind.
    std::uint32_t characters = 0;
    /// The alternatives of a lookbehind.
    std::uint32_t attempts = 1;
    /// It is a backreference, and each of its `characters` is a whole group.
    bool repeats_group = false;
};

/// PCRE2's own match limit starts afresh at each position of the text, which lets a search be quadratic. A callout
/// before every item counts the steps and the characters covered over the whole search.
struct Work {
    /// By position in the pattern.
    std::span<const Reach> reaches;
    std::size_t step_cost = 1;
    std::size_t left = 0;
    std::size_t position = 0;

    static std::size_t longest_group(const pcre2_callout_block& block) {
        std::size_t longest = 0;
        for (std::size_t i = 1; i < block.capture_top; ++i)
            longest = std::max(longest, block.offset_vector[2 * i + 1] - block.offset_vector[2 * i]);
        return longest;
    }

    static int spend(pcre2_callout_block* block, void* data) {
        Work& work = *static_cast<Work*>(data);
        const std::size_t now = block->current_position;
        const Reach& reach = work.reaches[block->pattern_position];
        const std::size_t unseen = reach.characters * (reach.repeats_group ? longest_group(*block) : 1);
        const std::size_t cost = work.step_cost + (now > work.position ? now - work.position : 0) +
                                 std::min(unseen, block->subject_length) * reach.attempts / small_things_per_step;
        work.position = now;
        if (cost <= work.left) {
            work.left -= cost;
            return 0;
        }
        work.left = 0;
        return PCRE2_ERROR_MATCHLIMIT;
    }
};

/// The n of an item that ends in `{n}` or `{n,m}`, or 0. The items of a repeated group count for themselves.
std::uint32_t least_repeats(std::string_view item) {
    const std::size_t brace = item.rfind('{');
    if (brace == npos || item.starts_with(')') || item.substr(0, brace) == "\\u" || item.find(']', brace) != npos)
        return 0;
    std::uint32_t count = 0;
    std::from_chars(item.data() + brace + 1, item.data() + item.size(), count);
    return count;
}

std::uint32_t pattern_fact(const pcre2_code* code, std::uint32_t which) {
    std::uint32_t fact = 0;
    pcre2_pattern_info(code, which, &fact);
    return fact;
}

std::vector<Reach> reaches_of(const pcre2_code* code, std::string_view pattern) {
    struct Survey {
        std::string_view pattern;
        Reach lookbehind;
        std::vector<Reach> reaches;
    };
    Survey survey{pattern,
                  {pattern_fact(code, PCRE2_INFO_MAXLOOKBEHIND),
                   1 + static_cast<std::uint32_t>(std::ranges::count(pattern, '|'))},
                  std::vector<Reach>(pattern.size() + 1)};
    const auto add_item = [](pcre2_callout_enumerate_block* block, void* data) {
        Survey& all = *static_cast<Survey*>(data);
        const std::string_view item = all.pattern.substr(block->pattern_position, block->next_item_length);
        const bool refers =
            item.starts_with("(?P=") || (item.size() > 1 && item[0] == '\\' && (is_digit(item[1]) || item[1] == 'k'));
        all.reaches[block->pattern_position] =
            item.starts_with("(?<=") || item.starts_with("(?<!")
                ? all.lookbehind
                : Reach{.characters = std::max(least_repeats(item), refers ? 1U : 0U), .repeats_group = refers};
        return 0;
    };
    pcre2_callout_enumerate(code, add_item, &survey);
    return std::move(survey.reaches);
}

PCRE2_SPTR code_units(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()); }

/// ECMAScript matches UTF-16 units, and PCRE2 has no surrogates. For a pattern that names one, every unit from the
/// first of them on is moved up by this much, in the pattern and in the text, which keeps ranges as they are.
constexpr std::uint32_t unit_shift = 0x10000;

bool names_surrogate(std::string_view pattern) {
    for (std::size_t at = pattern.find('\\'); at != npos; at = pattern.find('\\', at + 2)) {
        if (is_surrogate(escaped_unit(pattern.substr(at)).value_or(0))) return true;
    }
    return false;
}

std::string with_shifted_units(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const auto [code, size] = first_character(text);
        if (size == 4) {
            append_character(out, unit_shift + first_high_surrogate + ((code - 0x10000) >> 10U));
            append_character(out, unit_shift + first_low_surrogate + (code & 0x3FFU));
        } else if (size == 3 && code >= first_high_surrogate) {
            append_character(out, unit_shift + code);
        } else {
            out += text.substr(0, size);
        }
        text.remove_prefix(size);
    }
    return out;
}

/// As the text is shown. PCRE2 would not look past such a byte for a pattern that starts with `.*`.
std::string with_invalid_bytes_replaced(std::string_view text) {
    std::string out;
    for (; !text.empty(); text.remove_prefix(first_character(text).size))
        append_character(out, first_character(text).code);
    return out;
}

bool begins_with_set(std::string_view text) {
    return text.size() >= 2 && text[0] == '\\' && std::string_view("dDsSwW").find(text[1]) != npos;
}

void append_pattern_escape(std::string& out, char letter, bool is_in_class) {
    constexpr std::string_view space = R"(\t-\r \u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000\uFEFF)";
    constexpr std::string_view no_space =
        R"(\x00-\x08\x0E-\x1F!-\u009F\u00A1-\u167F\u1681-\u1FFF\u200B-\u2027\u202A-\u202E\u2030-\u205E)"
        R"(\u2060-\u2FFF\u3001-\uFEFE\uFF00-\u{10FFFF})";
    if (letter == 's' || letter == 'S') {
        out.append(is_in_class ? "" : "[").append(letter == 's' ? space : no_space).append(is_in_class ? "" : "]");
    } else if (letter == 'v') {
        out += "\\x0B";
    } else {
        // Other letters, such as A, h and Q, have a meaning to PCRE2 alone.
        if (!is_letter(letter) || std::string_view("bBcdDfknpPrtuwWx").find(letter) != npos) out += '\\';
        out += letter;
    }
}

/// Rewrites what no option makes PCRE2 read as ECMAScript does.
std::string translated(std::string_view pattern, bool shifts_units) {
    std::string out;
    bool is_in_class = false;
    bool follows_set = false;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        const std::string_view rest = pattern.substr(i);
        const char c = rest[0];
        const bool is_beside_set = std::exchange(follows_set, begins_with_set(rest)) || begins_with_set(rest.substr(1));
        if (const char32_t unit = shifts_units ? escaped_unit(rest).value_or(0) : 0; unit >= first_high_surrogate) {
            append_character(out, unit_shift + unit);
            i += escaped_unit_size - 1;
        } else if (c == '\\' && rest.size() > 1) {
            append_pattern_escape(out, pattern[++i], is_in_class);
        } else {
            // `[\w-.]` has no range, `[[:a:]]` and `[.a.]` no POSIX class, and `a{,3}` no repeat.
            const bool is_posix_mark = std::string_view("[:.=").find(c) != npos;
            if (is_in_class ? is_posix_mark || (c == '-' && is_beside_set) : rest.starts_with("{,")) out += '\\';
            out += c;
            is_in_class = is_in_class ? c != ']' : c == '[';
        }
    }
    return out;
}

}  // namespace

struct RegexMatcher::Pattern {
    std::string source;
    bool shifts_units;
    Owned<pcre2_code> code;
    std::vector<Reach> reaches;

    static Result<std::shared_ptr<const Pattern>> compile(std::string_view pattern) {
        // The options under which PCRE2 reads a pattern as ECMAScript does (pcre2compat, pcre2api).
        constexpr std::uint32_t flags = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_ALT_BSUX | PCRE2_DOLLAR_ENDONLY |
                                        PCRE2_MATCH_UNSET_BACKREF | PCRE2_ALLOW_EMPTY_CLASS | PCRE2_NEVER_BACKSLASH_C |
                                        PCRE2_AUTO_CALLOUT;
        const Owned<pcre2_compile_context> syntax(pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
        pcre2_set_compile_extra_options(syntax.get(), PCRE2_EXTRA_BAD_ESCAPE_IS_LITERAL | PCRE2_EXTRA_ALT_BSUX);
        pcre2_set_newline(syntax.get(), PCRE2_NEWLINE_ANYCRLF);
        const bool shifts = names_surrogate(pattern);
        const std::string escaped = shifts ? translated(with_shifted_units(pattern), true) : translated(pattern, false);
        int problem = 0;
        PCRE2_SIZE offset = 0;
        Owned<pcre2_code> compiled(
            pcre2_compile(code_units(escaped), escaped.size(), flags, &problem, &offset, syntax.get()),
            pcre2_code_free);
        if (!compiled) {
            std::array<PCRE2_UCHAR, 160> cause{};
            const int length = pcre2_get_error_message(problem, cause.data(), cause.size());
            return Error{Code::expression_error, "The pattern " + quote(pattern) + " is not a regular expression: " +
                                                     std::string(cause.begin(), cause.begin() + std::max(length, 0)) +
                                                     "."};
        }
        std::vector<Reach> items = reaches_of(compiled.get(), escaped);
        return std::make_shared<const Pattern>(
            Pattern{std::string(pattern), shifts, std::move(compiled), std::move(items)});
    }

    /// Takes its work off `left`. Nothing if that does not suffice.
    std::optional<bool> search(std::string_view text, std::size_t& left) const {
        constexpr std::uint32_t heap_kibibytes = 64 * 1024;
        const std::string valid = valid_utf8_length(text) < text.size() ? with_invalid_bytes_replaced(text) : "";
        if (!valid.empty()) text = valid;
        const std::string units = shifts_units ? with_shifted_units(text) : std::string();
        if (shifts_units) text = units;
        const Owned<pcre2_match_data> found(pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
        const Owned<pcre2_match_context> context(pcre2_match_context_create(nullptr), pcre2_match_context_free);
        // Each point to come back to holds a copy of all groups.
        Work work{reaches, 1 + pattern_fact(code.get(), PCRE2_INFO_CAPTURECOUNT) / small_things_per_step, left};
        pcre2_set_callout(context.get(), Work::spend, &work);
        pcre2_set_heap_limit(context.get(), heap_kibibytes);
        const int outcome = pcre2_match(code.get(), code_units(text), text.size(), 0, 0, found.get(), context.get());
        left = outcome >= PCRE2_ERROR_NOMATCH ? work.left : 0;
        return outcome >= PCRE2_ERROR_NOMATCH ? std::optional(outcome >= 0) : std::nullopt;
    }
};

Result<bool> RegexMatcher::match(std::string_view pattern, std::string_view text) {
    // An ordinary match takes less, and so works however many there are, and whatever others have spent.
    constexpr std::size_t free_work = 1000;
    constexpr std::size_t most_kept = 32;
    constexpr std::size_t work_per_pattern_byte = 4;
    const auto spend = [&](std::size_t work) { reserve_ -= std::min(reserve_, work - std::min(work, free_work)); };
    const auto exhausted = [this] {
        return limit_error("Regular expressions take too long in all; avoid repeats within repeats", "regex_total_work",
                           limits_.regex_total_work);
    };

    const auto known = std::ranges::find(patterns_, pattern, &Pattern::source);
    std::shared_ptr<const Pattern> compiled = known != patterns_.end() ? *known : nullptr;
    // PCRE2 reads the whole text once before the first step, to check its encoding.
    const std::size_t setup =
        text.size() / small_things_per_step + (compiled ? 0 : pattern.size() * work_per_pattern_byte);
    const std::size_t available = std::max(reserve_, reserve_ + free_work);
    if (setup >= available) return exhausted();
    if (!compiled) {
        const auto fresh = Pattern::compile(pattern);
        if (!fresh) {
            spend(setup);
            return fresh.error();
        }
        if (patterns_.size() == most_kept) patterns_.erase(patterns_.begin());
        compiled = patterns_.emplace_back(*fresh);
    }
    const std::size_t allowed = std::min(limits_.regex_work, available - setup);
    std::size_t left = allowed;
    const std::optional<bool> matches = compiled->search(text, left);
    spend(setup + allowed - left);
    if (matches) return *matches;
    if (allowed < limits_.regex_work) return exhausted();
    return limit_error("Matching " + quote(pattern) + " takes too long; avoid repeats within repeats", "regex_work",
                       limits_.regex_work);
}

#else

Result<bool> RegexMatcher::match(std::string_view /*pattern*/, std::string_view /*text*/) {
    return Error{Code::execution_error,
                 "No pattern can be checked: this build has no PCRE2 (IMA2UI_WITH_PCRE2), and the host gave no "
                 "ClientOptions::match_regex."};
}

#endif

void RegexMatcher::recover() {
    constexpr std::size_t parts = 100;
    reserve_ += std::min(limits_.regex_total_work - reserve_, limits_.regex_total_work / parts + 1);
}

}  // namespace ima2ui::detail
