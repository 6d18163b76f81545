#include "src/lang/query_schedule.hpp"

#include "protocol/base/value_storage.hpp"

namespace ima2ui::lang {

QuerySchedule QuerySchedule::of(const LanguageHost& host, const Surface& surface) {
    const auto* kept = surface.program[member::schedule].target<QuerySchedule>();
    return kept != nullptr && kept->host_ == &host ? *kept : QuerySchedule();
}

std::optional<Value> QuerySchedule::concerned(const Surface& surface, double now) const {
    const Value& names = Component::names(surface.components);
    const Value& calls = surface.program[member::calls];
    if (host_ == nullptr || now >= next_due_ || !names[keys::ended].same(names_[keys::ended])) return std::nullopt;
    // Past this, looking at all of them costs less.
    const std::size_t most = 8 * calls.size();
    const auto new_names = detail::few_changed_keys(names_, names, most);
    const auto new_states = detail::few_changed_keys(data_model_, surface.data_model, most);
    const auto new_calls = detail::few_changed_keys(calls_, calls, most);
    if (!new_names || !new_states || !new_calls) return std::nullopt;

    Value queries = always_;
    const auto add_readers = [&](const Value& readers) {
        for (const auto& reader : readers.members()) queries.set(reader.key, true);
    };
    for (const Value& name : *new_names) {
        if (calls[name.string()].is_defined()) queries.set(name, true);
        add_readers(name_readers_[name.string()]);
    }
    for (const Value& state : *new_states) add_readers(state_readers_[state.string()]);
    for (const Value& name : *new_calls) queries.set(name, true);
    return queries;
}

void QuerySchedule::note_reads(const Value& query, const Dependencies& dependencies) {
    const auto note = [&](const Value& reads, Value& readers) {
        for (const auto& read : reads.members()) {
            if (!readers[read.key.string()][query.string()].is_defined())
                readers.edit(read.key.string()).set(query, true);
        }
    };
    note(dependencies.names, name_readers_);
    note(dependencies.state, state_readers_);
}

void QuerySchedule::set_always_concerned(const Value& query, bool is_concerned) {
    always_.set(query, is_concerned ? Value(true) : Value());
}

void QuerySchedule::store(const LanguageHost& host, Surface& surface, double next_due) && {
    host_ = &host;
    data_model_ = surface.data_model;
    names_ = Component::names(surface.components);
    calls_ = surface.program[member::calls];
    next_due_ = next_due;
    surface.program.set(member::schedule, Value::handle(std::make_shared<const QuerySchedule>(std::move(*this))));
}

}  // namespace ima2ui::lang
