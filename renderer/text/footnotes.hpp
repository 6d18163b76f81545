#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ima2ui::text {

/// The footnotes of one text. A mark comes before its note, so a text with notes is parsed twice: first to survey them.
class Footnotes {
public:
    /// In emphasis, a star after a mark ends that emphasis. Elsewhere it makes a pattern, as in `[^abc]*`.
    enum class Use : std::uint8_t { mark, mark_in_emphasis, note };
    struct Label {
        std::uint32_t number = 0;
        /// With its `[^` and `]`.
        std::size_t size = 0;
    };

    /// Reads `[^label]`. Nothing for one that stays text, such as a mark without a note or the pattern `[^a-z]`.
    std::optional<Label> read(std::string_view text, Use use);
    /// True if there are notes, and the text must be parsed again.
    bool end_survey();

private:
    struct Entry {
        bool has_mark = false;
        bool has_note = false;
        std::uint32_t number = 0;
    };

    std::map<std::string, Entry> entries_;
    std::uint32_t highest_ = 0;
    bool is_surveying_ = true;
    bool has_notes_ = false;
};

/// How a mark and its note show their number. The brackets keep a copied `10[^2]` from becoming 102.
inline std::string footnote_text(std::uint32_t number) { return "[" + std::to_string(number) + "]"; }

}  // namespace ima2ui::text
