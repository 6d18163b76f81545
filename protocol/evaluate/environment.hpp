#pragma once

#include <ima2ui/client_options.hpp>

#include "protocol/base/host_guard.hpp"
#include "protocol/base/regex.hpp"
#include "protocol/compile/expression_compiler.hpp"
#include "protocol/evaluate/language_rules.hpp"
#include "protocol/evaluate/secrets.hpp"

namespace ima2ui::detail {

/// What evaluating a surface needs around it. By itself it has no effects: it reports nothing and starts no call. A
/// client is an Environment that does.
class Environment {
public:
    /// `library` is the catalog of the language, if there is one.
    explicit Environment(const ClientOptions& given, const CatalogDefinition* library = nullptr);
    virtual ~Environment() = default;
    Environment(const Environment&) = delete;
    Environment& operator=(const Environment&) = delete;

    /// Its `match_regex` is never empty, and belongs to this environment alone. Any thread may read these two.
    const ClientOptions options;
    CatalogRegistry catalogs;

    /// As the host gave them, for another client that is to behave as this one does.
    ClientOptions given_options() const;
    /// A warning, or an error when strict.
    Severity violation() const { return options.strict ? Severity::error : Severity::warning; }
    CompileContext compile_context(const Surface& surface, Dialect dialect) const;
    /// Runs the host's code, which gives a Result and may throw.
    template <typename Call>
    auto run_guarded(const Call& call) {
        return host_guard_.run(call);
    }
    SecretsCache& secrets() { return secrets_; }
    /// A handle to what a language has worked out lately. It may be dropped between evaluations.
    Value& language_cache() { return language_cache_; }

    // NOLINTBEGIN(performance-unnecessary-value-param): a client keeps them.
    /// For what is met again and again, such as a failing binding. It may quote data: the agent gets no secret.
    virtual void report_once(const Surface& /*surface*/, Diagnostic /*diagnostic*/) {}
    /// The agent does not hear of it.
    virtual void tell_host(Diagnostic /*diagnostic*/) {}
    /// It only works out what surfaces hold, so it runs no function that acts or answers later.
    virtual bool is_dry_run() const { return true; }
    /// Calls that answer later, by `done`, which is called exactly once and never from within these.
    virtual void ask_agent(const Surface& /*surface*/, FunctionCall /*call*/, Reply /*done*/) {}
    virtual void run_deferred(const FunctionDefinition& /*function*/, const Args& /*args*/, Reply /*done*/) {}
    // NOLINTEND(performance-unnecessary-value-param)
    /// For a binding: the answer to the call that `key` names, or undefined while it is awaited. The first use
    /// starts it.
    virtual Result<Value> answer(const Surface& /*surface*/, const std::string& /*key*/,
                                 const std::function<void(Reply)>& /*start*/) {
        return Value();
    }

protected:
    HostGuard& host_guard() { return host_guard_; }
    RegexMatcher& matcher() { return matcher_; }

private:
    ClientOptions with_own_matcher(ClientOptions given);

    decltype(ClientOptions::match_regex) given_match_regex_;
    HostGuard host_guard_;
    RegexMatcher matcher_{options.limits};
    SecretsCache secrets_{options.limits};
    Value language_cache_;
};

}  // namespace ima2ui::detail
