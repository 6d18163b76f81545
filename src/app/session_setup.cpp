#include "src/app/session_setup.hpp"

#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_lang.hpp>

#include "src/app/agent_source.hpp"
#include "src/app/media.hpp"
#include "src/app/source.hpp"
#include "src/standalone/catalogs.hpp"

namespace ima2ui::app {
namespace {

Staging staging_with(const Settings& settings, std::vector<CatalogDefinition> catalogs) {
    return {.client = {.catalogs = std::move(catalogs),
                       .strict = settings.strict,
                       .language = openui_lang(openui_catalog()),
                       .words = words_in(settings.look.locale)},
            .look = settings.look,
            .width = settings.width,
            .height = settings.height,
            .at = settings.at};
}

}  // namespace

headless::Session make_session(const Settings& settings, std::vector<CatalogDefinition> catalogs,
                               RendererOptions renderer) {
    return session_for(staging_with(settings, std::move(catalogs)), std::move(renderer));
}

Playthrough make_playthrough(const Settings& settings, Playthrough::Hints hints) {
    return {staging_with(settings, load_catalogs(settings)), media_options(settings), hints};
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
