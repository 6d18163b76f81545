// The fields whose choices all show: CheckBoxGroup, SwitchGroup, RadioGroup, Chips and OptionCards.

#include <ima2ui/field.hpp>

#include <unordered_set>

#include "catalog/openui/views/caption.hpp"
#include "catalog/openui/views/grid.hpp"
#include "catalog/openui/views/icon_names.hpp"
#include "catalog/openui/widgets/widgets.hpp"
#include "catalog/views/flow.hpp"
#include "catalog/views/picture_view.hpp"
#include "protocol/base/coercion.hpp"

namespace ima2ui::openui {
namespace {

/// The form of a field's value.
enum class Answer : std::uint8_t {
    /// True or false for each item's name.
    flags,
    one,
    /// Picking it again takes it back.
    one_or_none,
    several,
};

class Choices : public Field {
protected:
    struct Choice {
        Caption caption;
        /// Its `value`, or for flags its `name`.
        Value key;
        bool is_on = false;
        bool is_disabled = false;
        Rect rect;
    };

    static Node item(Node& node, std::size_t index) { return node.children("items").node(index); }

    /// All but the captions.
    void read_choices(Node& node, Answer answer) {
        answer_ = answer;
        value_ = node.value(node.value("value").is_nothing() ? "defaultValue" : "value");
        if (answer == Answer::several) value_ = value_ == "" ? Value::array() : as_list(value_);
        std::unordered_set<std::string> picked;
        for (const Value all = as_list(value_); const Value& one : all.items()) {
            if (answer == Answer::several || picked.empty()) picked.emplace(node.as_text(one).string());
        }
        choices_.resize(count_shown(node, "items", node.children("items").size()));
        for (std::size_t i = 0; i < choices_.size(); ++i) {
            const Node given = item(node, i);
            Choice& choice = choices_[i];
            choice.key = answer == Answer::flags ? given.text("name") : given.value("value");
            const Value& flag = value_[choice.key.string()];
            choice.is_on = answer == Answer::flags
                               ? (flag.is_nothing() ? given.boolean("defaultChecked") : detail::to_boolean(flag))
                               : picked.contains(given.text("value").text());
            choice.is_disabled = given.boolean("disabled") || choice.key.is_nothing();
        }
    }

    /// In a rectangle on the screen.
    virtual void paint(Node& node, std::size_t index, const Rect& rect, const Press& state) = 0;

    void arrange(Node& node, ImVec2 size) override {
        for (std::size_t i = 0; i < choices_.size(); ++i) node.children("items").only(i).place(control(size, i));
    }

    void draw_control(Node& node, const Rect& rect) override {
        const ImGuiStyle& style = ImGui::GetStyle();
        for (std::size_t i = 0; i < choices_.size(); ++i) {
            const Choice& choice = choices_[i];
            const Rect box = moved(choice.rect, rect.min());
            const Press state = choice.is_disabled ? Press() : press(static_cast<int>(i), box);
            if (state.pressed) commit(node, value_after(choice));
            if (!is_worth_drawing(box)) continue;
            ImGui::PushStyleVar(ImGuiStyleVar_Alpha,
                                style.Alpha * (choice.is_disabled ? style.DisabledAlpha * 0.75F : 1));
            paint(node, i, box, state);
            ImGui::PopStyleVar();
        }
    }

    Rect control(ImVec2 size, std::size_t part) const override {
        return part < choices_.size() ? moved(choices_[part].rect, Field::control(size, 0).min()) : Rect();
    }

    Widths widest_caption(const Theme& theme) const {
        Widths own;
        for (const Choice& choice : choices_) own = stacked(own, choice.caption.widths(theme));
        return own;
    }

    std::vector<Choice> choices_;
    Answer answer_ = Answer::one;

private:
    /// What the value holds beyond the items stays.
    Value value_after(const Choice& pressed) const {
        if (answer_ == Answer::one) return pressed.key;
        if (answer_ == Answer::one_or_none) return pressed.is_on ? "" : pressed.key;
        if (answer_ == Answer::flags) {
            Value flags = value_.is_object() ? value_ : Value::object();
            for (const Choice& choice : choices_) flags.set(choice.key, choice.is_on);
            flags.set(pressed.key, !pressed.is_on);
            return flags;
        }
        Value picked = Value::array();
        for (const Value& one : value_.items()) {
            if (one.text() != pressed.key.text()) picked.push(one);
        }
        if (!pressed.is_on) picked.push(pressed.key);
        return picked;
    }

    Value value_;
};

Answer answer_of(const Node& node) { return node.value("type") == "single" ? Answer::one_or_none : Answer::several; }

/// A check box or a radio button before each label.
class MarkGroup : public Choices {
public:
    explicit MarkGroup(Answer answer) { answer_ = answer; }

protected:
    void update_control(Node& node) override {
        read_choices(node, answer_);
        for (std::size_t i = 0; i < choices_.size(); ++i) {
            const Node given = item(node, i);
            choices_[i].caption.set_title(node, given.text(given.value("label").is_nothing() ? "name" : "label"));
            choices_[i].caption.set_detail(node, given.text("description"));
        }
    }

private:
    Widths control_widths(Node& node) override {
        return widened(widest_caption(node.theme()), mark_indent(node.theme()));
    }

    Heights control_heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const float indent = mark_indent(theme);
        // With no width to fill, each starts a line.
        Flow flow(0, std::round(theme.gap * 0.8F));
        for (Choice& choice : choices_) {
            const float own = std::min(width, indent + choice.caption.widths(theme).natural);
            choice.rect = flow.add(
                own, std::max(mark_size(theme), mark_drop(theme) + choice.caption.heights(own - indent).natural));
        }
        return {flow.height(), 0, mark_size(theme) / 2};
    }

    void paint(Node& node, std::size_t index, const Rect& rect, const Press& state) override {
        const Theme& theme = node.theme();
        Choice& choice = choices_[index];
        (answer_ == Answer::flags ? paint_check_box : paint_radio_button)(theme, rect.min(), choice.is_on, state);
        Rect rest = rect;
        take_left(rest, mark_indent(theme));
        take_top(rest, mark_drop(theme));
        choice.caption.draw(node, rest, node.ink());
    }
};

class SwitchGroup : public MarkGroup {
public:
    SwitchGroup() : MarkGroup(Answer::flags) {}

private:
    static ImVec2 switch_size(const Theme& theme) { return {ems(theme, 1.9F), 2 * ems(theme, 0.54F)}; }
    static float beside(const Theme& theme) { return switch_size(theme).x + theme.gap; }

    void update_control(Node& node) override {
        ground_ = Ground(node.value("variant"), Ground::Kind::clear);
        MarkGroup::update_control(node);
    }

    Widths control_widths(Node& node) override {
        const Widths own = ground_.around(node.theme(), widened(widest_caption(node.theme()), beside(node.theme())));
        return Widths::filling(own.min, own.natural);
    }

    Heights control_heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const float padding = ground_.padding(theme, width);
        const float room = width - 2 * padding;
        Flow flow(0, theme.gap);
        for (Choice& choice : choices_) {
            const float height = std::max(switch_size(theme).y, choice.caption.heights(room - beside(theme)).natural);
            choice.rect = moved(flow.add(room, height), {padding, padding});
        }
        return {flow.height() + 2 * padding};
    }

    void draw_control(Node& node, const Rect& rect) override {
        ground_.paint(node.theme(), rect);
        Choices::draw_control(node, rect);
    }

    void paint(Node& node, std::size_t index, const Rect& rect, const Press& state) override {
        const Theme& theme = node.theme();
        Choice& choice = choices_[index];
        const ImVec2 size = switch_size(theme);
        const Rect track{rect.max().x - size.x, std::floor(rect.center().y - size.y / 2), size.x, size.y};
        const float radius = size.y / 2;
        fill(track, choice.is_on ? accent_color(theme, state) : with_alpha(theme.text, state.hovered ? 0.3F : 0.22F),
             radius);
        fill_disc({choice.is_on ? track.max().x - radius : track.x + radius, track.center().y},
                  radius - 2 * theme.hairline, choice.is_on ? theme.on_accent : IM_COL32_WHITE);
        choice.caption.draw_centered(node, {rect.x, rect.y, rect.width - beside(theme), rect.height}, node.ink());
    }

    Ground ground_;
};

class Chips : public Choices {
    static float icon_size(const Theme& theme) { return ems(theme, theme.small_text); }
    float beside(const Theme& theme, std::size_t index) const {
        return 2 * chip_padding(theme).x + icons_[index].room(icon_size(theme));
    }

    void update_control(Node& node) override {
        read_choices(node, answer_of(node));
        icons_.resize(choices_.size());
        for (std::size_t i = 0; i < choices_.size(); ++i) {
            Node given = item(node, i);
            choices_[i].caption.set_title(node, given.text("label"), small_text(node.theme()));
            icons_[i].set(drawing_in(given, "icon"));
        }
    }

    Widths control_widths(Node& node) override {
        const Theme& theme = node.theme();
        Widths own;
        for (std::size_t i = 0; i < choices_.size(); ++i) {
            const Widths chip = widened(choices_[i].caption.widths(theme), beside(theme, i));
            own = {std::max(own.min, chip.min), own.natural + (i > 0 ? ems(theme, 0.4F) : 0) + chip.natural};
        }
        return own;
    }

    Heights control_heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        Flow flow(width, ems(theme, 0.4F));
        for (std::size_t i = 0; i < choices_.size(); ++i) {
            Caption& caption = choices_[i].caption;
            const float own = std::min(width, caption.widths(theme).natural + beside(theme, i));
            const float text = std::max(icon_size(theme), caption.heights(own - beside(theme, i)).natural);
            choices_[i].rect = flow.add(own, text + 2 * chip_padding(theme).y);
        }
        return {flow.height(), 0, icon_size(theme) / 2 + chip_padding(theme).y};
    }

    void paint(Node& node, std::size_t index, const Rect& rect, const Press& state) override {
        const Theme& theme = node.theme();
        const ImU32 ink = paint_chip(theme, rect, choices_[index].is_on, state, node.ink());
        Rect rest = inset(rect, chip_padding(theme).x, chip_padding(theme).y);
        icons_[index].draw(rest, icon_size(theme), ImGui::GetColorU32(ink));
        choices_[index].caption.draw(node, rest, ink);
    }

    std::vector<Symbol> icons_;
};

class OptionCards : public Choices {
    struct Top {
        Symbol icon;
        std::optional<PictureView> picture;
    };

    static float padding(const Theme& theme) { return ems(theme, 0.65F); }

    void update_control(Node& node) override {
        const Theme& theme = node.theme();
        read_choices(node, answer_of(node));
        tops_.resize(choices_.size());
        for (std::size_t i = 0; i < choices_.size(); ++i) {
            Node given = item(node, i);
            choices_[i].caption.set_title(node, given.text("title"), strong_text(theme));
            choices_[i].caption.set_detail(node, given.text("subtitle"));
            const Node top = given.children("topContent").node(0);
            const bool is_picture = top.type() == "Image";
            tops_[i].icon.set(is_picture ? "" : drawing_in(given, "topContent"));
            tops_[i].picture.reset();
            if (is_picture) tops_[i].picture.emplace().set(theme, "items", url_in(top, "src"), top.text("alt"));
        }
        grid_.set(node, {choices_.size(), 3, ems(theme, 7.5F), std::round(theme.gap * 0.8F)});
    }

    /// The mark stands at the top right, beside the caption unless something is above that.
    float top_height(const Theme& theme, std::size_t index) const {
        return tops_[index].picture ? ems(theme, 2.6F) : tops_[index].icon.empty() ? 0 : icon_size(theme);
    }

    Rect caption_in(const Theme& theme, std::size_t index, const Rect& card) const {
        Rect rest = inset(card, padding(theme), padding(theme));
        const float top = top_height(theme, index);
        top > 0 ? take_top(rest, top + ems(theme, 0.45F)) : take_right(rest, mark_indent(theme));
        return rest;
    }

    Widths control_widths(Node& node) override { return grid_.widths(node.theme()); }

    Heights control_heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        const float height = grid_.lay_out(theme, width, [&](std::size_t i, float cell) {
            const Rect caption = caption_in(theme, i, {0, 0, cell, 0});
            return caption.y + std::max(mark_size(theme), choices_[i].caption.heights(caption.width).natural) +
                   padding(theme);
        });
        grid_.for_each([&](std::size_t i, const Rect& cell) { choices_[i].rect = cell; });
        return {height};
    }

    void paint(Node& node, std::size_t index, const Rect& rect, const Press& state) override {
        const Theme& theme = node.theme();
        Choice& choice = choices_[index];
        fill(rect, theme.card, theme.card_rounding);
        if (choice.is_on) fill(rect, with_alpha(theme.accent, 0.1F), theme.card_rounding);
        outline(rect, choice.is_on ? theme.accent : with_alpha(theme.text, state.hovered ? 0.35F : 0.14F),
                theme.card_rounding, theme.hairline);
        Rect top = inset(rect, padding(theme), padding(theme));
        top.height = top_height(theme, index);
        (answer_ == Answer::several ? paint_check_box : paint_radio_button)(
            theme, take_right(top, mark_size(theme)).min(), choice.is_on, state);
        top.width = std::min(top.width - theme.gap, std::round(top.height * 1.5F));
        if (tops_[index].picture) tops_[index].picture->draw(node, top, {Fit::cover, theme.control_rounding});
        tops_[index].icon.draw(top, top.height, ImGui::GetColorU32(choice.is_on ? theme.link : theme.muted));
        choice.caption.draw(node, caption_in(theme, index, rect), node.ink());
    }

    std::vector<Top> tops_;
    Grid grid_;
};

}  // namespace

void bind_choices(Catalog& catalog) {
    catalog.bind("CheckBoxGroup", widget_with<MarkGroup>(Answer::flags));
    catalog.bind("CheckBoxItem", widget_with<Part>("a CheckBoxGroup"));
    catalog.bind("RadioGroup", widget_with<MarkGroup>(Answer::one));
    catalog.bind("RadioItem", widget_with<Part>("a RadioGroup"));
    catalog.bind("SwitchGroup", widget<SwitchGroup>());
    catalog.bind("SwitchItem", widget_with<Part>("a SwitchGroup"));
    catalog.bind("Chips", widget<Chips>());
    catalog.bind("ChipItem", widget_with<Part>("Chips"));
    catalog.bind("OptionCards", widget<OptionCards>());
    catalog.bind("OptionCard", widget_with<Part>("OptionCards"));
}

}  // namespace ima2ui::openui
