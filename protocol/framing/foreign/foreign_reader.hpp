#pragma once

#include <unordered_map>

#include "protocol/framing/foreign/a2a_reader.hpp"
#include "protocol/framing/foreign/ag_ui_reader.hpp"
#include "protocol/framing/foreign/mcp_reader.hpp"
#include "protocol/framing/item_collector.hpp"

namespace ima2ui::detail {

/// What later answers of an agent refer to or repeat. One thread at a time may use it.
struct ForeignMemory {
    A2aReader a2a;
    AgUiReader ag_ui;
    McpReader mcp;
    /// The kinds of event that were skipped and named.
    std::set<std::string> named;
};

/// Makes stream items of the JSON of other protocols. A connection and its capture both come through here, and so give
/// the same surfaces.
class ForeignReader final : AnswerSink {
public:
    ForeignReader(ItemCollector::Stream& stream, ForeignMemory& memory, ItemSink sink);

    /// Whether it is of A2A, AG-UI or MCP, or wraps what is.
    static bool takes(const JsonScanner::Piece& piece);
    void read(const JsonScanner::Piece& piece);
    /// For the JSON of a model's server, and any other.
    void read(const ForeignEnvelope& envelope, std::size_t line);

    bool is_first_of_kind(const std::string& kind);

    /// Hands on the words so far, so that they stand before what follows.
    void flush_speech();
    void end_speech(ReplyEnd end);
    /// The words of the open text that have not been handed on. Empty if several are open.
    std::string_view open_prose() const;
    /// No more of the agent's answer will come.
    void finish(ReplyEnd end);

private:
    void speak(const std::string& text_id, std::string_view words) override;
    void end_speech(const std::string& text_id) override;
    void take_document(std::string_view text) override;
    void take_message(const Value& message) override;
    void start_over() override { stream_.created_anew.emplace(); }
    void report(Diagnostic problem) override;
    void skip(const std::string& what) override;
    std::optional<Dialect> dialect_of(std::string_view surface_id) const override;
    const ReplySetup& setup() const override { return stream_.setup; }

    void read_value(const Value& value);
    void pass_on(StreamItem item) const;

    ItemCollector::Stream& stream_;
    ForeignMemory& memory_;
    ItemSink sink_;
    ItemCollector messages_;
    /// By the id of the text.
    std::map<std::string, std::unique_ptr<ItemCollector>> speech_;
    /// Of the piece; and of its messages, by a hash of their text, where it spans lines.
    std::size_t line_ = 0;
    std::unordered_map<std::size_t, std::size_t> message_lines_;
};

}  // namespace ima2ui::detail
