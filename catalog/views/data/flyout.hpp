#pragma once

// What drops down from a field: a popup, and a list in one.

#include <span>

#include "catalog/views/data/line.hpp"
#include "catalog/views/data/row_cache.hpp"
#include "catalog/views/picture_view.hpp"

namespace ima2ui::views {

/// A popup below a field, or above it where there is more room. Escape or a click elsewhere closes it.
class Flyout {
public:
    /// Call these under one ImGui id.
    void open();
    /// If it is open, calls `content(rectangle)`, which is true to close it.
    template <typename Content>
    void draw(const Theme& theme, const Rect& field, ImVec2 size, const Content& content) {
        if (is_open_ && begin(theme, field, size)) end(content(moved(content_, field.min())));
    }

    bool is_open() const { return is_open_; }
    /// Relative to the field.
    const Rect& content() const { return content_; }

private:
    bool begin(const Theme& theme, const Rect& field, ImVec2 size);
    void end(bool closes);

    bool is_open_ = false;
    Rect content_;
};

struct Option {
    Value value{};
    Value label{};
    /// At the end of its row.
    Value detail{};
    /// The URL of a thumbnail.
    Value picture{};
};

/// True if its label or its detail holds what the user has typed.
bool has_text(const Option& option, std::string_view query);

/// One choice from a list of any length.
class OptionFlyout {
public:
    /// With `by_owner` there is always a field to search in, and the options are those that its `query` has found.
    enum class Search : std::uint8_t { when_long, by_owner };

    /// `chosen` is marked, and is where the keyboard starts. It may be past the end.
    void open(const Theme& theme, std::span<const Option> options, std::size_t chosen,
              Search search = Search::when_long);
    /// Gives the option that the user picked.
    std::optional<std::size_t> draw(Node& node, const Rect& field, std::span<const Option> options);

    bool is_open() const { return flyout_.is_open(); }
    const std::string& query() const { return query_.text(); }
    /// For when the options or the theme have changed. `notice` shows while there is no option.
    void forget(std::string_view notice = {});
    void mark(std::size_t chosen) { chosen_ = chosen; }
    /// Relative to the field.
    Rect rect_of(std::size_t option) const;

private:
    struct Look {
        Line label;
        Line detail;
        PictureView picture;
    };

    void find_matches(std::span<const Option> options);
    /// True if Enter was pressed in it.
    bool draw_search(const Theme& theme, const Rect& rect);
    std::optional<std::size_t> draw_list(Node& node, const Rect& rect, std::span<const Option> options);
    bool draw_row(Node& node, std::size_t position, const Option& option);

    Flyout flyout_;
    RowCache<Look> looks_;
    Search search_ = Search::when_long;
    bool has_search_ = false;
    FieldText query_;
    TextBlock hint_;
    Value notice_text_;
    Line notice_;
    /// The options that are listed.
    std::vector<std::size_t> matches_;
    bool are_matches_stale_ = true;
    bool starts_at_top_ = false;
    bool has_pictures_ = false;
    std::size_t chosen_ = 0;
    float row_height_ = 1;
    float width_ = 0;
    float list_top_ = 0;
    float scroll_ = 0;
};

}  // namespace ima2ui::views
