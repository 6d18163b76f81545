#include "renderer/icons/svg_path.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {
namespace {

/// Far outside any icon, and small enough that products of coordinates stay finite.
constexpr double max_coordinate = 1e6;
constexpr double max_curve_steps = 64;

struct Vector {
    double x = 0;
    double y = 0;

    Vector operator+(Vector other) const { return {x + other.x, y + other.y}; }
    Vector operator-(Vector other) const { return {x - other.x, y - other.y}; }
    Vector operator*(double factor) const { return {x * factor, y * factor}; }
    double length() const { return std::hypot(x, y); }
    Vector rotated(double angle) const {
        return {x * std::cos(angle) - y * std::sin(angle), x * std::sin(angle) + y * std::cos(angle)};
    }
};

class Scanner {
public:
    explicit Scanner(std::string_view text) : text_(text) {}

    bool at_end() {
        text_.remove_prefix(std::min(text_.find_first_not_of(" \t\r\n\f,"), text_.size()));
        return text_.empty();
    }

    std::optional<char> command() {
        if (at_end() || std::string_view("MmLlHhVvCcSsQqTtAaZz").find(text_[0]) == std::string_view::npos) return {};
        return take();
    }

    /// An arc's flags are one character each, and need no separator.
    std::optional<double> flag() {
        if (at_end() || (text_[0] != '0' && text_[0] != '1')) return {};
        return take() - '0';
    }

    // By hand: strtod follows the locale, and not every standard library has from_chars for doubles.
    std::optional<double> number() {
        if (at_end()) return {};
        const double factor = sign();
        double value = 0;
        const int whole_digits = digits(value);
        const int decimals = skip('.') ? digits(value) : 0;
        if (whole_digits + decimals == 0) return {};
        double exponent = 0;
        if (skip('e') || skip('E')) {
            const double exponent_sign = sign();
            if (digits(exponent) == 0) return {};
            exponent *= exponent_sign;
        }
        value *= std::pow(10.0, exponent - decimals);
        if (!(value <= max_coordinate)) return {};
        return factor * value;
    }

private:
    char take() {
        const char first = text_[0];
        text_.remove_prefix(1);
        return first;
    }

    bool skip(char wanted) { return text_.starts_with(wanted) && take() == wanted; }
    double sign() { return !skip('+') && skip('-') ? -1 : 1; }

    int digits(double& value) {
        int count = 0;
        for (; !text_.empty() && is_digit(text_[0]); ++count) value = value * 10 + (take() - '0');
        return count;
    }

    std::string_view text_;
};

using Arguments = std::array<double, 7>;

bool read_arguments(Scanner& scanner, char kind, Arguments& arguments) {
    constexpr std::string_view kinds = "zhvmltsqca";
    constexpr std::array counts{0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    for (int index = 0; index < counts[kinds.find(kind)]; ++index) {
        const auto argument = kind == 'a' && (index == 3 || index == 4) ? scanner.flag() : scanner.number();
        if (!argument) return false;
        arguments[index] = *argument;
    }
    return true;
}

class Tracer {
public:
    Tracer(std::vector<Contour>& contours, double tolerance) : contours_(contours), tolerance_(tolerance) {}

    std::size_t points() const { return points_; }

    /// `kind` is the command's letter in lower case.
    void run(char kind, bool is_relative, const Arguments& arguments) {
        const Vector origin = is_relative ? at_ : Vector{};
        const auto point = [&](int index) { return origin + Vector{arguments[index], arguments[index + 1]}; };
        const auto mirrored_after = [&](std::string_view kinds) {
            return kinds.find(last_kind_) == std::string_view::npos ? at_ : at_ * 2 - last_control_;
        };
        switch (kind) {
            case 'm': move(point(0)); break;
            case 'l': line(point(0)); break;
            case 'h': line({origin.x + arguments[0], at_.y}); break;
            case 'v': line({at_.x, origin.y + arguments[0]}); break;
            case 'c': cubic(point(0), point(2), point(4)); break;
            case 's': cubic(mirrored_after("cs"), point(0), point(2)); break;
            case 'q': quadratic(point(0), point(2)); break;
            case 't': quadratic(mirrored_after("qt"), point(0)); break;
            case 'a':
                arc({std::abs(arguments[0]), std::abs(arguments[1])}, arguments[2] * std::numbers::pi / 180,
                    arguments[3] != 0, arguments[4] != 0, point(5));
                break;
            default: line(start_); move(start_);
        }
        last_kind_ = kind;
    }

private:
    void move(Vector to) {
        at_ = start_ = to;
        is_down_ = false;
    }

    void line(Vector to) {
        if (!is_down_) contours_.push_back({{static_cast<float>(at_.x), static_cast<float>(at_.y)}});
        contours_.back().push_back({static_cast<float>(to.x), static_cast<float>(to.y)});
        is_down_ = true;
        at_ = to;
        ++points_;
    }

    /// A curve whose second derivative is at most `bend` strays from each of n chords by bend / 8n².
    int steps_for(double bend) const {
        return static_cast<int>(std::clamp(std::ceil(std::sqrt(bend / (8 * tolerance_))), 2.0, max_curve_steps));
    }

    void cubic(Vector first, Vector second, Vector to) {
        const Vector from = at_;
        const int steps =
            steps_for(6 * std::max((from - first * 2 + second).length(), (first - second * 2 + to).length()));
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps, u = 1 - t;
            line(from * (u * u * u) + first * (3 * u * u * t) + second * (3 * u * t * t) + to * (t * t * t));
        }
        last_control_ = second;
    }

    void quadratic(Vector control, Vector to) {
        cubic((at_ + control * 2) * (1.0 / 3), (to + control * 2) * (1.0 / 3), to);
        last_control_ = control;
    }

    // Works where the ellipse is a unit circle, with the origin in the middle of the chord.
    void arc(Vector radii, double tilt, bool is_large, bool is_clockwise, Vector to) {
        constexpr double tiny = 1e-9;
        const Vector middle = (at_ + to) * 0.5;
        Vector from = (at_ - middle).rotated(-tilt);
        if (radii.x < tiny || radii.y < tiny || from.length() < tiny) return line(to);

        from = {from.x / radii.x, from.y / radii.y};
        if (const double excess = from.length(); excess > 1) {
            radii = radii * excess;
            from = from * (1 / excess);
        }
        const double half_chord = std::min(from.length(), 1.0);
        const double reach = std::sqrt(1 - half_chord * half_chord) / half_chord;
        const Vector center = Vector{from.y, -from.x} * (is_large == is_clockwise ? -reach : reach);
        const double short_way = 2 * std::asin(half_chord);
        const double sweep = (is_large ? 2 * std::numbers::pi - short_way : short_way) * (is_clockwise ? 1 : -1);
        // A multiple of four, so that a circle has points at its extremes.
        const int steps = (steps_for(std::max(radii.x, radii.y) * sweep * sweep) + 3) / 4 * 4;
        for (int step = 1; step < steps; ++step) {
            const Vector on_circle = center + (from - center).rotated(sweep * step / steps);
            line(middle + Vector{on_circle.x * radii.x, on_circle.y * radii.y}.rotated(tilt));
        }
        line(to);
    }

    std::vector<Contour>& contours_;
    double tolerance_;
    Vector at_, start_, last_control_;
    char last_kind_ = 'm';
    bool is_down_ = false;
    std::size_t points_ = 0;
};

}  // namespace

FlatPath flatten_svg_path(std::string_view text, float tolerance) {
    FlatPath path{.is_whole = text.size() <= max_path_bytes};
    Scanner scanner(text.substr(0, max_path_bytes));
    Tracer tracer(path.contours, tolerance);
    // Numbers with no letter before them repeat a command. After a move that is a line.
    std::optional<char> repeated;
    while (!scanner.at_end()) {
        const std::optional<char> written = scanner.command();
        const char command = written.value_or(repeated.value_or('\0'));
        const bool is_relative = command >= 'a';
        const char kind = to_lower(command);
        Arguments arguments{};
        if (command == '\0' || tracer.points() > max_path_points || !read_arguments(scanner, kind, arguments)) {
            path.is_whole = false;
            break;
        }
        tracer.run(kind, is_relative, arguments);
        repeated = kind != 'm' ? command : is_relative ? 'l' : 'L';
        if (kind == 'z') repeated.reset();
    }
    return path;
}

}  // namespace ima2ui::detail
