#pragma once

#include <ima2ui/icon.hpp>
#include <ima2ui/node.hpp>

namespace ima2ui::basic {

/// A player's controls in one line: play or pause, the time, the seek bar and the volume. In a narrow line the volume's
/// slider gives way, and then the time.
class PlaybackBar {
public:
    /// Its items are the parts from 0 up to this.
    static constexpr int parts = 4;

    void draw(const Theme& theme, const Rect& rect, Playback& playback, const Playback::Status& status);
    /// Gives a new playback the volume that the user chose.
    void apply_volume(Playback& playback) const { playback.set_volume(is_muted_ ? 0 : static_cast<float>(volume_)); }

private:
    void draw_play_button(const Theme& theme, const Rect& rect, Playback& playback, const Playback::Status& status);
    void draw_volume(const Theme& theme, const Rect& button, const Rect& track, Playback& playback);

    IconShape play_{"play"}, pause_{"pause"}, loud_{"volumeUp"}, muted_{"volumeOff"};
    double volume_ = 1;
    bool is_muted_ = false;
};

void toggle(Playback& playback, const Playback::Status& status);

}  // namespace ima2ui::basic
