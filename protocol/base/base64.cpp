#include "protocol/base/base64.hpp"

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {

std::string base64_encoded(std::string_view bytes) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    unsigned bits = 0, count = 0;
    for (const char byte : bytes) {
        bits = bits << 8U | static_cast<unsigned char>(byte);
        for (count += 8; count >= 6;) text += alphabet[bits >> (count -= 6) & 63U];
    }
    if (count > 0) text += alphabet[bits << (6 - count) & 63U];
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::optional<std::string> base64_decoded(std::string_view text) {
    std::string bytes;
    unsigned bits = 0, count = 0;
    for (const char letter : text) {
        if (letter == '=' || is_space(letter)) continue;
        const int value = is_upper(letter)                 ? letter - 'A'
                          : is_letter(letter)              ? letter - 'a' + 26
                          : is_digit(letter)               ? letter - '0' + 52
                          : letter == '+' || letter == '-' ? 62
                          : letter == '/' || letter == '_' ? 63
                                                           : -1;
        if (value < 0) return std::nullopt;
        bits = bits << 6U | static_cast<unsigned>(value);
        count += 6;
        if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
    }
    return bytes;
}

}  // namespace ima2ui::detail
