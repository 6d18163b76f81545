#include "src/app/session_setup.hpp"

#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_lang.hpp>

#include <cmath>

#include "src/app/agent_source.hpp"
#include "src/app/look.hpp"
#include "src/app/source.hpp"

namespace ima2ui::app {

headless::Session make_session(const Settings& settings, std::vector<CatalogDefinition> catalogs,
                               RendererOptions renderer) {
    const auto pixels = [&](float size) { return std::round(size * settings.look.scale); };
    return headless::Session({.client = {.catalogs = std::move(catalogs),
                                         .strict = settings.strict,
                                         .language = openui_lang(openui_catalog()),
                                         .words = words_for(settings)},
                              .renderer = std::move(renderer),
                              .width = pixels(settings.width),
                              .height = settings.height ? std::optional(pixels(*settings.height)) : std::nullopt},
                             {.at = settings.at, .display_height = pixels(800), .make_gui = [look = settings.look] {
                                  return make_gui(look);
                              }});
}

void play_source(headless::Session& session, const Settings& settings) {
    if (is_agent(settings)) {
        Conversation conversation(session, settings);
        conversation.await_answer();
        conversation.require_surface();
    } else {
        read_source(settings, read_options(settings, session.options().client.catalogs),
                    [&](detail::StreamItem item) { session.take(std::move(item)); });
    }
    session.finish();
    require_messages(session, settings);
}

void require_messages(const headless::Session& session, const Settings& settings) {
    const bool has_messages = is_agent(settings) ? session.client().state().revision > 0 : session.message_count() > 0;
    if (!has_messages && session.problems.empty() && settings.at != 0)
        throw Unusable(source_name(settings) + " holds no A2UI message.");
}

}  // namespace ima2ui::app
