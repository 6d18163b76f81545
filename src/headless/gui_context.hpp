#pragma once

#include <ima2ui/renderer.hpp>

namespace ima2ui::headless {

/// An ImGui context that saves no settings. It is current from its making until another is made so.
class GuiContext {
public:
    GuiContext() {
        make_current();
        ImGui::GetIO().IniFilename = nullptr;
        ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
    }
    virtual ~GuiContext() { ImGui::DestroyContext(context_); }
    GuiContext(const GuiContext&) = delete;
    GuiContext& operator=(const GuiContext&) = delete;

    void make_current() const { ImGui::SetCurrentContext(context_); }
    /// For `RendererOptions::fonts`.
    const Fonts& faces() const { return faces_; }
    void set_faces(const Fonts& faces) { faces_ = faces; }
    /// In place of `RendererOptions::skin`, unless it is null.
    const Skin* skin() const { return skin_; }
    void set_skin(const Skin* skin) { skin_ = skin; }
    /// Between frames: loads the characters that the last frame lacked, if it can.
    virtual void add_missing_glyphs() {}

private:
    ImGuiContext* context_ = ImGui::CreateContext();
    Fonts faces_;
    const Skin* skin_ = nullptr;
};

/// Makes the context that is current now current again, at the end of a scope.
class RestoreContext {
public:
    RestoreContext() = default;
    ~RestoreContext() { ImGui::SetCurrentContext(before_); }
    RestoreContext(const RestoreContext&) = delete;
    RestoreContext& operator=(const RestoreContext&) = delete;

private:
    ImGuiContext* before_ = ImGui::GetCurrentContext();
};

}  // namespace ima2ui::headless
