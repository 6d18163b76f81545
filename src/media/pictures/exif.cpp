#include "src/media/pictures/exif.hpp"

namespace ima2ui::media {
namespace {

/// 0 for one that lies past the end.
std::size_t integer_at(std::string_view bytes, std::size_t at, std::size_t length, bool is_big_endian = true) {
    if (at > bytes.size() || length > bytes.size() - at) return 0;
    std::size_t value = 0;
    for (std::size_t index = 0; index < length; ++index) {
        value = value << 8U | static_cast<unsigned char>(bytes[at + (is_big_endian ? index : length - 1 - index)]);
    }
    return value;
}

Orientation tiff_orientation(std::string_view tiff) {
    constexpr std::size_t orientation_tag = 0x112, entry_bytes = 12;
    const auto field = [&](std::size_t at, std::size_t length) {
        return integer_at(tiff, at, length, tiff.starts_with("MM"));
    };
    const std::size_t directory = field(4, 4);
    for (std::size_t index = 0; index < field(directory, 2); ++index) {
        const std::size_t entry = directory + 2 + index * entry_bytes, value = field(entry + 8, 2);
        if (field(entry, 2) == orientation_tag && value >= 1 && value <= 8) return static_cast<Orientation>(value);
    }
    return Orientation::upright;
}

}  // namespace

Orientation jpeg_orientation(std::string_view jpeg) {
    constexpr std::size_t exif_marker = 0xFFE1, scan_marker = 0xFFDA;
    constexpr std::string_view signature("Exif\0\0", 6);
    for (std::size_t at = 2; at + 4 <= jpeg.size(); at += 2 + integer_at(jpeg, at + 2, 2)) {
        const std::size_t marker = integer_at(jpeg, at, 2);
        if (marker == scan_marker) break;
        const std::string_view segment = jpeg.substr(at + 4, integer_at(jpeg, at + 2, 2));
        if (marker == exif_marker && segment.starts_with(signature))
            return tiff_orientation(segment.substr(signature.size()));
    }
    return Orientation::upright;
}

}  // namespace ima2ui::media
