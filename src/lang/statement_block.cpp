#include "src/lang/statement_block.hpp"

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/framing/markup.hpp"
#include "protocol/framing/partial_text.hpp"
#include "src/lang/parser.hpp"
#include "src/lang/program.hpp"
#include "src/lang/stored_values.hpp"

namespace ima2ui::lang {
namespace {

using detail::LineStart;
using detail::Problems;
using detail::RejectionCause;

/// A statement as far as it has come, and where its end stands in the syntax.
struct OpenStatement {
    enum class Comment : std::uint8_t { none, line, block };

    std::string text;
    std::size_t line = 0;
    std::size_t open_brackets = 0;
    /// The quote of the string that it ends in, and where the string's text starts.
    char quote = 0;
    std::size_t string_start = 0;
    bool is_escaped = false;
    Comment comment = Comment::none;
    /// The last character outside strings and comments that was not white space.
    char last_sign = 0;

    /// It is `surface(…)`.
    bool is_heading = false;
    /// Its name has a statement already, which stays on show until this one is whole.
    bool is_replacement = false;
    /// How much of it has been offered.
    std::size_t offered = 0;
    bool was_prefix_refused = false;
    /// Once a part of it has been shown: the statement that puts back what its name stood for.
    std::string undo;
    /// It has a stray line, or follows one. The language judges such a line by the patch that comes next, which must
    /// not depend on the cuts.
    bool is_offered_whole = false;

    bool is_in_text() const { return quote != 0 || comment == Comment::block; }
    bool needs_more() const {
        return is_in_text() || open_brackets > 0 || std::string_view("=?:+-*/&|").find(last_sign) != detail::npos;
    }

    void add(char c, std::size_t most_bytes) {
        const char before = text.empty() ? ' ' : text.back();
        if (text.size() > most_bytes) text.pop_back();
        text += c;
        if (comment != Comment::none) {
            if (comment == Comment::line ? c == '\n' : c == '/' && before == '*') comment = Comment::none;
        } else if (quote != 0) {
            if (!is_escaped && c == quote) quote = 0;
            is_escaped = !is_escaped && c == '\\';
        } else if (c == '#' || ((c == '/' || c == '*') && before == '/' && last_sign == '/')) {
            comment = c == '*' ? Comment::block : Comment::line;
            if (c != '#') last_sign = 0;
        } else if (!detail::is_space(c)) {
            last_sign = c;
            // The apostrophe of "isn't" opens no string.
            if (c == '"' || (c == '\'' && !detail::is_identifier_part(before))) quote = c;
            if (c == '(' || c == '[' || c == '{') ++open_brackets;
            if ((c == ')' || c == ']' || c == '}') && open_brackets > 0) --open_brackets;
            string_start = text.size();
        }
    }
};

template <typename Test>
bool has_member(const Value& object, const Test& test) {
    for (const auto& member : object.members()) {
        if (test(member)) return true;
    }
    return false;
}

class StatementBlock final : public detail::BlockReader {
public:
    StatementBlock(const detail::ReplySetup& setup, detail::ReplySink& sink, const detail::Pace& pace, std::size_t line)
        : setup_(setup), sink_(sink), pace_(pace), line_(line) {}

    void read(std::string_view& input) override {
        for (; !input.empty(); input.remove_prefix(1)) {
            if ((input[0] == '<' || input[0] == '`') && !statement_.is_in_text()) return;
            take(input[0]);
        }
    }

    void read_stray(char c) override { take(c); }
    bool is_within_statement() const override { return statement_.needs_more(); }

    void pause() override {
        if (statement_.is_offered_whole || statement_.is_heading) return;
        // So that looking for its end costs little.
        constexpr std::size_t longest_checked = 4096;
        const std::string_view text = statement_.text;
        const bool has_closed = !statement_.needs_more() && statement_.last_sign == ')' &&
                                statement_.comment == OpenStatement::Comment::none &&
                                text.find(')', statement_.offered) != detail::npos && text.size() < longest_checked;
        const bool shows_prefix = !pace_.progressive_keys.empty() && !statement_.is_replacement &&
                                  detail::has_grown_enough(text.size(), statement_.offered);
        if (!has_closed && !shows_prefix) return;
        // A part of an address is a wrong one.
        if (statement_.quote != 0 && detail::showable_part(text.substr(statement_.string_start)).empty()) return;
        std::string undo = statement_.undo.empty() ? earlier_statement() : std::string();
        // Only the whole statement is rejected, so that what is said of it does not depend on where it was cut.
        if (offer(text.substr(0, text.size() - detail::unfinished_utf8_length(text))).empty()) {
            if (!undo.empty()) statement_.undo = std::move(undo);
        } else {
            statement_.was_prefix_refused = true;
        }
    }

    void skip_to(std::size_t line) override {
        finish(Ending::closed);
        line_ = line;
    }

    void finish(Ending /*ending*/) override {
        if (route_ == Route::undecided && !line_start_.empty()) route_line(detail::line_start_at({line_start_, true}));
        end_statement();
        route_ = Route::undecided;
    }

    bool restore(const Value& context, std::size_t line, Company company) override {
        const Value data = stored_values_.data_of(context);
        if (!data.is_defined() || sink_.find(surface_id_) == nullptr) return false;
        const auto send = [&](const char* kind, const Value& details) {
            sink_.offer_or_reject(message(kind, details), line);
        };
        const auto write = [&](const std::string& path, const Value& value) {
            send("updateDataModel", Value::object({{"path", path}, {"value", value}}));
        };
        const auto is_null = [](const auto& member) { return member.value.is_null(); };
        const auto clears_default = [&](const auto& member) {
            return is_null(member) && !stored_values_.starts_as_null(member.key.string());
        };
        // A null that is written to a path removes what is there, so only a whole data model can say that the user has
        // cleared a state. Where that could erase something, the state's default is made null instead.
        const bool has_no_data = std::exchange(created_id_, {}) == surface_id_ && company == Company::alone;
        if (has_no_data && has_member(data, clears_default)) {
            write("/", data);
            return true;
        }
        for (const auto& member : data.members()) {
            const auto& [key, value] = member;
            if (key == "") continue;
            if (clears_default(member) && StoredValues::is_state(context, key.string()))
                send("updateComponents", Value::object({{"components", Value::array({"$" + key.text() + " = null"})}}));
            if (!StoredValues::is_form(context, key.string()) || has_member(value, is_null)) {
                write((Pointer() / key).text(), value);
                continue;
            }
            for (const auto& [field, held] : value.members()) write((Pointer() / key / field).text(), held);
        }
        return true;
    }

private:
    /// Where the current line goes.
    enum class Route : std::uint8_t { undecided, statement, nowhere };

    void take(char c) {
        if (route_ == Route::statement) statement_.add(c, setup_.limits.message_bytes);
        if (route_ == Route::undecided) {
            line_start_ += c;
            const LineStart start = detail::line_start_at({line_start_, c == '\n'});
            if (start.kind != LineStart::Kind::undecided) route_line(start);
        }
        if (c != '\n') return;
        if (statement_.is_heading) end_statement();
        ++line_;
        if (!statement_.is_in_text()) route_ = Route::undecided;
    }

    void route_line(const LineStart& start) {
        const bool is_indented = start.content.size() < line_start_.size();
        const bool is_heading = start.kind == LineStart::Kind::call && start.name == "surface";
        route_ = Route::statement;
        if (is_heading ||
            (start.kind == LineStart::Kind::assignment && (statement_.open_brackets == 0 || !is_indented))) {
            end_statement();
            statement_.is_heading = is_heading;
        } else if (statement_.text.empty() || !(statement_.needs_more() || start.continues())) {
            const bool is_comment = start.kind == LineStart::Kind::comment;
            if (start.kind == LineStart::Kind::blank || (is_comment && (start.name == "#" || start.name == "//"))) {
                route_ = Route::nowhere;
            } else if (start.name != "/*") {
                // The language says what is wrong with a stray line, and skips it with its quotes and brackets.
                statement_.comment = OpenStatement::Comment::line;
                statement_.is_offered_whole = true;
            }
        }
        if (route_ == Route::statement && statement_.text.empty()) begin_statement(start.name);
        for (const char c : std::exchange(line_start_, {})) {
            if (route_ == Route::statement) statement_.add(c, setup_.limits.message_bytes);
        }
    }

    void begin_statement(std::string_view name) {
        statement_.line = line_;
        const Surface* surface = sink_.find(surface_id_);
        statement_.is_replacement = surface != nullptr && surface->statements[name].is_defined();
        if (surface != nullptr && surface->program[member::latest_tail].is_defined())
            statement_.is_offered_whole = true;
    }

    void end_statement() {
        if (statement_.was_prefix_refused) statement_.offered = 0;
        if (const std::size_t limit = setup_.limits.message_bytes; statement_.text.size() > limit) {
            const Error problem = detail::limit_error("The statement is too long", "message_bytes", limit);
            withdraw_shown_part();
            sink_.reject(RejectionCause::unreadable,
                         {{.code = problem.code, .message = problem.message, .line = statement_.line}});
        } else if (statement_.is_heading) {
            choose_surface();
        } else if (Problems problems = offer(statement_.text); !problems.empty()) {
            withdraw_shown_part();
            sink_.reject(RejectionCause::invalid, std::move(problems));
        } else {
            stored_values_.note_statement(statement_.text, setup_.limits);
        }
        statement_ = {};
    }

    /// Of the open statement's name. Empty if it has none.
    std::string earlier_statement() const {
        const LineStart start = detail::line_start_at({statement_.text, true});
        if (start.kind != LineStart::Kind::assignment) return {};
        const Surface* surface = sink_.find(surface_id_);
        const std::string earlier = surface != nullptr ? surface->statements[start.name].text() : "";
        return earlier.empty() ? std::string(start.name) + " = null" : earlier;
    }

    void withdraw_shown_part() {
        statement_.offered = 0;
        std::ignore = offer(statement_.undo);
    }

    /// `surface("name")`, or `surface("name", "catalog id")`.
    void choose_surface() {
        const std::string text = "call = " + statement_.text;
        const ParsedStatement written = *Parser(text, setup_.limits).next();
        const Value& id = written.term.part(0).value;
        if (written.fault || written.is_unfinished || written.term.part(0).kind != Term::Kind::literal ||
            !id.is_string()) {
            return sink_.reject(
                RejectionCause::unreadable,
                {{.message = "Write surface(\"name\") on a line of its own.", .line = statement_.line}});
        }
        surface_id_ = id.string();
        catalog_id_ = written.term.part(1).value.string();
    }

    Problems offer(std::string_view text) {
        if (detail::trimmed(text.substr(std::min(statement_.offered, text.size()))).empty()) return {};
        statement_.offered = text.size();
        const auto send = [&](const char* kind, const char* key, const Value& value) {
            const Value sent = message(kind, Value::object({{key, value}}));
            return sink_.offer({&sent, 1}, statement_.line);
        };
        if (sink_.find(surface_id_) == nullptr) {
            const std::string& library_id = setup_.statement_catalogs[0].id(dialect());
            Problems problems = send("createSurface", "catalogId", catalog_id_.empty() ? library_id : catalog_id_);
            if (!problems.empty()) return problems;
            created_id_ = surface_id_;
        }
        return send("updateComponents", "components", Value::array({detail::trimmed(text)}));
    }

    Dialect dialect() const {
        const Surface* surface = sink_.find(surface_id_);
        return surface != nullptr ? surface->dialect : setup_.dialect_for(setup_.statement_catalogs[0]);
    }

    Value message(const char* kind, const Value& details) const {
        Value body = Value::object({{"surfaceId", surface_id_}});
        for (const auto& [key, value] : details.members()) body.set(key, value);
        return Value::object({{"version", name_of(dialect())}, {kind, body}});
    }

    const detail::ReplySetup& setup_;
    detail::ReplySink& sink_;
    const detail::Pace& pace_;
    std::size_t line_;
    Route route_ = Route::undecided;
    /// Until its route is known.
    std::string line_start_;
    OpenStatement statement_;
    std::string surface_id_{detail::default_statement_surface};
    std::string catalog_id_;
    /// The latest surface that this reply has created, until a context has filled it.
    std::string created_id_;
    StoredValues stored_values_;
};

}  // namespace

std::unique_ptr<detail::BlockReader> read_statement_block(const detail::ReplySetup& setup, detail::ReplySink& sink,
                                                          const detail::Pace& pace, std::size_t line) {
    return std::make_unique<StatementBlock>(setup, sink, pace, line);
}

}  // namespace ima2ui::lang
