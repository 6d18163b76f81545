// What the program gives to editors and coding agents: the schema of messages, and the MCP server.

#include <map>
#include <sstream>

#include "protocol/base/base64.hpp"
#include "tests/src/app/streams.hpp"
#include "tests/src/transport/server.hpp"

namespace ima2ui::test {
namespace {

std::string tool_call(const std::string& name, const Value& arguments) {
    return Value::object({{"name", name}, {"arguments", arguments}}).json() + "\n";
}

/// The list of tools, and then the results.
std::vector<Value> official_client_gets(const ScratchFolder& folder, const std::string& calls) {
    Process client({"node", agent_script("mcp_client.mjs"), program_path(), folder.path()}, calls);
    const int status = client.wait();
    INFO(client.err());
    REQUIRE(status == 0);
    std::vector<Value> results;
    std::istringstream out(client.out());
    for (std::string line; std::getline(out, line);) results.push_back(json(line));
    return results;
}

std::string lines_refused_by_schema(const std::string& catalog, const std::string& version, const std::string& lines) {
    const ScratchFolder folder;
    const std::string schema = run_program({"catalog", catalog, "--stream", "--to", version}).out;
    Process validator({"node", agent_script("validate.mjs"), folder.write("schema.json", schema)}, lines);
    const int status = validator.wait();
    INFO(validator.err());
    REQUIRE(status == 0);
    return validator.out();
}

}  // namespace

TEST_CASE("the official MCP client lists and calls each tool") {
    const ScratchFolder folder;
    folder.write("shop.jsonl", shop() + R"({"expect": "buy", "count": 2})");
    const std::vector<Value> results = official_client_gets(
        folder, tool_call("check", Value::object({{"stream", shop() + data("/title", "null")}})) +
                    tool_call("render", Value::object({{"stream", shop()}, {"width", 300}})) +
                    tool_call("test", Value::object({{"path", "shop.jsonl"}})) +
                    tool_call("test", Value::object({{"stream", shop() + R"({"expect": "buy", "count": 3})"}})) +
                    tool_call("catalog", Value::object({{"id", "ima2ui:tools"}})) +
                    tool_call("render", Value::object({{"stream", shop()}, {"widht", 300}})) +
                    tool_call("sing", Value::object()));
    REQUIRE(results.size() == 8);
    std::string names;
    for (const Value& tool : results[0]["tools"].items()) names += tool["name"].text() + " ";
    CHECK(names == "check render test catalog ");
    CHECK(results[1]["structuredContent"]["problems"][0]["line"] == 4);
    run_program({"render", "-", "--width", "300", "-o", folder.path("own.png")}, shop());
    CHECK(results[2]["content"][0]["data"] == detail::base64_encoded(read_file(folder.file("own.png"))));
    CHECK(results[3]["structuredContent"]["passed"] == true);
    CHECK(results[4]["structuredContent"]["passed"] == false);
    CHECK(json(results[5]["content"][0]["text"].string())["components"]["Properties"].is_object());
    CHECK(results[6]["isError"] == true);
    CHECK_HAS(results[6].json(), "Did you mean 'width'?");
    CHECK_HAS(results[7]["thrown"].text(), "no tool");
}

TEST_CASE("the MCP server reads no file outside its folder") {
    const ScratchFolder folder;
    const ScratchFolder other;
    const std::string stream = other.write("private.jsonl", shop());
    REQUIRE(run_program({"render", stream, "-o", other.path("private.png")}).status == 0);
    std::filesystem::create_directory_symlink(other.file(""), folder.file("link"));
    const std::string climb = std::filesystem::relative(other.file(""), folder.file("")).string() + "/";
    for (const std::string& start : {other.path(), climb, std::string("link/")}) {
        CAPTURE(start);
        const std::string image = R"({"id":"root","component":"Image","url":")" + start + "private.png\"}";
        const std::string picture = R"({"expectPicture": ")" + start + "private.png\"}";
        const std::vector<Value> results = official_client_gets(
            folder, tool_call("check", Value::object({{"path", start + "private.jsonl"}})) +
                        tool_call("test", Value::object({{"stream", shop() + picture}})) +
                        tool_call("check", Value::object({{"stream", create() + components(image)}})));
        REQUIRE(results.size() == 4);
        CHECK(results[1]["isError"] == true);
        CHECK(results[2]["isError"] == true);
        CHECK(results[3]["structuredContent"]["problems"].size() == 1);
    }
}

TEST_CASE("the schema of messages takes the samples and their steps, and refuses mistakes") {
    std::map<std::pair<std::string, std::string>, std::string> lines;
    for (const auto& file : files_in(project_path("samples/streams"), ".jsonl")) {
        const std::string sample = read_file(file);
        const Value first = json(sample.substr(0, sample.find('\n')));
        lines[{first["createSurface"]["catalogId"].text(), first["version"].text()}] += sample;
    }
    for (const auto& [kind, text] : lines) CHECK_EMPTY(lines_refused_by_schema(kind.first, kind.second, text));

    const std::string mistakes = components(R"({"id":"a","component":"Txet","text":"x"})") +
                                 components(R"({"id":"a","component":"Text"})") +
                                 components(R"({"id":"a","component":"Text","text":"x","hue":1})") +
                                 components(R"({"id":"a","component":"Row","children":[],"align":"up"})") +
                                 R"({"version":"v0.9","deleteSurface":{}})" + "\n";
    CHECK(lines_refused_by_schema("", "v0.9", shop() + mistakes + R"({"click": "buy"})") == mistakes);
}

}  // namespace ima2ui::test
