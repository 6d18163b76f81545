#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/limits.hpp>
#include <ima2ui/value.hpp>

#include <optional>

namespace ima2ui::detail {

/// A JSON Pointer as A2UI reads it, split once: empty segments are dropped, so "" and "/" both name the whole model,
/// and without a leading slash it is relative to a template's item. Copies are O(1).
class Pointer {
public:
    Pointer() = default;
    explicit Pointer(std::string_view text);

    bool is_relative() const { return relative_; }
    std::size_t size() const { return segments_.size(); }
    std::string_view operator[](std::size_t index) const { return segments_[index].string(); }

    Pointer operator/(const Value& segment) const;
    /// This pointer followed by the segments of `tail`, relative or not.
    Pointer operator/(const Pointer& tail) const;
    bool starts_with(const Pointer& prefix) const;
    bool operator==(const Pointer& other) const = default;
    std::string text() const;

private:
    Value segments_ = Value::array();
    bool relative_ = false;
};

/// Appends a slash and the escaped segment.
void append_segment(std::string& pointer, std::string_view segment);

/// RFC 6901: a tilde is followed by 0 or 1.
bool has_valid_escapes(std::string_view pointer);
std::string invalid_escape_message(std::string_view pointer);

/// Why the official renderer refuses a path: it has a key that is special to JavaScript's objects.
std::optional<std::string> forbidden_key_message(const Pointer& pointer);

/// The index that a canonical segment names: "0" and "12", but not "01" or "-".
std::optional<std::size_t> array_index(std::string_view segment);

/// The item or member that one segment names, or undefined.
const Value& child_at(const Value& container, std::string_view segment);
const Value& read(const Value& root, const Pointer& pointer);

/// Why `write` could not put a value there, if it could not.
std::optional<Error> find_obstacle(const Value& root, const Pointer& pointer, const Limits& limits);
/// Replaces what `pointer` names, creating containers on the way. Undefined removes it, which leaves a hole in an
/// array. On an error `root` is untouched.
std::optional<Error> write(Value& root, const Pointer& pointer, Value value, const Limits& limits);

}  // namespace ima2ui::detail
