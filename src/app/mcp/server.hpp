#pragma once

#include <ima2ui/value.hpp>

#include <functional>

#include "src/app/settings.hpp"

namespace ima2ui::app {

/// Answers MCP's requests, which come as one JSON-RPC message on each line.
class McpServer {
public:
    using Send = std::function<void(const Value& answer)>;

    McpServer(Settings settings, Send send) : settings_(std::move(settings)), send_(std::move(send)) {}

    void feed(std::string_view bytes);
    /// Answers a last line that has no line break.
    void finish() { end_line(); }

private:
    void end_line();

    Settings settings_;
    Send send_;
    std::string line_;
    bool is_too_long_ = false;
};

}  // namespace ima2ui::app
