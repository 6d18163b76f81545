#include "src/media/pictures/decode.hpp"

#include <png.h>
#include <turbojpeg.h>
#include <webp/demux.h>

#include "src/media/pictures/exif.hpp"
#include "src/media/playback/clip_reader.hpp"

#include <algorithm>
#include <utility>

namespace ima2ui::media {
namespace {

/// No Image is drawn much smaller.
constexpr int smallest_halving = 16;
constexpr std::size_t max_frames = 4096;

ImVec2 size_of(int width, int height) { return {static_cast<float>(width), static_cast<float>(height)}; }
const std::uint8_t* raw(std::string_view bytes) { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }

Bitmap fitted(Bitmap bitmap) {
    while (std::max(bitmap.width, bitmap.height) > max_texture_side) bitmap = halved(bitmap);
    return bitmap;
}

/// False if there is no room for more, and only the first frame is left.
bool add_frame(DecodedPicture& picture, Bitmap bitmap, double seconds, const MediaLimits& limits) {
    // Many files ask for no delay, and count on browsers to slow them down so.
    if (seconds <= 0.011) seconds = 0.1;
    const double start = picture.frames.empty() ? 0 : picture.frames.back().end;
    picture.frames.push_back({fitted(std::move(bitmap)), start + seconds});
    const std::size_t count = picture.frames.size();
    if (count < max_frames && count * picture.frames[0].bitmap.pixels.size() <= limits.cache_bytes / 4) return true;
    picture.frames.resize(1);
    return false;
}

DecodedPicture decode_png(std::string_view bytes, const MediaLimits& limits) {
    png_image image{.version = PNG_IMAGE_VERSION};
    const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&image, png_image_free);
    const auto require = [&](int succeeded) {
        if (succeeded == 0) throw Failure(std::string("is a damaged PNG: ") + image.message);
    };
    require(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
    check_pixels(image.width, image.height, limits);
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    Bitmap bitmap(static_cast<int>(image.width), static_cast<int>(image.height));
    require(png_image_finish_read(&image, nullptr, bitmap.pixels.data(), 0, nullptr));
    DecodedPicture picture{size_of(bitmap.width, bitmap.height)};
    picture.frames.push_back({fitted(std::move(bitmap))});
    return picture;
}

DecodedPicture decode_jpeg(std::string_view bytes, const MediaLimits& limits) {
    const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
    const auto require = [&](int status) {
        if (status == 0) return;
        // Files from real cameras draw harmless warnings. Missing data is a mere warning too.
        const std::string reason = tjGetErrorStr2(decoder.get());
        if (tjGetErrorCode(decoder.get()) == TJERR_FATAL || reason.find("remature end") != std::string::npos) {
            throw Failure("is a JPEG that cannot be decoded: " + reason);
        }
    };
    const auto size = static_cast<unsigned long>(bytes.size());
    int width = 0, height = 0, subsampling = 0, colors = 0;
    require(tjDecompressHeader3(decoder.get(), raw(bytes), size, &width, &height, &subsampling, &colors));
    check_pixels(width, height, limits);
    // The decoder can leave out detail, which is far cheaper than halving afterwards.
    int divisor = 1;
    while (divisor < 8 && std::max(width, height) > max_texture_side * divisor) divisor *= 2;
    Bitmap bitmap((width + divisor - 1) / divisor, (height + divisor - 1) / divisor);
    require(tjDecompress2(decoder.get(), raw(bytes), size, bitmap.pixels.data(), bitmap.width, 0, bitmap.height,
                          TJPF_RGBA, TJFLAG_LIMITSCANS));
    const Orientation orientation = jpeg_orientation(bytes);
    DecodedPicture picture{swaps_sides(orientation) ? size_of(height, width) : size_of(width, height)};
    picture.frames.push_back({oriented(fitted(std::move(bitmap)), orientation)});
    return picture;
}

DecodedPicture decode_webp(std::string_view bytes, const MediaLimits& limits, const StopFlag& stop) {
    constexpr const char* damaged = "is a damaged WebP";
    int width = 0, height = 0;
    if (WebPGetInfo(raw(bytes), bytes.size(), &width, &height) == 0) throw Failure(damaged);
    check_pixels(width, height, limits);
    // To this decoder a still picture is an animation of one frame.
    const WebPData data{raw(bytes), bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete);
    WebPAnimInfo info{};
    if (WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 || std::cmp_not_equal(info.canvas_width, width) ||
        std::cmp_not_equal(info.canvas_height, height)) {
        throw Failure(damaged);
    }
    DecodedPicture picture{size_of(width, height)};
    for (int start = 0, end = 0; !stop && WebPAnimDecoderHasMoreFrames(decoder.get()) != 0; start = end) {
        std::uint8_t* canvas = nullptr;
        if (WebPAnimDecoderGetNext(decoder.get(), &canvas, &end) == 0) throw Failure(damaged);
        Bitmap bitmap(width, height);
        std::copy_n(canvas, bitmap.pixels.size(), bitmap.pixels.begin());
        if (!add_frame(picture, std::move(bitmap), (static_cast<double>(end) - start) / 1000, limits)) break;
    }
    return picture;
}

/// How much of a GIF its blocks take. Files have padding after them, or lack the trailer. Past the end if one is cut.
std::size_t gif_size(std::string_view bytes) {
    const auto byte_at = [&](std::size_t at) { return at < bytes.size() ? raw(bytes)[at] : 0U; };
    const auto palette = [&](std::size_t at) { return byte_at(at) < 0x80 ? 0U : 6U << (byte_at(at) & 7U); };
    std::size_t at = 13 + palette(10);
    while (byte_at(at) == '!' || byte_at(at) == ',') {
        at += byte_at(at) == '!' ? 2 : 11 + palette(at + 9);
        while (byte_at(at) != 0) at += 1 + byte_at(at);
        ++at;
    }
    return at;
}

DecodedPicture decode_gif(std::string bytes, const MediaLimits& limits, const StopFlag& stop) {
    // FFmpeg would show the part that is there.
    const std::size_t size = gif_size(bytes);
    if (size > bytes.size()) throw Failure("is a GIF that is cut short");
    bytes.resize(size);
    bytes += ';';
    const auto side_at = [&](int at) { return raw(bytes)[at] | raw(bytes)[at + 1] << 8U; };
    check_pixels(side_at(6), side_at(8), limits);
    DecodedPicture picture{size_of(side_at(6), side_at(8))};
    ClipReader reader(InlineBytes{std::move(bytes)}, {.video = true}, limits, stop, Container::Kind::gif);
    while (!stop && reader.next_frame_time()) {
        reader.step_frame();
        if (!add_frame(picture, reader.frame(), reader.frame_duration(), limits)) break;
    }
    return picture;
}

DecodedPicture decode_any(std::string bytes, const MediaLimits& limits, const StopFlag& stop) {
    if (bytes.starts_with("\x89PNG")) return decode_png(bytes, limits);
    if (bytes.starts_with("\xFF\xD8\xFF")) return decode_jpeg(bytes, limits);
    if (bytes.starts_with("RIFF") && bytes.size() >= 12 && bytes.compare(8, 4, "WEBP") == 0)
        return decode_webp(bytes, limits, stop);
    if (bytes.starts_with("GIF8")) return decode_gif(std::move(bytes), limits, stop);
    throw Failure("is not a PNG, JPEG, WebP or GIF");
}

}  // namespace

std::size_t DecodedPicture::bytes() const {
    std::size_t total = 0;
    for (const Frame& frame : frames) total += frame.bitmap.pixels.size();
    for (const Bitmap& half : halvings) total += half.pixels.size();
    return total;
}

DecodedPicture decode_picture(std::string bytes, const MediaLimits& limits, const StopFlag& stop) {
    DecodedPicture picture = decode_any(std::move(bytes), limits, stop);
    if (picture.frames.empty()) throw Failure("is damaged: it holds no picture");
    if (picture.frames.size() > 1) return picture;
    for (const Bitmap* last = &picture.frames[0].bitmap; std::max(last->width, last->height) >= 2 * smallest_halving;) {
        last = &picture.halvings.emplace_back(halved(*last));
    }
    return picture;
}

}  // namespace ima2ui::media
