#pragma once

#include "samples/editor/assistant.hpp"
#include "samples/editor/audit_agent.hpp"

namespace sample {

/// What needs a graphics card.
struct EditorGraphics {
    std::function<ImTextureRef(const Level&, const Camera&, ImVec2 size)> draw_level;
    std::function<ima2ui::Picture(const Asset&)> thumbnail;
    ima2ui::Fonts fonts{};
};

/// A level editor: an outliner, a viewport and an assistant with a chat and an audit.
class Editor {
public:
    /// Without a model, a script answers in the chat.
    explicit Editor(EditorGraphics graphics, std::optional<ModelAccess> model = {});

    /// Between ImGui's `NewFrame` and `Render`.
    void frame();

    const Level& level() const { return level_; }
    const std::vector<std::size_t>& marked() const { return marked_; }
    std::optional<std::size_t> selected() const { return selected_; }
    Assistant& assistant() { return *assistant_; }

private:
    void load_assistant(const Assistant::Saved& saved);
    void draw_assistant();
    void show(std::size_t prop);
    void draw_toolbar();
    void draw_outliner();
    void draw_viewport();

    EditorGraphics graphics_;
    Level level_;
    Camera camera_{.distance = 62};
    Camera wanted_camera_ = camera_;
    std::optional<std::size_t> selected_;
    bool scrolls_to_selected_ = false;
    std::vector<std::size_t> marked_;
    AuditAgent auditor_;
    std::optional<ModelAccess> model_access_;
    std::optional<Assistant> assistant_;
};

}  // namespace sample
