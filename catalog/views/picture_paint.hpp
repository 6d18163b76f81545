#pragma once

// What the icon, picture and player widgets share.

#include <ima2ui/icon.hpp>
#include <ima2ui/node.hpp>

#include <algorithm>

#include "catalog/views/paint.hpp"
#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::views {

using detail::Sampling;

/// As object-fit in CSS.
enum class Fit : std::uint8_t { fill, contain, cover, none, scale_down };

/// The size of text beside which a picture's pixel is one of the screen's, as in a browser.
constexpr float browser_em = 16;

/// In whole pixels, for a length that the agent gives in a browser's.
inline float from_css(const Theme& theme, double pixels, double least, double most) {
    return ems(theme, static_cast<float>(std::clamp(pixels, least, most)) / browser_em);
}

inline float icon_size(const Theme& theme) { return ems(theme, 1.25F); }

/// Not `Node::text`, whose limit would cut a data URL short.
inline Value url_in(const Node& node, std::string_view property) {
    const Value& url = node.value(property);
    return url.is_string() ? url : node.text(property);
}

/// `color` is one of the theme's.
void draw_centered(IconShape& icon, const Rect& rect, float size, ImU32 color);

/// Draws a picture that is ready. `zoom` is the size of one of its pixels where the fit does not scale it.
void draw_picture(const Picture& picture, const Rect& frame, Fit fit, float zoom, float rounding,
                  ImDrawFlags corners = ImDrawFlags_RoundCornersAll, Sampling sampling = Sampling::linear);

/// Reports why a URL failed, without building the message again on each frame.
class ProblemReport {
public:
    void note(Node& node, std::string_view property, std::string_view problem);

private:
    bool is_reported_ = false;
};

}  // namespace ima2ui::views
