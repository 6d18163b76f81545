#include "protocol/client/language.hpp"

#include "protocol/base/coercion.hpp"
#include "src/lang/actions.hpp"
#include "src/lang/patch.hpp"
#include "src/lang/problems.hpp"
#include "src/lang/root.hpp"
#include "src/lang/statement_block.hpp"
#include "src/lang/states.hpp"

namespace ima2ui {
namespace lang {
namespace {

bool may_replace(const Value& entries, const Component& component) {
    for (const Value& entry : entries.items()) {
        if (entry.string().find(component.source["statement"].string()) != std::string_view::npos) return true;
    }
    return false;
}

Value save(const Surface& surface, const detail::Secrets* omitted) {
    const bool masks = omitted != nullptr && !omitted->texts.empty();
    const auto unless_secret = [&](const detail::StatementLiteral& literal) {
        const bool is_secret = literal.value != "password" && omitted->written.contains(literal.value.text());
        return is_secret ? Value("") : literal.value;
    };
    Value statements = Value::array();
    for (const auto& [name, text] : surface.statements.members())
        statements.push(masks ? Value(detail::with_literals_replaced(text.string(), unless_secret)) : text);
    Value kept = surface.program[member::kept];
    // A field's text may be the result of a Query, at any length.
    if (masks && kept["results"].is_defined())
        kept.set("results", omitted->written.masked_data(kept["results"], detail::Search::thorough));
    return Value::object({{"statements", statements}, {"program", kept}});
}

constexpr detail::LanguageRules rules{.is_true = detail::is_truthy,
                                      .may_replace = may_replace,
                                      .what_is_missing = loose_ends,
                                      .save = save,
                                      .data_at = data_at};

class OpenUiLang final : public detail::Language {
public:
    OpenUiLang(CatalogDefinition library, LangOptions options)
        : library_(std::move(library)), options_(std::move(options)) {}

    const CatalogDefinition& library() const override { return library_; }
    SharedLanguage muted() const override { return openui_lang(library_); }
    detail::ReplySetup::OpenBlock block_reader() const override { return read_statement_block; }

    bool takes(const Value& entries) const override { return entries[0].is_string(); }

    void restore(LanguageHost& host, Surface& surface, const Value& saved, detail::Report& report) const override {
        surface.program.set(member::kept, saved["program"]);
        patch(host, surface, saved["statements"], 0, report);
        // Again, since a patch starts a turn.
        surface.program.set(member::kept, saved["program"]);
    }

    void find_root(LanguageHost& host, Surface& surface) const override { lang::find_root(host, surface); }

    std::unique_ptr<detail::PendingPatch> begin_patch(LanguageHost& host, Surface& surface, const Value& entries,
                                                      std::size_t line, detail::Report& report) const override {
        if (!surface.statements.is_defined() && !host.catalogs.find(surface.catalog_id))
            surface.catalog = host.catalogs.find(library_.id());
        surface.language = &rules;
        return lang::begin_patch(surface, entries, line, host.options, report);
    }

    void end_turn(LanguageHost& host, Surface& surface) const override {
        if (has_turn_ended(surface)) return;
        set_turn_ended(surface, true);
        if (peek_statement(surface, "root") == nullptr)
            surface.program.edit(member::kept).set("root", likely_root(surface));
        find_root(host, surface);
        host.touch(surface);
        for (Diagnostic& problem : loose_ends(surface, host.violation(), host.options.limits.diagnostics + 1))
            host.report_once(surface, std::move(problem));
    }

    double settle(LanguageHost& host, Surface& surface, double now) const override {
        find_root(host, surface);
        return settle_queries(host, surface, now, options_);
    }

    Value default_of(Environment& environment, const Surface& surface, std::string_view key) const override {
        return lang::default_of(environment, surface, key);
    }

    void trigger(LanguageHost& host, Surface& surface, const detail::Interaction& interaction) const override {
        lang::trigger(host, surface, interaction, options_);
    }

    Value addresses(Environment& environment, const Surface& surface, const Value& action) const override {
        return addresses_in(environment, surface, action);
    }

    void take_result(LanguageHost& host, Surface& surface, const Value& statement,
                     const Value& outcome) const override {
        take_outcome(host, surface, statement, outcome, options_);
    }

private:
    CatalogDefinition library_;
    LangOptions options_;
};

}  // namespace
}  // namespace lang

SharedLanguage openui_lang(CatalogDefinition library, LangOptions options) {
    return std::make_shared<const lang::OpenUiLang>(std::move(library), std::move(options));
}

}  // namespace ima2ui
