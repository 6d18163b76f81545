#include "protocol/regex.hpp"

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

Result<bool> built_in_match(std::string_view pattern, std::string_view text, const Limits& limits) {
    // The options under which PCRE2 reads a pattern as ECMAScript does (pcre2compat, pcre2api).
    constexpr std::uint32_t flags = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_ALT_BSUX | PCRE2_DOLLAR_ENDONLY |
                                    PCRE2_MATCH_UNSET_BACKREF | PCRE2_ALLOW_EMPTY_CLASS | PCRE2_NEVER_BACKSLASH_C |
                                    PCRE2_AUTO_CALLOUT;
    constexpr std::uint32_t heap_kibibytes = 64 * 1024;
    const Owned<pcre2_compile_context> syntax(pcre2_compile_context_create(nullptr), pcre2_compile_context_free);
    pcre2_set_compile_extra_options(syntax.get(), PCRE2_EXTRA_BAD_ESCAPE_IS_LITERAL);
    // `[\w-.]` is common in forms. ECMAScript reads that hyphen as itself, while PCRE2 refuses it.
    std::string escaped;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
        escaped += pattern[i];
        if (pattern[i] != '\\' || i + 1 == pattern.size()) continue;
        escaped += pattern[++i];
        const bool is_class = std::string_view("dDsSwW").find(pattern[i]) != std::string_view::npos;
        if (is_class && pattern.substr(i + 1, 1) == "-") escaped += '\\';
    }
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
