#pragma once

#include "protocol/report.hpp"

namespace ima2ui::detail {

/// Reads an object of fixed shape, such as a message's body. A member of the wrong kind is an error and reads as
/// undefined. The members that nobody asked for are reported by `reject_others`.
class Fields {
public:
    Fields(const Value& object, const Where& where, Report& report) : object_(object), where_(where), report_(report) {}

    /// `Kind::undefined` stands for any kind.
    const Value& optional(std::string_view key, Value::Kind kind = Value::Kind::undefined);
    const Value& required(std::string_view key, Value::Kind kind = Value::Kind::undefined);
    /// Required by the specification, though we can do without.
    const Value& expected(std::string_view key, Value::Kind kind = Value::Kind::undefined);
    void reject_others();

    /// No required member was missing and none was of the wrong kind.
    bool is_sound() const { return sound_; }
    Where at(std::string_view key) const { return {where_, key}; }
    Report& report() { return report_; }

private:
    std::string missing(std::string_view key) const;

    const Value& object_;
    const Where& where_;
    Report& report_;
    std::array<std::string_view, 10> asked_{};
    std::size_t asked_count_ = 0;
    bool sound_ = true;
};

/// Checks `{"extensions": {…}}`, the shape of every `metadata`.
void check_metadata(const Value& metadata, const Where& where, Report& report);

}  // namespace ima2ui::detail
