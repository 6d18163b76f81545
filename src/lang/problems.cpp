#include "src/lang/problems.hpp"

#include <ima2ui/openui_lang.hpp>

#include <algorithm>

namespace ima2ui {
namespace lang {
namespace {

using detail::quote;

/// A name to suggest is looked for in the first few cases only, since each look takes long.
Error never_arrived(const Surface& surface, std::string_view name, std::size_t problems_before) {
    const std::size_t most_compared = problems_before < 32 ? 1000 : 0;
    detail::NearName nearest(name);
    std::size_t compared = 0;
    for (const auto& statement : surface.statements.members()) {
        if (++compared > most_compared) break;
        nearest.consider(statement.key.string());
    }
    return {Code::validation_failed,
            quote(name) + " never arrived. Send it, or remove the name." + nearest.suggestion()};
}

std::optional<Diagnostic> root_problem(const Surface& surface, Severity violation) {
    const Statement* root = peek_statement(surface, "root");
    const bool is_drawn = Component::find(surface.components, surface.root_id) != nullptr;
    if (root != nullptr) {
        if (is_drawn || !root->problems.empty()) return std::nullopt;
        // A condition may be meant to show nothing for now.
        const Severity severity = root->term.kind == Term::Kind::ternary ? Severity::warning : Severity::error;
        return root->problem(severity, {Code::validation_failed, "It gives no component, so nothing is drawn."});
    }
    const std::string lack = "Surface " + quote(surface.id) + " has no statement 'root', so ";
    if (!is_drawn)
        return Diagnostic{.message = lack + "nothing is drawn. Send one.", .path = "/components", .line = surface.line};
    return Diagnostic{.severity = violation,
                      .message = lack + quote(surface.root_id) + " takes its place.",
                      .path = "/components",
                      .line = surface.line};
}

}  // namespace

Diagnostic skipped_line(std::string_view line, Severity severity) {
    return {.severity = severity,
            .message = quote(line) + " is no whole statement, and is skipped. Write name = value.",
            .path = "/components"};
}

std::vector<Diagnostic> loose_ends(const Surface& surface, Severity violation, std::size_t most) {
    std::vector<Diagnostic> problems;
    const Value suspects = surface.program[member::awaited].size() > 0 ? surface.statements : Value();
    for (const auto& entry : suspects.members()) {
        const Statement& statement = *peek_statement(surface, entry.key.string());
        if (statement.is_unfinished)
            problems.insert(problems.end(), statement.problems.begin(), statement.problems.end());
        for (const auto& reference : statement.references.members()) {
            const std::string_view name = reference.key.string();
            if (problems.size() < most && name[0] != '$' && has_never_arrived(surface, name))
                problems.push_back(statement.problem(violation, never_arrived(surface, name, problems.size())));
        }
    }
    for (const auto& [text, line] : surface.program[member::tails].members()) {
        const bool is_cut_off = text.string().find('=') != std::string_view::npos;
        problems.push_back(skipped_line(text.string(), is_cut_off ? Severity::error : violation));
        problems.back().line = static_cast<std::size_t>(line.number());
    }
    if (auto problem = root_problem(surface, violation)) problems.push_back(std::move(*problem));
    return problems;
}

}  // namespace lang

std::vector<Diagnostic> statement_problems(const Surface& surface) {
    std::vector<Diagnostic> problems;
    for (const auto& entry : surface.statements.members()) {
        const lang::Statement& statement = *lang::peek_statement(surface, entry.key.string());
        if (!statement.is_unfinished)
            problems.insert(problems.end(), statement.problems.begin(), statement.problems.end());
    }
    if (lang::has_turn_ended(surface))
        std::ranges::move(lang::loose_ends(surface, Severity::warning, Limits().diagnostics),
                          std::back_inserter(problems));
    for (Diagnostic& problem : problems) problem.surface_id = surface.id;
    return problems;
}

}  // namespace ima2ui
