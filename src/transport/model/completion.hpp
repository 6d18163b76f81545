#pragma once

// One streamed chat completion, as OpenAI's API and its likes give it.

#include <ima2ui/transport.hpp>

#include <functional>
#include <span>

namespace ima2ui::transport {

struct Completion {
    /// Why there is no whole answer.
    enum class Trouble : std::uint8_t {
        none,
        /// The server was never reached.
        unreachable,
        /// It is busy, or has failed in a way that may pass.
        passing,
        context_too_long,
        tools_refused,
        /// It wants `max_completion_tokens`.
        max_tokens_refused,
        other,
    };
    struct ToolCall {
        /// As the server sent it, but for the arguments. Some want their own members back.
        Value fields = Value::object();
        std::string arguments{};
    };

    std::string text;
    std::string reasoning;
    /// The member that the reasoning came in.
    std::string reasoning_key;
    std::string refusal;
    std::vector<ToolCall> calls;
    std::string finish_reason;
    Value usage;

    Trouble trouble = Trouble::none;
    std::optional<Failure> failure;
};

/// `on_text` gets the answer's text as it comes. The reasoning goes to the link.
Completion complete(const Endpoint& endpoint, const Value& body, Link& link,
                    const std::function<void(std::string_view)>& on_text);
/// What `complete` makes of these chunks, before it looks at how the request has ended.
Completion read_completion(std::span<const Value> chunks, Link& link,
                           const std::function<void(std::string_view)>& on_text);

}  // namespace ima2ui::transport
