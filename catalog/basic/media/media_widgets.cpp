#include "catalog/basic/media/media_widgets.hpp"

namespace ima2ui::basic {

void bind_media_widgets(Catalog& catalog) {
    catalog.bind("Icon", icon_widget());
    catalog.bind("Image", image_widget());
    catalog.bind("Video", player_widget(Playback::Kind::video));
    catalog.bind("AudioPlayer", player_widget(Playback::Kind::sound));
}

}  // namespace ima2ui::basic
