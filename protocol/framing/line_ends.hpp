#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace ima2ui::detail {

inline std::size_t count_line_breaks(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

/// Turns CRLF and CR into LF, wherever the text is cut.
class LineEnds {
public:
    /// The result lives until the next call, and no longer than the chunk.
    std::string_view filter(std::string_view chunk) {
        if (chunk.empty() || (!follows_return_ && chunk.find('\r') == std::string_view::npos)) return chunk;
        text_.clear();
        for (const char c : chunk) {
            if (!std::exchange(follows_return_, c == '\r') || c != '\n') text_ += c == '\r' ? '\n' : c;
        }
        return text_;
    }

private:
    std::string text_;
    bool follows_return_ = false;
};

}  // namespace ima2ui::detail
