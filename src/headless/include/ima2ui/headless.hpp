#pragma once

#include <ima2ui/renderer.hpp>

namespace ima2ui {

struct HeadlessOptions {
    /// Its callbacks are called, besides what `Headless` keeps.
    ClientOptions client{};
    RendererOptions renderer{};
    /// Of the window, in pixels. Without a height, surfaces are as tall as they need.
    float width = 480;
    std::optional<float> height{};
    /// Runs once in the new ImGui context, to set a style and add fonts. It stands in for `renderer.fonts`.
    std::function<Fonts()> set_up_imgui{};
};

struct DumpOptions {
    /// Gives each node that is laid out its `rect`.
    bool layout = false;
};

/// A client and a renderer in a window without a display, for tests. It has an ImGui context of its own, which is
/// current only during its calls.
class Headless {
public:
    explicit Headless(HeadlessOptions options);
    ~Headless();
    Headless(const Headless&) = delete;
    Headless& operator=(const Headless&) = delete;

    /// Plays one whole turn of an agent, in any form that `Client::post` reads, with the steps in it, or a recording.
    /// Then it draws a frame.
    void load(std::string_view stream);
    /// Plays a user's step, such as `{"click": "save"}`, given as an object or as JSON text. Or checks an
    /// expectation. False if it cannot be played or does not hold, and then the reason is among the problems.
    bool step(const Value& step);
    /// Updates the client and draws a frame. `inside` runs after the surfaces, and may queue ImGui's input events.
    void frame(const std::function<void()>& inside = {});
    /// What `ima2ui dump` prints: each surface's data and resolved components, and the outbound messages.
    Value dump(DumpOptions options = {});

    /// All so far.
    const std::vector<Diagnostic>& problems() const;
    const std::vector<Outbound>& outbound() const;
    Client& client();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace ima2ui
