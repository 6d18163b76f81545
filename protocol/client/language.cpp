#include "protocol/client/language.hpp"

#include "protocol/evaluate/ui_state.hpp"

namespace ima2ui::detail {

void Language::patch(LanguageHost& host, Surface& surface, const Value& entries, std::size_t line,
                     Report& report) const {
    const std::unique_ptr<PendingPatch> pending = begin_patch(host, surface, entries, line, report);
    while (pending->step()) {
    }
    for (const Value& id : pending->replaced()) {
        if (surface.ui_state.is_defined()) forget_component(surface.ui_state, id);
    }
}

}  // namespace ima2ui::detail
