#pragma once

#include <ima2ui/node.hpp>

namespace ima2ui::views {

enum class Tone : std::uint8_t { neutral, info, success, warning, error };

/// Neutral for a name that is none of them.
Tone tone_named(std::string_view name);

/// A tone, or any colour in its place.
struct Tint {
    Tint(Tone meaning = Tone::neutral) : tone(meaning) {}

    bool is_neutral() const { return tone == Tone::neutral && !color; }

    Tone tone;
    std::optional<ImU32> color;
};

/// From a tone's name or "#RRGGBB". Neutral for anything else.
Tint tint_of(const Value& given);
/// The same, but what is neither, and is not missing, is reported under `property`.
Tint tint_in(Node& node, std::string_view property, const Value& given);
inline Tint tint_in(Node& node) { return tint_in(node, "tone", node.value("tone")); }

ImU32 color_of(const Theme& theme, const Tint& tint);
/// Readable as text on the theme's background.
ImU32 ink_of(const Theme& theme, const Tint& tint);

}  // namespace ima2ui::views
