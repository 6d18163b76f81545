#pragma once

#include <ima2ui/text.hpp>

#include "catalog/views/picture_paint.hpp"

namespace ima2ui::views {

struct PictureLook {
    Fit fit = Fit::cover;
    float rounding = 0;
    /// The icon that stands in for it.
    std::string_view symbol = "photo";
    Sampling sampling = Sampling::linear;
};

/// The picture at a URL, or a stand-in for it. It is asked of the host only while it is in view.
class PictureView {
public:
    /// `property`, a literal, is what a failure is reported under.
    void set(const Theme& theme, std::string_view property, Value url, const Value& description);
    bool empty() const { return url_.string().empty(); }
    /// Its width over its height, once a picture has been drawn. That of the last URL, while the next one loads.
    std::optional<float> aspect() const { return aspect_; }
    void draw(Node& node, const Rect& frame, const PictureLook& look);
    /// Draws no stand-in. False if there is no picture yet.
    bool draw_if_ready(Node& node, const Rect& frame, const PictureLook& look);

private:
    void draw_placeholder(const Theme& theme, const Rect& frame, std::string_view symbol);

    std::string_view property_;
    Value url_;
    TextBlock caption_;
    IconShape symbol_;
    std::string_view symbol_name_;
    ProblemReport problem_;
    std::optional<float> aspect_;
    bool is_loading_ = false;
    bool is_broken_ = false;
};

}  // namespace ima2ui::views
