#include "protocol/wire/decode_v0_8.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/json_reader.hpp"
#include "protocol/definition/v0_8_names.hpp"
#include "protocol/wire/data_model.hpp"

namespace ima2ui::detail::v0_8 {
namespace {

using Kind = Value::Kind;

/// Agents of v0.8 also write "party[0].name", which its reference renderer reads as "party/0/name".
Value with_slashes(const Value& path) {
    if (!path.is_string() || path == "." || path.string().find_first_of(".[") == std::string_view::npos) return path;
    std::string text(path.string().substr(path.string().starts_with("./") ? 2 : 0));
    for (std::size_t open = text.find('['); open != std::string::npos; open = text.find('[', open + 1)) {
        const std::size_t close = text.find_first_not_of("0123456789", open + 1);
        if (close != std::string::npos && close > open + 1 && text[close] == ']') text[open] = text[close] = '/';
    }
    std::ranges::replace(text, '.', '/');
    return Pointer(text).text();
}

Pointer absolute(const Value& path) { return Pointer() / Pointer(with_slashes(path).string()); }

/// v0.8 has no typed arrays, so agents, and its own examples, send them as JSON in a string.
Value with_json_parsed(const Value& value, const JsonPath& where, Report& report) {
    const std::string_view text = trimmed(value.string());
    if (!(text.starts_with('[') && text.ends_with(']')) && !(text.starts_with('{') && text.ends_with('}')))
        return value;
    JsonReader reader(Limits{}.json_depth);
    const Result<Value> parsed = reader.read(text);
    if (!parsed) return value;
    if (const auto& digits = reader.rounded_integer())
        report.warning(Code::data_error, where, rounded_integer_message(*digits));
    return *parsed;
}

class ComponentRewriter {
public:
    ComponentRewriter(UpdateComponents& update, Report& report) : update_(update), report_(report) {}

    Value rewrite_component(const Value& component, const JsonPath& where) {
        const Value& wrapper = component["component"];
        if (!wrapper.is_object() || wrapper.size() != 1) {
            report_.violation({where, "component"}, R"(In v0.8, 'component' has one key, the type: {"Text": {…}}.)");
            return component;
        }
        ObjectReader fields(component, where, report_);
        Value flat = Value::object({{"id", fields.optional("id")}, {"weight", fields.optional("weight")}});
        const auto [type, properties] = *fields.optional("component").members().begin();
        fields.reject_others();

        flat.set("component", component_name(type.string()));
        const JsonPath in_wrapper(where, "component");
        const JsonPath in_type(in_wrapper, type.string());
        for (const auto& [key, value] : properties.members()) {
            if (key == "id" || key == "component") continue;
            const JsonPath at(in_type, key.string());
            const Value name = property_name(type.string(), key.string());
            if (!value.is_object()) update_.bare_values.emplace_back(update_.components.size(), name);
            flat.set(name, key == "action" ? rewrite_action(value, at) : rewrite(value, at));
        }
        rewrite_values(type.string(), flat);
        return flat;
    }

private:
    Value rewrite(const Value& value, const JsonPath& where) {
        if (value["explicitList"].is_defined()) return value["explicitList"];
        if (const Value& repeated = value["template"]; repeated["componentId"].is_defined()) {
            return Value::object(
                {{"componentId", repeated["componentId"]}, {"path", with_slashes(repeated["dataBinding"])}});
        }
        for (const char* key : {"literalString", "literalNumber", "literalBoolean", "literalArray", "literal"}) {
            if (value[key].is_nothing()) continue;
            if (key == std::string_view("literal")) {
                report_.violation({where, key}, "Name the literal's type, as in 'literalString'.");
            }
            if (!value["path"].is_string()) return value[key];
            update_.initial_data.emplace_back(absolute(value["path"]), value[key]);
            return Value::object({{"path", with_slashes(value["path"])}});
        }
        if (value.size() == 1 && value["path"].is_string())
            return Value::object({{"path", with_slashes(value["path"])}});
        Value result = value;
        for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
            result.edit(i) = rewrite(value[i], {where, i});
        for (const auto& [key, member] : value.members()) result.set(key, rewrite(member, {where, key.string()}));
        return result;
    }

    Value rewrite_action(const Value& action, const JsonPath& where) {
        if (!action.is_object()) return action;
        Value event = rewrite(action, where);
        if (event["context"].is_array()) {
            Value context = Value::object();
            for (const Value& entry : event["context"].items()) context.set(entry["key"].text(), entry["value"]);
            event.set("context", std::move(context));
        }
        return Value::object({{"event", std::move(event)}});
    }

    /// The changes that go beyond a name.
    static void rewrite_values(std::string_view type, Value& flat) {
        if (type == "Image" && flat["fit"] == "scale-down") flat.set("fit", "scaleDown");
        if (type == "Slider" && !flat["max"].is_defined()) flat.set("max", 100);
        if (type == "Button") {
            if (to_boolean(flat["primary"])) flat.set("variant", "primary");
            flat.set("primary", Value());
        }
        if (type == "MultipleChoice") {
            const bool single = flat["maxAllowedSelections"] == 1;
            flat.set("variant", single ? "mutuallyExclusive" : "multipleSelection");
            if (single) flat.set("maxAllowedSelections", Value());
        }
        if (type == "TextField" && flat["variant"] == "date") {
            flat.set("component", "DateTimeInput");
            flat.set("enableDate", true);
            flat.set("variant", Value());
            flat.set("validationRegexp", Value());
            if (!flat["value"].is_defined()) flat.set("value", "");
        }
    }

    UpdateComponents& update_;
    Report& report_;
};

/// Reads `contents`. The write replaces what is there, so an entry whose value cannot be read fails the message.
class ContentsReader {
public:
    explicit ContentsReader(ObjectReader& body) : body_(body) {}

    /// A list of `{"key": …, "valueString": …}` as an object. A key is a path, and "." stands for the value itself.
    Value read_map(const Value& entries, const JsonPath& where) {
        Value result = Value::object();
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const JsonPath at(where, i);
            ObjectReader entry(entries[i], at, body_.report());
            const Value key = entry.required("key", Kind::string);
            Value value = read_value(entry);
            if (key == "." && entries.size() == 1) return value;
            if (key.is_string()) store(result, key, std::move(value), at);
        }
        return result;
    }

private:
    Value read_value(ObjectReader& entry) {
        Value value =
            with_json_parsed(entry.optional("valueString", Kind::string), entry.at("valueString"), entry.report());
        for (const Value& other :
             {entry.optional("valueNumber", Kind::number), entry.optional("valueBoolean", Kind::boolean)}) {
            if (other.is_defined()) value = other;
        }
        if (const Value& map = entry.optional("valueMap", Kind::array); map.is_defined())
            value = read_map(map, entry.at("valueMap"));
        if (const Value& items = entry.optional("valueArray", Kind::array); items.is_defined()) {
            entry.report().violation(entry.at("valueArray"), "v0.8 has no 'valueArray'; it is used all the same.");
            value = read_array(items, entry.at("valueArray"));
        }
        if (!value.is_defined()) entry.require_value_beside_others("value such as 'valueString'");
        entry.reject_others();
        if (!entry.is_sound()) body_.fail();
        return value;
    }

    /// Agents that make up `valueArray` fill it with typed values, with or without keys, or with plain JSON.
    Value read_array(const Value& items, const JsonPath& where) {
        Value result = Value::array();
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (!is_typed(items[i])) {
                result.push(items[i]);
                continue;
            }
            const JsonPath at(where, i);
            ObjectReader entry(items[i], at, body_.report());
            entry.optional("key");
            Value value = read_value(entry);
            result.push(value.is_defined() ? std::move(value) : nullptr);
        }
        return result;
    }

    static bool is_typed(const Value& item) {
        constexpr std::array keys{"valueString", "valueNumber", "valueBoolean", "valueMap", "valueArray"};
        return std::ranges::any_of(keys, [&](std::string_view key) { return item[key].is_defined(); });
    }

    void store(Value& map, const Value& key, Value value, const JsonPath& where) {
        const Limits limits;
        const Pointer path = absolute(key);
        if (path.size() == 0 || (value.is_defined() && find_obstacle(map, path, limits)))
            return map.set(key, std::move(value));
        if (value.is_defined()) padding_ += size_of_way(map, path).holes;
        if (const auto error = excess({.holes = padding_}, limits)) {
            if (body_.is_sound()) body_.fail(where, *error);
            return;
        }
        write(map, path, std::move(value), limits);
    }

    ObjectReader& body_;
    /// The empty items that keys such as "rows/9999" have added.
    std::int64_t padding_ = 0;
};

}  // namespace

void read_begin_rendering(ObjectReader& body, Message& message) {
    CreateSurface create;
    create.catalog_id = body.optional("catalogId", Kind::string).string();
    create.root_id = body.required("root", Kind::string).string();
    create.theme = body.optional("styles", Kind::object);
    message.body = std::move(create);
}

void read_surface_update(ObjectReader& body, Message& message) {
    UpdateComponents update{Value::array()};
    ComponentRewriter rewriter(update, body.report());
    const JsonPath where = body.at("components");
    for (const Value& component : body.required("components", Kind::array).items()) {
        update.components.push(rewriter.rewrite_component(component, {where, update.components.size()}));
    }
    message.body = std::move(update);
}

void read_data_model_update(ObjectReader& body, Message& message) {
    const Value& path = body.optional("path", Kind::string);
    if (!has_valid_escapes(path.string()))
        body.report().violation(body.at("path"), invalid_escape_message(path.string()));
    const Value& contents = body.required("contents", Kind::array);
    if (!path.is_defined()) body.require_path_beside_others();
    const Value value = ContentsReader(body).read_map(contents, body.at("contents"));
    message.body = UpdateDataModel{absolute(path), value, size_of(value)};
}

Pointer with_keys(const Value& model, const Pointer& path) {
    Pointer result(path.is_relative() ? "" : "/");
    const Value* node = &model;
    for (std::size_t i = 0; i < path.size(); ++i) {
        const auto index = node->is_object() && !(*node)[path[i]].is_defined() ? array_index(path[i]) : std::nullopt;
        const Value keys = index ? node->keys() : Value();
        // A map that has numbers for keys lacks this one, and no other may stand in.
        const bool counts = index && *index < keys.size() && !array_index(keys[0].string());
        const Value segment = counts ? keys[*index] : Value(path[i]);
        result = result / segment;
        node = &child_at(*node, segment.string());
    }
    return result;
}

std::string original_pointer(std::string_view pointer, const Value& rewritten_components) {
    const Pointer path(pointer);
    if (path.size() == 1 && (path[0] == "value" || path[0] == "theme"))
        return path[0] == "value" ? "/contents" : "/styles";
    if (path.size() == 2 && path[0] == "theme") return (Pointer("/styles") / path[1]).text();
    if (path.size() < 3 || path[0] != "components" || path[2] == "id" || path[2] == "weight" ||
        path[2] == "component") {
        return std::string(pointer);
    }
    const std::string_view type = old_component_name(child_at(rewritten_components, path[1])["component"].string());
    return (Pointer("/components") / path[1] / "component" / type / old_property_name(type, path[2])).text();
}

}  // namespace ima2ui::detail::v0_8
