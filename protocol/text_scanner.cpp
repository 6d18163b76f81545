#include "protocol/text_scanner.hpp"

#include <algorithm>

#include "protocol/carriers.hpp"
#include "protocol/characters.hpp"
#include "protocol/report.hpp"

namespace ima2ui::detail {
namespace {

using Piece = JsonScanner::Piece;

/// How far a decision looks ahead, and how much prose is held before it is handed on.
constexpr std::size_t longest_lookahead = 512;
constexpr std::size_t longest_prose_run = std::size_t{1} << 16U;

struct Markup {
    std::string_view text;
    bool opens_block;
};

constexpr std::array<Markup, 5> markups{{{"<a2ui-json>", true},
                                         {"</a2ui-json>", false},
                                         {"<a2a_datapart_json>", true},
                                         {"</a2a_datapart_json>", false},
                                         {"---a2ui_JSON---", true}}};

bool is_comment(std::string_view line) { return line.starts_with('#') || line.starts_with("//"); }

}  // namespace

TextScanner::TextScanner(const Limits& limits, ItemSink sink, bool is_nested)
    : limits_(limits),
      sink_(std::move(sink)),
      json_(
          limits, position_, [this](const Piece& piece) { place(piece); },
          [this](JsonScanner::Fault fault) {
              if (is_recovering_ && !fault.is_in_message) return;
              flush_text();
              has_had_json_ = true;
              const std::size_t line = fault.diagnostic.line;
              sink_({std::move(fault.diagnostic), line, fault.text.size(), fault.text});
          }),
      is_nested_(is_nested) {}

void TextScanner::feed(std::string_view bytes) {
    const std::string joined = undecided_.empty() ? std::string() : undecided_ + std::string(bytes);
    std::string_view input = undecided_.empty() ? bytes : joined;
    scan(input);
    undecided_ = input;
}

void TextScanner::finish() {
    is_at_end_ = true;
    feed({});
    json_.finish();
    if (nested_) nested_->finish();
    flush_text();
}

void TextScanner::begin_event(std::size_t line) {
    is_event_stream_ = true;
    position_.line = line - std::min(line - 1, static_cast<std::size_t>(std::ranges::count(undecided_, '\n')));
}

void TextScanner::scan(std::string_view& input) {
    while (!input.empty()) {
        if (json_.is_open()) {
            json_.scan(input);
        } else if (!scan_text(input)) {
            return;
        }
        if (json_.take_derailed()) is_recovering_ = has_lost_brackets_ = true;
    }
}

TextScanner::Match TextScanner::starts_with(std::string_view input, std::string_view token) const {
    if (input.starts_with(token)) return Match::yes;
    return !is_at_end_ && token.starts_with(input) ? Match::undecided : Match::no;
}

/// A brace that begins its line is JSON, however broken. In prose or code, as in "{w,h}", a key must follow.
TextScanner::Match TextScanner::opens_json(std::string_view input) const {
    if (input[0] == '{' && position_.is_line_blank && !is_in_own_fence_) return Match::yes;
    const std::size_t next = input.substr(0, longest_lookahead).find_first_not_of(" \t\r\n", 1);
    if (next == std::string_view::npos)
        return is_at_end_ || input.size() >= longest_lookahead ? Match::no : Match::undecided;
    const bool opens = input[0] == '{'
                           ? input[next] == '"'
                           : input[next] == '{' || (input[next] == ']' && (is_in_block_ || follows_bare_json_));
    return opens ? Match::yes : Match::no;
}

void TextScanner::skip(std::string_view& input, std::size_t count) {
    for (const char c : input.substr(0, count)) position_.advance(c);
    input.remove_prefix(count);
}

bool TextScanner::scan_text(std::string_view& input) {
    const std::size_t size_before = input.size();
    // Where files were joined, a mark may stand within a line.
    const bool is_line_start = position_.is_line_blank && position_.indent == 0;
    if ((is_line_start || (input[0] == byte_order_mark[0] && text_.empty())) && !scan_line_start(input)) return false;
    if (input.size() == size_before && !is_in_front_matter_ && !scan_markup(input)) return false;
    if (input.size() != size_before) return true;

    const Match json = !is_in_front_matter_ && (input[0] == '{' || input[0] == '[') ? opens_json(input) : Match::no;
    if (json == Match::undecided) return false;
    if (json == Match::yes) {
        json_.scan(input);
        return true;
    }
    if (!is_recovering_) add_text(input.substr(0, 1), position_.line);
    skip(input, 1);
    return true;
}

bool TextScanner::scan_line_start(std::string_view& input) {
    if (const Match mark = starts_with(input, byte_order_mark); mark != Match::no) {
        if (mark == Match::yes) input.remove_prefix(byte_order_mark.size());
        return mark == Match::yes;
    }
    // The fragments of a broken value are indented, or close it.
    if (!is_space(input[0]) && input[0] != '}' && input[0] != ']') is_recovering_ = false;
    if (input[0] == '{') is_in_front_matter_ = false;
    if (!is_in_front_matter_ && (has_had_json_ || has_had_text_ || !text_.empty())) return true;
    for (const std::string_view rule : {"---\n", "---\r\n"}) {
        const Match match = starts_with(input, rule);
        if (match == Match::no) continue;
        if (match == Match::yes) {
            is_in_front_matter_ = !is_in_front_matter_;
            skip(input, rule.size());
        }
        return match == Match::yes;
    }
    return true;
}

bool TextScanner::scan_markup(std::string_view& input) {
    if (input[0] != '<' && input[0] != '-' && input[0] != '`') return true;
    std::size_t length = 0;
    bool opens_block = false;
    for (const Markup& markup : markups) {
        const Match match = starts_with(input, markup.text);
        if (match == Match::undecided) return false;
        if (match == Match::yes) std::tie(length, opens_block) = std::pair(markup.text.size(), markup.opens_block);
    }
    if (const Match fence = starts_with(input, "```"); fence != Match::no) {
        const std::string_view ahead = input.substr(0, longest_lookahead);
        std::size_t end = std::min(ahead.find_first_not_of('`'), ahead.size());
        while (end < ahead.size() && (is_identifier_part(ahead[end]) || ahead[end] == '-')) ++end;
        const std::size_t next = ahead.find_first_not_of(" \t\r\n", end);
        if (next == std::string_view::npos && !is_at_end_ && ahead.size() < longest_lookahead) return false;
        const std::string_view after = input.substr(std::min(next, input.size()));
        const Match tag = after.empty() ? Match::no : starts_with(after, "<a2");
        if (tag == Match::undecided) return false;
        const bool is_bare = ahead.find_first_not_of('`') >= end;
        const bool closes = is_bare && is_in_own_fence_;
        opens_block = !closes && (after.starts_with('{') || after.starts_with('[') || tag == Match::yes);
        // Other fences are the agent's own Markdown, and stay in its prose.
        const bool is_own = !opens_block && !(is_bare && has_had_json_ && text_.empty());
        is_in_own_fence_ = is_own && !closes;
        if (is_own) {
            add_text(input.substr(0, end), position_.line);
            skip(input, end);
            return true;
        }
        length = end;
    }
    if (length == 0) return true;
    skip(input, length);
    is_in_block_ = opens_block;
    is_recovering_ = false;
    follows_bare_json_ = false;
    // What follows a tag is read as if it began a line.
    if (opens_block) position_ = {position_.line, 1, true};
    return true;
}

void TextScanner::add_text(std::string_view text, std::size_t line) {
    if (text_.empty()) {
        // Commas between messages are what is left of an array, and RFC 7464 begins each with a record separator.
        if (is_space(text[0]) || (text == "," && has_had_json_) || text == "\x1E") return;
        if (has_lost_brackets_ && (text == "]" || text == "}")) return;
        text_line_ = line;
    }
    // A character that has begun may end first.
    if (text_.size() >= longest_prose_run + (is_continuation_byte(text[0]) ? 3 : 0)) flush_text();
    if (text != "\r") text_ += text;
}

void TextScanner::flush_text() {
    const std::string text(trimmed(std::exchange(text_, {})));
    if (text.empty()) return;
    if (!follows_bare_json_ || is_event_stream_ || is_nested_) {
        has_had_text_ = true;
        return sink_({Prose{text}, text_line_, text.size()});
    }
    // Among bare messages, text is more likely a broken line than the agent's words.
    std::size_t line = text_line_;
    for (std::string_view rest = text; !rest.empty(); ++line) {
        const std::string_view row = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(rest.size(), row.size() + 1));
        if (trimmed(row).empty() || is_comment(trimmed(row))) continue;
        if (has_had_text_) {
            report(Severity::warning, Code::invalid_json, quote(row) + " is not JSON, and is taken as prose.", line);
            return sink_({Prose{text}, text_line_, text.size()});
        }
        const std::string problem = quote(row) + " is not a JSON message, and is skipped.";
        sink_({Diagnostic{.code = Code::invalid_json, .message = problem, .line = line}, line, row.size(), row});
    }
}

void TextScanner::report(Severity severity, Code code, std::string message, std::size_t line) {
    sink_({Diagnostic{.severity = severity, .code = code, .message = std::move(message), .line = line}, line});
}

void TextScanner::place_message(const Piece& piece) {
    // A task of A2A may have its latest message both in its status and in its history.
    if (piece.task_part != JsonScanner::TaskPart::none) {
        const auto seen = task_messages_.emplace(piece.value.json(), piece.task_part).first;
        if (seen->second != piece.task_part) return;
    }
    if (piece.list_key == "a2ui_operations" || piece.list_key == "operations") {
        snapshot_surfaces_.erase(piece.value["deleteSurface"]["surfaceId"].text());
        const Value& create = piece.value["createSurface"];
        if (create.is_object() && !snapshot_surfaces_.insert(create["surfaceId"].text()).second) {
            if (!create["components"].is_defined() && !create["dataModel"].is_defined()) return;
            const Value removal = Value::object({{"surfaceId", create["surfaceId"]}});
            sink_({Envelope{Value::object({{"version", piece.value["version"]}, {"deleteSurface", removal}})},
                   piece.line});
        }
    }
    if (piece.rounded_integer) {
        report(Severity::warning, Code::data_error,
               "The number " + *piece.rounded_integer + " has too many digits and is rounded. Send it as a string.",
               piece.line);
    }
    sink_({Envelope{piece.value}, piece.line, piece.text.size()});
}

void TextScanner::place(const Piece& piece) {
    const bool is_message = piece.role == Piece::Role::message;
    if (piece.role == Piece::Role::whole) task_messages_.clear();
    const bool is_text_part = (is_event_stream_ || piece.list_key == "parts") && piece.value["type"] == "text";
    const bool is_user_step = !is_message && !is_text_part && is_step(piece.value);
    const Carrier carrier = is_message || is_user_step ? Carrier() : examine(piece.value);
    const bool is_meant = is_message || is_user_step || piece.held_pieces || carrier.is_known ||
                          !carrier.texts.empty() || resembles_message(piece.value);
    if (!is_meant && is_recovering_) return;
    if (!is_meant && piece.role == Piece::Role::whole && !is_in_block_ && !follows_bare_json_ &&
        (has_had_text_ || !text_.empty())) {
        return add_text(piece.text, piece.line);
    }
    if (nested_ && (is_message || is_user_step)) nested_->flush_text();
    flush_text();
    has_had_json_ = true;
    follows_bare_json_ = !is_in_block_;
    if (is_message) return place_message(piece);
    if (is_user_step) return sink_({Step{piece.value}, piece.line, piece.text.size()});

    if (!carrier.failure.empty())
        report(Severity::warning, Code::execution_error, "The agent failed: " + abridged(carrier.failure, 400),
               piece.line);
    for (const Value& stray : carrier.strays) sink_({Envelope{stray}, piece.line});
    if (!carrier.texts.empty() && !is_nested_) {
        if (!nested_) {
            nested_ = std::make_unique<TextScanner>(
                limits_,
                [this](StreamItem item) {
                    item.line = position_.line;
                    if (auto* problem = std::get_if<Diagnostic>(&item.what)) problem->line = item.line;
                    sink_(std::move(item));
                },
                true);
        }
        // AG-UI has the same operations in a tool's result, as text, and in the snapshot that is made of it.
        nested_->snapshot_surfaces_.swap(snapshot_surfaces_);
        for (const Value& text : carrier.texts) nested_->feed(text.string());
        nested_->snapshot_surfaces_.swap(snapshot_surfaces_);
    } else if (piece.held_pieces || carrier.is_known || (piece.value.is_array() && piece.value.size() == 0)) {
        return;
    } else if (!is_meant &&
               (is_event_stream_ || has_had_text_ || piece.list_key == "parts" || piece.list_key == "events")) {
        report(Severity::warning, Code::validation_failed,
               quote(piece.value.json()) + " holds no A2UI message, and is skipped.", piece.line);
    } else {
        sink_({Envelope{piece.value}, piece.line, piece.text.size()});
    }
}

}  // namespace ima2ui::detail
