// It writes its value back in the form in which it came.

#include <ima2ui/field.hpp>

#include <array>
#include <cmath>
#include <cstdio>

#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/values.hpp"
#include "catalog/views/typed_number.hpp"

namespace ima2ui::tools {
namespace {

constexpr double most_intensity = 1e9;

class ColorEdit : public Field {
    void update_control(Node& node) override {
        const Value& value = node.value("value");
        is_list_ = value.is_array() && (value.size() == 3 || value.size() == 4);
        const std::optional<ImU32> parsed = parse_color(value.string());
        const double brightest =
            std::clamp(std::max({value[0].number(), value[1].number(), value[2].number()}), 1.0, most_intensity);
        // Once it shows, it stays while the user drags it down to 1.
        has_intensity_ = is_list_ && (node.boolean("hdr") || brightest > 1 || (has_intensity_ && value == written_));
        if (!is_list_ && !parsed && !value.is_nothing() && value != "") {
            node.report(Severity::warning, "value",
                        {Code::data_error, "A colour is #RRGGBB, #RRGGBBAA, or a list of 3 or 4 numbers from 0 to 1."});
        }
        has_alpha_ = is_list_ ? value.size() == 4 : value.string().size() >= 8;
        hint_.set(node.theme(), "#RRGGBB");
        // The picker has more precision than the text, and would jump if it were given its own colour rounded.
        if (value != written_) {
            intensity_ = brightest;
            const auto channel = [&](std::size_t i) {
                return static_cast<float>(std::clamp(value[i].number(1) / (i < 3 ? intensity_ : 1), 0.0, 1.0));
            };
            color_ = is_list_ ? ImVec4(channel(0), channel(1), channel(2), channel(3))
                              : ImGui::ColorConvertU32ToFloat4(parsed.value_or(IM_COL32_BLACK));
            text_.load(is_list_ || parsed ? hex() : "");
        }
        written_ = value;
        shown_intensity_.set(node.theme(),
                             "\xC3\x97" + localized_number(number_text(intensity_, 1), node.number_symbols()));
    }

    Widths control_widths(Node& node) override {
        const float swatch =
            node.theme().control_height + node.theme().label_gap + (has_intensity_ ? ems(node.theme(), 3) : 0);
        return Widths::filling(swatch + ems(node.theme(), 5.5F), swatch + ems(node.theme(), 7));
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        Rect field = rect;
        const Rect swatch = take_left(field, std::min(rect.height, rect.width), theme.label_gap);
        const Rect intensity =
            has_intensity_ ? take_right(field, std::min(ems(theme, 3), field.width / 2), theme.label_gap) : Rect();
        const ImGuiColorEditFlags flags = ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop |
                                          (has_alpha_ ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
        ImGui::SetCursorScreenPos(swatch.min());
        if (ImGui::ColorButton("##swatch", color_, flags, {std::max(1.0F, swatch.width), swatch.height})) {
            ImGui::OpenPopup("picker");
        }
        draw_picker(node, flags);

        const bool is_edited = edit_field(theme, text_, hint_, field, ImGuiInputTextFlags_AutoSelectAll);
        const bool is_left = ImGui::IsItemDeactivated();
        if (const std::optional<ImU32> typed = parse_color(text_.text()); is_edited && typed) {
            // Six digits leave the alpha as it is.
            const float alpha = color_.w;
            color_ = ImGui::ColorConvertU32ToFloat4(*typed);
            if (text_.text().size() < 8) color_.w = alpha;
            write(node);
        }
        if (is_left && (is_list_ || parse_color(written_.string()))) text_.load(hex());
        outline_error(theme, field);
        if (intensity.width >= 1) draw_intensity(node, intensity);
    }

    /// It is dragged, or typed as a VectorField's number is.
    void draw_intensity(Node& node, const Rect& rect) {
        const Theme& theme = node.theme();
        const SkinnedField skinned(theme, rect);
        if (is_typing_) {
            const bool is_edited = typed_.edit(1, rect);
            is_typing_ = ImGui::IsItemActive();
            const double number =
                is_edited ? read_typed_number(typed_.text(), node.number_symbols()).number.number() : 0;
            if (number <= 0 || number > most_intensity) return;
            intensity_ = number;
            return write(node);
        }
        const DragResult result = drag_number(1, rect, {0.1, most_intensity, 0.05, "%.1f"}, intensity_);
        shown_intensity_.draw(theme, inset(rect, theme.hairline), theme.text, 0.5F);
        if (result == DragResult::dragged) write(node);
        if (result != DragResult::typing_started) return;
        is_typing_ = true;
        typed_.load(localized_number(number_text(intensity_), node.number_symbols()));
        typed_.select_all();
    }

    void draw_picker(Node& node, ImGuiColorEditFlags flags) {
        if (!ImGui::BeginPopup("picker")) return;
        ImGui::SetNextItemWidth(ems(node.theme(), 13));
        // ImGui's own number fields would read "1,5" as 1. Exact colours are typed beside the swatch.
        constexpr ImGuiColorEditFlags plain = ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                              ImGuiColorEditFlags_NoOptions | ImGuiColorEditFlags_NoInputs;
        if (ImGui::ColorPicker4("##color", &color_.x, flags | plain)) {
            text_.load(hex());
            write(node);
        }
        ImGui::EndPopup();
    }

    std::string hex() const {
        std::array<char, 10> text{};
        const auto byte = [](float channel) {
            return static_cast<unsigned char>(std::lround(std::clamp(channel, 0.0F, 1.0F) * 255));
        };
        std::snprintf(text.data(), text.size(), "#%02X%02X%02X%02X", byte(color_.x), byte(color_.y), byte(color_.z),
                      byte(color_.w));
        return {text.data(), has_alpha_ ? 9U : 7U};
    }

    void write(Node& node) {
        const auto rounded = [](double channel) { return std::round(channel * 1000) / 1000; };
        const auto lit = [&](float channel) { return rounded(channel * intensity_); };
        written_ = is_list_ ? Value::array({lit(color_.x), lit(color_.y), lit(color_.z)}) : Value(hex());
        if (is_list_ && has_alpha_) written_.push(rounded(color_.w));
        commit(node, written_);
    }

    ImVec4 color_{0, 0, 0, 1};
    /// The value that `color_` and `text_` stand for.
    Value written_;
    bool is_list_ = false;
    bool has_alpha_ = false;
    /// An HDR colour is `color_` times this.
    double intensity_ = 1;
    bool has_intensity_ = false;
    bool is_typing_ = false;
    Line shown_intensity_;
    FieldText typed_;
    FieldText text_;
    TextBlock hint_;
};

}  // namespace

WidgetFactory color_edit_widget() { return widget<ColorEdit>(); }

}  // namespace ima2ui::tools
