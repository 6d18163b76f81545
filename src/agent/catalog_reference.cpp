// The part of a prompt that is made from definitions. Signatures take a fraction of the tokens of JSON Schema.

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>

#include "protocol/definition/argument_order.hpp"
#include "protocol/definition/property_types.hpp"
#include "protocol/definition/spelling.hpp"
#include "src/agent/prompt.hpp"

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
    Reference(Format format, Dialect dialect) : format_(format), dialect_(dialect) {}

    std::string entry(const ComponentDefinition& component) {
        std::string more;
        if (format_ != Format::openui && std::ranges::count(component.properties, Type::checks, &Property::type) > 0)
            more += format_ == Format::json && dialect_ == Dialect::v1_0 ? ", @checks?" : ", checks?";
        if (format_ != Format::openui && component.is_open) more += ", …";
        std::string text = signature(component.name, component.properties, more) + about(component.description);
        if (component.allowed_parents) text += " Only inside: " + joined(*component.allowed_parents, ", ") + ".";
        if (component.allowed_children) text += " Holds only: " + joined(*component.allowed_children, ", ") + ".";
        return text + "\n" + notes(component.properties, "");
    }

    std::string entry(const FunctionDefinition& function) {
        const bool is_check = function.return_type == Type::validation_result;
        std::string text =
            signature((format_ == Format::openui ? "@" : "") + function.name, function.parameters.parts, "") + " -> " +
            std::string(is_check ? "check" : detail::type_name(function.return_type)) + about(function.description);
        if (function.requires_user_activation) text += " Only as an action.";
        if (format_ != Format::openui && detail::is_v1(dialect_) &&
            function.allowed_callers != Callers::renderer_only) {
            text += function.allowed_callers == Callers::agent_only ? " Only you may call it, directly."
                                                                    : " You may also call it directly.";
        }
        if (!function.parameters.needs_one_of.empty())
            text += " Needs " + joined(function.parameters.needs_one_of, " or ") + ".";
        return text + "\n" + notes(function.parameters.parts, "");
    }

private:
    /// Its description is no sentence but a list of types, such as "Icon | Image".
    static bool names_kinds(const Property& property) {
        const std::string& text = property.description;
        const bool takes_components =
            property.type == Type::child || property.type == Type::children || property.type == Type::any;
        return takes_components && !text.empty() && text.back() != '.' &&
               std::ranges::count(text, ' ') == 2 * std::ranges::count(text, '|');
    }

    static std::string about(const std::string& description) { return description.empty() ? "" : " — " + description; }

    std::string members(const std::vector<Property>& properties) const {
        return joined(detail::positional(properties, dialect_), ", ", [&](const Property* property) {
            return property->name + (property->is_required ? ": " : "?: ") + type(*property) +
                   (property->default_value.is_defined() ? " = " + property->default_value.json() : "");
        });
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
            if (property.type == Type::children) return "[" + kinds + "]";
            if (property.type == Type::any || property.type == Type::binding) return "any";
        }
        if (property.choices.is_array())
            return live + joined(property.choices.items(), "|", [](const Value& choice) { return choice.json(); });
        switch (property.type) {
            case Type::any: return "~any";
            case Type::child: return "Child";
            case Type::children: return "Children";
            case Type::action: return "Action";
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
            if (!note.empty() && said_.emplace(name, note).second)
                text.append("    ").append(name).append(": ").append(note) += '\n';
            text += notes(property.parts, name);
        }
        return text;
    }

    Format format_;
    Dialect dialect_;
    std::set<std::pair<std::string, std::string>> said_;
};

}  // namespace

std::string describe_catalogs(const Setup& setup, Format format) {
    std::string text;
    for (const CatalogDefinition& catalog : setup.catalogs) {
        Reference reference(format, setup.dialect);
        text += "\n## Catalog " + catalog.id(setup.dialect) + "\n\n### Components\n\n";
        for (const auto& component : catalog.components()) text += reference.entry(*component);
        if (!catalog.functions().empty()) text += "\n### Functions\n\n";
        for (const auto& function : catalog.functions()) text += reference.entry(*function);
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
