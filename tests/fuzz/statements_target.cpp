#include <ima2ui/json.hpp>
#include <ima2ui/openui_lang.hpp>

#include "tests/fuzz/script_player.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace ima2ui::fuzz {
namespace {

Value message(std::string_view kind, std::string_view key, Value value) {
    return Value::object({{"version", "v1.0"}, {kind, Value::object({{"surfaceId", "s"}, {key, std::move(value)}})}});
}

/// The length of its name decides what a tool does.
void call_tool(std::string_view tool, const Args& args, const Reply& reply) {
    if (tool.size() % 4 == 0) return;
    if (tool.size() % 4 == 1) return reply(Error{Code::timeout, "It failed."});
    const Value row = Value::object({{"id", 1}, {"item", "Tea"}, {"units", 12}});
    reply(Value::object({{"rows", Value::array({row, args.all()})}}));
}

}  // namespace

/// OpenUI Lang. An empty line ends a patch.
void statements(std::string_view input) {
    ClientOptions options = client_options();
    options.language = openui_lang(options.catalogs.back(), {.call_tool = call_tool});
    Client client(options);
    client.process(message("createSurface", "catalogId", "openui"));
    ScriptPlayer player(client);
    // Statements come as strings of JSON, which hold nothing but UTF-8.
    const Value text = *parse_json(Value(input).json());
    std::string_view rest = text.string();
    for (int patches = 8; patches > 0 && !rest.empty(); --patches) {
        const std::string_view patch = rest.substr(0, rest.find("\n\n"));
        rest.remove_prefix(std::min(rest.size(), patch.size() + 2));
        player.play(message("updateComponents", "components", Value::array({patch})));
        player.play(Value::object({{"at", Value::array({patch.size(), 0.5, 0.8})}}));
    }
    client.finish();
    player.frame();
    statement_problems(client.state().surfaces.at(0));
    expect_to_survive_saving(client);
}

}  // namespace ima2ui::fuzz
