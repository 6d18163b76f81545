// Rewrites one component for another dialect. It works on the JSON, so that what no catalog explains is kept.

#include "protocol/convert/convert_component.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/compile/component_compiler.hpp"
#include "protocol/compile/format_string.hpp"
#include "protocol/definition/common_keys.hpp"
#include "protocol/wire/decode_v0_8.hpp"

namespace ima2ui::detail {
namespace {

const Value& under_either(const Value& object, std::string_view plain, std::string_view reserved) {
    return object[reserved].is_defined() ? object[reserved] : object[plain];
}

std::string replaced(std::string text, std::string_view before, std::string_view after) {
    for (auto at = text.find(before); at != std::string::npos; at = text.find(before, at + after.size())) {
        text.replace(at, before.size(), after);
    }
    return text;
}

/// A value as it is written inside `${…}`, if that grammar has a way.
std::optional<std::string> format_syntax(const Value& value, Spelling spelling) {
    if (value.is_string()) return "'" + replaced(replaced(value.text(), "\\", "\\\\"), "'", "\\'") + "'";
    if (!value.is_object() && !value.is_array()) return value.json();
    if (is_binding(value, spelling)) {
        const std::string path = value[spelling.path_key].text();
        const auto fits = [](char c) { return is_identifier_part(c) || c == '/' || c == '.' || c == '-' || c == '~'; };
        if (!std::ranges::all_of(path, fits)) return std::nullopt;
        const bool reads_as_literal = starts_like_number(path) || path == "true" || path == "false" || path == "null";
        return "${" + (path.empty() ? "." : reads_as_literal ? "./" + path : path) + "}";
    }
    if (!is_call(value, spelling) || value["catalogId"].is_defined()) return std::nullopt;
    std::string arguments;
    for (const auto& [name, argument] : value["args"].members()) {
        const auto text = format_syntax(argument, spelling);
        if (!text) return std::nullopt;
        arguments += (arguments.empty() ? "" : ", ") + name.text() + ": " + *text;
    }
    return "${" + value[spelling.call_key].text() + "(" + arguments + ")}";
}

class ComponentConverter {
public:
    explicit ComponentConverter(const ConversionContext& context)
        : context_(context), spelling_(spelling_of(context.target)) {}

    Value component(const Value& source, const JsonPath& where) {
        if (!source.is_object()) return source;
        items_ = context_.plan.items[source["id"].string()];
        std::string_view naming_key = catalog_key(source, context_.plan.catalog.get(), context_.source);
        const CatalogPointer catalog = naming_key.empty() ? context_.plan.catalog : catalog_named(source[naming_key]);
        const ComponentDefinition* definition =
            catalog ? catalog->find_component(source["component"].string()) : nullptr;
        if (definition == nullptr) {
            static const ComponentDefinition unknown{.is_open = true};
            definition = &unknown;
            if (!common_key(naming_key, definition, context_.source)) naming_key = {};
        }
        const std::vector<Property>& properties = definition->properties;

        Value result = Value::object();
        for (const auto& [key, value] : source.members()) {
            const JsonPath at(where, key.string());
            const Property* property = find_property(properties, key.string(), context_.target);
            const std::optional<CommonKey> common = !naming_key.empty() && key == naming_key
                                                        ? CommonKey::catalog_id
                                                        : common_key(key.string(), definition, context_.source);
            if (key == "id") {
                result.set(key, context_.plan.id_for(value));
            } else if (common) {
                if (key == key_in(source, *common)) add_common(result, *common, value, definition, at);
            } else {
                result.set(key, rewrite(property != nullptr ? *property : implied_property(key.string(), Dialect::v1_0),
                                        value, at));
            }
        }
        if (source["component"] == "Text") heading_to_markdown(result, properties, where);
        if (source["component"] == "TextField") {
            pattern_to_check(result, properties, where);
            // 1.0 requires one. A literal keeps what is typed out of the data model, as no value did.
            const Property* value = find_property(properties, "value", context_.target);
            if (value != nullptr && value->is_required && !result["value"].is_defined()) result.set("value", "");
        }
        drop_foreign_members(result, properties, where);
        return result;
    }

    Value call(const Value& source, const JsonPath& where) {
        const Value& name = under_either(source, "call", "@call");
        const Value& named_catalog = under_either(source, "catalogId", "@catalogId");
        const CatalogPointer catalog = catalog_named(named_catalog);
        const FunctionDefinition* function = catalog ? catalog->find_function(name.string()) : nullptr;
        const Property open{.type = Type::object, .is_open = true};
        Value result = Value::object(
            {{spelling_.call_key, name},
             {"args", rewrite(function != nullptr ? function->parameters : open, source["args"], {where, "args"})},
             {"catalogId", catalog_id(named_catalog, {where, "catalogId"})}});
        if (is_v1(context_.target)) return result;
        result.set("returnType", function != nullptr ? v0_9_type_name(function->return_type) : source["returnType"]);
        return result;
    }

private:
    CatalogPointer catalog_named(const Value& id) const {
        CatalogPointer named = context_.catalogs.find(id.string());
        return named ? named : context_.plan.catalog;
    }

    void add_common(Value& component, CommonKey common, const Value& value, const ComponentDefinition* definition,
                    const JsonPath& where) {
        const std::string_view key = key_of(common, context_.target);
        const std::string_view name = key_of(common, Dialect::v0_9);
        if (common == CommonKey::metadata && !is_v1(context_.target))
            return context_.lose(where, quote(name), "it is left out");
        const Value written = common == CommonKey::catalog_id ? catalog_id(value, where)
                              : common == CommonKey::metadata
                                  ? value
                                  : rewrite(implied_property(name, Dialect::v1_0), value, where);
        if (!written.is_defined()) return;
        if (!common_key(key, definition, context_.target))
            return context_.lose(where, "key for this beside the component's own " + quote(name), "it is left out");
        component.set(key, written);
    }

    Value catalog_id(const Value& id, const JsonPath& where) const {
        const CatalogPointer named = context_.catalogs.find(id.string());
        Value written = named ? Value(named->id(context_.target)) : id;
        if (is_v1(context_.target) || !id.is_defined()) return written;
        if (written != context_.plan.catalog_id) {
            context_.lose(where, "second catalog on a surface", quote(id.text()) + " gives way to the surface's");
        }
        return {};
    }

    Value rewrite(const Property& property, const Value& value, const JsonPath& where) {
        if (property.type == Type::child || property.type == Type::children) return children(value);
        if (property.type == Type::action && value.is_object()) return action(value, where);
        if (property.type == Type::checks && value.is_array()) return checks(value, where);
        // As when compiling: where an object cannot be data, the other spelling is understood too.
        const bool may_be_data = property.type == Type::any || property.type == Type::object;
        for (const Spelling spelling : {plain_spelling, reserved_spelling}) {
            if (property.type == Type::object && !property.is_dynamic) break;
            if (may_be_data && !reads(context_.source, spelling)) continue;
            if (is_binding(value, spelling))
                return Value::object({{spelling_.path_key, path(value[spelling.path_key])}});
            if (is_call(value, spelling)) return call(value, where);
        }
        if (property.type == Type::one_of) return rewrite(alternative_for(property, value), value, where);
        if (value.is_object()) return members(property, value, where);
        Value result = value;
        const Property& item = property.type == Type::array && !property.parts.empty() ? property.parts[0] : data_;
        for (std::size_t i = 0; i < value.size(); ++i) result.edit(i) = rewrite(item, value[i], {where, i});
        return result;
    }

    const Property& alternative_for(const Property& property, const Value& value) const {
        for (const Property& part : property.parts) {
            const bool fits = part.type == Type::children ? value.is_array() || value["componentId"].is_defined()
                              : value.is_object()         ? part.type == Type::object || part.type == Type::action
                              : value.is_array()          ? part.type == Type::array
                                                          : part.type == Type::string || part.type == Type::child;
            if (fits) return part;
        }
        return data_;
    }

    Value members(const Property& shape, const Value& object, const JsonPath& where) {
        Value result = Value::object();
        for (const auto& [key, value] : object.members()) {
            const Property* member = find_property(shape.parts, key.string(), context_.target);
            std::string name = key.text();
            if (context_.source == Dialect::v1_0 && name.starts_with("@@")) name.erase(0, 1);
            if (context_.target == Dialect::v1_0 && name.starts_with('@')) name.insert(0, 1, '@');
            result.set(name, rewrite(member != nullptr ? *member : data_, value, {where, key.string()}));
        }
        drop_foreign_members(result, shape.parts, where);
        if (shape.type == Type::any && (is_binding(result, spelling_) || is_call(result, spelling_))) {
            context_.lose(where, "way to mark an object as data", "this one will be read as a binding or a call");
        }
        return result;
    }

    void drop_foreign_members(Value& object, const std::vector<Property>& properties, const JsonPath& where) const {
        for (const Property& property : properties) {
            if (!object[property.name].is_defined() || !lacks(properties, property.name)) continue;
            context_.lose({where, property.name}, quote(property.name), "it is left out");
            object.set(property.name, {});
        }
    }

    bool lacks(const std::vector<Property>& properties, std::string_view name) const {
        const Property* property = find_property(properties, name, context_.target);
        return property != nullptr && !property->exists_in(context_.target);
    }

    /// In a template of v0.8 a leading slash means the item, if the item has such a value.
    Value path(const Value& text) const {
        const Pointer pointer(text.string());
        if (context_.source != Dialect::v0_8) return text;
        if (pointer.is_relative() && items_.is_defined()) return text;
        for (const Value& item : items_.items()) {
            if (pointer.size() > 0 && read(item, pointer).is_defined()) return (Pointer("") / pointer).text();
        }
        const Pointer absolute = Pointer() / pointer;
        const Pointer indexed = context_.plan.final_lists.indexed(v0_8::with_keys(context_.plan.data_model, absolute));
        return indexed == absolute ? text : indexed.text();
    }

    Value children(const Value& value) const {
        if (value.is_string()) return context_.plan.id_for(value);
        if (value["componentId"].is_defined()) {
            return Value::object({{"componentId", context_.plan.id_for(value["componentId"])},
                                  {"path", path(under_either(value, "path", "@path"))}});
        }
        Value ids = value;
        for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) ids.edit(i) = context_.plan.id_for(value[i]);
        return ids;
    }

    Value action(const Value& source, const JsonPath& where) {
        static const Property event = record("event", {string("userMessage").since(Dialect::v1_0_candidate),
                                                       {.name = "context", .type = Type::object, .is_open = true}});
        if (source["functionCall"].is_object()) {
            return Value::object({{"functionCall", call(source["functionCall"], {where, "functionCall"})}});
        }
        if (source["name"].is_string()) return Value::object({{"event", rewrite(event, source, where)}});
        if (!source["event"].is_object()) return source;
        return Value::object({{"event", rewrite(event, source["event"], {where, "event"})}});
    }

    Value checks(const Value& rules, const JsonPath& where) {
        Value result = Value::array();
        for (std::size_t i = 0; i < rules.size(); ++i) {
            const JsonPath at(where, i);
            const bool is_bare_call = under_either(rules[i], "call", "@call").is_defined();
            Value condition =
                is_bare_call ? call(rules[i], at) : rewrite(boolean(""), rules[i]["condition"], {at, "condition"});
            // From the candidate on, a condition is never a literal.
            if (is_v1(context_.target) && condition.is_boolean()) {
                condition = own_call("not", Value::object({{"value", !condition.boolean()}}));
            }
            Value message = rewrite(string(""), rules[i]["message"], {at, "message"});
            if (!is_v1(context_.target) && !message.is_defined()) {
                context_.lose(at, "messages from functions", "this check gets a general one");
                message = "This value is not valid.";
            }
            result.push(Value::object({{"condition", condition}, {"message", message}}));
        }
        return result;
    }

    Value own_call(std::string_view name, Value args) const {
        return Value::object({{spelling_.call_key, name}, {"args", std::move(args)}});
    }

    void heading_to_markdown(Value& component, const std::vector<Property>& properties, const JsonPath& where) const {
        const std::string variant = component["variant"].text();
        const Property* property = find_property(properties, "variant", context_.target);
        if (property == nullptr || variant.size() != 2 || variant[0] != 'h' || variant[1] < '1' || variant[1] > '5')
            return;
        for (const Value& choice : property->choices.items()) {
            if (choice == variant) return;
        }
        component.set("variant", {});
        const Value text = component["text"];
        const std::string marker = std::string(static_cast<std::size_t>(variant[1] - '0'), '#') + " ";
        const auto marked = [&](std::string_view words) {
            // A marker that is there already gives way to the variant.
            const std::size_t hashes = words.find_first_not_of('#');
            const bool has_marker = hashes > 0 && hashes != std::string_view::npos && words[hashes] == ' ';
            return marker + std::string(words.substr(has_marker ? hashes + 1 : 0));
        };
        if (!text.is_object()) {
            if (!text.text().empty()) component.set("text", marked(text.text()));
        } else if (text[spelling_.call_key] == "formatString" && text["args"]["value"].is_string()) {
            component.edit("text").edit("args").set("value", marked(text["args"]["value"].string()));
        } else if (const auto expression = format_syntax(text, spelling_)) {
            component.set("text", own_call("formatString", Value::object({{"value", marker + *expression}})));
        } else {
            context_.lose({where, "variant"}, "variant " + quote(variant),
                          "this becomes body text: a format string cannot put a marker before its value");
        }
    }

    void pattern_to_check(Value& component, const std::vector<Property>& properties, const JsonPath& where) const {
        const Value pattern = component["validationRegexp"];
        if (!pattern.is_string() || !component["value"].is_object() || !lacks(properties, "validationRegexp")) return;
        context_.lose({where, "validationRegexp"}, "'validationRegexp'", "it becomes a 'regex' check");
        const Value args = Value::object({{"value", component["value"]}, {"pattern", pattern}});
        component.edit(key_of(CommonKey::checks, context_.target))
            .push(Value::object({{"condition", own_call("regex", args)}}));
        component.set("validationRegexp", {});
    }

    const ConversionContext& context_;
    Spelling spelling_;
    const Property data_ = any("");
    Value items_;
};

}  // namespace

void KeyedLists::add(const Pointer& path, const Value& keys) {
    Value& indices = indices_[path.text()] = Value::object();
    for (const Value& key : keys.items()) indices.set(key, indices.size());
}

Pointer KeyedLists::indexed(const Pointer& path) {
    Pointer result;
    std::string prefix;
    for (std::size_t i = 0; i < path.size(); append_segment(prefix, path[i++])) {
        const auto list = indices_.find(prefix);
        if (list == indices_.end()) {
            result = result / Value(path[i]);
            continue;
        }
        if (!list->second[path[i]].is_defined()) list->second.set(path[i], list->second.size());
        result = result / Value(list->second[path[i]].text());
    }
    return result;
}

Value KeyedLists::with_arrays(const Pointer& path, const Value& value) {
    if (!value.is_object() || indices_.empty()) return value;
    const bool is_list = path.size() > 0 && indices_.contains(path.text());
    if (is_list) add(path, value.keys());
    Value result = is_list ? Value::array() : Value::object();
    for (const auto& [key, member] : value.members()) {
        (is_list ? result.edit(result.size()) : result.edit(key.string())) = with_arrays(path / key, member);
    }
    return result;
}

void ConversionContext::lose(const JsonPath& where, const std::string& what, const std::string& consequence) const {
    report.warning(Code::validation_failed, where,
                   std::string(name_of(target)) + " has no " + what + ", so " + consequence + ".");
}

Value convert_component(const Value& component, const JsonPath& where, const ConversionContext& context) {
    return ComponentConverter(context).component(component, where);
}

Value convert_call(const Value& call, const JsonPath& where, const ConversionContext& context) {
    return ComponentConverter(context).call(call, where);
}

}  // namespace ima2ui::detail
