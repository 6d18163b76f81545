#include "protocol/base/json_patch.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/pointer.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui::detail {
namespace {

/// Not a `Pointer`, which reads "/" as the whole document. Here it is the member "".
using PatchPath = std::vector<std::string>;

std::optional<PatchPath> patch_path(const Value& pointer) {
    std::string_view rest = pointer.string();
    if (!pointer.is_string() || (!rest.empty() && rest[0] != '/') || !has_valid_escapes(rest)) return std::nullopt;
    PatchPath path;
    for (; !rest.empty(); rest.remove_prefix(1)) {
        if (rest[0] == '/') {
            path.emplace_back();
            continue;
        }
        const bool is_escape = rest[0] == '~';
        if (is_escape) rest.remove_prefix(1);
        path.back() += is_escape ? "~/"[rest[0] - '0'] : rest[0];
    }
    return path;
}

Value value_at(const Value& document, std::span<const std::string> path) {
    const Value* node = &document;
    for (const std::string& segment : path) node = &child_at(*node, segment);
    return *node;
}

/// The place must exist.
Value& place_at(Value& document, std::span<const std::string> path) {
    Value* node = &document;
    for (const std::string& segment : path)
        node = node->is_array() ? &node->edit(array_index(segment).value_or(0)) : &node->edit(segment);
    return *node;
}

/// Undefined removes. False if there is no such place.
bool insert_or_remove(Value& document, std::span<const std::string> path, Value value) {
    if (!value.is_defined() && (path.empty() || !value_at(document, path).is_defined())) return false;
    if (path.empty()) {
        document = std::move(value);
        return true;
    }
    const auto parent_path = path.first(path.size() - 1);
    const Value::Kind kind = value_at(document, parent_path).kind();
    if (kind != Value::Kind::array && kind != Value::Kind::object) return false;
    Value& parent = place_at(document, parent_path);
    if (parent.is_object()) {
        parent.set(path.back(), std::move(value));
        return true;
    }
    const std::size_t index = path.back() == "-" ? parent.size() : array_index(path.back()).value_or(npos);
    if (index >= parent.size()) {
        if (index > parent.size()) return false;
        parent.push(std::move(value));
        return true;
    }
    std::vector<Value> items;
    for (std::size_t i = 0; i < parent.size(); ++i) {
        if (i == index && value.is_defined()) items.push_back(value);
        if (i != index || value.is_defined()) items.push_back(parent[i]);
    }
    parent = Value::array_from(items);
    return true;
}

/// Copies share their structure, so a few of them can make a document of any size.
bool is_within(const Value& value, std::size_t depth, std::size_t& bytes_left) {
    const std::size_t bytes = sizeof(Value) + value.string().size();
    if (bytes > bytes_left || (depth == 0 && value.size() > 0)) return false;
    bytes_left -= bytes;
    for (const Value& item : value.items()) {
        if (!is_within(item, depth - 1, bytes_left)) return false;
    }
    for (const auto& [key, member] : value.members()) {
        if (!is_within(key, 0, bytes_left) || !is_within(member, depth - 1, bytes_left)) return false;
    }
    return true;
}

/// Gives what is wrong, or nothing.
std::string_view apply_operation(Value& document, const Value& operation, const Limits& limits) {
    const Value& name = operation["op"];
    const bool has_source = name == "move" || name == "copy";
    const std::optional<PatchPath> path = patch_path(operation["path"]);
    const std::optional<PatchPath> from = has_source ? patch_path(operation["from"]) : path;
    if (!path || !from) return "has no valid path";
    if (name != "add" && !value_at(document, *from).is_defined()) return "names what is not there";
    const Value value = has_source ? value_at(document, *from) : name == "remove" ? Value() : operation["value"];
    if (name != "remove" && !value.is_defined()) return "has no value";
    if (name == "test") return value_at(document, *path) == value ? "" : "finds another value";

    constexpr std::string_view too_large = "makes the document too large or too deep";
    std::size_t bytes_left = limits.message_bytes;
    if (path->size() > limits.json_depth || !is_within(value, limits.json_depth - path->size(), bytes_left))
        return too_large;
    if (name == "copy" && !is_within(document, limits.json_depth, bytes_left)) return too_large;
    if (name == "replace") {
        place_at(document, *path) = value;
        return {};
    }
    if (name != "add" && name != "remove" && !has_source) return "is none of JSON Patch";
    if (name == "move" && *from != *path) insert_or_remove(document, *from, {});
    if (name == "move" && *from == *path) return {};
    return insert_or_remove(document, *path, value) ? "" : "names what is not there";
}

}  // namespace

Result<Value> patched(Value document, const Value& patch, const Limits& limits) {
    if (!patch.is_array()) return Error{Code::data_error, "The patch is not an array."};
    for (const Value& operation : patch.items()) {
        const std::string_view fault = apply_operation(document, operation, limits);
        if (fault.empty()) continue;
        return Error{Code::data_error, "The operation " + quote(operation["op"].text()) + " on " +
                                           quote(operation["path"].text()) + " " + std::string(fault) + "."};
    }
    return document;
}

}  // namespace ima2ui::detail
