#pragma once

#include <ima2ui/json.hpp>

#include <utility>

namespace sample {

/// What the samples' agents share. They are scripts, not models. Only JSON text passes to and from them, so a socket
/// to a real agent can take their place.
class ScriptedAgent {
public:
    /// What it has written since the last call.
    std::string take_output() { return std::exchange(output_, {}); }

protected:
    void send(std::string_view kind, ima2ui::Value body) {
        output_ += ima2ui::Value::object({{"version", "v1.0"}, {kind, std::move(body)}}).json() + "\n";
    }

    void create(std::string_view surface_id, std::string_view catalog_id, std::string_view components,
                ima2ui::Value data = ima2ui::Value::object()) {
        send("createSurface", ima2ui::Value::object({{"surfaceId", surface_id},
                                                     {"catalogId", catalog_id},
                                                     {"components", *ima2ui::parse_json(components)},
                                                     {"dataModel", std::move(data)}}));
    }

    void set(std::string_view surface_id, std::string_view path, ima2ui::Value value) {
        send("updateDataModel",
             ima2ui::Value::object({{"surfaceId", surface_id}, {"path", path}, {"value", std::move(value)}}));
    }

private:
    std::string output_;
};

}  // namespace sample
