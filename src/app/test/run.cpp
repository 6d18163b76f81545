#include "src/app/test/run.hpp"

#include <algorithm>
#include <chrono>

#include "protocol/wire/foreign_envelope.hpp"
#include "src/app/agent_source.hpp"
#include "src/app/playthrough.hpp"
#include "src/app/problems.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"
#include "src/app/test/pictures.hpp"
#include "src/headless/expectations.hpp"
#include "src/inspector/model/facts.hpp"

namespace ima2ui::app {
namespace {

using headless::Expectation;

class TestRun {
public:
    TestRun(const Settings& settings, const TestOptions& options, TestResult& result)
        : settings_(settings), options_(options), result_(result), played_(settings, Playthrough::Hints::wanted) {}

    void play() {
        if (options_.against) agent_.emplace(played_.session(), *options_.against);
        read_source(settings_, read_options(settings_, played_.session().options().client.catalogs),
                    [&](detail::StreamItem item) { take(std::move(item)); });
        if (result_.expectations == 0 && result_.faults.empty())
            return fault(0, R"(It has no expectation, so it cannot fail. Add one, such as {"expect": "root"}.)");
        for (const Diagnostic& problem : problems()) {
            const auto is_it = [&](const std::string& words) {
                return problem.message.find(words) != std::string::npos;
            };
            if (problem.severity == Severity::error && std::ranges::none_of(expected_problems_, is_it))
                result_.failures.push_back(problem);
        }
    }

private:
    void fault(std::size_t line, std::string message) {
        result_.faults.push_back({.message = std::move(message), .line = line});
    }

    void take(detail::StreamItem item) {
        headless::Session& session = played_.session();
        const auto* step = std::get_if<detail::Step>(&item.what);
        const bool is_note = step != nullptr && step->value["ima2ui"].is_string();
        if (step != nullptr && !is_note) return take_step(step->value, item.line);
        if (is_unknown_step(item)) return fault(item.line, "This is no message, and no step that is known.");
        const bool is_agents = !is_note || step->value["ima2ui"] == "state" || step->value["ima2ui"] == "stray";
        if (agent_ && is_agents) return;
        if (agent_) hear_agent();
        has_ended_ = false;
        session.take(std::move(item));
    }

    /// A reply may quote JSON in its prose, but in a test that is a step with a wrong name.
    static bool is_unknown_step(const detail::StreamItem& item) {
        if (const auto* envelope = std::get_if<detail::Envelope>(&item.what))
            return !detail::is_message(envelope->value) && !detail::resembles_message(envelope->value);
        const auto* prose = std::get_if<detail::Prose>(&item.what);
        for (std::string_view rest = prose != nullptr ? std::string_view(prose->text) : ""; !rest.empty();) {
            const std::string_view line = rest.substr(0, rest.find('\n'));
            rest.remove_prefix(std::min(rest.size(), line.size() + 1));
            if (line.starts_with("{\"")) return true;
        }
        return false;
    }

    void take_step(const Value& written, std::size_t line) {
        if (!detail::is_for_tests(written)) {
            const Result<headless::UserStep> step = headless::UserStep::parse(written);
            if (!step) return fault(line, step.error().message);
            hear_agent();
            if (const std::optional<Error> failure = played_.session().stage().play(*step))
                result_.failures.push_back({.code = failure->code, .message = failure->message, .line = line});
            return;
        }
        const Result<Expectation> expectation = Expectation::parse(written);
        if (!expectation) return fault(line, expectation.error().message);
        if (expectation->kind == Expectation::Kind::words) {
            if (agent_ && heard_at_) hear_agent();
            if (agent_) agent_->say(expectation->subject);
            return heard_at_.reset();
        }
        ++result_.expectations;
        hear_agent();
        try {
            if (std::optional<std::string> failure = judge(*expectation))
                result_.failures.push_back({.message = std::move(*failure), .line = line});
        } catch (const Unusable& error) {
            fault(line, error.what());
        }
    }

    /// Waits for the answer to what it has been sent since the last time.
    void hear_agent() {
        if (!agent_ || heard_at_ == played_.session().outbound.size()) return;
        agent_->await_answer();
        agent_->require_surface();
        heard_at_ = played_.session().outbound.size();
        has_ended_ = false;
    }

    /// As if the stream ended here.
    std::vector<Diagnostic> problems() {
        if (!std::exchange(has_ended_, true)) played_.session().finish();
        return played_.problems();
    }

    std::optional<std::string> judge(const Expectation& expectation) {
        if (expectation.kind == Expectation::Kind::picture) {
            const std::filesystem::path folder =
                options_.folder.empty() ? as_path(settings_.source).parent_path() : options_.folder;
            return compare_picture(played_.picture(), expectation, folder, options_);
        }
        if (expectation.kind != Expectation::Kind::problem) return headless::failure_of(expectation, played_.session());

        const std::vector<Diagnostic> all = problems();
        const auto found = std::ranges::find_if(all, [&](const Diagnostic& problem) {
            return problem.message.find(expectation.subject) != std::string::npos;
        });
        if (expectation.wants_it_there()) expected_problems_.push_back(expectation.subject);
        if ((found != all.end()) == expectation.wants_it_there()) return std::nullopt;
        if (found != all.end())
            return "Expected no problem with " + detail::quote(expectation.subject) +
                   ", but there is: " + found->message;
        return "Expected a problem with " + detail::quote(expectation.subject) +
               (all.empty() ? ", but there is none." : ", but there are only others, such as: " + all.front().message);
    }

    const Settings& settings_;
    const TestOptions& options_;
    TestResult& result_;
    Playthrough played_;
    std::optional<Conversation> agent_;
    /// How many messages had gone to the agent when it last answered.
    std::optional<std::size_t> heard_at_;
    bool has_ended_ = false;
    std::vector<std::string> expected_problems_;
};

}  // namespace

TestResult run_test(const Settings& settings, const TestOptions& options) {
    const auto start = std::chrono::steady_clock::now();
    TestResult result{source_name(settings)};
    try {
        TestRun(settings, options, result).play();
    } catch (const Unusable& error) {
        result.faults.push_back({.message = error.what()});
    }
    std::ranges::stable_sort(result.failures, {}, &Diagnostic::line);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

std::string report_of(const TestResult& result) {
    const char* verdict = !result.faults.empty() ? "ERROR " : !result.failures.empty() ? "FAIL  " : "ok    ";
    return verdict + printable(result.name) + " (" + inspector::counted(result.expectations, "expectation") + ")\n" +
           problems_as_text(result.name, result.faults) + problems_as_text(result.name, result.failures);
}

}  // namespace ima2ui::app
