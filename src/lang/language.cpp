#include "protocol/client/language.hpp"

#include "src/lang/actions.hpp"
#include "src/lang/patch.hpp"
#include "src/lang/problems.hpp"
#include "src/lang/root.hpp"
#include "src/lang/statement_block.hpp"

namespace ima2ui {
namespace lang {
namespace {

class OpenUiLang final : public detail::Language {
public:
    OpenUiLang(CatalogDefinition library, LangOptions options)
        : library_(std::move(library)), options_(std::move(options)) {}

    const CatalogDefinition& library() const override { return library_; }
    SharedLanguage muted() const override { return openui_lang(library_); }
    detail::ReplySetup::OpenBlock block_reader() const override { return read_statement_block; }

    void patch(Core& core, Surface& surface, const Value& entries, std::size_t line,
               detail::Report& report) const override {
        if (!surface.statements.is_defined() && !core.catalogs.find(surface.catalog_id))
            surface.catalog = core.catalogs.find(library_.id());
        core.has_statements = true;
        lang::patch(surface, entries, line, core.options, report);
    }

    void end_turn(Core& core, Surface& surface) const override {
        if (has_turn_ended(surface)) return;
        set_turn_ended(surface, true);
        if (peek_statement(surface, "root") == nullptr)
            surface.program.edit(member::kept).set("root", likely_root(surface));
        find_root(core, surface);
        core.touch(surface);
        for (Diagnostic& problem : loose_ends(surface, core.violation(), core.options.limits.diagnostics + 1))
            core.report_once(surface, std::move(problem));
    }

    double settle(Core& core, Surface& surface, double now) const override {
        find_root(core, surface);
        return settle_queries(core, surface, now, options_);
    }

    void prepare_edit(Core& core, Surface& surface, const Pointer& path) const override {
        adopt_default(core, surface, path);
    }

    void trigger(Core& core, Surface& surface, const detail::Interaction& interaction) const override {
        lang::trigger(core, surface, interaction, options_);
    }

    Value addresses(Core& core, const Surface& surface, const Value& action) const override {
        return addresses_in(core, surface, action);
    }

    void take_result(Core& core, Surface& surface, const Value& statement, const Value& outcome) const override {
        take_outcome(core, surface, statement, outcome, options_);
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
