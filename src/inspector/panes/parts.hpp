#pragma once

// What several panes show in the same way.

#include "src/inspector/investigation.hpp"
#include "src/inspector/panes/ui.hpp"

namespace ima2ui::inspector {

/// "line 12", or "#7" for an entry that came from no line.
std::string name_of_entry(const Timeline& timeline, std::size_t index);
std::string size_text(std::size_t bytes);

/// A problem with its mend, its place and what strict mode makes of it. Clicking it selects its message and element.
void problem_row(Ui& ui, Investigation& investigation, const Problem& problem);
/// At the right end of a line, a link to the entry that last wrote a path.
void writer_link(Line& line, Investigation& investigation, std::string_view surface, const Pointer& path);
/// A request to scroll to a row. It lasts two frames, since a window scrolls no further than the rows that it had on
/// the frame before.
class Reveal {
public:
    void ask() { frames_ = 2; }
    /// Call once a frame.
    bool is_due() { return std::exchange(frames_, frames_ > 0 ? frames_ - 1 : 0) > 0; }

private:
    int frames_ = 0;
};

/// True once, each time that `current` has moved on from `seen`.
template <typename Key>
bool has_changed(Key& seen, const Key& current) {
    return std::exchange(seen, current) != current;
}

}  // namespace ima2ui::inspector
