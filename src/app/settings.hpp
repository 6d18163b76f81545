#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "src/standalone/options.hpp"

namespace ima2ui::app {

using namespace standalone;

/// How to reach a SOURCE that is a live agent.
struct AgentSettings {
    /// What follows "--".
    std::vector<std::string> command{};
    std::string via{};
    std::vector<std::string> headers{};
    std::string ca_file{};
    std::vector<std::string> allowed_origins{};
    std::vector<std::string> say{};
    bool with_metadata = false;
    double wait = 2;
    /// Where a conversation is kept between runs.
    std::string session_file{};
};

/// What a model is asked to write, and with which parts of the catalogs.
struct Vocabulary {
    std::string format = "json";
    /// Empty for that of the catalogs.
    std::string version{};
    /// Empty for all.
    std::vector<std::string> components{};
    std::vector<std::string> functions{};
    /// Those of Graph, Timeline and Curve that the tools catalog is to have.
    std::vector<std::string> diagrams{};
    /// Replies are JSON objects, which a schema binds in place of a grammar.
    bool is_for_schema = false;
};

/// For `chat` and `eval`.
struct ModelSettings {
    /// Empty if the SOURCE is no model.
    std::string name{};
    std::string instructions{};
    bool is_constrained = false;
    std::optional<double> temperature{};
    std::optional<std::size_t> max_tokens{};
    std::optional<std::size_t> repairs{};
    /// JSON text.
    std::string extra{};
};

class HostLink;

/// What the command line says. Sizes are before scaling.
struct Settings {
    /// A file, a URL, or "-" for standard input.
    std::string source{};
    std::vector<std::string> catalog_files{};
    bool strict = false;
    /// Stop after this many messages.
    std::optional<std::size_t> at{};
    float width = 480;
    std::optional<float> height{};
    Look look{};
    bool allow_remote_media = false;
    /// In place of the stream's own folder.
    std::string media_folder{};
    AgentSettings agent{};
    Vocabulary vocabulary{};
    ModelSettings model{};
    /// Either of these takes the place of the SOURCE, which then only names it.
    std::optional<std::string> text{};
    std::shared_ptr<HostLink> host{};
};

}  // namespace ima2ui::app
