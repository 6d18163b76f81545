#pragma once

#include <ima2ui/catalog_definition.hpp>

#include <map>

namespace ima2ui::transport {

/// The functions that an agent may call, as a model's tools.
class ModelTools {
public:
    explicit ModelTools(const std::vector<CatalogDefinition>& catalogs);

    /// For a request's `tools`. Undefined if there are none.
    const Value& list() const { return list_; }
    /// The `callRendererFunction` for a call of one, or what to tell the model.
    Result<Value> message_for(const std::string& call_id, const std::string& tool, std::string_view arguments) const;

private:
    struct Target {
        std::string function;
        std::string catalog_id;
        Dialect dialect;
    };

    Value list_;
    std::map<std::string, Target> targets_;
};

}  // namespace ima2ui::transport
