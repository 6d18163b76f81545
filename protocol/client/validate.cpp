#include <ima2ui/client.hpp>

#include "protocol/compile/arrival_check.hpp"
#include "protocol/compile/component_compiler.hpp"
#include "protocol/wire/decode_v0_8.hpp"
#include "protocol/wire/message.hpp"

namespace ima2ui {

std::vector<Diagnostic> validate_inbound(const Value& envelope, const std::vector<CatalogDefinition>& catalogs) {
    using namespace detail;
    const ClientOptions options{.strict = true};
    Decoded decoded = decode(envelope, Strictness::strict, options.limits);
    const Message& message = decoded.message;
    const CatalogRegistry registry(catalogs);
    CompileContext context{options, registry, message.dialect.value_or(Dialect::v0_8),
                           catalogs.empty() ? nullptr : registry.all()[0]};
    Report report(Strictness::strict, options.limits);
    const JsonPath top;
    Value components;
    Value written;
    if (const auto* create = std::get_if<CreateSurface>(&message.body)) {
        if (CatalogPointer named = registry.find(create->catalog_id)) context.surface_catalog = std::move(named);
        if (context.surface_catalog && create->theme.is_object()) {
            ExpressionCompiler(context, report)
                .compile(context.surface_catalog->theme(), create->theme, {top, "theme"});
        }
        components = create->components;
        written = create->written;
    } else if (const auto* update = std::get_if<UpdateComponents>(&message.body)) {
        components = update->components;
        written = update->written;
    } else if (const auto* request = std::get_if<CallRendererFunction>(&message.body);
               request != nullptr && decoded.is_usable) {
        const JsonPath where(top, "callFunction");
        if (!request->call["catalogId"].is_defined() && !request->call["@catalogId"].is_defined()) {
            report.violation({where, "catalogId"}, "'catalogId' is required. Add it.");
        }
        ExpressionCompiler(context, report, Caller::agent).compile_call(request->call, where);
    }
    Surface surface;
    surface.root_id = rules_of(context.dialect).implies_surfaces ? "" : "root";
    const Components arrived = compile_components(components, 0, context, report);
    for (const auto& component : arrived) Component::insert(surface.components, component);
    ArrivalCheck(surface, components, context.catalogs, report).examine(arrived);
    check_wrappers(written, components, surface.components, report);
    if (const auto* update = std::get_if<UpdateComponents>(&message.body)) {
        check_bare_values(*update, surface.components, report);
    }
    for (Diagnostic& problem : report.take()) {
        if (rules_of(context.dialect).is_rewritten) problem.path = v0_8::original_pointer(problem.path, components);
        decoded.diagnostics.push_back(std::move(problem));
    }
    for (Diagnostic& problem : decoded.diagnostics) problem.surface_id = message.surface_id;
    return std::move(decoded.diagnostics);
}

}  // namespace ima2ui
