#pragma once

#include <ima2ui/connection.hpp>

#include "tests/src/transport/server.hpp"
#include "tests/support/host.hpp"

namespace ima2ui::test {

/// A client and its connection, with quick retries.
struct Panel : Host {
    explicit Panel(std::unique_ptr<transport::Transport> transport, transport::ConnectionOptions options = {},
                   const Limits& limits = {})
        : Host({.limits = limits}) {
        options.first_retry_seconds = options.longest_retry_seconds = 0.05;
        connection.emplace(client, std::move(transport), options);
    }

    bool until(const std::function<bool()>& condition) {
        return eventually([&] { return !connection->update(1) && condition(); });
    }
    void expect(const std::string& text) {
        const bool is_shown = until([&] { return texts() == text; });
        INFO("It shows " << texts().substr(0, 200) << "\n" << describe(diagnostics));
        REQUIRE(is_shown);
    }
    void expect_problem(const std::string& words) {
        const bool is_told = until([&] { return has(describe(diagnostics), words); });
        INFO(describe(diagnostics));
        REQUIRE(is_told);
    }
    /// Waits for the answer.
    void say(const std::string& words) {
        connection->say(words);
        settle();
    }
    void settle() {
        REQUIRE(until([&] { return !connection->is_busy(); }));
    }
    void save(const std::string& name) {
        type("name", name);
        click("save");
    }
    /// A surface arrives, a click goes back, and the agent's update shows.
    void round_trip(const std::string& more = {}) {
        expect("ready");
        save("Zoë");
        expect("save Zoë" + more);
        CHECK(until([&] { return !connection->is_busy(); }));
        CHECK_EMPTY(take_problems());
    }

    std::optional<transport::Connection> connection;
};

/// An agent that answers each delivery with the text that it was given for it.
class Scripted final : public transport::Transport {
public:
    using Script = std::function<void(const transport::Outgoing&, transport::Link&)>;
    explicit Scripted(Script script) : script_(std::move(script)) {}
    std::optional<transport::Failure> listen(transport::Link& /*link*/) override { return std::nullopt; }
    std::optional<transport::Failure> send(const transport::Outgoing& outgoing, transport::Link& link) override {
        script_(outgoing, link);
        return std::nullopt;
    }
    bool takes_turns() const override { return true; }
    bool restore(const Value& /*memory*/, std::string_view /*surfaces*/) override { return true; }

private:
    Script script_;
};

/// Creates a surface, and counts up in its data.
inline std::string counting(const std::string& surface, int count) {
    const std::string id = R"("surfaceId": ")" + surface + "\"";
    std::string stream = R"({"version": "v0.9", "createSurface": {)" + id + R"(, "catalogId": ")" +
                         basic_definition().id(Dialect::v0_9) + "\"}}\n";
    for (int n = 1; n <= count; ++n) {
        stream += R"({"version": "v0.9", "updateDataModel": {)" + id + R"(, "path": "/n", "value": )" +
                  std::to_string(n) + "}}\n";
    }
    return stream;
}

}  // namespace ima2ui::test
