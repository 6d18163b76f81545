#include "samples/editor/editor.hpp"

#include <algorithm>

namespace sample {
namespace {

void begin_pane(const char* name, const ima2ui::Rect& rect, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(rect.min());
    ImGui::SetNextWindowSize({rect.width, rect.height});
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse);
}

Vec3 middle_of(const Prop& prop) {
    return prop.placement.position + Vec3{0, find_asset(prop.asset).size * prop.placement.scale * 0.4F, 0};
}

}  // namespace

Editor::Editor(EditorGraphics graphics, std::optional<ModelAccess> model)
    : graphics_(std::move(graphics)), model_access_(std::move(model)) {
    load_assistant({});
}

void Editor::load_assistant(const Assistant::Saved& saved) {
    assistant_.emplace(level_,
                       EditorHooks{.show_prop = [this](std::size_t prop) { show(prop); },
                                   .selected_prop = [this] { return selected_; },
                                   .mark_props = [this](std::vector<std::size_t> props) { marked_ = std::move(props); },
                                   .thumbnail = graphics_.thumbnail,
                                   .send_to_auditor = [this](const std::string& json) { auditor_.receive(json); },
                                   .fonts = graphics_.fonts},
                       model_access_, saved);
}

void Editor::show(std::size_t prop) {
    selected_ = prop;
    scrolls_to_selected_ = true;
    wanted_camera_.target = middle_of(level_.props()[prop]);
    wanted_camera_.distance = 30;
}

void Editor::frame() {
    assistant_->client().post(auditor_.take_output());
    assistant_->client().update();

    draw_toolbar();
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float top = ImGui::GetFrameHeight();
    const float left = 12 * ImGui::GetFontSize();
    const float right = 22 * ImGui::GetFontSize();
    begin_pane("Outliner", {0, top, left, display.y - top});
    draw_outliner();
    ImGui::End();

    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    begin_pane("Viewport", {left, top, display.x - left - right, display.y - top}, ImGuiWindowFlags_NoDecoration);
    ImGui::PopStyleVar();
    draw_viewport();
    ImGui::End();

    begin_pane("Assistant", {display.x - right, top, right, display.y - top});
    draw_assistant();
    ImGui::End();
}

void Editor::draw_assistant() {
    if (!ImGui::BeginTabBar("assistant")) return;
    if (ImGui::BeginTabItem("Chat")) {
        assistant_->chat().draw();
        ImGui::EndTabItem();
    }
    if (ImGui::BeginTabItem("Audit")) {
        assistant_->draw_audit();
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

void Editor::draw_toolbar() {
    bool undoes = ImGui::Shortcut(ImGuiMod_Ctrl | ImGuiKey_Z, ImGuiInputFlags_RouteGlobal);
    bool reloads = ImGui::Shortcut(ImGuiKey_F5, ImGuiInputFlags_RouteGlobal);
    if (ImGui::BeginMainMenuBar()) {
        undoes = ImGui::MenuItem("Undo (Ctrl+Z)", nullptr, false, level_.can_undo()) || undoes;
        reloads = ImGui::MenuItem("Reload the assistant (F5)") || reloads;
        ImGui::TextDisabled("Drag to orbit, scroll to zoom");
        ImGui::EndMainMenuBar();
    }
    if (undoes && level_.can_undo()) {
        level_.undo();
        assistant_->follow_level();
    }
    if (reloads) load_assistant(assistant_->save());
}

void Editor::draw_outliner() {
    const float row_height = ImGui::GetTextLineHeightWithSpacing();
    if (std::exchange(scrolls_to_selected_, false)) {
        ImGui::SetScrollY(static_cast<float>(*selected_) * row_height - ImGui::GetWindowHeight() / 2);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(level_.props().size()), row_height);
    while (clipper.Step()) {
        for (auto i = static_cast<std::size_t>(clipper.DisplayStart); std::cmp_less(i, clipper.DisplayEnd); ++i) {
            const Prop& prop = level_.props()[i];
            ImGui::Image(graphics_.thumbnail(find_asset(prop.asset)).texture,
                         {ImGui::GetFontSize(), ImGui::GetFontSize()});
            ImGui::SameLine();
            if (!ImGui::Selectable(prop.name.c_str(), selected_ == i)) continue;
            show(i);
            scrolls_to_selected_ = false;
        }
    }
}

void Editor::draw_viewport() {
    const ImGuiIO& io = ImGui::GetIO();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = ImGui::GetContentRegionAvail();
    if (size.x < 1 || size.y < 1) return;
    ImGui::InvisibleButton("view", size);
    if (ImGui::IsItemActive()) {
        camera_.yaw -= io.MouseDelta.x / 200;
        camera_.pitch = std::clamp(camera_.pitch + io.MouseDelta.y / 200, 0.1F, 1.5F);
    }
    if (ImGui::IsItemHovered()) {
        wanted_camera_.distance = std::clamp(wanted_camera_.distance * std::pow(0.85F, io.MouseWheel), 8.0F, 250.0F);
    }
    const float ease = 1 - std::exp(-10 * io.DeltaTime);
    camera_.target = camera_.target + (wanted_camera_.target - camera_.target) * ease;
    camera_.distance = std::lerp(camera_.distance, wanted_camera_.distance, ease);

    const ima2ui::Rect view{corner.x, corner.y, size.x, size.y};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddImage(graphics_.draw_level(level_, camera_, size), view.min(), view.max());
    const auto ring = [&](std::size_t index, ImU32 color) {
        const Vec3 middle = middle_of(level_.props()[index]);
        const std::optional<ImVec2> point = camera_.project(middle, view);
        if (point) list.AddCircle(*point, 2.4F * size.y / length(middle - camera_.eye()), color, 0, 2);
    };
    for (const std::size_t index : marked_) ring(index, rgb(0xFFD166));
    if (selected_) ring(*selected_, IM_COL32_WHITE);
}

}  // namespace sample
