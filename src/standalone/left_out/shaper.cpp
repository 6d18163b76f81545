// For a build without IMA2UI_BUILD_SHAPER: nothing is shaped, and the first text that needs it says so.

#include <ima2ui/system_shaper.hpp>

#include <algorithm>
#include <cstdio>
#include <mutex>

namespace ima2ui {

struct SystemShaper::State {};

SystemShaper::SystemShaper(ShaperOptions options) : options_(std::move(options)) {}
SystemShaper::~SystemShaper() = default;

bool SystemShaper::find_levels(std::string_view /*paragraph*/, std::span<std::uint8_t> levels) {
    std::ranges::fill(levels, std::uint8_t{0});
    return false;
}

bool SystemShaper::shape(const Run& /*run*/, std::vector<Glyph>& /*glyphs*/) {
    static std::once_flag told;
    std::call_once(told, [] {
        std::fputs("ima2ui: This build has no shaper (IMA2UI_BUILD_SHAPER), so emoji and some scripts show as boxes.\n",
                   stderr);
    });
    return false;
}

void SystemShaper::draw(ImDrawList& /*list*/, std::uint32_t /*glyph*/, float /*size*/, ImVec2 /*pen*/,
                        ImU32 /*color*/) {}

std::optional<SystemShaper::FontFile> SystemShaper::font_file_for(char32_t /*character*/) { return std::nullopt; }

}  // namespace ima2ui
