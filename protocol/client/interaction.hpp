#pragma once

// What the user did during a frame, as data, to be carried out after it.

#include "protocol/evaluate/evaluator.hpp"

namespace ima2ui::detail {

class Core;

/// Writes through the binding that a property has.
struct Edit {
    Value property;
    Value value;
};

struct SetViewState {
    Value key;
    Value value;
};

/// A handle to a CompiledAction, not yet evaluated. A language's component may have none, and act all the same.
struct Trigger {
    Value action;
    /// What the widget adds: `message` and `params`.
    Value details{};
    Value property{};
};

struct OpenUrl {
    std::string url;
};

struct Interaction {
    std::shared_ptr<const Component> component;
    Scope scope;
    std::variant<Edit, SetViewState, Trigger, OpenUrl> what;
    /// A widget is keeping up with the data, and the user did nothing.
    bool is_automatic = false;
};

/// True for what may be handed to a host to open: an http or https address with no control characters.
bool is_web_url(std::string_view url);

/// An array of the addresses that a component's action would open now, with null for one that is not known yet.
Value addresses_of(Environment& environment, const Surface& surface, const Component& component, const Scope& scope,
                   const Value& action);

/// For `ClientAccess::carry_out`.
void carry_out(Core& core, std::string_view surface_id, const std::vector<Interaction>& interactions);

}  // namespace ima2ui::detail
