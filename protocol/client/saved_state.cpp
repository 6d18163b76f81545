// Version 1 of the format:
//   {"format": "ima2ui-state", "version": 1, "surfaces": [SURFACE…]}
//   SURFACE = {"id", "dialect", "catalogId", "catalog", "root", "theme", "metadata", "sendDataModel",
//              "components": [{"dialect", "sources": [component…]}…], "dataModel", "holes", "viewState"}
// `catalog` is the id of the catalog that served, `holes` is what `find_holes` gives, and `viewState` is laid out as
// ui_state.hpp says.
// Version 2 is written only where a surface is OpenUI Lang's. Its `components` are empty, and it has
// `statements`, an array of their texts, and `program`, the member "kept" of `Surface::program`.
// Version 3 is written only where obscured text is kept, and a surface has `secrets`: for each path, the value that
// makes it secret whatever has become of its field, and under "publicDefaults" what public_defaults.hpp describes.
// A change to any of these needs a new version, and a reader for the earlier ones.

#include <ima2ui/saved_state.hpp>

#include <algorithm>
#include <set>

#include "protocol/base/json_reader.hpp"
#include "protocol/client/core.hpp"
#include "protocol/compile/component.hpp"
#include "protocol/compile/component_compiler.hpp"
#include "protocol/evaluate/ui_state.hpp"
#include "protocol/wire/data_model.hpp"

namespace ima2ui {
namespace {

constexpr std::string_view format_name = "ima2ui-state";
constexpr int format_version = 3;

/// In runs of one dialect, since a tolerant client lets a surface's messages differ in that.
Value saved_components(const ComponentTable& table) {
    Value runs = Value::array();
    std::optional<Dialect> dialect;
    const Value ids = table.ids();
    for (const Value& id : ids.items()) {
        const detail::Component& component = *detail::Component::find(table, id.string());
        if (std::exchange(dialect, component.dialect) != component.dialect) {
            runs.push(Value::object({{"dialect", name_of(component.dialect)}}));
        }
        runs.edit(runs.size() - 1).edit("sources").push(component.source);
    }
    return runs;
}

/// JSON writes an item that was removed from an array as null, but a template shows no row for it. This mirrors the
/// data down to each of them: {"rows": {"2": true}}. Undefined if there are none.
Value find_holes(const Value& data) {
    Value holes;
    std::size_t index = 0;
    for (const Value& item : data.items()) {
        Value below = item.is_defined() ? find_holes(item) : Value(true);
        if (below.is_defined()) holes.set(std::to_string(index), std::move(below));
        ++index;
    }
    for (const auto& [key, member] : data.members()) {
        if (Value below = find_holes(member); below.is_defined()) holes.set(key, std::move(below));
    }
    return holes;
}

void make_holes(Value& data, const Value& holes) {
    for (const auto& [key, below] : holes.members()) {
        if (!detail::child_at(data, key.string()).is_defined()) continue;
        Value& child = data.is_array() ? data.edit(*detail::array_index(key.string())) : data.edit(key.string());
        if (below == true && data.is_array()) child = Value();
        make_holes(child, below);
    }
}

Value saved_surface(const Surface& surface, const detail::Secrets* omitted = nullptr) {
    Value saved = Value::object(
        {{"id", surface.id},
         {"dialect", name_of(surface.dialect)},
         {"catalogId", surface.catalog_id},
         {"catalog", surface.catalog ? Value(surface.catalog->id(surface.dialect)) : Value()},
         {"root", surface.root_id},
         {"theme", surface.theme},
         {"metadata", surface.metadata},
         {"sendDataModel", surface.send_data_model},
         {"agent", surface.agent},
         {"components", surface.language != nullptr ? Value::array() : saved_components(surface.components)}});
    const Value of_language = surface.language != nullptr ? surface.language->save(surface, omitted) : Value();
    for (const auto& [key, member] : of_language.members()) saved.set(key, member);
    saved.set("dataModel", surface.data_model);
    saved.set("holes", find_holes(surface.data_model));
    saved.set("viewState", surface.ui_state);
    saved.set("secrets", surface.secrets);
    return saved;
}

/// Its obscured fields are empty when it is restored.
Value saved_without_secrets(Surface surface) {
    using detail::Search;
    const detail::Secrets secrets = detail::find_secrets(surface, Limits());
    surface.data_model = secrets.public_data;
    surface.secrets = Value();
    for (const std::string& id : secrets.fields) detail::forget_component(surface.ui_state, id);
    Value saved = saved_surface(surface, &secrets);
    if (secrets.texts.empty()) return saved;

    const Value whole = saved;
    for (std::size_t run = 0; run < whole["components"].size(); ++run) {
        const Value& sources = whole["components"][run]["sources"];
        for (std::size_t i = 0; i < sources.size(); ++i) {
            const Value& value = sources[i]["value"];
            const bool is_bound = value["path"].is_defined() || value["@path"].is_defined();
            if (value.is_defined() && !is_bound && secrets.fields.contains(sources[i]["id"].string()))
                saved.edit("components").edit(run).edit("sources").edit(i).set("value", "");
        }
    }
    return secrets.texts.masked_message(saved, Search::cautious);
}

std::optional<Dialect> saved_dialect(const Value& saved) { return dialect_named(saved["dialect"].string()); }

Error damaged(const std::string& how) { return {Code::validation_failed, "The saved state is damaged: " + how}; }

Result<Surface> read_surface(detail::Core& core, const Value& saved, std::vector<Diagnostic>& problems) {
    const std::optional<Dialect> dialect = saved_dialect(saved);
    if (!dialect || !saved["id"].is_string() || !saved["root"].is_string() || !saved["components"].is_array() ||
        !saved["dataModel"].is_defined()) {
        return damaged("a surface lacks its 'id', 'dialect', 'root', 'components' or 'dataModel'.");
    }
    Surface surface{.id = saved["id"].text(),
                    .dialect = *dialect,
                    .catalog_id = saved["catalogId"].text(),
                    .theme = saved["theme"],
                    .metadata = saved["metadata"],
                    .send_data_model = saved["sendDataModel"].boolean(),
                    .root_id = saved["root"].text(),
                    .data_model = saved["dataModel"],
                    .ui_state = saved["viewState"],
                    .secrets = saved["secrets"],
                    .agent = saved["agent"]};
    make_holes(surface.data_model, saved["holes"]);
    surface.data_usage.size = detail::size_of(surface.data_model);
    detail::Report report(detail::Strictness::tolerant, core.options.limits);
    surface.catalog = core.catalogs.find(surface.catalog_id);
    if (!surface.catalog && saved["catalog"].is_string()) {
        surface.catalog = core.catalogs.named(saved["catalog"].string(), *dialect, {}, report);
        if (!surface.catalog) surface.catalog = core.catalogs.fallback();
    }
    for (const Value& run : saved["components"].items()) {
        if (!saved_dialect(run) || !run["sources"].is_array())
            return damaged("components lack 'dialect' or 'sources'.");
        const detail::CompileContext context = core.compile_context(surface, *saved_dialect(run));
        for (const auto& component : detail::compile_components(run["sources"], 0, context, report)) {
            detail::Component::insert(surface.components, component);
        }
    }
    if (saved["statements"].is_array()) {
        if (!core.options.language)
            return Error{Code::validation_failed,
                         "The saved state has OpenUI Lang, and this client has no 'language'."};
        core.start_language().restore(core, surface, saved, report);
    }
    for (Diagnostic& problem : report.take()) {
        problem.surface_id = surface.id;
        problems.push_back(std::move(problem));
    }
    return surface;
}

Result<Value> read_surface_list(std::string_view text, const Limits& limits) {
    // A write puts a value of the greatest depth at the end of the longest path, and view state wraps that again.
    Result<Value> saved = detail::JsonReader(3 * limits.json_depth + 16).read(text);
    if (!saved) return Error{saved.error().code, "The saved state cannot be read. " + saved.error().message};
    if ((*saved)["format"] != format_name) return Error{Code::validation_failed, "This is not a saved state."};
    if (const Value& version = (*saved)["version"]; version != 1 && version != 2 && version != format_version) {
        return Error{Code::validation_failed, "The saved state is of version " + detail::abridged(version.json()) +
                                                  ", and this ImA2UI reads up to " + std::to_string(format_version) +
                                                  "."};
    }
    const Value& surfaces = (*saved)["surfaces"];
    if (!surfaces.is_array()) return damaged("it has no 'surfaces'.");
    if (surfaces.size() > limits.surfaces) {
        return detail::limit_error("The saved state has too many surfaces", "surfaces", limits.surfaces);
    }
    return surfaces;
}

}  // namespace

std::string save_state(const State& state, ObscuredText obscured) {
    Value surfaces = Value::array();
    int version = 1;
    for (const Surface& surface : state.surfaces) {
        const bool omits = obscured == ObscuredText::omit && detail::may_have_secrets(surface);
        Value saved = omits ? saved_without_secrets(surface) : saved_surface(surface);
        version = std::max(version, saved["secrets"].is_defined() ? 3 : surface.language != nullptr ? 2 : 1);
        surfaces.push(std::move(saved));
    }
    return Value::object({{"format", format_name}, {"version", version}, {"surfaces", surfaces}}).json();
}

std::optional<Error> restore_state(Client& client, std::string_view saved) {
    detail::Core& core = detail::Core::of(client);
    const Result<Value> list = read_surface_list(saved, core.options.limits);
    if (!list) return list.error();
    std::vector<Surface> surfaces;
    std::vector<Diagnostic> problems;
    std::set<std::string> ids;
    for (const Value& entry : list->items()) {
        Result<Surface> surface = read_surface(core, entry, problems);
        if (!surface) return surface.error();
        if (!ids.insert(surface->id).second) return damaged("it has " + detail::quote(surface->id) + " twice.");
        surfaces.push_back(std::move(*surface));
    }

    core.changes().set_author(Author::host);
    while (!core.state().surfaces.empty()) core.remove(core.state().surfaces.back());
    for (Surface& surface : surfaces) {
        core.touch(surface);
        surface.created = surface.revision;
        core.set_latest_dialect(surface.dialect);
        core.insert(std::move(surface));
    }
    for (detail::ClientObserver* observer : core.observers()) observer->on_undo();
    for (Diagnostic& problem : problems) core.tell_host(std::move(problem));
    core.inbox().announce_surfaces();
    core.flush();
    return std::nullopt;
}

}  // namespace ima2ui
