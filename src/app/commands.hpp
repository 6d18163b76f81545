#pragma once

// The program's commands. Each returns its exit status, or throws Unusable.

#include <ima2ui/value.hpp>

#include "src/app/settings.hpp"

namespace ima2ui::app {

int check_command(const Settings& settings, bool as_json);
/// A target is a dialect's `version`, or "express".
int convert_command(const Settings& settings, const std::string& target);
int dump_command(const Settings& settings, bool layout);
int profile_command(Settings settings);
int render_command(const Settings& settings, const std::string& output);

struct CatalogSettings {
    /// Empty for that of the last `--catalog`, or else Basic.
    std::string id;
    std::string target = "1.0";
    bool is_for_streams = false;
};
Value catalog_schema(const Settings& settings, const CatalogSettings& wanted);
int catalog_command(const Settings& settings, const CatalogSettings& wanted);

struct TestSettings {
    std::vector<std::string> paths;
    std::string junit;
    bool updates = false;
};
/// A SOURCE, if there is one, is the agent to test.
int test_command(const Settings& settings, const TestSettings& test);
int mcp_command(const Settings& settings);

struct AttachSettings {
    std::uint16_t port = 0;
    std::string token;
    bool prints = false;
};
int attach_command(Settings settings, AttachSettings attach);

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
