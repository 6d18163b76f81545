// As in the Basic catalog, a picture's size follows from its place and never from its pixels.

#include "catalog/openui/views/caption.hpp"
#include "catalog/openui/views/icon_names.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/flow.hpp"
#include "catalog/views/picture_view.hpp"

namespace ima2ui::openui {
namespace {

void set_picture(PictureView& picture, const Node& node) {
    picture.set(node.theme(), "src", url_in(node, "src"), node.text("alt"));
}

float landscape_height(const Theme& theme, float width, float most_ems) {
    return std::min(std::round(width * 2 / 3), ems(theme, most_ems));
}

/// A picture in full, on a ground where its shape is not the frame's.
void draw_whole(Node& node, PictureView& picture, const Rect& frame) {
    const float rounding = node.theme().card_rounding;
    Ground(Ground::Kind::sunk).paint(node.theme(), frame);
    picture.draw(node, frame, {Fit::contain, rounding});
}

class Image : public Widget {
public:
    enum class Size : std::uint8_t { thumbnail, block };
    explicit Image(Size size) : is_block_(size == Size::block) {}

    void update(Node& node) override { set_picture(picture_, node); }

    Widths widths(Node& node) override {
        return {.min = ems(node.theme(), 4), .natural = ems(node.theme(), is_block_ ? 24 : 12), .spans = true};
    }

    Heights heights(Node& node, float width) override {
        return {landscape_height(node.theme(), width, is_block_ ? 22 : 14)};
    }

    void draw(Node& node) override {
        Rect frame = node.box();
        frame.height = heights(node, frame.width).natural;
        if (is_block_) return draw_whole(node, picture_, frame);
        picture_.draw(node, frame, {Fit::cover, node.theme().control_rounding});
    }

private:
    bool is_block_;
    PictureView picture_;
};

class ImageGallery : public Widget {
public:
    void update(Node& node) override {
        const Theme& theme = node.theme();
        const Value images = as_list(node.value("images"));
        const auto load = [&](PictureView& picture, const Value& image) {
            picture.set(theme, "images", image.is_string() ? image : image["src"], node.as_text(image["alt"]));
        };
        thumbnails_.resize(count_shown(node, "images", images.size()));
        for (std::size_t i = 0; i < thumbnails_.size(); ++i) load(thumbnails_[i].picture, images[i]);
        chosen_ = static_cast<std::size_t>(std::clamp(node.state("chosen").number(), 0.0, 1e9));
        if (chosen_ >= thumbnails_.size()) chosen_ = 0;
        // Pictures may have come or gone before it.
        const Value& picture = node.state("picture");
        for (std::size_t i = 0; picture.is_defined() && images[chosen_] != picture && i < thumbnails_.size(); ++i) {
            if (images[i] == picture) chosen_ = i;
        }
        load(enlarged_, images[chosen_]);
        caption_.set_title(node, node.as_text(images[chosen_]["alt"]), label_style(theme));
        caption_.set_detail(node, node.as_text(images[chosen_]["details"]));
    }

    Widths widths(Node& node) override {
        return thumbnails_.empty() ? Widths{.is_absent = true}
                                   : Widths::filling(ems(node.theme(), 8), ems(node.theme(), 24));
    }

    /// The caption comes last, so that choosing another picture moves no thumbnail.
    Heights heights(Node& node, float width) override {
        if (thumbnails_.empty()) return {};
        const Theme& theme = node.theme();
        large_ = {0, 0, width, landscape_height(theme, width, 20)};
        const float gap = std::round(theme.gap * 0.7F);
        Flow flow(width, gap);
        for (Thumbnail& thumbnail : thumbnails_)
            thumbnail.rect =
                moved(flow.add(std::min(width, ems(theme, 3.9F)), ems(theme, 2.6F)), {0, large_.height + gap});
        caption_top_ =
            large_.height + (thumbnails_.size() > 1 ? gap + flow.height() : 0) + (caption_.empty() ? 0 : gap);
        return {caption_top_ + caption_.heights(width).natural};
    }

    void draw(Node& node) override {
        if (thumbnails_.empty()) return;
        const Theme& theme = node.theme();
        draw_whole(node, enlarged_, moved(large_, node.box().min()));
        caption_.draw(node, moved(node.box(), {0, caption_top_}), node.ink());
        for (std::size_t i = 0; thumbnails_.size() > 1 && i < thumbnails_.size(); ++i) {
            const Rect rect = moved(thumbnails_[i].rect, node.box().min());
            const Press state = press(static_cast<int>(i), rect);
            if (state.pressed) {
                node.set_state("chosen", i);
                node.set_state("picture", as_list(node.value("images"))[i]);
            }
            if (!is_worth_drawing(rect)) continue;
            thumbnails_[i].picture.draw(node, rect, {Fit::cover, theme.control_rounding});
            if (i == chosen_ || state.hovered)
                outline(rect, i == chosen_ ? theme.accent : theme.muted, theme.control_rounding, 2 * theme.hairline);
        }
    }

    bool takes_input() const override { return true; }
    Rect control(ImVec2 /*size*/, std::size_t part) const override {
        return part < thumbnails_.size() ? thumbnails_[part].rect : Rect();
    }

private:
    struct Thumbnail {
        PictureView picture;
        Rect rect;
    };

    std::vector<Thumbnail> thumbnails_;
    std::size_t chosen_ = 0;
    PictureView enlarged_;
    Caption caption_;
    Rect large_;
    float caption_top_ = 0;
};

/// A title and a subtitle, beside or below something to look at.
class Figure : public Widget {
public:
    void update(Node& node) override {
        is_upright_ = node.value("layout") == "vertical";
        caption_.set_title(node, node.text("title"), {.bold = node.boolean("bold")});
        caption_.set_detail(node, node.text("subtitle"));
    }

    Widths widths(Node& node) override {
        const Widths text = caption_.widths(node.theme());
        return is_upright_ ? stacked(text, {side_, side_}) : widened(text, side_ + node.theme().gap);
    }

    Heights heights(Node& node, float width) override {
        const float gap = node.theme().gap;
        if (is_upright_) return {visual_size(node.theme(), width).y + gap + caption_.heights(width).natural};
        const float side = visual_size(node.theme(), width).x;
        const float height = std::max(side, caption_.heights(width - side - gap).natural);
        return {height, 0, height / 2};
    }

    void draw(Node& node) override {
        const float gap = node.theme().gap;
        Rect rest = node.box();
        const ImVec2 size = visual_size(node.theme(), rest.width);
        const float top = is_upright_ ? rest.y : std::floor(rest.center().y - size.y / 2);
        draw_visual(node, {rest.x, top, size.x, size.y});
        if (is_upright_) return caption_.draw(node, moved(rest, {0, size.y + gap}), node.ink());
        take_left(rest, size.x + gap);
        caption_.draw_centered(node, rest, node.ink());
    }

protected:
    virtual ImVec2 visual_size(const Theme& /*theme*/, float width) const {
        const float side = std::min(side_, is_upright_ ? width : std::floor(width / 2));
        return {side, side};
    }
    virtual void draw_visual(Node& node, const Rect& rect) = 0;

    float side_ = 0;
    bool is_upright_ = false;

private:
    Caption caption_;
};

class IconText : public Figure {
    void update(Node& node) override {
        Figure::update(node);
        const Theme& theme = node.theme();
        side_ =
            2 * ems(theme, pick(node.value("iconSize"),
                                {{"xs", 0.7F}, {"s", 0.85F}, {"sm", 0.85F}, {"l", 1.25F}, {"lg", 1.25F}, {"xl", 1.5F}},
                                1.05F));
        icon_.set_name(drawing_in(node, "icon"));
        std::tie(ground_, ink_) = colors_of(theme, node.value("iconVariant"));
    }

    static std::pair<ImU32, ImU32> colors_of(const Theme& theme, const Value& variant) {
        if (variant == "inverted") return {theme.text, theme.background};
        if (variant == "filled") return {theme.accent, theme.on_accent};
        if (variant == "soft") return {with_alpha(theme.accent, 0.1F), theme.text};
        if (tone_of(variant) == Tone::neutral) return {theme.well, theme.text};
        const ImU32 color = color_of(theme, tone_of(variant));
        return {with_alpha(color, 0.15F), color};
    }

    void draw_visual(Node& node, const Rect& rect) override {
        fill(rect, ground_, node.theme().control_rounding * 1.3F);
        draw_centered(icon_, rect, 2 * std::round(rect.width * 0.28F), ink_);
    }

    IconShape icon_;
    ImU32 ground_ = 0;
    ImU32 ink_ = 0;
};

class ImageText : public Figure {
protected:
    void update(Node& node) override {
        Figure::update(node);
        side_ = from_css(node.theme(), node.number("imageSize", 38), 12, 400);
        set_picture(picture_, node);
    }

    void draw_visual(Node& node, const Rect& rect) override {
        picture_.draw(node, rect, {Fit::cover, node.theme().control_rounding});
    }

private:
    PictureView picture_;
};

class ImageTextLarge : public ImageText {
    void update(Node& node) override {
        ImageText::update(node);
        is_upright_ = true;
        side_ = ems(node.theme(), 8);
    }

    ImVec2 visual_size(const Theme& theme, float width) const override {
        return {width, std::min(std::round(width * 9 / 16), ems(theme, 11))};
    }
};

}  // namespace

void bind_pictures(Catalog& catalog) {
    catalog.bind("Image", widget_with<Image>(Image::Size::thumbnail));
    catalog.bind("ImageBlock", widget_with<Image>(Image::Size::block));
    catalog.bind("ImageGallery", widget<ImageGallery>());
    catalog.bind("IconText", widget<IconText>());
    catalog.bind("ImageText", widget<ImageText>());
    catalog.bind("ImageTextLarge", widget<ImageTextLarge>());
}

}  // namespace ima2ui::openui
