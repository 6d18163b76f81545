#include <catch2/catch_test_macros.hpp>

#include <algorithm>

#include "tests/src/transport/server.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

namespace ima2ui::test {
namespace {

constexpr std::string_view rename_form = R"([
{"version": "v0.9", "createSurface": {"surfaceId": "s", "catalogId": "https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}},
{"version": "v0.9", "updateComponents": {"surfaceId": "s", "components": [
  {"id": "root", "component": "Column", "children": ["ping", "name", "save"]},
  {"id": "ping", "component": "Button", "child": "label", "action": {"event": {"name": "ping"}}},
  {"id": "name", "component": "TextField", "label": "", "value": {"path": "/name"}},
  {"id": "label", "component": "Text", "text": "Go"},
  {"id": "save", "component": "Button", "child": "label",
   "action": {"event": {"name": "save", "context": {"name": {"path": "/name"}}}}}]}}])";

}  // namespace

TEST_CASE("in the real window, what is typed comes out with the click's action") {
    const VirtualDisplay display;
    const ScratchFolder folder;
    const std::string stream = folder.write("form.json", rename_form);
    const Value nodes = json(run_program({"dump", stream, "--layout"}).out)["surfaces"][0]["root"]["children"];
    const Process program({program_path(), "--plain", stream}, "", display.name());

    std::string window;
    REQUIRE(eventually(
        [&] { return !(window = display.xdotool({"search", "--onlyvisible", "--name", "ImA2UI"})).empty(); }));
    window.pop_back();
    display.xdotool({"windowfocus", window});
    const auto click = [&](std::size_t child) {
        constexpr double margin = 14;
        const Value& rect = nodes[child]["rect"];
        const int y = static_cast<int>(margin + rect[1].number() + rect[3].number() / 2);
        display.xdotool({"mousemove", "--window", window, "100", std::to_string(y), "click", "1"});
    };
    // The first answer shows that the form is up.
    REQUIRE(eventually([&] {
        click(0);
        return program.out().find("ping") != std::string::npos;
    }));

    click(1);
    display.xdotool({"type", "Marsh Warden"});
    click(2);
    REQUIRE(eventually([&] { return program.out().find("save") != std::string::npos; }));
    const std::string out = program.out();
    const Value action = json(out.substr(out.rfind('\n', out.size() - 2)))["action"];
    CHECK(action["name"] == "save");
    CHECK(action["context"]["name"] == "Marsh Warden");
}

TEST_CASE("the inspector follows a file that grows, and passes on each message for the agent once") {
    const VirtualDisplay display;
    const ScratchFolder folder;
    const std::string start = std::string(rename_form) + "\n{\"click\": \"ping\"}\n";
    const Process program({program_path(), folder.write("form.json", start)}, "", display.name());
    REQUIRE(eventually([&] { return program.out().find("ping") != std::string::npos; }));
    folder.write("form.json", start + "{\"click\": \"save\"}\n");
    REQUIRE(eventually([&] { return program.out().find("save") != std::string::npos; }));
    CHECK(std::ranges::count(program.out(), '\n') == 2);
}

TEST_CASE("a live agent's surface shows in the window, and a click goes back to the agent") {
    const VirtualDisplay display;
    const ScratchFolder folder;
    const std::string heard = folder.write("heard", "");
    const std::string script = R"(cat "$0"; cat 3>&1 > "$1")";
    const Process program(
        {program_path(), "--plain", "--", "sh", "-c", script, folder.write("form.json", rename_form), heard}, "",
        display.name());
    CHECK(eventually([&] {
        std::string window = display.xdotool({"search", "--onlyvisible", "--name", "ImA2UI"});
        if (window.empty()) return false;
        window.pop_back();
        // Under the line in which to write to the agent.
        display.xdotool({"mousemove", "--window", window, "100", "84", "sleep", "0.1", "click", "1"});
        return read_file(heard).find("ping") != std::string::npos;
    }));
}

TEST_CASE("chat asks for Express, has a rejected block mended, and makes a click the next turn") {
    const VirtualDisplay display;
    const Server server("model");
    // As a key comes from a file that was saved on Windows.
    const Process program(
        {"env", "IMA2UI_API_KEY=sk-right\r", program_path(), "chat", "--endpoint", server.at("/v1").url, "--model",
         "counter", "--format", "express", "--say", "A button, please"},
        "", display.name());
    const bool is_answered = eventually([&] {
        std::string window = display.xdotool({"search", "--onlyvisible", "--name", "ImA2UI"});
        if (window.empty()) return false;
        window.pop_back();
        display.xdotool({"mousemove", "--window", window, "40", "132", "sleep", "0.1", "click", "1"});
        return program.out().find("\"after_first\"") != std::string::npos;
    });
    INFO(program.err());
    CHECK(is_answered);
}

TEST_CASE("chat keeps its session in a file and goes on from it, and leaves any other file alone") {
    const VirtualDisplay display;
    const Server server("model_puppet");
    const ScratchFolder folder;
    const auto chat = [&](const std::string& file, const std::string& words) {
        return std::vector<std::string>{
            program_path(),
            "chat",
            "--endpoint",
            server.at("/v1").url,
            "--format",
            "express",
            "--session",
            file,
            "--say",
            words,
            "--model",
            R"(["<a2ui>$/n = \"one\" root = Text($/n)</a2ui>", "<a2ui>surface(\"default_surface\", update=true) $/n = \"two\"</a2ui>"])"};
    };
    const std::string session = folder.write("session.jsonl", "");
    for (const auto& [words, kept] : {std::pair("First", R"({"n":"one"})"), std::pair("Second", R"({"n":"two"})")}) {
        const Process program(chat(session, words), "", display.name());
        REQUIRE(eventually([&, part = kept] { return read_file(session).find(part) != std::string::npos; }));
    }
    CHECK(server.requests().at(1)["body"]["messages"][1]["content"] == "First");

    const std::string whole = read_file(session);
    for (const std::string& other : {std::string("My notes\nare here\n"), whole.substr(0, whole.size() - 9)}) {
        Process program(chat(folder.write("other", other), "Hi"), "", display.name());
        CHECK(program.wait() == 2);
        CHECK(read_file(folder.path("other")) == other);
    }
}

TEST_CASE("check says why a binding is blank, as the inspector does") {
    std::string stream(rename_form);
    stream.replace(stream.find("\"Go\""), 4, R"({"path": "/caption"})");
    const Outcome outcome = run_program({"check", "-"}, stream);
    CHECK(outcome.status == 0);
    CHECK(outcome.out.find("info: 'label' has no data for 'text'") != std::string::npos);
    CHECK(outcome.out.find("'name'") == std::string::npos);
}

TEST_CASE("check names a fault that only a widget finds, as the inspector does") {
    const Outcome outcome = run_program({"check", shared_path("cases/reports/icon-names.jsonl")});
    CHECK(outcome.status == 0);
    CHECK(outcome.out.find("no icon 'plasmaRifle'") != std::string::npos);
}

TEST_CASE("a path is opened as people paste it, in place of the one typed before") {
    const VirtualDisplay display;
    const ScratchFolder home;
    const std::string first = home.write("first.json", std::string(rename_form) + "\n{\"click\": \"ping\"}\n");
    home.write("my log.json", std::string(rename_form) + "\n{\"click\": \"save\"}\n");
    const Process program({"env", "HOME=" + home.path(), program_path(), first}, "", display.name());
    REQUIRE(eventually([&] { return program.out().find("ping") != std::string::npos; }));
    std::string window = display.xdotool({"search", "--sync", "--onlyvisible", "--name", "ImA2UI"});
    window.pop_back();
    // On a busy machine, keys may come before the field has the focus, so it can take another try. Trying again too
    // soon would queue keys faster than a window that is drawn in software takes them.
    const auto opens = [&](const std::string& path, const std::function<bool()>& is_open) {
        std::chrono::steady_clock::time_point next_try;
        return eventually([&] {
            if (is_open()) return true;
            if (std::chrono::steady_clock::now() < next_try) return false;
            display.xdotool({"windowfocus", "--sync", window, "key", "--delay", "100", "ctrl+o", "sleep", "3", "type",
                             path + "\r"});
            next_try = std::chrono::steady_clock::now() + std::chrono::seconds(15);
            return false;
        });
    };
    REQUIRE(opens(first, [&] { return std::ranges::count(program.out(), '\n') > 1; }));
    CHECK(opens("\"~/my log.json\" ", [&] { return program.out().find("save") != std::string::npos; }));
}

TEST_CASE("a file is opened from the recent ones, which a list of version 1 holds") {
    const VirtualDisplay display;
    const ScratchFolder state;
    const std::string first = state.write("first.json", std::string(rename_form) + "\n{\"click\": \"ping\"}\n");
    const std::string earlier = state.write("earlier.json", std::string(rename_form) + "\n{\"click\": \"save\"}\n");
    std::filesystem::create_directory(state.file("ima2ui"));
    const std::string list = state.write("ima2ui/recent.json", R"({"version": 1, "files": [")" + earlier + "\"]}");
    const Process program({"env", "XDG_STATE_HOME=" + state.path(), program_path(), first}, "", display.name());
    REQUIRE(eventually([&] { return program.out().find("ping") != std::string::npos; }));
    CHECK(json(read_file(list))["files"] == Value::array({first, earlier}));
    std::string window = display.xdotool({"search", "--sync", "--onlyvisible", "--name", "ImA2UI"});
    window.pop_back();
    // The second row of the list.
    CHECK(eventually([&] {
        display.xdotool({"windowfocus", "--sync", window,      "key",      "--delay", "100", "ctrl+o",
                         "sleep",       "2",      "mousemove", "--window", window,    "100", "131",
                         "sleep",       "0.5",    "click",     "1",        "sleep",   "2"});
        return program.out().find("save") != std::string::npos;
    }));
}

TEST_CASE("pasting or opening another stream loses no edit") {
    const VirtualDisplay display;
    const ScratchFolder folder;
    const std::string first = folder.write("first.json", std::string(rename_form) + "\n{\"click\": \"ping\"}\n");
    const std::string second = folder.write("second.json", std::string(rename_form) + "\n{\"click\": \"save\"}\n");
    const Process program({program_path(), first}, "", display.name());
    REQUIRE(eventually([&] { return program.out().find("ping") != std::string::npos; }));
    std::string window = display.xdotool({"search", "--sync", "--onlyvisible", "--name", "ImA2UI"});
    window.pop_back();
    display.xdotool({"windowfocus", "--sync", window});
    // Ctrl is let go last, or a slow frame could see the key go down and Ctrl go up at once.
    const auto press = [&](std::initializer_list<std::string> keys) {
        for (const std::string& key : keys) {
            const bool has_ctrl = key.starts_with("ctrl+");
            if (has_ctrl) display.xdotool({"keydown", "ctrl"});
            display.xdotool({"key", has_ctrl ? key.substr(5) : key, "keyup", "ctrl", "sleep", "1"});
        }
    };
    // The window takes keys in order, so a saved recording also shows that it has taken those before.
    const auto recording = [&] {
        press({"ctrl+s"});
        INFO(program.err());
        std::string text;
        REQUIRE(eventually([&] {
            for (const auto& file : std::filesystem::directory_iterator(program.folder().path())) {
                if (file.path().extension() != ".jsonl") continue;
                text = read_file(file.path());
                if (text.ends_with('\n')) return std::filesystem::remove(file.path());
            }
            return false;
        }));
        return text;
    };
    const auto enter_path = [&](const std::string& text) {
        press({"ctrl+o"});
        display.xdotool({"sleep", "2", "type", text});
    };
    const std::string untouched = recording();
    press({"ctrl+i", "Escape"});
    const std::string edited = recording();
    REQUIRE(edited != untouched);

    enter_path("just some words");
    press({"ctrl+a", "ctrl+c", "Escape", "Escape", "ctrl+v"});
    CHECK(recording() == edited);

    enter_path(second + "\r");
    REQUIRE(eventually([&] { return program.out().find("save") != std::string::npos; }));
    CHECK(recording() != edited);
    press({"ctrl+z"});
    CHECK(recording() == edited);
    press({"ctrl+z"});
    CHECK(recording() == untouched);
}

TEST_CASE("with no display, the program writes a picture and says where") {
    Process program({program_path()});
    CHECK(program.wait() == 0);
    CHECK(program.out().find("ima2ui.png") != std::string::npos);
    CHECK(read_file(program.folder().path("ima2ui.png")).starts_with("\x89PNG"));
}

}  // namespace ima2ui::test
