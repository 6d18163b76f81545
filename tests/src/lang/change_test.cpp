// Work that is spread over frames, or done only for what has changed.

#include "tests/src/lang/support.hpp"

namespace ima2ui::test {

TEST_CASE("a long patch takes several frames, and shows only whole") {
    Talk talk;
    Value entries = Value::array({"root = Stack([t0, t399, lost])"});
    for (int i = 0; i < 400; ++i)
        entries.push(concat("t", std::to_string(i), " = TextContent('Line ", std::to_string(i), "')"));
    const Value body = Value::object({{"surfaceId", "main"}, {"components", entries}});
    talk.client.post(Value::object({{"version", "v1.0"}, {"updateComponents", body}}).json());
    int frames = 0;
    for (; talk.surface().statements.size() == 0; ++frames) REQUIRE((talk.client.update(0, 0) || frames > 10));
    CHECK(frames > 10);
    CHECK(talk.surface().statements.size() == 401);
    CHECK(talk.property("t399", "text") == "Line 399");
    talk.end_turn();
    CHECK_HAS(talk.take_problems(), "'lost' never arrived");
}

TEST_CASE("of many queries, just those are asked again whose arguments have changed") {
    Talk talk;
    talk.patch({"root = Stack([])", "$a = 1", "$b = 1", "twice = $b * 2", "one = Query('one', {n: $a})",
                "two = Query('two', {n: twice})", "three = Query('three', {n: $a > 1 ? $b : 0})"});
    auto after = [&, seen = talk.calls().size()](const std::function<void()>& change) mutable {
        change();
        std::string asked;
        for (const std::vector<std::string> calls = talk.calls(); seen < calls.size(); ++seen) asked += calls[seen];
        return asked;
    };
    CHECK(after([&] { talk.client.write("main", "/b", 2); }) == R"(two {"n":4})");
    CHECK(after([&] { talk.client.write("main", "/a", 2); }) == R"(one {"n":2}three {"n":2})");
    CHECK(after([&] { talk.client.write("main", "/b", 3); }) == R"(two {"n":6}three {"n":3})");
    CHECK(after([&] { talk.patch({"twice = $a * 2"}); }) == R"(two {"n":4})");
    CHECK(after([&] { talk.client.write("main", "/unread", 3); }).empty());
}

TEST_CASE("a sum within a loop follows its data") {
    Talk talk(R"({"units": [1, 3]})");
    talk.patch({"$units = []", R"(root = TextContent("" + @Each($units, "u", u / @Sum($units))))"});
    CHECK(talk.property("root", "text") == "0.25,0.75");
    talk.client.write("main", "/units/1", 1);
    CHECK(talk.property("root", "text") == "0.5,0.5");
}

}  // namespace ima2ui::test
