#include "src/app/fonts.hpp"

#include "src/app/resources.hpp"
#include "src/app/settings.hpp"

namespace ima2ui::app {
namespace {

ImFont* load(const char* name) {
    const std::string path = (resource("fonts") / name).string();
    ImFontConfig config;
    config.Flags = ImFontFlags_NoLoadError;
    ImFont* font = ImGui::GetIO().Fonts->AddFontFromFileTTF(path.c_str(), 0, &config);
    if (font == nullptr) throw Unusable("Cannot read the font " + path + ".");
    return font;
}

}  // namespace

FontSet::FontSet()
    : regular_(load("Inter-Regular.ttf")),
      stock_(ImGui::GetIO().Fonts->AddFontDefault()),
      faces_{.bold = load("Inter-SemiBold.ttf"),
             .italic = load("Inter-Italic.ttf"),
             .bold_italic = load("Inter-SemiBoldItalic.ttf"),
             .mono = load("SourceCodePro-Regular.ttf")} {}

}  // namespace ima2ui::app
