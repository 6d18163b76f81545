#include "tests/fuzz/script_writer.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/definition/spelling.hpp"

namespace ima2ui::fuzz {
namespace {

constexpr std::size_t most_components = 14;
/// Of values within values.
constexpr int most_depth = 4;

std::string id_of(std::size_t number) { return number == 0 ? "root" : "c" + std::to_string(number); }

bool takes_children(const Property& property) {
    return property.type == Type::child || property.type == Type::children ||
           std::ranges::any_of(property.parts, takes_children);
}

bool mentions(std::string_view name, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return name.find(word) != std::string_view::npos; });
}

}  // namespace

ScriptWriter::ScriptWriter(unsigned seed, CatalogDefinition catalog, Dialect dialect)
    : random_(seed), catalog_(std::move(catalog)), dialect_(dialect) {}

std::vector<Value> ScriptWriter::whole_surface() {
    Value body = Value::object({{"catalogId", catalog_.id(dialect_)}, {"sendDataModel", one_in(4)}});
    if (!detail::is_v1(dialect_) && one_in(4)) body.set("theme", members(catalog_.theme().parts, 0));
    std::vector<Value> lines{message("createSurface", body)};
    for (Value& line : components_from(0)) lines.push_back(std::move(line));
    return lines;
}

std::vector<Value> ScriptWriter::change() {
    if (one_in(3)) return components_from(below(most_components));
    const Value path = pick({"/rows", "/rows", "/rows/0", "/rows/1/name", "/rows/70/rows", "/text", "/value", "/label",
                             "/values", "/lines", "/items", "/open", "/max", "/value/0", "/filter", "/title"});
    const Value written = path == "/rows" ? array(list("", record("", {})), 0) : one_in(6) ? Value() : data();
    return {message("updateDataModel", Value::object({{"path", path}, {"value", written}}))};
}

Value ScriptWriter::event() {
    const auto fraction = [&] { return static_cast<double>(below(21)) / 20; };
    switch (below(12)) {
        case 0:
        case 1:
        case 2: {
            const Value key = pick({"Tab",
                                    "Tab",
                                    "Enter",
                                    "Space",
                                    "Escape",
                                    "DownArrow",
                                    "UpArrow",
                                    "LeftArrow",
                                    "RightArrow",
                                    "End",
                                    "Home",
                                    "PageDown",
                                    "Backspace",
                                    "A",
                                    "C",
                                    "V",
                                    "Z",
                                    "GamepadFaceDown",
                                    "GamepadFaceRight",
                                    "GamepadDpadDown",
                                    "GamepadDpadRight"});
            return Value::object({{"key", key}, {"ctrl", one_in(5)}, {"shift", one_in(5)}});
        }
        case 3: return Value::object({{"type", one_in(2) ? text("") : Value(number().text())}});
        case 4: return Value::object({{"wheel", Value::array({pick({0, 0, -3, 3}), pick({-1, -5, -1000, 2, 1000})})}});
        case 5:
            if (one_in(3)) return Value::object({{"host", pick({"panel", "overlay", "inspector", "reload"})}});
            return Value::object({{"display", Value::array({pick({1, 40, 200, 480, 1200}), pick({1, 90, 640})})},
                                  {"font", pick({13, 13, 7, 26})},
                                  {"bounded", one_in(2)}});
        default:
            return Value::object(
                {{"at", Value::array({one_in(5) ? Value(nullptr) : Value(below(8)), fraction(), fraction()})},
                 {"does", pick({"click", "click", "click", "click", "point", "hold", "double", "menu"})}});
    }
}

Value ScriptWriter::data(int depth) {
    switch (below(depth < 2 ? 9 : 6)) {
        case 0: return pick({nullptr, true, false});
        case 1:
        case 2: return number();
        case 3: return text(pick({"color", "date", "url", "svgPath"}).string());
        case 4:
        case 5: return text("");
        case 6: return row();
        case 7: return Value::object({{pick({"x", "name", "", "rows"}), data(depth + 1)}, {"y", number()}});
        default: break;
    }
    Value items = Value::array();
    for (std::size_t count = below(5); count > 0; --count) items.push(one_in(2) ? number() : data(depth + 1));
    return items;
}

Value ScriptWriter::message(std::string_view kind, Value body) const {
    body.set("surfaceId", "s");
    return Value::object({{"version", name_of(dialect_)}, {kind, std::move(body)}});
}

std::vector<Value> ScriptWriter::components_from(std::size_t number) {
    if (catalog_.components().empty()) return {};
    Value components = Value::array();
    for (last_named_ = number; number <= last_named_; ++number) components.push(component(number));
    std::vector<Value> lines{message("updateComponents", Value::object({{"components", components}}))};
    const Value model = std::exchange(model_, Value::object());
    if (components[0]["id"] == "root") {
        lines.push_back(message("updateDataModel", Value::object({{"value", model}})));
        return lines;
    }
    for (const auto& [key, member] : model.members()) {
        lines.push_back(message("updateDataModel", Value::object({{"path", "/" + key.text()}, {"value", member}})));
    }
    return lines;
}

Value ScriptWriter::component(std::size_t number) {
    const auto& all = catalog_.components();
    const ComponentDefinition* definition = all[below(all.size())].get();
    // Most are leaves, which would make small trees.
    for (std::size_t tries = number == 0 ? 8 : number < 4 ? 1 : 0; tries > 0; --tries) {
        if (std::ranges::none_of(definition->properties, takes_children)) definition = all[below(all.size())].get();
    }
    parent_ = number;
    Value written = Value::object({{"id", id_of(number)}, {"component", definition->name}});
    if (one_in(12)) written.set("accessibility", Value::object({{"label", text("")}}));
    return members(definition->properties, 0, written);
}

Value ScriptWriter::child() {
    if (one_in(40)) return id_of(below(most_components));
    if (last_named_ + 1 < most_components) return id_of(++last_named_);
    return id_of(parent_ + 1 + below(most_components - parent_));
}

Value ScriptWriter::members(const std::vector<Property>& properties, int depth, Value object) {
    for (const Property& property : properties) {
        const bool is_rare = property.name == "weight" || property.type == Type::checks;
        if (!property.exists_in(dialect_) || (!property.is_required && !one_in(is_rare ? 5 : 2))) continue;
        object.set(property.name, value(property, depth));
    }
    return object;
}

Value ScriptWriter::value(const Property& property, int depth) {
    if (property.is_dynamic && !is_writing_data_) {
        if (one_in(2) || (property.name == "value" && depth == 0 && !one_in(4))) return binding(property);
        if (Value called = depth < most_depth && one_in(6) ? call(property.type, depth) : Value();
            called.is_defined()) {
            return called;
        }
    }
    return literal(property, depth);
}

Value ScriptWriter::literal(const Property& property, int depth) {
    if (property.choices.size() > 0) return property.choices[below(property.choices.size())];
    if (depth > 2 * most_depth) return nullptr;
    const auto bounded = [&](double number) { return std::max(property.minimum, std::min(number, property.maximum)); };
    switch (property.type) {
        case Type::string: return text(property.name + property.format);
        case Type::number: return bounded(number().number());
        case Type::integer: return bounded(std::floor(number().number()));
        case Type::boolean: return one_in(2);
        case Type::array: return array(property, depth);
        case Type::object: return property.parts.empty() ? row() : members(property.parts, depth + 1);
        case Type::one_of:
            return property.parts.empty() ? data() : value(property.parts[below(property.parts.size())], depth + 1);
        case Type::binding: return binding(string(property.name));
        case Type::child: return child();
        case Type::children:
            if (!one_in(4)) return array(list("", ima2ui::child("")).range(1), depth);
            model_.set("rows", array(list("", record("", {})), 0));
            return Value::object({{"componentId", child()}, {"path", pick({"/rows", "/rows", "rows"})}});
        case Type::action: return action(depth);
        case Type::checks: {
            const Value called = call(Type::validation_result, depth);
            const Value condition = called.is_defined() && !one_in(3) ? called : binding(boolean("open"));
            return Value::array({Value::object({{"condition", condition}, {"message", text("")}})});
        }
        default: return data();
    }
}

Value ScriptWriter::array(const Property& property, int depth) {
    const Property item = property.parts.empty() ? any("") : property.parts[0];
    // Past 64 a list is virtual, and more than 16 need a trie.
    const bool is_long = depth == 0 && !takes_children(item) && one_in(8);
    const auto least = static_cast<std::size_t>(std::clamp(property.minimum, 0.0, 3.0));
    const std::size_t count = is_long ? 66 : least + below(depth > 2 ? 2 : 4);
    Value items = Value::array();
    for (std::size_t i = 0; i < count && static_cast<double>(i) < property.maximum; ++i) {
        const bool is_short = is_long && i > 2 && item.type == Type::object && item.parts.empty();
        items.push(is_short ? Value::object({{"id", i}}) : value(item, depth + 1));
    }
    return items;
}

Value ScriptWriter::binding(const Property& property) {
    const std::string_view key = detail::spelling_of(dialect_).path_key;
    if (one_in(5)) return Value::object({{key, pick({"name", "n", "id", "rows", "/rows", "/rows/1/name", "/value"})}});
    const std::string name = property.name.empty() ? "text" : property.name;
    const bool was_writing_data = std::exchange(is_writing_data_, true);
    if (!was_writing_data && !one_in(8)) model_.set(name, one_in(8) ? data() : literal(property, 0));
    is_writing_data_ = was_writing_data;
    return Value::object({{key, "/" + name}});
}

Value ScriptWriter::call(Type wanted, int depth) {
    std::vector<const FunctionDefinition*> fitting;
    for (const auto& function : catalog_.functions()) {
        const bool is_check = function->return_type == Type::validation_result && wanted == Type::boolean;
        if (function->return_type == wanted || wanted == Type::any || is_check) fitting.push_back(function.get());
    }
    if (fitting.empty()) return {};
    const FunctionDefinition& function = *fitting[below(fitting.size())];
    const Value args = function.interpolates ? Value::object({{"value", text("template")}})
                                             : members(function.parameters.parts, depth + 1);
    return Value::object({{detail::spelling_of(dialect_).call_key, function.name}, {"args", args}});
}

Value ScriptWriter::action(int depth) {
    if (const Value called = one_in(5) ? call(Type::nothing, depth) : Value(); called.is_defined()) {
        return Value::object({{"functionCall", called}});
    }
    const Value context = Value::object({{"picked", binding(any("value"))}});
    return Value::object({{"event", Value::object({{"name", "go"}, {"context", context}})}});
}

Value ScriptWriter::text(std::string_view name) {
    if (mentions(name, {"olor"})) return pick({"#3d7bf5", "#000000", "#FFFFFF", "#11223344", "#f"});
    if (mentions(name, {"date", "time"}) || (name == "value" && one_in(3))) {
        return pick({"2026-02-28", "0000-01-01", "9999-12-31T23:59:59Z", "23:59", "2024-02-29T00:00:00.5-23:59", ""});
    }
    if (mentions(name, {"url", "Url", "src", "uri"})) return "https://a.example/" + std::string(below(28), 'p');
    if (mentions(name, {"svgPath"})) return pick({"M2 2h20v20z", "M12 2a10 10 0 1 0 .1 0", "M0 0C1e30 0 0 1e30 9 9"});
    if (mentions(name, {"pattern", "Regexp"})) return pick({"^[a-z]+$", "(a*)*b", "\\d{3}", "("});
    if (mentions(name, {"format"})) return pick({"MMM d, yyyy", "h:mm a 'at' EEEE", "ISO", "'"});
    if (mentions(name, {"template"})) return pick({"${/value} and ${name}", "${/}${/}", "${@index()}", "${", "\\${a}"});
    if (mentions(name, {"key", "Key", "sortBy"})) return pick({"id", "name", "n", "-n", "rows"});
    if (mentions(name, {"icon"})) return pick({"star", "folder", "nothing"});
    if (one_in(20)) return std::string(300, 'W');
    return pick({"", " ", "a", "b", "Go", "Two words", "A sentence that is long enough to wrap in a narrow panel.",
                 "12", "%s%n%999d", "a##b", "###", "é→★😀日本語", "שלום", "one\ntwo\n", "**Bold** and `code`",
                 "[A link](https://a.example)", "# Title\n- a\n  1. b\n> c", "|a|b|\n|-|-:|\n|1|2|",
                 std::string_view("a\0b\x1b[2J\t", 8)});
}

Value ScriptWriter::number() {
    if (!one_in(3)) return pick({0, 1, 1, 2, 3, 5, 10, 100, 0.5, -1, 0.1});
    return pick({1e308, -1e308, 5e-324, 1e-40, 3e38, -3e38, 1e39, 2147483648.0, -2147483649.0, 4294967296.0, 1e19, 1e15,
                 9007199254740993.0, 65536, 1e6, -0.0, 1.0000000000000002});
}

Value ScriptWriter::row() {
    const Value rows = one_in(5) ? Value::array({row()}) : Value();
    return Value::object(
        {{"id", one_in(4) ? Value() : Value(below(6))}, {"name", text("")}, {"n", number()}, {"rows", rows}});
}

}  // namespace ima2ui::fuzz
