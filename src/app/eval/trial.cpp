#include "src/app/eval/trial.hpp"

#include <ima2ui/connection.hpp>

#include <algorithm>
#include <chrono>
#include <thread>

#include "src/app/agent_source.hpp"

namespace ima2ui::app {
namespace {

using Outcome = transport::ModelRequest::Outcome;

bool shows_widget(const State& state) {
    return std::ranges::any_of(
        state.surfaces, [](const Surface& surface) { return surface.components.source(surface.root_id).is_defined(); });
}

bool draws_something(headless::Session& session) {
    headless::Stage& stage = session.stage();
    stage.settle();
    return stage.content_height() > 2 * stage.margin;
}

Verdict verdict_of(const Trial& trial, headless::Session& session) {
    switch (trial.replies.empty() ? Outcome::failed : trial.replies.back().outcome) {
        case Outcome::failed: return Verdict::failed;
        case Outcome::no_answer: return Verdict::no_answer;
        case Outcome::cut_off: return Verdict::cut_off;
        case Outcome::rejected: return Verdict::rejected;
        case Outcome::accepted: break;
    }
    const bool draws = draws_something(session);
    if (trial.repairs() > 0) return draws ? Verdict::repaired : Verdict::rejected;
    return draws ? Verdict::valid : session.client().state().surfaces.empty() ? Verdict::words_only : Verdict::blank;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    constexpr std::array<std::string_view, 8> names{"valid",    "words only", "blank",     "repaired",
                                                    "rejected", "cut off",    "no answer", "failed"};
    return names[static_cast<std::size_t>(verdict)];
}

std::size_t Trial::repairs() const {
    std::size_t count = 0;
    for (std::size_t i = 1; i < replies.size(); ++i) count += replies[i - 1].outcome == Outcome::rejected ? 1 : 0;
    return count;
}

std::size_t Trial::answer_tokens() const {
    std::size_t count = 0;
    for (const transport::ModelRequest& reply : replies) count += reply.answer_tokens;
    return count;
}

Trial run_trial(headless::Session& session, const Settings& settings, std::string request) {
    using Clock = std::chrono::steady_clock;
    Trial trial{std::move(request)};
    const auto note = [&](const transport::ModelRequest& reply) {
        // A request that a busy server turned away is no try of the model's.
        if (!trial.replies.empty() && trial.replies.back().outcome == Outcome::failed) trial.replies.pop_back();
        trial.replies.push_back(reply);
    };
    std::optional<transport::Connection> connection(std::in_place, session.client(), transport_for(settings, note));
    const Clock::time_point start = Clock::now();
    connection->say(trial.request);
    for (bool is_busy = true; is_busy; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
        const bool is_offline = connection->state() == transport::Connection::State::retrying;
        is_busy = connection->is_busy();
        connection->update(1);
        if (is_offline && !session.problems.empty()) throw Unusable(as_last_word(session.problems.back()));
        trial.seconds = std::chrono::duration<double>(Clock::now() - start).count();
        if (!trial.first_widget_seconds && shows_widget(session.client().state()))
            trial.first_widget_seconds = trial.seconds;
    }
    for (const ChatEntry& entry : connection->transcript().entries()) {
        if (entry.kind == ChatEntry::Kind::words) trial.words += entry.text + "\n\n";
        if (entry.kind == ChatEntry::Kind::warning || entry.kind == ChatEntry::Kind::failure)
            trial.problem = entry.text;
    }
    // Its thread has written the replies.
    connection.reset();
    trial.verdict = verdict_of(trial, session);
    if (!draws_something(session)) trial.first_widget_seconds.reset();
    return trial;
}

}  // namespace ima2ui::app
