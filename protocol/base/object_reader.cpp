#include "protocol/base/object_reader.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {
namespace {

constinit const Value undefined;

}  // namespace

const Value& ObjectReader::optional(std::string_view key, Value::Kind kind) {
    asked_.at(asked_count_++) = key;
    const Value& value = object_[key];
    if (!value.is_defined() || kind == Value::Kind::undefined || value.kind() == kind) return value;
    const std::string mismatch = quote(key) + " must be " + describe(kind) + ", not " + describe(value) + ".";
    if (value.is_null()) {
        // Serialisers write null for a field that is not set.
        report_.violation(at(key), mismatch);
    } else {
        fail(at(key), {Code::validation_failed, mismatch});
    }
    return undefined;
}

const Value& ObjectReader::required(std::string_view key, Value::Kind kind) {
    const bool absent = kind == Value::Kind::undefined ? !object_[key].is_defined() : object_[key].is_nothing();
    if (!absent) return optional(key, kind);
    asked_.at(asked_count_++) = key;
    fail(at(key), {Code::validation_failed, missing(key)});
    return undefined;
}

const Value& ObjectReader::expected(std::string_view key, Value::Kind kind) {
    if (!object_[key].is_defined()) report_.violation(at(key), missing(key));
    return optional(key, kind);
}

std::string ObjectReader::missing(std::string_view key) const { return quote(key) + " is required. Add it."; }

void ObjectReader::reject_others() {
    const auto asked = std::span(asked_).first(asked_count_);
    for (const auto& [key, value] : object_.members()) {
        const std::string_view name = key.string();
        if (std::ranges::find(asked, name) != asked.end()) continue;
        report_.violation(at(name), quote(name) + " does not belong here and is ignored." + did_you_mean(name, asked));
    }
}

Value ObjectReader::first_other(bool (*matters)(const Value&)) const {
    const auto asked = std::span(asked_).first(asked_count_);
    for (const auto& [key, value] : object_.members()) {
        if (std::ranges::find(asked, key.string()) == asked.end() && matters(value)) return key;
    }
    return {};
}

void ObjectReader::fail(const JsonPath& where, Error problem) {
    report_.error(problem.code, where, std::move(problem.message));
    sound_ = false;
}

void ObjectReader::require_value_beside_others(std::string_view wanted) {
    const Value other = first_other([](const Value& /*any*/) { return true; });
    if (!other.is_defined()) return;
    fail(at(other.string()), {Code::validation_failed, "There is " + quote(other.string()) + " but no " +
                                                           std::string(wanted) + ", so nothing is changed."});
}

void ObjectReader::require_path_beside_others() {
    const Value other = first_other([](const Value& value) { return value.string().starts_with('/'); });
    if (!other.is_defined()) return;
    fail(at(other.string()), {Code::validation_failed, "There is " + quote(other.string()) +
                                                           " but no 'path', so nothing is changed. Rename it."});
}

void check_metadata(const Value& metadata, const JsonPath& where, Report& report) {
    ObjectReader fields(metadata, where, report);
    const JsonPath extensions = fields.at("extensions");
    for (const auto& [key, value] : fields.optional("extensions", Value::Kind::object).members()) {
        if (is_identifier(key.string())) continue;
        report.violation({extensions, key.string()},
                         "The extension " + quote(key.string()) + " needs a name of letters, digits and underscores.");
    }
    fields.reject_others();
}

}  // namespace ima2ui::detail
