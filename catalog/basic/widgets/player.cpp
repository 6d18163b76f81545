// Video and AudioPlayer: a card with a screen or a title, above a line of controls. What cannot be played has a link
// in that line instead, so the card is as large in every state.

#include <ima2ui/controls.hpp>
#include <ima2ui/text.hpp>

#include "catalog/basic/widgets/playback_bar.hpp"
#include "catalog/basic/widgets/widgets.hpp"
#include "catalog/views/picture_paint.hpp"
#include "protocol/base/web_address.hpp"

#include <algorithm>

#include "renderer/imgui/imgui_compat.hpp"

namespace ima2ui::basic {
namespace {

constexpr int screen_part = PlaybackBar::parts;
constexpr int link_part = PlaybackBar::parts + 1;
constexpr ImU32 screen_color = IM_COL32(12, 13, 16, 255);

/// For the web that is the host, which tells a user where the link leads.
std::string_view short_name(std::string_view url) {
    if (const std::string_view host = detail::web_host(url); !host.empty()) return host;
    if (url.starts_with("data:")) return url.substr(0, url.find_first_of(";,"));
    return url.substr(url.find_last_of("/\\") + 1);
}

/// Longer than any host's name, and than any card.
std::string_view ending(std::string_view name) {
    constexpr std::size_t longest = 256;
    return name.substr(name.size() - std::min(name.size(), longest));
}

class Player final : public Widget {
public:
    explicit Player(Playback::Kind kind) : kind_(kind) {}

    void update(Node& node) override {
        Value url = url_in(node, "url");
        if (url != url_) {
            playback_.reset();
            was_opened_ = false;
            problem_ = {};
        }
        url_ = std::move(url);
        poster_url_ = is_video() ? url_in(node, "posterUrl") : Value();
        title_.set(node.theme(), is_video() ? Value("") : node.text("description"));
        name_.set(node.theme(), ending(short_name(url_.string())));
        ellipsis_.set(node.theme(), "...");
    }

    Widths widths(Node& node) override {
        return {.min = ems(node.theme(), 8), .natural = ems(node.theme(), is_video() ? 24 : 18), .fills = true};
    }

    Heights heights(Node& node, float width) override {
        const Theme& theme = node.theme();
        return {.natural = top_height(theme, width) + line_height(theme) + 2 * padding(theme)};
    }

    void arrange(Node& node, ImVec2 size) override {
        const Theme& theme = node.theme();
        line_ = {padding(theme), top_height(theme, size.x) + padding(theme),
                 std::max(card_width(theme, size.x) - 2 * padding(theme), 1.0F), line_height(theme)};
    }

    void draw(Node& node) override {
        const Theme& theme = node.theme();
        const Rect box = node.box();
        const Rect card{box.x, box.y, card_width(theme, box.width), line_.max().y + padding(theme)};
        const Playback::Status status = poll(node, card);
        const bool can_play = status.state != Picture::State::failed;
        fill(card, theme.well, theme.card_rounding);
        if (is_video()) {
            draw_screen(node, {card.x, card.y, card.width, line_.y - padding(theme)}, status);
        } else if (!title_.empty()) {
            title_.draw(theme, {card.x + line_.x, card.y + padding(theme)}, line_.width, theme.text);
        }
        const Rect line = moved(line_, card.min());
        if (can_play) {
            bar_.draw(theme, line, *playback_, status);
        } else {
            draw_link(node, line, !status.problem.empty());
        }
    }

    bool takes_input() const override { return true; }

    Rect control(ImVec2 /*size*/, std::size_t /*part*/) const override {
        return {line_.x, line_.y, line_.height, line_.height};
    }

private:
    static float padding(const Theme& theme) { return ems(theme, 0.6F); }
    static float line_height(const Theme& theme) { return 2 * ems(theme, 0.9F); }
    static float card_width(const Theme& theme, float room) { return std::min(room, ems(theme, 48)); }

    bool is_video() const { return kind_ == Playback::Kind::video; }

    float top_height(const Theme& theme, float room) {
        const float width = card_width(theme, room);
        if (is_video()) return std::round(width * 9 / 16);
        return title_.empty() ? 0 : title_.height(std::max(width - 2 * padding(theme), 1.0F)) + theme.gap;
    }

    Playback::Status poll(Node& node, const Rect& card) {
        if (!was_opened_ && node.media().playback && !url_.string().empty() &&
            ImGui::IsRectVisible(card.min(), card.max())) {
            was_opened_ = true;
            playback_ = node.media().playback(url_.string(), kind_);
            if (playback_) bar_.apply_volume(*playback_);
        }
        if (!playback_) return {.state = Picture::State::failed};
        const Playback::Status status = playback_->status();
        problem_.note(node, "url", status.problem);
        return status;
    }

    void draw_screen(Node& node, const Rect& screen, const Playback::Status& status) {
        const Theme& theme = node.theme();
        ImGui::GetWindowDrawList()->AddRectFilled(screen.min(), screen.max(), ImGui::GetColorU32(screen_color),
                                                  theme.card_rounding, ImDrawFlags_RoundCornersTop);
        Picture shown = status.frame;
        if (!status.is_playing && status.position == 0 && node.media().picture && !poster_url_.string().empty()) {
            const Picture poster = node.media().picture(poster_url_.string());
            poster_problem_.note(node, "posterUrl", poster.problem);
            if (poster.state == Picture::State::ready) shown = poster;
        }
        if (shown.state == Picture::State::ready) {
            // A narrower picture does not reach the corners.
            const bool spans = shown.size.x * screen.height >= (screen.width - theme.card_rounding) * shown.size.y;
            draw_picture(shown, screen, Fit::contain, 1, spans ? theme.card_rounding : 0, ImDrawFlags_RoundCornersTop);
        } else {
            draw_centered(symbol_, screen, std::min(ems(theme, 3), screen.height), IM_COL32(255, 255, 255, 70));
        }
        if (status.state == Picture::State::failed || screen.height < 1) return;

        // The keyboard has the button below.
        const detail::WithItemTrait mouse_only(detail::ItemTrait::skipped_by_keys);
        if (press(screen_part, screen).pressed) toggle(*playback_, status);
    }

    void draw_link(Node& node, const Rect& line, bool is_broken) {
        const Theme& theme = node.theme();
        const bool is_web = !detail::web_host(url_.string()).empty();
        const Press state = is_web ? press(link_part, line) : Press{};
        if (state.pressed) node.open_url(url_.string());
        if (state.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);

        const Rect badge{line.x, line.y, std::min(line.height, line.width), line.height};
        const ImU32 color = !is_web ? theme.muted : state.hovered ? mix(theme.link, theme.text, 0.35F) : theme.link;
        fill_disc(badge.center(), badge.width / 2, theme.border);
        draw_centered(is_broken ? broken_ : play_, badge, std::round(badge.width * (is_broken ? 0.7F : 0.56F)),
                      is_broken ? theme.error
                      : is_web  ? theme.text
                                : theme.muted);

        const float left = badge.max().x + theme.gap, mark = is_web ? ems(theme, 1) : 0;
        const float width = std::min(name_.natural_width(), line.max().x - left - mark - theme.label_gap);
        if (width <= 0) return;
        // What is too long loses its start: the end of a host's name says who owns it.
        const ImVec2 origin{left + width - name_.natural_width(), std::round(line.center().y - name_.midline())};
        const float cut = width < name_.natural_width() ? ellipsis_.natural_width() : 0;
        if (cut > 0) ellipsis_.draw(theme, {left, origin.y}, cut, color);
        ImGui::PushClipRect({left + cut, line.y}, {left + std::max(cut, width), line.max().y}, true);
        name_.draw(theme, origin, name_.natural_width(), color);
        ImGui::PopClipRect();
        draw_centered(external_, {left + width + theme.label_gap, line.y, mark, line.height}, mark, color);
    }

    Playback::Kind kind_;
    Value url_, poster_url_;
    std::shared_ptr<Playback> playback_;
    bool was_opened_ = false;
    /// Of the controls, within the box.
    Rect line_;
    PlaybackBar bar_;
    TextBlock title_, name_, ellipsis_;
    IconShape symbol_{"movie"}, play_{"play"}, broken_{"error"}, external_{"openInNew"};
    ProblemReport problem_, poster_problem_;
};

}  // namespace

WidgetFactory player_widget(Playback::Kind kind) { return widget_with<Player>(kind); }

}  // namespace ima2ui::basic
