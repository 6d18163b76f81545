// It writes its value back in the form in which it came.

#include <ima2ui/field.hpp>

#include <array>
#include <cmath>
#include <cstdio>

#include "catalog/tools/widgets/widgets.hpp"
#include "catalog/views/data/values.hpp"
#include "catalog/views/paint.hpp"

namespace ima2ui::tools {
namespace {

class ColorEdit : public Field {
    void update_control(Node& node) override {
        const Value& value = node.value("value");
        is_list_ = value.is_array() && (value.size() == 3 || value.size() == 4);
        const std::optional<ImU32> parsed = parse_color(value.string());
        const bool is_too_bright = std::max({value[0].number(), value[1].number(), value[2].number()}) > 1;
        if (is_list_ ? is_too_bright : !parsed && !value.is_nothing() && value != "") {
            node.report(Severity::warning, "value",
                        {Code::data_error, "A colour is #RRGGBB, #RRGGBBAA, or a list of 3 or 4 numbers from 0 to 1."});
        }
        has_alpha_ = is_list_ ? value.size() == 4 : value.string().size() >= 8;
        hint_.set(node.theme(), "#RRGGBB");
        // The picker has more precision than the text, and would jump if it were given its own colour rounded.
        if (value != written_) {
            const auto channel = [&](std::size_t i) {
                return static_cast<float>(std::clamp(value[i].number(1), 0.0, 1.0));
            };
            color_ = is_list_ ? ImVec4(channel(0), channel(1), channel(2), channel(3))
                              : ImGui::ColorConvertU32ToFloat4(parsed.value_or(IM_COL32_BLACK));
            text_.load(is_list_ || parsed ? hex() : "");
        }
        written_ = value;
    }

    Widths control_widths(Node& node) override {
        const float swatch = node.theme().control_height + node.theme().label_gap;
        return Widths::filling(swatch + ems(node.theme(), 5.5F), swatch + ems(node.theme(), 7));
    }

    void draw_control(Node& node, const Rect& rect) override {
        const Theme& theme = node.theme();
        Rect field = rect;
        const Rect swatch = take_left(field, std::min(rect.height, rect.width), theme.label_gap);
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
        const auto rounded = [](float channel) { return std::round(double{channel} * 1000) / 1000; };
        written_ = is_list_ ? Value::array({rounded(color_.x), rounded(color_.y), rounded(color_.z)}) : Value(hex());
        if (is_list_ && has_alpha_) written_.push(rounded(color_.w));
        commit(node, written_);
    }

    ImVec4 color_{0, 0, 0, 1};
    /// The value that `color_` and `text_` stand for.
    Value written_;
    bool is_list_ = false;
    bool has_alpha_ = false;
    FieldText text_;
    TextBlock hint_;
};

}  // namespace

WidgetFactory color_edit_widget() { return widget<ColorEdit>(); }

}  // namespace ima2ui::tools
