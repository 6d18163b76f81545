#pragma once

// Textures that ImGui's renderer backend creates, updates and destroys for us, whatever its graphics API.

#include <ima2ui/imgui_version.hpp>

#include "src/media/bitmap.hpp"

#include <memory>

namespace ima2ui::media {

static_assert(imgui_manages_textures,
              "ima2ui::media needs Dear ImGui 1.92. With an older one, give MediaHooks of your own.");

class Texture {
public:
    explicit Texture(Bitmap bitmap);
    ~Texture();
    Texture(const Texture&) = delete;
    Texture& operator=(const Texture&) = delete;

    ImTextureRef ref() { return data_.GetTexRef(); }
    bool has_size_of(const Bitmap& bitmap) const {
        return bitmap.width == data_.Width && bitmap.height == data_.Height;
    }
    /// Shows other pixels of the same size, and leaves the old ones in `bitmap`.
    void exchange(Bitmap& bitmap);

private:
    friend class Textures;

    /// ImGui borrows the pixels, which spares the frame a copy.
    Bitmap bitmap_;
    ImTextureData data_;
};

class Textures {
public:
    Textures() = default;
    ~Textures();
    Textures(const Textures&) = delete;
    Textures& operator=(const Textures&) = delete;

    /// It is destroyed some frames after the caller has let go of it.
    std::shared_ptr<Texture> add(Bitmap bitmap);
    /// ImGui makes its list anew in each `Render`, so ours are added after that.
    void submit();

private:
    std::vector<std::shared_ptr<Texture>> textures_;
};

}  // namespace ima2ui::media
