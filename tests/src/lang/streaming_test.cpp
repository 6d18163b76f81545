#include <random>

#include "protocol/base/characters.hpp"
#include "tests/src/lang/programs.hpp"
#include "tests/src/lang/support.hpp"

namespace ima2ui::test {
namespace {

void check_prefixes(std::string_view program) {
    Talk whole;
    whole.patch({program});
    Talk growing;
    for (std::size_t size = 0; size <= program.size(); ++size) {
        if (size < program.size() && detail::is_continuation_byte(program[size])) continue;
        growing.patch({program.substr(0, size)});
        growing.tree();
        if (!growing.problems.empty()) FAIL(program.substr(0, size) << "\n" << growing.take_problems());
    }
    growing.end_turn();
    whole.end_turn();
    CHECK(growing.surface().source() == whole.surface().source());
    CHECK(growing.tree() == whole.tree());
    CHECK(growing.calls() == whole.calls());
    CHECK(growing.take_problems() == whole.take_problems());
}

TEST_CASE("growing prefixes raise no problem, and end as the whole program does") { check_prefixes(dashboard); }

TEST_CASE("so do those of the reference's programs") {
    for (const auto& path : files_in(shared_path("cases/lang"), ".jsonl")) {
        if (has(path.filename().string(), "patch-")) continue;
        INFO(path);
        std::string program;
        const std::string stream = read_file(path);
        for (std::size_t start = 0; start < stream.size(); start = stream.find('\n', start) + 1) {
            const Value message = json(stream.substr(start, stream.find('\n', start) - start));
            const Value& entries =
                message[message["createSurface"].is_defined() ? "createSurface" : "updateComponents"]["components"];
            if (has(path.filename().string(), "truncated-") || has(path.filename().string(), "root-last"))
                program.clear();
            for (const Value& entry : entries.items()) program += (program.empty() ? "" : "\n") + entry.text();
        }
        check_prefixes(program);
    }
}

TEST_CASE("an unfinished statement draws its prefix, and is an error once the turn has ended") {
    Talk talk;
    talk.patch({"root = Stack([body])\nbody = TextContent(\"Revenue grew stead"});
    CHECK(talk.tree() == "Stack[TextContent(Revenue grew stead)]");
    CHECK(talk.sent.empty());
    CHECK(statement_problems(talk.surface()).empty());

    talk.end_turn();
    const Value error = talk.sent.at(0).envelope()["error"];
    CHECK(error["code"] == "VALIDATION_FAILED");
    CHECK(error["path"] == "/components/0");
    CHECK(statement_problems(talk.surface()).at(0).message == error["message"].string());
    CHECK(talk.tree() == "Stack[TextContent(Revenue grew stead)]");

    talk.patch({"body = TextContent('Mended')"});
    talk.end_turn();
    CHECK(statement_problems(talk.surface()).empty());
    CHECK(talk.sent.size() == 1);
}

TEST_CASE("a damaged program leaves a surface that the whole one mends") {
    constexpr std::string_view signs = "()[]{},:?=\"'\\$@.#\n-!a1";
    Talk whole;
    whole.patch({dashboard});
    std::mt19937 random(9);
    for (int round = 0; round < 300; ++round) {
        std::string damaged(dashboard);
        for (int i = 0; i <= round % 5; ++i) {
            const std::size_t at = random() % damaged.size();
            if (detail::is_ascii(damaged[at])) damaged[at] = signs[random() % signs.size()];
        }
        INFO(damaged);
        Talk talk;
        talk.patch({damaged});
        talk.end_turn();
        talk.tree();
        talk.patch({dashboard});
        REQUIRE(talk.tree() == whole.tree());
    }
}

}  // namespace
}  // namespace ima2ui::test
