#pragma once

#include <ima2ui/value.hpp>

#include <map>

namespace ima2ui::test {

/// The schemas of one version of A2UI, and as much of JSON Schema 2020-12 as they use. It shares nothing with the
/// client's own checks, which it is there to judge; the published schema cases judge it in turn.
class Schemas {
public:
    /// Loads the documents in a folder of `../shared`, such as "spec/v0_9".
    explicit Schemas(std::string_view folder);

    /// By file name.
    std::map<std::string, Value, std::less<>> documents;

    bool accepts(std::string_view file, const Value& instance) const;
    /// The schema with its `allOf` merged and the catalog's own references replaced by their targets. A reference
    /// to a common type is replaced too, or else cut down to the type's name.
    Value flattened(const Value& schema, const Value& document, bool with_common_types) const;

private:
    struct Target {
        const Value& schema;
        const Value& document;
    };
    Target resolve(std::string_view reference, const Value& document) const;
    /// `seen` gathers the members that were evaluated.
    bool holds(const Value& schema, const Value& document, const Value& instance, Value& seen) const;
    bool holds_alone(const Value& schema, const Value& document, const Value& instance) const;
    bool combinations_hold(const Value& schema, const Value& document, const Value& instance, Value& seen) const;
    bool members_hold(const Value& schema, const Value& document, const Value& instance, Value& seen) const;
};

}  // namespace ima2ui::test
