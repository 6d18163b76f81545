#include "src/agent/openui/statement_reader.hpp"

#include <algorithm>

#include "protocol/characters.hpp"
#include "protocol/report.hpp"
#include "protocol/stream_reader.hpp"
#include "src/agent/characters.hpp"
#include "src/lang/parser.hpp"
#include "src/lang/program.hpp"

namespace ima2ui::agent {
namespace {

using detail::npos;
using detail::trimmed;
/// A line is routed once it is this long, whatever it holds.
constexpr std::size_t telling_length = 256;
constexpr std::string_view surface_call = "surface(";

std::size_t name_length(std::string_view text) {
    const std::size_t start = text.starts_with('$') ? 1 : 0;
    std::size_t end = start;
    while (end < text.size() && detail::is_identifier_part(text[end])) ++end;
    return end > start && detail::is_digit(text[start]) ? 0 : end;
}

/// What follows `name =`.
std::string_view value_of(std::string_view statement) { return trimmed(statement.substr(statement.find('=') + 1)); }

constexpr std::array<std::string_view, 4> block_tags{"<a2ui>", "</a2ui>", "<openui>", "</openui>"};

bool is_tag(std::string_view line) { return std::ranges::count(block_tags, line) > 0; }

/// More text could make it a statement that tells what it is, a comment, a fence, a tag or a `surface(…)`.
bool is_too_short(std::string_view line) {
    if (line == "/" || line.starts_with(surface_call) || line.starts_with("```") ||
        std::string_view("```").starts_with(line))
        return true;
    for (const std::string_view tag : block_tags) {
        if (tag.starts_with(line)) return true;
    }
    if (!begins_statement(line)) return name_length(line) == line.size();
    const std::string_view value = value_of(line);
    return name_length(value) == value.size();
}

/// Unlike "x = 5 is the answer".
bool is_plainly_code(std::string_view statement) {
    const std::string_view value = value_of(statement);
    return statement[0] == '$' || statement.substr(0, name_length(statement)) == "root" ||
           value.find_first_of("\"[{$@") == 0 || value.substr(name_length(value)).starts_with('(') || value == "null";
}

}  // namespace

bool begins_statement(std::string_view line) {
    const std::size_t length = name_length(line);
    const std::string_view rest = trimmed(line.substr(length));
    return length > 0 && rest.starts_with('=') && !rest.starts_with("==");
}

void StatementReader::feed(std::string_view chunk) {
    while (!chunk.empty()) {
        // A line's route is decided by the same bytes however it is cut.
        std::string_view part = route_ == Route::undecided ? chunk.substr(0, telling_length - line_.size()) : chunk;
        part = part.substr(0, std::min(part.find('\n'), part.size() - 1) + 1);
        chunk.remove_prefix(part.size());
        const bool ends_line = part.back() == '\n';
        if (route_ == Route::undecided) {
            line_ += part;
            route_line(ends_line || line_.size() >= telling_length);
        } else {
            send_to(route_, part);
        }
        if (!ends_line) continue;
        if (route_ != Route::other) callbacks_.skip_line();
        ++line_number_;
        route_ = Route::undecided;
    }
    if (shows_prefixes_ && !is_offered_whole_) offer_prefix();
}

void StatementReader::finish() {
    if (!line_.empty()) route_line(true);
    callbacks_.other_text(std::exchange(held_fence_, {}));
    end_block();
}

void StatementReader::route_line(bool is_whole) {
    if (line_number_ == 1 && line_.starts_with(detail::byte_order_mark)) line_.erase(0, detail::byte_order_mark.size());
    const std::string_view content = trimmed(line_);
    if (quote_ != 0 || comment_ == Comment::block) {
        route_ = Route::statement;
    } else if (!is_whole && is_too_short(content)) {
        return;
    } else if (is_in_block_) {
        route_inside(content);
    } else {
        route_outside(content);
    }
    send_to(route_, line_);
    line_.clear();
}

void StatementReader::route_outside(std::string_view content) {
    const bool is_surface = content.starts_with(surface_call);
    const bool is_code = is_surface || (begins_statement(content) && is_plainly_code(content));
    if (fence_ != Fence::foreign && (is_code || (is_tag(content) && content[1] != '/'))) {
        if (fence_ == Fence::unnamed) fence_ = Fence::ours;
        held_fence_.clear();
        begin_block();
        return route_inside(content);
    }
    callbacks_.other_text(std::exchange(held_fence_, {}));
    if (fence_ == Fence::unnamed) fence_ = Fence::foreign;
    route_ = Route::other;
    if (content.starts_with("```")) take_fence(trimmed(content.substr(3)));
}

void StatementReader::take_fence(std::string_view language) {
    if (fence_ == Fence::foreign) {
        fence_ = Fence::none;
    } else if (language.starts_with("openui") || language == "a2ui") {
        fence_ = Fence::ours;
        route_ = Route::undecided;
        begin_block();
    } else if (language.empty()) {
        fence_ = Fence::unnamed;
        route_ = Route::undecided;
        held_fence_ = line_;
    } else if (language.find("```") == npos) {
        fence_ = Fence::foreign;
    }
}

void StatementReader::route_inside(std::string_view content) {
    const bool is_indented = detail::is_space(line_[0]);
    const bool continues = open_brackets_ > 0 || content.find_first_of("?:+&|") == 0 ||
                           std::string_view("=?:+-*/&|").find(last_sign_) != npos;
    if (content.starts_with("```") || (is_tag(content) && content[1] == '/')) {
        end_block();
    } else if (content.starts_with(surface_call)) {
        end_statement();
        choose_surface(content);
    } else if (begins_statement(content) && (open_brackets_ == 0 || !is_indented)) {
        end_statement();
        route_ = Route::statement;
    } else if (continues && !statement_.empty() && !is_tag(content)) {
        route_ = Route::statement;
    } else if (content.empty() || is_tag(content)) {
        route_ = Route::undecided;
    } else if (content.starts_with("//") || content.starts_with('#')) {
        route_ = Route::comment;
    } else if (fence_ == Fence::ours) {
        // The language says what is wrong with it, and skips it with its quotes and brackets.
        route_ = Route::statement;
        if (content.starts_with("/*")) return;
        comment_ = Comment::line;
        is_offered_whole_ = true;
    } else {
        end_block();
        route_ = Route::other;
    }
}

void StatementReader::send_to(Route route, std::string_view text) {
    if (route == Route::other) callbacks_.other_text(text);
    if (route != Route::statement) return;
    if (statement_.empty()) {
        statement_line_ = line_number_;
        const Surface* surface = sink_.find(surface_id_);
        if (surface != nullptr && surface->program[lang::member::latest_tail].is_defined()) is_offered_whole_ = true;
    }
    if (statement_.size() <= setup_.limits.message_bytes) follow_syntax(text);
}

void StatementReader::follow_syntax(std::string_view text) {
    for (const char c : text) {
        const char before = statement_.empty() ? ' ' : statement_.back();
        statement_ += c;
        if (comment_ != Comment::none) {
            if (comment_ == Comment::line ? c == '\n' : c == '/' && before == '*') comment_ = Comment::none;
        } else if (quote_ != 0) {
            if (!is_escaped_ && c == quote_) quote_ = 0;
            is_escaped_ = !is_escaped_ && c == '\\';
        } else if (c == '#' || ((c == '/' || c == '*') && before == '/' && last_sign_ == '/')) {
            comment_ = c == '*' ? Comment::block : Comment::line;
            if (c != '#') last_sign_ = 0;
        } else if (!detail::is_space(c)) {
            last_sign_ = c;
            if (c == '"' || c == '\'') quote_ = c;
            if (c == '(' || c == '[' || c == '{') ++open_brackets_;
            if ((c == ')' || c == ']' || c == '}') && open_brackets_ > 0) --open_brackets_;
            string_start_ = statement_.size();
        }
    }
}

/// `surface("name")`, or `surface("name", "catalog id")`.
void StatementReader::choose_surface(std::string_view line) {
    const std::string text = "call = " + std::string(line);
    const lang::Written written = *lang::Parser(text, setup_.limits).next();
    const Value& id = written.term.part(0).value;
    if (written.fault || written.is_unfinished || written.term.part(0).kind != lang::Term::Kind::literal ||
        !id.is_string()) {
        return sink_.reject(Rejection::Cause::unreadable,
                            {{.message = "Write surface(\"name\") on a line of its own.", .line = line_number_}});
    }
    surface_id_ = id.string();
    catalog_id_ = written.term.part(1).value.string();
}

void StatementReader::offer_prefix() {
    const bool has_closed = open_brackets_ == 0 && quote_ == 0 && last_sign_ == ')' && comment_ == Comment::none &&
                            statement_.find(')', offered_) != npos && statement_.size() < 16 * telling_length;
    if (!has_closed && !has_grown_enough(statement_.size(), offered_)) return;
    const std::string_view text = statement_;
    // A part of an address is a wrong one.
    if (quote_ != 0 && showable_part(text.substr(string_start_)).empty()) return;
    // Only the whole statement is rejected, so that what is said of it does not depend on where it was cut.
    if (!offer(text.substr(0, text.size() - unfinished_utf8_length(text))).empty()) was_prefix_refused_ = true;
}

Problems StatementReader::offer(std::string_view text) {
    if (trimmed(text.substr(std::min(offered_, text.size()))).empty()) return {};
    offered_ = text.size();
    const Surface* surface = sink_.find(surface_id_);
    const auto send = [&](const char* kind, const char* key, const Value& value) {
        const Value body = Value::object({{"surfaceId", surface_id_}, {key, value}});
        const Dialect dialect = surface != nullptr ? surface->dialect : setup_.dialect;
        const Value message = Value::object({{"version", name_of(dialect)}, {kind, body}});
        return sink_.offer({&message, 1}, statement_line_);
    };
    if (surface == nullptr) {
        const std::string& id = catalog_id_.empty() ? setup_.catalogs[0].id(setup_.dialect) : catalog_id_;
        if (Problems problems = send("createSurface", "catalogId", id); !problems.empty()) return problems;
    }
    return send("updateComponents", "components", Value::array({trimmed(text)}));
}

void StatementReader::end_statement() {
    if (std::exchange(was_prefix_refused_, false)) offered_ = 0;
    if (const std::size_t limit = setup_.limits.message_bytes; statement_.size() > limit) {
        const Error problem = detail::limit_error("The statement is too long", "message_bytes", limit);
        sink_.reject(Rejection::Cause::unreadable,
                     {{.code = problem.code, .message = problem.message, .line = statement_line_}});
    } else if (Problems problems = offer(statement_); !problems.empty()) {
        sink_.reject(Rejection::Cause::invalid, std::move(problems));
    }
    statement_.clear();
    offered_ = open_brackets_ = 0;
    quote_ = last_sign_ = 0;
    is_escaped_ = is_offered_whole_ = false;
    comment_ = Comment::none;
}

void StatementReader::begin_block() {
    callbacks_.begin_block();
    is_in_block_ = true;
}

void StatementReader::end_block() {
    if (!std::exchange(is_in_block_, false)) return;
    end_statement();
    fence_ = Fence::none;
    sink_.end_block();
}

}  // namespace ima2ui::agent
