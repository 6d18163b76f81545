#include "tests/src/c/game.hpp"

namespace ima2ui::test {
namespace {

Value rect_in(const Value& node, std::string_view id) {
    if (node["id"] == id) return node["rect"];
    for (const Value& child : node["children"].items()) {
        if (Value rect = rect_in(child, id); rect.is_defined()) return rect;
    }
    return {};
}

void keep_message(void* user, const ima2ui_message* message) {
    Game& game = *static_cast<Game*>(user);
    game.messages.push_back(json(string_of(message->json)));
    if (message->action_name.length == 0) return;
    game.actions.push_back(string_of(message->action_name) + " " + string_of(message->action_context));
    if (game.after_action) game.after_action();
}

}  // namespace

void ok(ima2ui_status status) {
    if (status != IMA2UI_OK) FAIL(last_error());
}

std::string surface_with(std::string_view components, std::string_view data, std::string_view catalog_id) {
    if (catalog_id.empty()) catalog_id = "https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json";
    const Value body = Value::object(
        {{"surfaceId", "s"}, {"catalogId", catalog_id}, {"components", json(components)}, {"dataModel", json(data)}});
    return Value::object({{"version", "v1.0"}, {"createSurface", body}}).json() + "\n";
}

std::string form() {
    return surface_with(R"([
      {"id": "root", "component": "Column", "children": ["name", "save"]},
      {"id": "name", "component": "TextField", "label": "Name", "value": {"path": "/name"}},
      {"id": "save", "component": "Button", "child": "label",
       "action": {"event": {"name": "save", "context": {"name": {"path": "/name"}}}}},
      {"id": "label", "component": "Text", "text": "Save"}])",
                        R"({"name": ""})");
}

Game::Game(ima2ui_client_options client_options, ima2ui_view_options view_options) {
    client_options.size = sizeof(client_options);
    client_options.on_message = keep_message;
    client_options.on_diagnostic = [](void* user, const ima2ui_diagnostic* problem) {
        static_cast<Game*>(user)->problems.push_back(string_of(problem->code) + ": " + string_of(problem->message));
    };
    client_options.user = this;
    ok(ima2ui_client_create(&client_options, &client));
    view_options.size = sizeof(view_options);
    ok(ima2ui_view_create(client, &view_options, &view));
}

void Game::show(const std::string& stream) {
    stream_ = stream;
    ok(ima2ui_client_post(client, text(stream)));
    ok(ima2ui_client_finish(client));
    for (std::int32_t has_more = 1; has_more != 0;) ok(ima2ui_client_update(client, 0, &has_more));
    frames(3);
}

std::uint32_t Game::frames(int count) {
    std::uint32_t flags = 0;
    for (int i = 0; i < count && view != nullptr; ++i) {
        frame = {.size = sizeof(frame)};
        ok(ima2ui_client_update(client, 0, nullptr));
        ok(ima2ui_view_frame(view, width, height, scale, time += 1.0 / 60, &frame));
        graphics.apply_updates(frame);
        flags |= frame.flags;
    }
    return flags;
}

void Game::click_at(float x, float y) {
    ok(ima2ui_view_mouse_move(view, x, y));
    frames(2);
    ok(ima2ui_view_mouse_button(view, IMA2UI_BUTTON_LEFT, 1));
    ok(ima2ui_view_mouse_button(view, IMA2UI_BUTTON_LEFT, 0));
    frames(4);
}

void Game::click(std::string_view component_id) {
    const ima2ui_headless_options options{.size = sizeof(options), .width = static_cast<float>(width)};
    ima2ui_headless* twin = nullptr;
    ima2ui_text dump{};
    ok(ima2ui_headless_create(&options, &twin));
    ok(ima2ui_headless_load(twin, text(stream_)));
    ok(ima2ui_headless_dump(twin, IMA2UI_DUMP_LAYOUT, &dump));
    const Value rect = rect_in(json(string_of(dump))["surfaces"][0]["root"], component_id);
    ok(ima2ui_headless_destroy(twin));
    REQUIRE(rect.is_array());
    // Past the margin, and below a field's label.
    click_at(static_cast<float>(12 + rect[0].number() + 20),
             static_cast<float>(12 + rect[1].number() + rect[3].number() - 10));
}

void Game::press(ima2ui_key key) {
    ok(ima2ui_view_key(view, key, 1));
    ok(ima2ui_view_key(view, key, 0));
    frames(4);
}

void Game::press_with_ctrl(ima2ui_key key) {
    ok(ima2ui_view_key(view, IMA2UI_KEY_CTRL, 1));
    press(key);
    ok(ima2ui_view_key(view, IMA2UI_KEY_CTRL, 0));
    frames(2);
}

std::string Game::read(std::string_view path) const {
    ima2ui_text value{};
    ok(ima2ui_client_read(client, text("s"), text(path), &value));
    return string_of(value);
}

Image Game::pixels() const {
    Image image{width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height * 4)};
    ok(ima2ui_view_pixels(view, image.rgba.data(), image.rgba.size()));
    return image;
}

}  // namespace ima2ui::test
