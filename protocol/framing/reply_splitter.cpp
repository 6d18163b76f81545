// The half of ReplySplitter that reads outside blocks: prose, comments, fences, tags and reasoning.

#include "protocol/framing/reply_splitter.hpp"

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {
namespace {

/// Older A2UI samples put it between the words and the messages.
constexpr std::string_view json_delimiter = "---a2ui_JSON---";

}  // namespace

ReplySplitter::ReplySplitter(const ReplySetup& setup, ReplySink& sink, Pace pace, Source source)
    : setup_(setup),
      sink_(sink),
      pace_(std::move(pace)),
      source_(source),
      prose_(sink),
      json_(setup, sink, pace_, position_, prose_) {
    if (source == Source::stream && pace_.unit != Pace::Unit::chunk) json_.defer_within_events();
    if (source == Source::single_block) block_ = Block{.marking = Marking::tag, .line = 1, .is_implied = true};
}

void ReplySplitter::feed(std::string_view bytes) {
    std::string_view input = line_ends_.filter(bytes);
    if (undecided_.empty()) {
        read(input);
        undecided_ = input;
    } else {
        input = undecided_.append(input);
        read(input);
        undecided_.erase(0, undecided_.size() - input.size());
    }
    if (pace_.unit != Pace::Unit::chunk || is_at_end_) return;
    json_.pause();
    if (block_ && block_->reader) block_->reader->pause();
}

void ReplySplitter::finish() {
    is_at_end_ = true;
    feed({});
    if (json_.is_open()) {
        json_.finish();
        if (is_in_tag()) block_->has_json = true;
        if (is_in_tag()) block_->has_fault = json_.was_derailed();
    }
    end_context();
    if (aside_) {
        if (is_in_tag()) block_.reset();
        end_block();
        reject_block("The response ends inside its reasoning. Close that with its tag, and then answer.", aside_->line);
    }
    end_block(is_in_tag() && !block_->is_implied ? BlockReader::Ending::cut_off : BlockReader::Ending::closed);
    prose_.finish();
    if (comment_closer_.size() > 1) {
        sink_.warn({.severity = Severity::warning,
                    .message = "A comment is never closed, so nothing after its start is applied. End it with '" +
                               std::string(comment_closer_) + "'.",
                    .line = position_.line});
    }
}

void ReplySplitter::set_line(std::size_t line) {
    if (undecided_.size() > Lookahead::longest) return;
    position_.line = line - std::min(line - 1, count_line_breaks(undecided_));
}

bool ReplySplitter::is_in_block() const {
    if (json_.is_open() || probe_ || is_in_tag() || is_among_statements()) return true;
    if (stored_.section == Stored::Section::context) return true;
    const Tag tag = tag_at({undecided_, true});
    return tag.is_of_block() && !tag.is_closing;
}

void ReplySplitter::read(std::string_view& input) {
    for (Progress progress = Progress::done; progress != Progress::wait && !input.empty();) {
        const std::size_t size = input.size();
        const bool may_be_retried = stored_.has_open_content || stored_.section != Stored::Section::content;
        progress = may_be_retried ? read_up_to_retry(input) : read_some(input);
        offset_ += size - input.size();
    }
}

ReplySplitter::Progress ReplySplitter::read_some(std::string_view& input) {
    if (json_.is_open()) return read_json(input);
    if (aside_) return read_aside(input);
    if (!comment_closer_.empty()) return read_comment(input);
    if (probe_) return probe_lines(input);
    if (const Progress progress = read_stored(input); progress != Progress::none) return progress;
    if (is_among_statements()) return read_lines(input);
    // Where files were joined, a byte order mark may stand between two values.
    if (input[0] == byte_order_mark[0] && (position_.is_line_blank || follows_json_)) {
        const Match mark = ahead(input).starts_with(byte_order_mark);
        if (mark == Match::yes) input.remove_prefix(byte_order_mark.size());
        if (mark != Match::no) return mark == Match::yes ? Progress::done : Progress::wait;
    }
    if (const Progress progress = skip_between_json(input); progress != Progress::none) return progress;
    return is_in_tag() ? read_tagged(input) : read_text(input);
}

ReplySplitter::Progress ReplySplitter::read_text(std::string_view& input) {
    const char c = input[0];
    // The spaces in a broken value's fragment go with it, even where a chunk begins with one.
    const bool is_in_fragment = is_recovering_ && !position_.is_line_blank && c != '\n';
    if (is_space(c)) return is_in_fragment ? skip(input, 1) : take_prose(input, 1);
    Progress progress = position_.is_line_blank ? read_line_start(input) : Progress::none;
    if (progress == Progress::none && may_begin_tag(c)) progress = read_tag(input);
    if (progress == Progress::none && (c == '<' || c == '/')) progress = begin_comment_in_line(input);
    if (progress == Progress::none && (c == '{' || c == '[')) progress = begin_json(input);
    if (progress == Progress::none && c == '`') progress = read_backticks(input);
    if (progress != Progress::none) return progress;
    if (const Match delimiter = ahead(input).starts_with(json_delimiter); delimiter != Match::no) {
        if (delimiter == Match::undecided) return Progress::wait;
        prose_.begin_block();
        follows_delimiter_ = true;
        return skip_tag(input, json_delimiter.size());
    }
    const std::size_t count = std::min(input.find_first_of("\n<`{[-/\x1E\xE2", 1), input.size());
    follows_json_on_line_ = false;
    if (is_recovering_) return skip(input, count);
    if (fence_ == Fence::fresh) fence_ = Fence::data;
    if (fence_ == Fence::fresh_code) fence_ = Fence::code;
    has_content_ = true;
    has_prose_ = has_prose_ || !is_among_json_lines_;
    follows_json_ = false;
    return take_prose(input, count);
}

ReplySplitter::Progress ReplySplitter::read_line_start(std::string_view& input) {
    if (const Progress progress = read_front_matter(input); progress != Progress::none) return progress;
    if (input[0] == '{' && fence_ < Fence::express) return Progress::none;
    const bool is_fresh_fence = fence_ == Fence::fresh || fence_ == Fence::fresh_code;
    const bool may_be_code = offset_ >= probed_until_ && !is_recovering_ && (fence_ == Fence::none || is_fresh_fence) &&
                             !(setup_.catalogs.empty() && setup_.statement_catalogs.empty());
    // A model that was asked for tags seldom leaves them out, so its sentences are not held back for a first word.
    if (setup_.notation == Notation::express && fence_ == Fence::none && (is_upper(input[0]) || !is_ascii(input[0])))
        return Progress::none;
    const LineStart line = line_start_at(ahead(input));
    if (line.kind == LineStart::Kind::undecided) return Progress::wait;
    const bool is_statement = line.kind == LineStart::Kind::assignment || line.kind == LineStart::Kind::call;
    if (fence_ >= Fence::express
            ? input.find_first_of("<`") != 0
            : may_be_code && (is_statement || (is_fresh_fence && line.kind == LineStart::Kind::comment))) {
        probe_.emplace(make_probe());
        return Progress::done;
    }
    return line.kind == LineStart::Kind::comment && fence_ != Fence::code ? begin_comment(input) : Progress::none;
}

ReplySplitter::Progress ReplySplitter::read_front_matter(std::string_view& input) {
    if (source_ != Source::stream || (has_content_ && !is_in_front_matter_)) return Progress::none;
    constexpr std::string_view rule = "---\n";
    const Match match = position_.indent == 0 ? ahead(input).starts_with(rule) : Match::no;
    if (match == Match::undecided) return Progress::wait;
    if (match == Match::yes) {
        is_in_front_matter_ = !is_in_front_matter_;
        has_content_ = true;
        return skip(input, rule.size());
    }
    // It was only a rule above a reply, or the second one is missing.
    if (position_.indent == 0 && input.substr(0, 1).find_first_of("{[<`") == 0) is_in_front_matter_ = false;
    if (is_in_front_matter_) comment_closer_ = "\n";
    return is_in_front_matter_ ? Progress::done : Progress::none;
}

ReplySplitter::Progress ReplySplitter::begin_comment(std::string_view& input) {
    const LineStart line = line_start_at(ahead(input));
    if (line.kind != LineStart::Kind::comment)
        return line.kind == LineStart::Kind::undecided ? Progress::wait : Progress::none;
    comment_closer_ = line.name == "/*" ? "*/" : line.name == "<!--" ? "-->" : "\n";
    return Progress::done;
}

/// Within a sentence these marks are common, so they count only in front of what could be a block.
ReplySplitter::Progress ReplySplitter::begin_comment_in_line(std::string_view& input) {
    const bool is_in_path = input[0] == '/' && last_bytes_[1] != ' ';
    if (is_in_path || open_quote_ != 0 || fence_ == Fence::code) return Progress::none;
    const LineStart mark = line_start_at(ahead(input));
    if (mark.kind != LineStart::Kind::comment)
        return mark.kind == LineStart::Kind::undecided ? Progress::wait : Progress::none;
    const std::size_t next = mark.content.find_first_not_of(" \t", mark.name.size());
    if (ahead(input).awaits(next)) return Progress::wait;
    const bool precedes_block = next != npos && mark.content.substr(next).find_first_of("{[<") == 0;
    return precedes_block ? begin_comment(input) : Progress::none;
}

ReplySplitter::Progress ReplySplitter::read_comment(std::string_view& input) {
    const Match closer = ahead(input).starts_with(comment_closer_);
    const Tag tag = input[0] == '<' ? tag_at(ahead(input)) : Tag();
    if (closer == Match::undecided || tag.kind == Tag::Kind::undecided) return Progress::wait;
    // What looked like a comment may have been a heading in the model's reasoning.
    if (tag.kind == Tag::Kind::reasoning && tag.is_closing) return read_reasoning_tag(input, tag);
    if (is_among_statements() && is_in_tag() && tag.is_closing && tag.is_of_block() && comment_closer_ == "\n") {
        comment_closer_ = {};
        return Progress::done;
    }
    const std::size_t count = closer == Match::yes ? std::exchange(comment_closer_, {}).size()
                                                   : std::min(input.find_first_of("\n<*-", 1), input.size());
    has_content_ = true;
    if (is_among_statements()) {
        // The reader counts the lines.
        if (std::string_view line_end = "\n"; input[0] == '\n') block_->reader->read(line_end);
        if (input[0] == '\n') is_line_routed_ = false;
        return skip(input, count);
    }
    // In a reply it is Markdown.
    const bool is_prose =
        !is_in_tag() && !is_among_json_lines_ && !is_recovering_ && (!block_ || fence_ == Fence::none);
    return is_prose ? take_prose(input, count) : skip(input, count);
}

ReplySplitter::Progress ReplySplitter::read_backticks(std::string_view& input) {
    const Backticks marks = backticks_at(ahead(input));
    if (marks.is_undecided) return Progress::wait;
    if (!marks.is_fence()) return is_recovering_ ? skip(input, marks.count) : take_prose(input, marks.count);
    end_block();
    const std::string_view language = marks.language;
    const bool is_openui = language.starts_with("openui");
    if (language.empty()) {
        fence_ = fence_ == Fence::none ? Fence::fresh : Fence::none;
    } else if (is_openui && setup_.open_statements != nullptr) {
        fence_ = Fence::statements;
    } else if (language == "express" && !setup_.catalogs.empty()) {
        fence_ = Fence::express;
    } else if (language.starts_with("a2ui") || language.find("json") != npos) {
        fence_ = Fence::fresh;
    } else {
        fence_ = is_openui ? Fence::code : Fence::fresh_code;
    }
    if (is_openui && fence_ == Fence::code) {
        sink_.warn({.severity = Severity::warning,
                    .message = "This block is in OpenUI Lang, which is not read here. It is taken as prose.",
                    .line = position_.line});
    }
    has_content_ = true;
    is_recovering_ = is_among_json_lines_ = follows_json_ = follows_json_on_line_ = false;
    take_prose(input, marks.length());
    open_quote_ = 0;
    if (marks.precedes_statement) skip_tag(input, 0);
    return Progress::done;
}

ReplySplitter::Progress ReplySplitter::read_tag(std::string_view& input) {
    const Tag tag = tag_at(ahead(input));
    switch (tag.kind) {
        case Tag::Kind::none: return Progress::none;
        case Tag::Kind::undecided: return Progress::wait;
        case Tag::Kind::reasoning: return read_reasoning_tag(input, tag);
        case Tag::Kind::control: return skip_tag(input, tag.length);
        case Tag::Kind::stored_content:
            if (tag.is_closing ? !is_stored_ : has_content_) return Progress::none;
            is_stored_ = true;
            end_block();
            return skip_tag(input, tag.length);
        case Tag::Kind::stored_context: return read_context_tag(input, tag);
        default: break;
    }
    if (!tag.is_closing) return read_opening_tag(input, tag);
    // After a block whose opening tag is missing.
    if (!block_) return Progress::none;
    end_block();
    return skip_tag(input, tag.length);
}

ReplySplitter::Progress ReplySplitter::read_opening_tag(std::string_view& input, const Tag& tag) {
    if (tag.kind == Tag::Kind::statement_block && setup_.open_statements == nullptr) return Progress::none;
    if (fence_ == Fence::code || fence_ == Fence::fresh_code) {
        if (const Match opens = opens_block_in_code(input, tag); opens != Match::yes)
            return opens == Match::no ? Progress::none : Progress::wait;
    }
    if (!position_.is_line_blank) {
        // "I put it in <a2ui> tags" opens nothing.
        const Lookahead after = ahead(input).from(tag.length);
        const std::size_t start = after.text.find_first_not_of("` \t");
        const LineStart content = line_start_at(after.from(start));
        if (after.awaits(start) || content.kind == LineStart::Kind::undecided) return Progress::wait;
        const bool is_only_named = content.kind == LineStart::Kind::other &&
                                   content.content.find_first_of("[{<") != 0 && !is_identifier_part(after.text[0]) &&
                                   after.text.substr(0, start).find("```") == npos;
        if (is_only_named) return Progress::none;
    }
    begin_block(Marking::tag);
    prose_.begin_block();
    if (tag.kind == Tag::Kind::json_block) block_->format = Block::Format::json;
    if (tag.kind == Tag::Kind::statement_block) block_->notation = Notation::statements;
    return skip_tag(input, tag.length);
}

/// Models wrap a block and its tags in a fence such as ```xml. Then the tag comes first, and messages or statements
/// follow it. Anything else is code in that language.
ReplySplitter::Match ReplySplitter::opens_block_in_code(std::string_view input, const Tag& tag) const {
    if (fence_ == Fence::code || input.substr(0, tag.length).find("={") != npos) return Match::no;
    const Lookahead after = ahead(input).from(tag.length);
    const std::size_t start = after.text.find_first_not_of(" \t\n");
    const std::size_t key = after.text.find_first_not_of("[{ \t\n");
    const LineStart::Kind line = line_start_at(after.from(start)).kind;
    if (after.awaits(key) || line == LineStart::Kind::undecided) return Match::undecided;
    // As in JSX's `{text}`, a brace with no key after it begins no message.
    const bool is_json =
        key != start && (key == npos || !is_identifier_part(after.text[key]) || !is_ascii(after.text[key]));
    return is_json || line != LineStart::Kind::other ? Match::yes : Match::no;
}

/// The tag has quotes right around it, or is a word in the middle of a sentence.
ReplySplitter::Match ReplySplitter::is_mention(std::string_view input, const Tag& tag) const {
    if (position_.is_line_blank) return Match::no;
    const Lookahead after = ahead(input).from(tag.length);
    const auto [before_last, last] = last_bytes_;
    if (last == '\'' || last == '`' || last == '"') return after.starts_with({&last, 1});
    if (before_last == '\x80' && last == '\x9C') return after.starts_with("\xE2\x80\x9D");
    if (before_last == '\x80' && last == '\x98') return after.starts_with("\xE2\x80\x99");
    if (last != ' ' || !is_letter(before_last)) return Match::no;
    if (const Match space = after.starts_with(" "); space != Match::yes) return space;
    if (after.awaits(1)) return Match::undecided;
    return after.text.size() > 1 && is_letter(after.text[1]) && !is_upper(after.text[1]) ? Match::yes : Match::no;
}

/// The tag stands in a fence that holds no block, and that closes soon after it.
ReplySplitter::Match ReplySplitter::is_in_code_sample(std::string_view input, const Tag& tag) const {
    if (fence_ == Fence::none || block_) return Match::no;
    const Lookahead after = ahead(input).from(tag.length);
    const std::size_t end = after.text.find_first_of("`{(");
    const Backticks marks = backticks_at(after.from(end));
    if (after.awaits(end) || marks.is_undecided) return Match::undecided;
    return marks.is_fence() && marks.language.empty() ? Match::yes : Match::no;
}

ReplySplitter::Match ReplySplitter::is_quoted(std::string_view input, const Tag& tag) const {
    if (const Match mention = is_mention(input, tag); mention != Match::no) return mention;
    if (const Match sample = is_in_code_sample(input, tag); sample != Match::no) return sample;
    if (open_quote_ == 0) return Match::no;
    const Lookahead after = ahead(input).from(tag.length);
    const std::size_t end = after.text.find_first_of(std::string{open_quote_, '\n', '{'});
    if (after.awaits(end)) return Match::undecided;
    return end != npos && after.text[end] == open_quote_ ? Match::yes : Match::no;
}

ReplySplitter::Progress ReplySplitter::read_reasoning_tag(std::string_view& input, const Tag& tag) {
    const Match quoted = is_quoted(input, tag);
    if (quoted == Match::undecided) return Progress::wait;
    const auto keep_as_text = [&](std::size_t count) {
        return is_in_tag() ? skip(input, count) : take_prose(input, count);
    };
    if (quoted == Match::yes || (tag.is_closing && has_opened_reasoning_)) return keep_as_text(tag.length);
    if (tag.is_closing) {
        retract();
        return skip_tag(input, tag.length);
    }
    if (!position_.is_line_blank || fence_ != Fence::none) {
        // It may be a mention, so it counts only if it is closed.
        const std::string_view near = input.substr(0, setup_.limits.message_bytes);
        const std::size_t end = searched_ == npos ? npos : near.find(tag.closer, searched_);
        if (end == npos && !is_at_end_ && near.size() < setup_.limits.message_bytes) {
            searched_ = near.size() - std::min(near.size(), tag.closer.size());
            return Progress::wait;
        }
        searched_ = end == npos ? npos : 0;
        if (end == npos) return keep_as_text(tag.length);
        const bool could_hold_draft = near.substr(tag.length, end - tag.length).find_first_of("\n<{(") != npos;
        if (!could_hold_draft) return keep_as_text(end + tag.closer.size());
    }
    aside_ = {tag, position_.line};
    open_quote_ = 0;
    return skip(input, tag.length);
}

ReplySplitter::Progress ReplySplitter::read_aside(std::string_view& input) {
    const std::string_view closer = aside_->tag.closer;
    const Match match = ahead(input).starts_with_tag(closer);
    const Match mention = match == Match::yes ? is_mention(input, {.length = closer.size()}) : Match::no;
    if (match == Match::undecided || mention == Match::undecided) return Progress::wait;
    // A word of a sentence may be the real tag all the same, and the answer must not be lost for it.
    if (match == Match::no || (mention == Match::yes && last_bytes_[1] != ' ')) {
        const std::size_t count = std::min(input.find(closer[0], 1), input.size());
        follow_quotes(input.substr(0, count));
        return skip(input, count);
    }
    // A closing tag within quotes may be part of a draft, and the real one is then still to come.
    has_opened_reasoning_ = open_quote_ == 0 && mention == Match::no;
    aside_.reset();
    return skip_tag(input, closer.size());
}

void ReplySplitter::retract() {
    block_.reset();
    if (source_ == Source::single_block)
        block_ = Block{.marking = Marking::tag, .line = position_.line, .is_implied = true};
    loose_values_.clear();
    last_notation_.reset();
    last_statements_.reset();
    fence_ = Fence::none;
    comment_closer_ = {};
    is_in_front_matter_ = has_content_ = follows_delimiter_ = has_lost_brackets_ = false;
    has_prose_ = true;
    prose_.reset();
    sink_.retract();
}

ReplySplitter::Progress ReplySplitter::take_prose(std::string_view& input, std::size_t count) {
    follow_quotes(input.substr(0, count));
    prose_.add(input.substr(0, count), position_.line);
    return skip(input, count);
}

ReplySplitter::Progress ReplySplitter::skip(std::string_view& input, std::size_t count) {
    position_.advance(input.substr(0, count));
    input.remove_prefix(count);
    if (position_.is_line_blank) follows_json_on_line_ = false;
    return Progress::done;
}

/// What follows a tag is read as if it began a line.
ReplySplitter::Progress ReplySplitter::skip_tag(std::string_view& input, std::size_t count) {
    position_ = {position_.line + count_line_breaks(input.substr(0, count)), 1, true};
    input.remove_prefix(count);
    open_quote_ = 0;
    last_bytes_ = {};
    is_recovering_ = is_among_json_lines_ = follows_json_ = follows_json_on_line_ = false;
    return Progress::done;
}

void ReplySplitter::follow_quotes(std::string_view text) {
    for (const char c : text) {
        last_bytes_ = {last_bytes_[1], c};
        if (c == '\n' || c == open_quote_) {
            open_quote_ = 0;
        } else if (open_quote_ == 0 && (c == '"' || c == '`')) {
            open_quote_ = c;
        }
    }
}

}  // namespace ima2ui::detail
