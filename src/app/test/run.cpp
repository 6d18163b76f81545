#include "src/app/test/run.hpp"

#include <algorithm>
#include <chrono>
#include <set>

#include "protocol/wire/foreign_envelope.hpp"
#include "src/app/agent_source.hpp"
#include "src/app/problems.hpp"
#include "src/app/session_setup.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"
#include "src/app/test/pictures.hpp"
#include "src/headless/expectations.hpp"
#include "src/inspector/model/facts.hpp"
#include "src/inspector/record/format.hpp"

namespace ima2ui::app {
namespace {

using headless::Expectation;

class TestRun {
public:
    TestRun(const Settings& settings, const TestOptions& options, TestResult& result)
        : settings_(settings),
          options_(options),
          result_(result),
          played_(make_playthrough(settings, Playthrough::Hints::wanted)) {}

    void play() {
        if (options_.against) agent_.emplace(played_.session(), *options_.against);
        std::vector<detail::StreamItem> items;
        read_source(settings_, read_options(settings_, played_.session().options().client.catalogs),
                    [&](detail::StreamItem item) { items.push_back(std::move(item)); });
        const auto is_message = [](const detail::StreamItem& item) {
            return std::holds_alternative<detail::Envelope>(item.what);
        };
        messages_to_come_ = agent_ ? 0 : std::ranges::count_if(items, is_message);
        for (detail::StreamItem& item : items) {
            if (!agent_ && is_message(item)) --messages_to_come_;
            take(std::move(item));
        }
        if (result_.expectations == 0 && result_.faults.empty())
            return fault(0, R"(It has no expectation, so it cannot fail. Add one, such as {"expect": "root"}.)");
        const std::vector<Diagnostic> all = problems();
        for (const Diagnostic& problem : all) {
            if (problem.severity == Severity::error && !expected_problems_.contains({problem.line, problem.message}))
                result_.failures.push_back(problem);
        }
        if (played_.session().client().state().revision == 0 && all.empty())
            fault(0, agent_ ? "The agent has sent no A2UI message." : "It has no A2UI message.");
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
        const auto* envelope = std::get_if<detail::Envelope>(&item.what);
        if (envelope != nullptr && detail::is_for_tests(envelope->value))
            return fault(item.line, "An expectation cannot be a member of a message. Give it a line of its own.");
        if (is_broken_expectation(item)) return fault(item.line, "This expectation is no valid JSON.");
        if (is_unknown_step(item)) return fault(item.line, "This is no message, and no step that is known.");
        const bool is_agents = !is_note || step->value["ima2ui"] == "state" || step->value["ima2ui"] == "stray";
        if (agent_ && is_agents) return;
        if (agent_) hear_agent();
        has_ended_ = false;
        session.take(std::move(item));
    }

    static bool is_broken_expectation(const detail::StreamItem& item) {
        const std::string_view text = item.text.string();
        return std::holds_alternative<Diagnostic>(item.what) &&
               text.substr(std::min(text.size(), text.find('"'))).starts_with("\"expect");
    }

    /// A reply may quote JSON in its prose, but in a test that is a step with a wrong name.
    static bool is_unknown_step(const detail::StreamItem& item) {
        if (const auto* envelope = std::get_if<detail::Envelope>(&item.what))
            return !detail::is_message(envelope->value) && !detail::resembles_message(envelope->value);
        if (const auto* note = std::get_if<detail::Step>(&item.what)) {
            const std::optional<inspector::Entry> entry = inspector::EntryReader().read(item);
            return entry && entry->as<inspector::Broken>() != nullptr && note->value["ima2ui"] != "broken";
        }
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
        if (messages_to_come_ > 0) return played_.problems_if_ended();
        if (!std::exchange(has_ended_, true)) played_.session().finish();
        return played_.problems();
    }

    std::optional<std::string> judge(const Expectation& expectation) {
        if (expectation.kind == Expectation::Kind::picture) {
            const std::filesystem::path folder =
                options_.folder.empty() ? as_path(settings_.source).parent_path() : options_.folder;
            // A name that comes twice must stand for one picture.
            TestOptions own = options_;
            own.updates = own.updates && pictures_.insert(expectation.subject).second;
            return compare_picture(played_.picture(), expectation, folder, own);
        }
        if (expectation.kind != Expectation::Kind::problem) return headless::failure_of(expectation, played_.session());

        const std::vector<Diagnostic> all = problems();
        const auto is_it = [&](const Diagnostic& problem) {
            return problem.message.find(expectation.subject) != std::string::npos;
        };
        const auto found = std::ranges::find_if(all, is_it);
        for (const Diagnostic& problem : all) {
            if (expectation.wants_it_there() && is_it(problem))
                expected_problems_.emplace(problem.line, problem.message);
        }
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
    std::ptrdiff_t messages_to_come_ = 0;
    /// By line and message.
    std::set<std::pair<std::size_t, std::string>> expected_problems_;
    /// Those that this run has stored.
    std::set<std::string> pictures_;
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
