// An Image's size follows from its variant and its place, never from its picture. So nothing moves when a picture
// arrives or fails, and pictures out of view need not be loaded to lay a surface out.

#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/picture_view.hpp"

#include <algorithm>

namespace ima2ui::basic {
namespace {

constexpr float unlimited = 10'000;

/// Sizes are in em.
struct ImageVariant {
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

constexpr ImageVariant icon_variant{"icon", 1.5F, 1.5F, 1.5F, 1.5F, 1.5F, Fit::contain};
constexpr ImageVariant avatar_variant{"avatar", 2.5F, 2.5F, 2.5F, 2.5F, 2.5F, Fit::cover};
constexpr ImageVariant header_variant{"header", 20, 30, unlimited, 0, 12.5F, Fit::cover};
constexpr ImageVariant medium_variant{"mediumFeature", 4, 16, 36, 6.25F, 14, Fit::contain};
constexpr ImageVariant small_variant{"smallFeature", 3, 6.25F, 6.25F, 6.25F, 6.25F, Fit::contain};
constexpr ImageVariant large_variant{"largeFeature", 12, 26, 50, 6.25F, 25, Fit::contain};

const ImageVariant& variant_named(std::string_view name) {
    for (const ImageVariant* variant :
         {&icon_variant, &avatar_variant, &small_variant, &large_variant, &header_variant}) {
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
        picture_.set(node.theme(), "url", url_in(node, "url"), node.text("description"));
        variant_ = &variant_named(node.value("variant").string());
        fit_ = node.is_given("fit") ? fit_named(node.value("fit").string()) : variant_->fit;
        if (is_avatar() && fit_ == Fit::fill) fit_ = Fit::cover;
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
        const float rounding = is_avatar() ? size.x / 2 : std::min(theme.control_rounding, size.x / 8);
        picture_.draw(node, frame, {fit_, rounding, is_avatar() ? "person" : "photo"});
    }

private:
    bool is_avatar() const { return variant_ == &avatar_variant; }

    ImVec2 size_at(const Theme& theme, float room) const {
        const float width = std::min(room, ems(theme, variant_->max_width));
        const float height = std::max(std::min(width, ems(theme, variant_->square_until)), std::round(width * 2 / 3));
        return {width, std::min(height, ems(theme, variant_->max_height))};
    }

    const ImageVariant* variant_ = &medium_variant;
    Fit fit_ = Fit::fill;
    PictureView picture_;
};

}  // namespace

WidgetFactory image_widget() { return widget<Image>(); }

}  // namespace ima2ui::basic
