#pragma once

#include <array>

#include "protocol/framing/json_block.hpp"
#include "protocol/framing/line_ends.hpp"
#include "protocol/framing/statement_probe.hpp"

namespace ima2ui::detail {

/// Splits a text into prose, reasoning and blocks, and gives each block to the reader of its format. `Client::post`,
/// the transports, the agent SDK and the program all read through it, so that one reply means the same to each.
///
/// A block stands between tags, in a fence, or bare. Reasoning is dropped, and comments are never read as blocks. The
/// result does not depend on where the text is cut, and takes time in proportion to its length.
class ReplySplitter {
public:
    enum class Source : std::uint8_t {
        /// A file or a connection. It may be a reply, or JSON Lines with a title, front matter and comments.
        stream,
        /// What a model wrote.
        reply,
        /// The same, where the model was asked for one block and no tags.
        single_block,
    };

    /// The setup and the sink must outlive it.
    ReplySplitter(const ReplySetup& setup, ReplySink& sink, Pace pace, Source source);

    void feed(std::string_view bytes);
    void finish();
    /// What is fed next stands on this line of the stream.
    void set_line(std::size_t line);

    std::size_t line() const { return position_.line; }
    /// What has been fed ends inside a block, where an added space could break it.
    bool is_in_block() const;

private:
    using Match = Lookahead::Match;
    /// What a reading function did. With `none` the input is not its business.
    enum class Progress : std::uint8_t { none, done, wait };

    /// `fresh` has no content yet, and `data` may hold JSON. The others are named for a language.
    enum class Fence : std::uint8_t { none, fresh, data, fresh_code, code, express, statements };

    struct Block {
        enum class Format : std::uint8_t { unknown, json, lines };

        Marking marking = Marking::none;
        Format format = Format::unknown;
        std::size_t line = 0;
        std::optional<Notation> notation{};
        /// Of Format::lines.
        std::unique_ptr<BlockReader> reader{};
        /// The tag is only imagined: see Source::single_block.
        bool is_implied = false;
        bool has_json = false;
        bool has_fault = false;
        /// Prose has come between a bare block's statements.
        bool is_interrupted = false;
    };

    /// Where it stands in a reply that OpenUI has stored.
    struct Stored {
        enum class Section : std::uint8_t { content, context, other };

        Section section = Section::content;
        bool is_in_marker = false;
        /// A marker of content has come, and no context or end since.
        bool has_open_content = false;
        /// The context so far, and where its end stands in its JSON.
        std::size_t line = 0;
        std::string context{};
        std::size_t open_brackets = 0;
        bool is_in_string = false;
        bool is_escaped = false;
    };

    /// Reasoning, which is passed over up to its closing tag.
    struct Aside {
        Tag tag;
        std::size_t line = 0;
    };

    /// Statements that were taken for prose. If a bare block follows, it begins with them.
    struct LooseValues {
        std::string text;
        std::size_t line = 0;
        bool is_fenced = false;
    };

    // In reply_splitter.cpp: the text outside blocks.
    void read(std::string_view& input);
    Progress read_some(std::string_view& input);
    Progress read_text(std::string_view& input);
    Progress read_line_start(std::string_view& input);
    Progress read_front_matter(std::string_view& input);
    Progress begin_comment(std::string_view& input);
    Progress begin_comment_in_line(std::string_view& input);
    Progress read_comment(std::string_view& input);
    Progress read_backticks(std::string_view& input);
    Progress read_tag(std::string_view& input);
    Progress read_opening_tag(std::string_view& input, const Tag& tag);
    Progress read_reasoning_tag(std::string_view& input, const Tag& tag);
    Progress read_aside(std::string_view& input);
    Match opens_block_in_code(std::string_view input, const Tag& tag) const;
    Match is_mention(std::string_view input, const Tag& tag) const;
    Match is_quoted(std::string_view input, const Tag& tag) const;
    Match is_in_code_sample(std::string_view input, const Tag& tag) const;
    void retract();
    Progress take_prose(std::string_view& input, std::size_t count);
    Progress skip(std::string_view& input, std::size_t count);
    Progress skip_tag(std::string_view& input, std::size_t count);
    void follow_quotes(std::string_view text);
    Lookahead ahead(std::string_view input) const { return {input, is_at_end_}; }

    // In stored_reply.cpp.
    Progress read_up_to_retry(std::string_view& input);
    void break_off_try();
    Progress read_stored(std::string_view& input);
    Progress read_marker(std::string_view& input);
    Progress read_context_tag(std::string_view& input, const Tag& tag);
    Progress read_context(std::string_view& input);
    void end_context();

    // In reply_blocks.cpp.
    Progress begin_json(std::string_view& input);
    Progress read_json(std::string_view& input);
    Progress skip_between_json(std::string_view& input);
    Progress read_tagged(std::string_view& input);
    Progress probe_lines(std::string_view& input);
    StatementProbe make_probe() const;
    bool has_statement_surface() const;
    void begin_lines(std::optional<Notation> notation);
    Progress route_bare_line(std::string_view input);
    Progress read_lines(std::string_view& input);
    Progress begin_block_line(std::string_view& input);
    Progress read_block_markup(std::string_view& input);
    void begin_block(Marking marking);
    void end_block(BlockReader::Ending ending = BlockReader::Ending::closed);
    void reject_block(std::string message, std::size_t line);
    bool is_in_tag() const { return block_ && block_->marking == Marking::tag; }
    bool is_among_statements() const { return block_ && block_->reader && !block_->is_interrupted; }

    const ReplySetup& setup_;
    ReplySink& sink_;
    Pace pace_;
    Source source_;
    LineEnds line_ends_;
    Position position_;
    ProseFilter prose_;
    JsonBlock json_;
    /// Bytes whose meaning depends on what comes next, and how many came before them.
    std::string undecided_;
    std::size_t offset_ = 0;
    bool is_at_end_ = false;

    std::optional<Block> block_;
    std::optional<StatementProbe> probe_;
    /// Lines before this offset are known to be no statements.
    std::size_t probed_until_ = 0;
    std::vector<LooseValues> loose_values_;
    std::optional<Notation> last_notation_;
    /// The reader of the last block of statements, which knows the surface that they were for.
    std::unique_ptr<BlockReader> last_statements_;
    bool is_line_routed_ = false;

    std::optional<Aside> aside_;
    /// How far the closer of a tag within a line has been looked for.
    std::size_t searched_ = 0;
    /// The reply has had an opening tag of reasoning, so a lone closing tag retracts nothing.
    bool has_opened_reasoning_ = false;
    bool is_stored_ = false;
    Stored stored_;
    /// No marker of a second try begins before this offset.
    std::size_t retry_searched_until_ = 0;
    BlockReader::Company company_ = BlockReader::Company::alone;

    Fence fence_ = Fence::none;
    /// What ends the comment that is being read.
    std::string_view comment_closer_;
    /// The quote or backtick that is open on this line of text.
    char open_quote_ = 0;
    /// The last two bytes of text.
    std::array<char, 2> last_bytes_{};
    bool is_in_front_matter_ = false;
    bool has_content_ = false;
    bool has_prose_ = false;
    /// `---a2ui_JSON---` has come.
    bool follows_delimiter_ = false;
    /// Nothing but spaces and commas has come since a JSON value; and the same on this line.
    bool follows_json_ = false;
    bool follows_json_on_line_ = false;
    /// The latest block is JSON that stood bare in a stream, so that text after it is suspect.
    bool is_among_json_lines_ = false;
    /// Passing over what is left of a broken value.
    bool is_recovering_ = false;
    /// A value broke off, so that the brackets around it will seem to close nothing.
    bool has_lost_brackets_ = false;
};

}  // namespace ima2ui::detail
