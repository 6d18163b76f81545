#pragma once

#include <ima2ui/basic_definition.hpp>

namespace ima2ui::agent {

/// Basic's names mostly speak for themselves. In place of its descriptions, a prompt has what they do not tell, and how
/// we draw it. A definition that a host has described in its own words stays as it is.
class BasicNotes {
public:
    ComponentDefinition for_prompt(ComponentDefinition component) const;
    FunctionDefinition for_prompt(FunctionDefinition function) const;

private:
    CatalogDefinition basic_ = basic_definition();
};

}  // namespace ima2ui::agent
