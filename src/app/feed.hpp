#pragma once

#include <memory>
#include <optional>

#include "protocol/framing/stream_reader.hpp"
#include "src/app/settings.hpp"

namespace ima2ui::app {

/// Reads a SOURCE on a thread of its own, so that the window never waits for a pipe.
class Feed {
public:
    /// `wake` is called on that thread when there is something to take, and never after the Feed is gone.
    /// `text` takes the place of the SOURCE.
    Feed(Settings settings, detail::ReadOptions options, std::optional<std::string> text, std::function<void()> wake);
    ~Feed();
    Feed(const Feed&) = delete;
    Feed& operator=(const Feed&) = delete;

    /// A source that cannot be read gives a diagnostic.
    std::optional<detail::StreamItem> take();
    /// True once the source has ended and all of it has been taken.
    bool has_ended() const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

}  // namespace ima2ui::app
