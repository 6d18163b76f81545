#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/src/media/fixtures.hpp"
#include "tests/support/files.hpp"
#include "tests/support/loopback_server.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <random>

using namespace ima2ui;
using namespace ima2ui::test;
using Catch::Approx;
using Catch::Matchers::ContainsSubstring;
using Kind = Playback::Kind;
using enum Picture::State;

namespace {

constexpr const char* mp4 = "-c:v libopenh264 -g 25 -c:a aac -movflags +faststart";

Playback::Status play_out(MediaHost& host, Playback& playback) {
    playback.play();
    host.run_until([&] { return !playback.status().is_playing; });
    return host.settle(playback);
}

Color color_at_time(MediaHost& host, Playback& playback, double time) {
    playback.seek(time);
    const Playback::Status status = host.settle(playback);
    INFO(status.problem);
    REQUIRE(status.frame.state == ready);
    CHECK(status.position == Approx(time));
    return host.color_at(status.frame.texture);
}

std::string playback_problem(MediaHost& host, const std::string& url, Kind kind = Kind::video) {
    const auto playback = host.hooks.playback(url, kind);
    const Playback::Status status = host.settle(*playback);
    CHECK(status.state == failed);
    return std::string(status.problem);
}

}  // namespace

TEST_CASE("a video shows its first frame, and after a seek the frame for that time") {
    const auto [name, options] =
        GENERATE(table<std::string, std::string>({{"a.mp4", mp4},
                                                  {"a.webm", "-c:v libvpx-vp9 -c:a libopus"},
                                                  {"a.mkv", "-c:v libvpx -c:a libvorbis"},
                                                  {"av1.mp4", "-c:v libaom-av1 -cpu-used 8"}}));
    CAPTURE(name);
    const MediaFolder folder;
    folder.video(name, options);
    MediaHost host({.folder = folder.path()});
    const auto playback = host.hooks.playback(name, Kind::video);

    const Playback::Status opened = host.settle(*playback);
    REQUIRE(opened.state == ready);
    CHECK(!opened.is_playing);
    CHECK(opened.duration == Approx(3).margin(0.1));
    CHECK((opened.frame.size.x == 64 && opened.frame.size.y == 48));
    CHECK(host.color_at(opened.frame.texture).is_near(red));
    for (const auto& [time, color] :
         {std::pair{2.05, blue}, {1.95, green}, {0.95, red}, {1.05, green}, {opened.duration, blue}, {0.0, red}}) {
        CAPTURE(time);
        CHECK(color_at_time(host, *playback, time).is_near(color));
    }
}

TEST_CASE("a video plays, pauses, ends and starts again, with or without a sound device") {
    const MediaFolder folder;
    folder.video("a.mp4", mp4);
    MediaHost host({.folder = folder.path()});
    setenv("SDL_AUDIODRIVER", GENERATE("dummy", "no-such-driver"), 1);
    const auto playback = host.hooks.playback("a.mp4", Kind::video);
    host.settle(*playback);

    playback->seek(0.8);
    playback->play();
    Playback::Status status;
    host.run_until([&] { return (status = playback->status()).position > 1.1; });
    CHECK(host.library->is_animating());
    playback->pause();
    status = host.settle(*playback);
    CHECK(!status.is_playing);
    CHECK(host.color_at(status.frame.texture).is_near(green));
    for (int frame = 0; frame < 100; ++frame) host.settle(*playback);
    CHECK(host.settle(*playback).position == Approx(status.position).margin(0.15));

    playback->seek(2.7);
    status = play_out(host, *playback);
    CHECK(status.position == status.duration);
    CHECK(status.duration == Approx(3).margin(0.1));
    CHECK(host.color_at(status.frame.texture).is_near(blue));

    playback->play();
    status = host.settle(*playback);
    CHECK(status.is_playing);
    CHECK(status.position < 2);
}

TEST_CASE("the sound after a seek reaches the device, at the chosen volume") {
    const std::string name = GENERATE("a.wav", "a.flac");
    const MediaFolder folder;
    // A level of 0.2 for two seconds, and then of 0.8 for half a second.
    folder.generate(name, "-f lavfi -i \"aevalsrc='if(lt(t,2),0.2,0.8)':c=stereo:s=44100:d=2.5\"");
    {
        MediaHost host({.folder = folder.path()});
        setenv("SDL_AUDIODRIVER", "disk", 1);
        setenv("SDL_DISKAUDIOFILE", (folder.path() / "heard").c_str(), 1);
        setenv("SDL_AUDIO_DISK_OUTPUT_FILE", (folder.path() / "heard").c_str(), 1);
        const auto playback = host.hooks.playback(name, Kind::sound);
        CHECK(host.settle(*playback).duration == Approx(2.5).margin(0.01));
        playback->set_volume(0.5F);
        playback->seek(2.05);
        CHECK(play_out(host, *playback).position == Approx(2.5).margin(0.01));
    }
    const std::string bytes = read_file(folder.path() / "heard");
    std::vector<float> samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
    const auto seconds_at = [&](float level) {
        return static_cast<double>(
                   std::ranges::count_if(samples, [&](float sample) { return std::abs(sample - level) < 0.005F; })) /
               96'000;
    };
    CHECK(seconds_at(0.8F / 4) > 0.25);
    CHECK(seconds_at(0.8F / 4) < 0.5);
    CHECK(seconds_at(0.2F / 4) < 0.001);
}

TEST_CASE("each sound format plays to its end, from a data URL too") {
    const std::string name = GENERATE("a.mp3", "a.ogg", "a.opus", "a.m4a");
    const MediaFolder folder;
    const std::string bytes = folder.generate(name, "-f lavfi -i sine=d=20");
    MediaHost host({});
    const auto playback = host.hooks.playback(data_url(bytes), Kind::sound);
    const double duration = host.settle(*playback).duration;
    CHECK(duration == Approx(20).margin(0.1));
    for (const double time : {19.8, duration}) {
        CAPTURE(name, time);
        playback->seek(time);
        const Playback::Status status = play_out(host, *playback);
        INFO(status.problem);
        CHECK(status.state == ready);
        CHECK(status.position == Approx(20).margin(0.2));
    }
}

TEST_CASE("a recording that states no length plays, and can be searched once it has ended") {
    const MediaFolder folder;
    folder.video("a.webm", "-c:v libvpx-vp9 -live 1");
    MediaHost host({.folder = folder.path()});
    const auto playback = host.hooks.playback("a.webm", Kind::video);
    CHECK(host.settle(*playback).duration == 0);
    CHECK(play_out(host, *playback).duration == Approx(3).margin(0.15));
    CHECK(color_at_time(host, *playback, 1.5).is_near(green));
}

TEST_CASE("a video from a phone is turned upright") {
    const MediaFolder folder;
    folder.picture("flat.png");
    folder.generate("flat.mp4", "-i flat.png -c:v libopenh264");
    folder.generate("a.mp4", "-display_rotation -90 -i flat.mp4 -c copy");
    MediaHost host({.folder = folder.path()});
    const auto playback = host.hooks.playback("a.mp4", Kind::video);
    const Picture frame = host.settle(*playback).frame;
    REQUIRE((frame.size.x == 32 && frame.size.y == 64));
    CHECK(host.color_at(frame.texture, 0.5, 0.2).is_near(red));
}

TEST_CASE("broken, truncated and huge clips fail with the cause") {
    const MediaFolder folder;
    folder.video("silent.mp4", "-c:v libopenh264");
    folder.video("silent.webm", "-c:v libvpx-vp9");
    const std::string late_index = folder.video("late.mp4", "-c:v libopenh264 -c:a aac");
    folder.write("no-index.mp4", late_index.substr(0, late_index.size() / 2));
    folder.write("page.mp4", "<html>Not found</html>");
    folder.write("empty.mp4", "");
    {
        MediaHost host({.folder = folder.path(), .limits = {.pixels = 3000}});
        CHECK_THAT(playback_problem(host, "silent.mp4"), ContainsSubstring("the limit of 3000"));
        CHECK_THAT(playback_problem(host, "silent.webm"), ContainsSubstring("64 by 48 pixels, more than the limit"));
    }
    MediaHost host({.folder = folder.path()});
    for (const char* name : {"no-index.mp4", "page.mp4", "empty.mp4"})
        CHECK_THAT(playback_problem(host, name), ContainsSubstring("is damaged"));
    CHECK_THAT(playback_problem(host, "absent.mp4"), ContainsSubstring("was not found"));
    CHECK_THAT(playback_problem(host, "silent.mp4", Kind::sound), ContainsSubstring("holds no sound"));

    for (const auto& [name, options] : {std::pair{"a.mp4", mp4}, {"a.webm", "-c:v libvpx-vp9 -c:a libopus"}}) {
        const std::string bytes = folder.video(name, options);
        folder.write(name, bytes.substr(0, bytes.size() / 3));
        for (const double time : {0.5, 2.5}) {
            const auto playback = host.hooks.playback(name, Kind::video);
            REQUIRE(host.settle(*playback).state == ready);
            playback->seek(time);
            const Playback::Status status = play_out(host, *playback);
            CHECK(status.state == failed);
            CHECK_THAT(std::string(status.problem), ContainsSubstring("is cut short"));
        }
    }
}

TEST_CASE("a clip with random damage opens and seeks, or fails with a reason") {
    const MediaFolder folder;
    const std::vector clips{folder.video("a.mp4", mp4), folder.video("a.webm", "-c:v libvpx-vp9 -c:a libopus")};
    MediaHost host({.limits = {.pixels = 1'000'000}});
    std::mt19937 random(11);
    for (int round = 0; round < 80; ++round) {
        std::string bytes = clips[round % 2];
        for (int change = 0; change < 8; ++change) bytes[random() % 3000] = static_cast<char>(random());
        const auto playback = host.hooks.playback(data_url(bytes), round % 3 == 0 ? Kind::sound : Kind::video);
        host.settle(*playback);
        playback->seek(2);
        playback->play();
        const Playback::Status status = host.settle(*playback);
        CHECK((status.state == ready) == status.problem.empty());
    }
}

TEST_CASE("a clip cannot lead FFmpeg to other files or servers") {
    const MediaFolder folder;
    LoopbackServer server, other;
    const std::string clip = folder.video("a.ts", "-c:v libopenh264 -f mp4");
    folder.write("../secret.ts", clip);
    const std::string secret = folder.path().parent_path() / "secret.ts";
    const auto playlist = [](const std::string& entry) {
        return "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\n" + entry + "\n#EXT-X-ENDLIST\n";
    };
    folder.write("remote.m3u8", playlist(other.serve("/a.ts", {clip})));
    folder.write("local.m3u8", playlist(secret));
    folder.write("script.mp4", "ffconcat version 1.0\nfile a.ts\n");
    MediaHost host({.folder = folder.path(), .allow_remote = true});

    for (const std::string& url :
         std::vector<std::string>{"remote.m3u8", "local.m3u8", "script.mp4", "../secret.ts", "concat:" + secret,
                                  "file:" + secret, "tcp://" + other.host(), data_url(playlist(secret)),
                                  server.serve("/a.m3u8", {playlist("file://" + secret)}),
                                  server.serve("/moved.ts", {.redirect = "file://" + other.host() + secret})}) {
        CAPTURE(url);
        CHECK(!playback_problem(host, url).empty());
    }
    CHECK(other.connections() == 0);
}

TEST_CASE("a remote video waits for leave, and no frame waits for it") {
    const bool serves_ranges = GENERATE(true, false);
    const MediaFolder folder;
    LoopbackServer server;
    const std::string url = server.serve(
        "/moved",
        {.redirect = server.serve(
             "/a.mp4", {.body = folder.video("a.mp4", mp4), .serves_ranges = serves_ranges, .stalls_after = 100})});
    MediaHost host({});
    const auto playback = host.hooks.playback(url, Kind::video);
    CHECK(host.settle(*playback).state == failed);
    CHECK(host.library->withheld_hosts().size() == 1);
    CHECK(server.connections() == 0);

    // The server goes on only when this thread tells it to, so a frame that waited for it would never end.
    host.library->set_options({.allow_remote = true, .limits = {.timeout_seconds = 200}});
    auto abandoned = host.hooks.playback(url, Kind::video);
    int frames = 0;
    const auto is_loading = [](Playback& each) { return each.status().state == loading; };
    host.run_until([&] { return is_loading(*playback) && is_loading(*abandoned) && server.connections() == 4; });
    abandoned.reset();
    host.run_until([&] { return is_loading(*playback) && ++frames == 200; });

    server.release();
    REQUIRE(host.settle(*playback).state == ready);
    CHECK(color_at_time(host, *playback, 2.5).is_near(blue));
    CHECK(color_at_time(host, *playback, 1.5).is_near(green));
}

TEST_CASE("a video out of view pauses, frees its texture, and comes back where it was") {
    const MediaFolder folder;
    folder.video("a.mp4", mp4);
    MediaHost host({.folder = folder.path()});
    const auto playback = host.hooks.playback("a.mp4", Kind::video);
    host.settle(*playback);
    color_at_time(host, *playback, 1.1);
    playback->play();
    for (int frame = 0; frame < 200; ++frame) host.frame();
    CHECK(host.texture_count() == 0);

    const Playback::Status status = host.settle(*playback);
    CHECK(!status.is_playing);
    CHECK(host.color_at(status.frame.texture).is_near(green));
}

TEST_CASE("players beyond the limit wait for others to leave the view") {
    const MediaFolder folder;
    folder.generate("a.wav", "-f lavfi -i sine=d=1");
    MediaHost host({.folder = folder.path()});
    std::vector<std::shared_ptr<Playback>> players(20);
    for (auto& player : players) player = host.hooks.playback("a.wav", Kind::sound);
    const auto count = [&](Picture::State state) {
        return std::ranges::count(players, state, [](auto& each) { return each->status().state; });
    };
    host.run_until([&] { return count(loading) == 0; });
    host.frame([&] {
        CHECK(count(ready) == 16);
        CHECK_THAT(std::string(players.back()->status().problem), ContainsSubstring("16 players"));
    });
    host.run_until([&] { return players.back()->status().state == ready; });

    host.library.reset();
    CHECK(players.back()->status().state == failed);
}
