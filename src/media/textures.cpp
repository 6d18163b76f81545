#include "src/media/textures.hpp"

#include <algorithm>

namespace ima2ui::media {

Texture::Texture(Bitmap bitmap) : bitmap_(std::move(bitmap)) {
    data_.Format = ImTextureFormat_RGBA32;
    data_.BytesPerPixel = 4;
    data_.Width = bitmap_.width;
    data_.Height = bitmap_.height;
    data_.Pixels = bitmap_.pixels.data();
    data_.UsedRect = {0, 0, static_cast<unsigned short>(bitmap_.width), static_cast<unsigned short>(bitmap_.height)};
    data_.UpdateRect = data_.UsedRect;
    data_.UseColors = true;
    // A backend that shuts down frees the textures that one context alone uses.
    data_.RefCount = 1;
    data_.Status = ImTextureStatus_WantCreate;
}

Texture::~Texture() { data_.Pixels = nullptr; }

void Texture::exchange(Bitmap& bitmap) {
    std::swap(bitmap_, bitmap);
    data_.Pixels = bitmap_.pixels.data();
    if (data_.Status != ImTextureStatus_OK) return;
    data_.Updates.resize(1, data_.UsedRect);
    data_.Status = ImTextureStatus_WantUpdates;
}

Textures::~Textures() {
    if (textures_.empty() || ImGui::GetCurrentContext() == nullptr) return;
    for (const auto& texture : textures_) ImGui::GetPlatformIO().Textures.find_erase(&texture->data_);
}

std::shared_ptr<Texture> Textures::add(Bitmap bitmap) {
    return textures_.emplace_back(std::make_shared<Texture>(std::move(bitmap)));
}

void Textures::submit() {
    std::erase_if(textures_, [](const std::shared_ptr<Texture>& texture) {
        const ImTextureData& data = texture->data_;
        return data.WantDestroyNextFrame && data.TexID == ImTextureID_Invalid && data.BackendUserData == nullptr;
    });
    for (const auto& texture : textures_) {
        ImTextureData& data = texture->data_;
        if (data.WantDestroyNextFrame) {
            // A backend counts these frames until none that is in flight can use it.
            data.Status = ImTextureStatus_WantDestroy;
            ++data.UnusedFrames;
        } else if (data.Status == ImTextureStatus_Destroyed) {
            // The backend has lost its device.
            data.Status = ImTextureStatus_WantCreate;
        }
        // One that was let go during this frame may still be drawn in it.
        data.WantDestroyNextFrame = texture.use_count() == 1;
        ImGui::GetPlatformIO().Textures.push_back(&data);
    }
}

}  // namespace ima2ui::media
