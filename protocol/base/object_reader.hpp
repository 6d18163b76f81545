#pragma once

#include "protocol/base/report.hpp"

namespace ima2ui::detail {

/// Reads an object of fixed shape, such as a message's body. A member of the wrong kind is an error and reads as
/// undefined. The members that nobody asked for are reported by `reject_others`.
class ObjectReader {
public:
    ObjectReader(const Value& object, const JsonPath& where, Report& report)
        : object_(object), where_(where), report_(report) {}

    /// `Kind::undefined` stands for any kind.
    const Value& optional(std::string_view key, Value::Kind kind = Value::Kind::undefined);
    const Value& required(std::string_view key, Value::Kind kind = Value::Kind::undefined);
    /// Required by the specification, though we can do without.
    const Value& expected(std::string_view key, Value::Kind kind = Value::Kind::undefined);
    void reject_others();
    /// A write with no value deletes, and one with no path replaces everything. Beside an unknown member, that is more
    /// likely a wrong name than the agent's wish, so these fail. Call them last, where the member is missing.
    void require_value_beside_others(std::string_view wanted);
    void require_path_beside_others();
    /// Reports an error that makes the object unusable.
    void fail(const JsonPath& where, Error problem);
    /// For an error within it that has been reported.
    void fail() { sound_ = false; }

    /// No required member was missing and none was of the wrong kind.
    bool is_sound() const { return sound_; }
    JsonPath at(std::string_view key) const { return {where_, key}; }
    Report& report() { return report_; }

private:
    /// The key of the first member that nobody has asked for and whose value `matters`, or undefined.
    Value first_other(bool (*matters)(const Value&)) const;
    std::string missing(std::string_view key) const;

    const Value& object_;
    const JsonPath& where_;
    Report& report_;
    std::array<std::string_view, 10> asked_{};
    std::size_t asked_count_ = 0;
    bool sound_ = true;
};

/// Checks `{"extensions": {…}}`, the shape of every `metadata`.
void check_metadata(const Value& metadata, const JsonPath& where, Report& report);

}  // namespace ima2ui::detail
