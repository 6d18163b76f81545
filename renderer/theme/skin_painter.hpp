#pragma once

// What a Renderer does with a Skin.

#include <ima2ui/media.hpp>
#include <ima2ui/skin.hpp>

#include "renderer/imgui/imgui_fonts.hpp"

namespace ima2ui::detail {

/// ImGui has the skin's style meanwhile. Null leaves the host's.
class WithSkin : Scoped {
public:
    explicit WithSkin(const Skin* skin);

private:
    std::optional<WithStyle> style_;
};

/// Sets the tokens that a style cannot carry.
void apply_skin(const Skin& skin, Theme& theme);

class SkinPainter {
public:
    /// False if the skin has nothing for that part, or its picture has not loaded.
    bool paint(const Skin& skin, const MediaHooks& media, const SkinPaint& what);
    /// Why a picture has failed, once.
    std::string take_problem() { return std::exchange(problem_, {}); }

private:
    /// Each is asked for once a frame, since its URL may be the whole file.
    struct Asked {
        int frame = -1;
        Picture picture;
        bool is_reported = false;
    };

    const Skin* skin_ = nullptr;
    std::vector<Asked> asked_;
    std::string problem_;
};

}  // namespace ima2ui::detail
