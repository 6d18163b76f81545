#pragma once

#include <ima2ui/agent.hpp>
#include <ima2ui/transport.hpp>

#include <functional>

namespace ima2ui::transport {

/// What binds the model's answer to the format, on a server that can do that.
enum class Constraint : std::uint8_t {
    none,
    /// llama.cpp's `grammar`. Calls are then text.
    grammar,
    /// `response_format`, for Ollama and others. The answer is JSON, whatever the processor's format.
    json_schema,
};

/// One request to the model, for a host's statistics.
struct ModelRequest {
    enum class Outcome : std::uint8_t {
        accepted,
        /// A block of the answer was not taken.
        rejected,
        /// The answer reached its limit of tokens.
        cut_off,
        /// It is empty, a refusal, or was stopped by a filter.
        no_answer,
        failed,
    };
    Outcome outcome = Outcome::accepted;
    /// As the server counts them, or 0.
    std::size_t prompt_tokens = 0;
    std::size_t answer_tokens = 0;
    std::string text{};
};

struct ModelOptions {
    std::string name{};
    /// What the system prompt says before the processor's part.
    std::string instructions{};
    /// How often in one turn a rejected block goes back to the model.
    std::size_t repairs = 2;
    /// Requests in one turn: the first, and one for each repair and each round of calls.
    std::size_t requests = 16;
    /// How often a request is sent again when the server is busy or fails before it has said anything.
    std::size_t retries = 3;
    /// Past this the oldest turns are left out. A token counts as three bytes, and the system prompt is not counted.
    std::size_t history_tokens = 24'000;

    /// How the model calls the functions that an agent may call. A server that refuses tools gets them in text.
    agent::DirectCalls calls = agent::DirectCalls::as_tools;
    Constraint constraint = Constraint::none;
    std::optional<double> temperature{};
    std::optional<std::size_t> max_tokens{};
    /// An object whose members go into each request, over ours. A null takes ours out.
    Value extra{};
    /// Called on the connection's thread, after each request.
    std::function<void(const ModelRequest&)> on_request{};
};

/// Makes an agent of a model behind an OpenAI-compatible API. The URL is the API's base, which usually ends in "/v1",
/// and a key goes in a header. The user's words and actions are its turns.
std::unique_ptr<Transport> model(Endpoint endpoint, agent::Processor processor, ModelOptions options);

}  // namespace ima2ui::transport
