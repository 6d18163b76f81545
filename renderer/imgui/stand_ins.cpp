#include "renderer/imgui/stand_ins.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "protocol/base/unicode.hpp"

namespace ima2ui::detail {
namespace {

constexpr char32_t first_stand_in = 0xEC00;
constexpr std::size_t most_stand_ins = 1024;

bool is_stand_in(char32_t code) { return code >= first_stand_in && code < first_stand_in + most_stand_ins; }

}  // namespace

// The list ends at the first 0.
StandIns::StandIns(ImGuiID field) : field_(field) {
    const bool has_copy =
        ImGui::GetInputTextState(field) != nullptr || ImGui::GetCurrentContext()->ActiveIdPreviousFrame == field;
    if (!has_copy && storage_.GetInt(key(0)) != 0) storage_.SetInt(key(0), 0);
    while (const int code = storage_.GetInt(key(real_.size()))) real_ += static_cast<char32_t>(code);
}

ImGuiID StandIns::key(std::size_t index) const { return ImHashData(&index, sizeof index, field_); }

// The first bytes of U+E000 to U+EFFF, and of what is past U+FFFF.
bool StandIns::are_needed_for(std::string_view text) {
    return std::ranges::any_of(text, [](unsigned char byte) { return byte == 0xEE || byte >= 0xF0; });
}

// A text's own use of these characters is encoded too, so that it comes back as it was.
std::optional<char32_t> StandIns::encode(char32_t real) {
    if (real <= 0xFFFF && !is_stand_in(real)) return real;
    const std::size_t index = std::min(real_.find(real), real_.size());
    if (index == most_stand_ins) return std::nullopt;
    if (index == real_.size()) {
        real_ += real;
        storage_.SetInt(key(index), static_cast<int>(real));
        storage_.SetInt(key(index + 1), 0);
    }
    return first_stand_in + static_cast<char32_t>(index);
}

std::optional<std::string> StandIns::encode(std::string_view text) {
    std::string encoded;
    while (!text.empty()) {
        const auto [real, size] = first_character(text);
        const std::optional<char32_t> code = encode(real);
        if (!code) return std::nullopt;
        append_character(encoded, *code);
        text.remove_prefix(size);
    }
    return encoded;
}

std::string StandIns::decode(std::string_view text) const {
    std::string decoded;
    while (!text.empty()) {
        const auto [code, size] = first_character(text);
        const bool is_known = is_stand_in(code) && code - first_stand_in < real_.size();
        append_character(decoded, is_known ? real_[code - first_stand_in] : code);
        text.remove_prefix(size);
    }
    return decoded;
}

}  // namespace ima2ui::detail
