#include "src/agent/express/printer.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/definition/spelling.hpp"
#include "protocol/framing/express/signature.hpp"
#include "protocol/framing/express/syntax.hpp"
#include "protocol/framing/reply_setup.hpp"

namespace ima2ui::detail::express {
namespace {

std::string joined(std::string_view opener, const std::vector<std::string>& items, std::string_view closer) {
    std::string text(opener);
    for (const std::string& item : items) text.append(&item == items.data() ? "" : ", ").append(item);
    return text.append(closer);
}

std::string print_key(std::string_view key) { return is_variable_name(key) ? std::string(key) : Value(key).json(); }

std::string print_string(const Value& string) {
    const std::string_view text = string.string();
    // A raw string has no way to escape a control character, of which those beyond ASCII begin with 0xC2.
    const auto needs_escapes = [](unsigned char c) {
        return c == '"' || (c < ' ' && c != '\n') || c == 0x7F || c == 0xC2;
    };
    // A line that begins with a tag could be taken for the end of the model's reasoning. The official SDK takes a
    // raw string's last backslash for an escape.
    if (text.find('\\') == npos || text.ends_with('\\') || text.find("\n<") != npos ||
        std::ranges::any_of(text, needs_escapes))
        return string.json();
    const std::string quotes(text.find('\n') != npos ? 3 : 1, '"');
    return "r" + quotes + string.text() + quotes;
}

/// The name of the function, in whichever spelling.

const Value& catalog_id_of(const Value& owner) { return owner[key_in(owner, CommonKey::catalog_id)]; }

bool is_any_call(const Value& value) { return is_call(value, plain_spelling) || is_call(value, reserved_spelling); }

}  // namespace

bool is_variable_name(std::string_view word) {
    return is_identifier(word) && !is_reserved(word) && !word.starts_with("\xE2\x80") &&
           word.find(no_break_space) == npos;
}

std::string print_path(std::string_view path) {
    const bool is_plain = std::ranges::all_of(path, [](char c) { return is_identifier_part(c) || c == '/'; }) &&
                          path.find("//") == npos && path.find(no_break_space) == npos;
    return "$" + (is_plain ? std::string(path) : Value(path).json());
}

std::string print_data(const Value& data) {
    std::vector<std::string> parts;
    for (const Value& item : data.items()) parts.push_back(print_data(item));
    for (const auto& [key, member] : data.members())
        parts.push_back(print_key(key.string()) + ": " + print_data(member));
    if (data.is_array()) return joined("[", parts, "]");
    if (data.is_object()) return joined("{", parts, "}");
    return data.is_string() ? print_string(data) : data.json();
}

std::string Printer::component(const Value& source) const {
    static const ComponentDefinition unknown{.is_open = true};
    const auto definition_in = [&](const CatalogDefinition* catalog) {
        const ComponentDefinition* found =
            catalog != nullptr ? catalog->find_component(source["component"].string()) : nullptr;
        return found != nullptr ? found : &unknown;
    };
    const ComponentDefinition* definition = definition_in(catalog_);
    Value given = source;
    for (const char* key : {"id", "component"}) given.set(key, Value());
    // Takes one of the protocol's members out, and leaves a property of the same name.
    const auto take = [&](CommonKey common) {
        const std::string_view key = key_in(given, common);
        const Property* own = find_property(definition->properties, key, dialect_);
        Value member = own == nullptr || own->type == Type::checks ? given[key] : Value();
        if (member.is_defined()) given.set(key, Value());
        return member;
    };
    const Value catalog_id = take(CommonKey::catalog_id);
    if (catalog_id.is_string()) definition = definition_in(find_catalog(catalogs_, catalog_id.string()));
    const Value rules = take(CommonKey::checks);
    const Value metadata = take(CommonKey::metadata);
    if (const Value accessibility = take(CommonKey::accessibility); accessibility.is_defined())
        given.set("accessibility", accessibility);

    std::vector<std::string> written =
        arguments(given, positional(definition->properties, dialect_),
                  [&](std::string_view name) { return property_of(*definition, name, dialect_); });
    if (rules.size() > 0) written.push_back(checks(rules, source["value"]));
    if (catalog_id.is_defined()) written.push_back("catalogId=" + print_data(catalog_id));
    if (metadata.size() == 1 && metadata["extensions"].is_defined()) {
        written.push_back("extensions=" + print_data(metadata["extensions"]));
    } else if (metadata.is_defined() && !place_of("metadata", positional(definition->properties, dialect_))) {
        written.push_back("metadata=" + value(metadata, nullptr));
    }
    if (!is_variable_name(source["id"].string())) written.push_back("id=" + source["id"].json());
    return joined(source["component"].text() + "(", written, ")");
}

std::string Printer::call(const Value& call) const {
    std::vector<std::string> written = call_arguments(call, false);
    // A call that stands alone is given its catalog, and there may be only one to give.
    const bool is_implied = catalog_ == nullptr && catalogs_.size() == 1 && catalogs_[0].base() == nullptr &&
                            catalog_id_of(call) == catalogs_[0].id(dialect_);
    if (catalog_id_of(call).is_string() && !is_implied) written.push_back("catalogId=" + catalog_id_of(call).json());
    return joined(function_of(call).text() + "(", written, ")");
}

std::string Printer::value(const Value& value, const Property* property) const {
    if (value.is_string() && takes(property, Type::child) && is_variable_name(value.string())) return value.text();
    if (value.is_object() && takes(property, Type::action)) return action(value);
    if (takes(property, Type::children) && value["componentId"].is_string()) {
        return "_template(" + print_path(value[value["path"].is_defined() ? "path" : "@path"].string()) + ", " +
               this->value(value["componentId"], item_of(property)) + ")";
    }
    for (const Spelling spelling : {plain_spelling, reserved_spelling}) {
        if (!reads(dialect_, spelling)) continue;
        if (is_binding(value, spelling)) return print_path(value[spelling.path_key].string());
        if (is_call(value, spelling)) return call(value);
    }
    std::vector<std::string> parts;
    for (const Value& item : value.items()) parts.push_back(this->value(item, item_of(property)));
    if (value.is_array()) return joined("[", parts, "]");
    return value.is_object() ? map(value, property) : print_data(value);
}

std::string Printer::map(const Value& object, const Property* property) const {
    std::vector<std::string> parts;
    for (const auto& [key, member] : object.members()) {
        const bool is_escaped = dialect_ == Dialect::v1_0 && key.string().starts_with("@@");
        parts.push_back(print_key(key.string().substr(is_escaped ? 1 : 0)) + ": " +
                        value(member, member_of(property, key.string(), dialect_)));
    }
    return joined("{", parts, "}");
}

std::string Printer::action(const Value& action) const {
    if (is_any_call(action["functionCall"])) return call(action["functionCall"]);
    const Value& event = action["event"].is_object() ? action["event"] : action;
    if (!event["name"].is_defined()) return value(action, nullptr);
    std::vector<std::string> written{value(event["name"], nullptr)};
    if (event["context"].size() > 0) written.push_back(map(event["context"], nullptr));
    if (event["userMessage"].is_defined()) written.push_back("userMessage=" + value(event["userMessage"], nullptr));
    return joined("Event(", written, ")");
}

std::string Printer::checks(const Value& rules, const Value& subject) const {
    std::vector<std::string> brief;
    for (const Value& rule : rules.items()) {
        const Value& condition = rule["condition"];
        const Value& checked = condition["args"]["value"];
        const CatalogDefinition* catalog = catalog_of(condition);
        const FunctionDefinition* function =
            catalog != nullptr ? catalog->find_function(function_of(condition).string()) : nullptr;
        // The brief form cannot say that there is no message, or that a literal is checked.
        if (function == nullptr || !rule["message"].is_string() || catalog_id_of(condition).is_defined()) break;
        const std::vector<const Property*> order = positional(function->parameters.parts, dialect_);
        const bool has_subject = !order.empty() && order[0]->name == "value";
        const bool is_own = has_subject && checked.is_defined() && checked == subject &&
                            (order.size() < 2 || !condition["args"][order[1]->name].is_object());
        if (has_subject && !is_own && !checked.is_object()) break;
        std::vector<std::string> written = call_arguments(condition, is_own);
        const bool has_keywords = std::ranges::any_of(written, [](const std::string& argument) {
            return is_identifier(argument.substr(0, argument.find('='))) && argument.find('=') != npos;
        });
        // The default message is left out only where no other argument could be taken for it.
        if (order.size() > 1 || !has_subject || rule["message"] != default_message(function->name))
            written.push_back((has_keywords ? "message=" : "") + print_string(rule["message"]));
        brief.push_back("?" + function->name + (written.empty() ? "" : joined("(", written, ")")));
    }
    if (brief.size() < rules.size()) return "checks=" + value(rules, nullptr);
    return brief.size() == 1 ? brief[0] : joined("[", brief, "]");
}

template <typename Find>
std::vector<std::string> Printer::arguments(const Value& given, std::span<const Property* const> order,
                                            Find find) const {
    // Past one gap, a name is easier to read than a row of '_'.
    std::vector<std::string> written;
    Value rest = given;
    // But `catalogId=` names a catalog, so a property of that name always has its place filled.
    if (const auto place = place_of("catalogId", order)) {
        for (const Property* property : order.first(*place + 1)) {
            written.push_back(given[property->name].is_defined() ? value(given[property->name], property) : "_");
            rest.set(property->name, Value());
        }
        order = order.subspan(*place + 1);
    }
    std::size_t gaps = 0;
    for (const Property* property : order) {
        if (!given[property->name].is_defined()) {
            if (++gaps > 1) break;
            continue;
        }
        written.insert(written.end(), std::exchange(gaps, 0), "_");
        written.push_back(value(given[property->name], property));
        rest.set(property->name, Value());
    }
    for (const auto& [name, argument] : rest.members())
        written.push_back(name.text() + "=" + value(argument, find(name.string())));
    return written;
}

std::vector<std::string> Printer::call_arguments(const Value& call, bool without_first) const {
    const CatalogDefinition* catalog = catalog_of(call);
    const FunctionDefinition* function =
        catalog != nullptr ? catalog->find_function(function_of(call).string()) : nullptr;
    const std::vector<Property>& parameters = function != nullptr ? function->parameters.parts : index_parameters();
    std::vector<const Property*> order = positional(parameters, dialect_);
    Value given = call["args"];
    if (without_first) {
        given.set(order[0]->name, Value());
        order.erase(order.begin());
    }
    return arguments(given, order, [&](std::string_view name) { return find_property(parameters, name, dialect_); });
}

const CatalogDefinition* Printer::catalog_of(const Value& call) const {
    const Value& id = catalog_id_of(call);
    return id.is_string() ? find_catalog(catalogs_, id.string()) : catalog_;
}

}  // namespace ima2ui::detail::express
