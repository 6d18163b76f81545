#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <ima2ui/media_library.hpp>

#include "src/app/allocations.hpp"
#include "tests/support/harness.hpp"
#include "tests/support/process.hpp"

#include <algorithm>

using namespace ima2ui;
using namespace ima2ui::test;
using Catch::Approx;

namespace {

constexpr ImTextureID engine_texture = 77;

Picture engine_picture(ImVec2 size) {
    return {.state = Picture::State::ready, .texture = engine_texture, .size = size};
}

HarnessOptions with(MediaHooks hooks) { return {.renderer = {.media = std::move(hooks)}}; }

struct Drawn {
    ImVec2 size;
    /// The part of the texture that shows.
    ImVec2 part;
};

Drawn drawn_picture() {
    ImVec4 area{FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX}, uv = area;
    const auto grow = [](ImVec4& box, ImVec2 point) {
        box = {std::min(box.x, point.x), std::min(box.y, point.y), std::max(box.z, point.x), std::max(box.w, point.y)};
    };
    for (const ImDrawList* list : ImGui::GetDrawData()->CmdLists) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            for (unsigned index = 0; command.TexRef._TexID == engine_texture && index < command.ElemCount; ++index) {
                const ImDrawVert& vertex = list->VtxBuffer[static_cast<int>(
                    command.VtxOffset + list->IdxBuffer[static_cast<int>(command.IdxOffset + index)])];
                grow(area, vertex.pos);
                grow(uv, vertex.uv);
            }
        }
    }
    return {{area.z - area.x, area.w - area.y}, {uv.z - uv.x, uv.w - uv.y}};
}

/// Anti-aliased edges add a pixel.
bool is_about(ImVec2 size, float width, float height) {
    UNSCOPED_INFO("it is " << size.x << " by " << size.y << ", and should be " << width << " by " << height);
    return std::abs(size.x - width) < 2 && std::abs(size.y - height) < 2;
}

class EnginePlayback final : public Playback {
public:
    Status status() override { return now; }
    void play() override { now.is_playing = true; }
    void pause() override { now.is_playing = false; }
    void seek(double seconds) override { now.position = seconds; }
    void set_volume(float chosen) override { volume = chosen; }

    Status now{.state = Picture::State::ready, .duration = 100};
    float volume = 1;
};

}  // namespace

TEST_CASE("nothing moves as pictures and players load or fail, nor as those with a box of their own arrive") {
    constexpr std::string_view components = R"([
        {"id": "root", "component": "Column", "children": ["row", "large", "header", "video", "sound"]},
        {"id": "row", "component": "Row", "children": ["avatar", "plain"]},
        {"id": "avatar", "component": "Image", "url": "asset://a", "variant": "avatar"},
        {"id": "plain", "component": "Image", "url": "asset://a", "description": "A map", "variant": "icon"},
        {"id": "large", "component": "Image", "url": "asset://a", "variant": "smallFeature", "fit": "fill"},
        {"id": "header", "component": "Image", "url": "asset://a", "variant": "header"},
        {"id": "video", "component": "Video", "url": "asset://v"},
        {"id": "sound", "component": "AudioPlayer", "url": "asset://s", "description": "Theme"}])";
    Value without_hooks;
    {
        Harness ui({.settings = {.height = 2000}});
        ui.show(components);
        without_hooks = ui.dump(true);
    }
    Picture picture{.state = Picture::State::loading};
    auto playback = std::make_shared<EnginePlayback>();
    Harness ui({.settings = {.height = 2000},
                .renderer = {.media = {[&](std::string_view) { return picture; },
                                       [&](std::string_view, Playback::Kind) { return playback; }}}});
    ui.show(components);
    CHECK(ui.dump(true) == without_hooks);
    picture = playback->now.frame = engine_picture({10, 900});
    ui.frame(2);
    CHECK(ui.dump(true) == without_hooks);
    CHECK(ui.session.problems.empty());

    picture = {.problem = "It is torn."};
    playback->now = {.state = Picture::State::failed, .problem = "It is scratched."};
    ui.frame(5);
    CHECK(ui.dump(true) == without_hooks);
    CHECK(ui.has_problem("'header': It is torn."));
    CHECK(ui.has_problem("'sound': It is scratched."));
    CHECK(ui.session.problems.size() == 6);
    CHECK(ui.session.outbound.empty());
}

TEST_CASE("a picture's box takes its shape, so that none of a poster or a banner is lost") {
    for (const ImVec2 size : {ImVec2(200, 300), ImVec2(900, 200)}) {
        Harness ui(with({[&](std::string_view) { return engine_picture(size); }}));
        ui.show(R"([{"id": "root", "component": "Image", "url": "a", "fit": "cover"}])");
        ui.frame();
        const Drawn drawn = drawn_picture();
        CHECK(drawn.size.x / drawn.size.y == Approx(size.x / size.y).epsilon(0.02));
        CHECK(drawn.part.x * drawn.part.y > 0.98F);
        CHECK(ui.rect("root").height == Approx(drawn.size.y).margin(1.5));
    }
}

TEST_CASE("each fit places a picture as CSS would") {
    ImVec2 size{400, 200};
    Harness ui({.settings = {.look = {standalone::ThemeName::imgui}},
                .renderer = {.media = {[&](std::string_view) { return engine_picture(size); }}}});
    const auto with_fit = [&](const std::string& fit) {
        ui.show(R"([{"id": "root", "component": "Image", "url": "a", "variant": "smallFeature")" +
                (fit.empty() ? "" : R"(, "fit": ")" + fit + '"') + "}]");
        return drawn_picture();
    };
    const Drawn filled = with_fit("fill");
    const float side = ui.rect("root").height;
    CHECK(is_about(filled.size, side, side));
    CHECK((filled.part.x == 1 && filled.part.y == 1));
    for (const char* fit : {"contain", "scaleDown", ""}) CHECK(is_about(with_fit(fit).size, side, side / 2));
    CHECK(is_about(with_fit("cover").size, side, side));
    CHECK(with_fit("cover").part.x == Approx(0.5));
    CHECK(with_fit("none").part.x == Approx(side / 400));

    size = {20, 10};
    for (const char* fit : {"none", "scaleDown"}) CHECK(is_about(with_fit(fit).size, 20, 10));
    CHECK(is_about(with_fit("contain").size, side, side / 2));
}

TEST_CASE("an avatar stays round and undistorted in a stretched box") {
    Harness ui(with({[](std::string_view) { return engine_picture({400, 200}); }}));
    for (const std::string parent : {"Row", "Column"}) {
        ui.show(R"([{"id": "root", "component": ")" + parent + R"(", "children": ["face", "text"]},
            {"id": "face", "component": "Image", "url": "a", "variant": "avatar", "fit": "fill"},
            {"id": "text", "component": "Text", "text": "a\n\nb\n\nc\n\nd\n\ne"}])");
        const Rect box = ui.rect("face");
        const float side = std::min(box.width, box.height);
        CHECK(box.width != box.height);
        CHECK(is_about(drawn_picture().size, side, side));
        CHECK(drawn_picture().part.x == Approx(0.5).margin(0.01));
    }
}

TEST_CASE("the hook gets a long URL whole, and is asked only for what is in view") {
    std::size_t asked = 0, longest = 0;
    Harness ui(with({[&](std::string_view url) {
        ++asked;
        longest = std::max(longest, url.size());
        return Picture{};
    }}));
    ui.show(R"([{"id": "root", "component": "Column", "children": {"componentId": "picture", "path": "/urls"}},
        {"id": "picture", "component": "Image", "url": {"path": "url"}}])");
    Value urls = Value::array({Value::object({{"url", std::string(3'000'000, 'a')}})});
    for (int index = 0; index < 50; ++index) urls.push(Value::object({{"url", "b"}}));
    ui.write("/urls", urls);
    asked = 0;
    ui.frame();
    CHECK(longest == 3'000'000);
    CHECK((asked > 0 && asked < 6));
}

TEST_CASE("a user plays, seeks, mutes and pauses, and a new URL releases the old playback") {
    std::weak_ptr<EnginePlayback> latest;
    Harness ui(with({.playback = [&](std::string_view, Playback::Kind) {
        auto playback = std::make_shared<EnginePlayback>();
        latest = playback;
        return playback;
    }}));
    ui.show(R"([{"id": "root", "component": "Video", "url": {"path": "/url"}}])", R"({"url": "a.mp4"})");
    const auto playback = latest.lock();
    REQUIRE(playback);
    const Rect box = ui.rect("root");
    const float line = box.max().y - 24;

    ui.click("root");
    CHECK(playback->now.is_playing);
    ui.click_at({box.center().x - 20, line});
    const double clicked = playback->now.position;
    CHECK(clicked == Approx(50).margin(10));
    ui.click_at({box.max().x - 40, line});
    CHECK(playback->volume == Approx(0.5).margin(0.25));
    ui.click_at({box.max().x - 84, line});
    CHECK(playback->volume == 0);
    ui.click_at(box.center());
    CHECK(!playback->now.is_playing);

    ui.write("/url", "b.mp4");
    CHECK(playback.use_count() == 1);
    CHECK(latest.lock()->volume == 0);
}

TEST_CASE("the keyboard works a player") {
    auto playback = std::make_shared<EnginePlayback>();
    Harness ui(with({.playback = [&](std::string_view, Playback::Kind) { return playback; }}));
    ui.show(R"([{"id": "root", "component": "AudioPlayer", "url": "a.mp3"}])");
    ui.press(ImGuiKey_Tab);
    ui.press(ImGuiKey_Space);
    CHECK(playback->now.is_playing);
    for (const ImGuiKey key : {ImGuiKey_Tab, ImGuiKey_Space, ImGuiKey_RightArrow, ImGuiKey_RightArrow}) ui.press(key);
    CHECK(playback->now.position == Approx(10));
}

TEST_CASE("a video shows its poster until it plays") {
    auto playback = std::make_shared<EnginePlayback>();
    Harness ui(with({[](std::string_view) { return engine_picture({160, 90}); },
                     [&](std::string_view, Playback::Kind) { return playback; }}));
    ui.send(
        R"({"version": "v1.0", "createSurface": {"surfaceId": "s", "catalogId": "https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json"}}
        {"version": "v1.0", "updateComponents": {"surfaceId": "s", "components": [{"id": "root", "component": "Video", "url": "a.mp4", "posterUrl": "a.png"}]}})");
    CHECK(drawn_picture().size.x == Approx(ui.rect("root").width).margin(2));
    ui.click("root");
    CHECK(drawn_picture().size.x < 0);
}

TEST_CASE("without a hook a player is a link, if its address is on the web") {
    Harness ui;
    ui.show(R"([{"id": "root", "component": "Column", "children": ["web", "file"]},
        {"id": "web", "component": "AudioPlayer", "url": "https://music.invalid/a.mp3"},
        {"id": "file", "component": "Video", "url": "file:///a.mp4"}])");
    CHECK(ui.session.opened_urls.empty());
    ui.click("web");
    ui.click("file");
    CHECK(ui.session.opened_urls == std::vector<std::string>{"https://music.invalid/a.mp3"});
}

TEST_CASE("once our sample's media has loaded, a frame allocates nothing") {
    MediaLibrary media({.folder = project_path("samples/streams")});
    Harness ui(with(media.hooks()));
    ui.send(read_file(project_path("samples/streams/cutscene-review.jsonl")));
    const std::function<void()> frame = [&] {
        ui.stage().frame();
        media.end_frame();
    };
    REQUIRE(eventually([&] {
        frame();
        return !media.is_loading();
    }));
    CHECK(ui.session.problems.empty());
    CHECK(media.cached_bytes() > std::size_t{3} * 360 * 240 * 4);
    frame();
    CHECK(app::allocations_during(frame) == 0);
}
