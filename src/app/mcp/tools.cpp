#include "src/app/mcp/tools.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>

#include "protocol/base/base64.hpp"
#include "src/app/commands.hpp"
#include "src/app/png.hpp"
#include "src/app/problems.hpp"
#include "src/app/session_setup.hpp"
#include "src/app/source.hpp"
#include "src/app/test/run.hpp"
#include "src/standalone/look.hpp"

namespace ima2ui::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view arguments_json = R"json({
  "stream": {"type": "string", "description": "A2UI messages as JSON Lines or an array, or a model's reply in Express or OpenUI Lang. Steps may stand between them: {\"click\": \"id\"}, {\"type\": \"id\", \"text\": \"…\"}, {\"set\": \"id\", \"value\": 1}."},
  "path": {"type": "string", "description": "In place of stream: a file within the server's folder."},
  "strict": {"type": "boolean", "description": "Reject what the official renderer would."},
  "width": {"type": "number", "minimum": 32, "maximum": 4096, "description": "In pixels; 480 by default."},
  "theme": {"type": "string", "enum": ["dark", "light", "imgui", "parchment", "sci-fi"]},
  "id": {"type": "string", "description": "A catalog's id, such as ima2ui:tools. By default Basic."},
  "version": {"type": "string", "enum": ["v0.8", "v0.9", "v0.9.1", "v1.0", "1.0"]},
  "messages": {"type": "boolean", "description": "The schema of whole messages, and not of the catalog alone."}})json";

Value text_block(std::string_view text) { return Value::object({{"type", "text"}, {"text", text}}); }
Value result_of(std::string_view text) { return Value::object({{"content", Value::array({text_block(text)})}}); }

/// The server's own settings, with the stream and the look that a call gives.
Settings settings_for(Settings settings, const Value& arguments) {
    if (arguments["stream"].is_defined() == arguments["path"].is_defined())
        throw Unusable("Give either 'stream' or 'path'.");
    if (arguments["path"].is_defined()) {
        const fs::path file = file_within(fs::current_path(), arguments["path"].text());
        if (std::error_code error; !fs::is_regular_file(file, error))
            throw Unusable("There is no file " + arguments["path"].text() + ".");
        settings.text = read_whole(file.string());
        settings.source = "./" + file.lexically_relative(fs::canonical(fs::current_path())).generic_string();
        settings.media_folder = file.parent_path().string();
    } else {
        settings.text = arguments["stream"].text();
        settings.source = "<stream>";
        settings.media_folder = fs::current_path().string();
    }
    settings.strict = arguments["strict"].boolean();
    settings.width = static_cast<float>(arguments["width"].number(settings.width));
    const std::string_view theme = arguments["theme"].string();
    settings.look.theme = theme == "light" ? ThemeName::light : theme == "imgui" ? ThemeName::imgui : ThemeName::dark;
    if (theme == "parchment" || theme == "sci-fi") settings.look.skin = skin_file_for(std::string(theme));
    return settings;
}

Value check_tool(const Settings& base, const Value& arguments) {
    const Settings settings = settings_for(base, arguments);
    Playthrough played = make_playthrough(settings, Playthrough::Hints::wanted);
    play_source(played.session(), settings);
    const std::vector<Diagnostic> problems = played.problems();
    Value result = result_of(problems.empty() ? "No problems." : problems_as_text(settings.source, problems));
    result.set("structuredContent", Value::object({{"problems", problems_as_json(problems)}}));
    return result;
}

Value render_tool(const Settings& base, const Value& arguments) {
    const Settings settings = settings_for(base, arguments);
    Playthrough played = make_playthrough(settings, Playthrough::Hints::wanted);
    play_source(played.session(), settings);
    const std::string png = detail::base64_encoded(as_png(played.picture()));
    Value content = Value::array({Value::object({{"type", "image"}, {"mimeType", "image/png"}, {"data", png}})});
    if (const std::vector<Diagnostic> problems = played.problems(); !problems.empty())
        content.push(text_block(problems_as_text(settings.source, problems)));
    return Value::object({{"content", content}});
}

Value test_tool(const Settings& base, const Value& arguments) {
    const Settings settings = settings_for(base, arguments);
    const TestResult outcome = run_test(settings, {.folder = settings.media_folder, .is_confined = true});
    Value result = result_of(report_of(outcome));
    result.set("structuredContent", Value::object({{"passed", outcome.has_passed()},
                                                   {"failures", problems_as_json(outcome.failures)},
                                                   {"faults", problems_as_json(outcome.faults)}}));
    result.set("isError", !outcome.faults.empty());
    return result;
}

Value catalog_tool(const Settings& settings, const Value& arguments) {
    const std::string target = arguments["version"].is_defined() ? arguments["version"].text() : "1.0";
    return result_of(
        catalog_schema(settings, {arguments["id"].text(), target, arguments["messages"].boolean()}).json());
}

struct Tool {
    std::string_view name;
    std::string_view description;
    std::vector<std::string_view> arguments;
    Value (*call)(const Settings& settings, const Value& arguments);
};

const std::vector<Tool>& all_tools() {
    static const std::vector<Tool> tools{
        {"check",
         "Lists what is wrong with an A2UI stream, and why anything would be blank, with lines.",
         {"stream", "path", "strict"},
         check_tool},
        {"render",
         "Draws an A2UI stream, and gives the picture.",
         {"stream", "path", "strict", "width", "theme"},
         render_tool},
        {"test",
         R"(Plays an A2UI stream with expectations among its lines, such as {"expect": "id", "shown": "text"}, )"
         R"({"expect": "id", "enabled": false}, {"expectData": "/path", "value": 5} and {"expectAction": "name", "context": {}}.)",
         {"stream", "path", "strict", "width", "theme"},
         test_tool},
        {"catalog",
         "Gives the JSON Schema of a catalog's components and functions.",
         {"id", "version", "messages"},
         catalog_tool}};
    return tools;
}

Value arguments_of(const Tool& tool) {
    static const Value all = *parse_json(arguments_json);
    Value own = Value::object();
    for (const std::string_view name : tool.arguments) own.set(name, all[name]);
    return own;
}

void require_fitting(const Tool& tool, const Value& arguments) {
    const Value shapes = arguments_of(tool);
    for (const auto& [key, value] : arguments.members()) {
        const Value& shape = shapes[key.string()];
        if (!shape.is_defined())
            throw Unusable("There is no argument " + detail::quote(key.string()) + "." +
                           detail::did_you_mean(key.string(), tool.arguments));
        bool fits = shape["type"] == "string"    ? value.is_string()
                    : shape["type"] == "boolean" ? value.is_boolean()
                                                 : value.is_number() && value.number() >= shape["minimum"].number() &&
                                                       value.number() <= shape["maximum"].number();
        if (shape["enum"].is_defined()) {
            fits = false;
            for (const Value& choice : shape["enum"].items()) fits = fits || choice == value;
        }
        if (fits) continue;
        Value wanted = shape;
        wanted.set("description", Value());
        throw Unusable(detail::quote(key.string()) + " must fit " + wanted.json() + ".");
    }
}

}  // namespace

Value mcp_tools() {
    Value list = Value::array();
    for (const Tool& tool : all_tools()) {
        list.push(Value::object(
            {{"name", tool.name},
             {"description", tool.description},
             {"inputSchema",
              Value::object({{"type", "object"}, {"properties", arguments_of(tool)}, {"additionalProperties", false}})},
             {"annotations", Value::object({{"readOnlyHint", true}, {"openWorldHint", false}})}}));
    }
    return list;
}

Value call_mcp_tool(const Settings& settings, std::string_view name, const Value& arguments) {
    const auto tool = std::ranges::find(all_tools(), name, &Tool::name);
    if (tool == all_tools().end()) return {};
    try {
        require_fitting(*tool, arguments);
        return tool->call(settings, arguments);
    } catch (const std::exception& error) {
        Value result = result_of(error.what());
        result.set("isError", true);
        return result;
    }
}

}  // namespace ima2ui::app
