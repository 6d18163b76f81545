#pragma once

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/transport.hpp>

#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ima2ui::test {

/// Skips the test where the agents' packages are not installed.
inline std::string agent_script(const std::string& name) {
    const std::filesystem::path folder = project_path("tests/src/transport/agents");
    if (!std::filesystem::exists(folder / "node_modules")) SKIP("The agents are not installed. ./run test does that.");
    return (folder / name).string();
}

/// One of the agents in agents/, on loopback.
class Server {
public:
    explicit Server(const std::string& kind, const std::vector<std::string>& more = {"0"})
        : process_(command(kind, more)) {
        const bool has_started = eventually(
            [&] { return process_.out().ends_with('\n') || process_.err().find("Error") != std::string::npos; });
        INFO(process_.err());
        REQUIRE((has_started && !process_.out().empty()));
        port = process_.out().substr(0, process_.out().size() - 1);
    }

    /// What it has noted so far, for the kinds that do: `{"method", "headers", "body"}` for each request.
    std::vector<Value> requests() const {
        std::vector<Value> found;
        const std::string out = process_.out();
        for (std::size_t start = out.find('\n') + 1, end = 0; (end = out.find('\n', start)) != std::string::npos;
             start = end + 1)
            found.push_back(json(out.substr(start, end - start)));
        return found;
    }
    /// The JSON-RPC methods among them, or else the HTTP ones, joined by spaces.
    std::string methods() const {
        std::string names;
        for (const Value& request : requests())
            names += (names.empty() ? "" : " ") +
                     (request["body"]["method"].is_string() ? request["body"] : request)["method"].text();
        return names;
    }

    transport::Endpoint at(const std::string& path, const std::string& scheme = "http") const {
        return {scheme + "://127.0.0.1:" + port + path};
    }

    std::string port;

private:
    static transport::Command command(const std::string& kind, const std::vector<std::string>& more) {
        transport::Command words{"node", agent_script("serve.mjs"), kind};
        words.insert(words.end(), more.begin(), more.end());
        return words;
    }

    Process process_;
};

}  // namespace ima2ui::test
