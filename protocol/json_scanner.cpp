#include "protocol/json_scanner.hpp"

#include <algorithm>

#include "protocol/characters.hpp"
#include "protocol/message.hpp"

namespace ima2ui::detail {
namespace {

constexpr std::size_t longest_key = 32;

std::size_t count_lines(std::string_view text) { return static_cast<std::size_t>(std::ranges::count(text, '\n')); }

/// Where a string ends, unless its line or the text ends first.
std::size_t closing_quote(std::string_view text, std::size_t from) {
    for (std::size_t at = from; at < text.size() && text[at] != '\n'; ++at) {
        if (text[at] == '"') return at;
        if (text[at] == '\\' && text.substr(at + 1, 1) != "\n") ++at;
    }
    return std::string_view::npos;
}

/// The mistakes that a parser's own words leave obscure.
std::string_view usual_slip(std::string_view text, std::size_t offset) {
    const std::string_view rest = text.substr(offset);
    if (rest.starts_with("\\\""))
        return "This JSON has its quotes escaped, as if it were inside a string. Encode it only once.";
    if (rest.starts_with("NaN") || rest.starts_with("Infinity"))
        return "This is not valid JSON, which has no NaN or Infinity. Send null.";
    if (rest[0] == '\0') return "This JSON has NUL bytes in it. If it is UTF-16, save it as UTF-8.";
    if (rest[0] == '\'' || rest.starts_with("\xE2\x80\x9C") || rest.starts_with("\xE2\x80\x9D"))
        return "This is not valid JSON, which has straight double quotes around its strings.";
    if (rest.starts_with("True") || rest.starts_with("False") || rest.starts_with("None"))
        return "This is not valid JSON, which writes true, false and null in lower case.";
    if (rest.starts_with("//") || rest.starts_with("/*")) return "This is not valid JSON, which has no comments.";
    if (rest.starts_with("\xC2\xA0")) return "This is not valid JSON: it has a no-break space in place of a space.";
    if ((rest[0] == '}' || rest[0] == ']') && trimmed(text.substr(0, offset)).ends_with(','))
        return "This is not valid JSON: a comma stands before a closing bracket. Remove it.";
    return {};
}

/// The surface that a broken message is about, if that much of it is legible.
std::string legible_surface_id(std::string_view text) {
    constexpr std::string_view key = "\"surfaceId\"";
    const std::size_t at = text.find(key);
    if (at == std::string_view::npos) return {};
    text = text.substr(at + key.size(), 256);
    const std::size_t first = text.find('"');
    const std::size_t last = first == std::string_view::npos ? first : text.find('"', first + 1);
    if (last == std::string_view::npos) return {};
    const Result<Value> id = parse_json(text.substr(first, last - first + 1));
    return id ? id->text() : "";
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

JsonScanner::JsonScanner(const Limits& limits, Position& position, std::function<void(const Piece&)> on_piece,
                         std::function<void(Fault)> on_fault)
    : limits_(limits),
      position_(position),
      on_piece_(std::move(on_piece)),
      on_fault_(std::move(on_fault)),
      reader_(limits.json_depth) {}

void JsonScanner::scan(std::string_view& input) {
    while (!input.empty()) {
        if (message_ && !string_start_ && !position_.is_line_blank) skim(input);
        if (input.empty()) return;
        const char c = input.front();
        if (text_.size() > limits_.message_bytes) {
            return abandon(
                limit_error("This message is too long and is skipped", "message_bytes", limits_.message_bytes));
        }
        if (string_start_) {
            if (c == '\n') return abandon();
            scan_string(input);
            continue;
        }
        // A fence or a tag ends a value that was cut short.
        if (c == '`' || c == '<' || ((c == '{' || c == '[') && !open(c, text_.size()))) return abandon();
        if (open_.size() > limits_.json_depth) {
            return abandon(limit_error("This JSON nests too deeply and is skipped", "json_depth", limits_.json_depth));
        }
        input.remove_prefix(1);
        position_.advance(c);
        text_ += c;
        if (c == '"') {
            string_start_ = text_.size();
            is_key_ = open_.back().is_object && (previous_ == '{' || previous_ == ',');
        }
        if (!is_space(c)) previous_ = c;
        if ((c == '}' || c == ']') && !close(c)) return abandon();
        if (open_.empty()) return;
    }
}

void JsonScanner::skim(std::string_view& input) {
    const std::string_view ahead =
        input.substr(0, limits_.message_bytes - std::min(limits_.message_bytes, text_.size()));
    std::size_t at = 0;
    for (; at < ahead.size(); ++at) {
        const char c = ahead[at];
        if (c == '"') {
            // The keys of an object that begins its line may show it to be the next message.
            const std::size_t end = may_be_sibling() ? std::string_view::npos : closing_quote(ahead, at + 1);
            if (end == std::string_view::npos) break;
            at = end;
        } else if (c == '{' || c == '[') {
            if (open_.size() >= limits_.json_depth || !open(c, text_.size() + at)) break;
        } else if (c == '}' || c == ']') {
            if (*message_ + 1 == open_.size() || open_.back().is_object != (c == '}')) break;
            open_.pop_back();
        } else if (c == '\n' || c == '`' || c == '<') {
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

void JsonScanner::scan_string(std::string_view& input) {
    const std::size_t most = std::min(input.size(), limits_.message_bytes + 1 - text_.size());
    std::size_t length = 0;
    bool closed = false;
    while (length < most && !closed && input[length] != '\n') {
        const char c = input[length++];
        closed = c == '"' && !is_escaped_;
        is_escaped_ = c == '\\' && !is_escaped_;
    }
    text_ += input.substr(0, length);
    input.remove_prefix(length);
    if (!closed) return;
    const std::size_t start = std::exchange(string_start_, std::nullopt).value_or(0);
    if (is_key_) read_key(std::string_view(text_).substr(start, text_.size() - start - 1));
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
                     bracket == '{', is_list && bracket == '['});
    return true;
}

bool JsonScanner::close(char bracket) {
    if (open_.back().is_object != (bracket == '}')) return false;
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

void JsonScanner::hand_on(const Open& closed, Piece::Role role) {
    const std::string_view text = std::string_view(text_).substr(closed.start);
    if (Result<Value> value = reader_.read(text)) {
        const std::string_view list_key = open_.size() >= 2 ? std::string_view(open_[open_.size() - 2].key) : "";
        TaskPart task_part = TaskPart::none;
        for (const Open& outer : open_) {
            if (outer.key == "status") task_part = TaskPart::status;
            if (outer.key == "history") task_part = TaskPart::history;
        }
        on_piece_({role, std::move(*value), text, list_key, task_part, closed.line, closed.held_pieces,
                   reader_.rounded_integer()});
    } else {
        report_syntax(text, closed.line, value.error(), role == Piece::Role::message);
    }
    if (open_.empty()) {
        text_.clear();
        return;
    }
    // The line breaks stay, so that a later error is still found on its line.
    const std::size_t line_breaks = count_lines(text);
    text_.resize(closed.start);
    text_.append("\"").append(marker).append("\"").append(line_breaks, '\n');
    open_.back().held_pieces = true;
    open_.back().is_list = !open_.back().is_object;
}

void JsonScanner::report_syntax(std::string_view text, std::size_t line, const Error& error, bool is_message) {
    Diagnostic problem{
        .code = error.code, .message = error.message, .surface_id = legible_surface_id(text), .line = line};
    if (reader_.error_offset() >= text.size()) {
        problem.message = "This JSON is cut short: a bracket or a quote is never closed.";
    } else {
        if (const std::string_view slip = usual_slip(text, reader_.error_offset()); !slip.empty())
            problem.message = slip;
        problem.line += count_lines(text.substr(0, reader_.error_offset()));
    }
    const std::string& path = reader_.error_path();
    // Pointers start at the message's body.
    problem.path = is_message ? path.substr(std::min(path.find('/', 1), path.size())) : path;
    on_fault_({std::move(problem), is_message, text});
}

void JsonScanner::abandon(const std::optional<Error>& cause) {
    const Open& broken = open_[message_.value_or(0)];
    const std::string_view text = trimmed(std::string_view(text_).substr(broken.start));
    if (cause) {
        on_fault_({{.code = cause->code,
                    .message = cause->message,
                    .surface_id = legible_surface_id(text),
                    .line = broken.line},
                   message_.has_value()});
    } else if (const Result<Value> parsed = reader_.read(text); !parsed) {
        // In text that goes on, the fault is where the scanner stopped, however far back the value began.
        const bool stopped_within = reader_.error_offset() >= text.size() && !position_.is_line_blank;
        report_syntax(text, broken.line + (stopped_within ? count_lines(text) : 0), parsed.error(),
                      message_.has_value());
    }
    text_ = std::string();
    open_.clear();
    message_.reset();
    string_start_.reset();
    is_escaped_ = false;
    derailed_ = true;
}

void JsonScanner::finish() {
    if (is_open()) abandon();
}

}  // namespace ima2ui::detail
