#include "src/agent/examples.hpp"

#include <algorithm>

#include "src/agent/express/printer.hpp"
#include "src/agent/vocabulary.hpp"

namespace ima2ui::agent {
namespace {

/// A part of the stock example, which has those that the catalogs can draw.
struct StockPart {
    /// How the user asks for it.
    std::string request;
    std::string component;
    std::string data{};
};

std::vector<StockPart> stock_parts(Format format) {
    if (format == Format::openui) {
        return {
            {"a title", R"x(CardHeader("Your party", "Led by " + $leader))x", R"($leader = "Mira")"},
            {"a chart of their levels", R"x(BarChart(["Mira", "Tok"], [Series("Level", [12, 9])]))x"},
            {"a form to choose the leader",
             R"x(Form("party", Buttons([Button("Save", @ToAssistant("Save my party"))]), [FormControl("Leader", )x"
             R"x(Select("leader", [SelectItem("Mira", "Mira"), SelectItem("Tok", "Tok")], null, null, $leader))]))x"}};
    }
    return {{"a title", R"x(Text("## Your party"))x"},
            {"a name field", R"x(TextField("Party name", $/name, ?required("Pick a name.")))x", R"($/name = "")"},
            {"its members", R"x(List(_template($/members, Text(formatString("${name}, level ${level}")))))x",
             R"($/members = [{name: "Mira", level: 12}, {name: "Tok", level: 9}])"},
            {"a table of its loot", R"x(Table([{key: "item", label: "Item"}, {key: "gold", label: "Gold"}], $/loot))x",
             R"($/loot = [{item: "Rope", gold: 2}, {item: "Lamp", gold: 7}])"},
            {"a plot of its damage", R"x(Plot([{values: [12, 30, 18], label: "Damage"}], "bar"))x"},
            {"a save button", R"x(Button(Text("Save"), "primary", Event("save", {name: $/name})))x"}};
}

/// The parts have the names that the grammar gives them. Several need a column.
Example stock_example(const std::vector<StockPart>& parts, const Setup& setup) {
    const auto has_column = std::ranges::find_if(setup.catalogs, column_of);
    std::string request = "Show my party:";
    std::string data;
    std::string names;
    std::string assignments;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::string name = "part" + std::to_string(i + 1);
        request.append(i == 0 ? " " : i + 1 < parts.size() ? ", " : " and ").append(parts[i].request);
        if (!parts[i].data.empty()) data += parts[i].data + "\n";
        names.append(i > 0 ? ", " : "").append(name);
        assignments.append(name).append(" = ").append(parts[i].component) += '\n';
    }
    const std::string column = has_column != setup.catalogs.end() ? column_of(*has_column)->name : "";
    const std::string tree =
        parts.size() > 1 ? column + "([" + names + "])\n" + assignments : parts[0].component + "\n";
    const std::string statements = "surface(\"party\")\n" + data + "root = " + tree;
    return {request + ".",
            setup.has_statements() ? "```openui-lang\n" + statements + "```" : "<a2ui>\n" + statements + "</a2ui>"};
}

/// The least that a property accepts, as far as its definition tells.
Value sample_of(const Property& property) {
    if (property.choices.size() > 0) return property.choices[0];
    switch (property.type) {
        case Type::number:
        case Type::integer: return std::clamp(1.0, property.minimum, std::max(property.minimum, property.maximum));
        case Type::boolean: return true;
        case Type::array: return Value::array();
        case Type::action: return Value::object({{"event", Value::object({{"name", "pressed"}})}});
        default: return "Hello";
    }
}

/// Each component that needs no others, alone.
std::vector<StockPart> sample_parts(const Setup& setup, const CatalogDefinition& catalog) {
    const detail::express::Printer printer(setup.catalogs, &catalog, setup.dialect);
    std::vector<StockPart> parts;
    for (const auto& definition : catalog.components()) {
        Value source = Value::object({{"id", "root"}, {"component", definition->name}});
        bool holds_others = false;
        for (const Property& property : definition->properties) {
            if (!property.is_required || !property.exists_in(setup.dialect)) continue;
            source.set(property.name, sample_of(property));
            holds_others =
                holds_others || property.type == Type::child || property.type == Type::children ||
                (property.type == Type::array && !property.parts.empty() && property.parts[0].type == Type::object);
        }
        if (!holds_others) parts.push_back({"one " + definition->name, printer.component(source)});
    }
    return parts;
}

std::optional<Example> stock_example(const Setup& setup, const Processor& processor) {
    std::vector<StockPart> kept;
    const auto keep_if_drawn = [&](const StockPart& part) {
        kept.push_back(part);
        if (processor.parse(stock_example(kept, setup).reply)) return true;
        kept.pop_back();
        return false;
    };
    for (const StockPart& part : stock_parts(setup.format)) keep_if_drawn(part);
    for (const CatalogDefinition& catalog : setup.catalogs) {
        const auto is_of_catalog = [&](const StockPart& part) {
            return catalog.find_component(part.component.substr(0, part.component.find('('))) != nullptr;
        };
        if (std::ranges::none_of(kept, is_of_catalog))
            std::ignore = std::ranges::any_of(sample_parts(setup, catalog), keep_if_drawn);
    }
    return kept.empty() ? std::nullopt : std::optional(stock_example(kept, setup));
}

/// One message a line, and one component a line.
std::string json_list(const Value& messages) {
    std::string text;
    for (const Value& message : messages.items()) {
        text += text.empty() ? "[\n" : ",\n";
        const Value& body = message["updateComponents"];
        if (!body.is_defined()) {
            text += message.json();
            continue;
        }
        text += R"({"version":)" + message["version"].json() + R"(,"updateComponents":{"surfaceId":)" +
                body["surfaceId"].json() + R"(,"components":[)";
        for (std::size_t i = 0; i < body["components"].size(); ++i)
            text += (i > 0 ? ",\n  " : "\n  ") + body["components"][i].json();
        text += "\n]}}";
    }
    return text.empty() ? "[]" : text + "\n]";
}

/// A `createSurface` is shown only once it is whole, so a model is taught to keep it short.
Value with_short_creations(const Value& messages) {
    Value result = Value::array();
    for (const Value& message : messages.items()) {
        const Value& body = message["createSurface"];
        Value bare = message;
        for (const char* key : {"dataModel", "components"}) {
            if (body[key].is_defined()) bare.edit("createSurface").set(key, Value());
        }
        result.push(bare);
        const auto add = [&](const char* kind, const Value& path, const char* key, const Value& payload) {
            if (!payload.is_defined()) return;
            const Value update = Value::object({{"surfaceId", body["surfaceId"]}, {"path", path}, {key, payload}});
            result.push(Value::object({{"version", message["version"]}, {kind, update}}));
        };
        add("updateDataModel", "/", "value", body["dataModel"]);
        add("updateComponents", {}, "components", body["components"]);
    }
    return result;
}

std::string as_object(const Response& response) {
    Value messages = Value::array();
    std::string words;
    for (const Part& part : response.parts) {
        if (const auto* text = std::get_if<Text>(&part)) {
            words += (words.empty() ? "" : "\n\n") + text->text;
        } else {
            const Value list = with_short_creations(std::get<Messages>(part).list);
            for (const Value& message : list.items()) messages.push(message);
        }
    }
    return R"({"messages":)" + json_list(messages) + R"(,"text":)" + Value(words).json() + "}\n";
}

/// As JSON or Express.
Result<std::string> as_blocks(const Response& response, const Setup& setup) {
    std::string text;
    for (const Part& part : response.parts) {
        if (const auto* words = std::get_if<Text>(&part)) {
            text += words->text + "\n";
        } else if (setup.format == Format::json) {
            text +=
                "<a2ui-json>\n" + json_list(with_short_creations(std::get<Messages>(part).list)) + "\n</a2ui-json>\n";
        } else if (const Result<std::string> source = to_express(std::get<Messages>(part).list, setup.catalogs)) {
            text += "<a2ui>\n" + *source + "</a2ui>\n";
        } else {
            return source.error();
        }
    }
    return text;
}

/// Rewrites examples, and parses both what it is given and what it makes. Each may carry on from those before it.
class ExampleWriter {
public:
    ExampleWriter(const Setup& setup, const Processor& processor) : setup_(setup), processor_(processor) {}

    Result<ShownExample> write(const Example& example) const {
        const Response given = processor_.parse(example.reply, {.state = given_state_});
        if (!given) return Error{Code::validation_failed, given.rejection->message()};
        const Result<std::string> blocks = setup_.has_statements() ? example.reply + "\n" : as_blocks(given, setup_);
        if (!blocks) return blocks.error();
        const Response shown = processor_.parse(*blocks, {.state = shown_state_});
        if (!shown) return Error{Code::validation_failed, shown.rejection->message()};
        return ShownExample{example.request, *blocks, as_object(given)};
    }

private:
    const Setup& setup_;
    const Processor& processor_;
    RendererState given_state_ = processor_.create_state();
    RendererState shown_state_ = processor_.create_state();
};

}  // namespace

Result<std::vector<ShownExample>> examples_for(const Setup& setup, const Processor& processor,
                                               const std::vector<Example>& given) {
    std::vector<ShownExample> all;
    const ExampleWriter in_turn(setup, processor);
    for (const Example& example : given) {
        const Result<ShownExample> alone = ExampleWriter(setup, processor).write(example);
        const Result<ShownExample> continued = in_turn.write(example);
        if (!alone && !continued) {
            return Error{continued.error().code, "Example " + std::to_string(all.size() + 1) + " does not parse.\n" +
                                                     continued.error().message};
        }
        all.push_back(alone ? *alone : *continued);
    }
    const std::optional<Example> stock = given.empty() ? stock_example(setup, processor) : std::nullopt;
    if (!stock) return all;
    Result<ShownExample> shown = in_turn.write(*stock);
    if (!shown) return shown.error();
    // Rewriting would undo its nesting, which the grammar needs.
    if (setup.format == Format::express) shown->blocks = stock->reply + "\n";
    return std::vector{*shown};
}

}  // namespace ima2ui::agent
