#include "catalog/views/data/row_matching.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

namespace ima2ui::views {
namespace {

/// Numbers change as a row lives on, far more often than its texts do.
std::string texts_of(const Value& row) {
    std::vector<std::string> texts;
    for (const auto& [key, value] : row.members()) {
        if (value.is_string()) texts.push_back(key.json() + value.json());
    }
    std::ranges::sort(texts);
    std::string all;
    for (const std::string& text : texts) all += text;
    return all;
}

std::string name_of_row(const Value& row) {
    for (const std::string_view key : {"id", "key", "name", "title", "label"}) {
        if (row[key].is_string() || row[key].is_number()) return row[key].json();
    }
    for (const auto& member : row.members()) {
        if (member.value.is_string()) return member.key.json() + member.value.json();
    }
    return {};
}

std::size_t count_differences(const Value& one, const Value& other) {
    std::size_t count = 0;
    for (const auto& [key, value] : one.members()) count += value == other[key.string()] ? 0 : 1;
    return count;
}

class RowMatcher {
public:
    RowMatcher(const Value& before, const Value& after)
        : before_(before), after_(after), places_(before.size()), is_taken_(after.size()) {}

    std::vector<std::optional<std::size_t>> run() {
        match_untouched();
        match_equal();
        match_unique(texts_of);
        match_unique(name_of_row);
        match_in_place();
        return std::move(places_);
    }

private:
    struct Alike {
        std::vector<std::size_t> before;
        std::vector<std::size_t> after;
    };
    using Groups = std::unordered_map<std::string, Alike>;

    /// A row that was removed by its path leaves a hole.
    bool is_open(std::size_t row) const { return !places_[row] && before_[row].is_defined(); }
    bool is_free(std::size_t row) const { return !is_taken_[row] && after_[row].is_defined(); }
    void match(std::size_t from, std::size_t to) {
        places_[from] = to;
        is_taken_[to] = true;
    }

    void match_untouched() {
        for (std::size_t i = 0; i < std::min(before_.size(), after_.size()); ++i) {
            if (before_[i].is_object() && before_[i].same(after_[i])) match(i, i);
        }
    }

    /// Rows that look alike are matched in order. If one of them is gone, there is no telling which.
    void match_equal() {
        Groups groups;
        for (std::size_t i = 0; i < before_.size(); ++i) {
            if (is_open(i)) groups[before_[i].json()].before.push_back(i);
        }
        for (std::size_t i = 0; i < after_.size() && !groups.empty(); ++i) {
            if (is_free(i)) groups[after_[i].json()].after.push_back(i);
        }
        for (const auto& [json, alike] : groups) {
            for (std::size_t i = 0; alike.after.size() >= alike.before.size() && i < alike.before.size(); ++i)
                match(alike.before[i], alike.after[i]);
        }
    }

    /// Matches rows by a trait that is unique both before and after.
    void match_unique(std::string (*trait)(const Value&)) {
        bool is_needed = false;
        for (std::size_t i = 0; i < before_.size(); ++i) is_needed = is_needed || is_open(i);
        if (!is_needed) return;
        Groups groups;
        for (std::size_t i = 0; i < before_.size(); ++i) groups[trait(before_[i])].before.push_back(i);
        for (std::size_t i = 0; i < after_.size(); ++i) groups[trait(after_[i])].after.push_back(i);
        for (const auto& [key, alike] : groups) {
            if (key.empty() || alike.before.size() != 1 || alike.after.size() != 1) continue;
            if (is_open(alike.before[0]) && is_free(alike.after[0])) match(alike.before[0], alike.after[0]);
        }
    }

    void match_in_place() {
        if (before_.size() != after_.size()) return;
        std::size_t rewritten = 0;
        for (std::size_t i = 0; i < before_.size(); ++i) {
            if (places_[i] && *places_[i] != i) return;
            rewritten += before_[i].same(after_[i]) ? 0 : 1;
        }
        for (std::size_t i = 0; i < before_.size(); ++i) {
            if (!is_open(i) || !is_free(i) || !before_[i].is_object()) continue;
            // As when the user renames it in a field.
            const bool has_one_edit = rewritten == 1 && before_.size() > 1 && before_[i].size() > 1 &&
                                      count_differences(before_[i], after_[i]) == 1;
            if (has_one_edit || texts_of(before_[i]) == texts_of(after_[i])) match(i, i);
        }
    }

    const Value& before_;
    const Value& after_;
    std::vector<std::optional<std::size_t>> places_;
    std::vector<bool> is_taken_;
};

}  // namespace

std::vector<std::optional<std::size_t>> match_rows(const Value& before, const Value& after) {
    return RowMatcher(before, after).run();
}

}  // namespace ima2ui::views
