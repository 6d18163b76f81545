#pragma once

#include "src/app/settings.hpp"
#include "src/standalone/playthrough.hpp"

namespace ima2ui::app {

/// A session with the program's fonts, look and language.
headless::Session make_session(const Settings& settings, std::vector<CatalogDefinition> catalogs,
                               RendererOptions renderer = {});
/// The same with its catalogs and its pictures.
Playthrough make_playthrough(const Settings& settings, Playthrough::Hints hints);

/// Plays the SOURCE to its end. One that holds no message at all is unusable.
void play_source(headless::Session& session, const Settings& settings);
void require_messages(const headless::Session& session, const Settings& settings);

}  // namespace ima2ui::app
