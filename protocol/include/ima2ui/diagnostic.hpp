#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace ima2ui {

/// The specification's error codes, then ours.
enum class Code : std::uint8_t {
    validation_failed,
    unallowed_parent,
    unallowed_child,
    integrity_error,
    catalog_not_found,
    catalog_error,
    recursion_limit_exceeded,
    data_error,
    expression_error,
    invalid_function_call,
    unknown_function,
    execution_error,
    invalid_json,
    limit_exceeded,
    timeout,
    cancelled,
    connection_failed,
    /// The user has not allowed a call.
    denied,
};

/// An error is something that could not be applied. A warning was understood all the same.
enum class Severity : std::uint8_t { error, warning, info };

/// As on the wire: "VALIDATION_FAILED", "warning".
std::string_view name_of(Code code);
std::string_view name_of(Severity severity);

/// A problem with a stream, in a sentence that says how to mend it.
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
