#pragma once

#include <ima2ui/agent.hpp>

#include "protocol/framing/reply_setup.hpp"

namespace ima2ui::agent {

using detail::Problems;

struct AgentFunction {
    std::string catalog_id;
    FunctionDefinition definition;
};

/// An example as a prompt shows it, in each `ReplyForm`.
struct ShownExample {
    std::string request;
    std::string blocks;
    std::string object;
};

/// What a generator and a renderer have agreed on.
struct Setup : detail::ReplySetup {
    Format format = Format::json;
    float width = 0;
    std::vector<ShownExample> examples{};
    /// The catalogs' advice, for the prompt.
    std::vector<std::string> instructions{};
    /// The catalogs have them without their bodies, so that a record of the renderer cannot run one.
    std::vector<AgentFunction> agent_functions{};
    /// The renderer has more than the model may use.
    bool is_pruned = false;
    std::string prompt{};

    /// Responses are in OpenUI Lang.
    bool has_statements() const { return notation == detail::Notation::statements; }
};

Result<Setup> negotiate(const GeneratorOptions& options, const Value& capabilities);

}  // namespace ima2ui::agent
