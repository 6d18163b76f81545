// What other programs send to our two servers.

#include <ima2ui/attach.hpp>
#include <ima2ui/json.hpp>
#include <ima2ui/saved_state.hpp>

#include "src/app/mcp/server.hpp"
#include "src/attach/socket.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace ima2ui::fuzz {
namespace {

constexpr std::string_view viewer_token = "sesame";
constexpr std::string_view host_stream = R"(
{"version": "v0.9", "createSurface": {"surfaceId": "s", "catalogId": "https://a2ui.org/specification/v0_9/basic_catalog.json"}}
{"version": "v0.9", "updateComponents": {"surfaceId": "s", "components": [
  {"id": "root", "component": "TextField", "label": "Key", "variant": "obscured", "value": {"path": "/key"}}]}}
{"version": "v0.9", "updateDataModel": {"surfaceId": "s", "path": "/key", "value": "swordfish"}}
)";

bool starts_with_greeting(std::string_view input) {
    const std::size_t end = input.find('\n');
    if (end == std::string_view::npos) return false;
    const Result<Value> greeting = parse_json(input.substr(0, end));
    return greeting && (*greeting)["token"] == viewer_token && (*greeting)["version"] == attach::protocol_version;
}

struct Visit {
    std::string heard;
    bool has_changed_host = false;
};

Visit visit_host(std::string_view input, const AttachOptions& options) {
    Client host(client_options());
    host.post(host_stream);
    host.update(0.0, 60);
    const std::string before = save_state(host.state(), ObscuredText::keep);
    expect(before.find("swordfish") != std::string::npos, "the host has a secret");
    const Result<Attachable> door = allow_attach(host, options);
    expect(static_cast<bool>(door), "the host listens");
    const Result<attach::Socket> viewer = attach::Socket::connect(door->port());
    expect(static_cast<bool>(viewer), "a viewer connects");
    Visit visit;
    for (const std::string_view half : {input.substr(0, input.size() / 2), input.substr(input.size() / 2)}) {
        viewer->send(half);
        host.update(0.0, 60);
        viewer->receive(visit.heard);
    }
    visit.has_changed_host = save_state(host.state(), ObscuredText::keep) != before;
    return visit;
}

}  // namespace

/// A viewer's bytes, sent over loopback to a host that takes changes and to one that does not.
void attached_viewer(std::string_view input) {
    for (const bool accepts_changes : {false, true}) {
        const Visit visit =
            visit_host(input, {.port = 0, .token = std::string(viewer_token), .accepts_changes = accepts_changes});
        if (!accepts_changes) {
            expect(!visit.has_changed_host, "a viewer changes a host only if the host allows it");
            expect(visit.heard.find("swordfish") == std::string::npos, "a viewer hears no secret");
        }
        if (starts_with_greeting(input)) continue;
        expect(!visit.has_changed_host, "a viewer without the token changes nothing");
        const Result<Value> answer = parse_json(visit.heard);
        expect(visit.heard.empty() || (answer && (*answer)["ima2ui"] == "refused"),
               "a viewer without the token hears only a refusal");
    }
}

/// A coding agent's requests to `ima2ui mcp`.
void mcp_requests(std::string_view input) {
    // A tool may draw hundreds of frames.
    constexpr int most_lines = 4;
    std::vector<Value> answers;
    app::McpServer server({}, [&](const Value& answer) { answers.push_back(answer); });
    for (int i = 0; i < most_lines && !input.empty(); ++i) {
        const std::string_view line = take_line(input);
        answers.clear();
        for (const std::string_view chunk : chunks_of(line)) server.feed(chunk);
        server.feed("\n");
        if (const Result<Value> request = parse_json(line); request && request->is_object()) {
            const bool is_asked = (*request)["id"].is_defined() && (*request)["method"].is_defined();
            expect(answers.size() == (is_asked ? 1U : 0U), "a request has one answer, and a notification has none");
            expect(!is_asked || answers[0]["id"] == (*request)["id"], "an answer has its request's id");
        }
        for (const Value& answer : answers) {
            expect(answer["result"].is_object() != answer["error"].is_object(), "an answer is a result or an error");
            const std::string sent = answer.json();
            expect(sent.find('\n') == std::string::npos && parse_json(sent), "an answer is one line of JSON");
        }
    }
}

}  // namespace ima2ui::fuzz
