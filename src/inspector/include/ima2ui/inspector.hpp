#pragma once

#include <ima2ui/renderer.hpp>

namespace ima2ui {

namespace inspector {
class Workbench;
}

struct InspectorOptions {
    /// For the preview. Its fonts also serve the inspector's own text.
    RendererOptions renderer{};
    /// Stores an export under a suggested file name, and says where. Without it, exports go to the clipboard.
    std::function<Result<std::string>(std::string_view name, std::string_view text)> save{};
};

/// A debugger for a client: a timeline of all that goes through it from now on, and its surfaces at any point of that.
/// Use it on the client's thread and in one ImGui context. The client must outlive it.
class Inspector {
public:
    explicit Inspector(Client& client, InspectorOptions options = {});
    ~Inspector();
    Inspector(const Inspector&) = delete;
    Inspector& operator=(const Inspector&) = delete;

    /// Shows it in a window of its own, as `ImGui::ShowMetricsWindow` does.
    void show(bool* open = nullptr);
    /// Fills what is left of the current window instead.
    void draw();

private:
    friend class inspector::Workbench;
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace ima2ui
