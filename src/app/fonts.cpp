#include "src/app/fonts.hpp"

#include "renderer/text/face.hpp"
#include "src/app/resources.hpp"

namespace ima2ui::app {
namespace {

/// ImGui numbers a font's sources in four bits.
constexpr std::size_t most_merged_files = 12;

std::string path_of(const char* name) { return (resource("fonts") / name).string(); }

ImFont* load(const char* name) {
    const std::string path = path_of(name);
    ImFontConfig config;
    config.Flags = ImFontFlags_NoLoadError;
    ImFont* font = ImGui::GetIO().Fonts->AddFontFromFileTTF(path.c_str(), 0, &config);
    if (font == nullptr) throw Unusable("Cannot read the font " + path + ".");
    return font;
}

/// ImGui gives a character that it could not find an advance, but no glyph.
std::u32string missing_from(ImFontBaked& baked) {
    std::u32string missing;
    for (int code = 0xA0; code < baked.IndexAdvanceX.Size; ++code) {
        if (baked.IndexAdvanceX[code] >= 0 && !baked.IsGlyphLoaded(static_cast<ImWchar>(code))) {
            missing += static_cast<char32_t>(code);
        }
    }
    return missing;
}

}  // namespace

FontSet::FontSet(const std::string& language)
    : shaper_(
          {.font_files = {path_of("Inter-Regular.ttf"), path_of("Inter-SemiBold.ttf"), path_of("NotoColorEmoji.ttf")},
           .language = language}),
      regular_(load("Inter-Regular.ttf")),
      stock_(ImGui::GetIO().Fonts->AddFontDefault()),
      faces_{.bold = load("Inter-SemiBold.ttf"),
             .italic = load("Inter-Italic.ttf"),
             .bold_italic = load("Inter-SemiBoldItalic.ttf"),
             .mono = load("SourceCodePro-Regular.ttf"),
             .shaper = &shaper_} {}

void FontSet::add_missing_glyphs() {
    if (ImGui::GetFrameCount() == 0 || ImGui::GetIO().FontDefault != regular_) return;
    const ImGuiStyle& style = ImGui::GetStyle();
    for (const char32_t character : missing_from(*regular_->GetFontBaked(style.FontSizeBase * style.FontScaleDpi))) {
        if (!sought_.insert(character).second || regular_->IsGlyphInFont(static_cast<ImWchar>(character))) continue;
        const auto file = shaper_.font_file_for(character);
        if (!file || merged_files_.size() >= most_merged_files || !merged_files_.insert(file->path).second) continue;
        ImFontConfig config;
        config.Flags = ImFontFlags_NoLoadError;
        config.MergeMode = true;
        config.DstFont = regular_;
        config.FontNo = file->index;
        config.ExtraSizeScale = file->height * text::em_per_size;
        ImGui::GetIO().Fonts->AddFontFromFileTTF(file->path.c_str(), 0, &config);
    }
}

}  // namespace ima2ui::app
