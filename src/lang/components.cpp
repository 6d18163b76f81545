#include "src/lang/components.hpp"

#include <algorithm>

#include "protocol/compile/component_compiler.hpp"
#include "src/lang/card_sources.hpp"
#include "src/lang/fields.hpp"
#include "src/lang/literals.hpp"
#include "src/lang/operators.hpp"
#include "src/lang/text_children.hpp"

namespace ima2ui::lang {
namespace {

using detail::ChildScope;
using detail::ChildSet;
using detail::Evaluator;
using Kind = Term::Kind;

/// Slots such as "tabs/0/child" are fixed on arrival, when the length of a computed list is not known.
constexpr std::size_t computed_items = 64;

bool is_slot(const Property& property) { return property.type == Type::child || property.type == Type::children; }

bool holds_slots(const Property& property) {
    return is_slot(property) || std::ranges::any_of(property.parts, holds_slots);
}

/// One argument of a component.
class ArgumentFormula : public detail::Formula {
public:
    ArgumentFormula(Site site, const Property& property, const ComponentDefinition* text_kind = nullptr)
        : site_(std::move(site)), property_(property), term_(site_.argument(property.name)), text_kind_(text_kind) {}

    bool is_final(Evaluator& evaluator) const override { return Interpreter(evaluator).has_turn_ended(); }

protected:
    /// Its value, with a component in place of each text that stands for one.
    Value evaluate(Interpreter& interpreter, const Frame& frame) const {
        const Value value = interpreter.evaluate(term_, frame);
        return text_kind_ != nullptr && is_slot(property_) ? with_text_children(value, *text_kind_, frame, interpreter)
                                                           : value;
    }

    Site site_;
    /// The component's catalog owns it.
    const Property& property_;
    const Term& term_;
    const ComponentDefinition* text_kind_;
};

/// A property's value. The k-th component in it reads as `{"@child": k}`.
class ValueFormula final : public ArgumentFormula {
public:
    using ArgumentFormula::ArgumentFormula;

    Value value(Evaluator& evaluator) const override {
        Interpreter interpreter(evaluator);
        const Frame frame = site_.frame(evaluator.scope());
        Value value = evaluate(interpreter, frame);
        if (property_.type == Type::action && referent<Plan>(value) != nullptr) return value;
        if (property_.type == Type::action && value.is_array()) {
            // Steps in brackets, without their `Action`.
            Plan plan;
            interpreter.add_steps(plan, value);
            return handle_to(std::move(plan));
        }
        if (property_.type == Type::array && term_.kind != Kind::array && value.size() > computed_items &&
            holds_slots(property_)) {
            interpreter.report(
                frame, Severity::warning,
                {Code::limit_exceeded, "Only the first " + std::to_string(computed_items) + " items of a computed " +
                                           detail::quote(property_.name) + " get their components."});
        }
        if (is_slot(property_) && is_plain_list(value)) return {};
        std::size_t count = 0;
        value = interpreter.export_value(value, frame, [&](const Value& handle) {
            return referent<Element>(handle) != nullptr ? Value::object({{"@child", count++}}) : nullptr;
        });
        if (value.is_nothing()) return property_.default_value;
        if (!has_inner_defaults(property_)) return value;
        // The agent's data stays as it is.
        const Kind written = interpreter.behind(term_).kind;
        const bool is_written_out = written == Kind::literal || written == Kind::array || written == Kind::object;
        return is_written_out ? with_inner_defaults(property_, std::move(value)) : value;
    }

    std::optional<Pointer> target(Evaluator& evaluator) const override {
        return Interpreter(evaluator).place_of(term_, site_.frame(evaluator.scope()));
    }

private:
    /// The slot says all that there is to say about it.
    static bool is_plain_list(const Value& value) {
        for (const Value& item : value.items()) {
            if (!item.is_nothing() && !item.is_handle()) return false;
        }
        return value.is_array() || value.is_nothing() || value.is_handle();
    }
};

/// Gathers the components in a value, in the order in which a ValueFormula counts them.
class ChildList {
public:
    ChildList(Interpreter& interpreter, const Scope& parent, Value form)
        : interpreter_(interpreter), parent_(parent), form_(std::move(form)) {
        set_.shared_scope = handle(parent_.variables, parent_.path, {});
    }

    void add(const Value& value) {
        if (!interpreter_.budget().spend()) return;
        if (const Element* element = referent<Element>(value)) return add(*element);
        if (!value.is_array() && !value.is_nothing() && value != false && !stray_.is_defined()) stray_ = value;
        for (const Value& item : value.items()) add(item);
        for (const auto& member : value.members()) add(member.value);
    }

    /// The first thing in it that is no component.
    const Value& stray() const { return stray_; }
    ChildSet take() { return std::move(set_); }

private:
    void add(const Element& element) {
        if (element.variables.is_defined() && !element.variables.same(parent_.variables)) {
            const bool is_within = element.path.starts_with(parent_.path);
            set_.own_scopes.edit(set_.ids.size()) =
                handle(element.variables, is_within ? element.path : parent_.path / element.path, element.key);
        }
        set_.ids.push(element.id);
    }

    Value handle(Value variables, Pointer path, Value key) const {
        if (form_.is_defined() && variables[form_variable] != form_) variables.set(form_variable, form_);
        return Value::handle(std::make_shared<const ChildScope>(
            ChildScope{{.path = std::move(path), .variables = std::move(variables)}, std::move(key)}));
    }

    Interpreter& interpreter_;
    const Scope& parent_;
    Value form_;
    ChildSet set_{Value::array()};
    Value stray_;
};

/// The components in a property, or in the part of it that `within` leads to.
class SlotFormula final : public ArgumentFormula {
public:
    SlotFormula(Site site, const Property& property, const ComponentDefinition* text_kind, Pointer within,
                bool takes_data)
        : ArgumentFormula(std::move(site), property, text_kind), within_(std::move(within)), takes_data_(takes_data) {}

    ChildSet children(Evaluator& evaluator) const override {
        Interpreter interpreter(evaluator);
        const Frame frame = site_.frame(evaluator.scope());
        const bool is_form = site_.call->definition->name == "Form";
        ChildList list(
            interpreter, evaluator.scope(),
            is_form ? Value(interpreter.data(site_.argument("name"), frame).text()) : frame.variables[form_variable]);
        const Value value = evaluate(interpreter, frame);
        Value part = read(value, within_);
        // A slot within the argument, such as a tab's child.
        if (text_kind_ != nullptr && within_.size() > 0)
            part = with_text_children(part, *text_kind_, frame, interpreter);
        if (!takes_data_ || interpreter.may_have_made_components()) list.add(part);
        if (!interpreter.may_go_on(frame)) return {Value::array()};
        // A list of items may have data in their place, but no widget reads a bare text there.
        const bool may_have_stray_text = takes_data_ && property_.type == Type::children && text_kind_ == nullptr;
        Value stray = takes_data_ ? Value() : list.stray();
        for (std::size_t i = 0; may_have_stray_text && i < value.size() && !stray.is_defined(); ++i) {
            if (!value[i].string().empty()) stray = value[i];
        }
        if (stray.is_defined() && interpreter.has_turn_ended()) {
            interpreter.report(frame, evaluator.environment().violation(),
                               {Code::validation_failed, detail::quote(property_.name) + " takes components, so " +
                                                             detail::describe(stray) + " in it is left out."});
        }
        return list.take();
    }

private:
    Pointer within_;
    bool takes_data_;
};

/// The first of `checks: [{condition, message}, …]` that fails.
class ChecksFormula final : public ArgumentFormula {
public:
    using ArgumentFormula::ArgumentFormula;

    Value value(Evaluator& evaluator) const override {
        const Value checks = Interpreter(evaluator).data(term_, site_.frame(evaluator.scope()));
        for (const Value& check : checks.items()) {
            const Value& outcome = check["condition"];
            if (is_true(outcome) && outcome["valid"] != false) continue;
            return Value::object(
                {{"valid", false}, {"message", (check["message"].is_string() ? check : outcome)["message"]}});
        }
        return true;
    }
};

class Builder {
public:
    Builder(const Site& site, Component& component, Surface& surface)
        : site_(site), component_(component), surface_(surface) {}

    void add(const Property& property) {
        const Term& argument = site_.argument(property.name);
        if (property.type == Type::checks) {
            if (argument.kind != Kind::absent)
                component_.checks.push_back({{computed<ChecksFormula>(site_, property)}, {}});
        } else if (property.name == "value" && is_field(*component_.definition)) {
            component_.props.push_back({property.name, {field_value(site_)}});
            if (site_.argument("rules").kind != Kind::absent) component_.checks.push_back({{field_check(site_)}, {}});
        } else if (const std::optional<detail::Computed> of_card = card_argument(site_, property)) {
            component_.props.push_back({property.name, {*of_card}});
        } else if (argument.kind != Kind::absent) {
            add_given(property, argument);
        } else if (property.default_value.is_defined() && !is_slot(property)) {
            component_.props.push_back({property.name, {detail::Literal{property.default_value}}});
        }
    }

private:
    void add_given(const Property& property, const Term& argument) {
        const bool has_value = !is_slot(property) || property.is_open;
        const ComponentDefinition* text_kind = text_kind_for(property);
        if (argument.kind == Kind::literal && has_value && text_kind == nullptr) {
            component_.props.push_back(
                {property.name, {detail::Literal{with_inner_defaults(property, argument.value)}}});
        } else if (has_value) {
            component_.props.push_back({property.name, {computed<ValueFormula>(site_, property, text_kind)}});
        }
        if (has_value) component_.props.back().is_structural = holds_slots(property) || property.type == Type::action;
        // A pie's labels may be Slices.
        const bool may_mix = property.type == Type::any || (property.type == Type::array && !holds_slots(property));
        if (is_slot(property) || (may_mix && argument.kind != Kind::literal && argument.kind != Kind::state)) {
            add_slot(property, text_kind, Pointer(""), has_value);
        } else if (holds_slots(property)) {
            add_inner_slots(property, property, Pointer(""), argument);
        }
    }

    const ComponentDefinition* text_kind_for(const Property& slot) {
        const ComponentDefinition* kind = text_child_kind(*surface_.catalog, slot);
        if (kind != nullptr) add_text_child(surface_, *kind);
        return kind;
    }

    void add_slot(const Property& property, const ComponentDefinition* text_kind, const Pointer& within,
                  bool takes_data) {
        component_.slots.push_back({property.name + (within.size() > 0 ? "/" + within.text() : ""),
                                    computed<SlotFormula>(site_, property, text_kind, within, takes_data)});
    }

    void add_inner_slots(const Property& whole, const Property& part, const Pointer& within, const Term& term) {
        if (is_slot(part)) return add_slot(whole, text_kind_for(part), within, false);
        if (!holds_slots(part)) return;
        if (part.type == Type::array) {
            const std::size_t count = term.kind == Kind::array ? term.parts.size()
                                      : within.size() == 0     ? computed_items
                                                               : 0;
            for (std::size_t i = 0; i < count; ++i)
                add_inner_slots(whole, part.parts[0], within / Value(std::to_string(i)), term.part(i));
            return;
        }
        for (const Property& member : part.parts) {
            if (part.type == Type::object)
                add_inner_slots(whole, member, within / Value(member.name), term.labelled(member.name));
        }
    }

    const Site& site_;
    Component& component_;
    Surface& surface_;
};

std::shared_ptr<const Component> build(const Site& site, Surface& surface) {
    const ComponentDefinition& definition = *site.call->definition;
    auto component = std::make_shared<Component>();
    component->id = referent<Element>(site.call->value)->id;
    component->is_computed = true;
    component->source =
        Value::object({{"id", component->id}, {"component", definition.name}, {"statement", site.statement->name}});
    component->dialect = surface.dialect;
    component->line = site.statement->line;
    component->position = site.statement->position;
    component->definition = &definition;
    component->catalog = surface.catalog;
    Builder builder(site, *component, surface);
    for (const Property& property : definition.properties) {
        if (property.exists_in(surface.dialect)) builder.add(property);
    }
    builder.add(detail::implied_property("accessibility", surface.dialect));
    return component;
}

}  // namespace

std::vector<std::shared_ptr<const Component>> components_of(const std::shared_ptr<const Statement>& statement,
                                                            Surface& surface) {
    std::vector<std::shared_ptr<const Component>> components;
    for (std::vector<const Term*> open{&statement->term}; !open.empty();) {
        const Term* term = open.back();
        open.pop_back();
        if (term->kind == Kind::component) components.push_back(build({statement, term}, surface));
        for (const Term& part : term->parts) open.push_back(&part);
    }
    return components;
}

}  // namespace ima2ui::lang
