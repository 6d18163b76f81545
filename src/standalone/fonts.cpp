#include "src/standalone/fonts.hpp"

#include "renderer/imgui/imgui_host.hpp"
#include "renderer/text/face.hpp"
#include "src/standalone/resources.hpp"

namespace ima2ui::standalone {
namespace {

/// ImGui numbers a font's sources in four bits.
constexpr std::size_t most_merged_files = 12;

FontFiles font_files([[maybe_unused]] const Look& look) {
#ifdef IMA2UI_USES_SYSTEM_FONTS
    return system_fonts();
#else
    const std::filesystem::path in = resource("fonts", look.resource_folder);
    return {in / "Inter-Regular.ttf", in / "Inter-SemiBold.ttf", in / "Inter-Italic.ttf",
            in / "Inter-SemiBoldItalic.ttf", in / "SourceCodePro-Regular.ttf"};
#endif
}

ImFont* load(const std::filesystem::path& file, float scale) {
    const std::string path = as_utf8(file);
    std::error_code error;
    ImFont* font =
        std::filesystem::is_regular_file(file, error) ? detail::add_font(path, own_font_size * scale) : nullptr;
    if (font == nullptr) throw Unusable("Cannot read the font " + path + ".");
    return font;
}

}  // namespace

FontSet::FontSet(const Look& look) : FontSet(look, font_files(look)) {}

FontSet::FontSet(const Look& look, const FontFiles& files)
    : shaper_({.font_files = {files.regular.string(), files.bold.string(),
                              resource("fonts/NotoColorEmoji.ttf", look.resource_folder).string()},
               .language = look.locale,
               .fontconfig_file = bundled("fonts.conf", look.resource_folder)}),
      regular_(load(files.regular, look.scale)),
      stock_(ImGui::GetIO().Fonts->AddFontDefault()),
      faces_{.bold = load(files.bold, look.scale),
             .italic = load(files.italic, look.scale),
             .bold_italic = load(files.bold_italic, look.scale),
             .mono = load(files.mono, look.scale),
             .shaper = &shaper_,
             .heading = imgui_manages_textures ? nullptr : load(files.bold, 1.6F * look.scale)} {}

void FontSet::add_missing_glyphs() {
    if (ImGui::GetFrameCount() == 0 || ImGui::GetIO().FontDefault != regular_) return;
    for (const char32_t character : detail::missing_characters()) {
        const auto file = sought_.insert(character).second ? shaper_.font_file_for(character) : std::nullopt;
        if (!file || merged_files_.size() >= most_merged_files || !merged_files_.insert(file->path).second) continue;
        detail::merge_font(file->path, file->index, file->height * text::em_per_size);
    }
}

}  // namespace ima2ui::standalone
