// The part of a Timeline that keeps its problems.

#include <algorithm>

#include "protocol/client/client_access.hpp"
#include "src/inspector/model/timeline.hpp"

namespace ima2ui::inspector {

using detail::ClientAccess;

const Problem& Timeline::problem(std::size_t index) const {
    return index < problems_.size() ? problems_[index] : blanks_[index - problems_.size()];
}

Problem Timeline::locate(Diagnostic diagnostic) const {
    const std::size_t index = std::min(entry_of_line(diagnostic.line), applied_ - 1);
    diagnostic.line = line_of_part(entry(index).line, entry(index).text, diagnostic.path);
    const Pointer path(diagnostic.path);
    const Value components = components_in(entry(index).what);
    std::string component =
        path.size() >= 2 && path[0] == "components" ? detail::child_at(components, path[1])["id"].text() : "";
    return {std::move(diagnostic), index, applied_ - 1, std::move(component)};
}

void Timeline::report(const Diagnostic& diagnostic) {
    const ClientAccess access(*head_);
    const Surface* surface = access.state.find(diagnostic.surface_id);
    if (surface == nullptr || known_problems_.contains(locate(diagnostic).key())) return;
    is_evaluating_ = true;
    access.environment.report_once(*surface, diagnostic);
    access.flush();
    is_evaluating_ = false;
}

void Timeline::add_problem(Diagnostic diagnostic) {
    if (applied_ == 0) return;
    Problem problem = locate(std::move(diagnostic));
    if (!known_problems_.insert(problem.key()).second) return;
    if (is_news_ && options_.client.on_diagnostic) options_.client.on_diagnostic(problem.diagnostic);
    mark(problem);
    std::erase_if(blanks_, [&](const Problem& blank) { return blank.key() == problem.key(); });
    problems_.push_back(std::move(problem));
    ++problem_stamp_;
}

void Timeline::mark(const Problem& problem) {
    const std::size_t row = row_of(problem.entry);
    if (row < rows_.size())
        rows_[row].worst = std::min(rows_[row].worst.value_or(Severity::info), problem.diagnostic.severity);
}

void Timeline::drop_problems() {
    for (const Problem& problem : problems_) {
        if (const std::size_t row = row_of(problem.entry); row < rows_.size()) rows_[row].worst.reset();
    }
    std::erase_if(problems_,
                  [&](const Problem& problem) { return std::max(problem.found_at, problem.entry) >= applied_; });
    known_problems_.clear();
    for (const Problem& problem : problems_) {
        known_problems_.insert(problem.key());
        mark(problem);
    }
    blanks_.clear();
    strict_errors_.clear();
    ++problem_stamp_;
}

bool Timeline::strict_rejects(const Problem& problem) {
    if (problem.diagnostic.severity != Severity::warning) return problem.diagnostic.severity == Severity::error;
    const auto [known, is_new] = strict_errors_.try_emplace(problem.found_at);
    std::vector<Diagnostic>& errors = known->second;
    if (is_new) {
        ClientOptions options = silent_options();
        options.strict = true;
        options.on_diagnostic = [&](const Diagnostic& found) {
            if (found.severity == Severity::error) errors.push_back(found);
        };
        Client strict(options);
        const Entry& cause = entry(problem.found_at);
        const bool is_repeated = is_repeatable(cause, topic_of(cause.what));
        ClientAccess(strict).go_back(
            {state_at(problem.found_at + (is_repeated ? 0 : 1)), ClientAccess(*head_).checkpoint().latest_dialect});
        if (is_repeated) replay(strict, cause.what, problem.found_at + 1);
        if (slots_[problem.found_at].is_evaluated) evaluate_surfaces(strict);
    }
    return std::ranges::any_of(errors, [&](const Diagnostic& error) {
        return entry_of_line(error.line) == problem.entry && error.path == problem.diagnostic.path &&
               error.code == problem.diagnostic.code;
    });
}

}  // namespace ima2ui::inspector
