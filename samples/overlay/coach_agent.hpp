#pragma once

#include <vector>

#include "samples/common/scripted_agent.hpp"

namespace sample {

/// Lays out a HUD and a label for each target, which the game fills with data. After two targets it asks some
/// questions.
class CoachAgent : public ScriptedAgent {
public:
    explicit CoachAgent(const std::vector<std::string>& targets);

    void receive(std::string_view json);
    /// Undefined until the survey has been sent.
    const ima2ui::Value& answers() const { return answers_; }

private:
    int collected_ = 0;
    ima2ui::Value answers_;
};

}  // namespace sample
