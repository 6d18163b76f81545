#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/src/media/fixtures.hpp"
#include "tests/support/files.hpp"
#include "tests/support/loopback_server.hpp"

#include <cstdlib>

using namespace ima2ui;
using namespace ima2ui::test;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string stream_of(const std::string& components) {
    return R"({"version": "v0.9", "createSurface": {"surfaceId": "s", "catalogId": "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}})"
           "\n"
           R"({"version": "v0.9", "updateComponents": {"surfaceId": "s", "components": [)" +
           components + "]}}\n";
}

std::string showing(const std::string& type, const std::string& url) {
    return stream_of(R"({"id": "root", "component": ")" + type + R"(", "url": )" + Value(url).json() + "}");
}

/// Whether the left of the picture that `render` writes is red, and what it says.
std::pair<bool, std::string> render(std::vector<std::string> arguments, const std::string& input = "") {
    const ScratchFolder folder;
    MediaHost host({.folder = folder.path()});
    arguments.insert(arguments.begin(), {"render", "-o", folder.path("out.png")});
    const Outcome outcome = run_program(arguments, input);
    REQUIRE(outcome.status == 0);
    return {host.color_at(host.load("out.png").texture, 0.3, 0.4).is_near(red), outcome.err};
}

/// The real window, which has a script in place of the desktop's browser.
class Window {
public:
    Window(const MediaFolder& folder, const std::string& stream)
        : log_(folder.path() / "opened"), program_(command(folder, stream), "", display_.name()) {
        REQUIRE(eventually(
            [&] { return !(id_ = display_.xdotool({"search", "--onlyvisible", "--name", "ImA2UI"})).empty(); }));
        id_.pop_back();
        display_.xdotool({"windowfocus", id_});
    }

    void click(int x, int y) const {
        display_.xdotool(
            {"mousemove", "--window", id_, std::to_string(x), std::to_string(y), "sleep", "0.1", "click", "1"});
    }
    std::string opened() const { return read_file(log_); }
    const Process& program() const { return program_; }

private:
    static std::vector<std::string> command(const MediaFolder& folder, const std::string& stream) {
        isolate_environment();
        folder.write("stream.jsonl", stream);
        folder.write("opened", "");
        folder.write("bin/xdg-open", "#!/bin/sh\nprintf '%s:%s\\n' $# \"$1\" >> \"${0%/*}/../opened\"\n");
        std::filesystem::permissions(folder.path() / "bin/xdg-open", std::filesystem::perms::owner_all);
        return {"env", "PATH=" + (folder.path() / "bin").string(), program_path(), "--plain",
                folder.path() / "stream.jsonl"};
    }

    VirtualDisplay display_;
    std::filesystem::path log_;
    Process program_;
    std::string id_;
};

}  // namespace

TEST_CASE("render waits for pictures and video from the stream's folder, and from no other") {
    const MediaFolder folder;
    folder.picture("a.png");
    folder.video("a.mp4", "-c:v libopenh264");
    folder.write("picture.jsonl", showing("Image", "a.png"));
    folder.write("video.jsonl", showing("Video", "a.mp4"));
    folder.write("inner/climber.jsonl", showing("Image", "../a.png"));
    CHECK(render({folder.path() / "picture.jsonl"}) == std::pair<bool, std::string>(true, ""));
    CHECK(render({folder.path() / "video.jsonl"}).first);

    const auto [climbed, refusal] = render({folder.path() / "inner/climber.jsonl"});
    CHECK(!climbed);
    CHECK_THAT(refusal,
               ContainsSubstring("climber.jsonl:2: warning") && ContainsSubstring("outside the stream's folder"));
    CHECK_THAT(render({"-"}, showing("Image", "a.png")).second, ContainsSubstring("no folder"));
    CHECK(render({"-", "--media-folder", folder.path()}, showing("Image", "a.png")).first);
}

TEST_CASE("render asks a server only with the flag") {
    const MediaFolder folder;
    LoopbackServer server;
    const std::string stream = showing("Image", server.serve("/a.png", {folder.picture("a.png")}));
    const auto [is_shown, note] = render({"-"}, stream);
    CHECK(!is_shown);
    CHECK_THAT(note, ContainsSubstring(server.host()) && ContainsSubstring("--allow-remote-media"));
    CHECK(server.connections() == 0);
    CHECK(render({"-", "--allow-remote-media"}, stream).first);
}

TEST_CASE("FFmpeg is loaded only by a run that needs it") {
    const std::string sample = project_path("samples/streams/cutscene-review.jsonl");
    const auto libraries = [&](std::vector<std::string> command) {
        command.insert(command.begin(), {"env", "LD_DEBUG=files", program_path()});
        Process program(command);
        CHECK(program.wait() == 0);
        return program.err();
    };
    CHECK_THAT(libraries({"dump", sample, "--layout"}), !ContainsSubstring("libavcodec"));
    CHECK_THAT(libraries({"render", sample, "-o", "out.png"}), ContainsSubstring("libavcodec"));
}

TEST_CASE("in the window, a button allows the servers that it names, and no other") {
    const MediaFolder folder;
    LoopbackServer server;
    const std::string url = server.serve("/a.png", {"not a picture"});
    // The step's complaint shows that frames have been drawn.
    const Window window(folder, showing("Image", url) + R"({"click": "nothing"})");
    REQUIRE(eventually([&] { return window.program().err().find("The step cannot be played") != std::string::npos; }));
    CHECK(server.connections() == 0);
    CHECK(eventually([&] {
        window.click(40, 28);
        return window.program().err().find("is not a PNG") != std::string::npos;
    }));
    CHECK(server.connections() == 1);

    // The same stream goes on, with a picture from elsewhere.
    LoopbackServer other;
    const Value component =
        Value::object({{"id", "root"}, {"component", "Image"}, {"url", other.serve("/b.png", {"no"})}});
    folder.write("stream.jsonl", read_file(folder.path() / "stream.jsonl") + "\n" +
                                     R"({"version": "v0.9", "updateComponents": {"surfaceId": "s", "components": [)" +
                                     component.json() + "]}}\n" + R"({"click": "later"})");
    REQUIRE(eventually([&] { return window.program().err().find("'later'") != std::string::npos; }));
    CHECK(other.connections() == 0);
    CHECK(eventually([&] {
        window.click(40, 28);
        return other.connections() == 1;
    }));
}

TEST_CASE("in the window, a user's click opens a link as it is written, and a step's does not") {
    const MediaFolder folder;
    const std::string url = "https://docs.invalid/?a=$(id)&b=`id`;'c'";
    const Window window(folder, stream_of(R"({"id": "label", "component": "Text", "text": "Open the manual"},
        {"id": "root", "component": "Button", "child": "label",
         "action": {"functionCall": {"call": "openUrl", "args": {"url": )" +
                                          Value(url).json() + "}}}}") +
                                    R"({"click": "root"})");
    REQUIRE(eventually([&] { return window.program().err().find("A step opens no link") != std::string::npos; }));
    CHECK(window.opened().empty());
    REQUIRE(eventually([&] {
        window.click(60, 28);
        return !window.opened().empty();
    }));
    CHECK(window.opened().starts_with("1:" + url + "\n"));
}
