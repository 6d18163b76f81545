#include "src/media/playback/players.hpp"

#include "src/media/playback/session.hpp"

#include <algorithm>

namespace ima2ui::media {
namespace {

constexpr std::size_t max_sessions = 16;
constexpr std::string_view too_many = "No more than 16 players can be in view or playing at once.";
/// A video that no frame has drawn for this many frames pauses: its controls may be in a dialog that has closed.
constexpr std::uint64_t unseen_frames = 30;

}  // namespace

/// The frame thread's side of a playback.
class Player final : public Playback {
public:
    Player(Context& context, std::string_view url, Kind kind) : context_(&context), url_(url), kind_(kind) {}

    Status status() override {
        if (context_ == nullptr || context_->withholds(url_)) return {.state = Picture::State::failed};
        if (!playback_.withheld_url.empty()) {
            if (context_->withholds(playback_.withheld_url)) return {.state = Picture::State::failed};
            playback_.withheld_url.clear();
            playback_.failure.clear();
        }
        last_seen_ = context_->frame;
        std::string_view problem = is_crowded_out_ ? too_many : playback_.failure;
        if (problem.empty() && kind_ == Kind::video) problem = Context::backend_problem();
        if (!problem.empty()) return {.state = Picture::State::failed, .problem = problem};

        if (!session_ || playback_.seeks != playback_.seeks_done) context_->demand.is_loading = true;
        return {.state = playback_.seeks_done > 0 ? Picture::State::ready : Picture::State::loading,
                .is_playing = playback_.is_playing,
                .position = playback_.position,
                .duration = playback_.duration,
                .frame = frame_};
    }

    void play() override {
        if (playback_.has_ended) seek(0);
        change([](PlaybackState& playback) { playback.is_playing = true; });
    }

    void pause() override {
        change([](PlaybackState& playback) { playback.is_playing = false; });
    }

    void seek(double seconds) override {
        change([seconds](PlaybackState& playback) {
            playback.position = seconds > 0 ? std::min(seconds, playback.duration) : 0;
            playback.has_ended = false;
            ++playback.seeks;
        });
    }

    void set_volume(float volume) override {
        change([volume](PlaybackState& playback) { playback.volume = volume > 0 ? std::min(volume, 1.0F) : 0; });
    }

private:
    friend class Players;

    /// To our copy too, so that the controls answer on this very frame.
    template <typename Change>
    void change(Change apply) {
        apply(playback_);
        if (session_) session_->change(apply);
    }

    void poll() {
        std::optional<Bitmap> bitmap = session_->poll(playback_);
        if (!bitmap) return;
        frame_.size = {static_cast<float>(bitmap->width), static_cast<float>(bitmap->height)};
        if (texture_ && texture_->has_size_of(*bitmap)) {
            texture_->exchange(*bitmap);
        } else {
            texture_ = context_->textures.add(std::move(*bitmap));
        }
        frame_.state = Picture::State::ready;
        frame_.texture = texture_->ref();
    }

    /// Null once the library has gone.
    Context* context_;
    std::string url_;
    Kind kind_;
    PlaybackState playback_;
    std::unique_ptr<Session> session_;
    std::shared_ptr<Texture> texture_;
    Picture frame_{.state = Picture::State::loading};
    std::uint64_t last_seen_ = 0;
    bool is_crowded_out_ = false;
};

Players::Players(Context& context) : context_(context) {}

Players::~Players() {
    close_all();
    for (const auto& player : players_) player->context_ = nullptr;
}

void Players::close_all() {
    for (const auto& player : players_) {
        player->pause();
        close(*player);
    }
}

std::shared_ptr<Playback> Players::open(std::string_view url, Playback::Kind kind) {
    return players_.emplace_back(std::make_shared<Player>(context_, url, kind));
}

void Players::close(Player& player) {
    if (player.session_) stopping_.emplace_back(std::move(player.session_))->stop();
    player.texture_.reset();
    player.frame_ = {.state = Picture::State::loading};
}

void Players::end_frame() {
    for (const auto& player : players_) {
        if (!player->session_) continue;
        player->poll();
        const PlaybackState& playback = player->playback_;
        const std::uint64_t unseen = context_.frame - player->last_seen_;
        if (player->kind_ == Playback::Kind::video && unseen > unseen_frames && playback.is_playing) player->pause();
        if (playback.is_playing) context_.demand.is_animating = true;
        const bool is_idle = !playback.is_playing && unseen > Context::patience;
        if (is_idle || !playback.failure.empty() || player.use_count() == 1) close(*player);
    }
    std::erase_if(players_, [](const auto& player) { return player.use_count() == 1; });
    std::erase_if(stopping_, [](const auto& session) { return session->is_over(); });
    start_waiting_players();
}

void Players::start_waiting_players() {
    auto open = static_cast<std::size_t>(
        std::ranges::count_if(players_, [](const auto& each) { return each->session_ != nullptr; }));
    for (const auto& player : players_) {
        if (player->session_ || player->last_seen_ != context_.frame || !player->playback_.failure.empty()) continue;
        if (open == max_sessions) {
            const auto spare = std::ranges::find_if(players_, [&](const auto& each) {
                return each->session_ && each->last_seen_ != context_.frame && !each->playback_.is_playing;
            });
            player->is_crowded_out_ = spare == players_.end();
            if (player->is_crowded_out_) continue;
            close(**spare);
            --open;
        }
        player->is_crowded_out_ = false;
        // While a list of players scrolls by, threads must not start faster than they end.
        if (stopping_.size() >= max_sessions) return;
        ++player->playback_.seeks;
        player->session_ = std::make_unique<Session>(player->url_, player->kind_, context_.options, player->playback_);
        ++open;
    }
}

}  // namespace ima2ui::media
