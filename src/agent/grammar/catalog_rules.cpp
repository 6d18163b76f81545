#include "src/agent/grammar/catalog_rules.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/base/characters.hpp"
#include "protocol/definition/argument_order.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/definition/spelling.hpp"
#include "src/agent/grammar/numbers.hpp"
#include "src/agent/grammar/strings.hpp"

namespace ima2ui::agent::gbnf {
namespace {

/// Each level has rules of its own. Recursion would let a model nest past the limit of a strict renderer.
constexpr std::size_t component_levels = 10;
constexpr std::size_t most_checks = 3;
constexpr std::size_t most_steps = 4;

std::size_t count_within(double bound, std::size_t least, std::size_t most) {
    return static_cast<std::size_t>(std::clamp(bound, static_cast<double>(least), static_cast<double>(most)));
}

/// A list that needs more items than a grammar should count has fewer as its most, and so matches nothing.
std::size_t least_items(const Property& list, std::size_t least) {
    return count_within(list.minimum, least, longest_data_list + 1);
}

/// One set of members for each name of which an object needs one.
std::vector<std::vector<Property>> variants_of(const Property& shape) {
    std::vector<std::vector<Property>> variants(std::max<std::size_t>(shape.needs_one_of.size(), 1), shape.parts);
    for (std::size_t i = 0; i < shape.needs_one_of.size(); ++i) {
        for (Property& part : variants[i]) part.is_required = part.is_required || part.name == shape.needs_one_of[i];
    }
    return variants;
}

/// Whether a pattern is one that every renderer takes is beyond a grammar.
bool takes_a_pattern(const FunctionDefinition& function) { return function.name == "regex"; }

}  // namespace

CatalogRules::CatalogRules(const Setup& setup, Notation& notation, Rules& rules)
    : setup_(setup),
      notation_(notation),
      rules_(rules),
      components_(offered_components(setup)),
      functions_(offered_functions(setup)) {
    std::erase_if(functions_, [](const auto& function) { return takes_a_pattern(*function.definition); });
    std::set<std::string> single;
    const std::function<void(const Property&)> note_kinds = [&](const Property& property) {
        const std::vector<std::string> kinds = kinds_named_by(property);
        if (property.type == Type::array || (property.type == Type::children && kinds.size() == 1))
            parts_.insert(kinds.begin(), kinds.end());
        if (property.type == Type::child) single.insert(kinds.begin(), kinds.end());
        std::ranges::for_each(property.parts, note_kinds);
    };
    for (const auto& offered : components_) std::ranges::for_each(offered.definition->properties, note_kinds);
    // What is also placed singly, as a Button is in a card's footer, is whole.
    for (const std::string& name : single) parts_.erase(name);
}

Expr CatalogRules::root() {
    Expr top = child({}, {.levels = component_levels});
    if (!is(Format::json)) return top;
    return sequence({literal("{"), notation_.label("id"), literal(R"("root")"), top});
}

Expr CatalogRules::listed_component() {
    std::vector<Expr> options;
    options.reserve(components_.size());
    for (const auto& offered : components_) options.push_back(component(offered, component_levels - 1));
    return sequence(
        {literal("{"), notation_.label("id"), notation_.quoted_name(), rules_.add("component", either(options))});
}

std::vector<std::pair<std::string, Expr>> CatalogRules::root_containers() {
    std::vector<std::pair<std::string, Expr>> containers;
    for (const auto& [definition, catalog] : components_) {
        const std::vector<const Property*> order = detail::positional(definition->properties, setup_.dialect);
        if (order.empty() || order[0]->type != Type::children || !may_hold(nullptr, *definition)) continue;
        const Property& slot = *order[0];
        const bool takes_any_list = kinds_named_by(slot).empty() && slot.minimum <= 1 && std::isinf(slot.maximum);
        const auto is_also_needed = [&](const Property* other) { return other != &slot && is_needed(*other); };
        if (takes_any_list && std::ranges::none_of(order, is_also_needed))
            containers.emplace_back(definition->name,
                                    child(slot, {.owner = definition, .levels = component_levels - 1}));
    }
    return containers;
}

Expr CatalogRules::direct_call() {
    return calls(
        "direct-call", [&](const auto& function) { return is_called_directly(function, setup_); }, Caller::agent);
}

/// In OpenUI Lang what has a default may be left out. But a table without its data shows nothing.
bool CatalogRules::is_needed(const Property& property) const {
    return property.is_required &&
           (!is(Format::openui) || !property.default_value.is_defined() || property.default_value.is_array());
}

Expr CatalogRules::child(const Property& slot, const Place& place) {
    if (is(Format::json) && place.owner != nullptr) return notation_.quoted_name();
    if (place.levels == 0) return {};
    const std::vector<std::string> kinds = kinds_named_by(slot);
    std::vector<Expr> options;
    for (const auto& offered : components_) {
        const std::string& name = offered.definition->name;
        const bool belongs = kinds.empty() ? !parts_.contains(name) : std::ranges::count(kinds, name) > 0;
        if (belongs && may_hold(place.owner, *offered.definition))
            options.push_back(component(offered, place.levels - 1));
    }
    return rules_.add("component", either(options));
}

Expr CatalogRules::component(const Offered<ComponentDefinition>& offered, std::size_t levels) {
    const ComponentDefinition& definition = *offered.definition;
    const auto known = component_rules_.find({&definition, levels});
    if (known != component_rules_.end()) return known->second;

    std::vector<Member> given = arguments(definition.properties, {Liveness::call, &definition, levels});
    std::vector<Expr> forms;
    if (takes_checks(definition) && !is(Format::openui)) {
        const std::vector<const Property*> order = detail::positional(definition.properties, setup_.dialect);
        const auto own = std::ranges::find(order, "value", &Property::name);
        const bool is_input = own != order.end() && (*own)->is_dynamic;
        const Expr label =
            is(Format::json) ? notation_.label(key_of(detail::CommonKey::checks, setup_.dialect)) : empty_text;
        if (is_input) {
            // An input cannot write to a call. And a literal may be of another type than its check wants.
            const auto place = static_cast<std::size_t>(own - order.begin());
            given[place].value = value(**own, {Liveness::binding, &definition, levels});
            std::vector<Member> checked = given;
            checked[place].value = notation_.binding();
            checked[place].is_required = true;
            checked.push_back({.value = checks(Subject::own), .is_required = true, .label = label});
            forms.push_back(component_with(offered, std::move(checked)));
        } else {
            given.push_back({.value = checks(Subject::named), .label = label});
        }
    }
    forms.push_back(component_with(offered, std::move(given)));
    return component_rules_[{&definition, levels}] = rules_.add(definition.name, either(forms));
}

/// In JSON it is what follows the id.
Expr CatalogRules::component_with(const Offered<ComponentDefinition>& offered, std::vector<Member> given) {
    const std::string& name = offered.definition->name;
    if (!is(Format::json)) {
        if (!detail::is_identifier(name)) return {};
        return sequence({literal(name + "("), notation_.members(name, given), literal(")")});
    }
    const auto put_first = [&](std::string_view key, const Value& fixed) {
        given.insert(given.begin(), {literal(fixed.json()), true, notation_.label(key)});
    };
    if (offered.catalog != setup_.catalogs.data())
        put_first(key_of(detail::CommonKey::catalog_id, setup_.dialect), offered.catalog->id(setup_.dialect));
    put_first("component", name);
    return sequence({R"("," " "?)", notation_.members(name, given), literal("}")});
}

std::vector<Member> CatalogRules::arguments(const std::vector<Property>& properties, const Place& place) {
    const bool has_one_action = std::ranges::count(properties, Type::action, &Property::type) == 1;
    std::vector<Member> all;
    for (const Property* property : detail::positional(properties, setup_.dialect)) {
        const bool is_share = is_weight(*property) && std::isinf(property->minimum) && std::isinf(property->maximum);
        Member member = argument(*property, value(is_share ? property->range(0, 100) : *property, place));
        if (is_weight(*property) && is(Format::express)) member.is_placed = false;
        if (property->type == Type::action && has_one_action && is(Format::express)) member.event = event();
        all.push_back(std::move(member));
    }
    return all;
}

Member CatalogRules::argument(const Property& property, const Expr& written) {
    Member member{.value = written, .is_required = is_needed(property), .is_placed = !is(Format::json)};
    const std::string& name = property.name;
    // Express gives these keywords a meaning of its own. OpenUI's own parser takes no names.
    const bool is_keyword = name == "id" || name == "component" || name == "catalogId";
    if (is(Format::json)) member.label = notation_.label(name);
    if (is(Format::express) && detail::is_identifier(name) && !is_keyword) member.label = literal(name + "=");
    member.gives_way_to_event = !property.is_required && property.type == Type::string && property.choices.is_array();
    return member;
}

Expr CatalogRules::value(const Property& property, const Place& place) {
    // What is inside a list or an object stays simple.
    Place inner = place;
    inner.liveness = is(Format::openui) ? Liveness::literal : std::min(place.liveness, Liveness::binding);
    std::vector<Expr> options{written_out(property, property.type == Type::one_of ? place : inner)};

    const bool is_live = property.is_dynamic && place.liveness != Liveness::literal && !property.choices.is_array();
    // OpenUI Lang leaves a component out while a state that it needs has no value.
    if (is_live && !(is(Format::openui) && is_needed(property))) options.push_back(notation_.binding());
    if (is_live && place.liveness == Liveness::call && !is(Format::openui)) {
        options.push_back(calls(
            std::string(detail::type_name(property.type)) + "-call",
            [&](const auto& function) { return gives(function, property.type); }, Caller::surface));
    }
    if (is_live && is(Format::openui) && options[0] == notation_.text()) {
        const Expr term = rules_.add("term", either({notation_.text(), notation_.binding()}));
        options[0] = rules_.add("text", sequence({options[0], repeated(R"(" + " )" + term, 0, 4)}));
    }
    return rules_.add(property.name.empty() ? "value" : property.name, either(options));
}

Expr CatalogRules::written_out(const Property& property, const Place& place) {
    std::vector<Expr> options;
    if (property.choices.is_array()) {
        for (const Value& choice : property.choices.items()) options.push_back(literal(choice.json()));
        return either(options);
    }
    switch (property.type) {
        case Type::string: return strings_for(property, rules_);
        case Type::number:
        case Type::integer: return numbers_for(property, rules_);
        case Type::boolean: return rules_.add("boolean", R"("true" | "false")");
        case Type::array: return array(property, place);
        case Type::object: return object(property, place);
        case Type::binding: return place.liveness != Liveness::literal ? notation_.binding() : Expr();
        case Type::child: return child(property, place);
        case Type::children: return children(property, place);
        case Type::action: return action();
        case Type::one_of:
            for (const Property& part : property.parts) {
                if (part.exists_in(setup_.dialect)) options.push_back(value(part, place));
            }
            return either(options);
        case Type::any:
            if (is(Format::openui) && !kinds_named_by(property).empty())
                return either({notation_.text(), child(property, place)});
            if (property.default_value.is_array())
                return notation_.list("cells", notation_.scalar(), 1, longest_data_list);
            // Before 1.0 an object can only be a binding or a call.
            if (detail::is_v1(setup_.dialect)) return notation_.data();
            return either({notation_.scalar(), notation_.list("scalars", notation_.scalar(), 0, longest_data_list)});
        default: return {};
    }
}

Expr CatalogRules::array(const Property& property, const Place& place) {
    const bool has_records = !property.parts.empty() && property.parts[0].type == Type::object;
    const std::size_t least = least_items(property, has_records && property.is_required ? 1 : 0);
    const std::size_t most = count_within(property.maximum, 0, longest_data_list);
    const Expr item = property.parts.empty() ? notation_.data() : value(property.parts[0], place);
    const bool takes_components = is(Format::openui) && !kinds_named_by(property).empty();
    return either({notation_.list("list", item, least, most), takes_components ? children(property, place) : ""});
}

Expr CatalogRules::object(const Property& property, const Place& place) {
    if (property.parts.empty()) return property.is_open ? notation_.data_map() : literal("{}");
    std::vector<Expr> forms;
    for (const std::vector<Property>& parts : variants_of(property)) {
        std::vector<Member> members;
        for (const Property& part : parts) {
            if (part.exists_in(setup_.dialect))
                members.push_back({value(part, place), is_needed(part), notation_.label(part.name)});
        }
        forms.push_back(notation_.object("object", members));
    }
    return either(forms);
}

Expr CatalogRules::children(const Property& slot, const Place& place) {
    const Expr one = child(slot, place);
    Expr listed =
        notation_.list("children", one, least_items(slot, 1), count_within(slot.maximum, 0, longest_child_list));
    if (is(Format::openui)) return listed;
    const Expr& path = notation_.bare_path();
    if (is(Format::express))
        return either({listed, sequence({literal("_template($"), path, R"("," " "?)", one, literal(")")})});
    return either({listed, notation_.record("template", {{"path", sequence({literal("\""), path, literal("\"")})},
                                                         {"componentId", one}})});
}

Expr CatalogRules::calls(std::string_view hint, const std::function<bool(const FunctionDefinition&)>& fits,
                         Caller caller) {
    if (const auto known = call_rules_.find(hint); known != call_rules_.end()) return known->second;
    // An argument that is an action would lead back here.
    call_rules_.emplace(hint, Expr());
    std::vector<Expr> options;
    for (const auto& offered : functions_) {
        const FunctionDefinition& function = *offered.definition;
        if (!fits(function)) continue;
        for (const std::vector<Property>& parameters : variants_of(function.parameters)) {
            std::vector<Member> given =
                arguments(parameters, {caller == Caller::agent ? Liveness::literal : Liveness::binding});
            if (function.interpolates && !given.empty()) given[0].value = format_strings(notation_.bare_path(), rules_);
            options.push_back(call(offered, given, caller));
        }
    }
    return call_rules_[std::string(hint)] = rules_.add(hint, either(options));
}

Expr CatalogRules::call(const Offered<FunctionDefinition>& offered, const std::vector<Member>& given, Caller caller) {
    const std::string& name = offered.definition->name;
    if (!is(Format::json)) {
        const Expr start = detail::is_identifier(name) ? literal((is(Format::openui) ? "@" : "") + name + "(") : "";
        return rules_.add(name, sequence({start, notation_.members(name, given), literal(")")}));
    }
    std::vector<std::pair<std::string_view, Expr>> members{
        {detail::spelling_of(setup_.dialect).call_key, literal(Value(name).json())},
        {"args", notation_.object(name + "-args", given)}};
    if (caller == Caller::agent || offered.catalog != setup_.catalogs.data())
        members.emplace_back("catalogId", literal(Value(offered.catalog->id(setup_.dialect)).json()));
    return notation_.record(name, members);
}

Expr CatalogRules::event() {
    const Expr context = notation_.map(rules_.add("context-value", either({notation_.scalar(), notation_.binding()})));
    if (is(Format::json)) {
        const Expr body = notation_.object("event-body", {{notation_.quoted_name(), true, notation_.label("name")},
                                                          {context, false, notation_.label("context")}});
        return notation_.record("event", {{"event", body}});
    }
    const Expr start = is(Format::express) ? sequence({literal("Event("), notation_.quoted_name()})
                                           : sequence({literal("@ToAssistant("), notation_.text()});
    return rules_.add("event", sequence({start, maybe(R"("," " "? )" + context), literal(")")}));
}

Expr CatalogRules::action() {
    const Expr run = calls("action-call", serves_as_action, Caller::surface);
    if (is(Format::json)) return either({event(), notation_.record("run", {{"functionCall", run}})});
    if (is(Format::express)) return either({event(), run});
    const Expr state = sequence({literal("$"), notation_.key()});
    const Expr step = rules_.add(
        "action-step",
        either({event(), run, sequence({literal("@Set("), state, R"("," " "?)", notation_.data(), literal(")")}),
                sequence({literal("@Reset("), state, literal(")")}),
                sequence({literal("@OpenUrl("), strings_for({.format = "uri"}, rules_), literal(")")})}));
    return either({step, sequence({literal("Action("), notation_.list("steps", step, 1, most_steps), literal(")")})});
}

Expr CatalogRules::checks(Subject subject) {
    std::vector<Expr> options;
    for (const auto& offered : functions_) {
        const FunctionDefinition& function = *offered.definition;
        if (!serves_as_check(function)) continue;
        for (const std::vector<Property>& parameters : variants_of(function.parameters)) {
            std::vector<Member> given = arguments(parameters, {});
            if (given.empty()) continue;
            given[0].value = notation_.binding();
            given[0].is_required = true;
            if (is(Format::json)) {
                options.push_back(notation_.record(
                    "check", {{"condition", call(offered, given, Caller::surface)}, {"message", notation_.text()}}));
                continue;
            }
            // With the others named, a string that has no name can only be the message.
            for (Member& member : given) member.is_placed = false;
            given[0].label = empty_text;
            if (subject == Subject::own) given.erase(given.begin());
            given.push_back({notation_.text(), true, empty_text});
            options.push_back(sequence({literal("?"), call(offered, given, Caller::surface)}));
        }
    }
    const Expr check = rules_.add("check", either(options));
    return rules_.add("checks",
                      either({is(Format::express) ? check : "", notation_.list("checks", check, 1, most_checks)}));
}

}  // namespace ima2ui::agent::gbnf
