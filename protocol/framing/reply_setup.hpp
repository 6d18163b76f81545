#pragma once

#include <ima2ui/catalog_definition.hpp>
#include <ima2ui/limits.hpp>

#include "protocol/framing/reply_sink.hpp"

namespace ima2ui::detail {

/// The two notations that write `name = value`.
enum class Notation : std::uint8_t { express, statements };

/// Statements are for this surface until a line `surface("name")` says otherwise.
inline constexpr std::string_view default_statement_surface = "main";

/// Looks among the catalogs and those that they extend. Null if none has that id.
const CatalogDefinition* find_catalog(const std::vector<CatalogDefinition>& catalogs, std::string_view id);

/// What the readers of a reply's blocks need to know.
struct ReplySetup {
    /// Makes the reader of a block that starts on a line. The arguments must outlive it.
    using OpenBlock = std::unique_ptr<BlockReader> (*)(const ReplySetup&, ReplySink&, const Pace&, std::size_t line);

    Dialect dialect = Dialect::v1_0;
    /// For Express and for statements. The first of each serves a surface that names none.
    std::vector<CatalogDefinition> catalogs{};
    std::vector<CatalogDefinition> statement_catalogs{};
    /// Null without a language of statements.
    OpenBlock open_statements = nullptr;
    /// What the model was asked to write. If nobody knows, each block's content tells.
    std::optional<Notation> notation{};
    /// No version was agreed on, so each surface takes one that its catalog has.
    bool is_version_free = false;
    /// The client is strict, so what the specification forbids is left for it to refuse.
    bool is_strict = false;
    Limits limits{};

    /// For replies to a prompt that somebody else wrote.
    static ReplySetup unagreed(std::vector<CatalogDefinition> catalogs, const Limits& limits);

    const CatalogDefinition* find_catalog(std::string_view id) const { return detail::find_catalog(catalogs, id); }
    /// The version of a new surface of this catalog.
    Dialect dialect_for(const CatalogDefinition& catalog) const;
};

}  // namespace ima2ui::detail
