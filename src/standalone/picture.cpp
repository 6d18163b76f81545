#include "src/standalone/picture.hpp"

#include <png.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "src/standalone/options.hpp"

namespace ima2ui::standalone {

std::string names_of(std::span<const std::string> hosts) {
    constexpr std::size_t longest = 60;
    std::string text;
    for (const std::string& host : hosts.first(std::min(hosts.size(), named_hosts))) {
        if (!text.empty()) text += ", ";
        text += host.size() > longest ? "..." + host.substr(host.size() - longest) : host;
    }
    return hosts.size() > named_hosts ? text + " and other servers" : text;
}

void wait_for_media(headless::Stage& stage, MediaLibrary& media, std::vector<Diagnostic>& problems) {
    constexpr std::chrono::seconds longest_wait(60);
    const auto deadline = std::chrono::steady_clock::now() + longest_wait;
    const auto frame = [&] {
        stage.frame();
        media.end_frame();
    };
    for (frame(); media.is_loading() && std::chrono::steady_clock::now() < deadline; frame()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    // A picture that has just come changes the layout on the next frame.
    frame();
    if (media.is_loading()) {
        problems.push_back(
            {Severity::warning, Code::timeout, "Some media had not loaded after a minute, and is left out."});
    }
    if (!media.withheld_hosts().empty()) {
        problems.push_back(
            {Severity::info, Code::cancelled,
             "Media from " + names_of(media.withheld_hosts()) +
                 " is left out. To load it, allow remote media (in the program, --allow-remote-media)."});
    }
}

headless::Pixels last_frame() {
    return headless::rasterize(*ImGui::GetDrawData(),
                               ImGui::ColorConvertFloat4ToU32(ImGui::GetStyleColorVec4(ImGuiCol_WindowBg)));
}

std::string as_png(const headless::Pixels& pixels) {
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(pixels.width),
                    .height = static_cast<png_uint_32>(pixels.height),
                    .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, 0);
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.rgb.data(), 0, nullptr) == 0)
        throw Unusable(std::string("Cannot make a PNG: ") + image.message + ".");
    bytes.resize(size);
    return bytes;
}

}  // namespace ima2ui::standalone
