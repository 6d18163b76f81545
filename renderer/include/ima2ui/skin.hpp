#pragma once

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/layout.hpp>
#include <ima2ui/theme.hpp>

#include <string>
#include <vector>

namespace ima2ui {

/// A `panel` is a Card, a dialog or the ground of an overlay. A `bar` lies in a `track`, and a `slot` is a Grid's cell.
enum class SkinPart : std::uint8_t { panel, button, primary_button, field, track, bar, slot };
enum class SkinState : std::uint8_t { normal, hovered, held, selected, disabled };

/// One part to paint into the current window. Its text and its children follow.
struct SkinPaint {
    SkinPart part = SkinPart::panel;
    SkinState state = SkinState::normal;
    /// On the screen.
    Rect rect{};
    /// For a bar, that of its tone.
    ImU32 color = 0xFFFFFFFF;
};

/// A picture whose corners keep their shape, while its edges and its middle stretch.
struct NineSlice {
    SkinPart part = SkinPart::panel;
    /// A state that has no picture takes the normal one.
    SkinState state = SkinState::normal;
    /// For `MediaHooks::picture`.
    std::string url{};
    /// The side of a corner, in the picture's pixels. Each is `scale` pixels wide beside text of 16.
    float slice = 0;
    float scale = 1;
    ImU32 tint = 0xFFFFFFFF;
};

/// A game's look for its surfaces. What it leaves out comes from the host's style, which itself stays as it is.
struct Skin {
    struct Colors {
        std::optional<ImU32> background{};
        /// Of menus and tooltips.
        std::optional<ImU32> raised{};
        std::optional<ImU32> text{};
        std::optional<ImU32> muted{};
        std::optional<ImU32> accent{};
        std::optional<ImU32> on_accent{};
        std::optional<ImU32> border{};
        std::optional<ImU32> card{};
        std::optional<ImU32> button{};
        std::optional<ImU32> on_button{};
        std::optional<ImU32> field{};
        std::optional<ImU32> info{};
        std::optional<ImU32> success{};
        std::optional<ImU32> warning{};
        std::optional<ImU32> error{};
        /// Around text.
        std::optional<ImU32> outline{};

        bool operator==(const Colors& other) const = default;
    };
    /// In pixels beside text of 16.
    struct Sizes {
        std::optional<float> rounding{};
        /// Within a panel.
        std::optional<float> padding{};
        /// The height of a bar.
        std::optional<float> bar{};
    };
    /// Gives what to use for a file that a skin names, or else why there is nothing.
    struct Files {
        /// A URL for `MediaHooks::picture`. By default the name itself.
        std::function<Result<std::string>(std::string_view name)> picture{};
        std::function<Result<ImFont*>(std::string_view name)> font{};
    };

    /// Reads a skin's JSON. An error names the first member that is wrong, and its line.
    static Result<Skin> parse(std::string_view json, const Files& files);
    static Result<Skin> parse(std::string_view json);
    /// Gives a style its colours and its rounding, as a Renderer does while it draws. `em` is the size of the text.
    void restyle(ImGuiStyle& style, float em) const;

    ControlShapes shapes = ControlShapes::slim;
    Colors colors{};
    /// Of a chart's series.
    std::vector<ImU32> chart_colors{};
    Sizes sizes{};
    /// For headings: a font of its own, or else one of the host's faces, such as `&Fonts::mono`.
    ImFont* heading_font = nullptr;
    ImFont* Fonts::* heading_face = nullptr;
    std::vector<NineSlice> pictures{};
    /// Asked before the pictures. True if it has painted the part.
    std::function<bool(const SkinPaint&)> paint{};
};

}  // namespace ima2ui
