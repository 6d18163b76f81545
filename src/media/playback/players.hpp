#pragma once

#include "src/media/context.hpp"

namespace ima2ui::media {

class Player;
class Session;

/// The playbacks that widgets hold. One that is paused and out of view gives up its thread, its decoders and its
/// texture, and gets them back at the same position when it is next drawn.
class Players {
public:
    explicit Players(Context& context);
    ~Players();
    Players(const Players&) = delete;
    Players& operator=(const Players&) = delete;

    std::shared_ptr<Playback> open(std::string_view url, Playback::Kind kind);
    void end_frame();
    void close_all();

private:
    void close(Player& player);
    void start_waiting_players();

    Context& context_;
    std::vector<std::shared_ptr<Player>> players_;
    /// Told to stop, and kept until they have, so that no frame waits for them.
    std::vector<std::unique_ptr<Session>> stopping_;
};

}  // namespace ima2ui::media
