#include <ima2ui/basic_catalog.hpp>
#include <ima2ui/openui_catalog.hpp>

#include "src/c/objects.hpp"
#include "src/standalone/catalogs.hpp"

using namespace ima2ui;
using namespace ima2ui::c;

namespace {

ima2ui_catalog* add_catalog(CatalogDefinition definition) {
    return add(std::make_shared<CatalogObject>(CatalogObject{std::move(definition)}));
}

}  // namespace

ima2ui_status ima2ui_catalog_built_in(ima2ui_built_in which, ima2ui_catalog** catalog) {
    return in_turn(Access::reads, [&] {
        ima2ui_catalog*& made = place_for(catalog);
        require_within(which, IMA2UI_CATALOG_BASIC, IMA2UI_CATALOG_OPENUI, "The built-in catalog");
        made = add_catalog(which == IMA2UI_CATALOG_BASIC   ? basic_catalog()
                           : which == IMA2UI_CATALOG_TOOLS ? standalone::whole_tools_catalog()
                                                           : openui_catalog());
    });
}

ima2ui_status ima2ui_catalog_from_schema(ima2ui_text json, ima2ui_diagnostic_callback on_warning, void* user,
                                         ima2ui_catalog** catalog) {
    return in_turn(Access::reads, [&] {
        ima2ui_catalog*& made = place_for(catalog);
        std::vector<Diagnostic> warnings;
        Result<CatalogDefinition> read = CatalogDefinition::from_schema(json_of(json, "The schema"), {}, &warnings);
        if (!read) refuse_if(read.error());
        read->adopt(basic_catalog());
        for (const Diagnostic& warning : warnings) {
            if (on_warning != nullptr) report(on_warning, user, warning);
        }
        made = add_catalog(std::move(*read));
    });
}

ima2ui_status ima2ui_catalog_extend(ima2ui_catalog* base, ima2ui_text id, ima2ui_catalog** catalog) {
    return in_turn(Access::reads, [&] {
        ima2ui_catalog*& made = place_for(catalog);
        const auto object = find<CatalogObject>(base);
        if (id.length == 0) reject("The id", "is empty");
        made = add_catalog(object->definition.extend(std::string(utf8_of(id, "The id"))));
    });
}

ima2ui_status ima2ui_catalog_schema(ima2ui_catalog* catalog, ima2ui_text version, ima2ui_text* json) {
    return giving(json, Access::reads,
                  [&] { return find<CatalogObject>(catalog)->definition.schema(dialect_of(version)).json(); });
}

ima2ui_status ima2ui_catalog_destroy(ima2ui_catalog* catalog) {
    return in_turn(Access::reads, [&] { remove<CatalogObject>(catalog); });
}
