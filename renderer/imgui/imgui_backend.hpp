#pragma once

// What ImGui asks of its backends, for a view whose host knows nothing of ImGui. All is about the current context.

#include <ima2ui/layout.hpp>

#include <optional>
#include <vector>

#include "renderer/imgui/imgui_host.hpp"

namespace ima2ui::detail {

struct TextureRequest {
    enum class Kind : std::uint8_t { create, update, destroy };

    Kind kind = Kind::create;
    std::uint64_t id = 0;
    /// All of the texture, as RGBA, until the next frame.
    TexturePixels pixels{};
    /// The part that has changed.
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// Takes the requests of the frame that has been rendered, and tells ImGui that they are met.
class TextureRequests {
public:
    /// They last until the next call.
    std::span<const TextureRequest> take();
    /// The next `take` creates each texture that there is.
    void start_over() { wants_all_ = true; }

private:
    std::vector<TextureRequest> requests_;
    std::uint64_t last_id_ = 0;
    bool wants_all_ = true;
};

/// A texture that is not ImGui's, under a number from 1 on.
TextureRef foreign_texture(std::size_t number);

/// The id of a TextureRequest, or the number of a foreign texture.
struct CommandTexture {
    std::uint64_t id = 0;
    bool is_foreign = false;
};
CommandTexture texture_of(const ImDrawCmd& command);

class Clipboard {
public:
    Clipboard() = default;
    virtual ~Clipboard() = default;
    Clipboard(const Clipboard&) = delete;
    Clipboard& operator=(const Clipboard&) = delete;

    /// It must last until the next call.
    virtual const char* get() = 0;
    virtual void set(const char* text) = 0;
};

/// It must outlive the context.
void use_clipboard(Clipboard& clipboard);
/// With one window there is nothing for Ctrl+Tab or the gamepad to switch to, and the system's input method is the
/// host's to place.
void leave_windows_to_host();
/// On the last frame, if a field was being typed in.
std::optional<Rect> caret();
/// Ends an edit, closes popups, and leaves no window with the focus.
void clear_focus();

}  // namespace ima2ui::detail
