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
/// `plain` leaves out all but the surfaces.
int window_command(const Settings& settings, bool plain);

struct PromptSettings {
    std::string format = "json";
    /// Empty for that of the catalogs.
    std::string version;
    /// Empty for all.
    std::vector<std::string> components;
    std::vector<std::string> functions;
    /// Prints a SKILL.md of that name.
    bool is_skill = false;
    std::string skill_name = "a2ui";
    /// Replies are JSON objects, which a schema binds in place of a grammar.
    bool is_for_schema = false;
};
int prompt_command(const Settings& settings, const PromptSettings& prompt);
int grammar_command(const Settings& settings, const PromptSettings& prompt);

}  // namespace ima2ui::app
