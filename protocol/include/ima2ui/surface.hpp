#pragma once

#include <ima2ui/dialect.hpp>
#include <ima2ui/value.hpp>

#include <vector>

namespace ima2ui {

class CatalogDefinition;
namespace detail {
struct Component;
struct LanguageRules;

/// How much a value holds, as `Limits::data_bytes` and `Limits::surface_padding` count it.
struct DataSize {
    std::int64_t bytes = 0;
    std::int64_t holes = 0;
};

/// The size of a data model. Far from the limits it is only an estimate, which costs nothing to keep.
struct DataUsage {
    DataSize size{};
    bool is_exact = false;
};
}  // namespace detail

/// A surface's flat list of components. Copies share their structure.
class ComponentTable {
public:
    std::size_t size() const { return compiled_.size(); }
    /// An array of the ids, in the order of their first arrival.
    Value ids() const { return compiled_.keys(); }
    /// The component as it was sent (one of v0.8 in the later, flat form), or undefined.
    const Value& source(std::string_view id) const;
    /// O(1): true if no component has arrived between two copies.
    bool same(const ComponentTable& other) const {
        return compiled_.same(other.compiled_) && named_.same(other.named_);
    }

private:
    friend struct detail::Component;
    Value compiled_;
    /// For each id, the components that have ever named it as a child.
    Value parents_;
    /// What a language's names stand for.
    Value named_;
    /// The ids under which an obscured field has ever arrived, as keys.
    Value obscured_;
};

/// One surface at one moment. A copy costs O(1) and is not affected by later messages.
struct Surface {
    std::string id;
    Dialect dialect = Dialect::v0_9;
    /// As the agent wrote it, and the catalog that serves in its place. Both may be empty from the candidate on.
    std::string catalog_id;
    std::shared_ptr<const CatalogDefinition> catalog;
    Value theme;
    Value metadata;
    bool send_data_model = false;
    /// Empty while a v0.8 surface waits for `beginRendering`.
    std::string root_id;
    ComponentTable components;
    Value data_model = Value::object();
    /// What A2UI leaves to the renderer, such as the open tab, for each component and scope. Its layout is private.
    Value ui_state;
    /// Which of the data came from obscured fields. Its layout is private.
    Value secrets;
    /// For OpenUI Lang: an object with the text of each statement, in order. Undefined for a surface of JSON.
    Value statements;
    /// What else the language keeps, such as the results of queries. Its layout is private.
    Value program;
    /// The line of the message that created it.
    std::size_t line = 0;
    /// The client's revision when the surface was created, which tells it from an earlier one of the same id, and
    /// when it last changed.
    std::uint64_t created = 0;
    std::uint64_t revision = 0;
    /// These three are private. `agent` tells which connection may take the surface back after `restore_state`, and
    /// `language` is null for a surface of JSON.
    Value agent{};
    detail::DataUsage data_usage{};
    const detail::LanguageRules* language = nullptr;

    /// The statements, merged into one document.
    std::string source() const;
};

/// All live surfaces, in the order of their creation.
struct State {
    std::vector<Surface> surfaces;
    /// Grows with every change to any surface.
    std::uint64_t revision = 0;

    /// Null if there is no such surface.
    const Surface* find(std::string_view id) const;
};

}  // namespace ima2ui
