#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/property.hpp>

#include <functional>
#include <vector>

namespace ima2ui {

struct ClientOptions;

/// The resolved arguments of one call. It lives only as long as the call.
class Args {
public:
    Args(Value values, std::string_view surface_id, const ClientOptions& options)
        : values_(std::move(values)), surface_id_(surface_id), options_(&options) {}

    /// Undefined for an argument that was not given, or whose data has not arrived.
    const Value& operator[](std::string_view name) const { return values_[name]; }
    /// A numeric string counts as its number, since that is what a text field writes.
    double number(std::string_view name, double fallback = 0) const;
    std::string text(std::string_view name) const { return values_[name].text(); }
    const Value& all() const { return values_; }

    /// Empty if the agent called without naming a surface.
    std::string_view surface_id() const { return surface_id_; }
    const ClientOptions& options() const { return *options_; }

    /// "Argument '<name>' <problem>."
    static Error error(std::string_view name, std::string_view problem);
    /// Tells the host, as a warning, of a problem that still leaves a result.
    void warn(Error problem) const { warnings_.push_back(std::move(problem)); }
    const std::vector<Error>& warnings() const { return warnings_; }
    /// For a function that answers later. `callback` runs on the client's thread if the call ends without its answer:
    /// it was stopped or timed out, or its surface or the client has gone. Do not make the change then.
    void on_cancel(std::function<void(const Error&)> callback) const { on_cancel_ = std::move(callback); }
    const std::function<void(const Error&)>& cancel_callback() const { return on_cancel_; }

private:
    Value values_;
    std::string_view surface_id_;
    const ClientOptions* options_;
    mutable std::vector<Error> warnings_;
    mutable std::function<void(const Error&)> on_cancel_;
};

/// Takes the outcome of a call that finishes later.
using Reply = std::function<void(Result<Value>)>;

enum class Callers : std::uint8_t { renderer_only, agent_only, renderer_or_agent };

/// A function of a catalog. One with no implementation is asked of the agent, from the 1.0 candidate on.
struct FunctionDefinition {
    std::string name{};
    std::string description{};
    /// An object whose parts are the arguments.
    Property parameters{.type = Type::object};
    Type return_type = Type::any;
    Callers allowed_callers = Callers::renderer_only;
    /// Runs only during a click or a key press, and never from a binding.
    bool requires_user_activation = false;
    /// Each call waits until the user allows it: see `Client::approvals`. It never runs from a binding.
    bool requires_approval = false;
    /// Its argument `value` is a format string, and its result is that string filled in.
    bool interpolates = false;
    std::function<Result<Value>(const Args&)> body{};
    std::function<void(const Args&, Reply)> deferred_body{};

    /// Each changes the definition and returns it.
    template <typename... Properties>
    FunctionDefinition& args(Properties... properties) {
        parameters.parts = {std::move(properties)...};
        return *this;
    }
    FunctionDefinition& returns(Type type);
    FunctionDefinition& callers(Callers allowed);
    FunctionDefinition& needs_user_activation();
    FunctionDefinition& needs_approval();
    /// Answers at once. A binding keeps the result until an argument changes, and runs in the middle of a frame, so
    /// a function meant for bindings must not change the client.
    FunctionDefinition& runs(std::function<Result<Value>(const Args&)> implementation);
    /// Answers by calling the Reply, at any time and from any thread; only the first answer counts. A binding reads
    /// null meanwhile, and an action waits.
    FunctionDefinition& answers_later(std::function<void(const Args&, Reply)> implementation);
};

}  // namespace ima2ui
