#include <png.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <cstdlib>

#include "tests/src/app/streams.hpp"

namespace ima2ui::test {
namespace {

const std::string greeting = components(R"({"id": "root", "component": "Text", "text": "Hello"})");

struct Picture {
    unsigned width = 0;
    unsigned height = 0;
    std::vector<unsigned char> rgb;
};

Picture read_picture(const std::string& path) {
    png_image image{.version = PNG_IMAGE_VERSION};
    INFO(path);
    REQUIRE(png_image_begin_read_from_file(&image, path.c_str()) != 0);
    image.format = PNG_FORMAT_RGB;
    Picture picture{image.width, image.height, std::vector<unsigned char>(std::size_t{3} * image.width * image.height)};
    REQUIRE(png_image_finish_read(&image, nullptr, picture.rgb.data(), 0, nullptr) != 0);
    return picture;
}

Picture render(std::vector<std::string> arguments, const std::string& input = "") {
    const ScratchFolder folder;
    arguments.insert(arguments.begin(), {"render", "-o", folder.path("out.png")});
    const Outcome outcome = run_program(arguments, input);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return read_picture(folder.path("out.png"));
}

/// Versions of ImGui and of the fonts differ a little, so a small difference in a channel does not count.
[[maybe_unused]] double share_that_differs(const Picture& a, const Picture& b) {
    constexpr int tolerance = 12;
    std::size_t count = 0;
    for (std::size_t i = 0; i < a.rgb.size(); ++i) count += std::abs(a.rgb[i] - b.rgb[i]) > tolerance ? 1 : 0;
    return static_cast<double>(count) / static_cast<double>(a.rgb.size());
}

}  // namespace

TEST_CASE("check names the line of a broken message, and dump shows what came after it") {
    const std::string stream = create() + "{\"version\": \"v0.9\", \"updateComp\n" + greeting;
    const Outcome check = run_program({"check", "-"}, stream);
    CHECK(check.status == 1);
    CHECK(check.out.starts_with("<stdin>:2: error: "));
    CHECK(json(run_program({"check", "-", "--json"}, stream).out)[0]["line"] == 2);

    const Outcome dump = run_program({"dump", "-"}, stream);
    CHECK(dump.status == 0);
    CHECK(dump.err.starts_with("<stdin>:2: error: "));
    CHECK(json(dump.out)["surfaces"][0]["root"]["props"]["text"] == "Hello");
}

TEST_CASE("an unknown property is a warning, and with --strict an error") {
    const std::string stream = create() + components(R"({"id": "root", "component": "Text", "text": "Hi", "hue": 3})");
    CHECK(run_program({"check", "-"}, stream).status == 0);
    CHECK(run_program({"check", "-", "--strict"}, stream).status == 1);
}

TEST_CASE("a call that cannot be carried out ends with 2 and its cause") {
    const Outcome missing = run_program({"dump", "nowhere.jsonl"});
    CHECK(missing.status == 2);
    CHECK(missing.err.find("nowhere.jsonl") != std::string::npos);
    CHECK(run_program({"dump", "-", "--theme", "plaid"}, create()).status == 2);
    CHECK(run_program({"render", "-", "-o", "no/such/folder.png"}, create() + greeting).status == 2);
}

TEST_CASE("an agent's escape codes do not reach the terminal") {
    const std::string red = R"("Red \\d \u001b[31m\u009b0m\u007f\r")";
    const std::string text = components(R"({"id": "root", "component": "Text", "text": )" + red + "}");
    const std::string faults = components(R"({"id": "a", "component": )" + red + "}") + "Red \x1b[31m \x9b\n";
    const ScratchFolder folder;
    const std::string catalog =
        folder.write("catalog.json", R"({"catalogId": "c", "components": {"A": {"description": )" + red + "}}}");
    for (const std::vector<std::string>& command : {std::vector<std::string>{"check", "-"},
                                                    {"check", "-", "--json"},
                                                    {"dump", "-"},
                                                    {"convert", "-", "--to", "1.0"},
                                                    {"convert", "-", "--to", "express"},
                                                    {"prompt", "--catalog", catalog}}) {
        const Outcome outcome = run_program(command, create() + text + (command.back() == "express" ? "" : faults));
        INFO(command.front() << " … " << command.back() << "\n" << outcome.err);
        CHECK(outcome.out.find("Red") != std::string::npos);
        CHECK((outcome.out + outcome.err).find_first_of("\x1b\x9b\x7f\r") == std::string::npos);
    }
    // What a program reads is still the text.
    CHECK(json(run_program({"dump", "-"}, create() + text).out)["surfaces"][0]["root"]["props"]["text"] == json(red));
    const std::string express = run_program({"convert", "-", "--to", "express"}, create() + text).out;
    CHECK(json(run_program({"dump", "-"}, express).out)["surfaces"][0]["root"]["props"]["text"] == json(red));
}

TEST_CASE("convert takes OpenUI Lang, and a click on the result does what it did") {
    const std::string reply = "root = Stack([go])\ngo = Button(\"Go\", Action([@Set($n, 4)]))\n$n = 3\n";
    const Outcome converted = run_program({"convert", "-", "--to", GENERATE("v0.9", "v1.0", "1.0")}, reply);
    CHECK(converted.err.empty());
    const Outcome dumped = run_program({"dump", "-"}, converted.out + R"({"click": "go"})");
    CHECK(dumped.err.empty());
    CHECK(json(dumped.out)["surfaces"][0]["dataModel"]["n"] == 4);
}

TEST_CASE("a run that stops early does not miss what is yet to come") {
    const Outcome outcome = run_program({"dump", "-", "--at", "1"}, create() + greeting);
    CHECK(outcome.err.empty());
    CHECK(json(outcome.out)["surfaces"][0]["root"].is_null());
}

TEST_CASE("profile counts the messages and what an idle frame draws") {
    const Value profile = json(run_program({"profile", "-"}, create() + greeting).out);
    CHECK(profile["messages"] == 2);
    CHECK(profile["drawn"] == 1);
    CHECK(profile["idle_allocations"] == 0);
}

TEST_CASE("a picture has the size asked for, times the scale") {
    const Picture picture = render({"-", "--width", "300", "--height", "100", "--scale", "1.5"}, create() + greeting);
    CHECK(picture.width == 450);
    CHECK(picture.height == 150);
}

TEST_CASE("the program takes --locale") {
    const std::string stream = R"({"version": "v1.0", "createSurface": {"surfaceId": "s", "components": [{"id": "root",
        "component": "Text", "text": {"call": "formatNumber", "args": {"value": 1234.5}}}]}})";
    CHECK(run_program({"dump", "-", "--locale", "de-DE"}, stream).out.find("1.234,5") != std::string::npos);
    const Outcome refused = run_program({"dump", "-", "--locale", "xx"}, stream);
    CHECK(refused.status == 2);
    CHECK(refused.err.find("not a known locale") != std::string::npos);
}

TEST_CASE("files and arguments have any characters, and output is the same bytes on every system") {
    const ScratchFolder folder;
    const std::string stream = folder.write("Zoë の板.jsonl", create() + greeting + "{\"click\": \"鍵\"}\n");
    const Outcome check = run_program({"check", stream});
    INFO(stream << "\n" << check.out << check.err);
    CHECK(check.out.starts_with(stream + ":3: "));
    CHECK(check.out.find("鍵") != std::string::npos);
    CHECK(check.out.find('\r') == std::string::npos);
    CHECK(run_program({"render", stream, "-o", folder.path("絵.png")}).status == 0);
    CHECK(read_file(folder.file("絵.png")).substr(1, 3) == "PNG");
    // In a text stream Windows takes this byte for the end.
    CHECK(json(run_program({"profile", "-"}, create() + "\x1a\n" + greeting).out)["messages"] == 2);
}

TEST_CASE("the specification has nothing against our samples") {
    for (const auto& sample : files_in(project_path("samples/streams"), ".jsonl")) {
        const Outcome outcome = run_program({"check", "--strict", sample.string()});
        INFO(outcome.out);
        CHECK(outcome.status == 0);
    }
}

#if IMA2UI_HAS_MEDIA && IMA2UI_HAS_SHAPER && IMA2UI_HAS_WINDOW
// After a wanted change of the look: ima2ui render samples/streams/NAME.jsonl --theme THEME -o THE_PICTURE
TEST_CASE("the samples look as they did") {
    const std::string sample =
        GENERATE("asset-audit", "bug-report", "cutscene-review", "enemy-tuning", "frame-profile");
    const std::string theme = GENERATE("dark", "light");
    CAPTURE(sample, theme);
    const Picture expected = read_picture(project_path("tests/src/app/pictures/" + sample + "." + theme + ".png"));
    const Picture actual = render({project_path("samples/streams/" + sample + ".jsonl"), "--theme", theme});
    REQUIRE(actual.width == expected.width);
    REQUIRE(actual.height == expected.height);
    CHECK(share_that_differs(actual, expected) < 0.001);
}
#else
TEST_CASE("a build that lacks a part says so when it is asked for it") {
    const ScratchFolder folder;
    const std::string stream = create() + components(R"({"id": "root", "component": "Column", "children": ["a", "b"]},
        {"id": "a", "component": "Image", "url": "a.png"}, {"id": "b", "component": "Text", "text": "😀"})");
    const Outcome drawn = run_program({"render", "-", "-o", folder.path("out.png")}, stream);
    CHECK(drawn.status == 0);
    CHECK((drawn.err.find("IMA2UI_BUILD_MEDIA") == std::string::npos) == IMA2UI_HAS_MEDIA);
    CHECK((drawn.err.find("IMA2UI_BUILD_SHAPER") == std::string::npos) == IMA2UI_HAS_SHAPER);
    if (!IMA2UI_HAS_WINDOW) CHECK(run_program({"-"}, stream).err.find("IMA2UI_BUILD_WINDOW") != std::string::npos);
}
#endif

#ifndef _WIN32
TEST_CASE("dumps agree with the reference implementations") {
    const std::string cases = GENERATE("official", "generated", "lang", "reports", "faults");
    Process compare({shared_path("tools/compare.py"), program_path(), shared_path("cases/" + cases)});
    const int status = compare.wait();
    INFO(compare.out() << compare.err());
    CHECK(status == 0);
}
#endif

}  // namespace ima2ui::test
