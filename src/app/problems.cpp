#include "src/app/problems.hpp"

#include <array>

#include "src/app/settings.hpp"

namespace ima2ui::app {

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte_at = [&](std::size_t at) {
            return at < text.size() ? static_cast<unsigned char>(text[at]) : 0U;
        };
        const bool is_c1 = byte_at(i) == 0xC2 && byte_at(i + 1) >= 0x80 && byte_at(i + 1) < 0xA0;
        if (is_c1 || byte_at(i) < 0x20 || byte_at(i) == 0x7F) {
            std::array<char, 8> escape{};
            std::snprintf(escape.data(), escape.size(), "\\u%04x", byte_at(is_c1 ? ++i : i));
            result += escape.data();
        } else {
            result += text[i];
        }
    }
    return result;
}

void print_problems(std::FILE* out, std::string_view file, std::span<const Diagnostic> problems) {
    for (const Diagnostic& problem : problems) {
        std::string line(file);
        if (problem.line > 0) line += ":" + std::to_string(problem.line);
        line += ": " + std::string(name_of(problem.severity)) + ": " + problem.message;
        if (!problem.path.empty()) line += " (at " + problem.path + ")";
        print(out, printable(line) + "\n");
    }
}

Value problems_as_json(std::span<const Diagnostic> problems) {
    Value list = Value::array();
    for (const Diagnostic& problem : problems) {
        list.push(Value::object({{"severity", name_of(problem.severity)},
                                 {"code", name_of(problem.code)},
                                 {"message", problem.message},
                                 {"line", problem.line},
                                 {"surfaceId", problem.surface_id},
                                 {"path", problem.path}}));
    }
    return list;
}

void print(std::FILE* out, std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), out) != text.size() || std::fflush(out) != 0) {
        throw Unusable("Cannot write the output.");
    }
}

}  // namespace ima2ui::app
