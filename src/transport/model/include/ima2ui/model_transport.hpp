#pragma once

#include <ima2ui/agent.hpp>
#include <ima2ui/transport.hpp>

namespace ima2ui::transport {

struct ModelOptions {
    std::string name{};
    /// What the system prompt says before the processor's part.
    std::string instructions{};
    /// How often in one turn a rejected block goes back to the model.
    std::size_t repairs = 2;
};

/// Makes an agent of a model behind an OpenAI-compatible API. The URL is the API's base, which usually ends in "/v1",
/// and a key goes in a header. The user's words and actions are its turns.
std::unique_ptr<Transport> model(Endpoint endpoint, agent::Processor processor, ModelOptions options);

}  // namespace ima2ui::transport
