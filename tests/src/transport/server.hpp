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
