// The half of ReplySplitter that finds where each block begins and ends, and feeds its reader.

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/framing/express/block.hpp"
#include "protocol/framing/reply_splitter.hpp"

namespace ima2ui::detail {

void ReplySplitter::begin_block(Marking marking) {
    end_block();
    block_ = Block{.marking = marking, .line = position_.line};
    has_content_ = true;
    // A model that marks its blocks marks all of their parts.
    const auto is_apart = [&](const LooseValues& values) { return marking == Marking::tag || !values.is_fenced; };
    if (marking >= Marking::fence) std::erase_if(loose_values_, is_apart);
}

void ReplySplitter::end_block(BlockReader::Ending ending) {
    if (!block_) return;
    if (block_->reader) block_->reader->finish(ending);
    if (block_->reader && block_->notation == Notation::statements) last_statements_ = std::move(block_->reader);
    const Block block = *std::exchange(block_, std::nullopt);
    if (block.format != Block::Format::lines || block.notation != Notation::statements)
        company_ = BlockReader::Company::with_others;
    const bool is_tagged = block.marking == Marking::tag;
    if (ending == BlockReader::Ending::cut_off && !block.has_fault) {
        reject_block("The response ends inside this block. Finish the block, and close it with its tag.", block.line);
    } else if (is_tagged && block.format != Block::Format::lines && !block.has_json && !block.has_fault) {
        reject_block("This block is empty: it has no messages. Fill it, or leave its tags out.", block.line);
    }
    sink_.end_block();
    // A fence that begins right after bare statements is not theirs to drop.
    if (!is_tagged && block.format == Block::Format::lines && !block.is_interrupted) prose_.add("\n", position_.line);
}

void ReplySplitter::reject_block(std::string message, std::size_t line) {
    sink_.reject(RejectionCause::unreadable, {{.message = std::move(message), .line = line}});
}

ReplySplitter::Progress ReplySplitter::begin_json(std::string_view& input) {
    using Otherwise = JsonBlock::Otherwise;
    const bool is_stream_line = source_ == Source::stream && position_.is_line_blank && fence_ == Fence::none;
    const bool is_expected = is_in_tag() && !is_recovering_;
    if (is_stream_line && input[0] == '{' && has_prose_ && !is_among_json_lines_ && !is_in_tag()) {
        // A placeholder such as "{name}" may begin a line of prose.
        const std::size_t end = ahead(input).text.find_first_of("\":\n}");
        if (ahead(input).awaits(end)) return Progress::wait;
        if (end != npos && input[end] == '}') return Progress::none;
    }
    // A brace that begins a line of a stream is JSON, however broken. In prose, as in "{w,h}", a key must follow.
    if (!is_expected && (!is_stream_line || input[0] != '{')) {
        if (fence_ == Fence::code && !is_in_tag()) return Progress::none;
        const Lookahead next = ahead(input).from(1);
        const std::size_t at = next.text.find_first_not_of(" \t\n");
        if (next.awaits(at)) return Progress::wait;
        const std::string_view openers = input[0] == '['           ? (is_among_json_lines_ ? "{]" : "{")
                                         : position_.is_line_blank ? "\"'\xE2"
                                                                   : "\"";
        if (at == npos || openers.find(next.text[at]) == npos) return Progress::none;
    }
    if (fence_ == Fence::fresh || fence_ == Fence::fresh_code) fence_ = Fence::data;
    if (block_ && block_->reader) end_block();

    Marking marking = has_prose_ || source_ != Source::stream ? Marking::after_prose : Marking::none;
    if (fence_ != Fence::none || follows_delimiter_) marking = Marking::fence;
    Otherwise otherwise = is_stream_line ? Otherwise::prose_if_valid : Otherwise::prose;
    if (source_ == Source::stream && (is_among_json_lines_ || (marking == Marking::none && !last_notation_)))
        otherwise = Otherwise::report;
    if (is_in_tag()) json_.begin(Marking::tag, is_recovering_ ? Otherwise::drop : Otherwise::report);
    if (!is_in_tag()) json_.begin(marking, is_recovering_ ? Otherwise::drop : otherwise);
    return read_json(input);
}

ReplySplitter::Progress ReplySplitter::read_json(std::string_view& input) {
    if (!json_.read(input, is_at_end_)) return Progress::wait;
    if (json_.is_open()) return Progress::done;
    has_content_ = true;
    if (!json_.was_taken()) return Progress::done;
    if (!block_) begin_block(Marking::none);
    block_->format = Block::Format::json;
    block_->has_json = block_->has_json || !json_.was_empty();
    follows_json_ = follows_json_on_line_ = true;
    is_among_json_lines_ = source_ == Source::stream && !is_in_tag() && fence_ == Fence::none && !follows_delimiter_;
    if (json_.was_derailed()) is_recovering_ = has_lost_brackets_ = block_->has_fault = true;
    return Progress::done;
}

ReplySplitter::Progress ReplySplitter::skip_between_json(std::string_view& input) {
    const char c = input[0];
    // The fragments of a broken value are indented, or close it.
    if (position_.is_line_blank && position_.indent == 0 && !is_space(c) && c != '}' && c != ']')
        is_recovering_ = false;
    // RFC 7464 begins each value with a record separator. Commas are what is left of an array.
    if (c == '\x1E' && source_ == Source::stream) return skip(input, 1);
    if (!follows_json_) return Progress::none;
    if (c == ',' || (has_lost_brackets_ && (c == ']' || c == '}'))) return skip(input, 1);
    return follows_json_on_line_ && (c == '#' || c == '/') ? begin_comment(input) : Progress::none;
}

/// Between the tags, outside any value or statement.
ReplySplitter::Progress ReplySplitter::read_tagged(std::string_view& input) {
    const char c = input[0];
    if (is_space(c)) return skip(input, 1);
    Progress progress = c == '{' || c == '[' ? begin_json(input) : Progress::none;
    if (progress == Progress::none && block_->format == Block::Format::json && position_.is_line_blank)
        progress = begin_comment(input);
    if (progress == Progress::none && (c == '<' || c == '`')) progress = read_block_markup(input);
    if (progress != Progress::none) return progress;
    if (block_->format == Block::Format::unknown) {
        probe_.emplace(make_probe());
        return Progress::done;
    }
    if (!std::exchange(block_->has_fault, true)) {
        const std::string found = is_ascii(c) ? quote({&c, 1}) : "a character beyond ASCII";
        sink_.reject(RejectionCause::unreadable,
                     {{.code = Code::invalid_json,
                       .message = "This is not valid JSON: expected a message in '{' and '}', but found " + found + ".",
                       .line = position_.line}});
    }
    is_recovering_ = true;
    return skip(input, 1);
}

bool ReplySplitter::has_statement_surface() const {
    const Surface* surface = setup_.open_statements != nullptr ? sink_.find(default_statement_surface) : nullptr;
    return surface != nullptr && surface->statements.is_defined();
}

StatementProbe ReplySplitter::make_probe() const {
    using Sign = StatementProbe::Sign;
    std::optional<Notation> known = setup_.notation;
    if (!known && block_) known = block_->notation;
    if (!known && !is_in_tag() && fence_ >= Fence::express)
        known = fence_ == Fence::express ? Notation::express : Notation::statements;
    if (!known && setup_.open_statements == nullptr) known = Notation::express;
    if (!known && setup_.catalogs.empty()) known = Notation::statements;

    if (is_in_tag() || fence_ >= Fence::express) return {setup_, Sign::none, known};
    if (fence_ == Fence::fresh_code) return {setup_, Sign::root_and_component, known};
    // A later turn may patch one value, and write nothing else.
    if (!last_notation_ && has_statement_surface()) return {setup_, Sign::whole_statement, known};
    if ((block_ && block_->reader) || last_notation_ == Notation::statements || setup_.notation == Notation::statements)
        return {setup_, Sign::plain_value, known};
    return {setup_, has_prose_ ? Sign::own_syntax : Sign::component, known};
}

ReplySplitter::Progress ReplySplitter::probe_lines(std::string_view& input) {
    const StatementProbe::Verdict verdict = probe_->examine(input, is_at_end_);
    if (verdict == StatementProbe::Verdict::undecided) return Progress::wait;
    const StatementProbe probe = *std::exchange(probe_, std::nullopt);
    if (verdict == StatementProbe::Verdict::code) {
        begin_lines(probe.notation());
        return Progress::done;
    }
    probed_until_ = offset_ + probe.prose_length();
    constexpr std::size_t most_loose_values = 256;
    if (probe.values_length() > 0 && fence_ != Fence::fresh_code && loose_values_.size() < most_loose_values) {
        loose_values_.push_back(
            {std::string(input.substr(0, probe.values_length())), position_.line, fence_ != Fence::none});
    }
    return Progress::done;
}

void ReplySplitter::begin_lines(std::optional<Notation> notation) {
    if (!is_in_tag() && !(block_ && block_->reader))
        begin_block(fence_ == Fence::none ? Marking::none : Marking::fence);
    if (!is_in_tag()) prose_.begin_block();
    Block& block = *block_;
    block.notation = notation ? notation : last_notation_;
    if (!block.notation) block.notation = has_statement_surface() ? Notation::statements : Notation::express;
    if (block.notation == Notation::express && setup_.catalogs.empty()) {
        block.format = Block::Format::json;
        block.has_fault = true;
        return reject_block("This block is no JSON, and there is no catalog with which to read it.", position_.line);
    }
    block.format = Block::Format::lines;
    block.is_interrupted = false;
    last_notation_ = block.notation;
    if (!block.reader && block.notation == Notation::statements) block.reader = std::move(last_statements_);
    if (!block.reader) {
        const auto open = block.notation == Notation::express ? read_express_block : setup_.open_statements;
        block.reader = open(setup_, sink_, pace_, position_.line);
    }
    for (const LooseValues& values : std::exchange(loose_values_, {})) {
        block.reader->skip_to(values.line);
        for (std::string_view rest = values.text; block.reader->read(rest), !rest.empty(); rest.remove_prefix(1))
            block.reader->read_stray(rest[0]);
    }
    block.reader->skip_to(position_.line);
    is_line_routed_ = true;
    is_among_json_lines_ = follows_json_ = follows_json_on_line_ = false;
}

/// Without tags or a fence, each line has to show that it belongs to the block.
ReplySplitter::Progress ReplySplitter::route_bare_line(std::string_view input) {
    using StartKind = LineStart::Kind;
    const LineStart line = line_start_at(ahead(input));
    const Match heading = ahead(input).starts_with("##");
    const Match table = ahead(input).starts_with("| ");
    if (line.kind == StartKind::undecided || heading == Match::undecided || table == Match::undecided)
        return Progress::wait;
    const bool is_command =
        line.kind == StartKind::call && (block_->notation == Notation::express || line.name == "surface");
    const bool is_comment = line.kind == StartKind::comment && heading == Match::no && line.name != "<!--";
    is_line_routed_ = true;
    if (line.kind == StartKind::blank || line.kind == StartKind::assignment || is_command || is_comment ||
        (line.continues() && table == Match::no))
        return Progress::none;
    block_->reader->skip_to(position_.line);
    block_->is_interrupted = true;
    prose_.add("\n", position_.line);
    return Progress::done;
}

ReplySplitter::Progress ReplySplitter::read_lines(std::string_view& input) {
    BlockReader& reader = *block_->reader;
    const bool is_bare = block_->marking == Marking::none;
    if (is_bare && !is_line_routed_ && !reader.is_within_statement()) {
        if (const Progress progress = route_bare_line(input); progress != Progress::none) return progress;
    }
    is_line_routed_ = true;
    if (position_.is_line_blank && position_.indent == 0) {
        if (const Progress progress = begin_block_line(input); progress != Progress::none) return progress;
    }
    // The window keeps a long line with many '<' from being searched again and again.
    constexpr std::size_t window = 4096;
    std::string_view part = input.substr(0, std::min(input.substr(0, window).find('\n'), window - 1) + 1);
    const std::string_view offered = part;
    reader.read(part);
    skip(input, offered.size() - part.size());
    if (!part.empty()) {
        if (const Progress progress = read_block_markup(input); progress != Progress::none) return progress;
        reader.read_stray(input[0]);
        return skip(input, 1);
    }
    if (offered.back() != '\n') return Progress::done;
    is_line_routed_ = false;
    if (pace_.unit == Pace::Unit::line) reader.pause();
    return Progress::done;
}

/// What the reader must not get: a comment, in which it would stop at tags, and the end of the model's reasoning.
ReplySplitter::Progress ReplySplitter::begin_block_line(std::string_view& input) {
    if (!block_->reader->is_within_statement()) {
        const std::size_t start = ahead(input).text.find_first_not_of(" \t");
        const Match slashes = ahead(input).from(start).starts_with("//");
        if (slashes == Match::undecided) return Progress::wait;
        if (slashes == Match::no && (start == npos || input[start] != '#')) return Progress::none;
        comment_closer_ = "\n";
        return Progress::done;
    }
    if (input[0] != '<' || has_opened_reasoning_) return Progress::none;
    const Tag tag = tag_at(ahead(input));
    if (tag.kind == Tag::Kind::undecided) return Progress::wait;
    if (tag.kind != Tag::Kind::reasoning || !tag.is_closing) return Progress::none;
    // A draft may break off within a string. If the string does go on, the next quote is the one that ends it.
    const Lookahead after = ahead(input).from(tag.length);
    const std::size_t quote = after.text.find('"');
    if (after.awaits(quote)) return Progress::wait;
    const std::string_view lead = trimmed(after.text.substr(0, quote));
    if (quote != npos && (lead.empty() || std::string_view("([{=,:").find(lead.back()) == npos)) return Progress::none;
    retract();
    return skip_tag(input, tag.length);
}

/// A '<' or a backtick in a block, outside its strings.
ReplySplitter::Progress ReplySplitter::read_block_markup(std::string_view& input) {
    const bool has_content = block_->reader || block_->has_json || block_->has_fault;
    if (input[0] == '`') {
        const Backticks marks = backticks_at(ahead(input));
        if (marks.is_undecided) return Progress::wait;
        if (!is_in_tag()) return marks.is_fence() ? read_backticks(input) : Progress::none;
        if (marks.is_fence()) {
            prose_.note_fence();
            fence_ = fence_ == Fence::none ? Fence::data : Fence::none;
        }
        // Without tags, a fence is the only thing that parts a block from the words after it.
        if (marks.is_fence() && block_->is_implied && has_content) end_block();
        if (marks.language.starts_with("openui") && setup_.open_statements != nullptr && block_ && !has_content)
            block_->notation = Notation::statements;
        return skip(input, marks.length());
    }
    if (const Progress progress = begin_comment(input); progress != Progress::none) return progress;
    const Tag tag = tag_at(ahead(input));
    if (tag.kind == Tag::Kind::none || tag.kind == Tag::Kind::undecided)
        return tag.kind == Tag::Kind::none ? Progress::none : Progress::wait;
    if (tag.kind == Tag::Kind::reasoning) {
        if (tag.is_closing && has_opened_reasoning_) return skip(input, tag.length);
        open_quote_ = 0;
        return read_reasoning_tag(input, tag);
    }
    if (!tag.is_of_block()) return is_in_tag() ? Progress::none : read_tag(input);
    if (tag.is_closing) {
        end_block();
        return skip_tag(input, tag.length);
    }
    // A tag twice, or one in a response that was to be bare.
    if (is_in_tag() && !has_content) block_.reset();
    end_block();
    position_.is_line_blank = true;
    return read_text(input);
}

}  // namespace ima2ui::detail
