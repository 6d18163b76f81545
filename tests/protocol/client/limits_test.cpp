// Past each limit a diagnostic names it, and the rest goes on working.

#include <algorithm>

#include "protocol/compile/constraints.hpp"
#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;
using test::json;

namespace {

std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    for (std::size_t i = 0; i < times; ++i) result += text;
    return result;
}

std::string write_of(std::string_view path, std::string_view value) {
    return R"({"version": "v0.9", "updateDataModel": {"surfaceId": "s", "path": ")" + std::string(path) +
           R"(", "value": )" + std::string(value) + "}}\n";
}

/// A surface with a format string between two plain texts.
std::string texts_around(Host& host, const std::string& format) {
    host.components(
        R"([{"id": "root", "component": "Row", "children": ["ok", "t", "ok"]}, {"id": "ok", "component": "Text", "text": "ok"},
        {"id": "t", "component": "Text", "text": {"call": "formatString", "args": {"value": )" +
        Value(format).json() + "}}}]");
    return host.texts();
}

void check_only_limit(Host& host, const std::string& name) {
    const std::string problems = host.take_problems();
    INFO(problems);
    CHECK(test::has(problems, "(limit " + name + " = "));
    CHECK(problems.find('\n') == problems.size() - 1);
}

}  // namespace

TEST_CASE("a host reads what each surface holds") {
    test::Host host;
    host.create();
    host.components(R"([{"id": "root", "component": "Text", "text": "Hi"}])");
    host.data("/name", R"("Ada")");
    const std::optional<SurfaceCounters> held = host.client.counters("s");
    REQUIRE(held);
    CHECK(held->components == 1);
    // Three keys and three values, with their lengths.
    CHECK(held->component_bytes == 6 * 16 + (2 + 9 + 4) + (4 + 4 + 2));
    CHECK(held->data_bytes == 2 * 16 + 4 + 3);
    host.data("/", "{}");
    CHECK(host.client.counters("s")->data_bytes == 0);
    CHECK_FALSE(host.client.counters("other"));
}

TEST_CASE("a message that is too long or too deep is skipped, and the next one counts") {
    Host host({.limits = {.message_bytes = 400, .json_depth = 20}});
    host.create();
    const std::string next = write_of("/next", "1");
    const std::string big = write_of("/big", '"' + repeated(R"({\"a\": [x )", 100) + '"');
    const std::array streams{big + next, json(big).json(2) + "\n" + next, "data: " + big + "\ndata: " + next,
                             "[" + big + "," + next + "]", "[" + json(big).json() + "," + next + "]"};
    for (const std::string& stream : streams) {
        host.data("/", "{}");
        host.play(stream);
        std::erase_if(host.diagnostics,
                      [](const Diagnostic& problem) { return problem.code == Code::integrity_error; });
        check_only_limit(host, "message_bytes");
        CHECK(host.model() == json(R"({"next": 1})"));
    }
    host.play(write_of("/deep", repeated("[", 30) + repeated("]", 30)) + write_of("/next", "2"));
    check_only_limit(host, "json_depth");
    host.data(repeated("/a", 21), "1");
    check_only_limit(host, "json_depth");
    CHECK(host.model() == json(R"({"next": 2})"));
}

TEST_CASE("a file may hold more than one message's worth of messages") {
    Host host({.limits = {.message_bytes = 400}});
    host.create();
    host.components(R"([{"id": "root", "component": "Divider"}])");
    const std::string many = "[" + repeated(write_of("/a", "1") + ",", 40) + write_of("/a", "2") + "]";
    host.play(many);
    CHECK_EMPTY(host.take_problems());
    CHECK(host.model()["a"] == 2);
}

TEST_CASE("a full queue refuses bytes until it is drained") {
    Host host({.limits = {.queued_bytes = 2000}});
    host.create();
    std::size_t taken = 0;
    while (host.client.post(write_of("/n", std::to_string(taken + 1)))) ++taken;
    CHECK_FALSE(host.client.post("{"));
    host.client.update(0, 60);
    check_only_limit(host, "queued_bytes");
    CHECK(host.model()["n"] == taken);
    CHECK(host.client.post(write_of("/n", "0")));
}

TEST_CASE("the counters show a backlog, and what came of it") {
    Host host;
    host.create();
    const std::string backlog = repeated(write_of("/n", "1"), 50) + write_of("/n", "?") + write_of("/n", "2");
    host.client.post(backlog);
    CHECK(host.client.counters().messages == 1);
    CHECK(host.client.counters().queued_bytes >= backlog.size() / 2);

    host.client.update(0, 60);
    const Counters after = host.client.counters();
    CHECK(after.messages == 52);
    CHECK(after.errors == 1);
    CHECK(after.queued_bytes == 0);
}

TEST_CASE("surfaces, padding and pending calls are bounded") {
    Host host({.limits = {.surfaces = 1, .array_padding = 10, .pending_calls = 1}});
    host.create(Dialect::v1_0);
    host.client.process(R"({"version": "1.0", "createSurface": {"surfaceId": "more"}})");
    check_only_limit(host, "surfaces");
    CHECK(host.data("/rows/10", "1").ok);
    CHECK(host.data("/rows/21", "1").ok);
    host.data("/fresh/99999999999999999999999/a", "1");
    check_only_limit(host, "array_padding");
    CHECK(host.model().size() == 1);

    std::string refusal;
    host.client.call_agent("s", {"first"}, {});
    host.client.call_agent("s", {"second"}, [&](const Result<Value>& result) { refusal = result.error().message; });
    CHECK_HAS(refusal, "pending_calls");
}

TEST_CASE("a tree is cut at its depth, and a walk at its instances") {
    Host host({.limits = {.tree_depth = 3, .walk_instances = 50}});
    host.create();
    host.components(
        R"([{"id": "root", "component": "Row", "children": ["a", "t"]}, {"id": "a", "component": "Card", "child": "b"},
        {"id": "b", "component": "Card", "child": "t"}, {"id": "t", "component": "Text", "text": "x"}])");
    CHECK(host.texts() == "x");
    check_only_limit(host, "tree_depth");
    host.data("/rows/99", "1");
    host.components(R"([{"id": "root", "component": "List", "children": {"componentId": "t", "path": "/rows"}}])");
    CHECK(test::nodes_of(host.dump()).size() == 50);
    check_only_limit(host, "walk_instances");
}

TEST_CASE("an expression that runs away costs only its own value") {
    Host host({.limits = {.expression_depth = 10, .expression_steps = 100, .expression_bytes = 5000}});
    host.create();
    host.data("/", Value::object({{"self", "${formatString(value: /self)}"},
                                  {"long", repeated("x", 3000)},
                                  {"some", repeated("${/no}", 40)}})
                       .json());
    for (const auto& [format, limit] : {std::pair<std::string, std::string>("${/long}${/long}", "expression_bytes"),
                                        {"${formatString(value: /self)}", "expression_depth"},
                                        {repeated("${formatString(value: /some)}", 3), "expression_steps"}}) {
        CHECK(texts_around(host, format) == "ok||ok");
        check_only_limit(host, limit);
    }
    texts_around(host, repeated("${", 20) + "1" + repeated("}", 20));
    check_only_limit(host, "expression_depth");
}

TEST_CASE("a pattern that takes too long fails its check, and a host may bring its own matcher") {
    const std::string field = R"([{"id": "root", "component": "TextField", "label": "", "checks": [{"message": "No.",
        "condition": {"call": "regex", "args": {"pattern": "^(a+)+$", "value": ")" +
                              repeated("a", 50) + "!\"}}}]}]";
    Host host({.limits = {.regex_work = 10'000}});
    host.create();
    host.components(field);
    CHECK(host.node("root")["failedChecks"].size() == 1);
    check_only_limit(host, "regex_work");

    Host own({.match_regex = [](std::string_view, std::string_view) { return true; }});
    own.create();
    own.components(field);
    CHECK(own.node("root")["failedChecks"].size() == 0);
}

TEST_CASE("a flood of problems is counted and not listed") {
    Host host({.limits = {.diagnostics = 5}});
    host.create();
    const ProcessResult result = host.components("[" + repeated("1,", 99) + "1]");
    CHECK(result.issues.size() == 6);
    CHECK_HAS(result.issues.back().message, "95 more problems are not listed (limit diagnostics = 5)");
}

TEST_CASE("many small writes cannot pad a surface without end") {
    Host host({.limits = {.surface_padding = 250}});
    host.create();
    CHECK(host.data("/a/100", "1").ok);
    CHECK(host.data("/b/100", "1").ok);
    CHECK_FALSE(host.data("/c/100", "1").ok);
    check_only_limit(host, "surface_padding");
    CHECK(host.data("/c/0", "1").ok);
    for (int i = 0; i < 50; ++i) CHECK(host.data("/a/" + std::to_string(i), "1").ok);
    CHECK(host.data("/d/100", "1").ok);
    for (int i = 0; i < 10; ++i) {
        CHECK(host.data("/d", "[]").ok);
        CHECK(host.data("/d/100", "1").ok);
    }

    std::string entries;
    for (int i = 0; i < 200; ++i) entries += R"({"valueNumber": 1, "key": "a)" + std::to_string(i) + R"(/9999"},)";
    Host old;
    old.client.process(R"({"dataModelUpdate": {"surfaceId": "s", "contents": [)" + entries + R"({"key": "z"}]}})");
    check_only_limit(old, "surface_padding");
}

TEST_CASE("a surface's data is bounded by what it holds, not by what was ever written") {
    Host host({.limits = {.data_bytes = 3500}});
    const std::string page = '"' + repeated("x", 1000) + '"';
    CHECK_FALSE(host.create(Dialect::v1_0, R"({"dataModel": {"a": [)" + repeated(page + ",", 4) + "1]}}").ok);
    check_only_limit(host, "data_bytes");
    host.create(Dialect::v1_0);
    for (int i = 0; i < 60; ++i) CHECK(host.data("/pages/" + std::to_string(i / 20), page).ok);
    CHECK_FALSE(host.data("/pages/3", page).ok);
    check_only_limit(host, "data_bytes");
    CHECK(host.model()["pages"].size() == 3);
    CHECK(host.data("/pages/0", "null").ok);
    CHECK(host.data("/pages/3", page).ok);

    // The host's own writes are not refused, and what it removes makes room.
    CHECK_FALSE(host.client.write("s", "/own", repeated("y", 5000)));
    CHECK_FALSE(host.data("/more", "1").ok);
    CHECK(host.data("/pages/1", "1").ok);
    CHECK_FALSE(host.client.write("s", "/own", Value()));
    CHECK(host.data("/more", page).ok);
    CHECK(host.data("/", R"({"a": )" + page + "}").ok);
}

TEST_CASE("what a pattern looks at counts, even where it then fails") {
    const std::string runs = repeated(repeated("a", 2999) + "b", 2);
    for (const char* pattern : {"a{3000}", "[a-c]{2000,}d|a{3000}", "^(a{1500})a*?\\1\\1", "(?<=c.{5999})[ab]"}) {
        const Result<bool> matches = detail::match_regex(pattern, runs, {.limits = {.regex_work = 100'000}});
        INFO(pattern);
        REQUIRE_FALSE(matches);
        CHECK_HAS(matches.error().message, "regex_work");
    }
    CHECK(*detail::match_regex("a{2999}b", runs, {.limits = {.regex_work = 100'000}}));
}

TEST_CASE("slow patterns share one budget, which ordinary ones do not need and which comes back") {
    Host host({.limits = {.regex_work = 20'000, .regex_total_work = 50'000}});
    host.create();
    host.components(R"([{"id": "root", "component": "List", "children": {"componentId": "row", "path": "/rows"}},
        {"id": "row", "component": "TextField", "label": "", "checks": [{"message": "No.",
         "condition": {"call": "regex", "args": {"pattern": "^(a+)+$", "value": {"path": "."}}}}]}])");
    const auto failures = [&](const std::string& rows) {
        host.data("/rows", "[" + rows + R"("a"])");
        return std::ranges::count_if(test::nodes_of(host.dump()),
                                     [](const Value& node) { return node["failedChecks"].size() > 0; });
    };
    const std::string slow = '"' + repeated("a", 40) + "!\",";
    CHECK(failures(repeated(slow, 10) + repeated(R"("aaaaaaaa",)", 5000)) == 10);
    CHECK_HAS(host.take_problems(), "(limit regex_total_work = 50000)");

    const std::string long_one = '"' + repeated("a", 10'000) + "\",";
    CHECK(failures(long_one) == 1);
    for (int frame = 0; frame < 100; ++frame) host.client.update();
    CHECK(failures(long_one) == 0);
}
