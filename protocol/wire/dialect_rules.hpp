#pragma once

// What still differs between dialects after decoding. The later stages ask here, and never which dialect it is.

#include <array>

#include "protocol/definition/spelling.hpp"

namespace ima2ui::detail {

struct DialectRules {
    /// The oldest dialect whose messages may be mixed with these on one surface.
    Dialect family = Dialect::v0_9;
    /// The keys of a message's metadata.
    std::string_view capabilities_key = "a2uiClientCapabilities";
    std::string_view data_model_key = "a2uiClientDataModel";
    bool sends_data_model = true;
    /// Components come first and imply their surface, whose root and catalog are named later, and may be named again.
    bool implies_surfaces = false;
    /// Its components are rewritten into the flat form, so a pointer to a problem must be turned back.
    bool is_rewritten = false;
    /// A template repeats over a map, an index counts through its keys, and a leading slash may mean the item.
    bool has_maps_as_lists = false;
    /// `weight` belongs to the protocol, not to a catalog.
    bool has_common_weight = false;
    /// `createSurface` may bring `components` and a `dataModel`.
    bool creates_with_contents = false;
    /// In `updateDataModel`.
    bool null_removes = false;
    /// `callRendererFunction` and `callAgentFunction`.
    bool has_remote_calls = false;
    /// Each component and call may name a catalog, and a surface may have none.
    bool mixes_catalogs = false;
    bool has_component_metadata = false;
    /// A call may say its `returnType`.
    bool declares_return_type = true;
    /// A check's condition may give a message and a severity, and not only a boolean.
    bool has_validation_results = false;
    /// `@index`.
    bool has_row_index = false;
    /// Keys that start with '@' are the protocol's, and ids are identifiers.
    bool reserves_names = false;
};

/// By Dialect.
inline constexpr std::array dialect_rules = [] {
    constexpr DialectRules v0_8{.family = Dialect::v0_8,
                                .sends_data_model = false,
                                .implies_surfaces = true,
                                .is_rewritten = true,
                                .has_maps_as_lists = true,
                                .has_common_weight = true};
    constexpr DialectRules v0_9;
    constexpr DialectRules candidate{.family = Dialect::v1_0_candidate,
                                     .capabilities_key = "a2uiRendererCapabilities",
                                     .data_model_key = "a2uiRendererDataModel",
                                     .creates_with_contents = true,
                                     .null_removes = true,
                                     .has_remote_calls = true,
                                     .mixes_catalogs = true,
                                     .has_component_metadata = true,
                                     .declares_return_type = false,
                                     .has_validation_results = true,
                                     .has_row_index = true};
    DialectRules v1_0 = candidate;
    v1_0.family = Dialect::v1_0;
    v1_0.reserves_names = true;
    return std::array{v0_8, v0_9, v0_9, candidate, v1_0};
}();

constexpr const DialectRules& rules_of(Dialect dialect) { return dialect_rules[static_cast<std::size_t>(dialect)]; }

}  // namespace ima2ui::detail
