#pragma once

// Between a host and its viewer, each line is JSON. The viewer starts with
//   {"ima2ui": "attach", "version": 1, "token": "…"}
// and the host answers {"ima2ui": "attached", "changes": true or false} and goes on with a recording, or else answers
// {"ima2ui": "refused", "message": "…"} and closes. The viewer's further lines are notes and messages, as in a
// recording.

#include <ima2ui/diagnostic.hpp>

#include <optional>

namespace ima2ui::attach {

constexpr int protocol_version = 1;

/// TCP on 127.0.0.1. Only `wait` and `connect` wait.
class Socket {
public:
    static Result<Socket> listen(std::uint16_t port);
    static Result<Socket> connect(std::uint16_t port);

    ~Socket();
    Socket(Socket&& other) noexcept : handle_(std::exchange(other.handle_, none)) {}
    Socket& operator=(Socket&& other) noexcept;

    std::uint16_t port() const;
    std::optional<Socket> accept() const;
    /// These two give how many bytes they moved, which may be 0, or nothing once the other side has gone.
    std::optional<std::size_t> send(std::string_view bytes) const;
    std::optional<std::size_t> receive(std::string& onto) const;
    /// Until there is something to receive.
    void wait(int milliseconds) const;

private:
    static constexpr std::intptr_t none = -1;

    explicit Socket(std::intptr_t handle) : handle_(handle) {}
    static Socket open();
    void stop_waiting() const;

    std::intptr_t handle_;
};

}  // namespace ima2ui::attach
