#include "src/inspector/model/timeline.hpp"

#include <algorithm>
#include <chrono>

#include "protocol/client/client_access.hpp"
#include "protocol/client/language.hpp"
#include "protocol/client/topology.hpp"
#include "protocol/wire/foreign_envelope.hpp"
#include "src/inspector/model/blanks.hpp"
#include "src/inspector/model/diff.hpp"
#include "src/inspector/record/format.hpp"
#include "src/inspector/record/recording_observer.hpp"

namespace ima2ui::inspector {
namespace {

using detail::ClientAccess;

/// A seek applies no more than this.
constexpr std::size_t checkpoint_entries = 128;
constexpr std::size_t checkpoint_bytes = std::size_t{32} << 10U;

double seconds_now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// True if triggering it may run a function, where others only send an event.
bool has_calls(const Client& client, const Gesture& gesture) {
    const Surface* surface = client.state().find(gesture.surface.string());
    return surface != nullptr &&
           surface->components.source(gesture.component.string()).json().find("\"functionCall\"") != std::string::npos;
}

}  // namespace

bool is_repeatable(const Entry& entry, Topic topic) {
    if (const auto* gesture = entry.as<Gesture>()) return gesture->kind < Gesture::Kind::trigger;
    return entry.as<Step>() == nullptr && entry.as<Snapshot>() == nullptr && topic != Topic::call &&
           topic != Topic::answer;
}

bool continues(const Entry& first, const Entry& second) {
    const auto* one = first.as<Gesture>();
    const auto* other = second.as<Gesture>();
    return one != nullptr && other != nullptr && one->kind == Gesture::Kind::edit && other->kind == one->kind &&
           one->surface == other->surface && one->component == other->component && one->scope == other->scope &&
           one->name == other->name && (other->value.is_string() || other->value.is_number());
}

Timeline::Timeline(TimelineOptions options) : options_(std::move(options)) { make_head(); }

ClientOptions Timeline::silent_options() const {
    const ClientOptions& given = options_.client;
    return {.catalogs = given.catalogs,
            .match_regex = given.match_regex,
            .strict = given.strict,
            .limits = given.limits,
            .language = given.language ? given.language->muted() : nullptr};
}

void Timeline::open_url(std::string_view url) const {
    if (options_.client.open_url && detail::is_web_url(url)) options_.client.open_url(url);
}

void Timeline::make_head() {
    ClientOptions options = silent_options();
    // A client that is being replaced still cancels its calls.
    const auto is_current = [this, generation = generation_] { return generation == generation_ && head_; };
    options.on_message = [this, is_current](const Outbound& message) {
        if (is_current()) hear(message);
    };
    options.on_diagnostic = [this, is_current](const Diagnostic& problem) {
        if (is_current()) add_problem(problem);
    };
    options.open_url = [this](std::string_view url) {
        if (!is_news_ || is_as_recorded(applied_ - 1)) return;
        if (slots_[applied_ - 1].origin == Origin::user) return open_url(url);
        // Such a click comes from the stream, not from the user.
        add_problem({.severity = Severity::info,
                     .code = Code::cancelled,
                     .message = "A step opens no link, so " + detail::quote(url) + " stays closed.",
                     .line = applied_});
    };
    player_ = nullptr;
    head_ = std::make_unique<Client>(options);
    scratch_ = std::make_unique<Client>(silent_options());
    scratch_count_.reset();
}

Timeline::~Timeline() {
    ++generation_;
    player_ = nullptr;
    head_.reset();
}

void Timeline::learn(const CatalogDefinition& catalog) {
    for (std::vector<CatalogDefinition>* list : {&options_.client.catalogs, &learned_}) {
        const auto same = std::ranges::find(*list, catalog.id(), [](const auto& one) { return one.id(); });
        (same != list->end() ? *same : list->emplace_back(catalog)) = catalog;
    }
    for (Client* client : {head_.get(), scratch_.get()}) ClientAccess(*client).learn(catalog);
}

/// The later edit overwrites all that the earlier one did, so nothing need be applied again.
bool Timeline::amend(const Entry& entry) {
    const std::size_t back = !slots_.empty() && is_touch(slots_.back().entry) ? 2 : 1;
    if (slots_.size() < back) return false;
    const std::size_t index = slots_.size() - back;
    Slot& slot = slots_[index];
    if (!continues(slot.entry, entry) || (slot.origin != Origin::user && !options_.is_mirror)) return false;
    slot.entry = entry;
    if (index >= applied_) return true;
    slot.entry.bytes = written_form(entry.what).json().size();
    replay(*head_, entry.what, index + 1);
    checkpoints_.erase(std::ranges::upper_bound(checkpoints_, index, {}, &Checkpoint::count), checkpoints_.end());
    scratch_count_.reset();
    needs_evaluating_ = true;
    ++amendments_;
    return true;
}

void Timeline::append(Entry entry, Origin origin, bool is_news) {
    if ((origin == Origin::user || options_.is_mirror) && amend(entry)) return;
    if (slots_.size() >= options_.most_entries) forget_older_half();
    slots_.push_back({std::move(entry), origin, is_news});
}

bool Timeline::advance(double budget_seconds) {
    const double start = seconds_now();
    while (applied_ < slots_.size()) {
        apply_next();
        if (seconds_now() - start > budget_seconds) return true;
    }
    // Evaluating costs as much as the surfaces are large, so a live stream pays for it only now and then.
    const bool can_wait = budget_seconds != std::numeric_limits<double>::infinity();
    if (needs_evaluating_ && (!can_wait || start >= next_evaluation_)) {
        const double before = seconds_now();
        evaluate_head();
        constexpr double share_of_time = 0.05;
        next_evaluation_ = before + (seconds_now() - before) / share_of_time;
    }
    return needs_evaluating_;
}

void Timeline::reach(std::size_t count) {
    while (applied_ < std::min(count, slots_.size())) apply_next();
}

void Timeline::apply_next() {
    const std::size_t index = applied_++;
    Slot& slot = slots_[index];
    Entry& entry = slot.entry;
    is_news_ = std::exchange(slot.is_news, false);
    const Topic topic = topic_of(entry.what);
    if (const auto* sent = entry.as<Sent>()) {
        if (is_as_recorded(index)) add_row({static_cast<std::uint32_t>(index), topic, {}, sent->envelope});
        // A binding's call must be waiting when its answer comes.
        if (topic == Topic::call && !options_.is_mirror) {
            evaluate_head();
            replay(*head_, entry.what, applied_);
        }
    } else {
        if (entry.bytes == 0 && topic != Topic::end) entry.bytes = written_form(entry.what).json().size();
        if (topic != Topic::end && !is_touch(entry)) add_row({static_cast<std::uint32_t>(index), topic});
        history_.add(entry.what, applied_);
        const std::uint64_t revision = head_->state().revision;
        apply_to_head(entry, topic);
        if (entry.as<Envelope>() != nullptr && head_->state().revision == revision) history_.note_refusal();
        needs_evaluating_ = true;
        if (slot.is_evaluated) evaluate_head();
    }

    bytes_since_checkpoint_ += entry.bytes;
    if (!is_repeatable(entry, topic) || applied_ - checkpoints_.back().count >= checkpoint_entries ||
        bytes_since_checkpoint_ >= checkpoint_bytes) {
        checkpoints_.push_back({applied_, ClientAccess(*head_).checkpoint()});
        bytes_since_checkpoint_ = 0;
    }
}

void Timeline::apply_to_head(const Entry& entry, Topic topic) {
    const ClientAccess access(*head_);
    access.set_time(entry.time > 0 ? std::optional(entry.time) : std::nullopt);
    const auto index_changes = [&](const State& before) {
        for (const Difference& difference : diff(before, access.state).items) {
            if (difference.kind == Difference::Kind::data)
                writes_.add(difference.surface, difference.path, applied_ - 1);
        }
    };
    if (const auto* step = entry.as<Step>()) {
        if (!player_ && !options_.make_player && detail::is_for_tests(step->value)) return;
        if (!player_ && options_.make_player) player_ = options_.make_player(*head_);
        const State before = access.state;
        const auto failure =
            player_ ? player_(step->value) : Error{Code::validation_failed, "Only the ima2ui program plays steps."};
        if (failure) add_problem({.code = failure->code, .message = failure->message, .line = applied_});
        return index_changes(before);
    }
    const auto* gesture = entry.as<Gesture>();
    const bool may_call = gesture != nullptr && gesture->kind == Gesture::Kind::trigger && has_calls(*head_, *gesture);
    if (options_.is_mirror && (may_call || topic == Topic::call || topic == Topic::answer)) return;
    const std::uint64_t revision = access.state.revision;
    // The steps of a statement's action may write anywhere.
    const bool may_run_steps = access.uses_language() && !is_repeatable(entry, topic);
    const std::optional<State> before = may_run_steps ? std::optional(access.state) : std::nullopt;
    replay(*head_, entry.what, applied_);
    if (before) index_changes(*before);
    if (access.state.revision != revision) index_writes(entry, topic);
}

void Timeline::index_writes(const Entry& entry, Topic topic) {
    const std::size_t index = applied_ - 1;
    if (const auto* envelope = entry.as<Envelope>()) {
        const Body body = body_of(envelope->value);
        const std::string_view surface = body.value["surfaceId"].string();
        if (body.key == "updateDataModel") {
            writes_.add(surface, Pointer(body.value["path"].string()), index);
        } else if (body.key == "createSurface") {
            writes_.add(surface, {}, index);
        } else if (body.key == "dataModelUpdate" || body.key == "surfaceUpdate") {
            const detail::Message message =
                detail::decode(envelope->value, detail::Strictness::tolerant, options_.client.limits).message;
            if (topic == Topic::data)
                return writes_.add(surface, std::get<detail::UpdateDataModel>(message.body).path, index);
            for (const auto& [path, value] : std::get<detail::UpdateComponents>(message.body).initial_data) {
                writes_.add(surface, path, index);
            }
        }
    } else if (const auto* write = entry.as<Write>()) {
        writes_.add(write->surface.string(), write->path, index);
    } else if (const auto* gesture = entry.as<Gesture>()) {
        if (const auto path = edited_path(*head_, *gesture)) writes_.add(gesture->surface.string(), *path, index);
    } else if (entry.as<Snapshot>() != nullptr) {
        for (const Surface& surface : head_->state().surfaces) writes_.add(surface.id, {}, index);
    }
}

void Timeline::evaluate_head() {
    const ClientAccess access(*head_);
    const std::size_t consequences = rows_.size() + problems_.size();
    std::vector<Blank> blanks;
    // A language reports its own at the end of each turn.
    const auto missing_from = [&](const Surface& surface) {
        return surface.language == nullptr ? detail::what_is_missing(surface, Severity::warning, access.options.limits)
                                           : std::vector<Diagnostic>();
    };
    is_evaluating_ = true;
    const State state = access.state;
    for (const Surface& surface : state.surfaces) {
        for (Diagnostic& missing : missing_from(surface)) {
            missing.surface_id = surface.id;
            blanks.push_back({std::move(missing)});
        }
    }
    std::ranges::move(find_blanks(access.environment, state, history_), std::back_inserter(blanks));
    access.flush();
    is_evaluating_ = needs_evaluating_ = false;
    if (rows_.size() + problems_.size() != consequences) slots_[applied_ - 1].is_evaluated = true;

    blanks_.clear();
    for (Blank& blank : blanks) {
        // Until the stream ends, what is missing may still come.
        blank.diagnostic.severity = Severity::info;
        Problem problem = locate(std::move(blank.diagnostic));
        if (!blank.component.empty()) problem.component = std::move(blank.component);
        if (!known_problems_.contains(problem.key())) blanks_.push_back(std::move(problem));
    }
    ++problem_stamp_;
}

bool Timeline::is_as_recorded(std::size_t index) const {
    return slots_[index].entry.is_recorded &&
           std::ranges::none_of(revisions_, [&](const Revision& revision) { return revision.index <= index; });
}

void Timeline::hear(const Outbound& message) {
    if (is_as_recorded(applied_ - 1)) return;
    const Value envelope = message.envelope();
    add_row({static_cast<std::uint32_t>(applied_ - 1), topic_of(envelope), {}, envelope});
    // A head that was made anew meets the same failing bindings again.
    const bool is_repeated = is_evaluating_ && !sent_by_evaluation_.insert(envelope.json()).second;
    if (is_news_ && !is_repeated && options_.client.on_message) options_.client.on_message(message);
}

void Timeline::add_row(Row row) {
    const std::size_t index = rows_.size();
    const Row& added = rows_.emplace_back(std::move(row));
    if (added.topic != Topic::call && added.topic != Topic::answer && added.topic != Topic::error) return;
    const bool is_ours = added.sent.is_defined();
    // A connection puts its own number before an agent's id, while the call is with the client.
    std::string id = body_of(written(index)).value["functionCallId"].text();
    id.erase(0, id.find('\x1F') + 1);
    if (added.topic == Topic::call) {
        unanswered_[{is_ours, id}] = exchanges_.size();
        exchanges_.push_back({index});
    } else if (const auto call = unanswered_.extract({!is_ours, id})) {
        exchanges_[call.mapped()].answer = index;
    }
}

std::size_t Timeline::row_of(std::size_t index) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(rows_, index, {}, &Row::entry) - rows_.begin());
}

Happening Timeline::content(const Row& row) const {
    return row.sent.is_defined() ? Sent{row.sent} : entry(row.entry).what;
}

Value Timeline::written(std::size_t row) const {
    return rows_[row].sent.is_defined() ? rows_[row].sent : written_form(entry(rows_[row].entry).what);
}

State Timeline::state_at(std::size_t count) {
    if (count >= applied_) return head_->state();
    const Checkpoint& start = std::ranges::upper_bound(checkpoints_, count, {}, &Checkpoint::count)[-1];
    if (!scratch_count_ || *scratch_count_ < start.count || *scratch_count_ > count) {
        ClientAccess(*scratch_).go_back(start.client);
        scratch_count_ = start.count;
    }
    for (std::size_t& next = *scratch_count_; next < count; ++next) replay(*scratch_, entry(next).what, next + 1);
    return scratch_->state();
}

std::string Timeline::recording(std::size_t count) const {
    std::vector<Entry> entries;
    for (std::size_t i = 0, row = 0; i < count; ++i) {
        if (entry(i).as<Sent>() == nullptr) entries.push_back(entry(i));
        for (; row < rows_.size() && rows_[row].entry == i; ++row) {
            if (rows_[row].sent.is_defined()) entries.push_back({Sent{rows_[row].sent}, 0, 0, entry(i).time});
        }
    }
    return as_recording(std::move(entries), options_.client);
}

void Timeline::rewind(std::size_t count) {
    // Calls that wait, and the answers to them, are in no checkpoint.
    if (!exchanges_.empty()) count = std::min<std::size_t>(count, rows_[exchanges_.front().call].entry);
    checkpoints_.erase(std::ranges::upper_bound(checkpoints_, count, {}, &Checkpoint::count), checkpoints_.end());
    const Checkpoint& start = checkpoints_.back();
    applied_ = start.count;
    bytes_since_checkpoint_ = 0;
    is_news_ = false;
    needs_evaluating_ = applied_ > 0;
    next_evaluation_ = 0;
    ++generation_;
    make_head();
    ClientAccess(*head_).go_back(start.client);

    rows_.resize(row_of(applied_));
    exchanges_.clear();
    unanswered_.clear();
    writes_.truncate(applied_);
    history_.truncate(applied_);
    drop_problems();
}

void Timeline::drop_from(std::size_t index) {
    index = std::min(index, slots_.size());
    if (index < applied_) rewind(index);
    const auto is_streamed = [](const Slot& slot) { return slot.origin == Origin::stream; };
    slots_.erase(std::remove_if(slots_.begin() + static_cast<std::ptrdiff_t>(index), slots_.end(), is_streamed),
                 slots_.end());
    if (std::ranges::any_of(revisions_, [&](const Revision& revision) { return revision.index >= index; }))
        revisions_.clear();
}

void Timeline::splice(std::size_t index, bool removes, std::optional<Slot> added) {
    if (index < applied_) rewind(index);
    const auto position = slots_.begin() + static_cast<std::ptrdiff_t>(index);
    if (removes && added) {
        *position = std::move(*added);
    } else if (removes) {
        slots_.erase(position);
    } else {
        slots_.insert(position, std::move(*added));
    }
}

void Timeline::replace(std::size_t index, Happening what) {
    Slot changed = slots_[index];
    // Typing in one message is one change.
    const bool goes_on = !revisions_.empty() && revisions_.back().index == index && revisions_.back().added;
    if (!goes_on) revisions_.push_back({index, changed, true});
    if (!changed.is_changed) changed.original = written_form(changed.entry.what);
    changed.entry.what = std::move(what);
    changed.entry.bytes = 0;
    changed.entry.text = Value();
    changed.is_changed = true;
    splice(index, true, std::move(changed));
}

void Timeline::insert(std::size_t index, Entry entry) {
    revisions_.push_back({index, std::nullopt, true});
    splice(index, false, Slot{.entry = std::move(entry), .origin = Origin::user, .is_changed = true});
}

void Timeline::erase(std::size_t index) {
    revisions_.push_back({index, slots_[index], false});
    splice(index, true, std::nullopt);
}

std::optional<std::size_t> Timeline::undo() {
    if (!can_undo()) return std::nullopt;
    if (revisions_.empty()) {
        rewind(0);
        reread_.reset();
        slots_ = std::move(overwritten_.back().slots);
        revisions_ = std::move(overwritten_.back().revisions);
        overwritten_.pop_back();
        return slots_.size();
    }
    Revision last = std::move(revisions_.back());
    revisions_.pop_back();
    splice(last.index, last.added, std::move(last.removed));
    return last.index;
}

bool Timeline::has_users_work() const { return can_undo() || std::ranges::any_of(slots_, &Slot::is_users); }

void Timeline::set_strict(bool strict) {
    options_.client.strict = strict;
    rewind(0);
}

void Timeline::reread(Entry entry, bool is_news) {
    const bool is_last = entry.as<EndOfStream>() != nullptr;
    while (reread_ && *reread_ < slots_.size() && slots_[*reread_].origin == Origin::user) ++*reread_;
    if (reread_ && *reread_ < slots_.size()) {
        Entry& known = slots_[*reread_].entry;
        const Value& original = slots_[*reread_].original;
        if (known.line == entry.line &&
            (original.is_defined() ? original : written_form(known.what)) == written_form(entry.what)) {
            ++*reread_;
            if (!is_last) return;
            // A recording has the ends of turns within it.
            const auto is_streamed = [](const Slot& slot) { return slot.origin == Origin::stream; };
            if (entry.line > 0 ||
                std::none_of(slots_.begin() + static_cast<std::ptrdiff_t>(*reread_), slots_.end(), is_streamed))
                return;
            --*reread_;
        }
        // A line that was still being written when it was read is broken, or is the end.
        const bool has_grown = known.as<EndOfStream>() != nullptr || known.as<Broken>() != nullptr;
        if (*reread_ < applied_) rewind(*reread_);
        const auto is_gone = [&](const Slot& slot) { return !has_grown || slot.origin == Origin::stream; };
        const auto rest = slots_.begin() + static_cast<std::ptrdiff_t>(*reread_);
        const bool loses_revisions =
            std::ranges::any_of(revisions_, [&](const Revision& revision) { return revision.index >= *reread_; });
        if (loses_revisions ||
            std::any_of(rest, slots_.end(), [&](const Slot& slot) { return is_gone(slot) && slot.is_users(); })) {
            overwritten_.push_back({slots_, revisions_});
        }
        slots_.erase(std::remove_if(rest, slots_.end(), is_gone), slots_.end());
        if (loses_revisions) revisions_.clear();
    }
    reread_.reset();
    append(std::move(entry), Origin::stream, is_news);
}

void Timeline::forget_older_half() {
    std::size_t count = slots_.size() / 2;
    reach(count);
    std::optional<Entry> snapshot = snapshot_of(state_at(count), entry(count).time);
    rewind(0);
    revisions_.clear();
    reread_.reset();
    if (snapshot) slots_[--count] = {std::move(*snapshot)};
    slots_.erase(slots_.begin(), slots_.begin() + static_cast<std::ptrdiff_t>(count));
    forgotten_ += count;
}

}  // namespace ima2ui::inspector
