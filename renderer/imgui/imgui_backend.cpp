#include "renderer/imgui/imgui_backend.hpp"

#include <imgui_internal.h>

#include <utility>

namespace ima2ui::detail {
namespace {

// An ImTextureID is a pointer or an integer, by version and by imconfig.h, and only a C cast takes both.
// NOLINTNEXTLINE(performance-no-int-to-ptr)
ImTextureID texture_id(std::uint64_t number) { return (ImTextureID) static_cast<std::uintptr_t>(number); }
std::uint64_t number_of(ImTextureID id) { return (std::uintptr_t)id; }

}  // namespace

TextureRef foreign_texture(std::size_t number) { return texture_id(number); }

#if IMGUI_VERSION_NUM >= 19198

std::span<const TextureRequest> TextureRequests::take() {
    using Kind = TextureRequest::Kind;
    requests_.clear();
    const bool wants_all = std::exchange(wants_all_, false);
    for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) {
        const bool has_id = texture->TexID != ImTextureID_Invalid;
        if (texture->Status == ImTextureStatus_Destroyed) continue;
        if (texture->Status == ImTextureStatus_WantDestroy && texture->UnusedFrames > 0) {
            if (has_id) requests_.push_back({Kind::destroy, number_of(texture->TexID)});
            texture->SetTexID(ImTextureID_Invalid);
            texture->SetStatus(ImTextureStatus_Destroyed);
            continue;
        }
        if (!has_id) texture->SetTexID(texture_id(++last_id_));
        const std::uint64_t id = number_of(texture->TexID);
        const TexturePixels pixels{texture->Pixels, texture->Width, texture->Height};
        if (wants_all || !has_id || texture->Status == ImTextureStatus_WantCreate) {
            requests_.push_back({Kind::create, id, pixels, 0, 0, pixels.width, pixels.height});
        } else if (const ImTextureRect& part = texture->UpdateRect; texture->Status == ImTextureStatus_WantUpdates) {
            requests_.push_back({Kind::update, id, pixels, part.x, part.y, part.w, part.h});
        }
        if (texture->Status != ImTextureStatus_WantDestroy) texture->SetStatus(ImTextureStatus_OK);
    }
    return requests_;
}

CommandTexture texture_of(const ImDrawCmd& command) {
    const ImTextureData* own = command.TexRef._TexData;
    return {number_of(own != nullptr ? own->TexID : command.TexRef._TexID), own == nullptr};
}

#else

// There is only the fonts' texture, which never changes.
std::span<const TextureRequest> TextureRequests::take() {
    requests_.clear();
    if (!std::exchange(wants_all_, false)) return requests_;
    last_id_ = 1;
    TextureRequest& request = requests_.emplace_back(TextureRequest{.id = last_id_});
    unsigned char* bytes = nullptr;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&bytes, &request.width, &request.height);
    request.pixels = {bytes, request.width, request.height};
    return requests_;
}

CommandTexture texture_of(const ImDrawCmd& command) {
    if (command.TextureId == ImGui::GetIO().Fonts->TexID) return {1};
    return {number_of(command.TextureId), true};
}

#endif

void use_clipboard(Clipboard& clipboard) {
#if IMGUI_VERSION_NUM >= 19103
    static constexpr auto of = [](ImGuiContext* context) {
        return static_cast<Clipboard*>(context->PlatformIO.Platform_ClipboardUserData);
    };
    ImGuiPlatformIO& io = ImGui::GetPlatformIO();
    io.Platform_ClipboardUserData = &clipboard;
    io.Platform_GetClipboardTextFn = [](ImGuiContext* context) { return of(context)->get(); };
    io.Platform_SetClipboardTextFn = [](ImGuiContext* context, const char* text) { of(context)->set(text); };
#else
    ImGuiIO& io = ImGui::GetIO();
    io.ClipboardUserData = &clipboard;
    io.GetClipboardTextFn = [](void* user) { return static_cast<Clipboard*>(user)->get(); };
    io.SetClipboardTextFn = [](void* user, const char* text) { static_cast<Clipboard*>(user)->set(text); };
#endif
}

void leave_windows_to_host() {
    ImGuiContext& g = *ImGui::GetCurrentContext();
    g.ConfigNavWindowingKeyNext = g.ConfigNavWindowingKeyPrev = 0;
#if IMGUI_VERSION_NUM >= 19200
    g.ConfigNavWindowingWithGamepad = false;
#endif
#if IMGUI_VERSION_NUM >= 19103
    g.PlatformIO.Platform_SetImeDataFn = nullptr;
#endif
}

std::optional<Rect> caret() {
    const ImGuiPlatformImeData& data = ImGui::GetCurrentContext()->PlatformImeData;
    if (!data.WantVisible) return std::nullopt;
    return Rect{data.InputPos.x, data.InputPos.y, 1, data.InputLineHeight};
}

void clear_focus() {
    ImGui::ClearActiveID();
    ImGui::FocusWindow(nullptr);
}

}  // namespace ima2ui::detail
