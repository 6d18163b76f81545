#include "protocol/regex.hpp"

#include <algorithm>
#include <charconv>

#include "protocol/characters.hpp"
#include "protocol/report.hpp"

#ifdef IMA2UI_WITH_PCRE2
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#endif

namespace ima2ui::detail {
namespace {

#ifdef IMA2UI_WITH_PCRE2

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// PCRE2's own match limit starts afresh at each position of the text, which lets a search be quadratic. A callout
/// before every item counts the steps and the characters covered over the whole search.
struct Work {
    std::size_t left = 0;
    std::size_t position = 0;

    static int spend(pcre2_callout_block* block, void* data) {
        Work& work = *static_cast<Work*>(data);
        const std::size_t now = block->current_position;
        const std::size_t cost = 1 + (now > work.position ? now - work.position : 0);
        if (cost > work.left) return PCRE2_ERROR_MATCHLIMIT;
        work = {work.left - cost, now};
        return 0;
    }
};

PCRE2_SPTR code_units(std::string_view text) { return reinterpret_cast<PCRE2_SPTR>(text.empty() ? "" : text.data()); }

constexpr std::uint32_t first_surrogate = 0xD800;
/// ECMAScript matches UTF-16 units, and PCRE2 has no surrogates. For a pattern that names one, every unit from the
/// first of them on is moved up by this much, in the pattern and in the text, which keeps ranges as they are.
constexpr std::uint32_t unit_shift = 0x10000;

/// The number in a `\uXXXX` at the start of the text, or 0.
std::uint32_t escaped_unit(std::string_view text) {
    std::uint32_t unit = 0;
    if (text.size() >= 6 && text.starts_with("\\u")) std::from_chars(text.data() + 2, text.data() + 6, unit, 16);
    return unit;
}

bool names_surrogate(std::string_view pattern) {
    for (std::size_t at = pattern.find('\\'); at != npos; at = pattern.find('\\', at + 2)) {
        if ((escaped_unit(pattern.substr(at)) & ~0x7FFU) == first_surrogate) return true;
    }
    return false;
}

void append_shifted(std::string& out, std::uint32_t unit) {
    out += '\xF0';
    for (const unsigned bits : {12U, 6U, 0U}) out += static_cast<char>(0x80U | ((unit + unit_shift) >> bits & 0x3FU));
}

std::string with_shifted_units(std::string_view text) {
    std::string out;
    while (!text.empty()) {
        const auto first = static_cast<unsigned char>(text[0]);
        const std::string_view bytes = text.substr(0, first >= 0xF0 ? 4 : first >= 0xEE ? 3 : 1);
        text.remove_prefix(bytes.size());
        std::uint32_t code = first & 0x0FU;
        for (const char next : bytes.substr(1)) code = code << 6U | (static_cast<unsigned char>(next) & 0x3FU);
        if (bytes.size() == 4) append_shifted(out, first_surrogate + ((code - 0x10000) >> 10U));
        if (bytes.size() >= 3) append_shifted(out, bytes.size() == 4 ? 0xDC00 + (code & 0x3FFU) : code);
        if (bytes.size() < 3) out += bytes;
    }
    return out;
}

bool begins_with_set(std::string_view text) {
    return text.size() >= 2 && text[0] == '\\' && std::string_view("dDsSwW").find(text[1]) != npos;
}

void append_escape(std::string& out, char letter, bool is_in_class) {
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
        if (shifts_units && escaped_unit(rest) >= first_surrogate) {
            append_shifted(out, escaped_unit(rest));
            i += 5;
        } else if (c == '\\' && rest.size() > 1) {
            append_escape(out, pattern[++i], is_in_class);
        } else {
            // `[\w-.]` has no range, `[[:a:]]` no POSIX class and `a{,3}` no repeat.
            if (is_in_class ? c == '[' || (c == '-' && is_beside_set) : rest.starts_with("{,")) out += '\\';
            out += c;
            is_in_class = is_in_class ? c != ']' : c == '[';
        }
    }
    return out;
}

Result<bool> built_in_match(std::string_view pattern, std::string_view text, const Limits& limits) {
    // The options under which PCRE2 reads a pattern as ECMAScript does (pcre2compat, pcre2api).
    constexpr std::uint32_t flags = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_ALT_BSUX | PCRE2_DOLLAR_ENDONLY |
                                    PCRE2_MATCH_UNSET_BACKREF | PCRE2_ALLOW_EMPTY_CLASS | PCRE2_NEVER_BACKSLASH_C |
                                    PCRE2_AUTO_CALLOUT;
    constexpr std::uint32_t heap_kibibytes = 64 * 1024;
    const Owned<pcre2_compile_context> syntax(pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
    pcre2_set_compile_extra_options(syntax.get(), PCRE2_EXTRA_BAD_ESCAPE_IS_LITERAL | PCRE2_EXTRA_ALT_BSUX);
    pcre2_set_newline(syntax.get(), PCRE2_NEWLINE_ANYCRLF);
    const bool shifts_units = names_surrogate(pattern);
    const std::string escaped =
        shifts_units ? translated(with_shifted_units(pattern), true) : translated(pattern, false);
    const std::string units = shifts_units ? with_shifted_units(text) : std::string();
    if (shifts_units) text = units;
    int problem = 0;
    PCRE2_SIZE offset = 0;
    const Owned<pcre2_code> code(
        pcre2_compile(code_units(escaped), escaped.size(), flags, &problem, &offset, syntax.get()), pcre2_code_free);
    if (!code) {
        std::array<PCRE2_UCHAR, 160> cause{};
        const int length = pcre2_get_error_message(problem, cause.data(), cause.size());
        return Error{Code::expression_error, "The pattern " + quote(pattern) + " is not a regular expression: " +
                                                 std::string(cause.begin(), cause.begin() + std::max(length, 0)) + "."};
    }
    const Owned<pcre2_match_data> match(pcre2_match_data_create(1, nullptr), pcre2_match_data_free);
    const Owned<pcre2_match_context> context(pcre2_match_context_create(nullptr), pcre2_match_context_free);
    Work work{.left = limits.regex_work};
    pcre2_set_callout(context.get(), Work::spend, &work);
    pcre2_set_heap_limit(context.get(), heap_kibibytes);
    const int outcome = pcre2_match(code.get(), code_units(text), text.size(), 0, 0, match.get(), context.get());
    if (outcome >= PCRE2_ERROR_NOMATCH) return outcome >= 0;
    return limit_error("Matching " + quote(pattern) + " takes too long; avoid repeats within repeats", "regex_work",
                       limits.regex_work);
}

#else

Result<bool> built_in_match(std::string_view /*pattern*/, std::string_view /*text*/, const Limits& /*limits*/) {
    return Error{Code::expression_error, "This build has no PCRE2, and the host gave no ClientOptions::match_regex."};
}

#endif

}  // namespace

Result<bool> match_regex(std::string_view pattern, std::string_view text, const ClientOptions& options) {
    return options.match_regex ? options.match_regex(pattern, text) : built_in_match(pattern, text, options.limits);
}

}  // namespace ima2ui::detail
