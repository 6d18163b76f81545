#include "src/agent/grammar/strings.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/base/characters.hpp"

namespace ima2ui::agent::gbnf {
namespace {

constexpr double longest_string = 1000;
constexpr std::size_t longest_run = 32;

Expr in_quotes(const Expr& content) { return sequence({literal("\""), content, literal("\"")}); }

/// Turns a regular expression into the strings that it matches from end to end.
class PatternReader {
public:
    PatternReader(std::string_view pattern, Rules& rules) : rest_(pattern), rules_(rules) {}

    Expr read() {
        take('^');
        if (rest_.ends_with('$')) rest_.remove_suffix(1);
        const Expr all = alternatives();
        return rest_.empty() ? all : Expr();
    }

private:
    bool take(char c) {
        if (!rest_.starts_with(c)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    char next() { return rest_.empty() ? '\0' : std::exchange(rest_, rest_.substr(1))[0]; }

    /// A string would have to escape the others.
    static bool is_plain(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

    static std::string class_member(char c) {
        constexpr std::string_view hex = "0123456789ABCDEF";
        const auto code = static_cast<unsigned char>(c);
        return {'\\', 'x', hex[code / 16], hex[code % 16]};
    }

    Expr alternatives() {
        std::vector<Expr> options;
        do {
            std::vector<Expr> parts;
            while (!rest_.empty() && rest_[0] != '|' && rest_[0] != ')') parts.push_back(counted(atom()));
            options.push_back(sequence(parts));
        } while (take('|'));
        // A part that was not understood may have hidden where the others start.
        return std::ranges::count(options, Expr()) > 0 ? Expr() : either(options);
    }

    Expr atom() {
        constexpr std::size_t deepest = 16;
        if (take('(')) {
            if (++depth_ > deepest || (take('?') && !take(':'))) return {};
            const Expr inner = alternatives();
            --depth_;
            return take(')') ? rules_.add("group", inner) : Expr();
        }
        if (take('.')) return "[a-zA-Z0-9 _.-]";
        if (std::string_view("^$*+?{").find(rest_[0]) != std::string_view::npos) return {};
        const bool is_class = take('[');
        if (is_class && (take('^') || take(']'))) return {};
        std::string members;
        do {
            const std::string more = characters(is_class ? Within::character_class : Within::pattern);
            if (more.empty()) return {};
            members += more;
        } while (is_class && !take(']'));
        return "[" + members + "]";
    }

    enum class Within : std::uint8_t { pattern, character_class };

    /// One character, a range or an escape, as members of a class.
    std::string characters(Within within) {
        const bool is_escaped = take('\\');
        const char first = next();
        if (is_escaped && (detail::is_letter(first) || detail::is_digit(first)))
            return first == 'd' ? "0-9" : first == 'w' ? "a-zA-Z0-9_" : first == 's' ? " " : "";
        const bool is_range = within == Within::character_class && !rest_.starts_with("-]") && take('-');
        const char last = is_range ? next() : first;
        const auto spans = [&](char c) { return first < c && c < last; };
        if (!is_plain(first) || !is_plain(last) || first > last || spans('"') || spans('\\')) return {};
        return is_range ? class_member(first) + "-" + class_member(last) : class_member(first);
    }

    std::size_t count(std::size_t fallback) {
        if (rest_.empty() || !detail::is_digit(rest_[0])) return fallback;
        std::size_t number = 0;
        while (!rest_.empty() && detail::is_digit(rest_[0]))
            number = std::min<std::size_t>(number * 10 + static_cast<std::size_t>(next() - '0'), 1'000'000);
        return number;
    }

    Expr counted(const Expr& part) {
        if (part.empty()) {
            rest_ = {};
            return {};
        }
        if (take('?')) return maybe(part);
        if (take('*')) return repeated(part, 0, longest_run);
        if (take('+')) return repeated(part, 1, longest_run);
        if (!take('{')) return part;
        const std::size_t least = count(std::string_view::npos / 2);
        const std::size_t most = take(',') ? count(least + longest_run) : least;
        return take('}') ? repeated(part, least, std::min(most, static_cast<std::size_t>(longest_string))) : Expr();
    }

    std::string_view rest_;
    Rules& rules_;
    std::size_t depth_ = 0;
};

/// Nothing for a format that nobody checks.
Expr texts_of_format(std::string_view format, Rules& rules) {
    if (const auto bar = format.find('|'); bar != std::string_view::npos)
        return either({texts_of_format(format.substr(0, bar), rules), texts_of_format(format.substr(bar + 1), rules)});
    if (format == "uri") return R"("http" "s"? "://" [a-z0-9] [a-zA-Z0-9._~:/?#@!&+=%-]{0,300})";
    if (format == "date-time") {
        return sequence(
            {texts_of_format("date", rules), literal("T"), texts_of_format("time", rules), maybe(literal("Z"))});
    }
    if (format == "time") return rules.add("time", R"(([01] [0-9] | "2" [0-3]) (":" [0-5] [0-9]){1,2})");
    if (format != "date") return {};
    // It does not know leap years, so February has 28 days.
    return rules.add("date", R"([12] [0-9]{3} "-" (("0" [1-9] | "1" [0-2]) "-" ("0" [1-9] | "1" [0-9] | "2" [0-8]))"
                             R"( | ("0" [13-9] | "1" [0-2]) "-" ("29" | "30") | ("0" [13578] | "1" [02]) "-31"))");
}

/// What may follow the start that all of `taken` share, which is `length` long.
Expr word_endings(const std::vector<std::string>& taken, std::size_t length, std::string_view signs, Rules& rules) {
    std::map<char, std::vector<std::string>> by_next;
    bool may_end = length > 0;
    for (const std::string& word : taken) {
        if (word.size() == length) may_end = false;
        if (word.size() > length) by_next[word[length]].push_back(word);
    }
    std::vector<Expr> options{may_end ? empty_text : ""};
    std::string others;
    const auto add_range = [&](char first, char last) {
        for (char c = first, start = first; c <= last; ++c) {
            const auto shared = by_next.find(c);
            if (shared != by_next.end()) {
                options.push_back(sequence({literal({&c, 1}), word_endings(shared->second, length + 1, signs, rules)}));
                start = static_cast<char>(c + 1);
            } else if (c == last || by_next.contains(static_cast<char>(c + 1))) {
                others += c == start ? std::string{c} : std::string{start, '-', c};
            }
        }
    };
    add_range('a', 'z');
    add_range('A', 'Z');
    if (length > 0) add_range('0', '9');
    for (const char sign : length > 0 ? signs : "") add_range(sign, sign);
    const Expr rest = rules.add("word-rest", repeated("[a-zA-Z0-9" + std::string(signs) + "]", 0, longest_run));
    if (!others.empty()) options.push_back("[" + others + "] " + rest);
    return rules.add("word", either(options));
}

}  // namespace

Expr strings_for(const Property& property, Rules& rules) {
    const bool has_bounds = property.minimum > 0 || std::isfinite(property.maximum);
    const bool has_pattern = !property.pattern.empty();
    const Expr formatted = texts_of_format(property.format, rules);
    if (has_pattern ? has_bounds || !formatted.empty() : has_bounds && !formatted.empty()) return {};
    if (has_pattern) return rules.add("pattern", in_quotes(PatternReader(property.pattern, rules).read()));
    if (!formatted.empty()) return rules.add(property.format, in_quotes(formatted));

    // A length counts a character past U+FFFF twice.
    const std::string too_wide = std::isfinite(property.maximum) ? R"(\U00010000-\U0010FFFF)" : "";
    const Expr character = rules.add("character", R"([^"\\\x00-\x1F\x7F)" + too_wide + R"(] | "\\" ["\\nt])");
    const auto length = [](double bound) { return static_cast<std::size_t>(std::clamp(bound, 0.0, longest_string)); };
    if (property.minimum > longest_string) return {};
    return rules.add("string", in_quotes(repeated(character, length(property.minimum), length(property.maximum))));
}

Expr format_strings(const Expr& path, Rules& rules) {
    const Expr part = rules.add("format-part", R"([^"\\{\x00-\x1F\x7F] | "\\" ["nt] | "${" )" + path + R"( "}")");
    return rules.add("format-string", in_quotes(repeated(part, 0, static_cast<std::size_t>(longest_string))));
}

Expr words_other_than(const std::vector<std::string>& taken, std::string_view signs, Rules& rules) {
    return word_endings(taken, 0, signs, rules);
}

}  // namespace ima2ui::agent::gbnf
