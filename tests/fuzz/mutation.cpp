#include "tests/fuzz/mutation.hpp"

#include <algorithm>

#include "tests/fuzz/script_writer.hpp"
#include "tests/fuzz/support.hpp"

namespace ima2ui::fuzz {
namespace {

using Random = std::mt19937;

/// For the surface that the lines create, if they do.
ScriptWriter writer_for(const std::vector<Value>& lines, Random& random) {
    const std::vector<CatalogDefinition> catalogs = client_options().catalogs;
    const auto seed = static_cast<unsigned>(random());
    for (const Value& line : lines) {
        const Dialect dialect = dialect_named(line["version"].string()).value_or(Dialect::v0_9);
        for (const CatalogDefinition& catalog : catalogs) {
            if (line["createSurface"]["catalogId"] == catalog.id(dialect)) return {seed, catalog, dialect};
        }
    }
    constexpr std::array dialects{Dialect::v0_9, Dialect::v1_0_candidate, Dialect::v1_0};
    const Dialect dialect = dialects.at(random() % dialects.size());
    return {seed, catalogs[random() % catalogs.size()], dialect};
}

void add_lines(std::vector<Value>& lines, std::size_t at, ScriptWriter& writer, Random& random) {
    const std::vector<Value> more = random() % 3 == 0 ? writer.change() : std::vector{writer.event()};
    lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(at), more.begin(), more.end());
}

std::string joined(const std::vector<Value>& lines) {
    std::string text;
    for (const Value& line : lines) text += line.json() + "\n";
    return text;
}

/// A value, and all the values within it.
void gather(Value& value, std::vector<Value*>& all) {
    all.push_back(&value);
    for (std::size_t i = 0; value.is_array() && i < std::min<std::size_t>(value.size(), 16); ++i) {
        gather(value.edit(i), all);
    }
    const Value keys = value.is_object() ? value.keys() : Value();
    for (const Value& key : keys.items()) gather(value.edit(key.string()), all);
}

void change_one_value(std::vector<Value>& lines, ScriptWriter& writer, Random& random, const ByteMutation& bytes) {
    std::vector<Value*> all;
    for (Value& line : lines) gather(line, all);
    Value other = *all[random() % all.size()];
    Value& value = *all[random() % all.size()];
    // The copy may share what is about to be changed in place, or even hold it.
    other = json_lines(other.json() + "\nnull").front();
    const auto any_key = [&](const Value& object) { return Value(object.keys()[random() % object.size()]); };
    const bool has_parts = value.is_string() || value.is_array() || (value.is_object() && value.size() > 0);
    const unsigned way = random() % 8;
    if (way == 0) {
        value = other;
    } else if (way == 1 || !has_parts) {
        value = writer.data();
    } else if (value.is_string()) {
        value = way < 4 && other.is_string() ? other : Value(bytes(value.text()));
    } else if (value.is_array()) {
        value.push(way < 5 && value.size() > 0 ? Value(value[random() % value.size()]) : other);
    } else if (way < 5 && other.is_object() && other.size() > 0) {
        const Value key = any_key(other);
        value.set(key, other[key.string()]);
    } else {
        const Value key = any_key(value);
        if (way == 5) value.set(bytes(key.text()), Value(value[key.string()]));
        value.set(key, Value());
    }
}

}  // namespace

std::string mutated(std::string_view input, Form form, unsigned seed, const ByteMutation& mutate_bytes) {
    Random random(seed);
    std::vector<Value> lines = json_lines(input);
    const bool is_script = form == Form::script;
    if (is_script && (lines.empty() || random() % 8 == 0)) return made_up_script(seed, 10);
    if (lines.empty() || random() % 16 == 0) return mutate_bytes(std::string(input));
    ScriptWriter writer = writer_for(lines, random);
    const std::size_t at = random() % lines.size();
    if (is_script && random() % 2 == 0) {
        add_lines(lines, at + 1, writer, random);
    } else if (lines.size() > 1 && random() % 5 == 0) {
        const Value line = lines[at];
        if (random() % 3 > 0) lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(at));
        if (random() % 2 == 0) lines.insert(lines.begin() + static_cast<std::ptrdiff_t>(random() % lines.size()), line);
    } else {
        change_one_value(lines, writer, random, mutate_bytes);
    }
    return joined(lines);
}

std::string made_up_script(unsigned seed, int count) {
    Random random(seed);
    ScriptWriter writer = writer_for({}, random);
    std::vector<Value> lines = writer.whole_surface();
    for (int i = 0; i < count; ++i) add_lines(lines, lines.size(), writer, random);
    return joined(lines);
}

}  // namespace ima2ui::fuzz
