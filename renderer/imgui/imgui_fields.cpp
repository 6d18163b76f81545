#include <ima2ui/controls.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "renderer/imgui/stand_ins.hpp"
#include "renderer/text/unicode.hpp"

namespace ima2ui {
namespace {

constexpr const char* field_label = "##text";

/// What becomes of the cursor when a field's text has been replaced.
enum class Reload : std::uint8_t { none, to_end, select_all };

void reload_state(ImGuiInputTextState& state, [[maybe_unused]] const std::string& text, Reload reload) {
#if IMGUI_VERSION_NUM >= 19020
    reload == Reload::select_all ? state.ReloadUserBufAndSelectAll() : state.ReloadUserBufAndMoveToEnd();
    // Those put it at INT_MAX, which a field that is not active keeps. Wrapping it anew would then never end.
    for (int* end : {&state.ReloadSelectionStart, &state.ReloadSelectionEnd})
        *end = std::min(*end, static_cast<int>(text.size()));
#else
    state.TextW.resize(static_cast<int>(text.capacity()) + 2);
    state.CurLenW = ImTextStrFromUtf8(state.TextW.Data, state.TextW.Size, text.c_str(), nullptr);
    state.CurLenA = static_cast<int>(text.size());
    state.TextAIsValid = false;
    state.SelectAll();
    if (reload == Reload::to_end) state.ClearSelection();
    // The steps to undo are those of the old text.
    state.Stb.undostate.undo_point = 0;
    state.Stb.undostate.undo_char_point = 0;
    state.Stb.undostate.redo_point = IM_ARRAYSIZE(state.Stb.undostate.undo_rec);
    state.Stb.undostate.redo_char_point = IM_ARRAYSIZE(state.Stb.undostate.undo_char);
#endif
}

/// ImGui keeps copies of a field's text, which it would write back over the new one: while it is being edited, for
/// Escape, and for one frame after it has lost the focus.
void replace_copies(ImGuiID id, const std::string& text, Reload reload) {
#if IMGUI_VERSION_NUM >= 18942
    if (ImGui::GetCurrentContext()->InputTextDeactivatedState.ID == id)
        ImGui::GetCurrentContext()->InputTextDeactivatedState.ID = 0;
#endif
    ImGuiInputTextState* state = ImGui::GetInputTextState(id);
    if (state == nullptr) return;
    reload_state(*state, text, reload);
#if IMGUI_VERSION_NUM >= 19144
    ImVector<char>& for_escape = state->TextToRevertTo;
#else
    ImVector<char>& for_escape = state->InitialTextA;
#endif
    for_escape.resize(static_cast<int>(text.size()) + 1);
    std::copy_n(text.c_str(), text.size() + 1, for_escape.Data);
}

/// ImGui has no copy of a read-only field's text, yet reads one when the text is replaced or becomes editable.
void forget_if_read_only(ImGuiID id) {
    ImGuiInputTextState* state = ImGui::GetInputTextState(id);
    if (state != nullptr && (state->Flags & ImGuiInputTextFlags_ReadOnly) != 0) state->ID = 0;
}

/// Ctrl, or Cmd on macOS, which ImGui has reported as Ctrl only since 1.90.7.
bool is_command_held() {
    const ImGuiIO& io = ImGui::GetIO();
    return !io.KeyAlt && (io.KeyCtrl || (io.ConfigMacOSXBehaviors && io.KeySuper));
}

bool becomes_replacement(char32_t code) {
    return code == text::replacement_character || code > IM_UNICODE_CODEPOINT_MAX;
}

/// The callbacks of one InputText on one frame. With a 16-bit `ImWchar`, ImGui puts U+FFFD for each character past
/// U+FFFF. The frame's input events and the clipboard still have the real ones, in the same order.
class InputCallbacks {
public:
    /// `stand_ins` is null where ImGui can hold any character.
    InputCallbacks(std::string& text, detail::StandIns* stand_ins) : text_(text), stand_ins_(stand_ins) {}

    std::optional<std::size_t>* wanted_cursor = nullptr;

    void find_real_characters() {
        find_typed();
        find_pasted();
    }

    ImGuiInputTextFlags flags() const {
        ImGuiInputTextFlags wanted = ImGuiInputTextFlags_CallbackResize;
        if (mends_typing_ || !pasted_.empty()) wanted |= ImGuiInputTextFlags_CallbackCharFilter;
        if (!pasted_.empty() || wanted_cursor != nullptr) wanted |= ImGuiInputTextFlags_CallbackAlways;
        return wanted;
    }

    /// From the filter, 1 discards the character.
    static int call(ImGuiInputTextCallbackData* data) {
        auto& self = *static_cast<InputCallbacks*>(data->UserData);
        if (data->EventFlag == ImGuiInputTextFlags_CallbackCharFilter) return self.takes_over(*data) ? 1 : 0;
        if (data->EventFlag == ImGuiInputTextFlags_CallbackAlways) self.paste(*data);
        if (data->EventFlag == ImGuiInputTextFlags_CallbackAlways && self.wanted_cursor != nullptr) {
            const auto offset = static_cast<int>(std::exchange(*self.wanted_cursor, std::nullopt).value_or(0));
            data->CursorPos = data->SelectionStart = data->SelectionEnd = std::min(offset, data->BufTextLen);
        }
        if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
            self.text_.resize(static_cast<std::size_t>(data->BufTextLen));
            data->Buf = self.text_.data();
        }
        return 0;
    }

private:
    void find_typed() {
        for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
            if (event.Type != ImGuiInputEventType_Text) continue;
            if (becomes_replacement(event.Text.Char)) typed_.push_back(event.Text.Char);
            mends_typing_ = mends_typing_ || !typed_.empty() || detail::is_high_surrogate(event.Text.Char);
        }
        std::ranges::reverse(typed_);
    }

    /// Before ImGui reads the clipboard, as reading it again may free the text that ImGui is going through.
    void find_pasted() {
        const ImGuiIO& io = ImGui::GetIO();
        const bool may_paste = (is_command_held() && ImGui::IsKeyPressed(ImGuiKey_V)) ||
                               (io.KeyShift && ImGui::IsKeyPressed(ImGuiKey_Insert));
        const char* clipboard = sizeof(ImWchar) == 2 && may_paste ? ImGui::GetClipboardText() : nullptr;
        for (std::string_view rest = clipboard != nullptr ? clipboard : ""; !rest.empty();) {
            unsigned int code = 0;
            const int size = ImTextCharFromUtf8(&code, rest.data(), rest.data() + rest.size());
            if (code == text::replacement_character) pasted_.push_back(text::first_character(rest).code);
            rest.remove_prefix(static_cast<std::size_t>(size));
        }
        std::ranges::reverse(pasted_);
        mends_paste_ = !pasted_.empty();
    }

    static char32_t real_character(char32_t code, std::vector<char32_t>& real) {
        if (code != text::replacement_character || real.empty()) return code;
        code = real.back();
        real.pop_back();
        return code;
    }

    bool takes_over(ImGuiInputTextCallbackData& data) {
        const char32_t code = data.EventChar;
        // ImGui has emptied the queue of typed characters by the time that it pastes.
        if (ImGui::GetIO().InputQueueCharacters.empty()) {
            if (stand_ins_ != nullptr) return insert(data, real_character(code, pasted_));
            if (mends_paste_) text::append_character(to_paste_, real_character(code, pasted_));
            return mends_paste_;
        }
        // Some backends pass on the two halves of a UTF-16 pair.
        const char32_t high = std::exchange(high_surrogate_, detail::is_high_surrogate(code) ? code : 0);
        if (detail::is_high_surrogate(code)) return true;
        const char32_t real = !detail::is_low_surrogate(code) ? real_character(code, typed_)
                              : high != 0                     ? detail::from_surrogates(high, code)
                                                              : text::replacement_character;
        return real != code && insert(data, real);
    }

    /// Puts `real` in place of the event's character. True if ImGui is to discard that.
    bool insert([[maybe_unused]] ImGuiInputTextCallbackData& data, char32_t real) {
#if IMGUI_VERSION_NUM >= 19120
        ImGui::GetCurrentContext()->InputTextState.OnCharPressed(real);
        return true;
#else
        const std::optional<char32_t> code = stand_ins_ != nullptr ? stand_ins_->encode(real) : real;
        data.EventChar = static_cast<ImWchar>(code.value_or(text::replacement_character));
        return false;
#endif
    }

    /// All at once, so that it is one step to undo.
    void paste(ImGuiInputTextCallbackData& data) const {
        if (to_paste_.empty()) return;
        const int start = data.HasSelection() ? std::min(data.SelectionStart, data.SelectionEnd) : data.CursorPos;
        if (data.HasSelection()) data.DeleteChars(start, std::max(data.SelectionStart, data.SelectionEnd) - start);
        data.CursorPos = start;
        data.InsertChars(start, to_paste_.c_str());
    }

    std::string& text_;
    detail::StandIns* stand_ins_;
    /// What each U+FFFD stands for, with the next one last.
    std::vector<char32_t> typed_;
    std::vector<char32_t> pasted_;
    bool mends_typing_ = false;
    bool mends_paste_ = false;
    char32_t high_surrogate_ = 0;
    std::string to_paste_;
};

struct TextInput {
    const char* label = nullptr;
    const char* hint = nullptr;
    ImVec2 size{};
    ImGuiInputTextFlags flags = 0;
    Reload reload = Reload::none;
    std::optional<std::size_t>* wanted_cursor = nullptr;

    /// A field that is clicked takes the characters of the same frame.
    bool is_reached() const {
        return ImGui::GetActiveID() == ImGui::GetID(label) || ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    }
};

bool submit_input(const TextInput& input, std::string& text, detail::StandIns* stand_ins) {
    if (input.reload != Reload::none) replace_copies(ImGui::GetID(input.label), text, input.reload);
    InputCallbacks callbacks(text, stand_ins);
    if (input.wanted_cursor != nullptr && *input.wanted_cursor) callbacks.wanted_cursor = input.wanted_cursor;
    if (input.is_reached() && (input.flags & ImGuiInputTextFlags_ReadOnly) == 0) callbacks.find_real_characters();
    return ImGui::InputTextEx(input.label, input.hint, text.data(), static_cast<int>(text.capacity()) + 1, input.size,
                              input.flags | callbacks.flags(), InputCallbacks::call, &callbacks);
}

bool is_copying() {
    const ImGuiIO& io = ImGui::GetIO();
    const auto is_pressed = [](ImGuiKey key) { return ImGui::IsKeyPressed(key); };
    return (io.KeyShift && is_pressed(ImGuiKey_Delete)) ||
           (is_command_held() && (is_pressed(ImGuiKey_C) || is_pressed(ImGuiKey_X) || is_pressed(ImGuiKey_Insert)));
}

bool edit_text(TextInput input, std::string& text) {
    if (!detail::fields_need_stand_ins || (!input.is_reached() && !detail::StandIns::are_needed_for(text)))
        return submit_input(input, text, nullptr);
    detail::StandIns stand_ins(ImGui::GetID(input.label));
    const std::optional<std::string> before = stand_ins.encode(text);
    if (!before) {
        input.flags |= ImGuiInputTextFlags_ReadOnly;
        return submit_input(input, text, nullptr);
    }
    std::string edited = *before;
    const bool result = submit_input(input, edited, &stand_ins);
    if (edited != *before) text = stand_ins.decode(edited);
    if (!stand_ins.empty() && ImGui::IsItemActive() && is_copying()) {
        if (const char* copied = ImGui::GetClipboardText()) ImGui::SetClipboardText(stand_ins.decode(copied).c_str());
    }
    return result;
}

}  // namespace

void add_input_text(ImGuiIO& io, std::string_view text) {
    while (!text.empty()) {
        const auto [code, size] = text::first_character(text);
        io.AddInputCharacter(code);
        text.remove_prefix(size);
    }
}

void FieldText::load(std::string_view text) {
    // ImGui ends a text at a NUL.
    text = text.substr(0, text.find('\0'));
    if (text == text_) return;
    text_ = text;
    was_loaded_ = true;
}

bool FieldText::edit(int part, const Rect& rect, ImGuiInputTextFlags flags, Lines lines) {
    ImGui::PushID(part);
    const ImGuiID id = ImGui::GetID(field_label);
    if (was_loaded_ || (flags & ImGuiInputTextFlags_ReadOnly) == 0) forget_if_read_only(id);
    const Reload reload = selects_all_ ? Reload::select_all : was_loaded_ ? Reload::to_end : Reload::none;
    was_loaded_ = selects_all_ = false;
    if (lines != Lines::one && (flags & ImGuiInputTextFlags_Password) == 0) {
        flags |= ImGuiInputTextFlags_Multiline;
#if IMGUI_VERSION_NUM >= 19230
        if (lines == Lines::many) flags |= ImGuiInputTextFlags_WordWrap;
#endif
    }
    ImGui::SetCursorScreenPos(rect.min());
    const bool has_changed = edit_text(
        {field_label, nullptr, {std::max(1.0F, rect.width), rect.height}, flags, reload, &wanted_cursor_}, text_);
    const ImVector<ImGuiWindow*>& children = ImGui::GetCurrentWindow()->DC.ChildWindows;
    if ((flags & ImGuiInputTextFlags_Multiline) != 0 && !children.empty()) scroll_ = children.back()->Scroll.y;
    ImGui::PopID();
    return has_changed;
}

DragResult drag_number(int part, const Rect& rect, const DragRange& range, double& number) {
    ImGui::PushID(part);
    const ImGuiID id = ImGui::GetID(field_label);
    ImGui::SetCursorScreenPos(rect.min());
    ImGui::SetNextItemWidth(rect.width);
    ImGui::PushStyleColor(ImGuiCol_Text, 0U);
    const bool has_changed =
        ImGui::DragScalar(field_label, ImGuiDataType_Double, &number, static_cast<float>(range.step), &range.min,
                          &range.max, range.format.c_str(), ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopStyleColor();
    ImGui::PopID();
    if (ImGui::TempInputIsActive(id)) return DragResult::typing_started;
    // Selecting all starts typing too, as it would in a field.
    if (ImGui::IsItemFocused() && is_command_held() && ImGui::IsKeyPressed(ImGuiKey_A, false)) {
        ImGui::GetCurrentContext()->NavNextActivateId = id;
        ImGui::GetCurrentContext()->NavNextActivateFlags = ImGuiActivateFlags_PreferInput;
    }
    return has_changed ? DragResult::dragged : DragResult::none;
}

}  // namespace ima2ui
