#include "tests/src/c/game.hpp"

namespace ima2ui::test {
namespace {

struct Window {
    explicit Window(const std::string& stream) {
        ok(ima2ui_headless_create(nullptr, &handle));
        ok(ima2ui_headless_load(handle, text(stream)));
        ok(ima2ui_headless_finish(handle));
    }
    ~Window() { ima2ui_headless_destroy(handle); }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    ima2ui_status step(std::string_view written) const { return ima2ui_headless_step(handle, text(written)); }
    std::string get(ima2ui_status (*call)(ima2ui_headless*, ima2ui_text*)) const {
        ima2ui_text given{};
        ok(call(handle, &given));
        return string_of(given);
    }

    ima2ui_headless* handle = nullptr;
};

}  // namespace

TEST_CASE("a test in C types, clicks and expects") {
    const Window window(form());
    CHECK(window.step(R"({"type": "name", "text": "Ada"})") == IMA2UI_OK);
    CHECK(window.step(R"({"click": "save"})") == IMA2UI_OK);
    CHECK(window.step(R"({"expectData": "/name", "value": "Ada"})") == IMA2UI_OK);
    CHECK(json(window.get(ima2ui_headless_outbound))[0]["action"]["context"]["name"] == "Ada");

    CHECK(window.step(R"({"expectData": "/name", "value": "Bob"})") == IMA2UI_ERROR_REFUSED);
    CHECK(error_has("Ada"));
    CHECK(window.step(R"({"expect": "gone", "surface": "typo", "exists": false})") == IMA2UI_ERROR_REFUSED);
    CHECK(window.step(R"({"click": "load"})") == IMA2UI_ERROR_REFUSED);
    for (const char* wrong : {R"({"klick": "save"})", R"({"expectPicture": "a.png"})", "[]", "{", ""})
        CHECK(window.step(wrong) == IMA2UI_ERROR_ARGUMENT);
    CHECK(window.get(ima2ui_headless_problems) == "[]");
    CHECK(decode_png(window.get(ima2ui_headless_png)).width == 480);
}

TEST_CASE("a headless window names the cause of a blank") {
    const Window window("\n" + surface_with(R"([{"id": "root", "component": "Text", "text": {"path": "/titel"}}])",
                                            R"({"title": "Quests"})"));
    const Value problem = json(window.get(ima2ui_headless_problems))[0];
    CHECK(problem["line"] == 2);
    CHECK(problem["message"].text().find("Did you mean 'title'?") != std::string::npos);
}

#ifdef IMA2UI_TEST_HAS_MEDIA
TEST_CASE("what a picture lacks is said once, however often it is taken") {
    const Window window(surface_with(R"([{"id": "root", "component": "Image", "url": "https://example.com/a.png"}])"));
    for (int i = 0; i < 2; ++i) window.get(ima2ui_headless_png);
    CHECK(json(window.get(ima2ui_headless_problems)).size() == 1);
}
#endif

TEST_CASE("a headless window lends its client") {
    ima2ui_client* client = nullptr;
    {
        const Window window(form());
        ok(ima2ui_headless_client(window.handle, &client));
        ok(ima2ui_client_write(client, text("s"), text("/name"), text(R"("Ada")")));
        CHECK(ima2ui_client_destroy(client) == IMA2UI_ERROR_REFUSED);
        CHECK(window.step(R"({"expectData": "/name", "value": "Ada"})") == IMA2UI_OK);
    }
    CHECK(ima2ui_client_finish(client) == IMA2UI_ERROR_HANDLE);
}

TEST_CASE("a picture that would be too large is refused, and the window goes on working") {
    const ima2ui_headless_options options{.size = sizeof(options), .width = 16000, .height = 16000};
    ima2ui_headless* headless = nullptr;
    ima2ui_text given{};
    ok(ima2ui_headless_create(&options, &headless));
    CHECK(ima2ui_headless_png(headless, &given) == IMA2UI_ERROR_REFUSED);
    CHECK(ima2ui_headless_dump(headless, 0, &given) == IMA2UI_OK);
    ok(ima2ui_headless_destroy(headless));
}

}  // namespace ima2ui::test
