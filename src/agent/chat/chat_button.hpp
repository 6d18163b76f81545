#pragma once

#include <ima2ui/look.hpp>

namespace ima2ui::agent {

/// A button of the chat panel's own, which looks as a surface's do.
class ChatButton {
public:
    /// A borderless one is small and muted, to stand under an answer. Gives its size.
    ImVec2 set(const Theme& theme, std::string_view label, Emphasis emphasis);
    /// True if it was pressed.
    bool draw(const Theme& theme, const Rect& rect);
    /// Where it was last drawn.
    const Rect& rect() const { return rect_; }

private:
    Value text_;
    TextBlock label_;
    Emphasis emphasis_ = Emphasis::standard;
    Rect rect_;
};

}  // namespace ima2ui::agent
