#pragma once

#include "tests/support/host.hpp"

namespace ima2ui::test {

/// A client that reads another protocol's events, as from a capture.
struct Capture : Host {
    using Host::Host;

    /// Each is JSON. The stream goes on.
    void post(std::initializer_list<std::string> events) {
        for (const std::string& event : events) client.post("data: " + json(event).json() + "\n\n");
        client.update(0, 60);
    }
    void finish() {
        client.finish();
        client.update(0, 60);
    }
    std::string surface_ids() const {
        std::string ids;
        for (const Surface& surface : client.state().surfaces) ids += (ids.empty() ? "" : " ") + surface.id;
        return ids;
    }
};

/// A JSON array of the messages for a surface that shows its data's `line`.
inline std::string surface_showing(const std::string& data, const std::string& id = "s") {
    const auto message = [&](const std::string& kind, const std::string& more) {
        return R"({"version": "v0.9", ")" + kind + R"(": {"surfaceId": ")" + id + "\", " + more + "}}";
    };
    return "[" + message("createSurface", R"("catalogId": ")" + basic_definition().id(Dialect::v0_9) + "\"") + "," +
           message("updateComponents",
                   R"("components": [{"id": "root", "component": "Text", "text": {"path": "/line"}}])") +
           "," + message("updateDataModel", R"("path": "/", "value": )" + data) + "]";
}

/// As a JSON string.
inline std::string as_string(const std::string& text) { return Value(text).json(); }

}  // namespace ima2ui::test
