#pragma once

#include <ima2ui/fonts.hpp>

#include <memory>
#include <optional>
#include <string>

namespace ima2ui {

struct ShaperOptions {
    /// TrueType or OpenType files to try, in this order, before the system's. One that cannot be read is passed over.
    std::vector<std::string> font_files{};
    bool use_system_fonts = true;
    /// A BCP 47 tag, which chooses among the Chinese, Japanese and Korean forms of a character. Empty for the user's.
    std::string language{};
    /// In place of the settings that fontconfig would look for, for a program that brings its own fontconfig.
    std::string fontconfig_file{};
};

/// A TextShaper made of HarfBuzz, FriBidi, FreeType and the fonts that fontconfig finds. It opens no file until a
/// text needs one. Its glyphs live in the font atlas of the current ImGui context, so it serves one atlas, and shapes
/// nothing for a backend without `ImGuiBackendFlags_RendererHasTextures`.
class SystemShaper final : public TextShaper {
public:
    explicit SystemShaper(ShaperOptions options = {});
    ~SystemShaper() override;

    bool find_levels(std::string_view paragraph, std::span<std::uint8_t> levels) override;
    bool shape(const Run& run, std::vector<Glyph>& glyphs) override;
    void draw(ImDrawList& list, std::uint32_t glyph, float size, ImVec2 pen, ImU32 color) override;

    struct FontFile {
        std::string path;
        /// Within a collection, for `ImFontConfig::FontNo`.
        std::uint32_t index = 0;
        /// ImGui's size of this font, over that of its em square.
        float height = 1;
    };
    /// A font with a character that ImGui can load, for a host that merges fallbacks into the font of its text fields.
    std::optional<FontFile> font_file_for(char32_t character);

private:
    struct State;
    State& state();

    ShaperOptions options_;
    std::unique_ptr<State> state_;
};

}  // namespace ima2ui
