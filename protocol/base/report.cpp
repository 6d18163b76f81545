#include "protocol/base/report.hpp"

#include <algorithm>
#include <numeric>

#include "protocol/base/characters.hpp"
#include "protocol/base/pointer.hpp"

namespace ima2ui {

std::string_view name_of(Code code) {
    switch (code) {
        case Code::validation_failed: return "VALIDATION_FAILED";
        case Code::unallowed_parent: return "UNALLOWED_PARENT";
        case Code::unallowed_child: return "UNALLOWED_CHILD";
        case Code::integrity_error: return "INTEGRITY_ERROR";
        case Code::catalog_not_found: return "CATALOG_NOT_FOUND";
        case Code::catalog_error: return "CATALOG_ERROR";
        case Code::recursion_limit_exceeded: return "RECURSION_LIMIT_EXCEEDED";
        case Code::data_error: return "DATA_ERROR";
        case Code::expression_error: return "EXPRESSION_ERROR";
        case Code::invalid_function_call: return "INVALID_FUNCTION_CALL";
        case Code::unknown_function: return "UNKNOWN_FUNCTION";
        case Code::execution_error: return "EXECUTION_ERROR";
        case Code::invalid_json: return "INVALID_JSON";
        case Code::limit_exceeded: return "LIMIT_EXCEEDED";
        case Code::timeout: return "TIMEOUT";
        case Code::cancelled: return "CANCELLED";
        case Code::connection_failed: return "CONNECTION_FAILED";
        case Code::denied: return "DENIED";
    }
    return {};
}

std::string_view name_of(Severity severity) {
    if (severity == Severity::error) return "error";
    return severity == Severity::warning ? "warning" : "info";
}

namespace detail {
namespace {

constexpr std::size_t longest_compared_name = 64;

/// The edits between two names, ignoring case. Swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::array<std::array<std::size_t, longest_compared_name + 1>, 3> rows{};
    std::iota(rows[0].begin(), rows[0].end(), std::size_t{0});
    const auto match = [&](std::size_t i, std::size_t j) { return to_lower(from[i - 1]) == to_lower(to[j - 1]); };
    for (std::size_t i = 1; i <= from.size(); ++i) {
        auto& row = rows[i % 3];
        const auto& above = rows[(i - 1) % 3];
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] = std::min({above[j - 1] + (match(i, j) ? 0 : 1), above[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && match(i, j - 1) && match(i - 1, j))
                row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
        }
    }
    return rows[from.size() % 3][to.size()];
}

}  // namespace

std::string JsonPath::pointer() const {
    if (parent_ == nullptr) return {};
    std::string path = parent_->pointer();
    append_segment(path, index_ == std::string_view::npos ? abridged(key_, 256) : std::to_string(index_));
    return path;
}

std::string JsonPath::name() const { return index_ == std::string_view::npos ? quote(key_) : parent_->name(); }

void Report::error(Code code, const JsonPath& where, std::string message) {
    add({.severity = Severity::error, .code = code, .message = std::move(message), .path = where.pointer()});
}

void Report::violation(Code code, const JsonPath& where, std::string message) {
    const Severity severity = is_strict() ? Severity::error : Severity::warning;
    add({.severity = severity, .code = code, .message = std::move(message), .path = where.pointer()});
}

void Report::warning(Code code, const JsonPath& where, std::string message) {
    add({.severity = Severity::warning, .code = code, .message = std::move(message), .path = where.pointer()});
}

void Report::add(Diagnostic diagnostic) {
    has_errors_ = has_errors_ || diagnostic.severity == Severity::error;
    if (is_full()) {
        ++left_out_;
        worst_left_out_ = std::min(worst_left_out_, diagnostic.severity);
    } else {
        diagnostics_.push_back(std::move(diagnostic));
    }
}

void Report::append(const Report& other) {
    for (const Diagnostic& diagnostic : other.diagnostics_) add(diagnostic);
    has_errors_ = has_errors_ || other.has_errors_;
    left_out_ += other.left_out_;
    worst_left_out_ = std::min(worst_left_out_, other.worst_left_out_);
}

std::vector<Diagnostic> Report::take() {
    if (const std::size_t more = std::exchange(left_out_, 0); more > 0) {
        const Error overflow =
            limit_error(std::to_string(more) + " more problems are not listed", "diagnostics", capacity_);
        diagnostics_.push_back({worst_left_out_, overflow.code, overflow.message});
    }
    return std::exchange(diagnostics_, {});
}

std::string abridged(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes) return std::string(text);
    while (bytes > 0 && is_continuation_byte(text[bytes])) --bytes;
    return std::string(text.substr(0, bytes)) + "…";
}

std::string quote(std::string_view text) { return "'" + abridged(text, 120) + "'"; }

std::string describe(Value::Kind kind) {
    switch (kind) {
        case Value::Kind::null: return "null";
        case Value::Kind::boolean: return "a boolean";
        case Value::Kind::number: return "a number";
        case Value::Kind::string: return "a string";
        case Value::Kind::array: return "an array";
        case Value::Kind::object: return "an object";
        default: return "nothing";
    }
}

Error limit_error(const std::string& what, std::string_view name, std::size_t value) {
    return {Code::limit_exceeded, what + " (limit " + std::string(name) + " = " + std::to_string(value) + ")."};
}

void NearName::consider(std::string_view candidate) {
    const auto [shorter, longer] = std::minmax({candidate.size(), misspelt_.size()});
    if (longer > longest_compared_name || candidate == misspelt_) return;
    // A third of a name may be wrong. One that contains the other (TextInput, Text) is a weaker match.
    const std::size_t allowed = (longer + 1) / 3;
    const bool contained = shorter >= 4 && (candidate.find(misspelt_) != std::string_view::npos ||
                                            misspelt_.find(candidate) != std::string_view::npos);
    if (longer - shorter > allowed && !contained) return;
    const std::size_t distance = edit_distance(misspelt_, candidate);
    if (distance >= best_distance_ || (distance > allowed && !contained)) return;
    best_distance_ = distance;
    best_ = candidate;
}

std::string NearName::suggestion() const { return best_.empty() ? "" : " Did you mean " + quote(best_) + "?"; }

}  // namespace detail
}  // namespace ima2ui
