// An Image's width follows from its variant and its place. Its height is a guess until the picture has loaded, since
// pictures out of view are not loaded just to lay a surface out.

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
    /// How high it may be once it has its picture's shape. With 0 it keeps its own.
    float tallest;
    /// For an Image that names none. The catalog's default would stretch every picture of another shape.
    Fit fit;
};

constexpr ImageVariant icon_variant{"icon", 1.5F, 1.5F, 1.5F, 1.5F, 1.5F, 0, Fit::contain};
constexpr ImageVariant avatar_variant{"avatar", 2.5F, 2.5F, 2.5F, 2.5F, 2.5F, 0, Fit::cover};
constexpr ImageVariant header_variant{"header", 20, 30, unlimited, 0, 12.5F, 0, Fit::cover};
constexpr ImageVariant medium_variant{"mediumFeature", 4, 16, 36, 6.25F, 14, 20, Fit::contain};
constexpr ImageVariant small_variant{"smallFeature", 3, 6.25F, 6.25F, 6.25F, 6.25F, 6.25F, Fit::contain};
constexpr ImageVariant large_variant{"largeFeature", 12, 26, 50, 6.25F, 25, 32, Fit::contain};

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
        const auto side = [&](std::string_view name) {
            return node.number(name) > 0 ? std::max(1.0F, from_css(node.theme(), node.number(name), 1, 4096)) : 0;
        };
        given_ = {side("width"), side("height")};
        sampling_ = node.boolean("pixelated") ? Sampling::nearest : Sampling::linear;
        aspect_ = picture_.aspect();
    }

    Widths widths(Node& node) override {
        const float usual = ems(node.theme(), node.is_in_row() ? variant_->width_in_row : variant_->width);
        const float natural = given_.x > 0   ? given_.x
                              : given_.y > 0 ? std::round(given_.y * aspect_.value_or(1))
                                             : usual;
        return {.min = std::min(natural, ems(node.theme(), 3)),
                .natural = natural,
                .fills = variant_ == &header_variant && given_.x == 0};
    }

    Heights heights(Node& node, float width) override {
        const float height = size_at(node.theme(), width).y;
        return {.natural = height, .midline = variant_ == &icon_variant ? height / 2 : Heights::no_midline};
    }

    /// One that is narrow because it is tall stands in the middle of its place.
    Rect content(Node& node, ImVec2 size) override {
        const ImVec2 own = size_at(node.theme(), size.x);
        const float place = has_size() ? own.x : std::min(size.x, ems(node.theme(), variant_->max_width));
        return {std::floor((place - own.x) / 2), 0, own.x, std::min(own.y, size.y)};
    }

    void draw(Node& node) override {
        const Rect box = node.box();
        const Rect frame = moved(content(node, {box.width, box.height}), box.min());
        const float usual =
            sampling_ == Sampling::nearest ? 0 : std::min(node.theme().control_rounding, frame.width / 8);
        picture_.draw(node, frame,
                      {fit_, is_avatar() ? frame.width / 2 : usual, is_avatar() ? "person" : "photo", sampling_});
        if (picture_.aspect() != aspect_) node.invalidate();
    }

private:
    bool is_avatar() const { return variant_ == &avatar_variant; }
    bool has_size() const { return given_.x > 0 || given_.y > 0; }

    ImVec2 size_at(const Theme& theme, float room) const {
        const auto shaped = [](float aspect, float widest, float tallest) {
            const float width = std::min(widest, tallest * aspect);
            return ImVec2(std::round(width), std::max(1.0F, std::round(width / aspect)));
        };
        if (has_size()) {
            const float aspect = given_.x > 0 && given_.y > 0 ? given_.x / given_.y : aspect_.value_or(1);
            return shaped(aspect, given_.x > 0 ? std::min(room, given_.x) : room, given_.y > 0 ? given_.y : unlimited);
        }
        const float width = std::min(room, ems(theme, variant_->max_width));
        // Thumbnails that are meant to be cropped stay of one size.
        const bool keeps_box = variant_ == &small_variant && fit_ != Fit::contain;
        if (aspect_ && variant_->tallest > 0 && !keeps_box)
            return shaped(*aspect_, width, std::min(ems(theme, variant_->tallest), 2 * width));
        const float height = std::max(std::min(width, ems(theme, variant_->square_until)), std::round(width * 2 / 3));
        return {width, std::min(height, ems(theme, variant_->max_height))};
    }

    /// The size that it was given, with 0 for a side that was not.
    ImVec2 given_;
    /// What it was last measured with.
    std::optional<float> aspect_;
    Sampling sampling_ = Sampling::linear;
    const ImageVariant* variant_ = &medium_variant;
    Fit fit_ = Fit::fill;
    PictureView picture_;
};

}  // namespace

WidgetFactory image_widget() { return widget<Image>(); }

}  // namespace ima2ui::basic
