// Requests for this machine, where the environment names a proxy.

#include "src/transport/curl/url.hpp"
#include "tests/src/transport/server.hpp"
#include "tests/support/loopback_server.hpp"

using namespace ima2ui;

TEST_CASE("every spelling of this machine is loopback, and no look-alike is") {
    for (const std::string host :
         {"localhost", "LocalHost.", "agent.localhost", "127.0.0.1", "127.8.9.10", "127.1", "0x7f.1", "2130706433",
          "[::1]", "[0:0:0:0:0:0:0:1]", "[::ffff:127.0.0.1]", "[::ffff:7f00:1]", "0.0.0.0", "[::]", "user@localhost"}) {
        INFO(host);
        CHECK(curl::is_loopback("http://" + host + ":8000/ui"));
    }
    for (const std::string host : {"example.com", "127.example.com", "localhost.example.com", "notlocalhost",
                                   "128.0.0.1", "[::2]", "[::ffff:7f:1]", "localhost@example.com"}) {
        INFO(host);
        CHECK_FALSE(curl::is_loopback("http://" + host + ":8000/ui"));
    }
}

TEST_CASE("an agent on this machine is reached past the proxy") {
    if (!std::filesystem::exists(test::program_path())) SKIP("The program is not built");
    const test::Server server("plain");
    test::LoopbackServer proxy;
    for (const std::string& url :
         {server.at("/ndjson").url, "http://localhost:" + server.port + "/ndjson", server.at("/", "ws").url}) {
        test::Process program({"env", "no_proxy=", "NO_PROXY=", "http_proxy=" + proxy.host(),
                               "all_proxy=" + proxy.host(), test::program_path(), "check", url, "--wait", "0.2",
                               "--header", "Authorization: Bearer private"});
        CHECK(program.wait() == 0);
    }
    CHECK(proxy.connections() == 0);
}
