#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <sys/stat.h>

#include "tests/src/media/fixtures.hpp"
#include "tests/support/loopback_server.hpp"

#include <algorithm>
#include <random>

using namespace ima2ui;
using namespace ima2ui::test;
using Catch::Matchers::ContainsSubstring;
using enum Picture::State;

namespace {

std::string problem_of(MediaHost& host, const std::string& url) {
    const Picture picture = host.load(url);
    CHECK(picture.state == failed);
    return std::string(picture.problem);
}

}  // namespace

TEST_CASE("each picture format loads from a file, a data URL and a server") {
    const std::string name = GENERATE("a.png", "a.jpg", "a.webp", "a.gif");
    const MediaFolder folder;
    const std::string bytes = folder.picture(name);
    LoopbackServer server;
    MediaHost host({.folder = folder.path(), .allow_remote = true});
    const std::string moved = server.serve("/moved", {.redirect = server.serve("/a%20b", {bytes})});

    for (const std::string& url : {name, data_url(bytes), "HTTP://" + server.host() + "/a b", moved}) {
        const Picture picture = host.load(url);
        INFO(url << ": " << picture.problem);
        REQUIRE(picture.state == ready);
        CHECK((picture.size.x == 64 && picture.size.y == 32));
        CHECK(host.color_at(picture.texture, 0.2).is_near(red));
        CHECK(host.color_at(picture.texture, 0.8).is_near(blue));
    }
}

TEST_CASE("a file is found however its name is written") {
    const MediaFolder folder;
    folder.write("art/café 100%.png", folder.picture("a.png"));
    folder.write("take%20#2.png", folder.picture("a.png"));
    MediaHost host({.folder = folder.path()});
    for (const std::string& url : std::vector<std::string>{
             "art/café 100%.png", "./art/caf%C3%A9%20100%25.png?v=2#top", "art\\café 100%.png", " art/../a.png\n",
             "take%20#2.png", "file://" + (folder.path() / "a.png").string(), folder.path() / "a.png"}) {
        CAPTURE(url);
        CHECK(host.load(url).state == ready);
    }
}

TEST_CASE("a GIF loads with padding after it, and without its trailer") {
    const MediaFolder folder;
    const std::string gif = folder.picture("a.gif");
    folder.write("padded", gif + std::string(500, '\0'));
    folder.write("open", gif.substr(0, gif.size() - 1));
    MediaHost host({.folder = folder.path()});
    CHECK(host.load("padded").state == ready);
    CHECK(host.load("open").state == ready);
}

TEST_CASE("a photograph is turned as its camera noted") {
    const MediaFolder folder;
    const std::string jpeg = folder.picture("a.jpg");
    MediaHost host({});
    struct Turn {
        char tag;
        float width;
        double red_x, red_y;
    };
    for (const Turn turn : {Turn{2, 64, 0.8, 0.5},
                            {3, 64, 0.8, 0.5},
                            {4, 64, 0.2, 0.5},
                            {5, 32, 0.5, 0.2},
                            {6, 32, 0.5, 0.2},
                            {7, 32, 0.5, 0.8},
                            {8, 32, 0.5, 0.8}}) {
        using namespace std::string_literals;
        const std::string exif =
            "\xFF\xE1\0\x22"s
            "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s +
            turn.tag + std::string(7, '\0');
        const Picture picture = host.load(data_url(jpeg.substr(0, 2) + exif + jpeg.substr(2)));
        CAPTURE(int{turn.tag});
        CHECK(picture.size.x == turn.width);
        CHECK(host.color_at(picture.texture, turn.red_x, turn.red_y).is_near(red));
    }
}

TEST_CASE("a large picture keeps its size, and has a texture to suit each scale") {
    const std::string name = GENERATE("wide.png", "wide.jpg");
    const MediaFolder folder;
    folder.picture(name, 6400, 160);
    MediaHost host({.folder = folder.path()});
    const Picture picture = host.load(name);
    CHECK(picture.size.x == 6400);
    CHECK(picture.texture._TexData->Width == 1600);
    CHECK(picture.texture_at(0.2F)._TexData->Width == 1600);
    CHECK(picture.texture_at(0.01F)._TexData->Width == 100);
    CHECK(host.color_at(picture.texture_at(0.01F), 0.8).is_near(blue));
}

TEST_CASE("an animation follows ImGui's clock, and loops") {
    const std::string name = GENERATE("a.gif", "a.webp");
    const MediaFolder folder;
    folder.video(name, "");
    MediaHost host({.folder = folder.path()});
    REQUIRE(host.load(name).state == ready);
    for (const auto& [time, color] : {std::pair{3000.5, red}, {3001.5, green}, {3002.5, blue}, {3003.5, red}}) {
        ImGui::GetIO().DeltaTime = static_cast<float>(time - ImGui::GetTime());
        CHECK(host.color_at(host.load(name).texture).is_near(color));
    }
    CHECK(host.library->is_animating());
}

TEST_CASE("broken, truncated and huge pictures fail with the cause") {
    const std::string name = GENERATE("a.png", "a.jpg", "a.webp", "a.gif");
    CAPTURE(name);
    const MediaFolder folder;
    const std::string bytes = folder.generate(name, "-f lavfi -i testsrc=s=200x100 -frames:v 1");
    folder.write("half", bytes.substr(0, bytes.size() / 2));
    folder.write("start", bytes.substr(0, 12));
    folder.write("page", "<html>Not found</html>");
    folder.write("empty", "");
    {
        MediaHost host({.folder = folder.path()});
        CHECK_THAT(problem_of(host, "half"),
                   ContainsSubstring("damaged") || ContainsSubstring("remature") || ContainsSubstring("cut short"));
        CHECK_THAT(problem_of(host, "start"), ContainsSubstring("start"));
        CHECK_THAT(problem_of(host, "page"), ContainsSubstring("is not a PNG, JPEG, WebP or GIF"));
        CHECK_THAT(problem_of(host, "empty"), ContainsSubstring("is not a PNG, JPEG, WebP or GIF"));
        CHECK_THAT(problem_of(host, "absent"), ContainsSubstring("was not found"));
        CHECK_THAT(problem_of(host, "data:image/png;base64,!!"), ContainsSubstring("base64"));
    }
    {
        MediaHost host({.folder = folder.path(), .limits = {.pixels = 19'999}});
        CHECK_THAT(problem_of(host, name), ContainsSubstring("200 by 100 pixels, more than the limit"));
    }
    LoopbackServer server;
    MediaHost host({.folder = folder.path(), .allow_remote = true, .limits = {.file_bytes = bytes.size() - 1}});
    for (const std::string& url : {name, data_url(bytes), server.serve("/stated", {bytes}),
                                   server.serve("/unstated", {.body = bytes, .states_length = false})}) {
        CHECK_THAT(problem_of(host, url), ContainsSubstring("is longer than the limit"));
    }
    CHECK_THAT(problem_of(host, "http://" + server.host() + "/absent"), ContainsSubstring("404"));
}

TEST_CASE("a picture with random damage loads or fails with a reason") {
    const std::string name = GENERATE("a.png", "a.jpg", "a.webp", "a.gif");
    const MediaFolder folder;
    const std::string bytes = folder.generate(name, "-f lavfi -i testsrc=s=48x32 -frames:v 1");
    MediaHost host({.limits = {.pixels = 1'000'000}});
    std::mt19937 random(7);
    for (int round = 0; round < 60; ++round) {
        std::string damaged = bytes;
        for (int change = 0; change < 3; ++change)
            damaged[random() % (round % 2 == 0 ? 40 : damaged.size())] = static_cast<char>(random());
        const Picture picture = host.load(data_url(damaged));
        CHECK((picture.state == ready) == picture.problem.empty());
    }
}

TEST_CASE("no file outside the folder is read") {
    const MediaFolder folder;
    const std::string bytes = folder.picture("a.png");
    folder.write("../secret.png", bytes);
    folder.write("../stream-2/secret.png", bytes);
    const std::filesystem::path secret = folder.path().parent_path() / "secret.png";
    std::filesystem::create_symlink(secret, folder.path() / "link.png");
    std::filesystem::create_directory_symlink(folder.path().parent_path(), folder.path() / "up");
    REQUIRE(mkfifo((folder.path() / "pipe.png").c_str(), 0600) == 0);
    LoopbackServer server;
    MediaHost host({.folder = folder.path(), .allow_remote = true});

    for (const std::string& url :
         std::vector<std::string>{"../secret.png", "%2e%2e%2fsecret.png", "..\\secret.png", "../stream-2/secret.png",
                                  "../absent.png", "link.png", "up/secret.png", secret, "file://" + secret.string()}) {
        CHECK_THAT(problem_of(host, url), ContainsSubstring("is outside the stream's folder"));
    }
    CHECK_THAT(problem_of(host, "pipe.png"), ContainsSubstring("not a regular file"));
    CHECK_THAT(problem_of(host, "a.png%00.txt"), ContainsSubstring("not the name of a file"));
    CHECK_THAT(problem_of(host, server.serve("/file", {.redirect = "file://" + secret.string()})),
               ContainsSubstring("could not be downloaded"));
    CHECK_THAT(problem_of(host, "ftp://" + server.host() + "/a.png"), ContainsSubstring("is not a valid http"));
    CHECK(server.connections() == 1);

    CHECK(host.load("a.png").state == ready);
    host.library->set_options({});
    CHECK_THAT(problem_of(host, "a.png"), ContainsSubstring("no folder"));
}

TEST_CASE("no server is asked until the user allows it") {
    const MediaFolder folder;
    LoopbackServer server;
    const std::string url = server.serve("/a.png", {folder.picture("a.png")});
    MediaHost host({});
    for (int frame = 0; frame < 20; ++frame) CHECK(problem_of(host, url).empty());
    CHECK(server.connections() == 0);
    REQUIRE(host.library->withheld_hosts().size() == 1);
    CHECK(host.library->withheld_hosts()[0] == server.host());

    host.library->set_options({.allow_remote = true});
    CHECK(host.load(url).state == ready);
    CHECK(host.library->withheld_hosts().empty());

    host.library->set_options({});
    CHECK(problem_of(host, url).empty());
    CHECK(server.connections() == 1);
}

TEST_CASE("frames go on while a server stalls, and local pictures pass it") {
    const MediaFolder folder;
    const std::string bytes = folder.picture("a.png");
    LoopbackServer server;
    std::vector<std::string> urls(10);
    for (std::size_t index = 0; index < urls.size(); ++index) {
        urls[index] = server.serve("/" + std::to_string(index), {.body = bytes, .stalls_after = 20});
    }
    MediaHost host({.folder = folder.path(), .allow_remote = true, .limits = {.timeout_seconds = 200}});
    const auto count = [&](Picture::State state) {
        return std::ranges::count(urls, state, [&](const std::string& url) { return host.hooks.picture(url).state; });
    };

    // The server goes on only when this thread tells it to, so a frame that waited for it would never end.
    host.run_until([&] { return count(loading) == 10 && server.connections() == 6; });
    int frames = 0;
    host.run_until(
        [&] { return count(loading) == 10 && host.hooks.picture("a.png").state == ready && ++frames == 200; });
    CHECK(host.library->is_loading());
    CHECK(server.connections() == 6);

    server.release();
    host.run_until([&] { return count(ready) == 10; });
    CHECK(!host.library->is_loading());
}

TEST_CASE("a server that stays silent is given up") {
    LoopbackServer server;
    const std::string url = server.serve("/", {.body = "never sent", .stalls_after = 0});
    MediaHost host({.allow_remote = true, .limits = {.timeout_seconds = 1}});
    CHECK_THAT(problem_of(host, url), ContainsSubstring("could not be downloaded"));
}

TEST_CASE("the cache keeps to its limit, and frees the textures that it drops") {
    const MediaFolder folder;
    folder.picture("a.png", 256, 256);
    constexpr std::size_t limit = 1'600'000;
    MediaHost host({.folder = folder.path(), .limits = {.cache_bytes = limit}});
    const auto url = [](int index) { return "a.png?" + std::to_string(index); };
    host.load(url(0));
    const std::size_t textures_each = host.texture_count();
    for (int index = 1; index < 20; ++index) {
        CHECK(host.load(url(index)).state == ready);
        CHECK(host.library->cached_bytes() <= limit);
    }
    host.frame();
    host.frame();
    CHECK(host.texture_count() == 4 * textures_each);

    // Those in view are never dropped for others in view: newcomers lose detail, and in the end they fail.
    const auto ready_among = [&](int count) {
        std::map<Picture::State, int> states;
        host.run_until([&] {
            states.clear();
            for (int index = 0; index < count; ++index) ++states[host.hooks.picture(url(index)).state];
            return !states.contains(loading);
        });
        return states[ready];
    };
    CHECK(ready_among(12) == 12);
    CHECK(host.library->cached_bytes() <= limit);
    CHECK(ready_among(60) < 60);
    host.frame();
    CHECK(host.library->cached_bytes() <= limit);
    CHECK(host.load(url(59)).texture._TexData->Width == 256);
}
