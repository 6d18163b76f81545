#include "src/app/png.hpp"

#include <png.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "src/app/settings.hpp"

namespace ima2ui::app {

headless::Pixels last_frame() {
    return headless::rasterize(*ImGui::GetDrawData(),
                               ImGui::ColorConvertFloat4ToU32(ImGui::GetStyleColorVec4(ImGuiCol_WindowBg)));
}

void save_png(const std::filesystem::path& path, const headless::Pixels& pixels) {
    const auto fail = [&](const char* cause) { throw Unusable("Cannot write " + path.string() + ": " + cause + "."); };
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(pixels.width),
                    .height = static_cast<png_uint_32>(pixels.height),
                    .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, 0);
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.rgb.data(), 0, nullptr) == 0)
        fail(image.message);
    std::ofstream file(path, std::ios::binary);
    if (!(file << std::string_view(bytes).substr(0, size) << std::flush)) fail(std::strerror(errno));
}

}  // namespace ima2ui::app
