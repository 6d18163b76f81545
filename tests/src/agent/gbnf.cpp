#include "tests/src/agent/gbnf.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>

#include "protocol/base/unicode.hpp"

namespace ima2ui::test {

/// One rule, which is on one line.
class Gbnf::Reader {
public:
    explicit Reader(std::string_view line) : line_(line), rest_(line) {}

    std::pair<std::string, Node> rule() {
        std::string head = name();
        expect(!head.empty() && take(" ::= "));
        Node body = choice();
        expect(rest_.empty());
        return {std::move(head), std::move(body)};
    }

private:
    using Kind = Node::Kind;

    void expect(bool holds) const {
        if (!holds) FAIL("No GBNF at '" << rest_ << "' in: " << line_);
    }

    bool take(std::string_view text) {
        if (!rest_.starts_with(text)) return false;
        rest_.remove_prefix(text.size());
        return true;
    }

    std::string run_of(std::string_view characters) {
        const std::string_view run = rest_.substr(0, rest_.find_first_not_of(characters));
        rest_.remove_prefix(run.size());
        return std::string(run);
    }

    std::string name() { return run_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"); }

    char32_t character() {
        expect(!rest_.empty());
        if (take("\\n")) return '\n';
        if (const std::size_t digits = take("\\x") ? 2 : take("\\u") ? 4 : take("\\U") ? 8 : 0; digits > 0) {
            const std::string hex(std::exchange(rest_, rest_.substr(digits)).substr(0, digits));
            return static_cast<char32_t>(std::stoul(hex, nullptr, 16));
        }
        if (take("\\")) expect(rest_.find_first_of("\\\"[]") == 0);
        const auto [code, size] = detail::first_character(rest_);
        rest_.remove_prefix(size);
        return code;
    }

    Node choice() {
        Node options{Kind::choice};
        do {
            Node& parts = options.parts.emplace_back();
            for (run_of(" "); !rest_.empty() && rest_[0] != '|' && rest_[0] != ')'; run_of(" "))
                parts.parts.push_back(counted(atom()));
        } while (take("|"));
        return options.parts.size() == 1 ? std::move(options.parts[0]) : std::move(options);
    }

    Node atom() {
        Node node;
        if (take("(")) {
            node = choice();
            expect(take(")"));
        } else if (take("\"")) {
            while (!take("\"")) {
                const char32_t c = character();
                node.parts.push_back({.kind = Kind::characters, .ranges = {{c, c}}});
            }
        } else if (take("[")) {
            node = {.kind = Kind::characters, .is_negated = take("^")};
            while (!take("]")) {
                const char32_t first = character();
                node.ranges.emplace_back(first, !rest_.starts_with("-]") && take("-") ? character() : first);
            }
        } else {
            node = {.kind = Kind::rule, .name = name()};
            expect(!node.name.empty());
        }
        return node;
    }

    /// It takes no '*' or '+', with which a model could go on for ever.
    Node counted(Node part) {
        Node node{.kind = Kind::repetition, .most = 1};
        if (take("{")) {
            node.least = std::stoul(run_of("0123456789"));
            node.most = take(",") ? std::stoul(run_of("0123456789")) : node.least;
            constexpr std::size_t refused_by_llama_cpp = 2000;
            expect(take("}") && node.most < refused_by_llama_cpp);
        } else if (!take("?")) {
            return part;
        }
        node.parts.push_back(std::move(part));
        return node;
    }

    std::string_view line_;
    std::string_view rest_;
};

struct Gbnf::Matching {
    std::string_view text;
    std::map<std::pair<const Node*, std::size_t>, std::set<std::size_t>> known{};
};

struct Gbnf::Sampling {
    std::mt19937& random;
    std::string_view same;
    std::string same_text{};
    std::string text{};

    std::size_t below(std::size_t count) { return random() % count; }
};

bool Gbnf::Node::has(char32_t c) const {
    return std::ranges::any_of(ranges, [&](const auto& range) { return range.first <= c && c <= range.second; }) !=
           is_negated;
}

Gbnf::Gbnf(std::string_view text) {
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (!rules_.insert(Reader(line).rule()).second) FAIL("A second rule of this name: " << line);
    }
}

bool Gbnf::admits(std::string_view text) const {
    Matching matching{text};
    return ends(rules_.at("root"), 0, matching).contains(text.size());
}

/// Each place at which a match that begins at `start` can end.
std::set<std::size_t> Gbnf::ends(const Node& node, std::size_t start, Matching& matching) const {
    const auto advanced = [&](const std::set<std::size_t>& starts, const Node& part) {
        std::set<std::size_t> next;
        for (const std::size_t at : starts) next.merge(ends(part, at, matching));
        return next;
    };
    std::set<std::size_t> found;
    std::set<std::size_t> reached{start};
    switch (node.kind) {
        case Node::Kind::characters:
            if (start < matching.text.size()) {
                const auto [code, size] = detail::first_character(matching.text.substr(start));
                if (node.has(code)) found.insert(start + size);
            }
            break;
        case Node::Kind::sequence:
            for (const Node& part : node.parts) reached = advanced(reached, part);
            return reached;
        case Node::Kind::choice:
            for (const Node& part : node.parts) found.merge(ends(part, start, matching));
            break;
        case Node::Kind::repetition:
            for (std::size_t count = 0; count <= node.most && !reached.empty(); ++count) {
                if (count >= node.least) found.insert(reached.begin(), reached.end());
                if (count < node.most) reached = advanced(reached, node.parts[0]);
            }
            break;
        case Node::Kind::rule: {
            const Node& body = rules_.at(node.name);
            const auto [entry, is_new] = matching.known.try_emplace({&body, start});
            if (is_new) entry->second = ends(body, start, matching);
            return entry->second;
        }
    }
    return found;
}

std::string Gbnf::sample(std::mt19937& random, std::string_view same) const {
    Sampling sampling{random, same};
    write(rules_.at("root"), sampling);
    return sampling.text;
}

void Gbnf::write(const Node& node, Sampling& sampling) const {
    switch (node.kind) {
        case Node::Kind::characters: {
            constexpr std::u32string_view pool =
                U"<>/\\\"'`{}[]()$@#*-=+?:;,.|&!%_~  \t\n\raerzAT09\u00E9\u00A0\u201C\u25C1\u4E2D\uFEFF\U0001F600";
            char32_t c = 0;
            do {
                const auto [first, last] = node.ranges[sampling.below(node.ranges.size())];
                c = node.is_negated ? pool[sampling.below(pool.size())]
                                    : first + static_cast<char32_t>(sampling.below(last - first + 1));
            } while (!node.has(c));
            return detail::append_character(sampling.text, c);
        }
        case Node::Kind::sequence:
            for (const Node& part : node.parts) write(part, sampling);
            return;
        case Node::Kind::choice: return write(node.parts[sampling.below(node.parts.size())], sampling);
        case Node::Kind::repetition: {
            // What may be long, such as a string, goes on more often.
            const std::size_t odds_of_ending = node.most >= 100 ? 6 : 2;
            std::size_t count = node.least;
            while (count < node.most && sampling.below(odds_of_ending) > 0) ++count;
            while (count-- > 0) write(node.parts[0], sampling);
            return;
        }
        case Node::Kind::rule: break;
    }
    const std::size_t start = sampling.text.size();
    if (node.name == sampling.same && !sampling.same_text.empty()) {
        sampling.text += sampling.same_text;
        return;
    }
    write(rules_.at(node.name), sampling);
    if (node.name == sampling.same) sampling.same_text = sampling.text.substr(start);
}

}  // namespace ima2ui::test
