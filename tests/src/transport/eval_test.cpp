// `ima2ui eval`, against a model that answers from a script.

#include "tests/src/transport/server.hpp"
#include "tests/support/host.hpp"

using namespace ima2ui;

TEST_CASE("eval says how each request ended, and draws a sheet") {
    const test::Server server("model_puppet");
    const test::ScratchFolder folder;
    const std::string good = R"("<a2ui>root = Text(\"Hi\")</a2ui>")";
    const std::string bad = R"("<a2ui>root = Txet(\"Hi\")</a2ui>")";
    const std::string script = "[" + good + "," + bad + "," + good + R"(, "Words.", )" + bad + "," + bad +
                               R"(, {"text": "<a2ui>root = Te", "finish": "length"}, {"status": 400, "body": {}}, )" +
                               good + "]";
    std::vector<std::string> arguments{
        "eval",
        folder.write("requests.txt", "\xEF\xBB\xBFOne\r\n\r\nTwo\r\nThree\r\nFour\r\nFive\r\nSix"),
        "--endpoint",
        server.at("/v1").url,
        "--model",
        script,
        "--format",
        "express",
        "--repairs",
        "1",
        "--constrain",
        "-o",
        folder.path("sheet.png"),
        "--json"};
    const test::Outcome outcome = test::run_program(arguments);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    const Value report = test::json(outcome.out);
    CHECK_EMPTY(test::first_difference(test::json(R"([
        {"request": "One", "verdict": "valid", "validAtFirstTry": true, "repairs": 0, "promptTokens": 1000, "answerTokens": 5},
        {"request": "Two", "verdict": "repaired", "validAtFirstTry": false, "repairs": 1, "answerTokens": 10},
        {"verdict": "words only", "validAtFirstTry": true, "firstWidgetSeconds": null},
        {"verdict": "rejected", "repairs": 1}, {"verdict": "cut off", "repairs": 0}, {"verdict": "failed"}])"),
                                       report));
    CHECK(report[0]["firstWidgetSeconds"].is_number());
    CHECK(test::read_file(folder.path("sheet.png")).starts_with("\x89PNG"));
    // Each request is a conversation of its own.
    CHECK(server.requests().back()["body"]["messages"].size() == 2);
    CHECK(server.requests().back()["body"]["grammar"].is_string());

    arguments.pop_back();
    CHECK_HAS(test::run_program(arguments).out, "Valid at the first try: 6 of 6");
}

TEST_CASE("eval refuses a list that it cannot read, and a server that refuses the first request") {
    const test::Server server("model");
    const test::ScratchFolder folder;
    const auto refusal = [&](std::string_view requests) {
        const test::Outcome outcome = test::run_program(
            {"eval", folder.write("list", requests), "--endpoint", server.at("/v1").url, "--model", "able"});
        CHECK(outcome.status == 2);
        return outcome.err;
    };
    CHECK_HAS(refusal("\n \n"), "holds no request");
    CHECK_HAS(refusal("Caf\xE9"), "is not UTF-8");
    CHECK_HAS(refusal("A form"), "HTTP 401");
}

TEST_CASE("eval takes neither an empty reply nor an empty surface for a good one") {
    const test::Server server("model_puppet");
    const test::ScratchFolder folder;
    const test::Outcome outcome =
        test::run_program({"eval", folder.write("list", "One\nTwo"), "--endpoint", server.at("/v1").url, "--format",
                           "express", "--model", R"(["", "<a2ui>root = Column(_template($/none, Text($x)))</a2ui>"])"});
    CHECK_HAS(outcome.out, "In the end: 1 blank, 1 no answer");
    CHECK_HAS(outcome.out, "Valid at the first try: 1 of 2");
}
