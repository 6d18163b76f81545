#pragma once

#include "src/agent/openui/statement_reader.hpp"
#include "src/agent/prose.hpp"
#include "src/agent/reasoning.hpp"
#include "src/agent/setup.hpp"

namespace ima2ui::agent {

/// Splits a response into text and blocks, and gives each block to the reader of the format that it begins in.
class ResponseReader {
public:
    ResponseReader(const Setup& setup, Sink& sink, Pace pace, bool is_wrapped);

    void feed(std::string_view chunk);
    void finish();
    /// In place of `feed` and `finish`. With all of the text at hand, it can also find a block that lacks its opening
    /// tag.
    void read_whole(std::string_view response);

    bool is_in_block() const { return is_in_block_ || (statements_ && statements_->is_in_block()); }

private:
    /// Each returns false if it needs more input to decide.
    bool read_text(std::string_view& input);
    bool read_block(std::string_view& input);
    bool read_markup(std::string_view& input);
    void read(std::string_view& input);
    void read_on(std::string_view chunk);
    void take_text(std::string_view& input, std::size_t count);
    void begin_block();
    void end_block(bool is_cut_off);

    const Setup& setup_;
    Sink& sink_;
    Pace pace_;
    ReasoningFilter reasoning_;
    Prose prose_;
    /// For OpenUI Lang. It sees the response first.
    std::unique_ptr<StatementReader> statements_;
    /// Null until the block's first character.
    std::unique_ptr<BlockReader> block_;
    /// Bytes whose meaning depends on what comes next.
    std::string undecided_;
    std::size_t line_ = 1;
    std::size_t block_line_ = 1;
    bool is_wrapped_;
    bool is_in_block_;
    bool is_json_tag_ = false;
    bool is_whole_ = false;
    bool is_at_start_ = true;
    bool is_at_end_ = false;
};

/// Whether a trimmed line looks like a statement of Express.
bool begins_express(std::string_view line);

}  // namespace ima2ui::agent
