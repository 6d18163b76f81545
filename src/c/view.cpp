#include "src/c/view.hpp"

#include <algorithm>

#include "renderer/imgui/imgui_bridge.hpp"
#include "src/standalone/playthrough.hpp"

namespace ima2ui::c {
namespace {

ima2ui_cursor current_cursor() {
    switch (ImGui::GetMouseCursor()) {
        case ImGuiMouseCursor_TextInput: return IMA2UI_CURSOR_TEXT;
        case ImGuiMouseCursor_Hand: return IMA2UI_CURSOR_HAND;
        case ImGuiMouseCursor_ResizeEW: return IMA2UI_CURSOR_RESIZE_ACROSS;
        case ImGuiMouseCursor_ResizeNS: return IMA2UI_CURSOR_RESIZE_UP_DOWN;
        default: return IMA2UI_CURSOR_ARROW;
    }
}

void describe_input(ima2ui_frame& frame) {
    if (ImGui::GetIO().WantCaptureMouse) frame.flags |= IMA2UI_FRAME_WANTS_MOUSE;
    if (detail::focused_window() != 0) frame.flags |= IMA2UI_FRAME_WANTS_KEYS;
    frame.cursor = current_cursor();
    const std::optional<Rect> caret = detail::caret();
    if (!caret) return;
    frame.flags |= IMA2UI_FRAME_WANTS_TEXT;
    frame.caret_x = caret->x;
    frame.caret_y = caret->y;
    frame.caret_height = caret->height;
}

}  // namespace

View::Parts::Parts(View& view)
    : gui(view.setup_.look),
      media(view.setup_.media),
      renderer(*view.client_, {.fonts = gui.faces(), .media = view.hooks_over(media.hooks()), .skin = gui.skin()}) {
    detail::use_clipboard(view);
    detail::leave_windows_to_host();
    if (view.options_.placement != IMA2UI_PANEL) overlay.emplace(renderer, view.surface_id_);
}

View::View(const ClientObject& client, const ima2ui_view_options& options)
    : client_(client.client),
      options_(options),
      surface_id_(utf8_of(options.surface_id, "The surface's id")),
      setup_(options.look, client.locale) {
    require_flags(options.flags, IMA2UI_VIEW_NO_BACKGROUND | IMA2UI_VIEW_PASSIVE, "The view's options struct");
    require_within(options.placement, IMA2UI_PANEL, IMA2UI_OVERLAY_BOTTOM_RIGHT, "The placement");
    if (options.placement != IMA2UI_PANEL && surface_id_.empty()) reject("An overlay", "needs a surface's id");
    parts_.emplace(*this);
}

void View::add_input(InputQueue::Event event) {
    if ((options_.flags & IMA2UI_VIEW_PASSIVE) == 0) input_.push(std::move(event));
}

void View::set_scale(float scale) {
    if (std::exchange(setup_.look.scale, scale) == scale && parts_) return;
    if (imgui_manages_textures) {
        parts_->gui.make_current();
        return parts_->gui.set_look(setup_.look);
    }
    // An older ImGui has its fonts at one size.
    parts_.emplace(*this);
    lists_.resend_textures();
}

ima2ui_frame View::frame(ImVec2 size, float scale, double time) {
    lists_.before_frame();
    set_scale(scale);
    parts_->gui.make_current();
    parts_->gui.add_missing_glyphs();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = size;
    // ImGui needs time to pass, and repeats a held key for all of a long pause.
    io.DeltaTime = time_ ? static_cast<float>(std::clamp(time - *time_, 1e-6, 1.0)) : 1.0F / 60;
    time_ = time;
    pictures_.clear();

    ima2ui_frame frame{.size = sizeof(frame)};
    detail::prepare_without_backend();
    const std::optional<InputQueue::Focus> focus = input_.feed(io);
    ImGui::NewFrame();
    // ImGui gives it to a window of its own at first.
    if (ImGui::GetFrameCount() == 1 || (focus && !focus->is_given)) detail::clear_focus();
    parts_->overlay ? draw_overlay(frame) : draw_panel(frame, focus && focus->is_given);
    ImGui::Render();
    parts_->media.end_frame();

    describe_input(frame);
    if (lists_.take(pictures_)) frame.flags |= IMA2UI_FRAME_CHANGED;
    lists_.describe(frame);
    run_due();
    // The arrays of a view that a callback has destroyed go with this call.
    return is_alive() ? frame : ima2ui_frame{.size = sizeof(frame), .flags = IMA2UI_FRAME_CHANGED};
}

void View::draw_panel(ima2ui_frame& frame, bool takes_focus) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float scale = setup_.look.scale;
    const float margin = setup_.has_margin ? standalone::margin_for(size.x / scale, scale) : 0;
    const bool is_clear = (options_.flags & IMA2UI_VIEW_NO_BACKGROUND) != 0;
    headless::begin_whole_window("surfaces", margin,
                                 ImGuiWindowFlags_NoFocusOnAppearing | (is_clear ? ImGuiWindowFlags_NoBackground : 0));
    if (takes_focus && detail::focused_window() == 0) detail::take_focus();
    const Room room{.max_height = std::max(1.0F, size.y - 2 * margin)};
    if (surface_id_.empty()) {
        parts_->renderer.draw(room);
    } else {
        parts_->renderer.draw(surface_id_, room);
    }
    frame.content_height = headless::height_so_far(margin);
    ImGui::End();
}

void View::draw_overlay(ima2ui_frame& frame) {
    OverlayOptions options{.anchor = static_cast<Anchor>(options_.placement - IMA2UI_OVERLAY_TOP_LEFT),
                           .is_interactive = (options_.flags & IMA2UI_VIEW_PASSIVE) == 0};
    const float scale = setup_.has_margin ? setup_.look.scale : 0;
    options.margin = {options.margin.x * scale, options.margin.y * scale};
    if ((options_.flags & IMA2UI_VIEW_NO_BACKGROUND) != 0) options.panel_opacity = 0;
    const OverlayStatus status = parts_->overlay->draw(options);
    if (status.wants_to_close) frame.flags |= IMA2UI_FRAME_WANTS_TO_CLOSE;
    if (status.rect) frame.content_height = status.rect->height;
}

void View::draw_pixels(std::span<std::uint8_t> rgba) {
    if (!parts_ || !time_) throw Failure(IMA2UI_ERROR_REFUSED, "The view has had no frame yet.");
    parts_->gui.make_current();
    const ImDrawData& frame = *ImGui::GetDrawData();
    const auto needed =
        static_cast<std::size_t>(frame.DisplaySize.x) * static_cast<std::size_t>(frame.DisplaySize.y) * 4;
    if (rgba.size() != needed) reject("The length", "must be " + std::to_string(needed) + " for the last frame");
    headless::rasterize_rgba(frame, rgba, [&](const ImDrawCmd& command) {
        const detail::CommandTexture texture = detail::texture_of(command);
        if (!texture.is_foreign) return detail::pixels_of(command);
        const ima2ui_picture& picture = pictures_.at(texture.id - 1);
        if (picture.pixels == nullptr)
            throw Failure(IMA2UI_ERROR_REFUSED, "The frame shows the host's texture " +
                                                    std::to_string(picture.texture) +
                                                    ", which came without its pixels.");
        return detail::TexturePixels{picture.pixels, picture.width, picture.height};
    });
}

MediaHooks View::hooks_over(MediaHooks library) {
    if (options_.get_picture == nullptr) return library;
    library.picture = [this, ours = std::move(library.picture)](std::string_view url) {
        const std::optional<Picture> hosts = host_picture(url);
        return hosts ? *hosts : ours(url);
    };
    return library;
}

std::optional<Picture> View::host_picture(std::string_view url) {
    ima2ui_picture given{.size = sizeof(given)};
    if (const OnlyReading only_reading; is_alive()) options_.get_picture(options_.user, text_of(url_ = url), &given);
    if (given.state == IMA2UI_PICTURE_NOT_MINE) return std::nullopt;
    if (given.state == IMA2UI_PICTURE_LOADING) return Picture{.state = Picture::State::loading};
    if (given.state != IMA2UI_PICTURE_READY) return Picture{.problem = "The host could not load the picture."};
    if (given.width <= 0 || given.height <= 0) return Picture{.problem = "The host gave the picture no size."};

    if (given.u0 == 0 && given.v0 == 0 && given.u1 == 0 && given.v1 == 0) given.u1 = given.v1 = 1;
    // A host that draws only pixels has no textures to tell its pictures apart by.
    auto known = std::ranges::find(pictures_, std::pair(given.texture, given.pixels),
                                   [](const ima2ui_picture& one) { return std::pair(one.texture, one.pixels); });
    if (known == pictures_.end()) known = pictures_.insert(known, given);
    return Picture{.state = Picture::State::ready,
                   .texture = detail::foreign_texture(known - pictures_.begin() + 1),
                   .size = {static_cast<float>(given.width) * std::abs(given.u1 - given.u0),
                            static_cast<float>(given.height) * std::abs(given.v1 - given.v0)},
                   .uv_min = {given.u0, given.v0},
                   .uv_max = {given.u1, given.v1}};
}

const char* View::get() {
    if (options_.get_clipboard == nullptr || !is_alive()) return clipboard_.c_str();
    const OnlyReading only_reading;
    ima2ui_text text{};
    options_.get_clipboard(options_.user, &text);
    // There is no call to refuse.
    clipboard_ = as_valid_utf8({text.data, text.data != nullptr ? text.length : 0});
    std::erase(clipboard_, '\0');
    return clipboard_.c_str();
}

void View::set(const char* text) {
    clipboard_ = text;
    const OnlyReading only_reading;
    if (options_.set_clipboard != nullptr && is_alive()) options_.set_clipboard(options_.user, text_of(clipboard_));
}

}  // namespace ima2ui::c
