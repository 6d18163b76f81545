#include <ima2ui/words.hpp>

namespace ima2ui {

const Words& Words::english() {
    static const Words words;
    return words;
}

std::string fill_in(std::string_view pattern, std::initializer_list<std::string_view> parts) {
    std::string text;
    while (!pattern.empty()) {
        const bool has_braces = pattern.size() >= 3 && pattern[0] == '{' && pattern[2] == '}';
        const std::size_t index = has_braces ? static_cast<std::size_t>(pattern[1] - '0') : parts.size();
        text += index < parts.size() ? parts.begin()[index] : pattern.substr(0, 1);
        pattern.remove_prefix(index < parts.size() ? 3 : 1);
    }
    return text;
}

}  // namespace ima2ui
