#include "src/app/problems.hpp"

#include <array>

#include "protocol/base/unicode.hpp"
#include "src/app/settings.hpp"

namespace ima2ui::app {
namespace {

/// Writes control characters other than `kept` as JSON would, and mends bytes that are not UTF-8.
std::string with_controls_escaped(std::string_view text, std::u32string_view kept) {
    std::string result;
    result.reserve(text.size());
    while (!text.empty()) {
        const auto [code, size] = detail::first_character(text);
        text.remove_prefix(size);
        if ((code < 0x20 || (code >= 0x7F && code < 0xA0)) && kept.find(code) == std::u32string_view::npos) {
            std::array<char, 8> escape{};
            std::snprintf(escape.data(), escape.size(), "\\u%04x", static_cast<unsigned>(code) & 0xFFU);
            result += escape.data();
        } else {
            detail::append_character(result, code);
        }
    }
    return result;
}

}  // namespace

std::string printable(std::string_view text) { return with_controls_escaped(text, U""); }

std::string problems_as_text(std::string_view file, std::span<const Diagnostic> problems) {
    std::string text;
    for (const Diagnostic& problem : problems) {
        std::string line(file);
        if (problem.line > 0) line += ":" + std::to_string(problem.line);
        line += ": " + std::string(name_of(problem.severity)) + ": " + problem.message;
        if (!problem.path.empty()) line += " (at " + problem.path + ")";
        text += printable(line) + "\n";
    }
    return text;
}

void print_problems(std::FILE* out, std::string_view file, std::span<const Diagnostic> problems) {
    print(out, problems_as_text(file, problems));
}

void print(std::FILE* out, std::string_view text) {
    const std::string safe = with_controls_escaped(text, U"\n\t");
    if (std::fwrite(safe.data(), 1, safe.size(), out) != safe.size() || std::fflush(out) != 0) {
        throw Unusable("Cannot write the output.");
    }
}

}  // namespace ima2ui::app
