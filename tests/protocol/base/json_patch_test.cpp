#include "protocol/base/json_patch.hpp"

#include "protocol/base/base64.hpp"
#include "tests/support/host.hpp"

using namespace ima2ui;
using test::json;

namespace {

std::string after_patch(std::string_view document, std::string_view operations, const Limits& limits = {}) {
    const Result<Value> result = detail::patched(json(document), json(test::concat("[", operations, "]")), limits);
    return result ? result->json() : result.error().message;
}

}  // namespace

TEST_CASE("a JSON Patch adds, removes, replaces, moves, copies and tests") {
    const std::string_view party = R"({"names": ["Ada", "Bo"], "a/b": {"~": 1}, "": 0})";
    const auto names = [&](std::string_view operations) {
        return json(after_patch(party, operations))["names"].json();
    };
    CHECK(names(R"({"op": "add", "path": "/names/1", "value": null})") == R"(["Ada",null,"Bo"])");
    CHECK(names(R"({"op": "add", "path": "/names/-", "value": 1}, {"op": "add", "path": "/names/3", "value": 2})") ==
          R"(["Ada","Bo",1,2])");
    CHECK(names(R"({"op": "remove", "path": "/names/0"})") == R"(["Bo"])");
    CHECK(names(R"({"op": "move", "from": "/names/0", "path": "/names/1"})") == R"(["Bo","Ada"])");
    CHECK(names(R"({"op": "copy", "from": "/a~1b/~0", "path": "/names"})") == "1");
    CHECK(names(R"({"op": "test", "path": "/", "value": 0.0}, {"op": "replace", "path": "/names/1", "value": []})") ==
          R"(["Ada",[]])");
    CHECK(after_patch(party, R"({"op": "replace", "path": "", "value": 5})") == "5");

    for (const char* operation :
         {R"({"op": "add", "path": "/names/3", "value": 1})", R"({"op": "add", "path": "/no/such", "value": 1})",
          R"({"op": "replace", "path": "/names/01", "value": 1})", R"({"op": "remove", "path": "/names/-"})",
          R"({"op": "move", "from": "/a~1b", "path": "/a~1b/inside"})"})
        CHECK_HAS(after_patch(party, operation), "names what is not there");
    CHECK_HAS(after_patch(party, R"({"op": "test", "path": "/names/0", "value": "Bo"})"), "finds another value");
    CHECK_HAS(after_patch(party, R"({"op": "add", "path": "names", "value": 1})"), "no valid path");
    CHECK_HAS(after_patch(party, R"({"op": "merge", "path": "/names", "value": 1})"), "none of JSON Patch");
}

TEST_CASE("a short patch cannot make a document of any size") {
    std::string doublings = R"({"op": "copy", "from": "", "path": "/-"})";
    for (int i = 0; i < 6; ++i) doublings += "," + doublings;
    CHECK_HAS(after_patch("[]", doublings, {.message_bytes = 100'000}), "too large or too deep");
}

TEST_CASE("base64 is written with its padding, and read with or without") {
    CHECK(detail::base64_encoded("Z") == "Wg==");
    CHECK(detail::base64_encoded("Zoë!") == "Wm/DqyE=");
    CHECK(detail::base64_decoded("Wm_D\nqyE") == "Zoë!");
    CHECK_FALSE(detail::base64_decoded("Wg?").has_value());
}
