#include "catalog/views/data/tone.hpp"

#include "protocol/base/report.hpp"

namespace ima2ui::views {

Tone tone_named(std::string_view name) {
    if (name == "info") return Tone::info;
    if (name == "success") return Tone::success;
    if (name == "warning") return Tone::warning;
    return name == "error" ? Tone::error : Tone::neutral;
}

Tint tint_of(const Value& given) {
    Tint tint = tone_named(given.string());
    if (given.string().starts_with('#')) tint.color = parse_color(given.string());
    return tint;
}

Tint tint_in(Node& node, std::string_view property, const Value& given) {
    const Tint tint = tint_of(given);
    if (tint.is_neutral() && !given.is_nothing() && given != "" && given != "neutral") {
        node.report(Severity::warning, property,
                    {Code::data_error, "A tone is neutral, info, success, warning, error or a colour as #RRGGBB, so " +
                                           detail::quote(given.is_string() ? given.string() : detail::describe(given)) +
                                           " shows as neutral."});
    }
    return tint;
}

ImU32 color_of(const Theme& theme, const Tint& tint) {
    if (tint.color) return *tint.color;
    switch (tint.tone) {
        case Tone::info: return theme.info != 0 ? theme.info : theme.link;
        case Tone::success: return theme.success;
        case Tone::warning: return theme.warning;
        case Tone::error: return theme.error;
        case Tone::neutral: break;
    }
    return theme.muted;
}

ImU32 ink_of(const Theme& theme, const Tint& tint) {
    return tint.color ? theme.readable(with_alpha(*tint.color, 1)) : color_of(theme, tint);
}

}  // namespace ima2ui::views
