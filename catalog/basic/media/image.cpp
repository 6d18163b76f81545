// An Image's size follows from its variant and its place, never from its picture. So nothing moves when a picture
// arrives or fails, and pictures out of view need not be loaded to lay a surface out.

#include <ima2ui/text.hpp>

#include "catalog/basic/media/media_widgets.hpp"
#include "catalog/basic/media/paint.hpp"

#include <algorithm>

namespace ima2ui::basic {
namespace {

/// The size of text beside which a picture's pixel is one of the screen's, as in a browser.
constexpr float browser_em = 16;
constexpr float unlimited = 10'000;

/// Sizes are in em.
struct Variant {
    std::string_view name;
    /// Beside other things a picture is a thumbnail, and above them it is a feature.
    float width_in_row;
    float width;
    float max_width;
    /// Up to the first height it is square. From there it widens to 3:2, and from the second on it only widens.
    float square_until;
    float max_height;
    /// For an Image that names none. The catalog's default would stretch every picture of another shape.
    Fit fit;
};

constexpr Variant icon_variant{"icon", 1.5F, 1.5F, 1.5F, 1.5F, 1.5F, Fit::contain};
constexpr Variant avatar_variant{"avatar", 2.5F, 2.5F, 2.5F, 2.5F, 2.5F, Fit::cover};
constexpr Variant header_variant{"header", 20, 30, unlimited, 0, 12.5F, Fit::cover};
constexpr Variant medium_variant{"mediumFeature", 4, 16, 36, 6.25F, 14, Fit::contain};
constexpr Variant small_variant{"smallFeature", 3, 6.25F, 6.25F, 6.25F, 6.25F, Fit::contain};
constexpr Variant large_variant{"largeFeature", 12, 26, 50, 6.25F, 25, Fit::contain};

const Variant& variant_named(std::string_view name) {
    for (const Variant* variant : {&icon_variant, &avatar_variant, &small_variant, &large_variant, &header_variant}) {
        if (variant->name == name) return *variant;
    }
    return medium_variant;
}

Fit fit_named(std::string_view name) {
    if (name == "contain") return Fit::contain;
    if (name == "cover") return Fit::cover;
    if (name == "none") return Fit::none;
    return name == "scaleDown" ? Fit::scale_down : Fit::fill;
}

class Image final : public Widget {
public:
    void update(Node& node) override {
        Value url = url_in(node, "url");
        if (url != url_) problem_ = {};
        url_ = std::move(url);
        variant_ = &variant_named(node.value("variant").string());
        fit_ = node.is_given("fit") ? fit_named(node.value("fit").string()) : variant_->fit;
        if (is_avatar() && fit_ == Fit::fill) fit_ = Fit::cover;
        caption_.set(node.theme(), node.text("description"), {.scale = node.theme().small_text, .align = 0.5F});
    }

    Widths widths(Node& node) override {
        const float natural = ems(node.theme(), node.is_in_row() ? variant_->width_in_row : variant_->width);
        return {
            .min = std::min(natural, ems(node.theme(), 3)), .natural = natural, .fills = variant_ == &header_variant};
    }

    Heights heights(Node& node, float width) override {
        const float height = size_at(node.theme(), width).y;
        return {.natural = height, .midline = variant_ == &icon_variant ? height / 2 : Heights::no_midline};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        const ImVec2 size = size_at(theme, box.width);
        const Rect frame{box.x, box.y, size.x, std::min(size.y, box.height)};
        if (!ImGui::IsRectVisible(frame.min(), frame.max())) return;

        const bool can_load = node.media().picture && !url_.string().empty();
        const Picture picture = can_load ? node.media().picture(url_.string()) : Picture{};
        problem_.note(node, "url", picture.problem);
        const float rounding = is_avatar() ? size.x / 2 : std::min(theme.control_rounding, size.x / 8);
        if (picture.state == Picture::State::ready) {
            draw_picture(picture, frame, fit_, std::max(theme.em / browser_em, 1.0F), rounding);
        } else {
            ImGui::GetWindowDrawList()->AddRectFilled(frame.min(), frame.max(), ImGui::GetColorU32(theme.well),
                                                      rounding);
            draw_stand_in(theme, frame, picture);
        }
    }

private:
    bool is_avatar() const { return variant_ == &avatar_variant; }

    ImVec2 size_at(const Theme& theme, float room) const {
        const float width = std::min(room, ems(theme, variant_->max_width));
        const float height = std::max(std::min(width, ems(theme, variant_->square_until)), std::round(width * 2 / 3));
        return {width, std::min(height, ems(theme, variant_->max_height))};
    }

    /// A symbol, with the description under it where that fits.
    void draw_stand_in(const Theme& theme, const Rect& frame, const Picture& picture) {
        const std::string_view name = !picture.problem.empty() ? "brokenImage" : is_avatar() ? "person" : "photo";
        if (name != symbol_name_) symbol_.set_name(name);
        symbol_name_ = name;

        const float side =
            std::min({ems(theme, 2), std::max(std::round(frame.height * 0.4F), ems(theme, 1)), frame.width});
        const float text_width = frame.width - 2 * theme.gap;
        const bool has_text = !caption_.empty() && text_width >= std::max(caption_.min_width(), ems(theme, 6)) &&
                              side + caption_.height(text_width) + 3 * theme.gap <= frame.height;
        const float text_height = has_text ? caption_.height(text_width) + theme.label_gap : 0;
        const float top = frame.y + std::floor((frame.height - side - text_height) / 2);
        const float strength = picture.state == Picture::State::loading ? 0.3F : 0.7F;
        draw_centered(symbol_, {frame.x, top, frame.width, side}, side, with_alpha(theme.muted, strength));
        if (has_text) {
            caption_.draw(theme, {frame.x + theme.gap, top + side + theme.label_gap}, text_width, theme.muted);
        }
    }

    Value url_;
    const Variant* variant_ = &medium_variant;
    Fit fit_ = Fit::fill;
    TextBlock caption_;
    IconShape symbol_;
    std::string_view symbol_name_;
    ProblemReport problem_;
};

}  // namespace

WidgetFactory image_widget() { return widget<Image>(); }

}  // namespace ima2ui::basic
