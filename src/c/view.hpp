#pragma once

#include <ima2ui/overlay.hpp>

#include "src/c/draw_lists.hpp"
#include "src/c/input_queue.hpp"
#include "src/c/objects.hpp"
#include "src/standalone/look.hpp"

namespace ima2ui::c {

/// A renderer in an ImGui context of its own. Its functions make that context current, and leave it so.
class View final : private detail::Clipboard {
public:
    using Handle = ima2ui_view;
    static constexpr Kind kind = Kind::view;

    View(const ClientObject& client, const ima2ui_view_options& options);

    void add_input(InputQueue::Event event);
    ima2ui_frame frame(ImVec2 size, float scale, double time);
    void draw_pixels(std::span<std::uint8_t> rgba);
    void resend_textures() { lists_.resend_textures(); }

    Busy busy;
    /// To tell whether a callback has destroyed it.
    const ima2ui_view* handle = nullptr;

private:
    /// All that belongs to one context.
    struct Parts {
        explicit Parts(View& view);
        ~Parts() { gui.make_current(); }

        standalone::Gui gui;
        MediaLibrary media;
        Renderer renderer;
        std::optional<Overlay> overlay;
    };

    bool is_alive() const { return find_handle(kind, handle) != nullptr; }
    void set_scale(float scale);
    void draw_panel(ima2ui_frame& frame, bool takes_focus);
    void draw_overlay(ima2ui_frame& frame);
    MediaHooks hooks_over(MediaHooks library);
    std::optional<Picture> host_picture(std::string_view url);
    const char* get() override;
    void set(const char* text) override;

    std::shared_ptr<Client> client_;
    /// Its pointers to text and to the look are not used after the constructor.
    ima2ui_view_options options_;
    std::string surface_id_;
    LookSetup setup_;
    std::optional<Parts> parts_;
    DrawLists lists_;
    /// Those of the host's that the last frame asked for.
    std::vector<ima2ui_picture> pictures_;
    std::string url_;
    std::string clipboard_;
    std::optional<double> time_;
    InputQueue input_;
};

}  // namespace ima2ui::c
