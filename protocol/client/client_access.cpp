#include "protocol/client/client_access.hpp"

#include <algorithm>

#include "protocol/client/apply.hpp"
#include "protocol/client/core.hpp"

namespace ima2ui::detail {

ClientAccess::ClientAccess(Client& client)
    : environment(Core::of(client)), options(environment.options), state(client.state()), core_(Core::of(client)) {}

void ClientAccess::add_observer(ClientObserver& observer) const { core_.observers_.push_back(&observer); }
void ClientAccess::remove_observer(ClientObserver& observer) const { std::erase(core_.observers_, &observer); }
bool ClientAccess::is_observed() const { return !core_.observers_.empty(); }
double ClientAccess::now() const { return core_.clock_.unix_time(); }
bool ClientAccess::uses_language() const { return core_.uses_language_; }

double ClientAccess::seconds_until_due() const {
    return uses_language() ? core_.next_settling_ - core_.elapsed() : std::numeric_limits<double>::infinity();
}

void ClientAccess::note_times(std::uint64_t surface_created, double layout_seconds, double draw_seconds) const {
    auto& known = core_.seconds_by_surface_;
    // A snapshot that is shown in place of the state takes surfaces away without a word.
    if (known.size() > state.surfaces.size()) known.clear();
    known[surface_created] = {layout_seconds, draw_seconds};
}

Counters ClientAccess::counters() const { return core_.counters(); }

Inbox& ClientAccess::inbox() const { return core_.inbox_; }

void ClientAccess::play_steps(ReplySetup setup) const {
    core_.step_queue_ = std::make_unique<StepQueue>(StepQueue{std::move(setup)});
}

std::optional<StreamItem> ClientAccess::take_step() const {
    return core_.step_queue_ ? std::exchange(core_.step_queue_->next, std::nullopt) : std::nullopt;
}

void ClientAccess::apply(StreamItem item) const { detail::apply(core_, decode(std::move(item), options)); }
void ClientAccess::end_stream() const { detail::apply(core_, {EndOfStream{}}); }

std::vector<Diagnostic> ClientAccess::try_message(const Message& message, std::size_t line) const {
    return apply_strictly(core_, message, line);
}

void ClientAccess::find_root(std::string_view surface_id) const {
    Surface* surface = core_.find(surface_id);
    if (surface != nullptr && surface->language != nullptr) options.language->find_root(core_, *surface);
}

Counted ClientAccess::begin_gesture() const { return Counted(core_.gestures_); }

void ClientAccess::begin_edits() const { core_.changes_.begin_gesture(); }
void ClientAccess::end_edits() const { core_.changes_.end_gesture(); }

void ClientAccess::carry_out(std::string_view surface_id, const std::vector<Interaction>& interactions) const {
    detail::carry_out(core_, surface_id, interactions);
}

Checkpoint ClientAccess::checkpoint() const { return {state, core_.latest_dialect_}; }

void ClientAccess::go_back(const Checkpoint& checkpoint) const {
    core_.state_ = checkpoint.state;
    core_.latest_dialect_ = checkpoint.latest_dialect;
    core_.uses_language_ = std::ranges::any_of(state.surfaces, &Surface::language);
}

void ClientAccess::show(State snapshot) const {
    snapshot.revision = std::max(snapshot.revision, state.revision);
    core_.state_ = std::move(snapshot);
}

void ClientAccess::undo(SurfaceUndo& changes) const { changes.undo(core_); }
void ClientAccess::learn(const CatalogDefinition& catalog) const { environment.catalogs.add(catalog); }

void ClientAccess::set_time(std::optional<double> unix_time) const { core_.set_time(unix_time); }
void ClientAccess::begin_dry_run() const { core_.is_dry_run_ = true; }
void ClientAccess::expect(const AgentCall& recorded) const { core_.calls_.expect(recorded); }
void ClientAccess::answer(const FunctionResponse& response) const { core_.calls_.settle(response); }

void ClientAccess::take_result(std::string_view surface_id, const Value& call, const Value& outcome) const {
    Surface* surface = core_.find(surface_id);
    if (surface != nullptr && surface->language != nullptr)
        options.language->take_result(core_, *surface, call, outcome);
}

Counted ClientAccess::defer_callbacks() const { return Counted(core_.deferrals_); }
bool ClientAccess::has_due() const { return core_.has_due(); }
void ClientAccess::flush() const { core_.flush(); }

}  // namespace ima2ui::detail
