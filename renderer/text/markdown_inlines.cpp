// Emphasis, code spans, formulas and links. One pass finds the tokens, pairing gives delimiters their meaning, and a
// second pass writes the spans. Every search ahead is bounded or is made once.

#include "renderer/text/markdown_inlines.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "protocol/base/characters.hpp"
#include "protocol/base/web_address.hpp"
#include "renderer/text/formulas.hpp"
#include "renderer/text/unicode.hpp"

namespace ima2ui::text {
namespace {

using detail::npos;
constexpr std::size_t most_backticks = 16;
constexpr std::size_t most_parentheses = 8;

bool is_alphanumeric(char c) { return detail::is_letter(c) || detail::is_digit(c); }
bool is_sign(char32_t code) { return code > ' ' && code < 0x7F && !is_alphanumeric(static_cast<char>(code)); }
bool begins_extension(std::string_view text) { return text.size() > 1 && text[0] == '.' && is_alphanumeric(text[1]); }
bool is_gap(char32_t code) { return code <= ' ' || code == 0xA0 || code == 0x3000; }

bool is_wide_punctuation(char32_t code) {
    return std::u32string_view(U"«»–—‘’“”…、。「」『』（），：；！？").find(code) != std::u32string_view::npos;
}

bool has_web_scheme(std::string_view text) {
    return detail::starts_in_any_case(text, "https://") || detail::starts_in_any_case(text, "http://");
}

bool is_web_address(std::string_view text) {
    return text.size() <= most_address_bytes && !detail::web_host(text).empty() &&
           std::ranges::none_of(text, detail::is_space);
}

/// Whether CJK text that has ended a host's name goes on with that name, as in `www.例.jp` and `my会社.jp`.
bool continues_host(std::string_view host, std::string_view rest) {
    const std::size_t size = rest.size();
    while (!rest.empty()) {
        const auto [code, code_size] = first_character(rest);
        if (!is_cjk(code) || is_gap(code) || is_wide_punctuation(code) || is_cjk_punctuation(code)) break;
        rest.remove_prefix(code_size);
    }
    if (rest.size() == size || host.find_first_of("/:?#") != npos) return false;
    return host.ends_with('.') || (rest.size() > 1 && rest[0] == '.' && is_alphanumeric(rest[1]));
}

/// An address in running text, without the punctuation of its sentence. CJK text may follow it without a space, so
/// such letters belong to it only in a part that they begin, as in `/wiki/東京` and `?q=한국`.
std::string_view bare_address(std::string_view text) {
    const std::size_t host_begin = text.find("//") + 2;
    std::size_t size = 0;
    std::size_t depth = 0;
    bool is_in_cjk_part = false;
    while (size < text.size()) {
        const auto [code, code_size] = first_character(text.substr(size));
        if (is_gap(code) || is_wide_punctuation(code) || is_cjk_punctuation(code)) break;
        if (std::u32string_view(U"/=#?&").find(code) != npos) is_in_cjk_part = false;
        // Japanese goes on with a particle in hiragana.
        if (code >= 0x3041 && code <= 0x309F) break;
        if (is_cjk(code) && !is_in_cjk_part) {
            const bool ends_host = size <= host_begin || text.substr(0, size).find('/', host_begin) == size - 1;
            if (ends_host || std::string_view("/=#").find(text[size - 1]) == npos) break;
            is_in_cjk_part = true;
        }
        if (code == '<' || code == '>' || code == '"' || code == '`') break;
        if (code == '(' || code == '[') ++depth;
        if ((code == ')' || code == ']') && depth-- == 0) break;
        size += code_size;
    }
    // A link to the first part of a host's name would lead to another host.
    if (continues_host(text.substr(host_begin, size - host_begin), text.substr(size)))
        return text.substr(0, host_begin);
    return text.substr(0, text.substr(0, size).find_last_not_of(".,:;!?*_~'") + 1);
}

struct Destination {
    std::string_view address;
    /// With the parentheses and any title.
    std::size_t size = 0;
};

/// Reads `(address "title")`.
std::optional<Destination> link_destination(std::string_view text) {
    if (!text.starts_with('(')) return {};
    const std::size_t begin = text.find_first_not_of(' ', 1);
    std::size_t end = begin;
    for (std::size_t depth = 0; end < text.size() && !detail::is_space(text[end]); ++end) {
        if (text[end] == '(' && ++depth > most_parentheses) return {};
        if (text[end] == ')' && depth-- == 0) break;
    }
    std::size_t close = text.find_first_not_of(' ', end);
    if (close != npos && (text[close] == '"' || text[close] == '\'')) {
        close = text.find(text[close], close + 1);
        if (close != npos) ++close;
    }
    if (close >= text.size() || text[close] != ')') return {};
    std::string_view address = text.substr(begin, end - begin);
    if (address.starts_with('<') && address.ends_with('>')) address = address.substr(1, address.size() - 2);
    return Destination{address, close + 1};
}

/// Reads `&amp;` or `&#8594;`.
std::optional<Character> entity(std::string_view text) {
    constexpr std::size_t longest = 10;
    constexpr auto names = std::to_array<std::pair<std::string_view, char32_t>>(
        {{"amp", '&'},     {"lt", '<'},    {"gt", '>'},     {"quot", '"'},   {"apos", '\''},
         {"nbsp", 0xA0},   {"copy", U'©'}, {"reg", U'®'},   {"trade", U'™'}, {"deg", U'°'},
         {"middot", U'·'}, {"bull", U'•'}, {"times", U'×'}, {"ndash", U'–'}, {"mdash", U'—'},
         {"hellip", U'…'}, {"larr", U'←'}, {"rarr", U'→'},  {"euro", U'€'},  {"pound", U'£'}});
    const std::size_t end = text.substr(0, longest).find(';');
    if (end == npos) return {};
    std::string_view name = text.substr(1, end - 1);
    for (const auto& [known, code] : names) {
        if (name == known) return Character{code, end + 1};
    }
    if (!name.starts_with('#')) return {};
    const bool is_hex = name.starts_with("#x") || name.starts_with("#X");
    name.remove_prefix(is_hex ? 2 : 1);
    std::uint32_t code = 0;
    const char* stop = std::from_chars(name.data(), name.data() + name.size(), code, is_hex ? 16 : 10).ptr;
    const bool is_printable = code >= ' ' && (code < 0x7F || code >= 0xA0) && !detail::is_surrogate(code);
    if (stop != name.data() + name.size() || !is_printable || code > 0x10FFFF) return {};
    return Character{code, end + 1};
}

/// A word is a path if it has two slashes, a drive, or a backslash before a letter. A path shows as written.
struct Word {
    std::size_t size = 0;
    bool is_path = false;
    /// Of a path: what lies between any emphasis and punctuation at its ends.
    std::size_t core_begin = 0;
    std::size_t core_end = 0;
};

/// The start of what is recognised before paths are: code, an address, a link's destination or a line break.
bool starts_construct(std::string_view text, char before) {
    if (text[0] == '<') return text.starts_with("<br") || has_web_scheme(text.substr(1));
    if (text[0] == 'h') return has_web_scheme(text) && !is_alphanumeric(before);
    return text[0] == '`' || text.starts_with("](");
}

/// At least one character long.
Word first_word(std::string_view text) {
    Word word;
    std::size_t slashes = 0;
    for (char before = ' '; word.size < text.size(); before = text[word.size - 1]) {
        const std::string_view rest = text.substr(word.size);
        const auto [code, size] = first_character(rest);
        const bool is_ascii = code < 0x80;
        const bool is_break = is_gap(code) || (!is_ascii && is_wide_punctuation(code));
        if (before == '\\' && !is_break && (!is_ascii || detail::is_letter(rest[0]))) word.is_path = true;
        if (is_break || (is_ascii ? starts_construct(rest, before) : is_cjk(code))) {
            if (word.size == 0) return {size};
            break;
        }
        const bool starts_with_drive =
            is_ascii && detail::is_letter(rest[0]) && !is_alphanumeric(before) && rest.substr(1).starts_with(":\\");
        if (starts_with_drive) word.is_path = true;
        if (code == '/' && ++slashes == 2) word.is_path = true;
        word.size += size;
    }
    if (!word.is_path) return word;
    text = text.substr(0, word.size);
    word.core_begin = text.find_first_not_of("*_~([\"'");
    text = text.substr(0, text.find_last_not_of(".,:;!?)]\"'") + 1);
    if (text.ends_with("'s")) text.remove_suffix(2);
    word.core_end = text.find_last_not_of("*_~.,:;!?)]\"'") + 1;
    return word;
}

struct Token {
    enum class Kind : std::uint8_t { text, code, character, footnote, address, link_start, link_end };

    /// Of a delimiter: the signs that pairing has left over.
    std::string_view text{};
    Kind kind = Kind::text;
    /// A character's code, a footnote's number, or a link's index.
    std::uint32_t value = 0;
    /// How many of each a delimiter opens, less those that it closes.
    int bold = 0;
    int italic = 0;
    int strike = 0;
};

struct Delimiter {
    std::size_t token;
    char sign;
    std::size_t size;
    bool can_open;
    bool can_close;
    /// Where it may be the first or last sign of a path, as in `_Dev/a/b` and `a/b/*`: the end of that path. Else 0.
    std::size_t path_end;
};

class InlineParser {
public:
    InlineParser(std::string_view source, Document& document, References& references)
        : source_(source), document_(document), references_(references) {}

    void parse() {
        while (at_ < source_.size()) {
            if (!read_markup()) ++at_;
        }
        take(0, {});
        pair_delimiters(0);
        write();
    }

private:
    struct Bracket {
        std::size_t token;
        std::size_t first_delimiter;
    };

    std::string_view rest() const { return source_.substr(at_); }
    std::size_t run_at(std::size_t at) const {
        return std::min(source_.find_first_not_of(source_[at], at), source_.size()) - at;
    }

    /// Ends the plain text so far, and puts a token in place of the next `size` bytes.
    bool take(std::size_t size, const Token& token) {
        if (plain_from_ < at_) tokens_.push_back({source_.substr(plain_from_, at_ - plain_from_)});
        tokens_.push_back(token);
        plain_from_ = at_ += size;
        return true;
    }

    bool read_markup() {
        // A code span or an address may have taken in the one that was found.
        if (at_ > formula_.begin) formula_ = next_formula(source_, at_);
        if (at_ == formula_.begin) return take(formula_.end - at_, {formula_.shown, Token::Kind::code});
        if (at_ >= word_begin_ + word_.size) {
            word_begin_ = at_;
            word_ = may_have_paths_ ? first_word(rest().substr(0, formula_.begin - at_)) : Word{source_.size()};
        }
        if (word_.is_path) {
            const bool is_in_core = at_ >= word_begin_ + word_.core_begin && at_ < word_begin_ + word_.core_end;
            if (is_in_core && std::string_view("\\/_*~&").find(source_[at_]) != npos) return false;
        }
        switch (source_[at_]) {
            case '\\': return read_escape();
            case '`': return read_code();
            case '/': return read_wildcard();
            case '_': return read_wildcard() || read_delimiter();
            case '*':
            case '~': return read_delimiter();
            case '!': return rest().starts_with("![") && open_bracket(2);
            case '[': return read_footnote() || read_citation() || open_bracket(1);
            case ']': return close_bracket();
            case '<': return read_angle();
            case '&': return read_entity();
            case 'h': return read_address();
            default: return false;
        }
    }

    /// Only signs that mean something here can be escaped, so that `C:\.cache` keeps its backslash.
    bool read_escape() {
        const std::string_view next = rest().substr(1, 1);
        const bool follows_digit = at_ > 0 && detail::is_digit(source_[at_ - 1]);
        if (next.empty() || (next == "." ? !follows_digit : next != "\n" && !is_sign(next[0]))) return false;
        return take(2, {next});
    }

    bool read_entity() {
        const auto character = entity(rest());
        return character && take(character->size, {.kind = Token::Kind::character, .value = character->code});
    }

    bool read_code() {
        const std::size_t size = run_at(at_);
        const std::size_t end =
            size <= most_backticks && !is_unclosed_.at(size) ? find_backticks(at_ + size, size) : npos;
        if (end == npos) {
            at_ += size;
            return true;
        }
        std::string_view code = source_.substr(at_ + size, end - at_ - size);
        if (code.size() > 2 && code.front() == ' ' && code.back() == ' ') code = code.substr(1, code.size() - 2);
        return take(end + size - at_, {code, Token::Kind::code});
    }

    std::size_t find_backticks(std::size_t from, std::size_t size) {
        for (std::size_t at = source_.find('`', from); at != npos; at = source_.find('`', at + run_at(at))) {
            if (run_at(at) == size) return at;
        }
        is_unclosed_.at(size) = true;
        return npos;
    }

    /// The stars of `art/**/*.png` and `rock_*_n.dds` stand for parts of a file's name.
    bool read_wildcard() {
        const std::size_t size = rest().starts_with("/**") ? 3 : 2;
        if (rest().substr(1, 1) != "*") return false;
        const std::string_view after = rest().substr(size);
        if (!after.starts_with('_') && !after.starts_with(source_[at_]) && !begins_extension(after)) return false;
        at_ += size + (after.starts_with('_') ? 1 : 0);
        return true;
    }

    bool read_delimiter() {
        const char sign = source_[at_];
        const std::size_t size = run_at(at_);
        const char32_t before = at_ == 0 ? U' ' : last_character(source_.substr(0, at_));
        const char32_t after = at_ + size == source_.size() ? U' ' : first_character(rest().substr(size)).code;
        const auto is_edge = [](char32_t code) { return is_gap(code) || is_sign(code) || is_wide_punctuation(code); };
        const auto is_digit = [](char32_t code) { return code >= '0' && code <= '9'; };
        bool can_open = !is_gap(after);
        bool can_close = !is_gap(before);
        if (sign == '_') {
            can_open = can_open && is_edge(before);
            // `__init__.py` and `__call__(self)` are names.
            can_close = can_close && is_edge(after) && after != '(' && !begins_extension(rest().substr(size));
        } else if (size == 1) {
            can_open = can_open && (!is_sign(after) || is_edge(before));
            can_close = can_close && (!is_sign(before) || is_edge(after));
        }
        // "2*3*4" is a product, and "~5" an estimate.
        const bool is_literal = (is_digit(before) && is_digit(after)) || (sign == '~' && size != 2) || size > 3;
        const auto is_slash = [](char32_t code) { return code == '/' || code == '\\'; };
        const bool may_be_in_path =
            word_.is_path && (sign == '_' || is_slash(before) || is_slash(after) || (after == '.' && !can_close));
        const std::size_t path_end = may_be_in_path ? word_begin_ + word_.size : 0;
        take(size, {rest().substr(0, size)});
        if (is_literal) return true;
        delimiters_.push_back({tokens_.size() - 1, sign, size, can_open, can_close, path_end});
        if (sign == '*' && can_close && open_stars_ > 0) {
            open_stars_ -= std::min(size, open_stars_);
        } else if (sign == '*' && can_open) {
            open_stars_ += size;
        }
        return true;
    }

    bool read_footnote() {
        const auto use = open_stars_ > 0 ? Footnotes::Use::mark_in_emphasis : Footnotes::Use::mark;
        const auto label = references_.footnotes.read(rest(), use);
        return label && take(label->size, {.kind = Token::Kind::footnote, .value = label->number});
    }

    /// `[2]` is a link to the second source, unless it is the label of a link of its own.
    bool read_citation() {
        if (references_.sources.size() == 0) return false;
        std::size_t number = 0;
        const char* stop = std::from_chars(source_.data() + at_ + 1, source_.data() + source_.size(), number).ptr;
        const std::string_view after = source_.substr(static_cast<std::size_t>(stop - source_.data()));
        if (number == 0 || !after.starts_with(']') || after.starts_with("](")) return false;
        const auto [cited, is_new] = references_.cited.try_emplace(number, none);
        if (const std::string_view address = references_.sources[number - 1]["url"].string();
            is_new && is_web_address(address)) {
            cited->second = add_link(address);
        }
        const std::string_view mark = rest().substr(0, rest().size() - after.size() + 1);
        return cited->second != none && take(mark.size(), {mark, Token::Kind::address, cited->second});
    }

    bool open_bracket(std::size_t size) {
        take(size, {rest().substr(0, size)});
        brackets_.push_back({tokens_.size() - 1, delimiters_.size()});
        return true;
    }

    /// A picture becomes a link to it. What does not lead to the web leaves only its label.
    bool close_bracket() {
        if (brackets_.empty()) return false;
        const Bracket bracket = brackets_.back();
        brackets_.pop_back();
        const auto destination = link_destination(rest().substr(1));
        if (!destination) return false;
        const bool is_web = is_web_address(destination->address);
        // "handlers[0](event)" is code, not a link.
        const char* start = tokens_[bracket.token].text.data();
        if (!is_web && start != source_.data() && (is_alphanumeric(start[-1]) || start[-1] == ']')) return false;
        const bool has_label = tokens_.size() - 1 > bracket.token || plain_from_ < at_;
        tokens_[bracket.token] = {.text = has_label ? "" : destination->address,
                                  .kind = Token::Kind::link_start,
                                  .value = is_web ? add_link(destination->address) : none};
        pair_delimiters(bracket.first_delimiter);
        return take(1 + destination->size, {.kind = Token::Kind::link_end});
    }

    bool read_angle() {
        for (const std::string_view tag : {"<br>", "<br/>", "<br />"}) {
            if (rest().starts_with(tag)) return take(tag.size(), {"\n"});
        }
        const std::size_t end = rest().find_first_of("<> \n", 1);
        if (end == npos || rest()[end] != '>' || !is_web_address(rest().substr(1, end - 1))) return false;
        return take_address(rest().substr(1, end - 1), end + 1);
    }

    bool read_address() {
        if (!has_web_scheme(rest()) || (at_ > 0 && is_alphanumeric(source_[at_ - 1]))) return false;
        const std::string_view address = bare_address(rest());
        return is_web_address(address) ? take_address(address, address.size()) : take(address.size(), {address});
    }

    bool take_address(std::string_view address, std::size_t size) {
        return take(size, {address, Token::Kind::address, add_link(address)});
    }

    std::uint32_t add_link(std::string_view address) {
        document_.links.emplace_back(address);
        return count_of(document_.links) - 1;
    }

    /// CommonMark's "process emphasis", for the delimiters from `first` on, which are then forgotten.
    void pair_delimiters(std::size_t first) {
        std::vector<Delimiter> openers;
        // For each kind of closer, how many openers are known not to fit it.
        std::array<std::size_t, 36> floors{};
        for (std::size_t i = first; i < delimiters_.size(); ++i) {
            const Delimiter& closer = delimiters_[i];
            Token& closing = tokens_[closer.token];
            const std::size_t sign = std::string_view("*_~").find(closer.sign);
            std::size_t& floor =
                floors.at((closer.path_end != 0 ? 18 : 0) + sign * 6 + closer.size % 3 * 2 + (closer.can_open ? 1 : 0));
            while (closer.can_close && !closing.text.empty()) {
                std::size_t count = openers.size();
                while (count > floor && !fits(openers[count - 1], closer)) --count;
                if (count <= floor) {
                    floor = openers.size();
                    break;
                }
                Token& opening = tokens_[openers[count - 1].token];
                pair(opening, closing);
                openers.resize(opening.text.empty() ? count - 1 : count);
                for (std::size_t& other : floors) other = std::min(other, openers.size());
            }
            if (closer.can_open && !closing.text.empty()) openers.push_back(closer);
        }
        delimiters_.resize(first);
    }

    static bool fits(const Delimiter& opener, const Delimiter& closer) {
        const bool is_ambiguous = (opener.can_close || closer.can_open) && opener.size + closer.size == 3;
        const bool joins_two_paths = opener.path_end != 0 && closer.path_end != 0 && opener.path_end != closer.path_end;
        return opener.sign == closer.sign && !is_ambiguous && !joins_two_paths;
    }

    static void pair(Token& opening, Token& closing) {
        const std::size_t size = std::min({opening.text.size(), closing.text.size(), std::size_t{2}});
        int Token::* const mark = opening.text[0] == '~' ? &Token::strike : size == 2 ? &Token::bold : &Token::italic;
        ++(opening.*mark);
        --(closing.*mark);
        opening.text.remove_suffix(size);
        closing.text.remove_suffix(size);
    }

    void write() {
        Token open;
        // Of links within links, the outermost counts.
        std::size_t link_depth = 0;
        std::uint32_t link = none;
        std::string made;
        for (const Token& token : tokens_) {
            if (token.kind == Token::Kind::link_start && link_depth++ == 0) link = token.value;
            if (token.kind == Token::Kind::link_end && --link_depth == 0) link = none;
            const auto passes = [&](int Token::* mark) {
                const int before = open.*mark;
                open.*mark += token.*mark;
                return before > 0 && open.*mark > 0;
            };
            const Marks marks{passes(&Token::bold), passes(&Token::italic), passes(&Token::strike),
                              token.kind == Token::Kind::code, token.kind == Token::Kind::footnote};
            std::string_view text = token.text;
            if (token.kind == Token::Kind::character) {
                made.clear();
                append_character(made, token.value);
                text = made;
            } else if (token.kind == Token::Kind::footnote) {
                made = footnote_text(token.value);
                text = made;
            }
            document_.append(text, marks, token.kind == Token::Kind::address && link == none ? token.value : link);
        }
    }

    std::string_view source_;
    Document& document_;
    References& references_;
    Formula formula_ = next_formula(source_, 0);
    std::size_t at_ = 0;
    std::size_t plain_from_ = 0;
    /// Stars that may have opened emphasis, less those that may have closed it.
    std::size_t open_stars_ = 0;
    bool may_have_paths_ = source_.find('/') != npos || source_.find('\\') != npos;
    std::size_t word_begin_ = 0;
    Word word_;
    std::vector<Token> tokens_;
    std::vector<Delimiter> delimiters_;
    std::vector<Bracket> brackets_;
    /// By length: no such run of backticks lies ahead.
    std::array<bool, most_backticks + 1> is_unclosed_{};
};

}  // namespace

void parse_inlines(std::string_view source, Document& document, References& references) {
    InlineParser(source, document, references).parse();
}

}  // namespace ima2ui::text
