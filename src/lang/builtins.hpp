#pragma once

#include "src/lang/budget.hpp"

namespace ima2ui::lang {

/// A function such as `@Sum`, which takes values and gives one.
struct Builtin {
    static constexpr std::size_t most_arguments = 4;
    using Arguments = std::array<Value, most_arguments>;

    std::string_view name;
    std::array<std::string_view, most_arguments> parameters;
    Value (*body)(const Arguments& arguments, Budget& budget);
};

std::span<const Builtin> builtins();
/// By its name without the '@'. Null if there is none.
const Builtin* find_builtin(std::string_view name);

}  // namespace ima2ui::lang
