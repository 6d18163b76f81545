#pragma once

#include <ima2ui/controls.hpp>
#include <ima2ui/widget.hpp>

#include <optional>

namespace ima2ui {

/// The label of a row in a property grid. It takes the same share of any row of one width, so that grids line up.
class SideLabel {
public:
    void set(const Theme& theme, const Value& text);
    bool empty() const { return text_.empty(); }
    /// What it takes of a row's width, with the gap after it. 0 if it is empty.
    float room(const Theme& theme, float width) const;
    Widths beside(const Theme& theme, const Widths& control) const;
    /// In the row's box, centred on a line that lies `midline` below its top.
    void draw(const Theme& theme, const Rect& box, float midline, ImU32 color);
    void draw_in(const Theme& theme, const Rect& rect, ImU32 color);

private:
    Value line_;
    TextLine text_;
    TextLine squeezed_;
};

/// A control that edits `value`, with `label` above it, or beside it in a property grid. If it came with text or the
/// user has touched it, the checks that fail show below. It is disabled while `disabled` is true or `value` is
/// computed, and runs `action` when an edit has ended.
class Field : public Widget {
public:
    void update(Node& node) final;
    Widths widths(Node& node) final;
    Heights heights(Node& node, float width) final;
    void draw(Node& node) final;
    bool takes_input() const final { return true; }
    bool must_stay() const override { return is_being_edited_; }
    Rect control(ImVec2 size, std::size_t part) const override;
    void finish_edit(Node& node) final;

protected:
    /// The same steps, for the control alone. By default it is one line high, and fills its row.
    virtual void update_control(Node& /*node*/) {}
    virtual Widths control_widths(Node& node);
    virtual Heights control_heights(Node& node, float width);
    virtual void draw_control(Node& node, const Rect& rect) = 0;

    /// False for a control that shows the label itself, unless `Node::has_label_beside`.
    virtual bool has_label_above() const { return true; }
    /// False for a control that deals with `is_read_only` itself, and is not simply disabled.
    virtual bool is_disabled_if_read_only() const { return true; }
    /// False for a control that runs `action` itself.
    virtual bool acts_after_edit() const { return true; }
    /// True while the user is in the middle of a value, whose failed checks are not yet worth showing.
    virtual bool is_unfinished() const { return false; }
    /// A rule beyond those in `checks`.
    virtual std::optional<FailedCheck> own_check(Node& /*node*/) { return std::nullopt; }

    /// Writes what the user chose to `value`.
    void commit(Node& node, Value value) const;
    /// Lets failed checks show from now on.
    void touch(Node& node) const;
    bool is_read_only() const { return is_read_only_; }
    bool is_disabled() const { return is_disabled_; }
    bool shows_error() const { return severity_ == Severity::error && !messages_.empty(); }
    /// Outlines a part of the control while an error shows.
    void outline_error(const Theme& theme, const Rect& rect) const;

private:
    void follow_edit(Node& node, bool is_held);

    TextBlock label_;
    /// Null outside a property grid.
    std::unique_ptr<SideLabel> side_label_;
    TextBlock messages_;
    Severity severity_ = Severity::info;
    bool is_touched_ = false;
    /// The user has written its value, but perhaps not yet left the field.
    bool is_users_ = false;
    bool is_read_only_ = false;
    bool is_disabled_ = false;
    bool has_action_ = false;
    bool is_being_edited_ = false;
    bool has_owed_action_ = false;
    Value before_edit_;
    float control_left_ = 0;
    float label_midline_ = 0;
    float control_top_ = 0;
    float control_height_ = 0;
};

/// One message a line.
Value messages_of(std::span<const FailedCheck> checks);

/// A box to type in, outlined while it has the focus, that shows `hint` while it is empty. It is the widget's part 0.
/// True if the user changed the text.
bool edit_field(const Theme& theme, FieldText& text, TextBlock& hint, const Rect& rect, ImGuiInputTextFlags flags = 0,
                FieldText::Lines lines = FieldText::Lines::one);
/// Draws one line where such a box has its own text, cut off at the edge.
void draw_in_field(const Theme& theme, TextBlock& text, const Rect& rect, ImU32 color);

}  // namespace ima2ui
