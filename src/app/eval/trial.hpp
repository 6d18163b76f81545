#pragma once

// One request to a model, in a conversation of its own.

#include <ima2ui/model_transport.hpp>

#include "src/app/settings.hpp"
#include "src/headless/session.hpp"

namespace ima2ui::app {

/// How a request ended. The first three are replies that were valid at the first try.
enum class Verdict : std::uint8_t { valid, words_only, blank, repaired, rejected, cut_off, no_answer, failed };
std::string_view name_of(Verdict verdict);

struct Trial {
    std::string request;
    Verdict verdict = Verdict::failed;
    std::vector<transport::ModelRequest> replies{};
    std::optional<double> first_widget_seconds{};
    double seconds = 0;
    /// What the model said beside its surfaces, and the last thing that went wrong.
    std::string words{};
    std::string problem{};

    bool is_valid_at_first_try() const { return verdict <= Verdict::blank; }
    std::size_t repairs() const;
    /// Of the first request.
    std::size_t prompt_tokens() const { return replies.empty() ? 0 : replies[0].prompt_tokens; }
    /// Of all replies.
    std::size_t answer_tokens() const;
};

/// The session then has the answer's surfaces. Throws Unusable if the server cannot be reached.
Trial run_trial(headless::Session& session, const Settings& settings, std::string request);

}  // namespace ima2ui::app
