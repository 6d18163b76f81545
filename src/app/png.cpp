#include "src/app/png.hpp"

#include <png.h>

#include "src/app/source.hpp"

namespace ima2ui::app {

headless::Pixels load_png(const std::filesystem::path& path) {
    const std::string bytes = read_whole(path.string());
    png_image image{.version = PNG_IMAGE_VERSION};
    const std::shared_ptr<void> release(nullptr, [&](void*) { png_image_free(&image); });
    const auto fail = [&](const char* cause) { throw Unusable("Cannot read " + path.string() + ": " + cause + "."); };
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0) fail(image.message);
    if (static_cast<double>(image.width) * image.height > 48e6) fail("it has more than 48 million pixels");
    image.format = PNG_FORMAT_RGB;
    headless::Pixels pixels{static_cast<int>(image.width), static_cast<int>(image.height),
                            std::vector<std::uint8_t>(PNG_IMAGE_SIZE(image))};
    if (png_image_finish_read(&image, nullptr, pixels.rgb.data(), 0, nullptr) == 0) fail(image.message);
    return pixels;
}

void save_png(const std::filesystem::path& path, const headless::Pixels& pixels) { write_whole(path, as_png(pixels)); }

}  // namespace ima2ui::app
