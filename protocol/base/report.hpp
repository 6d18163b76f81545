#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/limits.hpp>
#include <ima2ui/value.hpp>

#include <functional>
#include <vector>

namespace ima2ui::detail {

/// A place in a message: a chain on the stack that becomes a JSON Pointer only if something is wrong there.
class JsonPath {
public:
    JsonPath() = default;
    JsonPath(const JsonPath& parent, std::string_view key) : parent_(&parent), key_(key) {}
    JsonPath(const JsonPath& parent, std::size_t index) : parent_(&parent), index_(index) {}

    std::string pointer() const;
    /// The nearest key, for sentences: 'children' for both /children and /children/2.
    std::string name() const;

private:
    const JsonPath* parent_ = nullptr;
    std::string_view key_;
    std::size_t index_ = std::string_view::npos;
};

enum class Strictness : std::uint8_t { tolerant, strict };

/// Collects the diagnostics of one message, and holds the difference between tolerant and strict.
class Report {
public:
    Report(Strictness strictness, const Limits& limits) : strictness_(strictness), capacity_(limits.diagnostics) {}

    /// Could not be applied.
    void error(Code code, const JsonPath& where, std::string message);
    void error(const Error& problem, const JsonPath& where) { error(problem.code, where, problem.message); }
    /// Against the specification, yet understood: a warning, or an error when strict.
    void violation(Code code, const JsonPath& where, std::string message);
    void violation(const JsonPath& where, std::string message) {
        violation(Code::validation_failed, where, std::move(message));
    }
    /// The official renderer refuses it, though its meaning is clear: an error when strict, and otherwise nothing.
    void strict_error(Code code, const JsonPath& where, std::string message) {
        if (is_strict()) error(code, where, std::move(message));
    }
    /// Allowed, but probably not meant.
    void warning(Code code, const JsonPath& where, std::string message);
    void add(Diagnostic diagnostic);
    /// As if all that the other was told had been said here.
    void append(const Report& other);

    Strictness strictness() const { return strictness_; }
    bool is_strict() const { return strictness_ == Strictness::strict; }
    bool has_errors() const { return has_errors_; }
    /// True once further diagnostics are only counted, so that costly suggestions can be skipped.
    bool is_full() const { return diagnostics_.size() >= capacity_; }
    std::vector<Diagnostic> take();

private:
    Strictness strictness_;
    bool has_errors_ = false;
    std::size_t capacity_;
    std::size_t left_out_ = 0;
    Severity worst_left_out_ = Severity::info;
    std::vector<Diagnostic> diagnostics_;
};

/// At most `bytes` of the text, cut between characters, with an ellipsis if some is missing.
std::string abridged(std::string_view text, std::size_t bytes = 80);
std::string quote(std::string_view text);
/// "a string", "an array"…
std::string describe(Value::Kind kind);
inline std::string describe(const Value& value) { return describe(value.kind()); }
/// "<what> (limit <name> = <value>)."
Error limit_error(const std::string& what, std::string_view name, std::size_t value);

/// Finds the name that a misspelt one was probably meant to be.
class NearName {
public:
    explicit NearName(std::string_view misspelt) : misspelt_(misspelt) {}
    void consider(std::string_view candidate);
    /// " Did you mean 'x'?", or nothing.
    std::string suggestion() const;

private:
    std::string_view misspelt_;
    std::string best_;
    std::size_t best_distance_ = std::string_view::npos;
};

template <typename Candidates, typename NameOf = std::identity>
std::string did_you_mean(std::string_view misspelt, const Candidates& candidates, NameOf name = {}) {
    NearName nearest(misspelt);
    for (const auto& candidate : candidates) nearest.consider(std::invoke(name, candidate));
    return nearest.suggestion();
}

}  // namespace ima2ui::detail
