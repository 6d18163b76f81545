// The part of a prompt that is made from definitions. Signatures take a fraction of the tokens of JSON Schema.

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "protocol/base/characters.hpp"
#include "protocol/definition/argument_order.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/definition/spelling.hpp"
#include "src/agent/basic_notes.hpp"
#include "src/agent/prompt.hpp"
#include "src/agent/vocabulary.hpp"

namespace ima2ui::agent {
namespace {

template <typename Items, typename Write = std::identity>
std::string joined(const Items& items, std::string_view separator, Write write = {}) {
    std::string text;
    for (const auto& item : items) text.append(text.empty() ? "" : separator).append(write(item));
    return text;
}

class Reference {
public:
    Reference(const Setup& setup, Format format) : setup_(setup), format_(format), dialect_(setup.dialect) {}

    std::string entry(const ComponentDefinition& component) {
        std::string more;
        if (format_ != Format::openui && takes_checks(component))
            more += format_ == Format::json && dialect_ == Dialect::v1_0 ? ", @checks?" : ", checks?";
        if (format_ != Format::openui && component.is_open) more += ", …";
        std::string text = component.description;
        if (component.allowed_parents) text += " Only inside: " + joined(*component.allowed_parents, ", ") + ".";
        if (component.allowed_children) text += " Holds only: " + joined(*component.allowed_children, ", ") + ".";
        return signature(component.name, component.properties, more) + about(text) + "\n" +
               notes(component.properties, "");
    }

    std::string entry(const FunctionDefinition& function, DirectCalls calls) {
        const bool is_check = function.return_type == Type::validation_result;
        const std::string head =
            signature((format_ == Format::openui ? "@" : "") + function.name, function.parameters.parts, "") + " -> " +
            std::string(is_check ? "check" : detail::type_name(function.return_type));
        std::string text = function.description;
        if (function.requires_user_activation) text += " Only as an action.";
        if (calls == DirectCalls::in_text && is_called_directly(function, setup_)) {
            text += function.allowed_callers == Callers::agent_only ? " Only you may call it, directly."
                                                                    : " You may also call it directly.";
        }
        if (!function.parameters.needs_one_of.empty())
            text += " Needs " + joined(function.parameters.needs_one_of, " or ") + ".";
        return head + about(text) + "\n" + notes(function.parameters.parts, "");
    }

private:
    static bool names_kinds(const Property& property) { return !kinds_named_by(property).empty(); }

    static std::string about(const std::string& description) {
        return description.empty() ? "" : " — " + std::string(detail::trimmed(description));
    }

    std::string members(const std::vector<Property>& properties) const {
        return joined(detail::positional(properties, dialect_), ", ", [&](const Property* property) {
            if (format_ == Format::express) return brief_member(*property);
            return property->name + (property->is_required ? ": " : "?: ") + type(*property) +
                   (property->default_value.is_defined() ? " = " + property->default_value.json() : "");
        });
    }

    /// Express is for small models with little context, so it leaves out each type that a name or a default tells.
    std::string brief_member(const Property& property) const {
        const Value& usual = property.default_value;
        if (usual.is_defined() && !property.is_required && !property.is_dynamic) {
            std::string text = property.name + "=" + usual.json();
            for (const Value& choice : property.choices.items()) {
                if (choice != usual) text += "|" + choice.json();
            }
            return text;
        }
        const std::string kind = type(property);
        const bool is_told = kind == "~string" || kind == property.name;
        return property.name + (property.is_required ? "" : "?") + (is_told ? "" : ": " + kind) +
               (usual.is_defined() ? " = " + usual.json() : "");
    }

    std::string signature(const std::string& name, const std::vector<Property>& properties,
                          std::string_view more) const {
        std::string inside = members(properties);
        inside += more.substr(inside.empty() && !more.empty() ? 2 : 0);
        return "- " + name + (format_ != Format::json ? "(" + inside + ")" : " {" + inside + "}");
    }

    std::string type(const Property& property) const {
        const std::string live = property.is_dynamic && format_ != Format::openui ? "~" : "";
        if (format_ == Format::openui) {
            std::string kinds = names_kinds(property) ? property.description : "Component";
            if (property.type == Type::child || (property.type == Type::any && names_kinds(property))) return kinds;
            if (property.type == Type::children || (property.type == Type::array && names_kinds(property)))
                return "[" + kinds + "]";
            if (property.type == Type::any || property.type == Type::binding) return "any";
        }
        if (property.choices.is_array())
            return live + joined(property.choices.items(), "|", [](const Value& choice) { return choice.json(); });
        switch (property.type) {
            case Type::any: return "~any";
            case Type::child: return format_ == Format::express ? "child" : "Child";
            case Type::children: return format_ == Format::express ? "children" : "Children";
            case Type::action: return format_ == Format::express ? "action" : "Action";
            case Type::binding: return "Path";
            case Type::one_of: return joined(property.parts, "|", [&](const Property& part) { return type(part); });
            case Type::array: return live + "[" + (property.parts.empty() ? "any" : type(property.parts[0])) + "]";
            case Type::object: return live + "{" + (property.parts.empty() ? "…" : members(property.parts)) + "}";
            default: return live + std::string(detail::type_name(property.type));
        }
    }

    /// What a signature cannot say.
    std::string notes(const std::vector<Property>& properties, const std::string& prefix) {
        std::string text;
        for (const Property& property : properties) {
            if (!property.exists_in(dialect_) || property.type == Type::checks) continue;
            std::string note = format_ == Format::openui && names_kinds(property) ? "" : property.description;
            const auto add = [&](const std::string& sentence) { note += (note.empty() ? "" : " ") + sentence + "."; };
            const std::string unit = property.type == Type::array    ? " item(s)"
                                     : property.type == Type::string ? " character(s)"
                                                                     : "";
            if (std::isfinite(property.minimum)) add("At least " + Value(property.minimum).json() + unit);
            if (std::isfinite(property.maximum)) add("At most " + Value(property.maximum).json() + unit);
            if (!property.pattern.empty()) add("Matches " + property.pattern);
            if (!property.format.empty()) add("Format: " + property.format);
            const std::string name =
                prefix.empty() || property.name.empty() ? prefix + property.name : (prefix + ".").append(property.name);
            // A property that many components share is explained at the first.
            if (!note.empty() && said_.emplace(property.name, note).second)
                text.append("    ").append(name).append(": ").append(note) += '\n';
            text += notes(property.parts, name);
        }
        return text;
    }

    const Setup& setup_;
    Format format_;
    Dialect dialect_;
    std::set<std::pair<std::string, std::string>> said_;
};

std::string describe_components(const CatalogDefinition& catalog, const BasicNotes& basic, Reference& reference) {
    const bool all_have_weight = std::ranges::all_of(catalog.components(), [](const auto& component) {
        return std::ranges::any_of(component->properties, is_weight);
    });
    std::string text;
    for (const auto& definition : catalog.components()) {
        ComponentDefinition component = basic.for_prompt(*definition);
        if (all_have_weight) std::erase_if(component.properties, is_weight);
        text += reference.entry(component);
    }
    if (all_have_weight && !text.empty())
        text += "\nEach also takes weight, a number: its share of a Row or a Column.\n";
    return text;
}

}  // namespace

std::string describe_catalogs(const Setup& setup, Format format, DirectCalls calls) {
    const BasicNotes basic;
    std::string text;
    for (const CatalogDefinition& catalog : setup.catalogs) {
        Reference reference(setup, format);
        text += "\n## Catalog" + (setup.catalogs.size() > 1 ? " " + catalog.id(setup.dialect) : "") + "\n\n";
        text += describe_components(catalog, basic, reference);
        std::string functions;
        for (const auto& function : catalog.functions()) {
            const bool is_only_a_tool =
                calls == DirectCalls::as_tools && function->allowed_callers == Callers::agent_only;
            if (!is_only_a_tool) functions += reference.entry(basic.for_prompt(*function), calls);
        }
        if (!functions.empty()) text += "\n### Functions\n\n" + functions;
    }
    for (const std::string& advice : setup.instructions) {
        text += "\n## Advice from a catalog\n\n";
        if (format == Format::express) text += "Where it shows JSON, write the same in Express.\n\n";
        if (format == Format::openui) text += "Where it shows JSON, write the same in OpenUI Lang.\n\n";
        text += advice + "\n";
    }
    return text;
}

}  // namespace ima2ui::agent
