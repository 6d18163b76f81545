// Triangles are filled by their edge functions (J. Pineda, "A Parallel Algorithm for Polygon Rasterization", 1988).

#include "src/headless/rasterizer.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::headless {
namespace {

struct Sampler : detail::TexturePixels {
    detail::Sampling sampling = detail::Sampling::linear;
};

/// RGB or RGBA.
struct Canvas {
    std::uint8_t* bytes;
    int width;
    int height;
    int channels;
};

using Fixed = std::int64_t;
using Rgba = std::array<int, 4>;

/// Of a pixel or a texel.
constexpr Fixed steps = 256;

/// The bound keeps the product of two lengths within 64 bits. NaN becomes 0.
Fixed to_fixed(float pixels) {
    constexpr float farthest = 1 << 21;
    return std::isnan(pixels) ? 0 : std::llround(std::clamp(pixels, -farthest, farthest) * steps);
}

Fixed floor_divided(Fixed a, Fixed b) { return a / b - (a % b < 0 ? 1 : 0); }

Rgba channels_of(ImU32 color) {
    const auto at = [&](int shift) { return static_cast<int>((color >> shift) & 255U); };
    return {at(IM_COL32_R_SHIFT), at(IM_COL32_G_SHIFT), at(IM_COL32_B_SHIFT), at(IM_COL32_A_SHIFT)};
}

struct Vertex {
    Fixed x;
    Fixed y;
    /// In texels.
    Fixed u;
    Fixed v;
    Rgba color;
};

/// Half-open, in pixels.
struct Span {
    Fixed first;
    Fixed end;
};

/// Twice the area of the triangle between an edge and a pixel's centre. It is positive on the inner side.
struct Edge {
    Edge(const Vertex& from, const Vertex& to)
        : per_x((from.y - to.y) * steps),
          per_y((to.x - from.x) * steps),
          at_origin((to.x - from.x) * (steps / 2 - from.y) - (to.y - from.y) * (steps / 2 - from.x)) {}

    Fixed at(Fixed x, Fixed y) const { return at_origin + per_x * x + per_y * y; }

    /// A pixel on an edge belongs to the triangle on its right or below it, so that none is drawn twice.
    void narrow(Span& row, Fixed y) const {
        const bool owns_its_pixels = per_x > 0 || (per_x == 0 && per_y > 0);
        const Fixed start = at(0, y) - (owns_its_pixels ? 0 : 1);
        if (per_x > 0) row.first = std::max(row.first, -floor_divided(start, per_x));
        if (per_x < 0) row.end = std::min(row.end, floor_divided(start, -per_x) + 1);
        if (per_x == 0 && start < 0) row.end = row.first;
    }

    Fixed per_x;
    Fixed per_y;
    Fixed at_origin;
};

Rgba texel_at(const Sampler& texture, Fixed x, Fixed y) {
    const Fixed index =
        std::clamp<Fixed>(y, 0, texture.height - 1) * texture.width + std::clamp<Fixed>(x, 0, texture.width - 1);
    const std::uint8_t* at = texture.bytes + index * texture.bytes_per_pixel;
    return texture.bytes_per_pixel == 1 ? Rgba{255, 255, 255, at[0]} : Rgba{at[0], at[1], at[2], at[3]};
}

/// The colour times the texture at that place.
Rgba shade(const Sampler& texture, Fixed u, Fixed v, Rgba color) {
    if (texture.bytes == nullptr) return color;
    if (texture.sampling == detail::Sampling::nearest) {
        u = floor_divided(u, steps) * steps + steps / 2;
        v = floor_divided(v, steps) * steps + steps / 2;
    }
    const Fixed x = floor_divided(u - steps / 2, steps);
    const Fixed y = floor_divided(v - steps / 2, steps);
    const Fixed right = u - steps / 2 - x * steps;
    const Fixed down = v - steps / 2 - y * steps;
    const std::array around{texel_at(texture, x, y), texel_at(texture, x + 1, y), texel_at(texture, x, y + 1),
                            texel_at(texture, x + 1, y + 1)};
    for (std::size_t i = 0; i < color.size(); ++i) {
        const Fixed sum = (around[0][i] * (steps - right) + around[1][i] * right) * (steps - down) +
                          (around[2][i] * (steps - right) + around[3][i] * right) * down;
        constexpr Fixed whole = 255 * steps * steps;
        color[i] = static_cast<int>((color[i] * sum + whole / 2) / whole);
    }
    return color;
}

void blend(std::uint8_t* pixel, int channels, const Rgba& color) {
    const auto over = [&](int value, int below) {
        return static_cast<std::uint8_t>((value * color[3] + below * (255 - color[3]) + 127) / 255);
    };
    for (std::size_t i = 0; i < 3; ++i) pixel[i] = over(color[i], pixel[i]);
    if (channels == 4) pixel[3] = over(255, pixel[3]);
}

/// `weights` are those of the three corners.
Rgba shade_between(const Sampler& texture, const std::array<Vertex, 3>& corners, const std::array<Fixed, 3>& weights) {
    const Fixed total = weights[0] + weights[1] + weights[2];
    const auto between = [&](const auto& of) {
        return (weights[0] * of(corners[0]) + weights[1] * of(corners[1]) + weights[2] * of(corners[2]) + total / 2) /
               total;
    };
    Rgba color{};
    for (std::size_t i = 0; i < color.size(); ++i)
        color[i] = static_cast<int>(between([i](const Vertex& corner) { return corner.color[i]; }));
    return shade(texture, between([](const Vertex& corner) { return corner.u; }),
                 between([](const Vertex& corner) { return corner.v; }), color);
}

void fill_triangle(Canvas canvas, Span columns, Span rows, const Sampler& texture, std::array<Vertex, 3> corners) {
    auto& [a, b, c] = corners;
    const Fixed area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    if (area == 0) return;
    if (area < 0) std::swap(b, c);
    const std::array edges{Edge(b, c), Edge(c, a), Edge(a, b)};
    // The weights are cut to 30 bits, to leave room for what they are multiplied with.
    const int shift = std::max(0, static_cast<int>(std::bit_width(static_cast<std::uint64_t>(std::abs(area)))) - 30);
    // Most of a frame's area is of one colour.
    const bool is_flat =
        a.color == b.color && a.color == c.color && a.u == b.u && a.u == c.u && a.v == b.v && a.v == c.v;
    const Rgba flat = shade(texture, a.u, a.v, a.color);

    const Fixed end = std::min(rows.end, std::max({a.y, b.y, c.y}) / steps + 1);
    for (Fixed y = std::max(rows.first, std::min({a.y, b.y, c.y}) / steps); y < end; ++y) {
        Span row = columns;
        for (const Edge& edge : edges) edge.narrow(row, y);
        for (Fixed x = row.first; x < row.end; ++x) {
            const auto weight = [&](std::size_t corner) { return edges[corner].at(x, y) >> shift; };
            blend(&canvas.bytes[(y * canvas.width + x) * canvas.channels], canvas.channels,
                  is_flat ? flat : shade_between(texture, corners, {weight(0), weight(1), weight(2)}));
        }
    }
}

void draw_command(Canvas canvas, const ImDrawData& frame, const ImDrawList& list, const ImDrawCmd& command,
                  const Sampler& texture) {
    const auto x_of = [&](float x) { return to_fixed((x - frame.DisplayPos.x) * frame.FramebufferScale.x); };
    const auto y_of = [&](float y) { return to_fixed((y - frame.DisplayPos.y) * frame.FramebufferScale.y); };
    const ImVec4& clip = command.ClipRect;
    const Span columns{std::max<Fixed>(0, x_of(clip.x) / steps), std::min<Fixed>(canvas.width, x_of(clip.z) / steps)};
    const Span rows{std::max<Fixed>(0, y_of(clip.y) / steps), std::min<Fixed>(canvas.height, y_of(clip.w) / steps)};
    const auto vertex = [&](unsigned index) {
        const ImDrawVert& given =
            list.VtxBuffer.Data[command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + index]];
        return Vertex{x_of(given.pos.x), y_of(given.pos.y), to_fixed(given.uv.x * static_cast<float>(texture.width)),
                      to_fixed(given.uv.y * static_cast<float>(texture.height)), channels_of(given.col)};
    };
    for (unsigned i = 0; i + 2 < command.ElemCount; i += 3)
        fill_triangle(canvas, columns, rows, texture, {vertex(i), vertex(i + 1), vertex(i + 2)});
}

void draw_frame(Canvas canvas, const ImDrawData& frame, const TextureFinder& find_texture) {
    detail::Sampling sampling = detail::Sampling::linear;
    for (const ImDrawList* list : detail::lists_of(frame)) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            sampling = detail::sampling_set_by(command).value_or(sampling);
            if (command.UserCallback == nullptr && command.ElemCount > 0)
                draw_command(canvas, frame, *list, command, {find_texture(command), sampling});
        }
    }
}

int width_of(const ImDrawData& frame) { return static_cast<int>(frame.DisplaySize.x * frame.FramebufferScale.x); }
int height_of(const ImDrawData& frame) { return static_cast<int>(frame.DisplaySize.y * frame.FramebufferScale.y); }

}  // namespace

Pixels rasterize(const ImDrawData& frame, ImU32 background) {
    Pixels pixels{width_of(frame), height_of(frame)};
    pixels.rgb.resize(std::size_t{3} * pixels.width * pixels.height);
    const Rgba opaque = channels_of(background | IM_COL32_A_MASK);
    for (std::size_t at = 0; at < pixels.rgb.size(); at += 3) blend(&pixels.rgb[at], 3, opaque);
    draw_frame({pixels.rgb.data(), pixels.width, pixels.height, 3}, frame, detail::pixels_of);
    return pixels;
}

void rasterize_rgba(const ImDrawData& frame, std::span<std::uint8_t> rgba, const TextureFinder& find_texture) {
    std::ranges::fill(rgba, std::uint8_t{0});
    draw_frame({rgba.data(), width_of(frame), height_of(frame), 4}, frame, find_texture);
}

}  // namespace ima2ui::headless
