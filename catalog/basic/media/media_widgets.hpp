#pragma once

#include <ima2ui/catalog.hpp>

namespace ima2ui::basic {

WidgetFactory icon_widget();
WidgetFactory image_widget();
WidgetFactory player_widget(Playback::Kind kind);

/// Icon, Image, Video and AudioPlayer.
void bind_media_widgets(Catalog& catalog);

}  // namespace ima2ui::basic
