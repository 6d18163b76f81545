#include "src/inspector/investigation.hpp"

#include <algorithm>

#include "renderer/frame/renderer_access.hpp"
#include "renderer/tree/surface_view.hpp"
#include "src/inspector/model/mend.hpp"

namespace ima2ui::inspector {
namespace {

/// Of a frame, for applying entries.
constexpr double replay_budget_seconds = 0.010;

bool looks_the_same(const Surface& one, const Surface& other) {
    return one.components.same(other.components) && one.data_model.same(other.data_model) &&
           one.ui_state.same(other.ui_state) && one.theme.same(other.theme) && one.root_id == other.root_id;
}

}  // namespace

Investigation::Investigation(TimelineOptions options, RendererOptions renderer_options,
                             std::function<void(const Happening&)> to_host)
    : timeline(std::move(options)), renderer_options_(std::move(renderer_options)), to_host_(std::move(to_host)) {
    make_preview();
}

void Investigation::make_preview() {
    ClientOptions options = timeline.silent_options();
    options.on_diagnostic = [this](const Diagnostic& problem) { widget_problems_.push_back(problem); };
    options.on_message = [this](const Outbound& message) {
        if (const auto* call = std::get_if<AgentCall>(&message.body)) asked_.push_back(*call);
    };
    renderer_.reset();
    client_ = std::make_unique<Client>(options);
    renderer_ = std::make_unique<Renderer>(*client_, renderer_options_);
    detail::RendererAccess(*renderer_)
        .intercept([this](const Surface& surface, const detail::Interaction& interaction) {
            // Moving through the past must not change it.
            if (interaction.is_automatic && !playhead.is_at_end()) return;
            if (auto gesture = gesture_of(client().environment, surface, interaction))
                return gestures_.push_back(std::move(*gesture));
            timeline.open_url(std::get<detail::OpenUrl>(interaction.what).url);
        });
    asked_.clear();
    last_answer_.reset();
    shown_.reset();
}

bool Investigation::update(double seconds) {
    const bool had_gestures = !gestures_.empty();
    if (const std::optional<Problem> problem = std::exchange(to_mend, std::nullopt)) mend(*problem);
    for (Gesture& gesture : std::exchange(gestures_, {})) act(std::move(gesture));
    const bool is_behind = timeline.advance(replay_budget_seconds);
    if (!is_behind) {
        for (const Diagnostic& problem : std::exchange(widget_problems_, {})) {
            if (playhead.is_at_end()) timeline.report(problem);
        }
    }
    playhead.update(seconds);
    show();
    answer_from_timeline();
    return is_behind || had_gestures || playhead.motion() == Playhead::Motion::playing;
}

void Investigation::show() {
    const bool is_following = playhead.motion() == Playhead::Motion::following;
    const std::size_t count = is_following ? timeline.size() : playhead.count();
    // Until a change to the past has been applied up to here, the old state stays.
    if (count > timeline.size() || (is_following && count < playhead.count())) return;
    if (last_answer_ &&
        (*last_answer_ >= timeline.row_of(count) || (shown_ && std::get<0>(*shown_) != timeline.generation())))
        make_preview();
    const std::tuple key(timeline.generation(), playhead.entry(), count, timeline.amendments());
    if (std::exchange(shown_, key) == key) return;
    before_.reset();
    // On the way, where that is free.
    if (!is_following) before();
    now_ = timeline.state_at(count);
    ++stamp_;
    put_in_preview();
}

const State& Investigation::before() {
    // The end of a turn has no row, so there it is the last message's that shows.
    const std::size_t entry = timeline.rows().empty() ? playhead.entry() : timeline.rows()[playhead.row()].entry;
    if (!before_) before_ = timeline.state_at(entry);
    return *before_;
}

/// Revisions must only grow, and one `created` must mean one surface, whichever way the playhead has moved.
void Investigation::put_in_preview() {
    detail::RendererAccess(*renderer_).drop_replaced_views(now_);
    const State& state = client_->state();
    State next = now_;
    next.revision = std::max(state.revision, next.revision) + 1;
    for (Surface& surface : next.surfaces) {
        const auto old = std::ranges::lower_bound(state.surfaces, surface.created, {}, &Surface::created);
        const bool is_unchanged =
            old != state.surfaces.end() && old->created == surface.created && looks_the_same(*old, surface);
        surface.revision = is_unchanged ? old->revision : next.revision;
    }
    client().show(std::move(next));
}

void Investigation::answer_from_timeline() {
    const std::size_t end = timeline.row_of(playhead.count());
    const auto is_answered = [&](const AgentCall& asked) {
        for (const Exchange& exchange : timeline.exchanges()) {
            const Value call = body_of(timeline.rows()[exchange.call].sent).value["callFunction"];
            if (exchange.answer.value_or(end) >= end || called_name(call) != asked.call.name ||
                call["args"] != asked.call.args)
                continue;
            const Envelope* envelope = timeline.entry(timeline.rows()[*exchange.answer].entry).as<Envelope>();
            const detail::Message message =
                detail::decode(envelope->value, detail::Strictness::tolerant, client().options.limits).message;
            const auto* response = std::get_if<FunctionResponse>(&message.body);
            if (response == nullptr) continue;
            client().answer({asked.call_id, response->result});
            last_answer_ = std::max(last_answer_.value_or(0), *exchange.answer);
            return true;
        }
        return false;
    };
    const std::pair key(stamp_, asked_.size());
    if (std::exchange(answers_sought_, key) != key) std::erase_if(asked_, is_answered);
    client().flush();
}

void Investigation::act(Happening what) {
    // Entries may have come since the frame that the user acted on.
    if (playhead.motion() != Playhead::Motion::following && !playhead.is_at_end()) {
        const std::size_t index = playhead.count();
        Entry entry{std::move(what), 0, 0, timeline.entry(index - 1).time};
        const std::size_t last = index - (index > 1 && is_touch(timeline.entry(index - 1)) ? 2 : 1);
        if (timeline.is_changed(last) && continues(timeline.entry(last), entry))
            return timeline.replace(last, std::move(entry.what));
        timeline.insert(index, std::move(entry));
        return playhead.go_to_entry(index);
    }
    if (to_host_ && timeline.revision_count() == 0) {
        to_host_(what);
    } else {
        const bool is_timed = timeline.total() > 0 && timeline.entry(timeline.total() - 1).time > 0;
        Entry entry{std::move(what), 0, 0, is_timed ? client().now() : 0};
        // A host's timeline that was changed is no longer the host's, so undoing must take this back too.
        if (timeline.is_mirror())
            timeline.insert(timeline.total(), std::move(entry));
        else
            timeline.append(std::move(entry), Timeline::Origin::user);
    }
    timeline.reach(timeline.total());
    playhead.follow();
}

void Investigation::answer(const Value& response) {
    timeline.reach(timeline.total());
    playhead.follow();
    act(Envelope{response});
}

void Investigation::mend(const Problem& problem) {
    const auto* envelope = problem.entry < timeline.total() ? timeline.entry(problem.entry).as<Envelope>() : nullptr;
    const std::optional<Mend> mend =
        envelope != nullptr ? suggested_mend(envelope->value, problem.diagnostic) : std::nullopt;
    if (!mend) return;
    timeline.replace(problem.entry, Envelope{mend->envelope});
    if (playhead.motion() != Playhead::Motion::following) playhead.go_to_entry(problem.found_at);
}

void Investigation::set_strict(bool strict) {
    timeline.set_strict(strict);
    make_preview();
    put_in_preview();
}

void Investigation::undo() {
    const std::optional<std::size_t> index = timeline.undo();
    if (index && playhead.motion() != Playhead::Motion::following) {
        playhead.go_to_entry(std::min({*index, playhead.entry(), std::max<std::size_t>(timeline.total(), 1) - 1}));
    }
}

void Investigation::select_element(ElementName name) {
    element = std::move(name);
    tab = Tab::element;
    ++selections;
}

void Investigation::select_place(DataPlace selected) {
    place = std::move(selected);
    tab = Tab::data;
    ++selections;
}

void Investigation::select_entry(std::size_t index, std::string_view pointer) {
    playhead.go_to_entry(index);
    pointed.reset();
    if (!pointer.empty()) pointed = {index, Pointer(pointer)};
    tab = Tab::message;
    ++selections;
}

void Investigation::select_problem(const Problem& problem) {
    select_entry(problem.entry, problem.diagnostic.path);
    selected_text = problem.text();
    element.reset();
    if (!problem.component.empty()) element = ElementName{problem.diagnostic.surface_id, problem.component};
}

}  // namespace ima2ui::inspector
