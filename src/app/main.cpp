// The command line.

#include <CLI/CLI.hpp>

#include "src/app/commands.hpp"
#include "src/app/problems.hpp"
#include "src/app/system.hpp"
#include "src/standalone/look.hpp"

namespace ima2ui::app {
namespace {

std::string find_skin(const std::string& name) {
    const std::string file = skin_file_for(name);
    if (std::error_code error; std::filesystem::is_regular_file(as_path(file), error)) return file;
    throw Unusable("--theme takes dark, light, imgui, parchment, sci-fi or a skin's file, and there is no file " +
                   file + ".");
}

void add_server(CLI::App& command, AgentSettings& agent) {
    command.add_option("--header", agent.headers, "For a URL; may be repeated")
        ->type_name("'NAME: VALUE'")
        ->allow_extra_args(false);
    command.add_option("--ca-file", agent.ca_file, "Certificates to trust")->check(CLI::ExistingFile);
}

void add_first_words(CLI::App& command, AgentSettings& agent) {
    command.add_option("--say", agent.say, "The first words to an agent; may be repeated")->allow_extra_args(false);
}

enum class Presence : std::uint8_t { required, optional };

/// What a SOURCE may need.
void add_reading(CLI::App& command, Settings& settings) {
    command.add_option("--via", settings.agent.via, "The protocol of a URL or a command")
        ->check(CLI::IsMember({"a2a", "ag-ui", "mcp"}));
    add_server(command, settings.agent);
    add_first_words(command, settings.agent);
    command
        .add_option("--allow-origin", settings.agent.allowed_origins,
                    "Another origin to which an A2A card may lead; may be repeated")
        ->type_name("URL")
        ->allow_extra_args(false);
    command.add_flag("--with-metadata", settings.agent.with_metadata, "Send each message with its metadata beside it");
    command.add_option("--wait", settings.agent.wait, "How long a live stream may be quiet; 2 by default")
        ->type_name("SECONDS");
    command.add_flag("--strict", settings.strict, "Reject whole any message that the official renderer would refuse");
}

void add_source(CLI::App& command, Settings& settings, Presence presence = Presence::required) {
    command.add_option("SOURCE", settings.source, "A file, - for standard input, a URL, or -- COMMAND…")
        ->required(presence == Presence::required);
    add_reading(command, settings);
    command.add_option("--at", settings.at, "Stop after N messages")->type_name("N")->check(CLI::NonNegativeNumber);
}

void add_catalogs(CLI::App& command, Settings& settings) {
    command
        .add_option("--catalog", settings.catalog_files, "A catalog's JSON Schema, or ima2ui:tools; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false);
}

/// CLI::Range would let NaN through.
CLI::Validator within(float low, float high) {
    return {[=](const std::string& text) {
                const float number = std::strtof(text.c_str(), nullptr);
                return number >= low && number <= high
                           ? ""
                           : "Expected a number from " + Value(low).text() + " to " + Value(high).text();
            },
            ""};
}

void add_look(CLI::App& command, Settings& settings) {
    const std::map<std::string, ThemeName> themes{
        {"dark", ThemeName::dark}, {"light", ThemeName::light}, {"imgui", ThemeName::imgui}};
    command.add_option("--width", settings.width, "Before scaling; 480 by default")
        ->type_name("PX")
        ->check(within(32, 16384));
    command.add_option("--height", settings.height, "Before scaling; lists scroll to fit it")
        ->type_name("PX")
        ->check(within(32, 16384));
    command.add_option("--scale", settings.look.scale, "Pixels for each unit")->type_name("F")->check(within(0.5, 8));
    command.add_option("--locale", settings.look.locale, "For numbers, dates and plurals; en-US by default")
        ->type_name("TAG");
    command
        .add_option_function<std::string>(
            "--theme",
            [&settings, themes](const std::string& name) {
                if (themes.contains(name)) {
                    settings.look.theme = themes.at(name);
                } else {
                    settings.look.skin = find_skin(name);
                }
            },
            "dark, light, imgui (the stock style and font), parchment, sci-fi, or a skin's file")
        ->type_name("NAME|FILE");
}

void add_media(CLI::App& command, Settings& settings) {
    command.add_flag("--allow-remote-media", settings.allow_remote_media,
                     "Load pictures, sound and video from servers");
    command
        .add_option("--media-folder", settings.media_folder, "Where local media may be; the stream's folder by default")
        ->check(CLI::ExistingDirectory);
}

void add_vocabulary(CLI::App& command, Settings& settings) {
    Vocabulary& wanted = settings.vocabulary;
    command.add_option("--format", wanted.format, "json by default")
        ->check(CLI::IsMember({"json", "express", "openui"}));
    command.add_option("--to", wanted.version, "The version to ask for; by default the catalog's")
        ->check(CLI::IsMember({"v0.9", "v0.9.1", "v1.0", "1.0"}));
    command.add_option("--components", wanted.components, "Only these, and what they need")
        ->type_name("A,B")
        ->delimiter(',');
    command.add_option("--functions", wanted.functions, "Only these")->type_name("A,B")->delimiter(',');
    command.add_option("--with", wanted.diagrams, "These too, with the tools catalog")
        ->type_name("Graph,Timeline,Curve")
        ->delimiter(',')
        ->check(CLI::IsMember({"Graph", "Timeline", "Curve"}).description(""));
    add_catalogs(command, settings);
}

void add_model(CLI::App& command, Settings& settings) {
    ModelSettings& model = settings.model;
    command.add_option("--endpoint", settings.source, "The base of an OpenAI-compatible API")
        ->type_name("URL")
        ->required();
    command.add_option("--model", model.name)->type_name("NAME")->required()->check([](const std::string& name) {
        return name.empty() ? "It needs a name" : "";
    });
    add_vocabulary(command, settings);
    CLI::Option* constrain =
        command.add_flag("--constrain", model.is_constrained, "Send the grammar, which llama.cpp takes");
    command.add_flag("--schema", settings.vocabulary.is_for_schema, "Send a JSON Schema in its place, as for Ollama")
        ->needs(constrain);
    command.add_option("--system", model.instructions, "What the system prompt says first");
    command.add_option("--temperature", model.temperature)->type_name("F")->check(within(0, 10));
    command.add_option("--max-tokens", model.max_tokens, "In one answer")->type_name("N")->check(CLI::PositiveNumber);
    command.add_option("--repairs", model.repairs, "How often a rejected answer goes back; 2 by default")
        ->type_name("N")
        ->check(CLI::NonNegativeNumber);
    command.add_option("--extra", model.extra, "More members for each request")->type_name("JSON");
    add_server(command, settings.agent);
    add_look(command, settings);
    add_media(command, settings);
}

int run(int argc, char** argv) {
    CLI::App program("Draws A2UI streams with Dear ImGui. With no command, it opens the window.", "ima2ui");
    program.set_version_flag("--version", IMA2UI_VERSION);
    program.require_subcommand(0, 1);
    // A path may begin with a slash there too.
    program.allow_windows_style_options(false);
    Settings settings;
    const auto add_stream_command = [&](const char* name, const char* description) -> CLI::App& {
        CLI::App& command = *program.add_subcommand(name, description);
        add_source(command, settings);
        add_catalogs(command, settings);
        add_look(command, settings);
        add_media(command, settings);
        return command;
    };

    bool plain = false;
    add_source(program, settings, Presence::optional);
    add_catalogs(program, settings);
    add_look(program, settings);
    add_media(program, settings);
    program.add_flag("--plain", plain, "Show only the surfaces");

    std::string output;
    CLI::App& render = add_stream_command("render", "Draws the surfaces into a PNG. Needs no display.");
    render.add_option("-o,--output", output, "The picture to write")->type_name("FILE")->required();

    bool as_json = false;
    CLI::App& check = add_stream_command("check", "Lists a stream's problems. Ends with 1 if one is an error.");
    check.add_flag("--json", as_json, "As a JSON array");

    bool layout = false;
    CLI::App& dump = add_stream_command("dump", "Prints the resolved state as JSON.");
    dump.add_flag("--layout", layout, "Add each node's rectangle");

    CLI::App& profile = add_stream_command("profile", "Prints what a stream costs, as JSON.");

    std::string skill_name = "a2ui";
    CLI::App& prompt = *program.add_subcommand("prompt", "Prints the system prompt for the catalogs.");
    add_vocabulary(prompt, settings);
    prompt.add_option("--width", settings.width, "The panel's; 480 by default")
        ->type_name("PX")
        ->check(within(32, 16384));
    CLI::Option* skill = prompt.add_flag("--skill", "As a SKILL.md");
    prompt.add_flag("--schema", settings.vocabulary.is_for_schema, "For replies that 'grammar --schema' binds")
        ->excludes(skill);
    prompt.add_option("--name", skill_name, "The skill's; a2ui by default")->needs(skill);

    CLI::App& grammar = *program.add_subcommand("grammar", "Prints a GBNF grammar of the replies to that prompt.");
    add_vocabulary(grammar, settings);
    grammar.add_flag("--schema", settings.vocabulary.is_for_schema, "A JSON Schema in its place");

    std::string target = "1.0";
    CLI::App& convert = *program.add_subcommand(
        "convert", "Rewrites a stream in another dialect or in Express, and names what is lost.");
    convert.add_option("SOURCE", settings.source, "A file, or - for standard input")->required();
    convert.add_option("--to", target)->required()->check(CLI::IsMember({"v0.9", "v0.9.1", "v1.0", "1.0", "express"}));
    add_catalogs(convert, settings);

    CatalogSettings schema;
    CLI::App& catalog = *program.add_subcommand("catalog", "Prints a catalog's JSON Schema.");
    catalog.add_option("ID", schema.id, "By default that of the last --catalog, or else Basic");
    catalog.add_flag("--stream", schema.is_for_streams, "That of whole messages, for a text editor");
    catalog.add_option("--to", schema.target, "1.0 by default")
        ->check(CLI::IsMember({"v0.8", "v0.9", "v0.9.1", "v1.0", "1.0"}));
    add_catalogs(catalog, settings);

    CLI::App& chat = *program.add_subcommand("chat", "Talks to a model. Its key is read from IMA2UI_API_KEY.");
    add_model(chat, settings);
    add_first_words(chat, settings.agent);
    chat.add_option("--session", settings.agent.session_file, "Goes on with this conversation, and keeps it there")
        ->type_name("FILE");

    EvalSettings scoring;
    CLI::App& eval = *program.add_subcommand("eval", "Scores a model on a list of requests. Its key is as for chat.");
    eval.add_option("REQUESTS", scoring.requests, "A file with one on each line; by default ours");
    add_model(eval, settings);
    eval.add_option("-o,--output", scoring.sheet, "The sheet of pictures; eval.png by default")->type_name("FILE");
    eval.add_flag("--json", scoring.as_json, "As JSON, with the replies");

    TestSettings testing;
    CLI::App& test =
        *program.add_subcommand("test", "Plays streams with expectations. Ends with 1 if one does not hold.");
    test.add_option("PATH", testing.paths,
                    "Files, or folders of .jsonl files. After them, -- COMMAND… is an agent to test")
        ->required();
    test.add_option("--junit", testing.junit, "A report to write")->type_name("FILE");
    test.add_flag("--update", testing.updates, "Store the pictures, in place of comparing them");
    test.add_option("--against", settings.source, "A live agent, whose messages take the place of the tests' own")
        ->type_name("URL");
    add_reading(test, settings);
    add_catalogs(test, settings);
    add_look(test, settings);
    add_media(test, settings);

    AttachSettings attaching;
    CLI::App& attach = *program.add_subcommand("attach", "Opens the inspector on a running host.");
    attach.add_option("PORT", attaching.port, "On this machine; 7412 by default");
    attach.add_option("--token", attaching.token, "The host's; without it, it is asked for")->envname("IMA2UI_TOKEN");
    attach.add_flag("--print", attaching.prints, "Write its timeline as a recording, in place of the window");
    add_look(attach, settings);
    add_media(attach, settings);

    CLI::App& mcp =
        *program.add_subcommand("mcp", "Serves check, render, test and catalog over MCP, on standard streams.");
    add_catalogs(mcp, settings);

    // A command takes the place of a SOURCE, and its arguments are not ours.
    std::vector<const char*> arguments(argv, argv + argc);
    if (const auto dashes = std::ranges::find(arguments, std::string_view("--")); arguments.end() - dashes > 1) {
        settings.agent.command.assign(dashes + 1, arguments.end());
        // `test` has its files beside the command.
        const bool is_test = std::find(arguments.begin(), dashes, std::string_view("test")) < dashes - 1;
        *dashes = "-";
        arguments.erase(dashes + (is_test ? 0 : 1), arguments.end());
    }
    try {
        program.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? 0 : 2;
    }
    if (render) return render_command(settings, output);
    if (check) return check_command(settings, as_json);
    if (prompt) return prompt_command(settings, *skill ? std::optional(skill_name) : std::nullopt);
    if (grammar) return grammar_command(settings);
    if (eval) return eval_command(settings, scoring);
    if (convert) return convert_command(settings, target);
    if (catalog) return catalog_command(settings, schema);
    if (test) return test_command(settings, testing);
    if (attach) return attach_command(settings, attaching);
    if (mcp) return mcp_command(settings);
    if (profile) return profile_command(settings);
    if (dump) return dump_command(settings, layout);
    return window_command(settings, chat ? WindowKind::chat : plain ? WindowKind::plain : WindowKind::inspector);
}

}  // namespace
}  // namespace ima2ui::app

int main(int argc, char** argv) {
    try {
        ima2ui::app::set_up_process();
        return ima2ui::app::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "ima2ui: %s\n", ima2ui::app::printable(error.what()).c_str());
        return 2;
    }
}
