// Calls of a catalog's functions.

#include <ima2ui/openui_definition.hpp>
#include <ima2ui/watch.hpp>

#include "tests/src/lang/support.hpp"

namespace ima2ui::test {
namespace {

/// Its functions note the arguments that they get.
CatalogDefinition studio(std::vector<std::string>& calls) {
    const auto noting = [&calls](const Value& result) {
        return [&calls, result](const Args& args) -> Result<Value> {
            calls.push_back(args.all().json());
            return result;
        };
    };
    CatalogDefinition catalog = openui_definition().extend("com.studio:editor");
    const Property unit = choice("unit", {"m", "km"}).defaults_to("m");
    catalog.function("Distance").args(number("amount").required(), unit).returns(Type::string).runs(noting("far"));
    catalog.function("Move").args(string("name").required(), unit).returns(Type::nothing).runs(noting({}));
    catalog.function("IsNear").args(number("amount").required()).returns(Type::boolean).runs(noting(false));
    catalog.function("Miscount").returns(Type::number).runs(noting("three"));
    return catalog;
}

struct Studio {
    std::vector<std::string> calls;
    Talk talk{R"({"typed": "12", "word": "abc", "blank": ""})", {}, {.catalogs = {studio(calls)}}, "com.studio:editor"};
};

TEST_CASE("a watched default is not worked out again for a change to another surface") {
    Studio studio;
    studio.talk.patch({"$far = @Distance(3)"});
    const Subscription watching = watch(studio.talk.client, "main", "/far", [](const Value& /*now*/) {});
    REQUIRE(studio.calls.size() == 1);
    CHECK(studio.talk.client
              .process(R"({"version": "v1.0", "createSurface": {"surfaceId": "other", "catalogId": "openui"}})")
              .ok);
    CHECK(studio.calls.size() == 1);
    studio.talk.patch({"$far = @Distance(4)"});
    CHECK(studio.calls.size() == 2);
}

TEST_CASE("a function gets its defaults, and is not called without what it needs") {
    struct Case {
        const char* call;
        const char* arguments;
        const char* problem;
    };
    for (const Case& one : std::vector<Case>{
             {"@Distance(3)", R"({"amount":3,"unit":"m"})", ""},
             {"@Distance($typed, 'km')", R"({"amount":"12","unit":"km"})", ""},
             {"@Distance('3')", R"({"amount":"3","unit":"m"})", "warning: In 'root': 'amount' must be a number"},
             {"@Distance($unset)", "", ""},
             {"@Distance($blank)", "", ""},
             {"@Distance()", "", "error: In 'root': @Distance(amount, unit) needs 'amount'"},
             {"@Distance([3])", "", "'amount' must be a number, not an array"},
             {"@Distance($word)", "", "warning: In 'root': '@Distance' cannot take the value that it gets as 'amount'"},
             {"@Distance(3, 'miles')", R"({"amount":3,"unit":"m"})", "'unit' cannot be 'miles'"},
             {"@Distance(3, $word)", R"({"amount":3,"unit":"m"})", "as 'unit'"},
         }) {
        INFO(one.call);
        Studio host;
        const bool is_called = *one.arguments != 0;
        CHECK(host.talk.value_of(one.call) == (is_called ? Value("far") : Value(nullptr)));
        CHECK((host.calls.empty() ? "" : host.calls.back()) == one.arguments);
        const std::string problems = host.talk.take_problems();
        INFO(problems);
        CHECK((*one.problem != 0 ? has(problems, one.problem) : problems.empty()));
    }
}

TEST_CASE("a test is asked about any value, and a result of the wrong type is no value") {
    Studio host;
    CHECK(host.talk.value_of("[@IsNear($unset), @IsNear($word)]") == json("[false, false]"));
    CHECK(host.talk.take_problems().empty());
    CHECK(host.talk.value_of("@Miscount()").is_null());
    CHECK(has(host.talk.take_problems(), "must give a number, not a string"));
}

TEST_CASE("a step with a wrong argument does nothing, and says so") {
    for (const std::string step : {"@Move()", "@Move('a', 'miles')", "@Move('a', $word)", "@Move($unset)"}) {
        INFO(step);
        Studio host;
        host.talk.patch({"root = Button('Go', " + step + ")"});
        host.talk.click("root");
        CHECK(host.calls.empty());
        CHECK(host.talk.actions().empty());
        CHECK(has(host.talk.take_problems(), "@Move"));
    }
    Studio host;
    host.talk.patch({"root = Button('Go', @Move(7))"});
    host.talk.click("root");
    CHECK(host.calls == std::vector<std::string>{R"({"name":"7","unit":"m"})"});
}

TEST_CASE("an argument that is still being written is not judged") {
    Studio host;
    host.talk.patch({"root = TextContent(@Distance(3, $unit))", "$unit = 'k"});
    CHECK(host.talk.tree() == "TextContent(far)");
    host.talk.patch({"$unit = 'km'"});
    host.talk.tree();
    CHECK(host.calls.back() == R"({"amount":3,"unit":"km"})");
    CHECK(host.talk.take_problems().empty());
}

}  // namespace
}  // namespace ima2ui::test
