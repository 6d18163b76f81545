// From messages to Express: which statements go under which `surface` line.

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/pointer.hpp"
#include "protocol/base/report.hpp"
#include "protocol/definition/spelling.hpp"
#include "src/agent/express/printer.hpp"
#include "src/agent/setup.hpp"

namespace ima2ui::detail::express {
namespace {

/// The statements under one `surface` line. No component is assigned twice in it.
struct Section {
    Value surface_id;
    /// The body of `createSurface`, if the section creates it.
    Value creation;
    std::string data{};
    /// From id to expression.
    Value components{};
};

/// Whether a value calls an '@' function that the protocol lacks, or gives `@index` a catalog. Neither would compile.
bool has_wrong_system_call(const Value& value, Spelling spelling) {
    const std::string_view name = is_call(value, spelling) ? value[spelling.call_key].string() : "";
    bool found =
        name.starts_with('@') && (name != "@index" || value[key_in(value, CommonKey::catalog_id)].is_defined());
    for (const Value& item : value.items()) found = found || has_wrong_system_call(item, spelling);
    // Extensions are data, whatever they look like.
    for (const auto& [key, member] : value.members())
        found = found || (key.string() != "extensions" && has_wrong_system_call(member, spelling));
    return found;
}

/// Assigning its members one by one builds the same map. A null would remove its key.
bool goes_by_key(const Value& data) {
    bool is_plain = data.is_object();
    for (const auto& [key, member] : data.members())
        is_plain = is_plain && is_variable_name(key.string()) && !member.is_null();
    return is_plain;
}

/// An assignment for each leaf of a map, so that each shows as soon as it is written.
void write_leaves(std::string& text, const std::string& path, const Value& data) {
    // Every line repeats the path, so a long one must not be multiplied.
    constexpr std::size_t longest_prefix = 40;
    for (const auto& [key, member] : data.members()) {
        const std::string inner = path + "/" + key.text();
        if (member.size() > 0 && inner.size() <= longest_prefix && goes_by_key(member)) {
            write_leaves(text, inner, member);
        } else {
            text += "$" + inner + " = " + print_data(member) + "\n";
        }
    }
}

class Decompiler {
public:
    explicit Decompiler(const std::vector<CatalogDefinition>& catalogs) : catalogs_(catalogs) {}

    std::optional<std::string> add(const Value& message) {
        const std::optional<Dialect> dialect = dialect_named(message["version"].string());
        if (!dialect || *dialect == Dialect::v0_8)
            return "Express is written from messages of v0.9 or later, with their 'version'.";
        dialect_ = *dialect;
        if (const Value& body = message["createSurface"]; body.is_object()) return create(body);
        if (const Value& body = message["updateComponents"]; body.is_object()) return add_components(body);
        if (const Value& update = message["updateDataModel"]; update.is_object()) {
            add_data(section_of(update["surfaceId"]), update["path"].string(), update["value"]);
        } else if (const Value& deletion = message["deleteSurface"]; deletion.is_object()) {
            close_all();
            text_ += "deleteSurface(" + deletion["surfaceId"].json() + ")\n";
        } else if (const Value& request = message["callRendererFunction"]; request.is_object()) {
            close_all();
            text_ += Printer(catalogs_, nullptr, dialect_).call(request["callFunction"]) + "\n";
        } else {
            return "Express has no form for " + abridged(message.json()) + ".";
        }
        return std::nullopt;
    }

    std::string finish() {
        close_all();
        return std::move(text_);
    }

private:
    std::optional<std::string> create(const Value& body) {
        if (find_section(body["surfaceId"]) != nullptr) close_all();
        catalog_ids_.set(body["surfaceId"].text(), body["catalogId"]);
        Value creation = body;
        // A reader that is told nothing takes its own version and its first catalog.
        const bool is_default = is_v1(dialect_) && !catalogs_.empty() &&
                                body["catalogId"] == catalogs_[0].id(dialect_) && is_first_the_base();
        if (is_default) creation.set("catalogId", Value());
        open_.push_back({body["surfaceId"], creation});
        if (body["dataModel"].is_defined()) add_data(open_.back(), "/", body["dataModel"]);
        return add_components(body);
    }

    std::optional<std::string> add_components(const Value& body) {
        const CatalogDefinition* catalog = find_catalog(catalogs_, catalog_ids_[body["surfaceId"].string()].string());
        const Printer printer(catalogs_, catalog != nullptr || catalogs_.empty() ? catalog : catalogs_.data(),
                              dialect_);
        const Section& earlier = section_of(body["surfaceId"]);
        for (const Value& component : body["components"].items()) {
            if (!earlier.components[component["id"].string()].is_defined()) continue;
            close_all();
            break;
        }
        Section& section = section_of(body["surfaceId"]);
        for (const Value& component : body["components"].items()) {
            if (!component["id"].is_string() || !is_variable_name(component["component"].string()) ||
                has_wrong_system_call(component, spelling_of(dialect_)))
                return "Express has no form for the component " + abridged(component.json()) + ".";
            section.components.set(component["id"], printer.component(without_wrappers(component)));
        }
        return std::nullopt;
    }

    void add_data(Section& section, std::string_view path, const Value& data) {
        const bool is_whole = Pointer(path).size() == 0;
        if (is_whole && section.creation.is_defined() && section.data.empty() && goes_by_key(data))
            return write_leaves(section.data, "", data);
        const bool removes = !data.is_defined() || (data.is_null() && is_v1(dialect_));
        section.data += print_path(is_whole ? "/" : path) + " = " +
                        (!removes   ? print_data(data)
                         : is_whole ? "{}"
                                    : "_") +
                        "\n";
    }

    /// Any other catalogs only extend the first, so that a reader is sure to have that one.
    bool is_first_the_base() const {
        return std::all_of(catalogs_.begin() + 1, catalogs_.end(), [&](const CatalogDefinition& catalog) {
            return catalog.base() != nullptr && catalog.base()->id() == catalogs_[0].id();
        });
    }

    Section* find_section(const Value& surface_id) {
        const auto found = std::ranges::find(open_, surface_id, &Section::surface_id);
        return found != open_.end() ? &*found : nullptr;
    }

    Section& section_of(const Value& surface_id) {
        Section* open = find_section(surface_id);
        return open != nullptr ? *open : open_.emplace_back(Section{surface_id, {}});
    }

    void close_all() {
        for (const Section& section : std::exchange(open_, {})) {
            write_heading(section);
            text_ += section.data;
            Value taken;
            for (const auto& [id, expression] : section.components.members())
                text_ += variable_for(id.string(), section.components, taken) + " = " + expression.text() + "\n";
        }
    }

    void write_heading(const Section& section) {
        const Value& body = section.creation;
        text_ += (text_.empty() ? "surface(" : "\nsurface(") + section.surface_id.json();
        for (const std::string key : {"catalogId", "sendDataModel", "theme"}) {
            if (body[key].is_defined()) text_ += ", " + key + "=" + print_data(body[key]);
        }
        if (const Value& extensions = body["metadata"]["extensions"]; extensions.is_defined())
            text_ += ", extensions=" + print_data(extensions);
        if (!body.is_defined()) text_ += ", update=true";
        if (body.is_defined() && !section.components["root"].is_defined()) text_ += ", update=false";
        text_ += ")\n";
    }

    /// An id that is no name stays in `id=`, and others refer to it in quotes. Its variable only has to be unique.
    static std::string variable_for(std::string_view id, const Value& ids, Value& taken) {
        if (is_variable_name(id)) return std::string(id);
        std::string stem(id);
        std::ranges::replace_if(stem, [](char c) { return !is_identifier_part(c) || !is_ascii(c); }, '_');
        if (!is_variable_name(stem)) stem.insert(0, "id_");
        std::string name = stem;
        for (std::size_t n = taken.size() + 2; ids[name].is_defined() || taken[name].is_defined(); ++n)
            name = stem + "_" + std::to_string(n);
        taken.set(name, true);
        return name;
    }

    const std::vector<CatalogDefinition>& catalogs_;
    Dialect dialect_ = Dialect::v1_0;
    Value catalog_ids_;
    std::vector<Section> open_;
    std::string text_;
};

}  // namespace
}  // namespace ima2ui::detail::express

namespace ima2ui::agent {

Result<std::string> to_express(const Value& messages, const std::vector<CatalogDefinition>& catalogs) {
    if (!messages.is_array())
        return Error{Code::validation_failed, "Messages come in an array, not " + detail::describe(messages) + "."};
    detail::express::Decompiler decompiler(catalogs);
    for (std::size_t i = 0; i < messages.size(); ++i) {
        if (const auto refusal = decompiler.add(messages[i]))
            return Error{Code::validation_failed, "Message " + std::to_string(i + 1) + ": " + *refusal};
    }
    return decompiler.finish();
}

}  // namespace ima2ui::agent
