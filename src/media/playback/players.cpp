#include "src/media/playback/players.hpp"

#include "src/media/playback/session.hpp"

#include <algorithm>
#include <cmath>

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
        if (!transport_.withheld_url.empty()) {
            if (context_->withholds(transport_.withheld_url)) return {.state = Picture::State::failed};
            transport_.withheld_url.clear();
            transport_.failure.clear();
        }
        last_seen_ = context_->frame;
        std::string_view problem = is_crowded_out_ ? too_many : transport_.failure;
        if (problem.empty() && kind_ == Kind::video) problem = Context::backend_problem();
        if (!problem.empty()) return {.state = Picture::State::failed, .problem = problem};

        if (!session_ || transport_.seeks != transport_.seeks_done) context_->demand.is_loading = true;
        return {.state = transport_.seeks_done > 0 ? Picture::State::ready : Picture::State::loading,
                .is_playing = transport_.is_playing,
                .position = transport_.position,
                .duration = transport_.duration,
                .frame = frame_};
    }

    void play() override {
        if (transport_.has_ended) seek(0);
        change([](Transport& transport) { transport.is_playing = true; });
    }

    void pause() override {
        change([](Transport& transport) { transport.is_playing = false; });
    }

    void seek(double seconds) override {
        change([seconds](Transport& transport) {
            transport.position = seconds > 0 ? std::min(seconds, transport.duration) : 0;
            transport.has_ended = false;
            ++transport.seeks;
        });
    }

    void set_volume(float volume) override {
        change([volume](Transport& transport) { transport.volume = volume > 0 ? std::min(volume, 1.0F) : 0; });
    }

private:
    friend class Players;

    /// To our copy too, so that the controls answer on this very frame.
    template <typename Change>
    void change(Change apply) {
        apply(transport_);
        if (session_) session_->change(apply);
    }

    void poll() {
        std::optional<Bitmap> bitmap = session_->poll(transport_);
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
    Transport transport_;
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
        const Transport& transport = player->transport_;
        const std::uint64_t unseen = context_.frame - player->last_seen_;
        if (player->kind_ == Playback::Kind::video && unseen > unseen_frames && transport.is_playing) player->pause();
        if (transport.is_playing) context_.demand.is_animating = true;
        const bool is_idle = !transport.is_playing && unseen > Context::patience;
        if (is_idle || !transport.failure.empty() || player.use_count() == 1) close(*player);
    }
    std::erase_if(players_, [](const auto& player) { return player.use_count() == 1; });
    std::erase_if(stopping_, [](const auto& session) { return session->is_over(); });
    start_waiting_players();
}

void Players::start_waiting_players() {
    auto open = static_cast<std::size_t>(
        std::ranges::count_if(players_, [](const auto& each) { return each->session_ != nullptr; }));
    for (const auto& player : players_) {
        if (player->session_ || player->last_seen_ != context_.frame || !player->transport_.failure.empty()) continue;
        if (open == max_sessions) {
            const auto spare = std::ranges::find_if(players_, [&](const auto& each) {
                return each->session_ && each->last_seen_ != context_.frame && !each->transport_.is_playing;
            });
            player->is_crowded_out_ = spare == players_.end();
            if (player->is_crowded_out_) continue;
            close(**spare);
            --open;
        }
        player->is_crowded_out_ = false;
        // While a list of players scrolls by, threads must not start faster than they end.
        if (stopping_.size() >= max_sessions) return;
        ++player->transport_.seeks;
        player->session_ = std::make_unique<Session>(player->url_, player->kind_, context_.options, player->transport_);
        ++open;
    }
}

}  // namespace ima2ui::media
