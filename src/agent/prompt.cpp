#include "src/agent/prompt.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/definition/spelling.hpp"
#include "src/agent/vocabulary.hpp"

namespace ima2ui::agent {
namespace {

// In these texts a line that starts with a mark and a space is not in every prompt:
//   0  v0.9            1  later versions     C  the model calls functions in its text
//   B  it writes blocks     O  it writes one object     L  the catalog is OpenUI's library

constexpr std::string_view json_rules = R"(# Showing user interfaces

B To show an interface, write a JSON array of A2UI messages between <a2ui-json> and </a2ui-json>, with no code fence. Use plain text when words are enough.
O Answer with one JSON object: {"messages": […], "text": "…"}. The messages, of A2UI, show an interface; leave the list empty when words are enough. The text is your words.
The panel is %WIDTH% px wide.

## Messages

Each has "version": "%VERSION%" and then one of these:

- "createSurface": {"surfaceId": "name", "catalogId": "%CATALOG%"} comes first. Give each new interface a new name.
- "updateComponents": {"surfaceId": "name", "components": […]} adds components, or replaces those with the same id.
0 - "updateDataModel": {"surfaceId": "name", "path": "/a/b", "value": …} replaces the data at a path. "/" is all of it. Leave out "value" to remove.
1 - "updateDataModel": {"surfaceId": "name", "path": "/a/b", "value": …} replaces the data at a path. "/" is all of it. null removes.
- "deleteSurface": {"surfaceId": "name"}.
C - "callRendererFunction": {"functionCallId": "c1", "callFunction": {"%CALL%": "name", "args": {…}, "catalogId": "…"}} runs a function that says you may call it directly.

## Components

They form a flat list, never nested. Each is {"id": "name", "component": "Type", …its properties}. An id has letters, digits and underscores. Write the one with the id "root" first, and parents before their children. Every other one needs a parent, and every child that is named must be sent.

? marks what may be left out, and = the default. The types are:

- ~type: a literal, a Path or a call, {"%CALL%": "name", "args": {…}}. Without the ~, only a literal.
- Path: {"%PATH%": "/user/name"} reads the data. An input also writes to it.
- Child: the id of a component.
- Children: a list of ids, or {"path": "/items", "componentId": "row"}, which repeats a component for each item. Within it, a Path without the leading slash reads the item.
1 - {"%CALL%": "@index"} is the number of that item, from 0.
- Action: {"event": {"name": "save", "context": {"key": ~any}}} is sent to you. {"functionCall": call} runs a function.
- %CHECKS%: a list of {"condition": call, "message": "What is wrong"}.
)";

constexpr std::string_view express_rules = R"(# Showing user interfaces

To show an interface, write A2UI Express, one statement a line, between <a2ui> and </a2ui>. Use plain text when words are enough. The panel is %WIDTH% px wide.

- surface("name") starts one, under a new name. surface("name", update=true) changes one, and deleteSurface("name") removes it.
- $/key = value sets data: "text\n", 12.5, true, null, [a, b] or {key: value}.
- root = Type(arguments) is the top component. Nest the others, or name them and assign them below, which shows them sooner.
C - function(arguments) on its own line runs a function that says you may call it directly.

Give arguments in order, where _ skips one, or as key=value. Below, ? marks optional ones, and = the default, before any other choices. No type means ~string. There are no operators.

- ~type: a literal, a function call, or a Path such as $/user/name. An input writes to its Path.
- child: a component. children: [a, b], or _template($/items, child) for each item, in which $title is the item's title and $ the item.
1 - @index() is that item's number, from 0.
- action: Event("save", {key: $/key}) is sent to you. Or a function call.
- checks: come last, as in [?length(min=3, "Too short.")]. They check the input's value, unless a Path comes first.
)";

constexpr std::string_view openui_rules = R"(# Showing user interfaces

B To show an interface, write OpenUI Lang in a code fence marked openui-lang. Use plain text when words are enough.
O Answer with one JSON object: {"messages": […], "text": "…"}. The text is your words. Leave the list empty when they are enough. To show an interface, list {"version": "%VERSION%", "createSurface": {"surfaceId": "a new name", "catalogId": "%CATALOG%"}} and then {"version": "%VERSION%", "updateComponents": {"surfaceId": "that name", "components": […]}}, whose components are statements of OpenUI Lang, each a string.
The panel is %WIDTH% px wide.
L A Stack or a Card is a column unless its direction is "row". In a row the texts wrap, and then the row itself. An Image is as wide as its place and up to 240 px high, and an ImageBlock up to 370. TextContent and MarkDownRenderer take Markdown.

## Statements

Write one statement on each line. It may go on while a bracket is open.

B - surface("name") says which interface the lines below it are about. Give each new interface a new name.
- name = value gives a name to a component or to data. Names may be used above the line that assigns them.
- $name = value declares a state and its default. An input that is given $name as its value also writes to it. Use $ only for what an input or an action changes.

The top component is named root. Write the states first, then root, then its parts: the user sees each statement as soon as it is written. To change an interface that is already shown, name its surface and write only the statements that change. name = null removes one.

## Values

- "text", 12.5, true, null, [a, list] and {key: value}.
- Type(arguments) makes a component. Arguments go in the order of the catalog, where ? marks what may be left out and = gives the default. Write null to skip one. A list needs its brackets, even for one item.
- + - * / % == != < <= > >= && || ! and condition ? a : b, as in JavaScript. + also joins text.
- row.title and rows[0] read a part. rows.title is the list of every row's title.
- @Count(list), @First(list), @Last(list), @Sum(numbers), @Avg(numbers), @Min(numbers), @Max(numbers).
- @Round(number, decimals?), @Abs(number), @Floor(number), @Ceil(number). Given a list, they work on each item.
- @Sort(list, "field", "asc"|"desc") and @Filter(list, "field", "=="|"!="|">"|"<"|">="|"<="|"contains", value).
- @Each(list, "row", value) gives the value for each row. Write the value right there: no other statement can see row.
- @name(arguments) calls a function that the catalog lists. There are no others.

## Actions

An action is one step, or Action([step, step]), whose steps run in order:

- @ToAssistant("message", context?) sends you the message, with the values of the form around it. The context is any value that you want back, such as {id: row.id}.
- @Set($name, value) changes a state, and @Reset($name) gives it its default again.
- @OpenUrl("https://…") opens a link.
- @Run(name) runs a Mutation, or asks a Query again. If a Mutation fails, the steps after it do not run.
- A function of the catalog that returns void is a step too.

## Tools

Use these only with tools that you have been told of. Otherwise write the data into the statements.

- name = Query("tool", {arguments}, defaults, refreshSeconds?) is the tool's answer, and the defaults until that comes. It is asked again when its arguments change. They may use the answer of another Query, which it then waits for.
- name = Mutation("tool", {arguments}) runs only by @Run(name). name.status is "idle", "loading", "success" or "error", and it has name.data or name.error.
)";

std::string filled(std::string_view rules, std::string_view marks, const Setup& setup) {
    std::string text;
    while (!rules.empty()) {
        const std::string_view line = rules.substr(0, rules.find('\n') + 1);
        rules.remove_prefix(line.size());
        const bool is_marked = line.find_first_of("01CBOL") == 0 && line[1] == ' ';
        if (!is_marked || marks.find(line[0]) != std::string_view::npos) text += line.substr(is_marked ? 2 : 0);
    }
    const detail::Spelling spelling = detail::spelling_of(setup.dialect);
    const std::string width = Value(std::round(setup.width)).text();
    const std::array<std::pair<std::string_view, std::string_view>, 6> fields{
        {{"%VERSION%", name_of(setup.dialect)},
         {"%WIDTH%", width},
         {"%PATH%", spelling.path_key},
         {"%CALL%", spelling.call_key},
         {"%CHECKS%", detail::key_of(detail::CommonKey::checks, setup.dialect)},
         {"%CATALOG%", setup.catalogs[0].id(setup.dialect)}}};
    for (const auto& [mark, value] : fields) {
        for (auto at = text.find(mark); at != std::string::npos; at = text.find(mark, at + value.size()))
            text.replace(at, mark.size(), value);
    }
    return text;
}

std::string marks_for(const Setup& setup, const PromptOptions& options) {
    std::string marks{detail::is_v1(setup.dialect) ? '1' : '0', options.form == ReplyForm::blocks ? 'B' : 'O'};
    const auto is_direct = [&](const auto& function) { return is_called_directly(*function.definition, setup); };
    if (options.calls == DirectCalls::in_text && std::ranges::any_of(offered_functions(setup), is_direct)) marks += 'C';
    if (setup.catalogs[0].find_component("TextContent") != nullptr) marks += 'L';
    return marks;
}

std::string several_catalogs(Format format, Dialect dialect) {
    if (format == Format::openui)
        return "An interface uses one catalog: the first, or the one in surface(\"name\", \"catalog id\").\n";
    if (!detail::is_v1(dialect)) {
        return format == Format::json
                   ? "A surface uses one catalog, the one that createSurface names.\n"
                   : "A surface uses one catalog: the first, or the one in surface(\"name\", catalogId=\"…\").\n";
    }
    if (format != Format::json)
        return "A name means the first catalog that has it. Add catalogId=\"…\" to the arguments to mean another.\n";
    return "A component that is not from its surface's catalog needs its own \"" +
           std::string(detail::key_of(detail::CommonKey::catalog_id, dialect)) +
           "\", and such a call its own \"catalogId\".\n";
}

}  // namespace

std::string write_prompt(const Setup& setup, const PromptOptions& options) {
    const bool is_object = options.form == ReplyForm::object;
    // Express has no place in an object.
    const Format format = is_object && setup.format == Format::express ? Format::json : setup.format;
    const std::string_view rules = format == Format::json      ? json_rules
                                   : format == Format::express ? express_rules
                                                               : openui_rules;
    std::string text = filled(rules, marks_for(setup, options), setup);
    if (setup.catalogs.size() > 1) text += "\n" + several_catalogs(format, setup.dialect);
    text += describe_catalogs(setup, format, options.calls);
    for (const ShownExample& example : setup.examples)
        text +=
            "\n## Example\n\nUser: " + example.request + "\n\nYou:\n" + (is_object ? example.object : example.blocks);
    return text;
}

}  // namespace ima2ui::agent
