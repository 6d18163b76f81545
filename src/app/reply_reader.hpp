#pragma once

#include "protocol/stream_reader.hpp"

#include <ima2ui/agent.hpp>

#include "src/agent/reasoning.hpp"

namespace ima2ui::app {

/// Reads whatever detail::StreamReader does, and also a model's saved reply: Express, with or without its tags,
/// OpenUI Lang, and tagged JSON with the slips that the agent SDK mends. Nothing is checked here but Express itself,
/// so that a client can draw all that can be drawn.
class ReplyReader {
public:
    struct Options {
        /// Asked for when the first block is met. The first catalog is that of a surface which names none.
        std::function<std::vector<CatalogDefinition>(agent::Format)> catalogs;
        Limits limits{};
        /// Gives each statement of Express a message, and so a line, of its own where it can.
        bool splits_surfaces = true;
    };

    ReplyReader(Options options, detail::ItemSink sink);
    ~ReplyReader();
    ReplyReader(const ReplyReader&) = delete;
    ReplyReader& operator=(const ReplyReader&) = delete;
    ReplyReader(ReplyReader&&) = delete;
    ReplyReader& operator=(ReplyReader&&) = delete;

    void feed(std::string_view bytes);
    void finish();

private:
    class Reply;

    void read_line();
    std::optional<agent::Format> notation_of(std::string_view line);
    /// Reads the lines that have waited.
    void begin_reply(agent::Format format, bool is_tagged);

    Options options_;
    detail::ItemSink sink_;
    detail::LineEnds line_ends_;
    agent::ReasoningFilter reasoning_;
    detail::StreamReader plain_;
    /// From the first block on.
    std::unique_ptr<Reply> reply_;
    /// From the first statement on, until one tells Express from OpenUI Lang.
    std::vector<std::string> waiting_;
    std::vector<CatalogDefinition> express_catalogs_;
    std::vector<CatalogDefinition> openui_catalogs_;
    std::string line_;
    std::size_t line_number_ = 1;
    bool has_had_text_ = false;
    /// It has shown itself to be JSON or events, where a tag can only be part of a string.
    bool is_plain_ = false;
};

}  // namespace ima2ui::app
