// Draws the streams that it is given, and presses a button, with each kind of font backend that this ImGui has.

#include <ima2ui/diagrams.hpp>
#include <ima2ui/headless.hpp>
#include <ima2ui/ima2ui.hpp>
#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/overlay.hpp>
#include <ima2ui/saved_state.hpp>
#include <ima2ui/tools_catalog.hpp>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <iterator>

#ifdef HAS_LANG
#include <ima2ui/openui_lang.hpp>
#endif

#ifdef IMA2UI_USER_CONFIG
#include IMA2UI_USER_CONFIG
#endif

#ifdef EXPECTED_IMGUI
static_assert(IMGUI_VERSION_NUM == EXPECTED_IMGUI);
#endif

namespace {

void frame(const std::function<void()>& draw) {
    ImGui::GetIO().DisplaySize = {800, 2000};
    ImGui::NewFrame();
    draw();
    ImGui::Render();
}

bool draws(const char* path) {
    std::ifstream file(path);
    const std::string stream(std::istreambuf_iterator<char>(file), {});
    ima2ui::Catalog tools = ima2ui::tools_catalog();
    for (const auto add : {ima2ui::add_graph, ima2ui::add_timeline, ima2ui::add_curve}) add(tools);
    ima2ui::ClientOptions options{.catalogs = {tools, ima2ui::openui_catalog()}};
#ifdef HAS_LANG
    options.language = ima2ui::openui_lang(ima2ui::openui_catalog());
#else
    if (stream.find("root = ") != std::string::npos) return true;
#endif
    ima2ui::Client client(options);
    ima2ui::Renderer renderer(client);
    client.process(stream);
    if (ima2ui::restore_state(client, ima2ui::save_state(client.state()))) return false;
    for (int i = 0; i < 3; ++i) {
        frame([&] {
            ImGui::SetNextWindowSize({480, 1900});
            ImGui::Begin("Panel");
            renderer.draw();
            ImGui::End();
        });
    }
    return ImGui::GetDrawData()->TotalVtxCount > 300;
}

bool sends_an_action() {
    bool has_sent = false;
    ima2ui::Client client({.catalogs = {ima2ui::basic_catalog()}, .on_message = [&](const ima2ui::Outbound& message) {
                               has_sent |= message.action() != nullptr;
                           }});
    client.process(R"({"version":"v1.0","createSurface":{"surfaceId":"s","components":[
        {"id":"root","component":"Button","child":"word","action":{"event":{"name":"go"}}},
        {"id":"word","component":"Text","text":"Go"}]}})");
    ima2ui::Renderer renderer(client);
    ima2ui::Overlay overlay(renderer, "s");
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    for (int i = 0; i < 6; ++i) {
        ImGui::GetIO().AddKeyEvent(ImGuiKey_Space, i == 3);
        frame([&] { overlay.draw({.is_interactive = true}); });
    }
    return has_sent;
}

bool types_without_a_display() {
    ima2ui::Headless ui({.client = {.catalogs = {ima2ui::basic_catalog()}}});
    ui.load(R"({"version":"v1.0","createSurface":{"surfaceId":"s","components":[
        {"id":"root","component":"TextField","label":"Name","value":{"path":"/name"}}]}})");
    return ui.step(R"({"type":"root","text":"Ada"})") && ui.dump()["surfaces"][0]["dataModel"]["name"] == "Ada";
}

bool checks_a_pattern_or_says_why_not() {
    ima2ui::Headless ui({.client = {.catalogs = {ima2ui::basic_catalog()}}});
    ui.load(R"({"version":"v1.0","createSurface":{"surfaceId":"s","components":[{"id":"root","component":"TextField",
        "label":"Name","value":"a","checks":[{"condition":{"call":"regex","args":{"value":"a","pattern":"a"}}}]}]}})");
    const bool has_passed = ui.dump()["surfaces"][0]["root"]["failedChecks"] == ima2ui::Value::array();
#ifdef LACKS_PCRE2
    return !has_passed && std::ranges::any_of(ui.problems(), [](const ima2ui::Diagnostic& problem) {
        return problem.message.find("no PCRE2") != std::string::npos;
    });
#else
    return has_passed;
#endif
}

int count_failures(std::span<char*> streams, void (*set_up_fonts)(ImGuiIO&)) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    set_up_fonts(ImGui::GetIO());
    int failures = 0;
    const auto check = [&](bool holds, const char* what) {
        if (!holds) std::printf("Failure %d: %s\n", ++failures, what);
    };
    check(std::string_view(ImGui::GetVersion()) == IMGUI_VERSION, "the version of ImGui's library");
    check(!streams.empty(), "no streams");
    for (const char* path : streams) check(draws(path), path);
    check(types_without_a_display(), "the headless window");
    check(checks_a_pattern_or_says_why_not(), "the pattern");
    check(sends_an_action(), "the button");
#ifdef IMA2UI_USER_CONFIG
    for (const char* zone : {"ima2ui apply", "ima2ui evaluate", "ima2ui layout", "ima2ui draw"})
        check(zones_seen.contains(zone), zone);
#endif
    ImGui::DestroyContext();
    return failures;
}

}  // namespace

int run_module(int count, char** streams) {
    const std::span all(streams, static_cast<std::size_t>(count));
    int failures = count_failures(all, [](ImGuiIO& io) { io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures; });
    failures += count_failures(all, [](ImGuiIO& io) { io.Fonts->Build(); });
    std::printf("ImGui %s: %d failures\n", IMGUI_VERSION, failures);
    return failures > 0 ? 1 : 0;
}
