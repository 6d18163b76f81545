#include "protocol/framing/statement_probe.hpp"

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {
namespace {

/// Null if none has it.
const ComponentDefinition* component_in(const std::vector<CatalogDefinition>& catalogs, std::string_view name) {
    for (const CatalogDefinition& catalog : catalogs) {
        if (const ComponentDefinition* component = catalog.find_component(name)) return component;
    }
    return nullptr;
}

bool starts_with_list(const ComponentDefinition& component) {
    return !component.properties.empty() && component.properties[0].type == Type::children;
}

}  // namespace

StatementProbe::Verdict StatementProbe::examine(std::string_view text, bool is_at_end) {
    is_at_end = is_at_end || text.size() >= setup_.limits.message_bytes;
    text = text.substr(0, setup_.limits.message_bytes);
    Progress progress = Progress::go_on;
    while (progress == Progress::go_on && !(is_code_ && notation_)) {
        const Lookahead ahead(text.substr(at_), is_at_end);
        if (ahead.text.empty()) {
            if (is_at_end) end_line();
            progress = is_at_end ? Progress::stop : Progress::wait;
        } else if (!closer_.empty()) {
            progress = read_quoted(ahead);
        } else {
            progress = is_at_line_start_ ? read_line_start(ahead) : read_token(ahead);
        }
    }
    if (progress == Progress::wait) return Verdict::undecided;
    return is_code_ ? Verdict::code : Verdict::prose;
}

StatementProbe::Progress StatementProbe::read_line_start(Lookahead ahead) {
    using StartKind = LineStart::Kind;
    const LineStart line = line_start_at(ahead);
    if (line.kind == StartKind::undecided) return Progress::wait;
    line_start_ = at_;
    is_at_line_start_ = false;
    if (line.kind == StartKind::assignment && open_brackets_ == 0) {
        const bool is_path = line.name.starts_with("$/") || line.name.starts_with("$\"");
        if (is_path || (line.name[0] == '$' && setup_.open_statements != nullptr)) {
            see(Sign::own_syntax);
            tell(is_path ? Notation::express : Notation::statements);
        }
        has_root_ = has_root_ || line.name == "root";
        if (has_root_ && has_component_) see(Sign::root_and_component);
        has_statement_ = is_at_value_start_ = expects_operand_ = true;
        at_ += ahead.text.find('=', ahead.text.size() - line.content.size() + line.name.size()) + 1;
        return Progress::go_on;
    }
    const bool is_command =
        line.kind == StartKind::call && (is_code_ || line.name == "surface" || line.name == "deleteSurface");
    const bool goes_on = open_brackets_ > 0 || expects_operand_ || (has_statement_ && line.continues());
    expects_operand_ = expects_operand_ || is_command;
    const bool belongs = is_command || goes_on || line.kind == StartKind::blank || line.kind == StartKind::comment ||
                         line.content.find_first_of("<`") == 0;
    return belongs || needed_ == Sign::none ? Progress::go_on : Progress::stop;
}

StatementProbe::Progress StatementProbe::read_token(Lookahead ahead) {
    const char c = ahead.text[0];
    if (c == '<' || c == '`') return read_markup(ahead);
    for (const std::string_view start : {std::string_view("//"), {"/*"}, {"-- "}, {"\"\"\""}, no_break_space}) {
        const Lookahead::Match match = ahead.starts_with(start);
        if (match == Lookahead::Match::undecided) return Progress::wait;
        if (match == Lookahead::Match::no) continue;
        at_ += start.size();
        if (start != no_break_space) closer_ = c == '"' ? start : start == "/*" ? "*/" : "\n";
        return c == '"' ? read_operand() : Progress::go_on;
    }
    if (is_at_value_start_ && std::string_view("\"[{$@").find(c) != npos) see(Sign::plain_value);
    if (is_identifier_part(c) || c == '$' || c == '@') return read_word(ahead);
    ++at_;
    if (c == '\n') end_line();
    if (c == '#') closer_ = "\n";
    if (is_space(c) || c == '#') return Progress::go_on;
    if (c == '"' || c == '\'') {
        closer_ = c == '"' ? "\"" : "'";
        return read_operand();
    }
    const bool closes = c == ')' || c == ']' || c == '}';
    if (c == '(' || c == '[' || c == '{') ++open_brackets_;
    if (closes && open_brackets_ > 0) --open_brackets_;
    expects_operand_ = !closes && c != ';';
    is_at_value_start_ = false;
    return Progress::go_on;
}

StatementProbe::Progress StatementProbe::read_markup(Lookahead ahead) {
    const Tag tag = tag_at(ahead);
    const Lookahead::Match fence = ahead.starts_with("```");
    if (tag.kind == Tag::Kind::undecided || fence == Lookahead::Match::undecided) return Progress::wait;
    if (tag.kind == Tag::Kind::none && fence == Lookahead::Match::no) {
        const bool compares = ahead.text[0] == '<' && at_ > line_start_;
        expects_operand_ = true;
        ++at_;
        return compares || needed_ == Sign::none ? Progress::go_on : Progress::stop;
    }
    end_line();
    // Only the opening tag is missing.
    if (tag.is_of_block() && tag.is_closing && whole_length_ > 0) is_code_ = true;
    return Progress::stop;
}

StatementProbe::Progress StatementProbe::read_word(Lookahead ahead) {
    const std::string_view text = ahead.text;
    std::size_t end = 1;
    while (end < text.size() && is_identifier_part(text[end]) && !text.substr(end).starts_with(no_break_space)) ++end;
    if (ahead.awaits(end)) return Progress::wait;
    const std::string_view word = text.substr(0, end);
    const std::string_view rest = text.substr(end);
    if (rest.starts_with('(')) {
        const std::size_t first = text.find_first_not_of(" \t\n", end + 1);
        if (ahead.awaits(first)) return Progress::wait;
        read_call(word, text.substr(std::min(first, text.size())));
    }
    if (is_at_value_start_ && (word == "null" || rest.starts_with('('))) see(Sign::plain_value);
    if (word == "$" && rest.starts_with('/')) tell(Notation::express);
    at_ += end;
    // As in r"raw" and $"/a path", the string that follows is the operand.
    return rest.starts_with('"') ? Progress::go_on : read_operand();
}

/// Two operands in a row are words of a sentence.
StatementProbe::Progress StatementProbe::read_operand() {
    is_at_value_start_ = false;
    return std::exchange(expects_operand_, false) || is_code_ ? Progress::go_on : Progress::stop;
}

void StatementProbe::read_call(std::string_view name, std::string_view arguments) {
    has_call_ = true;
    const ComponentDefinition* in_express = component_in(setup_.catalogs, name);
    const ComponentDefinition* in_statements = component_in(setup_.statement_catalogs, name);
    const bool is_command = name == "surface" || name == "deleteSurface";
    if (is_command && (arguments.starts_with('"') || arguments.starts_with("surfaceId"))) see(Sign::own_syntax);
    if (in_express != nullptr || in_statements != nullptr) has_component_ = true;
    // As in Python's `root = Tk()`. A root of ours has something in it.
    if (!has_component_ && arguments.starts_with(')')) has_root_ = false;
    if (has_component_ || (has_root_ && is_upper(name[0]))) see(Sign::component);
    if (has_component_ && has_root_) see(Sign::root_and_component);

    const bool is_builtin = name.size() > 1 && name[0] == '@' && is_upper(name[1]);
    // A Card takes a list in the one, and one child in the other.
    const bool is_card_of_list = name == "Card" && arguments.starts_with('[') && in_statements != nullptr &&
                                 starts_with_list(*in_statements) && in_express != nullptr &&
                                 !starts_with_list(*in_express);
    if (name == "Event" || name == "_template" || name == "deleteSurface" || (in_express && !in_statements)) {
        tell(Notation::express);
    } else if (is_builtin || name == "Query" || name == "Mutation" || name == "Action" || is_card_of_list ||
               (in_statements && !in_express)) {
        if (setup_.open_statements == nullptr) return;
        see(Sign::own_syntax);
        tell(Notation::statements);
    }
}

StatementProbe::Progress StatementProbe::read_quoted(Lookahead ahead) {
    const Lookahead::Match match = ahead.starts_with(closer_);
    const bool escapes = ahead.text[0] == '\\' && closer_ != "\n" && closer_ != "*/";
    if (match == Lookahead::Match::undecided || (escapes && ahead.awaits(1))) return Progress::wait;
    if (ahead.text[0] == '\n' && closer_.size() == 1) {
        const bool is_unclosed_string = std::exchange(closer_, {}) != "\n";
        return is_unclosed_string && !is_code_ ? Progress::stop : Progress::go_on;
    }
    // Or else each line of a comment that never ends would be the start of another look to the end.
    if (ahead.text[0] == '\n') line_start_ = at_;
    at_ += match == Lookahead::Match::yes ? std::exchange(closer_, {}).size()
                                          : std::min<std::size_t>(escapes ? 2 : 1, ahead.text.size());
    return Progress::go_on;
}

void StatementProbe::end_line() {
    is_at_line_start_ = true;
    if (!has_statement_ || open_brackets_ > 0 || expects_operand_ || (!closer_.empty() && closer_ != "\n")) return;
    whole_length_ = at_;
    see(Sign::whole_statement);
}

}  // namespace ima2ui::detail
