#include "src/lang/stored_values.hpp"

#include "protocol/base/characters.hpp"
#include "protocol/base/date_time.hpp"
#include "src/lang/parser.hpp"

namespace ima2ui::lang {
namespace {

Value store_in(const Value& context) { return context.is_array() ? context[0] : context; }

/// A form whose one field is named "value" looks much the same.
bool is_stored_field(const Value& stored) {
    if (stored["componentType"].is_string()) return true;
    return stored.size() == 1 && stored["value"].is_defined() && !is_stored_field(stored["value"]);
}

/// A browser stores a day as the user's midnight, in UTC. East of Greenwich that is on the day before.
Value stored_day(const Value& text) {
    // New Zealand is up to 13 hours ahead, and Hawaii is 10 behind.
    constexpr double most_ahead_seconds = 13 * 60 * 60;
    const auto midnight = text.string().ends_with(":00.000Z") ? detail::DateTime::parse(text.string()) : std::nullopt;
    if (!midnight || !midnight->has_date) return text;
    const auto later = detail::DateTime::from_unix_time(midnight->unix_time() + most_ahead_seconds);
    return detail::DateTime{.year = later.year, .month = later.month, .day = later.day, .has_date = true}.text();
}

}  // namespace

void StoredValues::note_statement(std::string_view text, const Limits& limits) {
    if (!detail::trimmed(text).starts_with('$') && text.find("DatePicker") == std::string_view::npos) return;
    Parser parser(text, limits);
    while (const std::optional<ParsedStatement> written = parser.next()) {
        note_dates(written->term);
        if (!written->name.starts_with('$')) continue;
        const std::string key(written->name.substr(1));
        null_states_.erase(key);
        if (written->term.kind == Term::Kind::literal && written->term.value.is_null()) null_states_.insert(key);
    }
}

void StoredValues::note_dates(const Term& term) {
    const bool is_picker = term.kind == Term::Kind::call && term.value == "DatePicker";
    for (const Term& part : term.parts) {
        if (is_picker && (&part == term.parts.data() || part.kind == Term::Kind::state))
            dates_.emplace(part.value.string());
        note_dates(part);
    }
}

Value StoredValues::value_of(std::string_view name, const Value& stored) const {
    if (!dates_.contains(name)) return stored;
    Value days = stored_day(stored);
    for (const auto& [end, day] : stored.members()) days.set(end, stored_day(day));
    return days;
}

bool StoredValues::is_form(const Value& context, std::string_view name) {
    const Value stored = store_in(context)[name];
    return stored.is_object() && !is_stored_field(stored) && stored[name]["componentType"] != "EditableTable";
}

bool StoredValues::is_state(const Value& context, std::string_view name) {
    return store_in(context)["$" + std::string(name)].is_defined();
}

Value StoredValues::data_of(const Value& context) const {
    const Value store = store_in(context);
    if (!store.is_object()) return {};
    Value data = Value::object();
    for (const auto& [key, stored] : store.members()) {
        const std::string_view name = key.string();
        if (name.starts_with('$')) {
            // Every state is stored, also one that stayed null while a field of its name was filled.
            if (!stored.is_null() || !data[name.substr(1)].is_defined())
                data.set(name.substr(1), value_of(name, stored));
        } else if (!stored.is_object() || is_stored_field(stored)) {
            data.set(key, value_of(name, stored.is_object() ? stored["value"] : stored));
        } else if (stored[name]["componentType"] == "EditableTable") {
            // There a table is a form of its own name.
            data.set(key, stored[name]["value"]);
        } else {
            for (const auto& [field, held] : stored.members()) {
                const Value& value = held.is_object() ? held["value"] : held;
                if (value.is_defined()) data.edit(name).set(field, value_of(field.string(), value));
            }
        }
    }
    return data;
}

}  // namespace ima2ui::lang
