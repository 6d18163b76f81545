#include "protocol/framing/json_scanner.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/framing/json_faults.hpp"
#include "protocol/framing/line_ends.hpp"
#include "protocol/wire/foreign_envelope.hpp"
#include "protocol/wire/message.hpp"

namespace ima2ui::detail {
namespace {

constexpr std::size_t longest_key = 32;
constexpr std::string_view left_curly_quote = "\xE2\x80\x9C";
constexpr std::string_view right_curly_quote = "\xE2\x80\x9D";

constexpr bool is_control(char c) { return static_cast<unsigned char>(c) < ' '; }

/// Where a string ends, unless the text ends first or the string has something to mend.
std::size_t closing_quote(std::string_view text, std::size_t from) {
    for (std::size_t at = from; at < text.size() && !is_control(text[at]); ++at) {
        if (text[at] == '"') return at;
        if (text[at] != '\\') continue;
        ++at;
        if (at < text.size() && (text[at] == '\'' || is_control(text[at]))) break;
    }
    return npos;
}

/// The key of the value that follows a text, or nothing for an item of an array.
std::string_view key_before(std::string_view text) {
    text = trimmed(text.substr(text.size() - std::min(text.size(), Lookahead::longest)));
    if (!text.ends_with(':')) return {};
    text = trimmed(text.substr(0, text.size() - 1));
    if (!text.ends_with('"')) return {};
    text.remove_suffix(1);
    return text.substr(text.rfind('"') + 1);
}

/// The members under which those protocols put what may be, or hold, a message.
bool is_event_member(std::string_view key) {
    constexpr std::array<std::string_view, 18> keys{
        "result",   "params",    "_meta",        "task",           "status",     "history",
        "artifact", "artifacts", "statusUpdate", "artifactUpdate", "patch",      "rawEvent",
        "event",    "snapshot",  "delta",        "input",          "operations", "a2ui_operations"};
    return std::ranges::count(keys, key) > 0;
}

}  // namespace

void Position::advance(char c) {
    if (c == '\n') {
        *this = {line + 1};
    } else if (!is_space(c)) {
        is_line_blank = false;
    } else if (is_line_blank) {
        ++indent;
    }
}

void Position::advance(std::string_view text) {
    if (const std::size_t breaks = count_line_breaks(text); breaks > 0) {
        *this = {line + breaks};
        text.remove_prefix(text.rfind('\n') + 1);
    }
    for (std::size_t at = 0; at < text.size() && is_line_blank; ++at) advance(text[at]);
}

bool JsonScanner::scan(std::string_view& input, bool is_at_end) {
    do {
        if (message_ && !string_ && !comment_ && !position_.is_line_blank) skim(input);
        if (input.empty()) break;
        const Lookahead ahead(input, is_at_end);
        if (text_.size() > limits_.message_bytes) {
            abandon(limit_error("This message is too long and is skipped", "message_bytes", limits_.message_bytes));
        } else if (!(string_    ? scan_string(input, ahead)
                     : comment_ ? scan_comment(input, ahead)
                                : scan_structure(input, ahead))) {
            return false;
        }
    } while (is_open());
    return true;
}

void JsonScanner::skim(std::string_view& input) {
    const std::string_view ahead =
        input.substr(0, limits_.message_bytes - std::min(limits_.message_bytes, text_.size()));
    std::size_t at = 0;
    for (; at < ahead.size(); ++at) {
        const char c = ahead[at];
        if (c == '"') {
            // The keys of an object that begins its line may show it to be the next message.
            const std::size_t end = may_be_sibling() ? npos : closing_quote(ahead, at + 1);
            if (end == npos) break;
            at = end;
        } else if (c == '{' || c == '[') {
            if (open_.size() >= limits_.json_depth || !open(c, text_.size() + at)) break;
        } else if (c == '}' || c == ']') {
            const bool is_handed_on = *message_ + 1 == open_.size() || is_in_component();
            if (is_handed_on || previous_ == ',' || open_.back().is_object != (c == '}')) break;
            open_.pop_back();
        } else if (c == '\n' || c == '`' || c == '<' || c == '/' || c == '#' || !is_ascii(c)) {
            break;
        }
        if (!is_space(c)) previous_ = c;
    }
    text_ += ahead.substr(0, at);
    input.remove_prefix(at);
}

bool JsonScanner::may_be_sibling() const {
    const std::optional<std::size_t>& indent = open_.back().indent;
    return *message_ + 1 < open_.size() && indent && *indent <= open_[*message_].indent.value_or(0);
}

bool JsonScanner::is_in_component() const {
    return tells_of_components_ && message_ && open_.size() == *message_ + component_depth + 1 &&
           open_[*message_].key == "updateComponents";
}

bool JsonScanner::is_deferring() const {
    return defers_ && (!deferred_.empty() || std::ranges::any_of(open_, is_event_member, &Open::key));
}

void JsonScanner::release_deferred() {
    for (Deferred& message : std::exchange(deferred_, {})) {
        if (!message.value.is_defined()) continue;
        const std::string text = message.value.json();
        listener_.on_piece({Piece::Role::message, std::move(message.value), text, message.line});
    }
}

JsonScanner::OpenMessage JsonScanner::open_message() const {
    if (!message_) return {};
    const std::string_view text = text_;
    const Open& envelope = open_[*message_];
    OpenMessage message{envelope.key, text.substr(envelope.start), envelope.line};
    if (open_.size() <= *message_ + component_depth) return message;
    const Open& component = open_[*message_ + component_depth];
    message.head = message.text.substr(0, open_[*message_ + payload_depth].start + 1 - envelope.start);
    message.component = text.substr(component.start);
    message.component_line = component.line;
    return message;
}

void JsonScanner::consume(std::string_view& input, std::size_t count) {
    for (const char c : input.substr(0, count)) position_.advance(c);
    input.remove_prefix(count);
}

bool JsonScanner::scan_structure(std::string_view& input, Lookahead ahead) {
    const char c = input[0];
    if (position_.is_line_blank && (c == '-' || c == '<') && !message_ && is_open() && !open_.back().is_object) {
        const LineStart line = line_start_at(ahead);
        if (line.kind == LineStart::Kind::undecided) return false;
        if (line.kind == LineStart::Kind::comment) {
            comment_ = {c == '<' ? "-->" : "\n"};
            return true;
        }
    }
    if (c == '/' || c == '#' || (is_lenient_ && !is_ascii(c))) {
        // Elsewhere on a line these are more likely an address or a colour that lacks its quotes.
        const bool may_be_comment = position_.is_line_blank || previous_ != ':';
        for (const std::string_view mark :
             {std::string_view("/*"), {"//"}, {"#"}, left_curly_quote, right_curly_quote}) {
            const Lookahead::Match match = ahead.starts_with(mark);
            if (match == Lookahead::Match::undecided) return false;
            if (match == Lookahead::Match::no || (is_ascii(c) && mark != "/*" && !may_be_comment)) continue;
            if (!is_ascii(c)) {
                mend("curly quotes stood around a string");
                begin_string(input, mark.size());
                return true;
            }
            const bool is_between_messages = !message_ && !open_.back().is_object;
            comment_ = {mark == "/*" ? "*/" : "\n", !is_between_messages && !is_lenient_};
            if (!is_between_messages && is_lenient_) mend("it had a comment");
            return true;
        }
    }
    if (c == '"') {
        begin_string(input, 1);
        return true;
    }
    if (is_lenient_ && c == '{' && previous_ == '}' && !message_ && is_open() && !open_.back().is_object) {
        mend("a comma was missing between two messages");
        text_ += previous_ = ',';
    }
    if (c == '`' || c == '<') {
        break_off();
    } else if ((c == '{' || c == '[') && !open(c, text_.size())) {
        abandon();
    } else if (open_.size() > limits_.json_depth) {
        abandon(limit_error("This JSON nests too deeply and is skipped", "json_depth", limits_.json_depth));
    } else {
        const bool closes = c == '}' || c == ']';
        if (closes && is_lenient_ && previous_ == ',') {
            mend("a comma stood before a closing bracket");
            text_[text_.rfind(',')] = ' ';
        }
        consume(input, 1);
        text_ += c;
        if (!is_space(c)) previous_ = c;
        if (closes && !close(c)) abandon();
    }
    return true;
}

bool JsonScanner::scan_comment(std::string_view& input, Lookahead ahead) {
    const Lookahead::Match match = ahead.starts_with(comment_->closer);
    const Tag tag = input[0] == '<' ? tag_at(ahead) : Tag();
    if (match == Lookahead::Match::undecided || tag.kind == Tag::Kind::undecided) return false;
    if (tag.is_closing) {
        comment_.reset();
        return true;
    }
    const std::size_t count = match == Lookahead::Match::yes ? comment_->closer.size() : 1;
    // Blanks keep the lines, and the limit on a message's size.
    for (const char c : input.substr(0, count)) text_ += comment_->is_kept || c == '\n' ? c : ' ';
    consume(input, count);
    if (match == Lookahead::Match::yes) comment_.reset();
    return true;
}

void JsonScanner::begin_string(std::string_view& input, std::size_t quote_size) {
    consume(input, quote_size);
    text_ += '"';
    string_ = {.start = text_.size(),
               .is_key = open_.back().is_object && (previous_ == '{' || previous_ == ','),
               .is_curly = quote_size > 1};
    previous_ = '"';
}

void JsonScanner::end_string(std::string_view& input, std::size_t quote_size) {
    consume(input, quote_size);
    const OpenString closed = *std::exchange(string_, std::nullopt);
    const std::size_t size = text_.size() - closed.start;
    text_.append(1, '"').append(closed.line_breaks, '\n');
    if (closed.is_key) read_key(std::string_view(text_).substr(closed.start, size));
}

bool JsonScanner::scan_string(std::string_view& input, Lookahead ahead) {
    const char c = input[0];
    if (c == '\n') return scan_line_break(input, ahead);
    const Lookahead::Match curly = string_->is_curly ? ahead.starts_with(right_curly_quote) : Lookahead::Match::no;
    if (curly == Lookahead::Match::undecided) return false;
    std::size_t count = 1;
    if (std::exchange(string_->is_escaped, false)) {
        if (is_lenient_ && c == '\'') mend("an apostrophe was escaped");
        if (is_lenient_ && c == '\'') text_.pop_back();
    } else if (c == '"' || curly == Lookahead::Match::yes) {
        end_string(input, c == '"' ? 1 : right_curly_quote.size());
        return true;
    } else if (is_lenient_ && c == '\t') {
        mend("a string had a raw tab");
        text_ += "\\t";
        consume(input, 1);
        return true;
    } else if (c == '\\') {
        string_->is_escaped = true;
    } else {
        const std::size_t most = std::min(input.size(), limits_.message_bytes + 1 - text_.size());
        const auto is_plain = [&](char next) {
            return next != '"' && next != '\\' && !is_control(next) &&
                   (!string_->is_curly || next != right_curly_quote[0]);
        };
        while (count < most && is_plain(input[count])) ++count;
    }
    text_ += input.substr(0, count);
    position_.is_line_blank = false;
    input.remove_prefix(count);
    return true;
}

bool JsonScanner::scan_line_break(std::string_view& input, Lookahead ahead) {
    bool is_cut_short = !is_lenient_ || string_->is_escaped;
    if (!is_cut_short) {
        // A line that begins the next message, or ends the block, is not part of the string.
        const std::size_t start = ahead.text.find_first_not_of(" \t", 1);
        const Lookahead line = ahead.from(start);
        const Tag tag = tag_at(line);
        const Lookahead::Match next = line.starts_with("{\"");
        if (ahead.awaits(start) || tag.kind == Tag::Kind::undecided || next == Lookahead::Match::undecided)
            return false;
        is_cut_short = tag.is_closing || next == Lookahead::Match::yes;
    }
    if (is_cut_short) {
        abandon();
        return true;
    }
    mend("a string had a raw line break");
    if (!string_->is_key && !is_in_name()) text_ += "\\n";
    ++string_->line_breaks;
    consume(input, 1);
    return true;
}

/// Whether the open string is an id or the like, where a line break is a slip and not text.
bool JsonScanner::is_in_name() const {
    constexpr std::array<std::string_view, 16> names{
        "version", "surfaceId", "catalogId", "@catalogId", "id",          "component", "child", "children",
        "trigger", "content",   "path",      "@path",      "componentId", "call",      "@call", "@child"};
    const auto key_at = [&](std::size_t start) { return key_before(std::string_view(text_).substr(0, start)); };
    if (message_ && open_.size() > *message_ + payload_depth) {
        const std::string_view payload = key_at(open_[*message_ + payload_depth].start);
        if (payload == "value" || payload == "dataModel") return false;
    }
    return std::ranges::count(names, key_at(open_.back().is_object ? string_->start - 1 : open_.back().start)) > 0;
}

void JsonScanner::read_key(std::string_view key) {
    Open& object = open_.back();
    if (!message_) {
        object.key = key.substr(0, longest_key);
        if (is_inbound_kind(key)) message_ = open_.size() - 1;
        return;
    }
    // A message that begins its line no further in than the one that it seems to be inside: that one was cut short.
    if (!may_be_sibling() || !is_inbound_kind(key)) return;
    Open next = std::move(object);
    next.key = key;
    open_.pop_back();
    std::string begun = text_.substr(next.start);
    text_.resize(next.start);
    abandon();
    derailed_ = next.indent != 0;
    next.start = 0;
    text_ = std::move(begun);
    open_.push_back(std::move(next));
    message_ = 0;
}

bool JsonScanner::open(char bracket, std::size_t start) {
    const bool expects_value =
        open_.empty() || previous_ == ':' || previous_ == '[' || (previous_ == ',' && !open_.back().is_object);
    if (!expects_value) return false;
    const bool is_list = !message_ && (open_.empty() || open_.back().key == "events" || open_.back().key == "parts");
    open_.push_back({start, position_.line, position_.is_line_blank ? std::optional(position_.indent) : std::nullopt,
                     bracket == '{', is_list && bracket == '[' && !is_deferring()});
    return true;
}

bool JsonScanner::close(char bracket) {
    if (open_.back().is_object != (bracket == '}')) return false;
    if (is_in_component()) listener_.on_component(open_message());
    const Open closed = std::move(open_.back());
    open_.pop_back();
    if (message_ == open_.size()) {
        message_.reset();
        hand_on(closed, Piece::Role::message);
    } else if (open_.empty()) {
        hand_on(closed, Piece::Role::whole);
    } else if (!message_ && open_.back().is_list) {
        hand_on(closed, Piece::Role::element);
    } else {
        open_.back().held_pieces |= closed.held_pieces;
    }
    return true;
}

void JsonScanner::mend(std::string_view what) {
    // One slip of each kind is enough to tell of.
    const auto tells_of_it = [&](const Diagnostic& warning) { return warning.message.find(what) != npos; };
    if (std::ranges::any_of(warnings_, tells_of_it)) return;
    warnings_.push_back({.severity = Severity::warning,
                         .code = Code::invalid_json,
                         .message = "This was not valid JSON, and has been mended: " + std::string(what) + ".",
                         .line = position_.line});
}

void JsonScanner::hand_on(const Open& closed, Piece::Role role) {
    const std::string_view text = std::string_view(text_).substr(closed.start);
    const bool is_message = role == Piece::Role::message;
    const bool is_in_reasoning = std::ranges::any_of(open_, names_reasoning, &Open::key);
    const bool defers = is_message && !is_in_reasoning && is_deferring();
    Result<Value> value = reader_.read(text);
    if (const auto& number = reader_.rounded_integer(); value && number && is_message) {
        warnings_.push_back(
            {Severity::warning, Code::data_error, rounded_integer_message(*number), {}, {}, closed.line});
    }
    if (!value) {
        if (!is_message) release_deferred();
        listener_.on_fault({syntax_fault(text, closed.line, value.error(), is_message), text,
                            is_message ? OpenMessage{closed.key, text, closed.line} : OpenMessage()});
    } else if (!defers) {
        Piece piece{role,     std::move(*value), text, closed.line, closed.indent.has_value(), closed.held_pieces,
                    warnings_};
        if (open_.size() >= 2) piece.list_key = open_[open_.size() - 2].key;
        if (!is_message) piece.deferred = deferred_;
        piece.is_in_reasoning = is_in_reasoning;
        listener_.on_piece(piece);
    }
    if (defers) deferred_.push_back({value ? std::move(*value) : Value(), closed.line, text.size()});
    if (!is_message) deferred_.clear();
    if (!defers) warnings_.clear();
    if (open_.empty()) return text_.clear();
    // The line breaks stay, so that a later error is still found on its line.
    const std::size_t line_breaks = count_line_breaks(text);
    text_.resize(closed.start);
    text_.append("\"").append(defers ? deferred_message_marker : taken_message_marker).append("\"");
    text_.append(line_breaks, '\n');
    if (defers) return;
    open_.back().held_pieces = true;
    open_.back().is_list = !open_.back().is_object;
}

Diagnostic JsonScanner::syntax_fault(std::string_view text, std::size_t line, const Error& error,
                                     bool is_message) const {
    Diagnostic problem{
        .code = error.code, .message = error.message, .surface_id = legible_surface_id(text), .line = line};
    if (reader_.error_offset() < text.size()) {
        if (const std::string_view slip = usual_slip(text, reader_.error_offset()); !slip.empty())
            problem.message = slip;
        problem.line += count_line_breaks(text.substr(0, reader_.error_offset()));
    } else if (string_ || open_.empty()) {
        problem.message = "This JSON is cut short: a string is never closed.";
    } else {
        problem.message = std::string("This JSON is cut short. The ") + (open_.back().is_object ? "'{'" : "'['") +
                          " of line " + std::to_string(open_.back().line) + " is never closed.";
    }
    const std::string& path = reader_.error_path();
    // Pointers start at the message's body.
    problem.path = is_message ? path.substr(std::min(path.find('/', 1), path.size())) : path;
    return problem;
}

void JsonScanner::break_off() {
    if (!is_lenient_ || open_.size() != 1 || open_[0].is_object || previous_ != '}') return abandon();
    mend("the list of messages lacked its ']'");
    text_ += ']';
    comment_.reset();
    close(']');
}

void JsonScanner::abandon(const std::optional<Error>& cause) {
    release_deferred();
    const Open& broken = open_[message_.value_or(0)];
    const std::string_view text = trimmed(std::string_view(text_).substr(broken.start));
    if (cause) {
        const Diagnostic problem{.code = cause->code,
                                 .message = cause->message,
                                 .surface_id = legible_surface_id(text),
                                 .line = broken.line};
        listener_.on_fault({problem, {}, open_message()});
    } else if (const Result<Value> parsed = reader_.read(text); !parsed) {
        // In text that goes on, the fault is where the scanner stopped, however far back the value began.
        const bool stopped_within = reader_.error_offset() >= text.size() && !position_.is_line_blank;
        const std::size_t line = broken.line + (stopped_within ? count_line_breaks(text) : 0);
        listener_.on_fault({syntax_fault(text, line, parsed.error(), message_.has_value()), text, open_message()});
    }
    text_ = std::string();
    open_.clear();
    message_.reset();
    string_.reset();
    comment_.reset();
    warnings_.clear();
    derailed_ = true;
}

}  // namespace ima2ui::detail
