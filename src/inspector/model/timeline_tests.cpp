// The part of a Timeline that exports tests.

#include <algorithm>
#include <chrono>
#include <numeric>

#include "protocol/evaluate/tree.hpp"
#include "src/inspector/model/timeline.hpp"

namespace ima2ui::inspector {
namespace {

/// What a user would read there, or has entered.
Value telling_props(const detail::Element& element) {
    const detail::Component& component = *element.place.component;
    Value props;
    for (std::size_t i = 0; i < component.props.size(); ++i) {
        const Value& name = component.props[i].name;
        const Value& value = element.resolved.props[i];
        const bool is_telling = name == "text" || name == "label" || name == "title" || name == "value";
        if (is_telling && !component.props[i].is_structural && value.is_defined() && value.json().size() < 200)
            props.set(name, value);
    }
    return props;
}

/// That the root is there, and what the first few components show.
void expect_contents(detail::Environment& environment, const Surface& surface, std::vector<Value>& found) {
    constexpr std::size_t most = 30;
    const std::size_t enough = found.size() + most;
    std::set<std::pair<std::string, std::string>> named;
    const auto enter = [&](const detail::Element& element) {
        const Value props = telling_props(element);
        const std::string scope = element.place.scope->path.text();
        const Value& id = element.place.component->id;
        if ((props.is_defined() || element.place.depth == 0) && named.emplace(id.text(), scope).second) {
            found.push_back(Value::object({{"expect", id},
                                           {"surface", surface.id},
                                           {"scope", scope.empty() ? Value() : Value(scope)},
                                           {"props", props}}));
        }
        return found.size() < enough;
    };
    detail::walk(environment, surface, {.enter = enter});
}

Value expectation_of(const Diagnostic& problem) { return Value::object({{"expectProblem", problem.message}}); }

}  // namespace

std::string Timeline::test_of(TestPlan plan) {
    std::vector<Entry> entries;
    entries.reserve(total());
    for (const Slot& slot : slots_) entries.push_back(slot.entry);
    plan.catalogs = options_.is_mirror && learned_.empty() ? options_.client.catalogs : learned_;
    return as_test_stream(std::move(entries), plan, options_.client,
                          [this](std::size_t index) { return state_at(index); });
}

std::string Timeline::test_stream(std::size_t count) {
    TestPlan plan{std::vector<std::size_t>(count)};
    std::iota(plan.entries.begin(), plan.entries.end(), 0);
    // What the host dispatched by itself does not happen again in a test.
    const auto is_played = [&](const Row& row, const Value& action) {
        std::size_t cause = row.entry;
        while (cause > 0 && (entry(cause).as<Sent>() != nullptr || entry(cause).as<Write>() != nullptr)) --cause;
        const auto* gesture = entry(cause).as<Gesture>();
        return cause == row.entry || (gesture != nullptr && gesture->component == action["sourceComponentId"]);
    };
    for (const Row& row : rows_) {
        const Body body = body_of(row.sent);
        if (row.entry >= count || row.topic != Topic::action || !is_played(row, body.value)) continue;
        plan.expectations.emplace(
            row.entry, Value::object({{"expectAction", body.value["name"]}, {"context", body.value["context"]}}));
    }
    // A test fails on an error that it does not expect.
    for (const Problem& problem : problems_) {
        if (problem.found_at < count && problem.diagnostic.severity == Severity::error)
            plan.expectations.emplace(count, expectation_of(problem.diagnostic));
    }
    Client client(silent_options());
    const detail::ClientAccess access(client);
    access.begin_dry_run();
    std::vector<Value> contents;
    for (const State state = state_at(count); const Surface& surface : state.surfaces)
        expect_contents(access.environment, surface, contents);
    for (const Value& expectation : contents) plan.expectations.emplace(count, expectation);
    return test_of(std::move(plan));
}

std::vector<Diagnostic> Timeline::problems_of(const std::vector<std::size_t>& entries) const {
    Timeline trial({.client = silent_options(), .is_mirror = options_.is_mirror, .make_player = options_.make_player});
    for (const std::size_t index : entries) trial.append_seen(entry(index));
    trial.append_seen({EndOfStream{}});
    trial.advance();
    std::vector<Diagnostic> found;
    found.reserve(trial.problem_count());
    for (std::size_t i = 0; i < trial.problem_count(); ++i) found.push_back(trial.problem(i).diagnostic);
    return found;
}

/// Delta debugging: it tries without ever smaller runs of entries.
std::string Timeline::smallest_test(const Problem& problem) {
    const Diagnostic wanted = problem.diagnostic;
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i <= problem.found_at; ++i) {
        if (entry(i).as<Sent>() == nullptr && entry(i).as<EndOfStream>() == nullptr) kept.push_back(i);
    }
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    const auto has_time = [&] { return std::chrono::steady_clock::now() < deadline; };
    const auto shows = [&](const std::vector<std::size_t>& entries) {
        return std::ranges::count(problems_of(entries), wanted.message, &Diagnostic::message) > 0;
    };
    // What only a widget finds cannot be tried for.
    for (std::size_t run = shows(kept) ? (kept.size() + 1) / 2 : 0; run > 0 && has_time();) {
        const std::size_t before = kept.size();
        for (std::size_t end = kept.size(); end > 0 && has_time(); end -= std::min(end, run)) {
            std::vector<std::size_t> fewer = kept;
            fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(end - std::min(end, run)),
                        fewer.begin() + static_cast<std::ptrdiff_t>(end));
            if (shows(fewer)) kept = std::move(fewer);
        }
        run = run > 1 ? (run + 1) / 2 : kept.size() < before ? 1 : 0;
    }

    TestPlan plan{kept, {{total(), expectation_of(wanted)}}};
    for (const Diagnostic& other : problems_of(kept)) {
        if (other.severity == Severity::error && other.message != wanted.message)
            plan.expectations.emplace(total(), expectation_of(other));
    }
    return test_of(std::move(plan));
}

}  // namespace ima2ui::inspector
