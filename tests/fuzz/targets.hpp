#pragma once

// To add a target: write a function that takes any bytes, list it in targets.cpp, and give it seeds in inputs/<name>/
// and words in dictionaries/<name>.dict.

#include <cstdint>
#include <span>
#include <string_view>

namespace ima2ui::fuzz {

/// What an input is made of, which tells the fuzzer how to change it.
enum class Form : std::uint8_t {
    bytes,
    /// A JSON value on each line.
    json_lines,
    /// The same, with lines that a ScriptWriter can add to.
    script,
};

struct Target {
    std::string_view name;
    /// Throws if the input breaks a promise. It must do the same for the same input.
    void (*run)(std::string_view input);
    Form form = Form::bytes;
};

std::span<const Target> targets();

void framing(std::string_view input);
void protocols(std::string_view input);
void messages(std::string_view input);
void format_string(std::string_view input);
void date_pattern(std::string_view input);
void regex(std::string_view input);
void catalog_schema(std::string_view input);
void saved_state(std::string_view input);
void markdown(std::string_view input);
void svg_path(std::string_view input);
void direct_json(std::string_view input);
void express(std::string_view input);
void statements(std::string_view input);
void openui_reply(std::string_view input);
void recording(std::string_view input);
void skin(std::string_view input);
void code(std::string_view input);
void saved_chat(std::string_view input);
void answers(std::string_view input);
void steps(std::string_view input);
void values(std::string_view input);
void attached_viewer(std::string_view input);
void mcp_requests(std::string_view input);
void frames(std::string_view input);

}  // namespace ima2ui::fuzz
