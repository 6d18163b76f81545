#include <algorithm>
#include <cmath>

#include "catalog/basic/widgets/input.hpp"
#include "catalog/basic/widgets/paint.hpp"
#include "catalog/basic/widgets/widgets.hpp"
#include "protocol/characters.hpp"
#include "protocol/coercion.hpp"

namespace ima2ui::basic {
namespace {

using Variant = TextFieldKind::Variant;

TextFieldKind basic_kind(const Node& node) {
    const Value& name = node.value("variant");
    if (name == "longText") return {Variant::long_text};
    if (name == "number") return {Variant::number};
    return {name == "obscured" ? Variant::obscured : Variant::short_text};
}

class TextField : public Input {
public:
    explicit TextField(TextFieldKind (*kind_of)(const Node&)) : kind_of_(kind_of) {}

private:
    void update_control(Node& node) override {
        kind_ = kind_of_(node);
        hint_.set(node.theme(), node.text("placeholder"));
        const Value& value = node.value("value");
        if (value.is_number()) holds_numbers_ = true;
        // "1." and "1.50" stay as they are typed, though the model has 1 and 1.5.
        if (value.is_number() && detail::parse_number(text_.text()) == value.number()) return;
        // Editing a part would lose the rest.
        const Value& shown = node.text("value");
        is_cut_ = (value.is_string() && !shown.same(value)) || shown.string().find('\0') != std::string_view::npos;
        text_.load(shown.string());
        const bool needs_preview =
            kind_.variant == Variant::short_text && !std::ranges::all_of(shown.string(), detail::is_ascii);
        preview_.set(node.theme(), needs_preview ? shown : Value());
    }

    Widths control_widths(Node& node) override {
        const float em = node.theme().em;
        return {std::round(3.5F * em), std::round((kind_.variant == Variant::number ? 6.0F : 12.0F) * em), true};
    }

    Heights control_heights(Node& node, float /*width*/) override {
        const Theme& theme = node.theme();
        const float more_lines = kind_.variant == Variant::long_text ? std::ceil((kind_.lines - 1) * theme.em) : 0;
        return {theme.control_height + more_lines, 0, theme.control_height / 2};
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        ImGuiInputTextFlags flags = is_cut_ ? ImGuiInputTextFlags_ReadOnly : ImGuiInputTextFlags_None;
        if (kind_.variant == Variant::obscured) flags |= ImGuiInputTextFlags_Password;
        if (kind_.variant == Variant::number) flags |= ImGuiInputTextFlags_CharsScientific;
        const bool shows_preview = !preview_.empty() && !is_editing_;
        if (shows_preview) ImGui::PushStyleColor(ImGuiCol_Text, 0U);
        if (edit_field(theme, text_, hint_, rect, flags, kind_.variant == Variant::long_text)) {
            node.write("value", typed_value());
            if (!kind_.is_patient) touch(node);
        }
        if (kind_.is_patient && ImGui::IsItemDeactivatedAfterEdit()) touch(node);
        is_editing_ = ImGui::IsItemActive();
        if (shows_preview) {
            ImGui::PopStyleColor();
            draw_in_field(theme, preview_, rect, theme.text);
        }
        if (shows_error()) outline(rect, theme.error, theme.control_rounding, theme.hairline);
    }

    std::optional<FailedCheck> own_check(Node& node) override {
        const std::string_view pattern = node.value("validationRegexp").string();
        if (pattern.empty() || text_.text().empty()) return std::nullopt;
        const Result<bool> matches = node.matches(pattern, text_.text());
        if (!matches) node.report(Severity::error, "validationRegexp", matches.error());
        if (!matches || *matches) return std::nullopt;
        return FailedCheck{"This is not in the expected form."};
    }

    /// A field's value is a string, but where the agent keeps a number, the model goes on holding one.
    Value typed_value() const {
        const auto number =
            kind_.variant == Variant::number && holds_numbers_ ? detail::parse_number(text_.text()) : std::nullopt;
        return number ? Value(*number) : Value(text_.text());
    }

    FieldText text_;
    TextBlock hint_;
    /// ImGui's field neither shapes nor falls back, so this shows its text while nobody edits it.
    TextBlock preview_;
    bool is_editing_ = false;
    TextFieldKind (*kind_of_)(const Node&);
    TextFieldKind kind_;
    bool holds_numbers_ = false;
    bool is_cut_ = false;
};

}  // namespace

WidgetFactory text_field_widget(TextFieldKind (*kind_of)(const Node&)) {
    return {[kind_of] { return std::make_unique<TextField>(kind_of); }};
}

WidgetFactory text_field_widget() { return text_field_widget(basic_kind); }

}  // namespace ima2ui::basic
