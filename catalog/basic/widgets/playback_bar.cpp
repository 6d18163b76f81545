#include "catalog/basic/widgets/playback_bar.hpp"

#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/picture_paint.hpp"

#include <algorithm>
#include <array>
#include <cstdio>

namespace ima2ui::basic {
namespace {

enum Part : std::uint8_t { play_part, seek_part, mute_part, volume_part };

constexpr double key_step_seconds = 5;

using ClockText = std::array<char, 16>;

/// As "1:05", or "0:01:05" if `longest` has hours.
ClockText clock_text(double seconds, double longest) {
    const int whole = seconds > 0 ? static_cast<int>(std::min(seconds, 999.0 * 3600)) : 0;
    ClockText text{};
    if (longest >= 3600) {
        std::snprintf(text.data(), text.size(), "%d:%02d:%02d", whole / 3600, whole / 60 % 60, whole % 60);
    } else {
        std::snprintf(text.data(), text.size(), "%d:%02d", whole / 60, whole % 60);
    }
    return text;
}

/// True if the user moved it.
bool slider(const Theme& theme, Part part, const Rect& rect, double step, double& fraction, ImU32 color) {
    const float grab = 2 * ems(theme, 0.36F);
    const Press state = slide(part, rect, grab, step, fraction);
    const float half = std::max(ems(theme, 0.12F), 1.0F), y = std::round(rect.center().y);
    const float x = rect.x + grab / 2 + (rect.width - grab) * static_cast<float>(fraction);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({rect.x, y - half}, {rect.max().x, y + half}, ImGui::GetColorU32(theme.border), half);
    list.AddRectFilled({rect.x, y - half}, {x, y + half}, ImGui::GetColorU32(color), half);
    fill_disc({x, y}, grab * (state.hovered || state.held ? 0.6F : 0.5F), color | IM_COL32_A_MASK);
    return state.pressed;
}

void draw_time(const Theme& theme, Rect& line, const Playback::Status& status) {
    const float size = ems(theme, 0.85F);
    const auto width_of = [&](const char* text) {
        return std::ceil(theme.font->CalcTextSizeA(size, FLT_MAX, 0, text).x);
    };
    const double longest = std::max(status.duration, status.position);
    // Measured with zeros, so that the bar does not twitch as digits of other widths go by.
    ClockText zeros = clock_text(longest, longest);
    std::ranges::replace_if(zeros, [](char letter) { return letter >= '1' && letter <= '9'; }, '0');
    const float width = width_of(zeros.data());
    const auto show = [&](const Rect& rect, double seconds) {
        ImGui::GetWindowDrawList()->AddText(theme.font, size, {rect.x, rect.y + std::round((rect.height - size) / 2)},
                                            ImGui::GetColorU32(theme.muted), clock_text(seconds, longest).data());
    };
    const auto has_room = [&] { return line.width - width - theme.gap >= ems(theme, 3.5F); };
    if (has_room()) show(take_left(line, width, theme.gap), status.position);
    if (has_room() && status.duration > 0) show(take_right(line, width, theme.gap), std::round(status.duration));
}

}  // namespace

void toggle(Playback& playback, const Playback::Status& status) {
    if (status.is_playing) {
        playback.pause();
    } else {
        playback.play();
    }
}

void PlaybackBar::draw(const Theme& theme, const Rect& rect, Playback& playback, const Playback::Status& status) {
    Rect line = rect;
    draw_play_button(theme, take_left(line, std::min(rect.height, rect.width), theme.gap), playback, status);
    if (line.width < rect.height) return;
    const Rect volume = line.width >= ems(theme, 18) ? take_right(line, ems(theme, 3.5F)) : Rect{};
    const Rect mute = take_right(line, rect.height, theme.label_gap);
    draw_time(theme, line, status);
    if (line.width >= ems(theme, 1)) {
        const bool has_length = status.duration > 0;
        double fraction = has_length ? std::clamp(status.position / status.duration, 0.0, 1.0) : 0;
        const double step = has_length ? std::min(key_step_seconds / status.duration, 0.1) : 0.1;
        ImGui::BeginDisabled(!has_length);
        if (slider(theme, seek_part, line, step, fraction, theme.accent)) playback.seek(fraction * status.duration);
        ImGui::EndDisabled();
    }
    draw_volume(theme, mute, volume, playback);
}

void PlaybackBar::draw_play_button(const Theme& theme, const Rect& rect, Playback& playback,
                                   const Playback::Status& status) {
    const Press state = press(play_part, rect);
    if (state.pressed) toggle(playback, status);
    const ImU32 face = mix(theme.accent, theme.on_accent, state.held ? 0.25F : state.hovered ? 0.12F : 0);
    fill_disc(rect.center(), rect.width / 2, face);
    draw_centered(status.is_playing ? pause_ : play_, rect, std::round(rect.width * 0.56F), theme.on_accent);
}

void PlaybackBar::draw_volume(const Theme& theme, const Rect& button, const Rect& track, Playback& playback) {
    const Press state = press(mute_part, button);
    if (state.pressed) {
        is_muted_ = !is_muted_ && volume_ > 0;
        if (volume_ == 0) volume_ = 1;
        apply_volume(playback);
    }
    double shown = is_muted_ ? 0 : volume_;
    if (track.width > 0 && slider(theme, volume_part, track, 0.1, shown, mix(theme.muted, theme.text, 0.2F))) {
        volume_ = shown;
        is_muted_ = false;
        apply_volume(playback);
    }
    draw_centered(shown > 0 ? loud_ : muted_, button, std::min(icon_size(theme), button.height),
                  state.hovered ? theme.text : theme.muted);
}

}  // namespace ima2ui::basic
