#pragma once

#include <ima2ui/imgui_version.hpp>

#include <optional>
#include <string>

namespace ima2ui::detail {

/// Before 1.91.2 ImGui edits a text as `ImWchar`s, and with 16 bits it would write U+FFFD over every emoji in a field
/// that is only clicked.
inline constexpr bool fields_need_stand_ins = IMGUI_VERSION_NUM < 19120 && sizeof(ImWchar) == 2;

/// The private-use characters that such a field holds in place of those past U+FFFF. They are kept in the current
/// window's storage, for as long as ImGui has a copy of the field's text.
class StandIns {
public:
    explicit StandIns(ImGuiID field);

    bool empty() const { return real_.empty(); }
    static bool are_needed_for(std::string_view text);
    /// Nothing once they have run out.
    std::optional<char32_t> encode(char32_t real);
    std::optional<std::string> encode(std::string_view text);
    std::string decode(std::string_view text) const;

private:
    ImGuiID key(std::size_t index) const;

    ImGuiID field_;
    ImGuiStorage& storage_ = *ImGui::GetStateStorage();
    std::u32string real_;
};

}  // namespace ima2ui::detail
