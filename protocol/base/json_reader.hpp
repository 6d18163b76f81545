#pragma once

#include <ima2ui/json.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace ima2ui::detail {

/// Parses JSON straight into Values. One reader serves many texts and keeps its scratch space.
class JsonReader {
public:
    explicit JsonReader(std::size_t max_depth) : max_depth_(max_depth) {}

    Result<Value> read(std::string_view text);

    /// Where the last `read` failed: the byte, and a JSON Pointer to the value that it was in.
    std::size_t error_offset() const { return error_offset_; }
    const std::string& error_path() const { return error_path_; }
    /// After a `read` that failed: what it had read, with its brackets closed. If it stopped after a key, `value_for`
    /// gives that member's value, or undefined to leave it out.
    Value take_start(const std::function<Value(std::string_view key)>& value_for);
    /// An integer in the last text that is too long for 64 bits and was rounded, as it was written.
    const std::optional<std::string>& rounded_integer() const { return rounded_integer_; }

private:
    class Events;
    struct Open {
        std::size_t first;
        bool is_object;
    };

    std::size_t max_depth_;
    std::vector<Value> values_;
    std::vector<Open> open_;
    std::size_t error_offset_ = 0;
    std::string error_path_;
    std::optional<std::string> rounded_integer_;
};

/// For what a person has typed and can correct: as `parse_json`, but an integer that would be rounded is an error.
Result<Value> parse_exact_json(std::string_view text);

}  // namespace ima2ui::detail
