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

Verdict verdict_of(const std::vector<transport::ModelRequest>& replies, const State& state) {
    switch (replies.empty() ? Outcome::failed : replies.back().outcome) {
        case Outcome::failed: return Verdict::failed;
        case Outcome::cut_off: return Verdict::cut_off;
        case Outcome::rejected: return Verdict::rejected;
        case Outcome::accepted: break;
    }
    if (replies.size() == 1) return shows_widget(state) ? Verdict::valid : Verdict::words_only;
    return shows_widget(state) ? Verdict::repaired : Verdict::rejected;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
    constexpr std::array<std::string_view, 6> names{"valid", "words only", "repaired", "rejected", "cut off", "failed"};
    return names[static_cast<std::size_t>(verdict)];
}

bool Trial::is_valid_at_first_try() const { return !replies.empty() && replies[0].outcome == Outcome::accepted; }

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
        if (entry.kind == ChatEntry::Kind::words) trial.words += entry.text;
        if (entry.kind == ChatEntry::Kind::warning || entry.kind == ChatEntry::Kind::failure)
            trial.problem = entry.text;
    }
    // Its thread has written the replies.
    connection.reset();
    trial.verdict = verdict_of(trial.replies, session.client().state());
    if (!shows_widget(session.client().state())) trial.first_widget_seconds.reset();
    return trial;
}

}  // namespace ima2ui::app
