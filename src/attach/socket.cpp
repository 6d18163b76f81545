#include "src/attach/socket.hpp"

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <array>
#include <cerrno>
#include <system_error>

namespace ima2ui::attach {
namespace {

#ifdef _WIN32
using Native = SOCKET;
int last_error() { return WSAGetLastError(); }
bool would_wait() { return last_error() == WSAEWOULDBLOCK; }
#else
using Native = int;
int last_error() { return errno; }
bool would_wait() { return errno == EAGAIN || errno == EINTR; }
#endif

#ifdef MSG_NOSIGNAL
constexpr int no_signal = MSG_NOSIGNAL;
#else
constexpr int no_signal = 0;
#endif

constexpr std::size_t largest_piece = std::size_t{1} << 16U;

Native native(std::intptr_t handle) { return static_cast<Native>(handle); }

void switch_on(std::intptr_t handle, int option) {
    const int on = 1;
    setsockopt(native(handle), SOL_SOCKET, option, reinterpret_cast<const char*>(&on), sizeof on);
}

sockaddr_in loopback(std::uint16_t port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(port);
    return address;
}

Error failure(const std::string& attempt, std::uint16_t port) {
    const std::string cause = std::system_category().message(last_error());
    return {Code::connection_failed, "Cannot " + attempt + " port " + std::to_string(port) + ": " + cause + "."};
}

}  // namespace

Socket Socket::open() {
#ifdef _WIN32
    WSADATA ignored;
    WSAStartup(MAKEWORD(2, 2), &ignored);
#endif
    return Socket(static_cast<std::intptr_t>(socket(AF_INET, SOCK_STREAM, 0)));
}

Socket::~Socket() {
    if (handle_ == none) return;
#ifdef _WIN32
    closesocket(native(handle_));
#else
    close(native(handle_));
#endif
}

Socket& Socket::operator=(Socket&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
}

/// It also keeps the socket from the host's child processes.
void Socket::stop_waiting() const {
#ifdef _WIN32
    u_long on = 1;
    ioctlsocket(native(handle_), FIONBIO, &on);
    SetHandleInformation(reinterpret_cast<HANDLE>(handle_), HANDLE_FLAG_INHERIT, 0);
#else
    fcntl(native(handle_), F_SETFL, O_NONBLOCK);
    fcntl(native(handle_), F_SETFD, FD_CLOEXEC);
#endif
#ifdef SO_NOSIGPIPE
    switch_on(handle_, SO_NOSIGPIPE);
#endif
}

Result<Socket> Socket::listen(std::uint16_t port) {
    Socket listener = open();
    // A game that is started again gets its port back at once, and no other program shares it.
#ifdef _WIN32
    switch_on(listener.handle_, SO_EXCLUSIVEADDRUSE);
#else
    switch_on(listener.handle_, SO_REUSEADDR);
#endif
    const sockaddr_in address = loopback(port);
    if (bind(native(listener.handle_), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
        ::listen(native(listener.handle_), 8) != 0) {
        return failure("listen on", port);
    }
    listener.stop_waiting();
    return listener;
}

Result<Socket> Socket::connect(std::uint16_t port) {
    Socket own = open();
    const sockaddr_in address = loopback(port);
    if (::connect(native(own.handle_), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
        return failure("reach", port);
    own.stop_waiting();
    return own;
}

std::uint16_t Socket::port() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(native(handle_), reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
}

std::optional<Socket> Socket::accept() const {
    Socket other(static_cast<std::intptr_t>(::accept(native(handle_), nullptr, nullptr)));
    if (other.handle_ == none) return std::nullopt;
    other.stop_waiting();
    return other;
}

std::optional<std::size_t> Socket::send(std::string_view bytes) const {
    bytes = bytes.substr(0, largest_piece);
    const auto count = ::send(native(handle_), bytes.data(), static_cast<int>(bytes.size()), no_signal);
    if (count >= 0) return static_cast<std::size_t>(count);
    return would_wait() ? std::optional<std::size_t>(0) : std::nullopt;
}

std::optional<std::size_t> Socket::receive(std::string& onto) const {
    std::array<char, largest_piece / 4> piece{};
    const auto count = recv(native(handle_), piece.data(), static_cast<int>(piece.size()), 0);
    if (count <= 0) return count < 0 && would_wait() ? std::optional<std::size_t>(0) : std::nullopt;
    onto.append(piece.data(), static_cast<std::size_t>(count));
    return static_cast<std::size_t>(count);
}

void Socket::wait(int milliseconds) const {
    pollfd wanted{native(handle_), POLLIN, 0};
#ifdef _WIN32
    WSAPoll(&wanted, 1, milliseconds);
#else
    poll(&wanted, 1, milliseconds);
#endif
}

}  // namespace ima2ui::attach
