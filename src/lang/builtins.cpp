#include "src/lang/builtins.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/value_storage.hpp"
#include "src/lang/operators.hpp"

namespace ima2ui::lang {
namespace {

using Arguments = Builtin::Arguments;

std::size_t count(const Value& array) { return array.is_array() ? array.size() : 0; }

template <typename Combine>
Value fold(const Value& numbers, Budget& budget, Combine combine) {
    Value result = 0;
    for (std::size_t i = 0; i < count(numbers) && budget.spend_on_text(numbers[i].string().size()); ++i) {
        Value number = operand_of(numbers[i], budget);
        if (is_nan(number)) return number;
        result = i == 0 ? std::move(number) : combine(result, number);
    }
    return result;
}

bool is_less(const Value& left, const Value& right) { return std::is_lt(detail::compare_numbers(left, right)); }

/// A gap in a column stays one.
template <typename Change>
Value for_each_number(const Value& numbers, Budget& budget, const Change& change) {
    if (!budget.spend_on_text(numbers.string().size())) return {};
    if (!numbers.is_array()) return change(operand_of(numbers, budget));
    Value changed = Value::array();
    for (const Value& item : numbers.items())
        changed.push(item.is_nothing() && budget.spend() ? nullptr : for_each_number(item, budget, change));
    return changed;
}

/// What "a.b" names in an item, or the item itself for an empty path.
Value field_of(Value item, std::string_view path, Budget& budget) {
    budget.spend_on_text(path.size() + item.string().size());
    while (!path.empty() && !item.is_nothing()) {
        const std::string_view name = path.substr(0, path.find('.'));
        item = member_of(item, name);
        budget.spend_on_text(item.string().size());
        path.remove_prefix(std::min(path.size(), name.size() + 1));
    }
    return item;
}

std::string text_of(const Value& value, Budget& budget) {
    constexpr std::size_t most_compared = std::size_t{1} << 20U;
    std::string text;
    append_text(text, value, most_compared);
    budget.spend_on_text(text.size());
    return text;
}

/// The order of a dictionary, near enough: signs, digits and then letters, whatever their case and Latin accents.
std::string collation_key(std::string_view text) {
    constexpr std::string_view signs = " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$";
    constexpr std::string_view latin_1 = "aaaaaaaceeeeiiiidnooooo\x7Fouuuuyzs";
    std::string key;
    std::string ties;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '\xC3' && i + 1 < text.size()) {
            const auto code = static_cast<unsigned char>(text[++i]);
            key += latin_1[code % latin_1.size()];
            ties += static_cast<char>(3 + code % latin_1.size());
            continue;
        }
        const std::size_t sign = signs.find(c);
        key += sign != std::string_view::npos ? static_cast<char>(1 + sign) : detail::to_lower(c);
        ties += detail::is_upper(c) ? '\2' : '\1';
    }
    return key + '\0' + ties;
}

Value sort(const Arguments& arguments, Budget& budget) {
    const Value& array = arguments[0];
    if (!array.is_array()) return array;
    enum class Rank : std::uint8_t { empty, number, text };
    struct Entry {
        Rank rank;
        Value number;
        std::string text;
        const Value* item;

        bool operator<(const Entry& other) const {
            if (rank != other.rank) return rank < other.rank;
            return rank == Rank::number ? is_less(number, other.number) : text < other.text;
        }
    };
    std::vector<Entry> entries;
    for (const Value& item : array.items()) {
        const Value field = field_of(item, arguments[1].string(), budget);
        if (budget.is_spent()) return {};
        const Value number = detail::to_exact_number(field);
        const std::string text = number.is_defined() ? "" : text_of(field, budget);
        const Rank rank = number.is_defined() ? Rank::number : text.empty() ? Rank::empty : Rank::text;
        entries.push_back({rank, number, collation_key(text), &item});
    }
    std::ranges::stable_sort(entries, [descends = arguments[2] == "desc"](const Entry& left, const Entry& right) {
        return descends ? right < left : left < right;
    });
    Value sorted = Value::array();
    for (const Entry& entry : entries) sorted.push(*entry.item);
    return sorted;
}

Operator comparison_named(const Value& sign) {
    if (sign.is_nothing() || sign == "==") return Operator::equal;
    if (sign == "!=") return Operator::unequal;
    if (sign == "<") return Operator::less;
    if (sign == "<=") return Operator::at_most;
    if (sign == ">") return Operator::greater;
    return sign == ">=" ? Operator::at_least : Operator::none;
}

Value filter(const Arguments& arguments, Budget& budget) {
    const Value& wanted = arguments[3];
    const Operator comparison = comparison_named(arguments[2]);
    const bool searches = arguments[2] == "contains";
    const std::string part = searches ? text_of(wanted, budget) : "";
    Value kept = Value::array();
    for (const Value& item : arguments[0].items()) {
        const Value field = field_of(item, arguments[1].string(), budget);
        if (!budget.spend(wanted.string().size() / sizeof(Value))) return {};
        const std::string text = searches ? text_of(field, budget) : "";
        // A search may compare the part at each place in the text.
        if (!budget.spend(text.size() / 64 * (part.size() / 64))) return {};
        if (searches ? text.find(part) != std::string::npos : compare(comparison, field, wanted, budget))
            kept.push(item);
    }
    return kept;
}

/// Halves go up, as in JavaScript.
Value round(const Arguments& arguments, Budget& budget) {
    const double decimals = operand_of(arguments[1], budget).number();
    if (std::isnan(decimals)) return decimals;
    const double factor = std::pow(10, decimals);
    return for_each_number(arguments[0], budget, [decimals, factor](const Value& number) -> Value {
        if (decimals >= 0 && std::floor(number.number()) == number.number()) return number;
        const double scaled = number.number() * factor;
        const double whole = std::floor(scaled);
        const double rounded = (scaled - whole >= 0.5 ? whole + 1 : whole) / factor;
        return std::isfinite(rounded) ? rounded : number;
    });
}

Value sum(const Arguments& arguments, Budget& budget) {
    return fold(arguments[0], budget,
                [](const Value& one, const Value& other) { return calculate(Operator::add, one, other); });
}

Value average(const Arguments& arguments, Budget& budget) {
    return calculate(Operator::divide, sum(arguments, budget), count(arguments[0]));
}

Value least(const Arguments& arguments, Budget& budget) {
    return fold(arguments[0], budget,
                [](const Value& one, const Value& other) { return std::min(one, other, is_less); });
}

Value greatest(const Arguments& arguments, Budget& budget) {
    return fold(arguments[0], budget,
                [](const Value& one, const Value& other) { return std::max(one, other, is_less); });
}

Value length(const Arguments& arguments, Budget& /*budget*/) { return count(arguments[0]); }
Value first(const Arguments& arguments, Budget& /*budget*/) { return or_null(arguments[0][0]); }
Value last(const Arguments& arguments, Budget& /*budget*/) { return or_null(arguments[0][count(arguments[0]) - 1]); }

Value absolute(const Arguments& arguments, Budget& budget) {
    return for_each_number(arguments[0], budget,
                           [](const Value& number) { return number.number() < 0 ? negated(number) : number; });
}

/// A number that is whole already stays as it is, with all its digits.
Value whole_or(const Value& number, double rounded) { return rounded == number.number() ? number : rounded; }

Value round_down(const Arguments& arguments, Budget& budget) {
    return for_each_number(arguments[0], budget,
                           [](const Value& number) { return whole_or(number, std::floor(number.number())); });
}

Value round_up(const Arguments& arguments, Budget& budget) {
    return for_each_number(arguments[0], budget,
                           [](const Value& number) { return whole_or(number, std::ceil(number.number())); });
}

constexpr std::array<Builtin, 13> table{{{"Count", {"array"}, length},
                                         {"First", {"array"}, first},
                                         {"Last", {"array"}, last},
                                         {"Sum", {"numbers"}, sum},
                                         {"Avg", {"numbers"}, average},
                                         {"Min", {"numbers"}, least},
                                         {"Max", {"numbers"}, greatest},
                                         {"Sort", {"array", "field", "direction"}, sort},
                                         {"Filter", {"array", "field", "operator", "value"}, filter},
                                         {"Round", {"number", "decimals"}, round},
                                         {"Abs", {"number"}, absolute},
                                         {"Floor", {"number"}, round_down},
                                         {"Ceil", {"number"}, round_up}}};

}  // namespace

std::span<const Builtin> builtins() { return table; }

const Builtin* find_builtin(std::string_view name) {
    const auto found = std::ranges::find(table, name, &Builtin::name);
    return found != table.end() ? &*found : nullptr;
}

}  // namespace ima2ui::lang
