#include "src/lang/operators.hpp"

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/json_writer.hpp"
#include "protocol/base/pointer.hpp"
#include "protocol/base/value_storage.hpp"

namespace ima2ui::lang {
namespace {

bool is_scalar(const Value& value) { return value.is_string() || value.is_number() || value.is_boolean(); }

bool has_no_value(const Value& value) { return value.is_nothing() || is_nan(value); }

std::partial_ordering order_of(const Value& left, const Value& right, Budget& budget) {
    const Value one = number_of(left);
    const Value other = number_of(right);
    if (!is_nan(one) && !is_nan(other)) return detail::compare_numbers(one, other);
    if (left.is_string() && right.is_string()) return left.string() <=> right.string();
    if (!has_no_value(left) && !has_no_value(right)) budget.note_text_as_number();
    return std::partial_ordering::unordered;
}

/// Two arrays or objects are equal only if they are one and the same, which empty ones cannot show.
bool are_loosely_equal(const Value& left, const Value& right) {
    if (has_no_value(left) || has_no_value(right)) return has_no_value(left) && has_no_value(right);
    if (left.kind() == right.kind()) return is_scalar(left) ? left == right : left.size() > 0 && left.same(right);
    if (left.is_array()) return are_loosely_equal(right, left);
    if (!is_scalar(left)) return false;
    if (right.is_array()) {
        constexpr std::size_t longest_number = 32;
        std::string text;
        append_text(text, right, left.string().size() + longest_number);
        return are_loosely_equal(left, text);
    }
    return is_scalar(right) && std::is_eq(detail::compare_numbers(number_of(left), number_of(right)));
}

Value character_at(std::string_view text, std::size_t index) {
    std::size_t start = 0;
    for (std::size_t end = 1; end <= text.size(); ++end) {
        if (end < text.size() && detail::is_continuation_byte(text[end])) continue;
        if (index-- == 0) return text.substr(start, end - start);
        start = end;
    }
    return {};
}

}  // namespace

bool is_true(const Value& value) { return value.is_object() || detail::is_truthy(value); }

double as_number(const Value& value) {
    return value.is_boolean() ? static_cast<double>(value.boolean()) : detail::to_number(value).value_or(0);
}

void append_text(std::string& out, const Value& value, std::size_t max_size) {
    if (value.is_string()) {
        out += value.string().substr(0, max_size + 1);
    } else if (value.is_array()) {
        for (std::size_t i = 0; i < value.size() && out.size() <= max_size; ++i) {
            if (i > 0) out += ',';
            append_text(out, value[i], max_size);
        }
    } else if (!has_no_value(value) && !value.is_handle()) {
        detail::append_json(out, value, max_size + 1);
    }
}

bool compare(Operator comparison, const Value& left, const Value& right, Budget& budget) {
    switch (comparison) {
        case Operator::equal: return are_loosely_equal(left, right);
        case Operator::unequal: return !are_loosely_equal(left, right);
        case Operator::less: return std::is_lt(order_of(left, right, budget));
        case Operator::at_most: return std::is_lteq(order_of(left, right, budget));
        case Operator::greater: return std::is_gt(order_of(left, right, budget));
        case Operator::at_least: return std::is_gteq(order_of(left, right, budget));
        default: return false;
    }
}

Value member_of(const Value& owner, std::string_view name) {
    if (name == "length" && owner.is_array()) return owner.size();
    if (!owner.is_string()) return detail::child_at(owner, name);
    if (name == "length") return detail::utf16_length(owner.string());
    const std::optional<std::size_t> index = detail::array_index(name);
    return index ? character_at(owner.string(), *index) : Value();
}

}  // namespace ima2ui::lang
