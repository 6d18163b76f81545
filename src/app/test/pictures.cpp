#include "src/app/test/pictures.hpp"

#include <algorithm>
#include <cmath>

#include "src/app/png.hpp"
#include "src/app/source.hpp"

namespace ima2ui::app {
namespace {

namespace fs = std::filesystem;
using headless::Pixels;

/// A colour that differs by less, of 255, counts as the same.
constexpr int visible_step = 16;

struct Difference {
    /// The actual one, faint, with what differs in red.
    Pixels picture;
    std::size_t count = 0;
};

Difference difference_of(const Pixels& actual, const Pixels& stored) {
    Difference result{{std::max(actual.width, stored.width), std::max(actual.height, stored.height), {}}};
    const auto pixel = [](const Pixels& pixels, int x, int y) {
        const bool is_inside = x < pixels.width && y < pixels.height;
        return is_inside ? &pixels.rgb[3 * (static_cast<std::size_t>(y) * pixels.width + x)] : nullptr;
    };
    for (int y = 0; y < result.picture.height; ++y) {
        for (int x = 0; x < result.picture.width; ++x) {
            const std::uint8_t* now = pixel(actual, x, y);
            const std::uint8_t* then = pixel(stored, x, y);
            const bool is_same = now != nullptr && then != nullptr && std::equal(now, now + 3, then, [](int a, int b) {
                                     return std::abs(a - b) < visible_step;
                                 });
            const auto grey = static_cast<std::uint8_t>(is_same ? 160 + now[1] / 3 : 0);
            result.picture.rgb.insert(result.picture.rgb.end(), {is_same ? grey : std::uint8_t{255}, grey, grey});
            result.count += is_same ? 0 : 1;
        }
    }
    return result;
}

std::string size_of(const Pixels& pixels) {
    return std::to_string(pixels.width) + " by " + std::to_string(pixels.height);
}

}  // namespace

std::optional<std::string> compare_picture(const Pixels& actual, const headless::Expectation& expectation,
                                           const fs::path& folder, const TestOptions& options) {
    const double tolerance = expectation.written["tolerance"].number(0);
    if (tolerance < 0 || tolerance >= 1)
        throw Unusable("'tolerance' is the share of the pixels that may differ, from 0 to below 1.");
    if (!expectation.subject.ends_with(".png")) throw Unusable("A picture's name must end in .png.");
    const fs::path file = file_within(folder, expectation.subject);
    const fs::path actual_file = fs::path(file).replace_extension("actual.png");
    const fs::path difference_file = fs::path(file).replace_extension("diff.png");
    std::error_code error;
    if (options.updates) {
        fs::create_directories(file.parent_path(), error);
        save_png(file, actual);
    }
    if (!fs::is_regular_file(file, error))
        throw Unusable("There is no stored picture " + expectation.subject + ". 'ima2ui test --update' stores it.");

    const Pixels stored = load_png(file);
    const Difference difference = difference_of(actual, stored);
    const bool has_same_size = actual.width == stored.width && actual.height == stored.height;
    const double share = static_cast<double>(difference.count) / difference.picture.width / difference.picture.height;
    if (has_same_size && share <= tolerance) {
        for (const fs::path& left_over : {actual_file, difference_file}) {
            if (!options.is_confined) fs::remove(left_over, error);
        }
        return std::nullopt;
    }
    std::string failure = "Expected the picture " + expectation.subject +
                          (has_same_size ? ", but " + std::to_string(difference.count) + " pixels differ, a share of " +
                                               Value(std::ceil(share * 1e5) / 1e5).text() + "."
                                         : " of " + size_of(stored) + ", but it is " + size_of(actual) + ".");
    if (options.is_confined) return failure;
    save_png(actual_file, actual);
    save_png(difference_file, difference.picture);
    return failure + " See " + difference_file.string() + ".";
}

}  // namespace ima2ui::app
