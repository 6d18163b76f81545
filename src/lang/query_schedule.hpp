#pragma once

#include "src/lang/interpreter.hpp"

namespace ima2ui::lang {

/// Which queries a change can concern, so that the others need not be evaluated again. Copies share their structure.
class QuerySchedule {
public:
    /// That of a surface as it was left by the same host, or else an empty one.
    static QuerySchedule of(const LanguageHost& host, const Surface& surface);

    /// An object whose keys are the queries to look at. Nothing if that is all of them.
    std::optional<Value> concerned(const Surface& surface, double now) const;
    void note_reads(const Value& query, const Dependencies& dependencies);
    /// For one whose reads do not tell when to look again.
    void set_always_concerned(const Value& query, bool is_concerned);
    /// Keeps it in the surface. `next_due` is when a query must next be looked at by the clock.
    void store(const LanguageHost& host, Surface& surface, double next_due) &&;
    double next_due() const { return next_due_; }

private:
    /// Only compared. Another client has a clock of its own.
    const LanguageHost* host_ = nullptr;
    Value data_model_;
    Value names_;
    Value calls_;
    double next_due_ = 0;
    /// For each name and each state, an object whose keys are the queries that have ever read it.
    Value name_readers_;
    Value state_readers_;
    Value always_ = Value::object();
};

}  // namespace ima2ui::lang
