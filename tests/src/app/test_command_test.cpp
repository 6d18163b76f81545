#include <catch2/generators/catch_generators.hpp>

#include "tests/src/app/streams.hpp"
#include "tests/src/transport/server.hpp"

namespace ima2ui::test {
namespace {

Outcome run_test_of(const std::string& stream) {
    const ScratchFolder folder;
    return run_program({"test", folder.write("case.jsonl", stream)});
}

}  // namespace

TEST_CASE("a test whose expectations hold passes, and other commands pass over them") {
    const std::string stream = shop() + R"({"expect": "title", "shown": "The shop"}
{"expect": "items", "contains": "lamp"}
{"expect": "buy", "count": 2}
{"expect": "warning", "exists": false}
{"expect": "save", "enabled": false, "failedChecks": ["Give a name."]}
{"type": "name", "text": "Ada"}
{"expect": "save", "enabled": true}
{"expect": "name", "value": "Ada", "props": {"label": "Name"}}
{"expectData": "/gold", "value": 5}
{"expectData": "/silver", "exists": false}
{"click": "buy", "scope": "/items/1"}
{"expectAction": "buy", "context": {"item": "lamp"}}
{"expectAction": "buy", "exists": false}
)";
    const Outcome outcome = run_test_of(stream);
    CHECK_HAS(outcome.out, "(11 expectations)\n1 of 1 test passed.");
    CHECK(outcome.status == 0);
    const Outcome dump = run_program({"dump", "-"}, stream + R"({"expect": "nothing"})");
    CHECK_EMPTY(dump.err);
    CHECK(json(dump.out)["outbound"].size() == 1);
}

TEST_CASE("a failure has its line, what was expected and what is there") {
    const auto [step, words] = GENERATE(table<std::string, std::string>({
        {R"({"expect": "title", "shown": "A shop"})", R"(to be "A shop", but it is "The shop")"},
        {R"({"expect": "titel"})", "it is on no surface. Did you mean 'title'?"},
        {R"({"expect": "title", "exists": false})", "but it is there"},
        {R"({"expect": "item", "scope": "/items/0", "shown": "lamp"})", R"(but it is "rope")"},
        {R"({"expect": "item", "scope": "/items/2"})", "on no surface"},
        {R"({"expect": "title", "surface": "t", "exists": false})", "There has been no surface 't'"},
        {R"({"expect": "items", "contains": "sword"})", R"(to contain "sword")"},
        {R"({"expect": "buy", "count": 3})", "to be 3, but it is 2"},
        {R"({"expect": "save", "enabled": true})", "but it is disabled"},
        {R"({"expect": "name", "value": "Ada"})", R"(to be "Ada", but it is "")"},
        {R"({"expectData": "/gold", "value": "5"})", R"(to be "5", but it is 5)"},
        {R"({"expectData": "/silver"})", "there is nothing"},
        {R"({"expectAction": "buy"})", "none was sent"},
        {R"({"click": "buy"} {"expectAction": "buy", "context": {"item": "lamp"}})", R"("item":"rope")"},
        {R"({"click": "buy"} {"expectAction": "buy"} {"expectAction": "buy"})", "none was sent"},
        {R"({"click": "sell"} {"expect": "root"})", "'sell'"},
        {R"({"expectProblem": "blank"})", "there is none"},
    }));
    CAPTURE(step);
    const Outcome outcome = run_test_of(shop() + step + "\n");
    CHECK(outcome.status == 1);
    CHECK_HAS(outcome.out, "case.jsonl:4: ");
    CHECK_HAS(outcome.out, words);
}

TEST_CASE("an error in the stream fails its test, unless it is expected") {
    const std::string stream = shop() + data("/a", "1", "ghost") + R"({"expect": "root"})" + "\n";
    CHECK(run_test_of(stream).status == 1);
    CHECK(run_test_of(stream + R"({"expectProblem": "no surface 'ghost'"})").status == 0);
    CHECK(run_test_of(stream + R"({"expectProblem": "no surface"})" + "\n" + data("/a", "1", "later")).status == 1);
    CHECK(run_test_of(R"({"expectProblem": "no rows", "exists": false})").status == 2);
}

TEST_CASE("a problem is expected as if the stream ended there, and the stream goes on unharmed") {
    const std::string stream = create() + components(R"({"id":"a","component":"Text","text":"A"})") +
                               R"({"expectProblem": "'root'"})" + "\n" +
                               components(R"({"id":"root","component":"Column","children":["a"]})") +
                               R"({"expectProblem": "'root'", "exists": false})";
    CHECK_HAS(run_test_of(stream).out, "1 of 1 test passed.");
}

TEST_CASE("what is no proper test is an error, never a pass") {
    const auto [steps, words] = GENERATE(table<std::string, std::string>({
        {"", "no expectation"},
        {R"({"click": "buy"})", "no expectation"},
        {"{\"expect\": \"root\"}\n{\"hover\": \"buy\"}", "no step that is known"},
        {"{\"expect\": \"root\"}\n{\"expectDate\": \"/gold\"}", "Did you mean 'expectData'?"},
        {R"({"expect": "title", "showm": "x"})", "Did you mean 'shown'?"},
        {R"({"expect": "save", "enabled": "no"})", "'enabled' must be"},
        {R"({"expect": "title", "exists": false, "shown": "x"})", "does not exist"},
        {R"({"expect": "ghost", "count": 0, "shown": "x"})", "does not exist"},
        {R"({"expect": "root"} {"ima2ui": "hover"})", "no step that is known"},
        {"{\"expect\": \"root\"}\n{\"expect\": \"title\"", "no valid JSON"},
        {R"({"version": "v0.9", "deleteSurface": {"surfaceId": "s"}, "expect": "root"})", "a line of its own"},
        {R"({"expectPicture": "missing.png"})", "no stored picture"},
        {R"({"expectPicture": "../outside.png"})", "outside"},
    }));
    CAPTURE(steps);
    const Outcome outcome = run_test_of(shop() + steps + "\n");
    CHECK(outcome.status == 2);
    CHECK_HAS(outcome.err, words);
}

TEST_CASE("a folder is run whole, into a JUnit report") {
    const ScratchFolder folder;
    CHECK(run_program({"test", folder.path()}).status == 2);
    std::filesystem::create_directory(folder.file("deeper"));
    folder.write("deeper/good.jsonl", shop() + R"({"expect": "root"})");
    folder.write("bad.jsonl", shop() + R"({"expect": "title", "shown": "<b> & \u0001"})");
    const Outcome outcome = run_program({"test", folder.path(), "--junit", folder.path("report.xml")});
    CHECK(outcome.status == 1);
    CHECK_HAS(outcome.out, "1 of 2 tests passed.");
    const std::string report = read_file(folder.file("report.xml"));
    CHECK_HAS(report, R"(tests="2" failures="1" errors="0")");
    CHECK_HAS(report, "&#60;b&#62; &#38;");
}

TEST_CASE("a picture is stored, compared within a tolerance, and its difference is drawn") {
    const ScratchFolder folder;
    const auto run = [&](const std::string& title, const std::string& more, const std::string& flag = "--strict") {
        const std::string stream = shop() + data("/title", title) + R"({"expectPicture": "shop.png")" + more + "}";
        return run_program({"test", folder.write("look.jsonl", stream), flag}).status;
    };
    REQUIRE(run("\"Shop\"", "", "--update") == 0);
    CHECK(run("\"Shop\"", "") == 0);
    CHECK(run("\"Ship\"", "") == 1);
    CHECK(std::filesystem::exists(folder.file("shop.diff.png")));
    CHECK(read_file(folder.file("shop.actual.png")) != read_file(folder.file("shop.png")));
    CHECK(run("\"Ship\"", R"(, "tolerance": 0.01)") == 0);
    CHECK(!std::filesystem::exists(folder.file("shop.diff.png")));
    CHECK(run(R"("Shop\n\nand more")", R"(, "tolerance": 0.9)") == 1);
}

TEST_CASE("the gallery's samples pass their tests, and one that is broken fails") {
    const Outcome outcome = run_program({"test", project_path("samples/streams").string()});
    INFO(outcome.out);
    CHECK(outcome.status == 0);

    std::string sample = read_file(project_path("samples/streams/bug-report.jsonl"));
    const std::string binding = "\"/summary\"";
    REQUIRE(has(sample, binding));
    const Outcome broken = run_test_of(sample.replace(sample.find(binding), binding.size(), "\"/sumary\""));
    CHECK(broken.status == 1);
    CHECK_HAS(broken.out, "Fell through the lift floor");
}

#ifndef _WIN32
TEST_CASE("a test runs against a live agent, whose messages replace its own") {
    const ScratchFolder folder;
    const auto run = [&](const std::string& answer) {
        const std::string steps = R"({"expect": "status", "shown": "ready"}
{"expect": "title", "exists": false}
{"type": "name", "text": "Ada"}
{"click": "save"}
{"expectAction": "save", "context": {"name": "Ada"}}
{"expect": "status", "shown": ")" +
                                  answer + "\"}";
        return run_program({"test", folder.write("live.jsonl", shop() + steps), "--wait", "1", "--", "node",
                            agent_script("child.mjs"), "lines"});
    };
    CHECK_HAS(run("save Ada").out, "1 of 1 test passed.");
    const Outcome failed = run("save Bob");
    CHECK(failed.status == 1);
    CHECK_HAS(failed.out, R"(but it is "save Ada")");
}
#endif

}  // namespace ima2ui::test
