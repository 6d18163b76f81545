#include <catch2/catch_test_macros.hpp>

#include "src/transport/curl/url.hpp"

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
