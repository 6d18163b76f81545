#include "tests/src/c/graphics.hpp"

#include <png.h>
#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace ima2ui::test {
namespace {

using Corners = std::array<ima2ui_vertex, 3>;

/// Positive on the inner side of a clockwise triangle's edge.
double side_of(const ima2ui_vertex& from, const ima2ui_vertex& to, double x, double y) {
    return (double{to.x} - from.x) * (y - from.y) - (double{to.y} - from.y) * (x - from.x);
}

double sample(const Image& texture, double u, double v, int channel, std::uint32_t flags) {
    double x = u * texture.width - 0.5;
    double y = v * texture.height - 0.5;
    if ((flags & IMA2UI_COMMAND_NEAREST) != 0) x = std::floor(x + 0.5), y = std::floor(y + 0.5);
    const auto texel = [&](int right, int down) -> double {
        const int column = std::clamp(static_cast<int>(std::floor(x)) + right, 0, texture.width - 1);
        return texture.at(column, std::clamp(static_cast<int>(std::floor(y)) + down, 0, texture.height - 1))[channel];
    };
    const double across = x - std::floor(x);
    return std::lerp(std::lerp(texel(0, 0), texel(1, 0), across), std::lerp(texel(0, 1), texel(1, 1), across),
                     y - std::floor(y));
}

void fill(Image& target, const ima2ui_command& command, const Image& texture, Corners corners) {
    auto& [a, b, c] = corners;
    if (side_of(a, b, c.x, c.y) < 0) std::swap(b, c);
    const double area = side_of(a, b, c.x, c.y);
    if (area == 0) return;
    const int left = std::max(command.clip_x, static_cast<int>(std::min({a.x, b.x, c.x})));
    const int top = std::max(command.clip_y, static_cast<int>(std::min({a.y, b.y, c.y})));
    const int right = std::min(command.clip_x + command.clip_width, static_cast<int>(std::max({a.x, b.x, c.x})) + 1);
    const int bottom = std::min(command.clip_y + command.clip_height, static_cast<int>(std::max({a.y, b.y, c.y})) + 1);
    for (int y = top; y < bottom; ++y) {
        for (int x = left; x < right; ++x) {
            // A little off the centre, so that no pixel lies on an edge.
            const double at_x = x + 0.5 + 1e-6;
            const double at_y = y + 0.5 + 1e-9;
            const double of_a = side_of(b, c, at_x, at_y) / area;
            const double of_b = side_of(c, a, at_x, at_y) / area;
            const double of_c = side_of(a, b, at_x, at_y) / area;
            if (of_a < 0 || of_b < 0 || of_c < 0) continue;
            const auto between = [&](auto member) { return of_a * a.*member + of_b * b.*member + of_c * c.*member; };
            const double u = between(&ima2ui_vertex::u);
            const double v = between(&ima2ui_vertex::v);
            const std::array color{between(&ima2ui_vertex::r), between(&ima2ui_vertex::g), between(&ima2ui_vertex::b)};
            const double alpha = between(&ima2ui_vertex::a) * sample(texture, u, v, 3, command.flags) / (255 * 255);
            std::uint8_t* pixel = &target.rgba[(static_cast<std::size_t>(y) * target.width + x) * 4];
            for (int i = 0; i < 4; ++i) {
                const double value = i < 3 ? color.at(i) * sample(texture, u, v, i, command.flags) / 255 : 255;
                pixel[i] = static_cast<std::uint8_t>(std::lround(std::lerp(pixel[i], value, alpha)));
            }
        }
    }
}

}  // namespace

void Graphics::apply_updates(const ima2ui_frame& frame) {
    for (const ima2ui_texture_update& update : std::span(frame.texture_updates, frame.texture_update_count)) {
        if (update.action == IMA2UI_TEXTURE_DESTROY) {
            textures.erase(update.texture);
            continue;
        }
        const auto row_bytes = static_cast<std::size_t>(update.width) * 4;
        if (update.action == IMA2UI_TEXTURE_CREATE)
            textures[update.texture] = {update.width, update.height,
                                        std::vector<std::uint8_t>(row_bytes * update.height)};
        Image& texture = textures.at(update.texture);
        REQUIRE(update.part_x + update.part_width <= texture.width);
        REQUIRE(update.part_y + update.part_height <= texture.height);
        for (int y = update.part_y; y < update.part_y + update.part_height; ++y) {
            const std::size_t start = y * row_bytes + static_cast<std::size_t>(update.part_x) * 4;
            std::copy_n(update.pixels + start, update.part_width * 4, &texture.rgba[start]);
        }
    }
}

Image Graphics::draw(const ima2ui_frame& frame, int width, int height) const {
    Image target{width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height * 4)};
    for (const ima2ui_command& command : std::span(frame.commands, frame.command_count)) {
        REQUIRE((command.clip_x >= 0 && command.clip_width > 0 && command.clip_x + command.clip_width <= width));
        REQUIRE((command.clip_y >= 0 && command.clip_height > 0 && command.clip_y + command.clip_height <= height));
        REQUIRE(command.first_index + command.index_count <= frame.index_count);
        const std::span indices(frame.indices + command.first_index, command.index_count);
        REQUIRE(std::ranges::max(indices) < frame.vertex_count);
        const bool is_hosts = (command.flags & IMA2UI_COMMAND_HOST_TEXTURE) != 0;
        const Image& texture = (is_hosts ? host_textures : textures).at(command.texture);
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            fill(target, command, texture,
                 {frame.vertices[indices[i]], frame.vertices[indices[i + 1]], frame.vertices[indices[i + 2]]});
        }
    }
    return target;
}

double share_that_differs(const Image& left, const Image& right, int tolerance) {
    REQUIRE(left.width == right.width);
    REQUIRE(left.height == right.height);
    double count = 0;
    for (std::size_t at = 0; at < left.rgba.size(); at += 4) {
        int most = 0;
        for (std::size_t i = at; i < at + 4; ++i) most = std::max(most, std::abs(left.rgba[i] - right.rgba[i]));
        if (most > tolerance) ++count;
    }
    return count / left.width / left.height;
}

Image decode_png(std::string_view bytes) {
    png_image file{.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_memory(&file, bytes.data(), bytes.size()) != 0);
    file.format = PNG_FORMAT_RGBA;
    Image image{static_cast<int>(file.width), static_cast<int>(file.height),
                std::vector<std::uint8_t>(PNG_IMAGE_SIZE(file))};
    REQUIRE(png_image_finish_read(&file, nullptr, image.rgba.data(), 0, nullptr) != 0);
    return image;
}

}  // namespace ima2ui::test
