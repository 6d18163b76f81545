#include "protocol/decode_v0_8.hpp"

#include <algorithm>

namespace ima2ui::detail::v0_8 {
namespace {

using Kind = Value::Kind;

struct Rename {
    std::string_view type;
    std::string_view before;
    std::string_view after;
};

constexpr std::array<Rename, 17> renames{{
    {"Text", "usageHint", "variant"},
    {"Image", "usageHint", "variant"},
    {"Image", "altText", "description"},
    {"Row", "distribution", "justify"},
    {"Row", "alignment", "align"},
    {"Column", "distribution", "justify"},
    {"Column", "alignment", "align"},
    {"List", "alignment", "align"},
    {"Tabs", "tabItems", "tabs"},
    {"Modal", "entryPointChild", "trigger"},
    {"Modal", "contentChild", "content"},
    {"TextField", "text", "value"},
    {"TextField", "textFieldType", "variant"},
    {"MultipleChoice", "selections", "value"},
    {"MultipleChoice", "variant", "displayStyle"},
    {"Slider", "minValue", "min"},
    {"Slider", "maxValue", "max"},
}};

/// Properties of the standard catalog that take `{"literalString": …}` or its kin, and never a bare value.
constexpr std::array<std::pair<std::string_view, std::string_view>, 18> wrapped_properties{{
    {"Text", "text"},
    {"Image", "url"},
    {"Image", "altText"},
    {"Icon", "name"},
    {"Video", "url"},
    {"AudioPlayer", "url"},
    {"AudioPlayer", "description"},
    {"Row", "children"},
    {"Column", "children"},
    {"List", "children"},
    {"CheckBox", "label"},
    {"CheckBox", "value"},
    {"TextField", "label"},
    {"TextField", "text"},
    {"DateTimeInput", "value"},
    {"MultipleChoice", "selections"},
    {"Slider", "label"},
    {"Slider", "value"},
}};

class ComponentRewriter {
public:
    ComponentRewriter(UpdateComponents& update, Report& report) : update_(update), report_(report) {}

    Value rewrite_component(const Value& component, const Where& where) {
        const Value& wrapper = component["component"];
        if (!wrapper.is_object() || wrapper.size() != 1) {
            report_.violation({where, "component"}, R"(In v0.8, 'component' has one key, the type: {"Text": {…}}.)");
            return component;
        }
        Fields fields(component, where, report_);
        Value flat = Value::object({{"id", fields.optional("id")}, {"weight", fields.optional("weight")}});
        const auto [type, properties] = *fields.optional("component").members().begin();
        fields.reject_others();

        flat.set("component", component_name(type.string()));
        const Where in_wrapper(where, "component");
        const Where in_type(in_wrapper, type.string());
        for (const auto& [key, value] : properties.members()) {
            if (key == "id" || key == "component") continue;
            const Where at(in_type, key.string());
            if (!value.is_object() &&
                std::ranges::count(wrapped_properties, std::pair(type.string(), key.string())) > 0) {
                report_.violation(at, "In v0.8, " + at.name() +
                                          R"( is an object, such as {"literalString": …} or {"explicitList": …}.)");
            }
            flat.set(property_name(type.string(), key.string()),
                     key == "action" ? rewrite_action(value, at) : rewrite(value, at));
        }
        rewrite_values(type.string(), flat);
        return flat;
    }

private:
    Value rewrite(const Value& value, const Where& where) {
        if (value["explicitList"].is_defined()) return value["explicitList"];
        if (const Value& repeated = value["template"]; repeated["componentId"].is_defined()) {
            return Value::object({{"componentId", repeated["componentId"]}, {"path", repeated["dataBinding"]}});
        }
        for (const char* key : {"literalString", "literalNumber", "literalBoolean", "literalArray", "literal"}) {
            if (value[key].is_nothing()) continue;
            if (key == std::string_view("literal")) {
                report_.violation({where, key}, "Name the literal's type, as in 'literalString'.");
            }
            if (!value["path"].is_string()) return value[key];
            update_.initial_data.emplace_back(Pointer() / Pointer(value["path"].string()), value[key]);
            return Value::object({{"path", value["path"]}});
        }
        Value result = value;
        for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
            result.edit(i) = rewrite(value[i], {where, i});
        for (const auto& [key, member] : value.members()) result.set(key, rewrite(member, {where, key.string()}));
        return result;
    }

    Value rewrite_action(const Value& action, const Where& where) {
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
            if (flat["primary"].boolean()) flat.set("variant", "primary");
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

/// A list of `{"key": …, "valueString": …}` as an object. The key "." stands for the value itself.
Value read_contents(const Value& entries, const Where& where, Report& report) {
    Value result = Value::object();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Where at(where, i);
        Fields entry(entries[i], at, report);
        const Value key = entry.required("key", Kind::string);
        Value value = entry.optional("valueString", Kind::string);
        for (const Value& other :
             {entry.optional("valueNumber", Kind::number), entry.optional("valueBoolean", Kind::boolean)}) {
            if (other.is_defined()) value = other;
        }
        if (const Value& map = entry.optional("valueMap", Kind::array); map.is_defined()) {
            value = read_contents(map, entry.at("valueMap"), report);
        }
        entry.reject_others();
        if (key == "." && entries.size() == 1) return value;
        if (key.is_string()) result.set(key, std::move(value));
    }
    return result;
}

}  // namespace

void read_begin_rendering(Fields& body, Message& message) {
    CreateSurface create;
    create.catalog_id = body.optional("catalogId", Kind::string).string();
    create.root_id = body.required("root", Kind::string).string();
    create.theme = body.optional("styles", Kind::object);
    message.body = std::move(create);
}

void read_surface_update(Fields& body, Message& message) {
    UpdateComponents update{Value::array()};
    ComponentRewriter rewriter(update, body.report());
    const Where where = body.at("components");
    for (const Value& component : body.required("components", Kind::array).items()) {
        update.components.push(rewriter.rewrite_component(component, {where, update.components.size()}));
    }
    message.body = std::move(update);
}

void read_data_model_update(Fields& body, Message& message) {
    const std::string_view path = body.optional("path", Kind::string).string();
    if (!has_valid_escapes(path)) body.report().violation(body.at("path"), invalid_escape_message(path));
    const Value& contents = body.required("contents", Kind::array);
    message.body =
        UpdateDataModel{Pointer() / Pointer(path), read_contents(contents, body.at("contents"), body.report())};
}

std::string_view component_name(std::string_view old_type) {
    return old_type == "MultipleChoice" ? "ChoicePicker" : old_type;
}

std::string_view property_name(std::string_view old_type, std::string_view old_property) {
    for (const Rename& rename : renames) {
        if (rename.type == old_type && rename.before == old_property) return rename.after;
    }
    return old_property;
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
    std::string_view type = child_at(rewritten_components, path[1])["component"].string();
    if (type == "ChoicePicker") type = "MultipleChoice";
    std::string_view property = path[2];
    for (const Rename& rename : renames) {
        if (rename.type == type && rename.after == path[2]) property = rename.before;
    }
    return (Pointer("/components") / path[1] / "component" / type / property).text();
}

}  // namespace ima2ui::detail::v0_8
