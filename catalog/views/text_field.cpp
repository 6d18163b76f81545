#include <ima2ui/field.hpp>

#include <algorithm>
#include <cmath>

#include "catalog/views/paint.hpp"
#include "catalog/views/typed_number.hpp"
#include "catalog/views/widgets.hpp"
#include "protocol/base/characters.hpp"

namespace ima2ui::views {
namespace {

using Variant = TextFieldKind::Variant;

class TextField : public Field {
public:
    explicit TextField(TextFieldKind (*kind_of)(const Node&)) : kind_of_(kind_of) {}

private:
    void update_control(Node& node) override {
        kind_ = kind_of_(node);
        hint_.set(node.theme(), node.text("placeholder"));
        const Value& value = node.value("value");
        holds_numbers_ = holds_numbers_ || value.is_number() || node.state("holdsNumbers").boolean();
        const bool is_numeric = kind_.variant == Variant::number;
        // "1." and "1,000" stay as they are typed, though the model has 1 and 1000.
        if (is_numeric && stored_value(read_typed_number(text_.text(), node.number_symbols())) == value) return;
        // Editing a part would lose the rest.
        const Value& shown = node.text("value");
        is_cut_ = (value.is_string() && !shown.same(value)) || shown.string().find('\0') != std::string_view::npos;
        is_number_unfinished_ = false;
        if (is_numeric) {
            preview_.set(node.theme(), Value());
            return text_.load(localized_number(shown.string(), node.number_symbols()));
        }
        text_.load(shown.string());
        const bool needs_preview =
            kind_.variant == Variant::short_text && !std::ranges::all_of(shown.string(), detail::is_ascii);
        preview_.set(node.theme(), needs_preview ? shown : Value());
    }

    Widths control_widths(Node& node) override {
        return Widths::filling(ems(node.theme(), 3.5F), ems(node.theme(), kind_.variant == Variant::number ? 6 : 12));
    }

    Heights control_heights(Node& node, float /*width*/) override {
        const Theme& theme = node.theme();
        const float more_lines = kind_.variant == Variant::long_text ? std::ceil((kind_.lines - 1) * theme.em) : 0;
        return {theme.control_height + more_lines, 0, theme.control_height / 2};
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        ImGuiInputTextFlags flags = is_cut_ || is_read_only() ? ImGuiInputTextFlags_ReadOnly : ImGuiInputTextFlags_None;
        if (kind_.variant == Variant::obscured) flags |= ImGuiInputTextFlags_Password;
        const bool shows_preview = !preview_.empty() && !is_editing_;
        const ImU32 ink = is_read_only() ? theme.muted : theme.text;
        const bool has_own_color = shows_preview || is_read_only();
        if (has_own_color) ImGui::PushStyleColor(ImGuiCol_Text, shows_preview ? 0U : ink);
        const auto lines = kind_.variant == Variant::long_text ? FieldText::Lines::many : FieldText::Lines::one;
        if (edit_field(theme, text_, hint_, rect, flags, lines)) {
            kind_.variant == Variant::number ? write_number(node) : node.write("value", text_.text());
            if (!kind_.is_patient) touch(node);
        }
        if (kind_.is_patient && ImGui::IsItemDeactivatedAfterEdit()) touch(node);
        is_editing_ = ImGui::IsItemActive();
        if (!is_editing_ && std::exchange(is_number_unfinished_, false)) node.invalidate();
        if (has_own_color) ImGui::PopStyleColor();
        if (shows_preview) draw_in_field(theme, preview_, rect, ink);
        outline_error(theme, rect);
    }

    /// Its text can still be selected and copied.
    bool is_disabled_if_read_only() const override { return false; }
    bool is_unfinished() const override { return is_number_unfinished_; }

    std::optional<FailedCheck> own_check(Node& node) override {
        const std::string_view pattern = node.value("validationRegexp").string();
        if (pattern.empty() || text_.text().empty()) return std::nullopt;
        const Result<bool> matches = node.matches(pattern, node.text("value").string());
        if (!matches) node.report(Severity::error, "validationRegexp", matches.error());
        if (!matches || *matches) return std::nullopt;
        return FailedCheck{node.theme().words->wrong_form};
    }

    /// A field's value is a string, but where the agent keeps a number, the model goes on holding one.
    Value stored_value(const TypedNumber& typed) const {
        if (holds_numbers_ && typed.number.is_defined()) return typed.number;
        return holds_numbers_ || typed.plain.empty() ? text_.text() : typed.plain;
    }

    /// What is no number is stored as it was typed. To keep the last number would send one that the user did not mean.
    void write_number(Node& node) {
        const NumberSymbols& symbols = node.number_symbols();
        const TypedNumber typed = read_typed_number(text_.text(), symbols);
        const Value stored = stored_value(typed);
        if (holds_numbers_ && !stored.is_number()) node.set_state("holdsNumbers", true);
        const bool is_valid = holds_numbers_ ? stored.is_number() : !typed.plain.empty();
        is_number_unfinished_ =
            !is_valid && typed.plain.empty() && !text_.text().empty() && is_start_of_number(text_.text(), symbols);
        if (is_valid || text_.text().empty()) return node.write("value", stored);
        node.write_invalid("value", stored, number_error(typed, symbols, *node.theme().words));
    }

    FieldText text_;
    TextBlock hint_;
    /// ImGui's field neither shapes nor falls back, so this shows its text while nobody edits it.
    TextBlock preview_;
    bool is_editing_ = false;
    TextFieldKind (*kind_of_)(const Node&);
    TextFieldKind kind_;
    bool holds_numbers_ = false;
    bool is_number_unfinished_ = false;
    bool is_cut_ = false;
};

}  // namespace

WidgetFactory text_field_widget(TextFieldKind (*kind_of)(const Node&)) { return widget_with<TextField>(kind_of); }

}  // namespace ima2ui::views
