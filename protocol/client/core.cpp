#include "protocol/client/core.hpp"

#include <algorithm>

#include "protocol/base/date_time.hpp"
#include "protocol/base/zone.hpp"
#include "protocol/client/agent_source.hpp"
#include "protocol/client/state_write.hpp"
#include "protocol/evaluate/ui_state.hpp"

namespace ima2ui::detail {
namespace {

/// By index, since a callback may add others.
template <typename Callbacks, typename Argument>
void notify(Callbacks& callbacks, const Argument& argument) {
    std::erase_if(callbacks, [](const auto& callback) { return callback.expired(); });
    for (std::size_t i = 0, count = callbacks.size(); i < count; ++i) {
        if (const auto callback = callbacks[i].lock()) (*callback)(argument);
    }
}

template <typename Callback>
Subscription enlist(std::vector<std::weak_ptr<const Callback>>& callbacks, Callback callback) {
    auto owned = std::make_shared<const Callback>(std::move(callback));
    callbacks.emplace_back(owned);
    return owned;
}

}  // namespace

Core::Core(const ClientOptions& given) : LanguageHost(given, given.language ? &given.language->library() : nullptr) {}

void Core::close() {
    is_closing_ = true;
    uses_language_ = false;
    calls_.cancel_all();
    host_guard().discard();
    flush();
}

Surface* Core::find(std::string_view surface_id) {
    const Surface* surface = state_.find(surface_id);
    return surface != nullptr ? &state_.surfaces[static_cast<std::size_t>(surface - state_.surfaces.data())] : nullptr;
}

Surface& Core::insert(Surface surface) {
    const auto place = std::ranges::upper_bound(state_.surfaces, surface.created, {}, &Surface::created);
    return *state_.surfaces.insert(place, std::move(surface));
}

void Core::remove(const Surface& surface) {
    calls_.cancel(surface.id);
    read_only_paths_.remember(surface);
    reported_by_surface_.erase(surface.created);
    tree_checks_.erase(surface.created);
    seconds_by_surface_.erase(surface.created);
    secrets().forget(surface);
    language_cache() = {};
    state_.surfaces.erase(state_.surfaces.begin() + (&surface - state_.surfaces.data()));
    ++state_.revision;
}

std::optional<Error> Core::write(Surface& surface, const Pointer& path, Value value, std::optional<DataSize> sent) {
    Value before = surface.ui_state.is_defined() ? read(surface.data_model, path) : Value();
    if (surface.ui_state.is_defined() && surface.language != nullptr && path.size() > 1)
        before = surface.language->data_at(surface, path);
    if (auto error = write_keeping_default(*this, surface, path, std::move(value), sent)) return error;
    if (before.is_defined()) follow_data(surface.ui_state, path, before, read(surface.data_model, path));
    touch(surface);
    return std::nullopt;
}

const Language& Core::start_language() {
    uses_language_ = !is_closing_;
    return *options.language;
}

bool Core::update(double budget_seconds) {
    IMA2UI_ZONE("ima2ui update");
    Stopwatch stopwatch;
    inbox_.drain(Deadline(budget_seconds));
    calls_.collect();
    calls_.expire(clock_.elapsed());
    flush();
    // One may add or remove another.
    for (std::size_t i = 0; i < observers_.size(); ++i) observers_[i]->on_update();  // NOLINT(modernize-loop-convert)
    update_seconds_ = stopwatch.lap();
    return inbox_.has_work();
}

Counters Core::counters() const {
    Counters counters{message_count_, error_count_, posted_.queued_bytes(), update_seconds_};
    for (const Surface& surface : state_.surfaces) {
        const auto found = seconds_by_surface_.find(surface.created);
        const auto [layout, drawing] = found != seconds_by_surface_.end() ? found->second : std::array<double, 2>{};
        counters.surfaces.push_back({surface.id, layout, drawing});
    }
    return counters;
}

void Core::announce(const Arrival& arrival) {
    for (ClientObserver* observer : observers_) observer->on_arrival(arrival);
    if (std::holds_alternative<Decoded>(arrival.what)) ++message_count_;
}

ProcessResult Core::gather(const std::function<void()>& work) {
    ProcessResult result;
    // A function's body may call `Client::process` in turn, or throw.
    const auto restore = [outer = gathered_](Core* core) { core->gathered_ = outer; };
    std::unique_ptr<Core, decltype(restore)> guard(this, restore);
    gathered_ = &result;
    work();
    guard.reset();
    return result;
}

bool Core::is_stopping(std::uint64_t caller) const {
    return std::ranges::any_of(
        agents_, [&](const AgentSource* agent) { return agent->caller() == caller && agent->is_stopping(); });
}

void Core::ask_agent(const Surface& surface, FunctionCall call, Reply done) {
    calls_.ask_agent(surface, std::move(call), std::move(done));
}

void Core::run_deferred(const FunctionDefinition& function, const Args& args, Reply done) {
    if (!is_dry_run_) calls_.run_deferred(function, args, std::move(done));
}

Result<Value> Core::answer(const Surface& surface, const std::string& key, const std::function<void(Reply)>& start) {
    return calls_.answer(surface, key, start);
}

void Core::announce_result(const Surface& surface, const Value& call, const Value& outcome) {
    for (ClientObserver* observer : observers_) observer->on_result(surface, call, outcome);
}

Value Core::data_to_send(const Surface& surface, const Outbound* message) {
    const bool is_own_action = message != nullptr && message->action() != nullptr && message->surface_id == surface.id;
    if (is_own_action) return message->metadata[rules_of(surface.dialect).data_model_key]["surfaces"][surface.id];
    if (surface.language == nullptr) return secrets().public_data(surface);
    // A default may be computed from a secret, may be one itself, and must not stand in for one.
    Surface shared = secrets().public_copy(surface);
    const Value public_data = std::exchange(shared.data_model, surface.language->data_at(shared, {}));
    for (const auto& member : surface.data_model.members()) {
        if (!public_data[member.key.string()].is_defined()) shared.data_model.set(member.key, Value());
    }
    return find_secrets(shared, options.limits).public_data;
}

Value Core::metadata(Dialect dialect, const Outbound* message) {
    const DialectRules& rules = rules_of(dialect);
    Value models;
    for (const Surface& surface : state_.surfaces) {
        if (surface.send_data_model && rules_of(surface.dialect).data_model_key == rules.data_model_key)
            models.set(surface.id, data_to_send(surface, message));
    }
    Value result;
    result.set(rules.capabilities_key, catalogs.capabilities(dialect, false));
    if (models.is_defined() && rules.sends_data_model) {
        result.set(rules.data_model_key, Value::object({{"version", name_of(dialect)}, {"surfaces", models}}));
    }
    return result;
}

void Core::mask_secrets(FunctionResponse& response) {
    // A host's function may read any surface.
    for (const Surface& surface : state_.surfaces) {
        if (!may_have_secrets(surface)) continue;
        const SecretTexts& texts = secrets().of(surface).texts;
        if (response.result) {
            *response.result = texts.masked_data(*response.result, Search::cautious);
        } else {
            Error error = response.result.error();
            error.message = texts.masked_text(error.message, Search::thorough);
            response.result = std::move(error);
        }
    }
}

void Core::send(Outbound message) {
    if (auto* response = std::get_if<FunctionResponse>(&message.body)) mask_secrets(*response);
    message.metadata = metadata(message.dialect, &message);
    for (ClientObserver* observer : observers_) observer->on_send(message);
    if (gathered_ != nullptr) gathered_->outbound.push_back(message);
    later([this, message = std::move(message)] {
        if (options.on_message) options.on_message(message);
        notify(listeners_, message);
    });
}

std::optional<Error> Core::missing_listener(const Surface& surface) {
    if (options.on_message || (agents_.empty() && !surface.agent.is_defined())) return std::nullopt;
    // Each agent is a listener too.
    const auto listeners = std::ranges::count_if(listeners_, [](const auto& listener) { return !listener.expired(); });
    if (listeners > std::ssize(agents_)) return std::nullopt;
    if (std::ranges::any_of(agents_, [&](const AgentSource* agent) { return agent->owns(surface); }))
        return std::nullopt;
    return Error{Code::connection_failed, "An action of the surface " + quote(surface.id) +
                                              " reaches nobody, since its agent is not connected."};
}

void Core::send(const Surface& surface, Action action) {
    if (const std::optional<Error> error = missing_listener(surface))
        tell_host({.code = error->code, .message = error->message, .surface_id = surface.id});
    if (action.timestamp.empty())
        action.timestamp = DateTime::from_unix_time(clock_.unix_time()).text(DateTime::Milliseconds::always);
    // An action that has waited comes with the surface as it was at the click. What was typed since is not its to send.
    Value at_click;
    if (surface.send_data_model) {
        at_click.edit(rules_of(surface.dialect).data_model_key)
            .edit("surfaces")
            .set(surface.id, surface.language != nullptr ? surface.language->data_at(surface, {}) : surface.data_model);
    }
    send({surface.dialect, surface.id, std::move(action), std::move(at_click)});
}

void Core::tell_host(Diagnostic diagnostic) {
    if (diagnostic.severity == Severity::error) ++error_count_;
    if (gathered_ != nullptr) {
        gathered_->ok = gathered_->ok && diagnostic.severity != Severity::error;
        gathered_->issues.push_back(diagnostic);
    }
    if (options.on_diagnostic) later([this, diagnostic = std::move(diagnostic)] { options.on_diagnostic(diagnostic); });
}

std::string Core::without_secrets(std::string text) {
    for (const Surface& surface : state_.surfaces) {
        if (may_have_secrets(surface)) text = secrets().of(surface).texts.masked_text(text, Search::thorough);
    }
    return text;
}

void Core::report(Diagnostic diagnostic, Dialect dialect) {
    tell_host(diagnostic);
    // An agent knows of its own failures.
    if (diagnostic.severity != Severity::error || diagnostic.code == Code::connection_failed) return;
    std::string surface_id = diagnostic.surface_id;
    send({dialect, std::move(surface_id), std::move(diagnostic)});
}

bool Core::has_reported_enough(const Surface& surface) const {
    const auto reported = reported_by_surface_.find(surface.created);
    return reported != reported_by_surface_.end() && reported->second.size() > options.limits.diagnostics;
}

void Core::report_once(const Surface& surface, Diagnostic diagnostic) {
    std::set<std::string>& reported = reported_by_surface_[surface.created];
    const std::size_t limit = options.limits.diagnostics;
    if (reported.size() > limit) return;
    if (!reported.insert(std::to_string(diagnostic.line) + diagnostic.path + diagnostic.message).second) return;
    if (reported.size() > limit) {
        const Error overflow = limit_error("Further problems of this surface are not listed", "diagnostics", limit);
        diagnostic = {.severity = diagnostic.severity,
                      .code = overflow.code,
                      .message = overflow.message,
                      .line = diagnostic.line};
    }
    diagnostic.surface_id = surface.id;
    tell_host(diagnostic);
    if (diagnostic.severity != Severity::error) return;
    // The surface that was evaluated may be a copy without its secrets.
    if (const Surface* live = state_.find(surface.id); live != nullptr && may_have_secrets(*live))
        diagnostic.message = secrets().of(*live).texts.masked_text(diagnostic.message, Search::thorough);
    send({surface.dialect, surface.id, std::move(diagnostic)});
}

void Core::open_url(const Surface& surface, const Component& component, const std::string& url) {
    if (!is_web_url(url)) {
        Evaluator(*this, surface, component, Scope())
            .report(Severity::warning,
                    {Code::validation_failed, "Only http and https links open, unlike " + quote(url) + "."});
    } else if (options.open_url) {
        later([this, url] { options.open_url(url); });
    }
}

Subscription Core::subscribe(std::function<void(const State&)> on_change) {
    return enlist(subscribers_, std::move(on_change));
}

Subscription Core::listen(std::function<void(const Outbound&)> on_message) {
    return enlist(listeners_, std::move(on_message));
}

void Core::settle_language(double time) {
    if (!uses_language_ || (settled_revision_ == state_.revision && time < next_settling_)) return;
    next_settling_ = std::numeric_limits<double>::infinity();
    for (Surface& surface : state_.surfaces) {
        if (surface.language != nullptr)
            next_settling_ = std::min(next_settling_, options.language->settle(*this, surface, time));
    }
    settled_revision_ = state_.revision;
}

void Core::flush() {
    if (deferrals_ > 0) return;
    // A host's callback may throw. What is still due then waits for the next flush.
    const Counted flushing(deferrals_);
    // Read once, or else queries whose answers take longer than their period would be refreshed without end.
    const double time = uses_language_ ? clock_.elapsed() : 0;
    matcher().recover();
    while (true) {
        settle_language(time);
        calls_.collect();
        changes_.collect();
        if (due_.empty() && std::exchange(announced_revision_, state_.revision) == state_.revision) break;
        if (due_.empty()) notify(subscribers_, state_);
        while (!due_.empty()) {
            const std::function<void()> callback = std::move(due_.front());
            due_.pop_front();
            callback();
        }
    }
    host_guard().rethrow();
}

}  // namespace ima2ui::detail
