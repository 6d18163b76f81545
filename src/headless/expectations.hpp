#pragma once

// The steps of a test that say what should be there.

#include "src/headless/session.hpp"

namespace ima2ui::headless {

struct Expectation {
    /// `words` is no expectation, but also only a test's: what to say to a live agent.
    enum class Kind : std::uint8_t { component, data, action, problem, picture, words };

    Kind kind = Kind::component;
    /// An id, a path, an action's name, a part of a message, a file, or the words.
    std::string subject{};
    Value written{};

    /// For a step that `is_for_tests`.
    static Result<Expectation> parse(const Value& written);
    bool wants_it_there() const { return written["exists"] != false; }
};

/// For the first three kinds. Nothing if it holds, and otherwise what was expected and what is there.
std::optional<std::string> failure_of(const Expectation& expectation, Session& session);

}  // namespace ima2ui::headless
