#include <algorithm>
#include <cmath>

#include "src/app/agent_source.hpp"
#include "src/app/commands.hpp"
#include "src/app/problems.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"
#include "src/app/test/run.hpp"
#include "src/inspector/model/facts.hpp"

namespace ima2ui::app {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> tests_in(const std::vector<std::string>& paths) {
    std::vector<std::string> tests;
    for (const std::string& path : paths) {
        std::error_code error;
        if (!fs::is_directory(as_path(path), error)) {
            tests.push_back(path);
            continue;
        }
        const auto first = std::ssize(tests);
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(as_path(path))) {
            if (entry.path().extension() == ".jsonl" && !entry.is_directory()) tests.push_back(entry.path().string());
        }
        if (std::ssize(tests) == first)
            throw Unusable("There is no test in " + path + ". A test's name ends in .jsonl.");
        std::sort(tests.begin() + first, tests.end());
    }
    return tests;
}

std::string as_xml(std::string_view text) {
    std::string escaped;
    for (const char letter : printable(text)) {
        const bool is_markup = letter == '<' || letter == '>' || letter == '&' || letter == '"';
        escaped += is_markup ? "&#" + std::to_string(letter) + ";" : std::string(1, letter);
    }
    // XML has no way to write these two.
    for (const std::string_view forbidden : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (std::size_t at = 0; (at = escaped.find(forbidden, at)) != std::string::npos;)
            escaped.replace(at, 3, "\xEF\xBF\xBD");
    }
    return escaped;
}

std::string as_junit(const std::vector<TestResult>& results) {
    std::string cases;
    std::size_t errors = 0;
    std::size_t failures = 0;
    for (const TestResult& result : results) {
        cases += R"(    <testcase classname="ima2ui" name=")" + as_xml(result.name) + R"(" time=")" +
                 Value(std::round(result.seconds * 1e3) / 1e3).text() + "\">\n";
        if (!result.has_passed()) {
            const bool is_faulty = !result.faults.empty();
            const std::string tag = is_faulty ? "error" : "failure";
            ++(is_faulty ? errors : failures);
            cases += "      <" + tag + " message=\"" +
                     as_xml((is_faulty ? result.faults : result.failures).front().message) + "\">";
            for (const auto* list : {&result.faults, &result.failures}) {
                for (const Diagnostic& problem : *list)
                    cases += "Line " + std::to_string(problem.line) + ": " + as_xml(problem.message) + "\n";
            }
            cases += "</" + tag + ">\n";
        }
        cases += "    </testcase>\n";
    }
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite name=\"ima2ui\" tests=\"" +
           std::to_string(results.size()) + "\" failures=\"" + std::to_string(failures) + "\" errors=\"" +
           std::to_string(errors) + "\">\n" + cases + "  </testsuite>\n</testsuites>\n";
}

}  // namespace

int test_command(const Settings& settings, const TestSettings& test) {
    if (!settings.source.empty() && !is_agent(settings)) throw Unusable("--against needs a URL.");
    const TestOptions options{.updates = test.updates,
                              .against = is_agent(settings) ? std::optional(settings) : std::nullopt};
    Settings own = settings;
    own.agent = {};
    std::vector<TestResult> results;
    for (const std::string& file : tests_in(test.paths)) {
        own.source = file;
        print(stdout, report_of(results.emplace_back(run_test(own, options))));
    }
    const auto passed = static_cast<std::size_t>(std::ranges::count_if(results, &TestResult::has_passed));
    print(stdout, inspector::grouped(passed) + " of " + inspector::counted(results.size(), "test") + " passed.\n");
    if (!test.junit.empty()) write_whole(as_path(test.junit), as_junit(results));
    for (const TestResult& result : results) {
        if (!result.faults.empty())
            throw Unusable(result.name + " is no test that can be run. " + result.faults.front().message);
    }
    return passed == results.size() ? 0 : 1;
}

}  // namespace ima2ui::app
