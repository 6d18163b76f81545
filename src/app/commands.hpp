#pragma once

// The program's commands. Each returns its exit status, or throws Unusable.

#include "src/app/settings.hpp"

namespace ima2ui::app {

int check_command(const Settings& settings, bool as_json);
/// A target is a dialect's `version` or, for `convert`, "express". Without an id, the catalog is that of the last
/// `--catalog`, or else Basic.
int convert_command(const Settings& settings, const std::string& target);
int catalog_command(const Settings& settings, const std::string& target, const std::string& id);
int dump_command(const Settings& settings, bool layout);
int profile_command(Settings settings);
int render_command(const Settings& settings, const std::string& output);

/// `plain` leaves out the inspector, and `chat` has the surfaces within the conversation.
enum class WindowKind : std::uint8_t { inspector, plain, chat };
int window_command(const Settings& settings, WindowKind kind);

/// With a name it prints a SKILL.md.
int prompt_command(const Settings& settings, const std::optional<std::string>& skill_name);
int grammar_command(const Settings& settings);

struct EvalSettings {
    /// A file, or empty for our own.
    std::string requests;
    std::string sheet = "eval.png";
    bool as_json = false;
};
int eval_command(const Settings& settings, const EvalSettings& eval);

}  // namespace ima2ui::app
