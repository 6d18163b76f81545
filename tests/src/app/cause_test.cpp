// What `check` says of a blank panel, and whom it blames.

#include <catch2/generators/catch_generators.hpp>

#include "tests/src/app/streams.hpp"

namespace ima2ui::test {
namespace {

std::string check_of(const std::string& stream) { return run_program({"check", "-"}, stream).out; }

}  // namespace

TEST_CASE("each reported blank is blamed on its line") {
    for (std::filesystem::path file : files_in(shared_path("cases/blank"), ".jsonl")) {
        CAPTURE(file);
        const Value problems = json(run_program({"check", "--json", file.string()}).out);
        REQUIRE(problems.size() == 1);
        CHECK(problems[0]["line"] == json(read_file(file.replace_extension("blame.json")))["line"]);
    }
}

TEST_CASE("the message that blanked it is blamed, whatever came after it") {
    const auto [fault, words] = GENERATE(table<std::string, std::string>({
        {data("/", R"({"name":"","items":[{"name":"a"}]})"), "removed '/title'"},
        {data("/title", "null"), "'/title'"},
        {data("/items/1", R"({"label":"lamp"})"), "in 1 of 2 rows"},
        {data("/items/1/name", "\"\""), "'/items/1/name' is empty"},
        {data("/items/2/nam", "\"axe\""), "but there is 'nam'. Did you mean 'name'?"},
        {data("/title", "null") + create(), "'/title'"},
        {components(R"({"id":"word","component":"Text","text":"`E` pays ${/gold}"})"), "formatString"},
        {components(R"({"id":"title","component":"Tabs","tabs":[{"title":{"path":"/tab"},"child":"word"}]})"),
         "'/tab'"},
        {components(R"({"id":"root","component":"Column","children":[]})"), "'root' is empty"},
        {components(R"({"id":"word","component":"Text","text":"Pay ${/gold}"})"), "formatString"},
        {components(R"({"id":"save","component":"Button","child":"word",
                        "action":{"event":{"name":"save","context":{"pay":{"path":"/glod"}}}}})"),
         "Did you mean 'gold'?"},
    }));
    const std::string said = check_of(shop() + fault + data("/other", "1") + data("/items/0/price", "2"));
    CHECK_HAS(said, words);
    CHECK_HAS(said, "<stdin>:4: ");
}

TEST_CASE("a removal is still blamed after thousands of writes, and under an input") {
    std::string stream =
        shop() + components(R"({"id":"title","component":"Text","text":{"path":"/name"}})") + data("/name", "\"Ada\"");
    for (int i = 0; i < 3000; ++i) stream += data("/", R"({"items":[{"name":"rope"}]})");
    CHECK_HAS(check_of(stream), "<stdin>:6: info: 'title' has no data for 'text'. This message removed '/name'.");
}

TEST_CASE("a blank in OpenUI Lang has a cause too") {
    CHECK_HAS(check_of("root = Stack([])\n"), "is empty");
    CHECK_HAS(check_of("root = Stack([a])\na = TextContent(d.titel)\nd = {title: \"x\"}\n"), "nothing for 'text'");
}

TEST_CASE("what may be meant is a hint only if the stream ends that way") {
    const std::string removal = R"({"version":"v0.9","deleteSurface":{"surfaceId":"s"}})" + std::string("\n");
    CHECK_HAS(check_of(shop() + removal), "<stdin>:4: info: Surface 's' is deleted");
    CHECK(check_of(shop() + removal + shop()) == check_of(shop()));
    CHECK(check_of(shop() + data("/title", "null") + data("/title", "\"Back\"")) == check_of(shop()));
    CHECK(!has(check_of(shop()), "<stdin>:"));
}

TEST_CASE("in a pretty-printed file a problem has its property's line") {
    const std::string pretty = R"({
  "version": "v0.9",
  "updateComponents": {
    "surfaceId": "s",
    "components": [
      {"id": "root", "component": "Column", "children": ["a"]},
      {"id": "a", "component": "Text",
       "text": {"path": "/nowhere"},
       "varient": "h1"}
    ]
  }
})";
    const std::string said = check_of(create() + pretty);
    CHECK_HAS(said, "<stdin>:9: info: ");
    CHECK_HAS(said, "<stdin>:10: warning: ");
    CHECK_HAS(check_of(R"({"surfaceUpdate": {"surfaceId": "s", "components": [
        {"id": "root", "component": {"Text": {
            "text": {"path": "/nowhere"}}}}]}}
        {"beginRendering": {"surfaceId": "s", "root": "root"}})"),
              "<stdin>:3: info: ");
}

}  // namespace ima2ui::test
