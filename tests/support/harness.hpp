#pragma once

#include <ima2ui/ima2ui.hpp>

#include "src/app/session_setup.hpp"
#include "tests/support/files.hpp"

namespace ima2ui::test {

struct HarnessOptions {
    app::Settings settings{};
    /// Basic, if there is none.
    std::vector<CatalogDefinition> catalogs{};
    RendererOptions renderer{};
};

/// A client and a renderer in an ImGui window without a display. Clicks and keys go through ImGui's input queue.
class Harness {
public:
    explicit Harness(const HarnessOptions& options = {});

    /// Each of these applies messages and then draws a frame. The first takes a stream's text, steps included.
    void send(std::string_view stream);
    /// Sends JSON for the surface "s", which is created with the first catalog if need be.
    void show(std::string_view components, std::string_view data = "");
    void write(std::string_view path, const Value& value);

    void frame(int count = 1);
    /// Runs on each of `frame`'s frames after the surfaces, as the rest of a host's window.
    std::function<void()> host_ui;

    /// These scroll to the component first, and fail the test if it cannot be reached.
    void click(std::string_view id, std::string_view scope = "", std::size_t part = 0);
    void type(std::string_view id, std::string_view text, std::string_view scope = "");

    /// These go wherever the focus or the mouse is. Points are on the screen.
    void press(ImGuiKeyChord chord);
    void type_more(const std::string& text);
    void move_mouse(ImVec2 point);
    void hold_mouse(bool is_down);
    void click_at(ImVec2 point);
    void wheel(float lines);

    /// Where a component is on the screen, or nothing if it is not laid out.
    std::optional<Rect> find(std::string_view id, std::string_view scope = "");
    /// Fails the test if it is not.
    Rect rect(std::string_view id, std::string_view scope = "");
    /// Of the first surface.
    const Value& data();
    detail::SurfaceView& view();
    Value dump(bool layout = false);
    std::vector<Action> actions() const;
    /// True if a diagnostic has this in its message.
    bool has_problem(std::string_view words) const;

    Client& client() { return session.client(); }
    headless::Stage& stage() { return session.stage(); }
    headless::Session session;

private:
    void play(const headless::UserStep& step);

    std::string catalog_id_;
};

}  // namespace ima2ui::test
