#pragma once

#include <catch2/catch_test_macros.hpp>

#include <functional>

#include "tests/src/c/graphics.hpp"
#include "tests/support/files.hpp"

namespace ima2ui::test {

inline ima2ui_text text(std::string_view given) { return {given.data(), given.size()}; }
inline std::string string_of(ima2ui_text given) { return {given.data, given.length}; }
inline std::string last_error() { return string_of(ima2ui_last_error()); }
inline bool error_has(std::string_view part) { return last_error().find(part) != std::string::npos; }
/// Fails the test with the library's reason.
void ok(ima2ui_status status);

/// One message that makes the surface "s".
std::string surface_with(std::string_view components, std::string_view data = "{}", std::string_view catalog_id = "");
/// It has the field "name" at /name, and the button "save", whose action has that name.
std::string form();

/// A host with a client and one view, which keeps what they give it.
class Game {
public:
    explicit Game(ima2ui_client_options client_options = {}, ima2ui_view_options view_options = {});
    ~Game() { ima2ui_client_destroy(client); }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    void show(const std::string& stream);
    /// Gives the flags of all of them.
    std::uint32_t frames(int count = 1);
    void click_at(float x, float y);
    /// In a panel that shows the last stream.
    void click(std::string_view component_id);
    void press(ima2ui_key key);
    void press_with_ctrl(ima2ui_key key);
    std::string read(std::string_view path) const;
    Image pixels() const;
    Image triangles() const { return graphics.draw(frame, width, height); }

    ima2ui_client* client = nullptr;
    ima2ui_view* view = nullptr;
    int width = 320;
    int height = 200;
    float scale = 1;
    double time = 0;
    ima2ui_frame frame{};
    Graphics graphics;
    /// Each as "name context".
    std::vector<std::string> actions;
    std::vector<Value> messages;
    std::vector<std::string> problems;
    std::function<void()> after_action;

private:
    std::string stream_;
};

}  // namespace ima2ui::test
