#pragma once

#include <ima2ui/renderer.hpp>
#include <ima2ui/text.hpp>

#include <unordered_set>

#include "protocol/client/client_access.hpp"
#include "protocol/client/interaction.hpp"
#include "renderer/imgui/imgui_bridge.hpp"
#include "renderer/tree/instance.hpp"

namespace ima2ui::detail {

/// Integers for ImGui's id stack, so that no text of an agent's is ever hashed. They are reused, because ImGui never
/// frees the child window of an id.
class IdPool {
public:
    int take();
    void give_back(int id) { free_.push_back(id); }

private:
    std::vector<int> free_;
    int last_ = 0;
};

/// What has changed since the instances were last refreshed.
struct Changes {
    bool components = false;
    bool view_state = false;
    bool theme = false;
    /// The user's edits move no item, even if they change what it is known by.
    bool by_user = false;
    /// Only while the instances below it are refreshed: one that they may have read by `Node::ancestor`.
    bool ancestor = false;
    /// Nothing but the data has changed, so a row whose item is the same may need no look.
    bool is_only_data = false;
    /// Where components are all that has changed: their ids, and those of all components above them. No other
    /// instance need be looked at, so a tree that arrives piece by piece costs linear time.
    const std::unordered_set<std::string_view>* only = nullptr;
};

/// What passes down the tree while it is drawn.
struct Pen {
    Visible visible;
    ImU32 ink = 0;
    bool is_label = false;
};

/// A dialog that was open on the last frame.
struct OpenDialog {
    int owner_id = 0;
    /// Where the focus goes when it closes.
    ImGuiID opener_window = 0;
};

/// The action of a field whose edit has not ended.
struct OwedAction {
    /// Only compared, since it may be gone.
    const Instance* field = nullptr;
    Interaction interaction;
    bool was_drawn = true;
};

/// One surface, as one renderer shows it.
struct SurfaceView {
    SurfaceView(const ClientAccess& access, const RendererOptions& renderer_options, IdPool& pool,
                std::uint64_t surface_created)
        : client(access), options(renderer_options), ids(pool), created(surface_created) {}

    const ClientAccess& client;
    const RendererOptions& options;
    IdPool& ids;
    std::uint64_t created;

    /// A snapshot, so that a host's widget may change the client while it is drawn.
    Surface surface;
    Theme host_theme;
    Theme theme;
    TextBlock agent_name;
    Changes changes;
    bool has_stale_instances = false;
    /// The data model as the user's last edits left it, until the instances have seen it.
    Value edited_model;
    /// A binding has called a function that answers later, which can change it at any revision.
    bool has_awaited_answers = false;
    std::size_t instance_count = 0;
    /// Bytes of text that the widget being updated has asked for.
    std::size_t text_taken = 0;
    Scope root_scope;
    std::unique_ptr<Instance> root;
    /// What a widget reads in place of a child that does not exist.
    std::unique_ptr<Instance> nobody;

    /// From the last layout.
    ImVec2 size;
    Point origin;
    std::vector<Group*> dialogs;
    std::vector<OpenDialog> open_dialogs;

    /// For the window that is being arranged: how far it is scrolled, and how far it must move to keep its anchor.
    Point scrolled;
    Point shift;
    /// Keys are moving the focus, so controls out of view take part too.
    bool is_navigating = false;
    FocusWatch focus;
    Pen pen;
    /// The innermost instance whose widget is drawing.
    const Instance* drawing = nullptr;
    std::size_t drawn = 0;
    /// All that it drew last was `Widget::is_still`, and went into one window.
    bool is_still = false;
    /// Grows whenever the instances are refreshed.
    std::uint64_t refreshes = 0;
    /// Since it was last drawn.
    double layout_seconds = 0;
    std::size_t triggers = 0;

    /// The instance whose accessibility label is under the mouse or has the focus.
    Instance* pointed = nullptr;
    Value tooltip_text;
    double tooltip_since = 0;
    TextBlock tooltip;

    std::vector<Interaction> interactions;
    std::vector<OwedAction> owed_actions;
};

/// Takes the surface's changes and the theme's. False if there is nothing to show. Widgets may change the client, so
/// `surface` may be gone afterwards. In these three, the client's callbacks wait.
bool update(SurfaceView& view, const Surface& surface, const Theme& host_theme);
/// Measures and arranges what has changed, for the part that can be seen. Returns how far the window must scroll.
double lay_out(SurfaceView& view, const Room& room, const Visible& visible, float window_height);
/// Lays it out and draws it at the cursor.
void draw(SurfaceView& view, const Room& room);

/// Gives an instance its ImGui id, if it has none yet.
int imgui_id(Instance& instance);

}  // namespace ima2ui::detail
