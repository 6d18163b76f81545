#pragma once

#include <mutex>

#include "src/app/settings.hpp"
#include "src/attach/socket.hpp"
#include "src/inspector/record/entry.hpp"

namespace ima2ui::app {

/// The way to a running host that has called `allow_attach`.
class HostLink {
public:
    /// Returns once the host has let us in.
    HostLink(std::uint16_t port, const std::string& token);

    std::string name() const { return "Host on port " + std::to_string(port_); }
    bool accepts_changes() const { return accepts_changes_; }
    /// Hands over its recording as it comes, until the host has gone or `take` throws. Now and then the chunk is empty.
    void read(const std::function<void(std::string_view)>& take);
    /// From any thread. `read` sends it.
    void send(const inspector::Happening& change);

private:
    std::uint16_t port_;
    attach::Socket socket_;
    bool accepts_changes_ = false;
    std::string received_;
    std::mutex mutex_;
    std::string unsent_;
};

}  // namespace ima2ui::app
