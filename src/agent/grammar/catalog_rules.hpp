#pragma once

#include "src/agent/grammar/notation.hpp"
#include "src/agent/vocabulary.hpp"

namespace ima2ui::agent::gbnf {

/// The part of a grammar that is made from definitions: components, their values, and calls.
class CatalogRules {
public:
    CatalogRules(const Setup& setup, Notation& notation, Rules& rules);

    /// The top component. Except in JSON, all others are nested in it.
    Expr root();
    /// In JSON, any other entry of the flat list.
    Expr listed_component();
    /// The types that can be a root with only a list of children, each with what such a child may be.
    std::vector<std::pair<std::string, Expr>> root_containers();
    /// A function that the model has the renderer run.
    Expr direct_call();

private:
    /// What may stand in place of a literal. Each also allows those before it.
    enum class Liveness : std::uint8_t { literal, binding, call };
    struct Place {
        Liveness liveness = Liveness::literal;
        const ComponentDefinition* owner = nullptr;
        /// How many levels of components may lie within.
        std::size_t levels = 0;
    };
    enum class Caller : std::uint8_t { surface, agent };

    Expr child(const Property& slot, const Place& place);
    Expr component(const Offered<ComponentDefinition>& offered, std::size_t levels);
    Expr component_with(const Offered<ComponentDefinition>& offered, std::vector<Member> arguments);
    std::vector<Member> arguments(const std::vector<Property>& properties, const Place& place);
    Member argument(const Property& property, const Expr& value);

    Expr value(const Property& property, const Place& place);
    Expr written_out(const Property& property, const Place& place);
    Expr array(const Property& property, const Place& place);
    Expr object(const Property& property, const Place& place);
    Expr children(const Property& slot, const Place& place);

    Expr calls(std::string_view hint, const std::function<bool(const FunctionDefinition&)>& fits, Caller caller);
    Expr call(const Offered<FunctionDefinition>& offered, const std::vector<Member>& given, Caller caller);
    Expr event();
    Expr action();
    /// With `own`, those that leave out what they check, which is then the component's value.
    enum class Subject : std::uint8_t { named, own };
    Expr checks(Subject subject);

    bool is_needed(const Property& property) const;
    bool is(Format format) const { return setup_.format == format; }

    const Setup& setup_;
    Notation& notation_;
    Rules& rules_;
    std::vector<Offered<ComponentDefinition>> components_;
    std::vector<Offered<FunctionDefinition>> functions_;
    /// The types that are only items of another's list, such as a TabItem, and show nothing by themselves.
    std::set<std::string> parts_;
    std::map<std::pair<const ComponentDefinition*, std::size_t>, Expr> component_rules_;
    std::map<std::string, Expr, std::less<>> call_rules_;
};

}  // namespace ima2ui::agent::gbnf
