#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace ima2ui {

/// What kind of problem a Diagnostic or an Error is: the specification's codes, then ours.
enum class Code : std::uint8_t {
    /// Cause: A message or a component does not fit the specification or its catalog: a type, a property or a value is
    /// unknown, missing or of the wrong kind.
    /// Cure: Correct what the diagnostic's path points at. `ima2ui catalog` prints what each component takes.
    validation_failed,
    /// Cause: A component stands in a parent that its catalog does not allow for it, such as a Pin outside Layers.
    /// Cure: Move it into one of the parents that the message names.
    unallowed_parent,
    /// Cause: A component has a child of a type that its catalog does not allow there.
    /// Cure: Use one of the types that the message names, or move the child elsewhere.
    unallowed_child,
    /// Cause: Ids do not fit together. A surface is unknown or is created twice, an id is used twice, the root or a
    /// child never arrived, or components form a cycle.
    /// Cure: Send `createSurface` once and first, call the top component `root`, and send every id that a component
    /// names.
    integrity_error,
    /// Cause: A message names a catalog that the client does not have, or the agent and the client have no catalog in
    /// common.
    /// Cure: Correct the `catalogId`, or add that catalog to `ClientOptions::catalogs`. The program takes `--catalog
    /// FILE`.
    catalog_not_found,
    /// Cause: A catalog's own JSON Schema or settings are wrong, or the schema has a keyword that is not enforced.
    /// Cure: Correct the catalog, not the stream.
    catalog_error,
    /// Cause: Components or JSON nest too deeply, or a statement depends on itself.
    /// Cure: Flatten the nesting, or break the cycle that the message names.
    recursion_limit_exceeded,
    /// Cause: Data cannot be used or written. A path has no value or one of the wrong kind, a write is refused, or a
    /// picture or a file cannot be loaded.
    /// Cure: Compare the path with the data model, which `ima2ui dump` prints, and correct the one that is wrong.
    data_error,
    /// Cause: A format string or a function in a property cannot be read or computed, or a call to the agent has
    /// failed.
    /// Cure: Correct the expression or its arguments. For a failed call, `Diagnostic::call_id` says which it was.
    expression_error,
    /// Cause: A call has wrong arguments, or comes from a side that may not call that function.
    /// Cure: Correct the arguments. To let an agent call your function, give it `Callers::renderer_or_agent`.
    invalid_function_call,
    /// Cause: The agent was asked to run a function or a tool that it does not have.
    /// Cure: Correct the name, or implement the function in the host's catalog or in the agent.
    unknown_function,
    /// Cause: A function or a tool ran and failed, or it needs something that the host has not provided, such as
    /// `ClientOptions::open_url`.
    /// Cure: The message has the function's own reason. Fix that, or provide what it names.
    execution_error,
    /// Cause: The text is not JSON, or not UTF-8. As a warning: a model made a small mistake in its JSON, and that was
    /// repaired.
    /// Cure: Correct the text at the line given, and save it as UTF-8. A grammar keeps a model from such mistakes.
    invalid_json,
    /// Cause: The stream has gone past a limit, which the message names.
    /// Cure: Send less at once, or raise that member of `ClientOptions::limits`.
    limit_exceeded,
    /// Cause: A call had no answer in time, or a picture took too long to load.
    /// Cure: Have the agent or your function answer every call, or raise `ClientOptions::call_timeout_seconds`.
    timeout,
    /// Cause: Work ended before it was done: the user stopped the turn, a surface or the client went away, or remote
    /// media was not allowed.
    /// Cure: Usually nothing. For media, pass `--allow-remote-media` or set `MediaOptions::allowed_hosts`.
    cancelled,
    /// Cause: The agent cannot be reached, the connection broke, or the agent reported a failure of its own.
    /// Cure: Check the address, the headers and `--via`. The message has the cause, and the server's words if it sent
    /// any.
    connection_failed,
    /// Cause: The user refused a call that needs approval.
    /// Cure: Nothing. The agent gets this as the call's answer, and should not repeat the call.
    denied,
};

/// An error is something that could not be applied. A warning was understood all the same.
enum class Severity : std::uint8_t { error, warning, info };

/// As on the wire: "VALIDATION_FAILED", "warning".
std::string_view name_of(Code code);
std::string_view name_of(Severity severity);

/// A problem with a stream, in a sentence that says how to fix it.
struct Diagnostic {
    Severity severity = Severity::error;
    Code code = Code::validation_failed;
    std::string message{};
    std::string surface_id{};
    /// A JSON Pointer into the message's body, such as "/components/0/text".
    std::string path{};
    /// Where the message starts in its stream, from 1; 0 if it came from no text.
    std::size_t line = 0;
    /// The `functionCallId` of the call to the agent whose failure this is, if it is one.
    std::string call_id{};
};

struct Error {
    Code code = Code::execution_error;
    std::string message{};
    /// The code that an agent answered a call with, as it spelled it. Agents may make up their own.
    std::string agent_code{};
    /// The `functionCallId`, if a call to the agent has failed.
    std::string call_id{};
};

/// A value, or the reason why there is none. Ask only for the one that it holds.
template <typename T>
class [[nodiscard]] Result {
public:
    template <typename From>
        requires(std::is_convertible_v<From, T> && !std::is_same_v<std::remove_cvref_t<From>, Result>)
    Result(From&& value) : outcome_(std::in_place_index<0>, std::forward<From>(value)) {}
    Result(Error error) : outcome_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return outcome_.index() == 0; }
    T& operator*() { return std::get<0>(outcome_); }
    const T& operator*() const { return std::get<0>(outcome_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<1>(outcome_); }

private:
    std::variant<T, Error> outcome_;
};

}  // namespace ima2ui
