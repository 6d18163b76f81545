#include "protocol/client/core.hpp"

#include <algorithm>

#include "protocol/base/date_time.hpp"
#include "protocol/client/inbox.hpp"
#include "protocol/client/language.hpp"
#include "protocol/client/observer.hpp"
#include "protocol/evaluate/ui_state.hpp"
#include "protocol/wire/data_model.hpp"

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

std::vector<CatalogDefinition> catalogs_of(const ClientOptions& options) {
    std::vector<CatalogDefinition> all = options.catalogs;
    if (!options.language) return all;
    const CatalogDefinition& library = options.language->library();
    if (std::ranges::none_of(all, [&](const auto& one) { return one.id() == library.id(); })) all.push_back(library);
    return all;
}

}  // namespace

Core::Core(ClientOptions client_options)
    : given_match_regex(std::move(client_options.match_regex)),
      options(with_own_matcher(std::move(client_options))),
      catalogs(catalogs_of(options)),
      calls(*this),
      inbox(std::make_unique<Inbox>(options)),
      matcher_(options.limits) {}

Core::~Core() = default;

ClientOptions Core::with_own_matcher(ClientOptions given) {
    given.match_regex = [this](std::string_view pattern, std::string_view text) {
        if (!given_match_regex) return matcher_.match(pattern, text);
        return host_guard.run([&] { return given_match_regex(pattern, text); });
    };
    return given;
}

ClientOptions Core::given_options() const {
    ClientOptions given = options;
    given.match_regex = given_match_regex;
    return given;
}

Surface* Core::find(std::string_view surface_id) {
    const Surface* surface = state.find(surface_id);
    return surface != nullptr ? &state.surfaces[static_cast<std::size_t>(surface - state.surfaces.data())] : nullptr;
}

void Core::remove(const Surface& surface) {
    calls.cancel(surface.id);
    reported_by_surface_.erase(surface.created);
    secrets.forget(surface);
    language_cache.reset();
    state.surfaces.erase(state.surfaces.begin() + (&surface - state.surfaces.data()));
    ++state.revision;
}

std::optional<Error> Core::write(Surface& surface, const Pointer& path, Value value, std::optional<DataSize> sent) {
    const Value before = surface.ui_state.is_defined() ? read(surface.data_model, path) : Value();
    if (auto error = write_data(surface, path, std::move(value), options.limits, sent)) return error;
    if (before.is_defined()) follow_data(surface.ui_state, path, before, read(surface.data_model, path));
    touch(surface);
    return std::nullopt;
}

CompileContext Core::compile_context(const Surface& surface, Dialect dialect) const {
    return {options, catalogs, dialect, surface.catalog};
}

Value Core::data_to_send(const Surface& surface, const Outbound* message) {
    const bool is_own_action = message != nullptr && message->action() != nullptr && message->surface_id == surface.id;
    return is_own_action ? surface.data_model : secrets.public_data(surface);
}

Value Core::metadata(Dialect dialect, const Outbound* message) {
    Value models;
    for (const Surface& surface : state.surfaces) {
        if (surface.send_data_model && is_v1(surface.dialect) == is_v1(dialect))
            models.set(surface.id, data_to_send(surface, message));
    }
    Value result;
    result.set(is_v1(dialect) ? "a2uiRendererCapabilities" : "a2uiClientCapabilities",
               catalogs.capabilities(dialect, false));
    if (models.is_defined() && dialect != Dialect::v0_8) {
        result.set(is_v1(dialect) ? "a2uiRendererDataModel" : "a2uiClientDataModel",
                   Value::object({{"version", name_of(dialect)}, {"surfaces", models}}));
    }
    return result;
}

void Core::mask_secrets(FunctionResponse& response) {
    // A host's function may read any surface.
    for (const Surface& surface : state.surfaces) {
        if (!may_have_secrets(surface)) continue;
        const SecretTexts& texts = secrets.of(surface).texts;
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
    for (ClientObserver* observer : observers) observer->on_send(message);
    if (transcript != nullptr) transcript->outbound.push_back(message);
    later([this, message = std::move(message)] {
        if (options.on_message) options.on_message(message);
        notify(listeners, message);
    });
}

void Core::send(const Surface& surface, Action action) {
    if (action.timestamp.empty()) action.timestamp = DateTime::from_unix_time(now()).text(true);
    send({surface.dialect, surface.id, std::move(action)});
}

void Core::tell_host(Diagnostic diagnostic) {
    if (diagnostic.severity == Severity::error) ++error_count;
    if (transcript != nullptr) {
        transcript->ok = transcript->ok && diagnostic.severity != Severity::error;
        transcript->issues.push_back(diagnostic);
    }
    if (options.on_diagnostic) later([this, diagnostic = std::move(diagnostic)] { options.on_diagnostic(diagnostic); });
}

void Core::report(Diagnostic diagnostic, Dialect dialect) {
    tell_host(diagnostic);
    if (diagnostic.severity != Severity::error) return;
    std::string surface_id = diagnostic.surface_id;
    send({dialect, std::move(surface_id), std::move(diagnostic)});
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
    if (const Surface* live = state.find(surface.id); live != nullptr && may_have_secrets(*live))
        diagnostic.message = secrets.of(*live).texts.masked_text(diagnostic.message, Search::thorough);
    send({surface.dialect, surface.id, std::move(diagnostic)});
}

void Core::settle_statements(double time) {
    if (!has_statements || (settled_revision_ == state.revision && time < next_settling_)) return;
    next_settling_ = std::numeric_limits<double>::infinity();
    for (Surface& surface : state.surfaces) {
        if (surface.statements.is_defined())
            next_settling_ = std::min(next_settling_, options.language->settle(*this, surface, time));
    }
    settled_revision_ = state.revision;
}

void Core::flush() {
    if (flushing_ || deferrals_ > 0) return;
    // A host's callback may throw. What is still due then waits for the next flush.
    const auto stop = [](bool* flag) { *flag = false; };
    const std::unique_ptr<bool, decltype(stop)> guard(&flushing_, stop);
    flushing_ = true;
    // Read once, or else queries whose answers take longer than their period would be refreshed without end.
    const double time = has_statements ? clock.elapsed() : 0;
    matcher_.recover();
    while (true) {
        settle_statements(time);
        calls.collect();
        if (due_.empty() && std::exchange(announced_revision_, state.revision) == state.revision) break;
        if (due_.empty()) notify(subscribers, state);
        while (!due_.empty()) {
            const std::function<void()> callback = std::move(due_.front());
            due_.pop_front();
            callback();
        }
    }
    host_guard.rethrow();
}

}  // namespace ima2ui::detail
