#include "protocol/base/secret_texts.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui::detail {
namespace {

constexpr std::size_t shortest_distinct = 4;
constexpr std::size_t shortest_unmistakable = 8;

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
}

/// What a stream would not replay without. A password that is spelled like an id leaves the id alone.
bool is_structural_key(std::string_view key) {
    return is_one_of(key, {"version",   "surfaceId",   "catalogId", "@catalogId", "catalog",           "id",
                           "component", "componentId", "root",      "child",      "trigger",           "content",
                           "path",      "@path",       "call",      "@call",      "variant",           "textFieldType",
                           "type",      "key",         "dialect",   "format",     "sourceComponentId", "functionCallId",
                           "code",      "timestamp"});
}

bool is_word_byte(char c) { return is_letter(c) || is_digit(c); }

/// Where the string that opens at `start` closes, or the end of the text.
std::size_t end_of_literal(std::string_view text, std::size_t start) {
    std::size_t at = start + 1;
    while (at < text.size() && text[at] != text[start]) at += text[at] == '\\' ? 2 : 1;
    return std::min(at, text.size());
}

/// Statements have JSON's escapes and `\'`. Any other stays as it is written.
Value read_literal(std::string_view content) {
    std::string json = "\"";
    for (std::size_t at = 0; at < content.size(); ++at) {
        const std::string_view next = content.substr(at + 1, 1);
        if (content[at] == '\\' && next == "'") continue;
        if (content[at] == '\\' && next.find_first_of("\"\\/bfnrtu") == 0) {
            json += content.substr(at++, 2);
        } else if (is_ascii(content[at])) {
            const std::string quoted = Value(content.substr(at, 1)).json();
            json += quoted.substr(1, quoted.size() - 2);
        } else {
            json += content[at];
        }
    }
    const Result<Value> read = parse_json(json + '"');
    return read ? *read : Value(content.substr(0, content.rfind('\\')));
}

}  // namespace

std::string with_literals_replaced(std::string_view statements,
                                   const std::function<Value(const StatementLiteral&)>& replace) {
    std::string result;
    for (std::size_t at = 0; at < statements.size();) {
        const std::string_view rest = statements.substr(at);
        std::size_t length = 1;
        StatementLiteral literal;
        if (rest[0] == '"' || rest[0] == '\'') {
            const std::size_t end = end_of_literal(rest, 0);
            literal = {read_literal(rest.substr(1, end - 1)), end == rest.size()};
            length = std::min(end + 1, rest.size());
        } else if (rest[0] == '#' || rest.starts_with("//")) {
            length = std::min(rest.find('\n'), rest.size());
        } else if (rest.starts_with("/*")) {
            length = std::min(rest.find("*/"), rest.size());
        } else if (is_identifier_part(rest[0])) {
            const bool is_number = is_digit(rest[0]);
            while (length < rest.size() && (is_identifier_part(rest[length]) || (is_number && rest[length] == '.')))
                ++length;
            const Result<Value> number = is_number ? parse_json(rest.substr(0, length)) : Result<Value>(Value());
            if (number) literal = {*number, length == rest.size()};
        }
        const Value replacement = literal.value.is_defined() ? replace(literal) : Value();
        if (replacement == literal.value) {
            result += rest.substr(0, length);
        } else {
            result += replacement.json();
        }
        at += length;
    }
    return result;
}

void SecretTexts::add(const Value& secret) {
    for (const Value& item : secret.items()) add(item);
    for (const auto& member : secret.members()) add(member.value);
    if (!secret.is_number() && secret.string().empty()) return;
    const std::string text = secret.text();
    // JSON within a text still has its escapes, and an error quotes only the start of a long text.
    const std::string escaped = Value(text).json();
    const std::string quoted = quote(text);
    for (const std::string& form : {text, escaped.substr(1, escaped.size() - 2), quoted.substr(1, quoted.size() - 2)}) {
        lengths_.insert(form.size());
        texts_.insert(form);
    }
}

void SecretTexts::add_all(const SecretTexts& others) {
    texts_.insert(others.texts_.begin(), others.texts_.end());
    lengths_.insert(others.lengths_.begin(), others.lengths_.end());
}

Value SecretTexts::list() const {
    Value all = Value::array();
    for (const std::string& text : texts_) all.push(text);
    return all;
}

void SecretTexts::add_listed(const Value& list) {
    for (const Value& text : list.items()) {
        if (!text.string().empty()) lengths_.insert(texts_.insert(text.text()).first->size());
    }
}

std::size_t SecretTexts::match_at(std::string_view text, std::size_t at, Search search) const {
    const bool is_cautious = search == Search::cautious;
    for (const std::size_t length : lengths_) {
        if (is_cautious && length < shortest_distinct) break;
        const std::size_t end = at + length;
        if (end > text.size() || !contains(text.substr(at, length))) continue;
        const bool is_word =
            (at == 0 || !is_word_byte(text[at - 1])) && (end == text.size() || !is_word_byte(text[end]));
        if (is_word || length >= (is_cautious ? shortest_unmistakable : shortest_distinct)) return length;
    }
    return 0;
}

bool SecretTexts::is_start_of_one(std::string_view text) const {
    const auto next = texts_.lower_bound(text);
    return !text.empty() && next != texts_.end() && next->starts_with(text);
}

std::string SecretTexts::masked_text(std::string_view text, Search search) const {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        // A secret of asterisks would make each mask longer.
        const std::size_t length =
            text.substr(at).starts_with(secret_mask) ? secret_mask.size() : match_at(text, at, search);
        result += length > 0 ? secret_mask : text.substr(at, 1);
        at += std::max<std::size_t>(length, 1);
    }
    return result;
}

Value SecretTexts::masked_scalar(const Value& value, Search search, Part part) const {
    if (value.is_number())
        return part != Part::code && search == Search::thorough && contains(value.text()) ? Value(secret_mask) : value;
    const std::string_view text = value.string();
    if (part == Part::code && contains(text)) {
        // It may be a keyword that happens to be spelled so.
        return search == Search::thorough || text.size() >= shortest_unmistakable ? Value(secret_mask) : value;
    }
    const std::string result = masked_text(text, search);
    return result == text ? value : Value(result);
}

Value SecretTexts::masked_member(const Value& object, std::string_view key, Search search, Part part) const {
    const Value& member = object[key];
    const bool is_binding = member.size() == 1 && (member["path"].is_string() || member["@path"].is_string());
    if (part == Part::data_in_code && is_binding && !contains((*member.members().begin()).value.string()))
        return member;
    if (part != Part::code) return masked(member, search, part);
    if (key == "children" || (member.size() == 0 && is_structural_key(key))) return member;
    if (is_one_of(key, {"components", "statements"}) && member[0].is_string()) {
        Value statements = Value::array();
        for (const Value& entry : member.items())
            statements.push(entry.is_string() ? Value(masked_statements(entry.string(), search)) : entry);
        return statements;
    }
    const bool is_data = is_one_of(key, {"dataModel", "viewState", "secrets", "results", "valueNumber"}) ||
                         (key == "value" && !object["component"].is_defined() && !is_binding);
    if (is_data) return masked(member, search, Part::data);
    const bool holds_data = is_one_of(key, {"context", "args"}) && member.is_object();
    return masked(member, search, holds_data ? Part::data_in_code : Part::code);
}

Value SecretTexts::masked(const Value& value, Search search, Part part) const {
    if (value.is_string() || value.is_number()) return masked_scalar(value, search, part);
    Value result = value;
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) {
        if (Value item = masked(value[i], search, part); !item.same(value[i])) result.edit(i) = std::move(item);
    }
    for (const auto& [key, member] : value.members()) {
        if (Value changed = masked_member(value, key.string(), search, part); !changed.same(member))
            result.set(key, std::move(changed));
    }
    return result;
}

Value SecretTexts::masked_data(const Value& data, Search search) const {
    return empty() ? data : masked(data, search, Part::data);
}

Value SecretTexts::masked_message(const Value& message, Search search) const {
    return empty() ? message : masked(message, search, Part::code);
}

std::string SecretTexts::masked_statements(std::string_view statements, Search search) const {
    return with_literals_replaced(statements, [&](const StatementLiteral& literal) {
        // Without these the field would show its text.
        if (literal.value == "password" || literal.value == "obscured") return literal.value;
        if (search == Search::thorough && literal.is_unfinished && is_start_of_one(literal.value.text()))
            return Value(secret_mask);
        return masked_scalar(literal.value, search, literal.value.is_number() ? Part::data : Part::code);
    });
}

}  // namespace ima2ui::detail
