#include "protocol/compile/component_compiler.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/object_reader.hpp"
#include "protocol/definition/common_keys.hpp"

namespace ima2ui::detail {
namespace {

/// The properties of every component, and those that an open definition is taken to have.
const std::vector<Property>& implied_properties() {
    static const std::vector<Property> properties{
        {.name = "accessibility",
         .type = Type::object,
         .parts = {string("label"), string("description")},
         .is_open = true,
         .last_dialect = Dialect::v0_9_1},
        record("accessibility", {string("label"), string("description"), choice("live", {"off", "polite", "assertive"}),
                                 boolean("hidden")}),
        number("weight").literal(),
        child("child"),
        children("children"),
        action("action"),
        checks(),
        {.is_dynamic = true, .is_open = true}};
    return properties;
}

class ComponentCompiler {
public:
    ComponentCompiler(Component& component, const JsonPath& where, const CompileContext& context, Report& report)
        : component_(component), where_(where), context_(context), report_(report), values_(context, report) {}

    void compile() {
        find_definition();
        if (component_.definition == nullptr) return;
        for (const Property& property : definition().properties) {
            if (find_property(definition().properties, property.name, context_.dialect) == &property)
                declared(property);
        }
        for (const auto& [key, value] : component_.source.members()) {
            const std::string_view name = key.string();
            if (name == "id" || name == "component") continue;
            if (const auto common = common_key(name, &definition(), context_.dialect)) {
                common_member(*common, name, value);
            } else if (find_property(definition().properties, name, context_.dialect) == nullptr) {
                undeclared(name, value);
            }
        }
        component_.slots = values_.take_slots();
        const std::size_t prefix = component_.pointer_to("").size() + 1;
        for (Slot& slot : component_.slots) slot.name.erase(0, prefix);
    }

private:
    const ComponentDefinition& definition() const { return *component_.definition; }

    CatalogPointer choose_catalog(std::string_view type) {
        catalog_key_ = catalog_key(component_.source, context_.surface_catalog.get(), context_.dialect);
        if (!catalog_key_.empty()) {
            const std::string_view id = component_.source[catalog_key_].string();
            if (auto catalog = context_.catalogs.named(id, context_.dialect, {where_, catalog_key_}, report_))
                return catalog;
        } else if (context_.surface_catalog) {
            return context_.surface_catalog;
        } else if (!rules_of(context_.dialect).implies_surfaces) {
            report_.violation(Code::catalog_not_found, where_,
                              "Neither " + quote(component_.id.string()) +
                                  " nor its surface names a catalog. Add 'catalogId' to createSurface.");
        }
        const auto& all = context_.catalogs.all();
        const auto owner =
            std::ranges::find_if(all, [&](const auto& catalog) { return catalog->find_component(type) != nullptr; });
        return owner != all.end() ? *owner : context_.catalogs.fallback();
    }

    void find_definition() {
        const JsonPath at(where_, "component");
        const Value& type = component_.source["component"];
        if (!type.is_string()) {
            return report_.error(
                Code::validation_failed, at,
                quote(component_.id.string()) + R"( needs its type as a string, such as "component": "Text".)");
        }
        component_.catalog = choose_catalog(type.string());
        if (component_.catalog) component_.definition = component_.catalog->find_component(type.string());
        if (component_.definition != nullptr) return;
        NearName nearest(type.string());
        std::string elsewhere;
        for (const CatalogPointer& catalog : context_.catalogs.all()) {
            if (catalog->find_component(type.string()) != nullptr) {
                elsewhere = " It is in " + quote(catalog->id(context_.dialect)) + "; name that as " +
                            quote(key_of(CommonKey::catalog_id, context_.dialect)) + ".";
            }
            if (catalog != component_.catalog) continue;
            for (const auto& known : catalog->components()) nearest.consider(known->name);
        }
        report_.error(Code::validation_failed, at,
                      "The catalog has no component " + quote(type.string()) + ", so " + quote(component_.id.string()) +
                          " is a placeholder." + (elsewhere.empty() ? nearest.suggestion() : elsewhere));
    }

    /// Models confuse `child` and `children`. Where only the wrong one is given, it takes the other's place.
    std::string_view stand_in_for(std::string_view name) const {
        if (name != "child" && name != "children") return {};
        const std::string_view other = name == "child" ? "children" : "child";
        const bool usable = !component_.source[name].is_defined() && component_.source[other].is_defined() &&
                            find_property(definition().properties, other, context_.dialect) == nullptr;
        return usable ? other : std::string_view();
    }

    void declared(const Property& property) {
        const bool is_common = common_key(property.name, &definition(), context_.dialect).has_value();
        const std::string_view key =
            is_common ? key_in(component_.source,
                               property.type == Type::checks ? CommonKey::checks : CommonKey::accessibility)
                      : property.name;
        const JsonPath at(where_, key);
        const Value value = key == catalog_key_ ? Value() : component_.source[key];
        if (const std::string_view other = stand_in_for(property.name); !other.empty()) {
            stand_in_ = other;
            report_.violation({where_, other}, definition().name + " has " + at.name() + ", not " + quote(other) + ".");
            const Value& given = component_.source[other];
            add(implied_property(given.is_string() ? "child" : "children", context_.dialect), property.name, given, at);
        } else if (value.is_defined()) {
            if (!property.exists_in(context_.dialect)) {
                report_.violation(at, definition().name + " has no " + at.name() + " in " +
                                          std::string(name_of(context_.dialect)) + "; it is used all the same.");
            }
            add(property, property.name, value, at);
        } else if (property.is_required && property.exists_in(context_.dialect)) {
            report_.error(
                Code::validation_failed, at,
                definition().name + " " + quote(component_.id.string()) + " needs " + at.name() + ". Add it.");
        }
    }

    void common_member(CommonKey common, std::string_view key, const Value& value) {
        const JsonPath at(where_, key);
        const DialectRules& rules = rules_of(context_.dialect);
        const std::string_view name = key.substr(key.starts_with('@') ? 1 : 0);
        if (const std::string_view used = key_in(component_.source, common); used != key) {
            return report_.violation({where_, used}, quote(component_.id.string()) + " has both " + quote(used) +
                                                         " and " + quote(key) + ", which is ignored. Remove that.");
        }
        if (key != name && !is_v1(context_.dialect))
            report_.violation(at, quote(key) + " came with 1.0. Write " + quote(name) + ".");
        if (common == CommonKey::catalog_id && rules.mixes_catalogs && value.is_string()) return;
        if (common == CommonKey::metadata && rules.has_component_metadata && value.is_object())
            return check_metadata(value, at, report_);
        const bool is_own_name = !common_key(name, &definition(), context_.dialect);
        if (!is_own_name && find_property(definition().properties, name, context_.dialect) != nullptr) return;
        if (common == CommonKey::accessibility || (common == CommonKey::checks && definition().is_open))
            return add(implied_property(name, context_.dialect), name, value, at);
        ignore(at, key);
    }

    void undeclared(std::string_view name, const Value& value) {
        const JsonPath at(where_, name);
        if (!name.empty() && name == stand_in_) return;
        if (definition().is_open || (name == "weight" && rules_of(context_.dialect).has_common_weight))
            return add(implied_property(name, context_.dialect), name, value, at);
        ignore(at, name);
    }

    void ignore(const JsonPath& at, std::string_view key) {
        report_.violation(at, definition().name + " has no property " + quote(key) + ", so it is ignored." +
                                  did_you_mean(key, definition().properties, &Property::name));
    }

    void add(const Property& property, std::string_view name, const Value& value, const JsonPath& at) {
        if (property.type == Type::checks) {
            component_.checks = values_.compile_checks(value, at);
            return;
        }
        const std::size_t structures_before = values_.structure_count();
        Expr expr = values_.compile(property, value, at);
        if (property.type == Type::child || property.type == Type::children) return;
        component_.props.push_back({name, std::move(expr), values_.structure_count() > structures_before});
    }

    Component& component_;
    const JsonPath& where_;
    const CompileContext& context_;
    Report& report_;
    ExpressionCompiler values_;
    std::string_view stand_in_;
    std::string_view catalog_key_;
};

bool check_id(const Value& source, const JsonPath& where, Dialect dialect, Report& report) {
    const Value& id = source["id"];
    if (!source.is_object()) {
        report.error(
            Code::validation_failed, where,
            "A component is an object, not " + describe(source) + "." +
                (source.is_string()
                     ? " Statements of OpenUI Lang need a surface of their own, and a renderer that reads them."
                     : ""));
    } else if (!id.is_string()) {
        report.error(Code::validation_failed, {where, "id"}, "This component needs an 'id' that is a string. Add one.");
    } else if (rules_of(dialect).reserves_names && !is_identifier(id.string())) {
        report.violation({where, "id"},
                         "In 1.0 an id is made of letters, digits and underscores, unlike " + quote(id.string()) + ".");
    }
    return id.is_string();
}

}  // namespace

const Property& implied_property(std::string_view name, Dialect dialect) {
    const Property* property = find_property(implied_properties(), name, dialect);
    return property != nullptr ? *property : implied_properties().back();
}

void ComponentBatch::compile(std::size_t position, const CompileContext& context, Report& report) {
    const JsonPath top;
    const JsonPath list(top, "components");
    const JsonPath where(list, position);
    const Value& source = sources[position];
    if (!check_id(source, where, context.dialect, report)) return;
    auto component = std::make_shared<Component>();
    component->source = source;
    component->id = source["id"];
    component->dialect = context.dialect;
    component->line = line;
    component->position = position;
    ComponentCompiler(*component, where, context, report).compile();

    if (sources.size() > 1) {
        if (compiled.empty()) compiled.reserve(sources.size());
        Value& index = indices.edit(component->id.string());
        if (index.is_number()) {
            report.error(Code::integrity_error, {where, "id"},
                         "The id " + quote(component->id.string()) +
                             " is used twice in this message. Give each component its own.");
            compiled[static_cast<std::size_t>(index.number())] = std::move(component);
            return;
        }
        index = compiled.size();
    }
    compiled.push_back(std::move(component));
}

Components compile_components(const Value& sources, std::size_t line, const CompileContext& context, Report& report) {
    ComponentBatch batch{sources, line};
    for (std::size_t i = 0; i < sources.size(); ++i) batch.compile(i, context, report);
    return std::move(batch.compiled);
}

}  // namespace ima2ui::detail
