#pragma once

#include "protocol/compile/expression_compiler.hpp"

namespace ima2ui::detail {

using Components = std::vector<std::shared_ptr<const Component>>;

/// What a property is taken for where no definition lists it.
const Property& implied_property(std::string_view name, Dialect dialect);

/// A message's `components`, compiled one by one. One without an id is left out, and one of an unknown type has no
/// definition.
struct ComponentBatch {
    Value sources;
    std::size_t line = 0;
    Components compiled{};
    /// Where each id is in `compiled`.
    Value indices{};

    void compile(std::size_t position, const CompileContext& context, Report& report);
};

/// A whole batch at once.
Components compile_components(const Value& sources, std::size_t line, const CompileContext& context, Report& report);

}  // namespace ima2ui::detail
