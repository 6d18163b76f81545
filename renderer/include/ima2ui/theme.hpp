#pragma once

#include <ima2ui/fonts.hpp>
#include <ima2ui/words.hpp>

#include <array>
#include <functional>
#include <optional>

namespace ima2ui {

struct SkinPaint;

/// With `imgui`, sliders, check boxes, tabs, bars, headers and tables have the shapes and the colours of ImGui's own.
/// With `slim` they are lighter, and take their colour from the accent.
enum class ControlShapes : std::uint8_t { imgui, slim };

/// The sizes and colours that widgets draw with. Sizes are in pixels. Colours leave out `ImGuiStyle::Alpha`, so pass
/// them through `ImGui::GetColorU32`.
struct Theme {
    /// Derives every token from the current ImGuiStyle and font.
    static Theme from_style();
    /// Sets the accent, and the colours that follow from it.
    void set_accent(ImU32 color);
    /// Moves a colour toward that of the text until it can be read on the background.
    ImU32 readable(ImU32 color) const;

    ImFont* font = nullptr;
    Fonts fonts{};
    /// The client's. Point to others, which must outlive the renderer, to change the language as it runs.
    const Words* words = &Words::english();
    /// The size of body text, with all scaling applied.
    float em = 0;
    /// The scale of captions and labels.
    float small_text = 1;
    ControlShapes shapes = ControlShapes::imgui;
    /// From a Skin, or null. Widgets call it through `paint_part`.
    const std::function<bool(const SkinPaint&)>* painter = nullptr;

    /// Between the children of a Row or a Column, and between an input and its label.
    float gap = 0;
    float label_gap = 0;
    /// Between the rows of a property grid.
    float row_gap = 0;
    float card_padding = 0;
    float card_rounding = 0;
    /// Of a button or a field.
    float control_height = 0;
    float control_padding = 0;
    float control_rounding = 0;
    /// Of a slim ProgressBar.
    float bar_height = 0;
    float hairline = 0;
    /// A scrollbar, with the room between it and what it scrolls.
    float scrollbar = 0;

    /// What lies behind the surface.
    ImU32 background = 0;
    ImU32 text = 0;
    ImU32 muted = 0;
    ImU32 accent = 0;
    ImU32 on_accent = 0;
    /// The accent, made readable as text on the background.
    ImU32 link = 0;
    ImU32 on_button = 0;
    /// 0 for the colour of links.
    ImU32 info = 0;
    ImU32 success = 0;
    ImU32 error = 0;
    ImU32 warning = 0;
    /// These three follow the accent where one is set: a slider's grab, and a chart's first line and first bars.
    ImU32 grab = 0;
    ImU32 plot_line = 0;
    ImU32 plot_bar = 0;
    /// The colours of a chart's further series. Those that are 0 are ours.
    std::array<ImU32, 9> series{};
    /// Drawn around text that differs enough from it. 0 for none.
    ImU32 text_outline = 0;
    /// These three are translucent, so that they show on a card as they do on the background.
    ImU32 border = 0;
    ImU32 card = 0;
    /// Behind code, placeholders and pictures that have not arrived.
    ImU32 well = 0;

    bool operator==(const Theme& other) const = default;
};

/// `amount` of the way from one colour to another, alpha included.
ImU32 mix(ImU32 from, ImU32 to, float amount);
ImU32 with_alpha(ImU32 color, float alpha);
/// From 0 for black to 1 for white.
float brightness(ImU32 color);
/// "#RGB", "#RRGGBB" or "#RRGGBBAA", with or without the sign.
std::optional<ImU32> parse_color(std::string_view text);

}  // namespace ima2ui
