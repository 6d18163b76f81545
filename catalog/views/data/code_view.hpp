#pragma once

#include <ima2ui/icon.hpp>

#include <map>

#include "catalog/views/data/code_lines.hpp"
#include "catalog/views/data/line.hpp"
#include "catalog/views/data/row_cache.hpp"
#include "catalog/views/data/tone.hpp"

namespace ima2ui::views {

struct LineMark {
    Tint tint{};
    /// Shown below the line.
    Value note{};
};

struct CodeLook {
    Value title{};
    /// With numbers long lines wrap. Without, they scroll sideways.
    bool has_numbers = false;
    std::size_t most_rows = 24;
    /// By the number of a line of the new text.
    std::map<std::size_t, LineMark> marks{};
};

/// Coloured lines under a title and a button that copies them. A frame costs what is in view.
class CodeView {
public:
    /// The texts that the lines lie in must last until the next call.
    void set_lines(CodeLines code);
    /// In the new text.
    bool has_line(std::size_t number) const { return std::ranges::binary_search(numbers_, number); }
    void set_look(const Theme& theme, CodeLook look);

    Widths widths(const Theme& theme) const;
    Heights heights(const Theme& theme, float width);
    /// `whole` is what the button copies.
    void draw(const Theme& theme, const Rect& box, const Value& whole);
    /// Relative to its box.
    Rect copy_button(float width) const;

private:
    struct Word {
        TextBlock text;
        float x = 0;
        float y = 0;
        ImU32 color = 0;
    };
    struct SetLine {
        std::vector<Word> words;
        TextBlock number;
        TextBlock note;
        const LineMark* mark = nullptr;
        /// What the words were placed for, and how many rows they take.
        float width = -1;
        std::size_t rows = 1;
    };

    RowList::Shape shape() const;
    SetLine& line_at(const Theme& theme, std::size_t index, float width);
    void place_words(const Theme& theme, std::size_t index, float room, SetLine& line) const;
    float height_of(const Theme& theme, std::size_t index, float width);
    void draw_header(const Theme& theme, const Rect& header, const Value& whole);
    void draw_line(const Theme& theme, std::size_t index, const Rect& rect);

    CodeLines code_;
    CodeLook look_;
    std::size_t columns_ = 0;
    std::size_t last_number_ = 0;
    std::vector<std::size_t> numbers_;
    bool has_changes_ = false;
    /// It starts at the first line that is changed or marked.
    bool is_new_ = true;

    TextStyle style_;
    float advance_ = 1;
    float row_height_ = 1;
    float header_height_ = 0;
    float margin_ = 0;
    /// Where the numbers end, and where the code starts.
    float numbers_end_ = 0;
    float gutter_ = 0;
    Line title_;
    TextBlock plus_;
    TextBlock minus_;
    IconShape copy_{"copy"};
    IconShape copied_{"check"};
    bool is_copied_ = false;
    RowList list_;
    RowCache<SetLine> cache_;
};

}  // namespace ima2ui::views
