#include "protocol/framing/express/compiler.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/counted.hpp"
#include "protocol/base/report.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/definition/spelling.hpp"
#include "protocol/framing/express/signature.hpp"
#include "protocol/wire/dialect_rules.hpp"

namespace ima2ui::detail::express {
namespace {

using Kind = Node::Kind;

const Node* keyword(const Node& call, std::string_view name) {
    const auto found = std::ranges::find_if(call.parts, [&](const Node& part) { return part.key.string() == name; });
    return found != call.parts.end() ? &*found : nullptr;
}

bool is_unnamed(const Node* argument) { return !argument->key.is_defined(); }

bool is_string(const Node& node) { return node.kind == Kind::literal && node.value.is_string(); }

/// Models write `Text("a", 2)` for a weight, and `Button(label, Event("go"))`. A last number or event passes over
/// optional choices, if only one place wants it.
std::size_t place_of_last(const Node& node, std::span<const Property* const> order, std::size_t place) {
    const bool is_event = node.kind == Kind::call && node.value.string() == "Event";
    if (!is_event && !node.value.is_number()) return place;
    const auto wants_it = [&](const Property* property) {
        return is_event ? takes(property, Type::action)
                        : takes(property, Type::number) || takes(property, Type::integer);
    };
    const auto is_passable = [](const Property* property) {
        return !property->is_required && property->type == Type::string && property->choices.is_array();
    };
    const auto rest = order.subspan(std::min(place, order.size()));
    const auto target = std::ranges::find_if_not(rest, is_passable);
    const bool is_plain = target != rest.end() && wants_it(*target) && std::ranges::count_if(rest, wants_it) == 1;
    return is_plain ? place + static_cast<std::size_t>(target - rest.begin()) : place;
}

std::string listed(std::span<const Property* const> order) {
    std::string names;
    for (const Property* property : order) names += (names.empty() ? "" : ", ") + property->name;
    return names;
}

template <typename Has>
const CatalogDefinition* owner(const Scope& scope, Has has) {
    if (has(*scope.catalog)) return scope.catalog;
    if (scope.is_pinned || !rules_of(scope.dialect).mixes_catalogs) return nullptr;
    const auto found = std::ranges::find_if(scope.setup->catalogs, has);
    return found != scope.setup->catalogs.end() ? &*found : nullptr;
}

template <typename Definitions>
std::string unknown(std::string_view kind, std::string_view name, const Definitions& known) {
    NearName nearest(name);
    for (const auto& definition : known) nearest.consider(definition->name);
    return "The catalog has no " + std::string(kind) + " " + quote(name) + "." + nearest.suggestion();
}

}  // namespace

const CatalogDefinition* Scope::owner_of_component(std::string_view name) const {
    return owner(*this, [&](const CatalogDefinition& candidate) { return candidate.find_component(name) != nullptr; });
}

const CatalogDefinition* Scope::owner_of_function(std::string_view name) const {
    return owner(*this, [&](const CatalogDefinition& candidate) { return candidate.find_function(name) != nullptr; });
}

bool Scope::is_component_call(const Node& node) const {
    const std::string_view name = node.value.string();
    if (node.kind != Kind::call || name == "Event") return false;
    return owner_of_component(name) != nullptr || (is_upper(name[0]) && owner_of_function(name) == nullptr);
}

Value explicit_id(const Node& call) {
    const Node* id = keyword(call, "id");
    return id != nullptr && is_string(*id) ? id->value : Value();
}

Value Compiler::component(const Node& call, const Value& id) {
    const Node* catalog_id = catalog_argument(call);
    const CatalogDefinition* catalog =
        catalog_id != nullptr ? named_catalog(*catalog_id) : scope_.owner_of_component(call.value.string());
    const ComponentDefinition* definition = catalog != nullptr ? catalog->find_component(call.value.string()) : nullptr;
    if (definition == nullptr) return fail(unknown("component", call.value.string(), scope_.catalog->components()));

    const std::vector<const Property*> order = positional(definition->properties, scope_.dialect);
    // In any dialect, only the '@' keeps one of the protocol's keys apart from a property of the same name.
    const auto key = [&](CommonKey common) {
        const std::string_view reserved = key_of(common, Dialect::v1_0);
        return place_of(reserved.substr(1), order) ? reserved : key_of(common, scope_.dialect);
    };
    std::vector<const Node*> given;
    std::vector<const Node*> rules;
    given.reserve(call.parts.size());
    for (const Node& part : call.parts) {
        if ((part.key.string() == "checks" && !place_of("checks", order)) || (is_unnamed(&part) && is_checks(part))) {
            rules.push_back(&part);
        } else if (part.key.string() == "id") {
            if (!is_string(part)) fail("An 'id' is a string in quotes.");
        } else if (&part != catalog_id) {
            given.push_back(&part);
        }
    }

    const std::size_t place = components.size();
    components.emplace_back();
    std::array<Value, 4> head{"id", id, "component", call.value};
    Value result = Value::object_from(head);
    if (catalog != scope_.catalog) result.set(key(CommonKey::catalog_id), catalog->id(scope_.dialect));
    const Slot whole{.name = id};
    for (const Argument& argument : bind(call.value, given, order)) {
        const Property* property = argument.property != nullptr
                                       ? argument.property
                                       : property_of(*definition, argument.name.string(), scope_.dialect);
        if (property == nullptr && argument.name == "extensions") {
            result.edit(key(CommonKey::metadata)).set("extensions", data(*argument.node));
        } else if (argument.name.string() == "component") {
            fail("'component' is no argument. The name before the bracket gives the type.");
        } else {
            Value name = argument.name;
            if (name.string() == "accessibility") name = key_of(CommonKey::accessibility, scope_.dialect);
            if (property == nullptr && name.string() == "metadata") name = key(CommonKey::metadata);
            result.set(name, value(*argument.node, {property, &whole, argument.name}));
        }
    }
    for (const Node* node : rules) {
        const Value compiled = checks(*node, result["value"]);
        for (const Value& rule : compiled.items()) result.edit(key(CommonKey::checks)).push(rule);
    }
    components[place] = std::move(result);
    return id;
}

/// For a component that has a `catalogId` of its own, the keyword is that property, unless its place is already filled
/// or the keyword names another catalog that has the component.
const Node* Compiler::catalog_argument(const Node& call) const {
    const Node* given = keyword(call, "catalogId");
    const std::string_view type = call.value.string();
    const CatalogDefinition* usual = given != nullptr ? scope_.owner_of_component(type) : nullptr;
    if (usual == nullptr) return given;
    const auto place = place_of("catalogId", positional(usual->find_component(type)->properties, scope_.dialect));
    const auto takes_place = [&](const Node& part) { return is_unnamed(&part) && !is_checks(part); };
    if (!place || std::cmp_greater(std::ranges::count_if(call.parts, takes_place), *place)) return given;
    const CatalogDefinition* named = scope_.setup->find_catalog(resolve(*given).value.string());
    return named != nullptr && named != usual && named->find_component(type) != nullptr ? given : nullptr;
}

Value Compiler::data(const Node& node) { return value(node, {.is_data = true}); }

void Compiler::try_call(const Node& node) {
    if (node.kind == Kind::call && node.value != "Event" && node.value != "_template") function_call(node, {}, nullptr);
}

Value Compiler::renderer_call(const Node& call) {
    if (call.value.string().starts_with('@') || call.value == "Event" || call.value == "_template" ||
        scope_.is_component_call(call)) {
        return fail(quote(call.value.string()) + " cannot stand alone. Assign it to a name, and use that.");
    }
    if (!rules_of(scope_.dialect).has_remote_calls)
        return fail("Before v1.0 a function cannot be called on a line of its own.");
    Value result = function_call(call, {}, nullptr);
    if (!result["catalogId"].is_defined()) result.set("catalogId", scope_.catalog->id(scope_.dialect));
    return result;
}

Value Compiler::command(const Node& call, const std::vector<Property>& parameters) {
    Value result = Value::object();
    for (const Argument& argument : bind(call, parameters)) result.set(argument.name, data(*argument.node));
    return result;
}

Value Compiler::value(const Node& node, const Slot& slot) {
    if (!expanding_.empty()) {
        if (scope_.expansion_budget == 0)
            return fail("Names within names expand to too much. Write the values out.", Code::limit_exceeded);
        --scope_.expansion_budget;
    }
    if (node.kind == Kind::literal) return node.value;
    if (node.kind == Kind::skip) return fail("'_' stands only for an argument that is left out.");
    if (node.kind == Kind::check) return fail("A check belongs among the arguments of an input or a button.");
    if (slot.is_data && (node.kind == Kind::path || node.kind == Kind::call))
        return fail("Data is made of literals, lists and maps. It cannot hold a path or a call.");
    if (node.kind == Kind::path) return Value::object({{spelling_of(scope_.dialect).path_key, node.value}});

    const std::size_t limit = scope_.setup->limits.json_depth;
    if (depth_ >= limit) return fail(limit_error("This nests too deeply", "json_depth", limit).message);
    const Counted level(depth_);
    return node.kind == Kind::variable ? variable(node, slot)
           : node.kind == Kind::list   ? list(node, slot)
           : node.kind == Kind::map    ? map(node, slot)
                                       : call(node, slot);
}

Value Compiler::variable(const Node& node, const Slot& slot) {
    const std::string_view name = node.value.string();
    const auto found = scope_.variables.find(name);
    if (found == scope_.variables.end() || !found->second.is_defined()) {
        (takes(slot.property, Type::child) ? assumed : missing).push_back(node.value);
        return node.value;
    }
    if (!found->second.expression) {
        const bool wants_value = slot.is_data || (slot.property != nullptr && slot.property->is_dynamic);
        return wants_value ? fail(quote(name) + " is a component, but a value is needed here.")
                           : found->second.component_id;
    }
    if (std::ranges::count(expanding_, name) > 0) return fail(quote(name) + " is defined by way of itself.");
    expanding_.push_back(name);
    Value result = value(*found->second.expression, slot);
    expanding_.pop_back();
    return result;
}

Value Compiler::list(const Node& node, const Slot& slot) {
    Value items = Value::array();
    const Property* item = item_of(slot.property);
    for (const Node& part : node.parts) items.push(value(part, {item, &slot, items.size(), slot.is_data}));
    return items;
}

Value Compiler::map(const Node& node, const Slot& slot) {
    Value members = Value::object();
    for (const Node& part : node.parts) {
        const std::string_view key = part.key.string();
        const Property* member = member_of(slot.property, key, scope_.dialect);
        const bool needs_escape =
            rules_of(scope_.dialect).reserves_names && !slot.is_data && member == nullptr && key.starts_with('@');
        members.set(needs_escape ? Value("@" + part.key.text()) : part.key,
                    value(part, {member, &slot, part.key, slot.is_data}));
    }
    return members;
}

Value Compiler::call(const Node& node, const Slot& slot) {
    if (node.value.string() == "Event") return event(node);
    if (node.value.string() == "_template") return repeat(node, slot);
    if (!scope_.is_component_call(node)) {
        Value result = function_call(node, {}, nullptr);
        return takes(slot.property, Type::action) ? Value::object({{"functionCall", result}}) : result;
    }
    if (slot.outer == nullptr || (slot.property != nullptr && slot.property->is_dynamic))
        return fail(quote(node.value.string()) + " is a component, but a value is needed here.");
    if (const Value id = explicit_id(node); id.is_defined()) return component(node, id);
    std::string id;
    for (const Slot* link = &slot; link != nullptr; link = link->outer)
        id.insert(0, (link->outer != nullptr ? "_" : "") + link->name.text());
    return component(node, id);
}

Value Compiler::event(const Node& node) {
    static const std::vector<Property> parameters{string("name"), any("context"), string("userMessage")};
    Value body = Value::object();
    for (const Argument& argument : bind(node, parameters))
        body.set(argument.name, value(*argument.node, {argument.property}));
    return Value::object({{"event", body}});
}

Value Compiler::repeat(const Node& node, const Slot& slot) {
    static const std::vector<Property> parameters{any("path"), child("component")};
    Value result;
    for (const Argument& argument : bind(node, parameters)) {
        if (argument.name == "component") {
            result.set("componentId", value(*argument.node, {argument.property, slot.outer, slot.name}));
        } else if (const Node& path = resolve(*argument.node); path.kind == Kind::path || is_string(path)) {
            result.set("path", path.value);
        } else {
            value(path, {argument.property});
        }
    }
    return result.size() == 2 ? result
                              : fail("Write a template as _template($/path, component).", Code::expression_error);
}

/// For a check, `subject` is the component's own value, and `message` receives what is not an argument.
Value Compiler::function_call(const Node& node, const Value& subject, Value* message) {
    const std::string_view name = node.value.string();
    const Node* catalog_id = keyword(node, "catalogId");
    std::vector<const Node*> given;
    for (const Node& part : node.parts) {
        if (message != nullptr && is_unnamed(&part) && part.kind == Kind::map && part.parts.size() == 1 &&
            part.parts[0].key == "catalogId") {
            catalog_id = part.parts.data();
        } else if (&part != catalog_id) {
            given.push_back(&part);
        }
    }
    const bool is_index = name == "@index" && rules_of(scope_.dialect).has_row_index;
    if (is_index && catalog_id != nullptr) return fail("'@index' belongs to no catalog, and takes no 'catalogId'.");
    const CatalogDefinition* catalog =
        catalog_id != nullptr ? named_catalog(*catalog_id) : scope_.owner_of_function(name);
    const FunctionDefinition* function = catalog != nullptr ? catalog->find_function(name) : nullptr;
    if (function == nullptr && !is_index) return fail(unknown("function", name, scope_.catalog->functions()));
    const std::vector<Property>& parameters = is_index ? index_parameters() : function->parameters.parts;
    std::vector<const Property*> order = positional(parameters, scope_.dialect);

    Value args;
    if (message != nullptr) {
        const auto first = std::ranges::find_if(given, is_unnamed);
        const Kind first_kind = first != given.end() ? resolve(**first).kind : Kind::literal;
        const bool names_subject =
            keyword(node, "value") != nullptr || first_kind == Kind::path || first_kind == Kind::call;
        if (!order.empty() && order[0]->name == "value" && !names_subject) {
            if (!subject.is_defined())
                fail("This component has no value for ?" + std::string(name) + " to check. Give one, as in ?" +
                     std::string(name) + "($/path).");
            args.set("value", subject);
            order.erase(order.begin());
        }
        *message = take_message(given, order);
    }
    for (const Argument& argument : bind(node.value, given, order)) {
        const Property* property = find_property(parameters, argument.name.string(), scope_.dialect);
        args.set(argument.name, value(*argument.node, {property}));
    }
    const Value owner_id = is_index || catalog == scope_.catalog ? Value() : Value(catalog->id(scope_.dialect));
    return Value::object({{spelling_of(scope_.dialect).call_key, name}, {"args", args}, {"catalogId", owner_id}});
}

/// A check's last string is its message, unless the function cannot do without it.
Value Compiler::take_message(std::vector<const Node*>& given, std::span<const Property* const> order) {
    const auto is_named = [&](std::string_view name) {
        return std::ranges::find_if(given, [&](const Node* part) { return part->key.string() == name; });
    };
    auto found = is_named("message");
    if (found == given.end()) {
        const auto needed = std::ranges::count_if(order, [&](const Property* property) {
            return property->is_required && is_named(property->name) == given.end();
        });
        if (std::ranges::count_if(given, is_unnamed) <= needed) return {};
        found = std::find_if(given.rbegin(), given.rend(), is_unnamed).base() - 1;
        if (!is_string(resolve(**found))) return {};
    }
    Value message = value(**found, {});
    given.erase(found);
    return message;
}

Value Compiler::checks(const Node& node, const Value& subject) {
    const Node& resolved = resolve(node);
    Value rules = Value::array();
    if (resolved.kind == Kind::skip) return rules;
    for (const Node& part : resolved.kind == Kind::list ? std::span(resolved.parts) : std::span(&resolved, 1)) {
        const Node& rule = resolve(part);
        if (rule.kind != Kind::check) {
            rules.push(value(rule, {}));
            continue;
        }
        Value message;
        const Value condition = function_call(rule, subject, &message);
        if (!message.is_defined()) message = default_message(rule.value.string());
        rules.push(Value::object({{"condition", condition}, {"message", message}}));
    }
    return rules;
}

Compiler::Arguments Compiler::bind(const Value& owner, std::span<const Node* const> given,
                                   std::span<const Property* const> order) {
    Arguments bound;
    bound.reserve(given.size());
    Value seen;
    auto unnamed_left = std::ranges::count_if(given, is_unnamed);
    std::size_t place = 0;
    for (const Node* node : given) {
        Argument argument{node->key, nullptr, node};
        if (is_unnamed(node)) {
            if (--unnamed_left == 0) place = place_of_last(*node, order, place);
            if (place < order.size()) argument = {order[place]->name, order[place], node};
            ++place;
        }
        if (node->kind == Kind::skip) continue;
        if (!argument.name.is_defined()) {
            // It may yet turn out to name checks, which take no place.
            if (node->kind == Kind::variable) value(*node, {});
            fail(owner.text() + "(" + listed(order) + ") has too many arguments.");
        } else if (seen[argument.name.string()].is_defined()) {
            fail(quote(owner.string()) + " is given " + quote(argument.name.string()) + " twice.");
        } else {
            if (given.size() > 1) seen.set(argument.name, true);
            bound.push_back(std::move(argument));
        }
    }
    return bound;
}

Compiler::Arguments Compiler::bind(const Node& call, const std::vector<Property>& parameters) {
    std::vector<const Node*> given;
    std::vector<const Property*> order;
    given.reserve(call.parts.size());
    order.reserve(parameters.size());
    for (const Node& part : call.parts) given.push_back(&part);
    for (const Property& parameter : parameters) order.push_back(&parameter);
    Arguments bound = bind(call.value, given, order);
    for (Argument& argument : bound) {
        argument.property = find_property(parameters, argument.name.string(), scope_.dialect);
        if (argument.property == nullptr)
            fail(call.value.text() + "(" + listed(order) + ") has no argument " + quote(argument.name.string()) + ".");
    }
    return bound;
}

const CatalogDefinition* Compiler::named_catalog(const Node& id) {
    const CatalogDefinition* catalog = scope_.setup->find_catalog(data(id).string());
    if (catalog == nullptr)
        fail("No catalog has the id " + quote(resolve(id).value.text()) + ".", Code::catalog_not_found);
    return catalog;
}

const Node& Compiler::resolve(const Node& node) const {
    const Node* current = &node;
    for (std::size_t steps = 0; current->kind == Kind::variable && steps < scope_.setup->limits.json_depth; ++steps) {
        const auto found = scope_.variables.find(current->value.string());
        if (found == scope_.variables.end() || !found->second.expression) break;
        current = found->second.expression.get();
    }
    return *current;
}

bool Compiler::is_checks(const Node& node) const {
    const Node& resolved = resolve(node);
    return resolved.kind == Kind::check ||
           (resolved.kind == Kind::list && !resolved.parts.empty() && resolve(resolved.parts[0]).kind == Kind::check);
}

Value Compiler::fail(std::string message, Code code) {
    if (!fault) fault = Diagnostic{.code = code, .message = std::move(message)};
    return nullptr;
}

}  // namespace ima2ui::detail::express
