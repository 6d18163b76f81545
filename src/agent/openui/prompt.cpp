#include "src/agent/prompt.hpp"

namespace ima2ui::agent {
namespace {

constexpr std::string_view openui_rules = R"(# Showing user interfaces

Besides writing text, you can show the user an interface. Write it in OpenUI Lang, in a code fence marked openui-lang. Text outside the fence is shown as usual. Leave the fence out when words are enough.

## Statements

Write one statement on each line. It may go on while a bracket is open.

- surface("name") says which interface the lines below it are about. Give each new interface a new name.
- name = value gives a name to a component or to data. Names may be used above the line that assigns them.
- $name = value declares a state and its default. An input that is given $name as its value also writes to it. Use $ only for what an input or an action changes: a default does not follow other states, so write total = $price * $count, without $.

The top component is named root. Write the states first, then root, then parents before their children: the user sees each as soon as it is written. To change an interface that is already shown, name its surface and write only the statements that change. name = null removes one.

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

constexpr std::string_view stock_request = "Show this quarter's crashes by platform, and let me report one.";
constexpr std::string_view stock_reply = R"(Here are the crashes.
```openui-lang
surface("crashes")
$platform = "PC"
root = Stack([CardHeader("Crashes", @Sum(shown.count) + " on " + $platform), picker, chart, report])
picker = Select("platform", [SelectItem("PC", "PC"), SelectItem("Console", "Console")], null, null, $platform)
chart = BarChart(shown.month, [Series("Crashes", shown.count)])
shown = @Filter(rows, "platform", "==", $platform)
rows = [{platform: "PC", month: "Jan", count: 41}, {platform: "PC", month: "Feb", count: 28}, {platform: "Console", month: "Jan", count: 9}]
report = Form("report", Buttons([send]), [FormControl("What happened?", TextArea("story", null, 4, {required: true}))])
send = Button("Send", @ToAssistant("I have a crash to report", {platform: $platform}))
```)";

}  // namespace

Result<std::string> write_openui_prompt(const Setup& setup, const Processor& processor,
                                        const GeneratorOptions& options) {
    std::string text(openui_rules);
    if (setup.catalogs.size() > 1)
        text += "\nAn interface uses one catalog: the first, or the one in surface(\"name\", \"catalog id\").\n";
    text += describe_catalogs(setup, Format::openui);

    const bool is_stock = options.examples.empty();
    const std::vector stock{Example{std::string(stock_request), std::string(stock_reply)}};
    // An example may carry on from those before it.
    const RendererState state = processor.create_state();
    std::size_t number = 0;
    for (const Example& example : is_stock ? stock : options.examples) {
        ++number;
        if (const Response parsed = processor.parse(example.reply, {.state = state})) {
            text += "\n## Example\n\nUser: " + example.request + "\n\nYou:\n" + example.reply + "\n";
        } else if (!is_stock) {
            return Error{Code::validation_failed,
                         "Example " + std::to_string(number) + " does not parse.\n" + parsed.rejection->message()};
        }
    }
    return text;
}

}  // namespace ima2ui::agent
