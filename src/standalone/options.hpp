#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace ima2ui::standalone {

enum class ThemeName : std::uint8_t { dark, light, imgui };

struct Look {
    ThemeName theme = ThemeName::dark;
    float scale = 1;
    /// A BCP 47 tag. Empty for en-US.
    std::string locale{};
    /// A skin's file, or else the JSON of one. It lies over `theme`.
    std::string skin{};
    std::string skin_json{};
    /// In place of share/ima2ui.
    std::string resource_folder{};

    bool operator==(const Look& other) const = default;
};

/// The input or the call cannot be used. The program then ends with status 2, and the C API refuses the call.
struct Unusable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace ima2ui::standalone
