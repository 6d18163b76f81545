#include "protocol/base/pointer.hpp"

#include <charconv>
#include <limits>

#include "protocol/base/report.hpp"

namespace ima2ui::detail {
namespace {

Value unescaped(std::string_view segment) {
    if (segment.find('~') == std::string_view::npos) return segment;
    std::string plain;
    for (std::size_t i = 0; i < segment.size(); ++i) {
        const std::string_view pair = segment.substr(i, 2);
        plain += pair == "~1" ? '/' : segment[i];
        if (pair == "~0" || pair == "~1") ++i;
    }
    return plain;
}

std::string prefix_text(const Pointer& pointer, std::size_t segments) {
    std::string text;
    for (std::size_t i = 0; i < segments; ++i) append_segment(text, pointer[i]);
    return text.empty() ? "/" : text;
}

Value& edit_child(Value& container, std::string_view segment) {
    const auto index = container.is_object() ? std::nullopt : array_index(segment);
    return index ? container.edit(*index) : container.edit(segment);
}

}  // namespace

Pointer::Pointer(std::string_view text) : relative_(!text.starts_with('/')) {
    if (text == ".") return;
    if (text.starts_with("./")) text.remove_prefix(2);
    while (!text.empty()) {
        const std::string_view segment = text.substr(0, text.find('/'));
        if (!segment.empty()) segments_.push(unescaped(segment));
        text.remove_prefix(std::min(text.size(), segment.size() + 1));
    }
}

Pointer Pointer::operator/(const Value& segment) const {
    Pointer longer = *this;
    longer.segments_.push(segment);
    return longer;
}

Pointer Pointer::operator/(const Pointer& tail) const {
    Pointer longer = *this;
    for (const Value& segment : tail.segments_.items()) longer.segments_.push(segment);
    return longer;
}

bool Pointer::starts_with(const Pointer& prefix) const {
    for (std::size_t i = 0; i < prefix.size(); ++i) {
        if (segments_[i] != prefix.segments_[i]) return false;
    }
    return true;
}

std::string Pointer::text() const { return prefix_text(*this, size()).substr(relative_ ? 1 : 0); }

void append_segment(std::string& pointer, std::string_view segment) {
    pointer += '/';
    for (const char c : segment) {
        if (c == '~' || c == '/') {
            pointer += c == '~' ? "~0" : "~1";
        } else {
            pointer += c;
        }
    }
}

bool has_valid_escapes(std::string_view pointer) {
    for (auto at = pointer.find('~'); at != std::string_view::npos; at = pointer.find('~', at + 1)) {
        if (pointer.substr(at, 2) != "~0" && pointer.substr(at, 2) != "~1") return false;
    }
    return true;
}

std::string invalid_escape_message(std::string_view pointer) {
    return "The path " + quote(pointer) + " has a stray '~'. Write '~0' for a tilde and '~1' for a slash.";
}

std::optional<std::string> forbidden_key_message(const Pointer& pointer) {
    for (std::size_t i = 0; i < pointer.size(); ++i) {
        if (pointer[i] == "__proto__" || pointer[i] == "constructor" || pointer[i] == "prototype")
            return "Other renderers refuse a path with the key " + quote(pointer[i]) + ". Rename it.";
    }
    return std::nullopt;
}

std::optional<std::size_t> array_index(std::string_view segment) {
    if (segment.empty() || (segment.size() > 1 && segment[0] == '0')) return std::nullopt;
    std::size_t index = 0;
    const char* end = segment.data() + segment.size();
    const auto [stop, problem] = std::from_chars(segment.data(), end, index);
    if (stop != end) return std::nullopt;
    return problem == std::errc() ? index : std::numeric_limits<std::size_t>::max();
}

const Value& child_at(const Value& container, std::string_view segment) {
    if (!container.is_array()) return container[segment];
    return container[array_index(segment).value_or(container.size())];
}

const Value& read(const Value& root, const Pointer& pointer) {
    const Value* node = &root;
    for (std::size_t i = 0; i < pointer.size(); ++i) node = &child_at(*node, pointer[i]);
    return *node;
}

std::optional<Error> find_obstacle(const Value& root, const Pointer& pointer, const Limits& limits) {
    if (pointer.size() > limits.json_depth) {
        return limit_error("The path has too many segments", "json_depth", limits.json_depth);
    }
    const Value* node = &root;
    std::size_t padding_left = limits.array_padding;
    for (std::size_t i = 0; i < pointer.size(); node = &child_at(*node, pointer[i++])) {
        if (node->is_object()) continue;
        const auto refusal = [&](const std::string& reason) {
            return Error{Code::data_error, "Cannot write to " + quote(pointer.text()) + ": " +
                                               quote(prefix_text(pointer, i)) + " holds " + reason};
        };
        const auto index = array_index(pointer[i]);
        if (!node->is_array() && !node->is_nothing()) {
            return refusal(describe(*node) + ". Replace that with an object first.");
        }
        if (node->is_array() && !index) {
            return refusal("an array. Name an index; " + std::to_string(node->size()) + " appends.");
        }
        if (!index || *index <= node->size()) continue;
        if (*index - node->size() > padding_left) {
            return limit_error("Index " + abridged(pointer[i]) + " is too far past the end of an array of " +
                                   std::to_string(node->size()),
                               "array_padding", limits.array_padding);
        }
        padding_left -= *index - node->size();
    }
    return std::nullopt;
}

std::optional<Error> write(Value& root, const Pointer& pointer, Value value, const Limits& limits) {
    if (pointer.size() == 0) {
        root = value.is_nothing() ? Value::object() : std::move(value);
        return std::nullopt;
    }
    if (!value.is_defined()) {
        if (!read(root, pointer).is_defined()) return std::nullopt;
    } else if (auto obstacle = find_obstacle(root, pointer, limits)) {
        return obstacle;
    }
    Value* parent = &root;
    const std::size_t last = pointer.size() - 1;
    for (std::size_t i = 0; i < last; ++i) parent = &edit_child(*parent, pointer[i]);
    if (parent->is_object()) {
        parent->set(pointer[last], std::move(value));
    } else {
        edit_child(*parent, pointer[last]) = std::move(value);
    }
    return std::nullopt;
}

}  // namespace ima2ui::detail
