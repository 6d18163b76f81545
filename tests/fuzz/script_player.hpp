#pragma once

// A script is JSON Lines: an agent's messages, and between them what a user and a host do.
//   {"at": [n, x, y], "does": "click"}  In the nth control on the screen, at these fractions of its size. With null
//                                       for n, of the display's. Also "point", "hold", "double" and "menu".
//   {"key": "Tab", "ctrl": true, "shift": true}   {"type": "text"}   {"wheel": [x, y]}
//   {"display": [width, height], "font": size, "bounded": true}
//   {"host": "panel"}                   Or "overlay" or "inspector". "reload" saves and restores the state, and
//                                       "forget" replaces the renderer.
// Anything else is a message.

#include <ima2ui/inspector.hpp>
#include <ima2ui/overlay.hpp>

#include "tests/fuzz/window.hpp"

namespace ima2ui::fuzz {

/// A host that shows a client, with made-up pictures and players.
class ScriptPlayer {
public:
    explicit ScriptPlayer(Client& client);

    /// Draws one frame or more.
    void play(const Value& line);
    const ImDrawData& frame();

private:
    enum class Host : std::uint8_t { panel, overlay, inspector };

    void use_mouse(const Value& at, std::string_view what);
    void press(const Value& line);
    void set_display(const Value& line);
    void change_host(std::string_view name);

    Client& client_;
    Window window_;
    std::optional<Renderer> renderer_;
    std::optional<Overlay> overlay_;
    std::optional<Inspector> inspector_;
    Host host_ = Host::panel;
    bool is_bounded_ = false;
};

/// Draws a client's surfaces, and uses their first few controls.
void draw_and_poke(Client& client);

}  // namespace ima2ui::fuzz
