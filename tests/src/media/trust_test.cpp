// Which servers, codecs and certificates the default hooks accept.

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/src/media/fixtures.hpp"
#include "tests/support/loopback_server.hpp"

#include <cstdlib>

namespace ima2ui::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Empty if it is ready to play.
std::string clip_failure(MediaHost& host, const std::string& url, Playback::Kind kind = Playback::Kind::video) {
    const auto playback = host.hooks.playback(url, kind);
    const Playback::Status status = host.settle(*playback);
    return status.state == Picture::State::ready ? "" : "failed: " + std::string(status.problem);
}

}  // namespace

TEST_CASE("allowing one server allows no other, not even by a redirect") {
    const MediaFolder folder;
    LoopbackServer named, other;
    const std::string picture = folder.picture("a.png");
    const std::string moved_picture = named.serve("/moved.png", {.redirect = other.serve("/a.png", {picture})});
    const std::string moved_clip =
        named.serve("/moved.webm", {.redirect = other.serve("/a.webm", {folder.video("a.webm", "-c:v libvpx")})});
    MediaHost host({.allowed_hosts = {named.host()}});
    const auto expect_other_withheld = [&] {
        REQUIRE(host.library->withheld_hosts().size() == 1);
        CHECK(host.library->withheld_hosts()[0] == other.host());
    };
    const std::string own = named.serve("/a.png", {picture});
    CHECK(host.load(own).state == Picture::State::ready);
    for (const std::string& url : {"http://" + other.host() + "/a.png", moved_picture,
                                   "http://" + named.host() + "@" + other.host() + "/a.png"}) {
        CHECK(host.load(url).state == Picture::State::failed);
        expect_other_withheld();
    }
    const auto playback = host.hooks.playback(moved_clip, Playback::Kind::video);
    CHECK(host.settle(*playback).state == Picture::State::failed);
    expect_other_withheld();
    CHECK(other.connections() == 0);

    host.library->set_options({.allowed_hosts = {named.host(), other.host()}});
    CHECK(host.load(moved_picture).state == Picture::State::ready);
    CHECK(host.settle(*playback).state == Picture::State::ready);
    host.library->set_options({.allowed_hosts = {named.host()}});
    CHECK(host.load(moved_picture).state == Picture::State::failed);
}

TEST_CASE("only the containers and codecs of the web are played") {
    const MediaFolder folder;
    MediaHost host({});
    for (const char* name : {"a.avi", "a.ts", "a.flv"})
        CHECK_THAT(clip_failure(host, data_url(folder.video(name, "-c:v libopenh264"))),
                   ContainsSubstring("not an MP4"));
    for (const auto& [name, codec] :
         {std::pair<std::string, std::string>{"a.mp4", "mpeg4"}, {"a.mov", "qtrle"}, {"a.mkv", "ffv1"}}) {
        CHECK_THAT(clip_failure(host, data_url(folder.video(name, "-c:v " + codec))),
                   ContainsSubstring("needs the codec " + codec));
    }
    CHECK_THAT(clip_failure(host, data_url(folder.generate("a.wav", "-f lavfi -i sine=d=1 -c:a adpcm_ms")),
                            Playback::Kind::sound),
               ContainsSubstring("needs the codec adpcm_ms"));

    // A cover, or a second track in another codec, is passed over.
    folder.picture("cover.png");
    for (const std::string& bytes :
         {folder.generate("a.mp3", "-f lavfi -i sine=d=1 -i cover.png -map 0 -map 1 -c:v copy"),
          folder.generate("two.mka", "-f lavfi -i sine=d=1 -map 0 -map 0 -c:a:0 ac3 -c:a:1 flac")}) {
        CHECK(clip_failure(host, data_url(bytes), Playback::Kind::sound).empty());
    }
}

TEST_CASE("a clip at an IP address needs a certificate for that address, as a picture does") {
    const MediaFolder folder;
    folder.picture("a.png");
    folder.video("a.webm", "-c:v libvpx");
    for (const std::string name : {"IP:127.0.0.1", "DNS:another.invalid"}) {
        CAPTURE(name);
        const std::string key = folder.path() / "key.pem";
        const std::string certificate = folder.path() / "certificate.pem";
        if (Process({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                     "-subj", "/CN=test", "-addext", "subjectAltName=" + name, "-keyout", key, "-out", certificate})
                .wait() != 0) {
            SKIP("openssl is not installed");
        }
        const Process server({"env", "-C", folder.path(), "openssl", "s_server", "-WWW", "-accept", "127.0.0.1:0",
                              "-key", key, "-cert", certificate});
        REQUIRE(eventually(
            [&] { return server.out().find("ACCEPT") != std::string::npos && server.out().ends_with('\n'); }));
        const std::string origin =
            "https://127.0.0.1:" + std::to_string(std::stoi(server.out().substr(server.out().rfind(':') + 1)));
        MediaHost host({.allow_remote = true, .ca_file = certificate});
        const bool fits = name.starts_with("IP");
        CHECK((host.load(origin + "/a.png").state == Picture::State::ready) == fits);
        const std::string failure = clip_failure(host, origin + "/a.webm");
        INFO(failure);
        CHECK((fits ? failure.empty() : failure.find("certificate") != std::string::npos));
    }
}

TEST_CASE("media on this machine is fetched past the proxy") {
    const MediaFolder folder;
    LoopbackServer server, proxy;
    const std::string picture = server.serve("/moved", {.redirect = server.serve("/a.png", {folder.picture("a.png")})});
    const std::string clip = server.serve("/a.webm", {folder.video("a.webm", "-c:v libvpx")});
    MediaHost host({.allow_remote = true});
    unsetenv("no_proxy");
    unsetenv("NO_PROXY");
    setenv("http_proxy", proxy.host().c_str(), 1);
    CHECK(host.load(picture).state == Picture::State::ready);
    CHECK(clip_failure(host, clip).empty());
    CHECK(proxy.connections() == 0);
    unsetenv("http_proxy");
}

TEST_CASE("a remote clip whose index comes last is read by ranges") {
    const MediaFolder folder;
    LoopbackServer server;
    const std::string bytes = folder.generate("a.m4a", "-f lavfi -i anoisesrc=d=20 -b:a 256k");
    REQUIRE(bytes.find("moov") > 300'000);
    MediaHost host({.allow_remote = true});
    const auto playback = host.hooks.playback(server.serve("/a.m4a", {bytes}), Playback::Kind::sound);
    CHECK(host.settle(*playback).duration > 19);
    playback->seek(15);
    CHECK(host.settle(*playback).state == Picture::State::ready);
    CHECK(server.connections() > 2);
}

}  // namespace ima2ui::test
