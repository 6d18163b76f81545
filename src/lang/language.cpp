#include "protocol/language.hpp"

#include "src/lang/actions.hpp"
#include "src/lang/patch.hpp"
#include "src/lang/problems.hpp"

namespace ima2ui {
namespace lang {
namespace {

/// `root` may be a name or a condition, so the component that it gives can change with anything.
void find_root(Core& core, Surface& surface) {
    const Value& stand_in = surface.program[member::kept]["root"];
    const Statement* root = peek_statement(surface, "root");
    if (root == nullptr) root = peek_statement(surface, stand_in.string());
    const Value given = root != nullptr ? Interpreter(core, surface).statement(root->name.string()) : Value();
    const Element* element = thing_in<Element>(given);
    const std::string_view id = element != nullptr ? element->id.string() : "";
    if (surface.root_id == id) return;
    surface.root_id = id;
    core.touch(surface);
}

/// Without a `root`, the first Stack that no other statement names.
Value likely_root(const Surface& surface) {
    for (const auto& entry : surface.statements.members()) {
        const Component* component = Component::find(surface.components, entry.key.string());
        if (component == nullptr || component->type() != "Stack") continue;
        bool is_named = false;
        for (const auto& parent : Component::parents(surface.components, entry.key.string()).members())
            is_named = is_named || surface.statements[parent.key.string()].is_defined();
        if (!is_named) return entry.key;
    }
    return {};
}

class OpenUiLang final : public detail::Language {
public:
    OpenUiLang(CatalogDefinition library, LangOptions options)
        : library_(std::move(library)), options_(std::move(options)) {}

    const CatalogDefinition& library() const override { return library_; }
    std::shared_ptr<const Language> muted() const override { return openui_lang(library_); }

    void patch(Core& core, Surface& surface, const Value& entries, std::size_t line,
               detail::Report& report) const override {
        if (!surface.statements.is_defined() && !core.catalogs.find(surface.catalog_id))
            surface.catalog = core.catalogs.find(library_.id());
        core.has_statements = true;
        lang::patch(surface, entries, line, core.options, report);
    }

    void end_turn(Core& core, Surface& surface) const override {
        if (surface.program[member::has_ended] == true) return;
        surface.program.set(member::has_ended, true);
        if (peek_statement(surface, "root") == nullptr)
            surface.program.edit(member::kept).set("root", likely_root(surface));
        find_root(core, surface);
        core.touch(surface);
        for (Diagnostic& problem : loose_ends(surface, core.violation(), core.options.limits.diagnostics + 1))
            core.report_once(surface, std::move(problem));
    }

    double settle(Core& core, Surface& surface) const override {
        find_root(core, surface);
        return settle_queries(core, surface, options_);
    }

    void prepare_edit(Core& core, Surface& surface, const Pointer& path) const override {
        adopt_default(core, surface, path);
    }

    void trigger(Core& core, Surface& surface, const detail::Interaction& interaction) const override {
        lang::trigger(core, surface, interaction, options_);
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

std::shared_ptr<const detail::Language> openui_lang(CatalogDefinition library, LangOptions options) {
    return std::make_shared<const lang::OpenUiLang>(std::move(library), std::move(options));
}

}  // namespace ima2ui
