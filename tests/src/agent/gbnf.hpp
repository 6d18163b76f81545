#pragma once

#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace ima2ui::test {

/// Reads GBNF, and shares nothing with what writes it. A grammar that it cannot read fails the test.
class Gbnf {
public:
    explicit Gbnf(std::string_view text);

    bool admits(std::string_view text) const;
    /// A text that it admits. Most repetitions are short, and characters are mostly signs. The rule `same` gives one
    /// text wherever it is used.
    std::string sample(std::mt19937& random, std::string_view same = {}) const;

private:
    struct Node {
        enum class Kind : std::uint8_t { characters, sequence, choice, repetition, rule };
        Kind kind = Kind::sequence;
        std::vector<Node> parts{};
        std::vector<std::pair<char32_t, char32_t>> ranges{};
        bool is_negated = false;
        std::size_t least = 0;
        std::size_t most = 0;
        std::string name{};

        bool has(char32_t c) const;
    };
    class Reader;
    struct Matching;
    struct Sampling;

    std::set<std::size_t> ends(const Node& node, std::size_t start, Matching& matching) const;
    void write(const Node& node, Sampling& sampling) const;

    std::map<std::string, Node, std::less<>> rules_;
};

}  // namespace ima2ui::test
