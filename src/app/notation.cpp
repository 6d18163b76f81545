#include "src/app/notation.hpp"

#include <algorithm>

#include "protocol/characters.hpp"
#include "src/lang/lexer.hpp"

namespace ima2ui::app {
namespace {

using agent::Format;
using lang::Token;
using Catalogs = std::vector<CatalogDefinition>;

/// Null if none has it.
const ComponentDefinition* component_in(const Catalogs& catalogs, std::string_view name) {
    for (const CatalogDefinition& catalog : catalogs) {
        if (const ComponentDefinition* component = catalog.find_component(name)) return component;
    }
    return nullptr;
}

bool starts_with_list(const ComponentDefinition& component) {
    return !component.properties.empty() && component.properties[0].type == Type::children;
}

std::optional<Format> notation_of_call(std::string_view name, const Token& argument, const Catalogs& express,
                                       const Catalogs& openui) {
    if (name == "Event" || name == "_template" || name == "deleteSurface") return Format::express;
    if (name == "Query" || name == "Mutation" || name == "Action") return Format::openui;
    const ComponentDefinition* in_express = component_in(express, name);
    const ComponentDefinition* in_openui = component_in(openui, name);
    if (in_express == nullptr && in_openui == nullptr) return std::nullopt;
    if (in_express == nullptr || in_openui == nullptr) return in_express != nullptr ? Format::express : Format::openui;
    // A Card takes a list in the one, and one child in the other.
    if (name == "Card" && argument.is("[") && starts_with_list(*in_openui) && !starts_with_list(*in_express))
        return Format::openui;
    return std::nullopt;
}

}  // namespace

std::optional<Format> notation_of(std::string_view line, const Catalogs& express, const Catalogs& openui) {
    if (line.starts_with("```openui") || line.starts_with("<openui>")) return Format::openui;
    lang::Lexer lexer(line);
    Token token = lexer.next();
    if (token.kind == Token::Kind::state && lang::Lexer(lexer).next().is("=")) return Format::openui;
    for (; token.kind != Token::Kind::end; token = lexer.next()) {
        lang::Lexer ahead = lexer;
        const Token next = ahead.next();
        if (token.is("$") && next.is("/")) return Format::express;
        if (!next.is("(")) continue;
        if (token.kind == Token::Kind::builtin && detail::is_upper(token.text[1])) return Format::openui;
        if (token.kind != Token::Kind::name) continue;
        if (const auto format = notation_of_call(token.text, ahead.next(), express, openui)) return format;
    }
    return std::nullopt;
}

}  // namespace ima2ui::app
