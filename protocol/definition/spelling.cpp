#include "protocol/definition/spelling.hpp"

#include <algorithm>

namespace ima2ui {

std::string_view name_of(Dialect dialect) {
    constexpr std::array<std::string_view, 5> versions{"v0.8", "v0.9", "v0.9.1", "v1.0", "1.0"};
    return versions.at(static_cast<std::size_t>(dialect));
}

std::optional<Dialect> dialect_named(std::string_view version) {
    for (const Dialect dialect :
         {Dialect::v0_9, Dialect::v1_0, Dialect::v1_0_candidate, Dialect::v0_9_1, Dialect::v0_8}) {
        if (name_of(dialect) == version) return dialect;
    }
    return std::nullopt;
}

namespace detail {

Value without_wrappers(const Value& value) {
    if (const Value& child = value["@child"]; child.is_defined()) {
        if (value.size() == 1) return child;
        if (value.size() == 2 && value["@path"].is_defined()) {
            return Value::object({{"componentId", child}, {"path", value["@path"]}});
        }
    }
    if (value.size() == 1 && value["@action"].is_defined()) return Value::object({{"event", value["@action"]}});
    if (value.size() == 1 && value["@functionCall"].is_defined()) {
        return Value::object({{"functionCall", value["@functionCall"]}});
    }
    Value result = value;
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) {
        if (Value item = without_wrappers(value[i]); !item.same(value[i])) result.edit(i) = std::move(item);
    }
    for (const auto& [key, member] : value.members()) {
        if (Value plain = without_wrappers(member); !plain.same(member)) result.set(key, std::move(plain));
    }
    return result;
}

bool is_binding(const Value& value, Spelling spelling) {
    return value.size() == 1 && value[spelling.path_key].is_string();
}

bool is_call(const Value& value, Spelling spelling) {
    if (!value[spelling.call_key].is_string()) return false;
    constexpr std::array companions{"args", "returnType", "catalogId", "@catalogId"};
    const auto present = std::ranges::count_if(companions, [&](const char* key) { return value[key].is_defined(); });
    return value.size() == static_cast<std::size_t>(present) + 1;
}

}  // namespace detail
}  // namespace ima2ui
