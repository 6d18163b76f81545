#include "protocol/base/base64.hpp"
#include "tests/protocol/framing/foreign/capture.hpp"

using namespace ima2ui;
using test::as_string;
using test::Capture;
using test::surface_showing;

namespace {

std::string mcp_response(const std::string& result) {
    return R"({"jsonrpc": "2.0", "id": 1, "result": )" + result + "}";
}

std::string layout_read(const std::string& uri, const std::string& line) {
    const std::string blob = detail::base64_encoded(surface_showing(R"({"line": ")" + line + "\"}"));
    return mcp_response(R"({"contents": [{"uri": ")" + uri +
                        R"(", "mimeType": "Application/A2UI+JSON; charset=utf-8", "blob": ")" + blob + "\"}]}");
}

std::string data_result(const std::string& data, const std::string& meta = "{}") {
    return mcp_response(R"({"content": [], "structuredContent": )" + data + R"(, "_meta": )" + meta + "}");
}

}  // namespace

TEST_CASE("an MCP result waits for the layout that it names, under either key") {
    Capture capture;
    capture.post({data_result(R"({"line": "One"})",
                              R"({"org.a2ui/ui": {"resourceUri": "ui://a"}, "ui": {"resourceUri": "ui://page"}})"),
                  layout_read("ui://a", "Blank")});
    CHECK(capture.texts() == "One");
    // Another layout for the same surface takes its place, and so does the first again.
    capture.post({data_result("null", R"({"ui": {"resourceUri": "ui://b"}})"), layout_read("ui://b", "Other")});
    CHECK(capture.texts() == "Other");
    capture.post(
        {mcp_response(R"({"content": [{"type": "text", "text": "Saved"}], "structuredContent": {"result": "Saved"},
        "_meta": {"ui": {"resourceUri": "ui://a"}}})")});
    CHECK(capture.texts() == "Blank");
    CHECK(capture.prose == std::vector<std::string>{"Saved"});
    CHECK_EMPTY(capture.take_problems());
}

TEST_CASE("in a capture of responses alone, the tools' schemas tell whose data a result is") {
    Capture capture;
    capture.post({mcp_response(R"({"tools": [
        {"name": "show", "outputSchema": {"properties": {"line": {}}}, "_meta": {"org.a2ui/ui": {"resourceUri": "a2ui://a"}}},
        {"name": "save", "outputSchema": {"properties": {"saved": {}}}}]})"),
                  layout_read("a2ui://a", "Blank"), data_result(R"({"line": "One"})"),
                  data_result(R"({"line": "Two"})")});
    CHECK(capture.texts() == "Two");
    CHECK_EMPTY(capture.take_problems());
    capture.post({data_result(R"({"saved": true})")});
    CHECK(capture.texts() == "Two");
    CHECK_HAS(capture.take_problems(), "names no layout");
}

TEST_CASE("an MCP result that draws nothing says why") {
    const auto problems_of = [](std::initializer_list<std::string> responses) {
        Capture capture;
        capture.post(responses);
        capture.finish();
        CHECK(capture.sent.empty());
        return capture.take_problems();
    };
    CHECK_HAS(problems_of({mcp_response(R"({"content": []})")}), "result is empty");
    CHECK_HAS(problems_of({mcp_response(R"({"isError": true, "content": [{"type": "text", "text": "No disk"}]})")}),
              "The tool failed: No disk");
    CHECK_HAS(problems_of({mcp_response(
                  R"({"resultType": "input_required", "inputRequests": {"a": {"params": {"message": "Who?"}}}})")}),
              "cannot give: Who?");
    CHECK_HAS(problems_of({mcp_response(R"({"content": [{"type": "resource_link", "uri": "a2ui://x"}]})")}),
              "'a2ui://x' never came");
    CHECK_HAS(
        problems_of({mcp_response(
            R"({"content": [{"type": "resource", "resource": {"mimeType": "application/a2ui+json", "blob": "?"}}]})")}),
        "not valid base64");
    CHECK_HAS(
        problems_of(
            {data_result("{}", R"({"ui": {"resourceUri": "a2ui://page"}})"),
             mcp_response(R"({"contents": [{"uri": "a2ui://page", "mimeType": "text/html;profile=mcp-app", "text": )" +
                          as_string("<script>" + surface_showing("{}") + "</script>") + "}]}")}),
        "'a2ui://page' is not A2UI");
}

TEST_CASE("a layout that is read again keeps its surface's data, and a link to one takes the data beside it") {
    Capture capture;
    const Value messages = test::json(surface_showing("{}"));
    const std::string layout = mcp_response(R"({"contents": [{"uri": "a2ui://a", "text": )" +
                                            as_string(Value::array({messages[0], messages[1]}).json()) + "}]}");
    capture.post(
        {mcp_response(
             R"({"content": [{"type": "resource_link", "uri": "a2ui://a"}], "structuredContent": {"line": "Kept"}})"),
         layout, mcp_response(R"({"tools": [{"name": "show", "_meta": {"ui": {"resourceUri": "a2ui://a"}}}]})"),
         layout});
    CHECK(capture.texts() == "Kept");
    CHECK_EMPTY(capture.take_problems());
}
