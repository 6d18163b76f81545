#include "tests/support/loopback_server.hpp"

#ifdef _WIN32
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <stdexcept>

namespace ima2ui::test {
namespace {

#ifdef _WIN32
constexpr int no_signal = 0;
constexpr int stop_writing = SD_SEND;
constexpr int stop_both = SD_BOTH;
void close_socket(int socket) { closesocket(socket); }
#else
constexpr int no_signal = MSG_NOSIGNAL;
constexpr int stop_writing = SHUT_WR;
constexpr int stop_both = SHUT_RDWR;
void close_socket(int socket) { close(socket); }
#endif

int open_socket() {
#ifdef _WIN32
    WSADATA ignored;
    WSAStartup(MAKEWORD(2, 2), &ignored);
#endif
    return static_cast<int>(socket(AF_INET, SOCK_STREAM, 0));
}

}  // namespace

LoopbackServer::LoopbackServer() : listener_(open_socket()) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(listener_, generic, size) != 0 || listen(listener_, 64) != 0 ||
        getsockname(listener_, generic, &size) != 0) {
        throw std::runtime_error("cannot listen on the loopback interface");
    }
    port_ = ntohs(address.sin_port);
    acceptor_ = std::thread([this] {
        for (int client = 0; (client = static_cast<int>(accept(listener_, nullptr, nullptr))) >= 0;) {
            const std::scoped_lock lock(mutex_);
            clients_.push_back(client);
            threads_.emplace_back([this, client] { answer(client); });
        }
    });
}

LoopbackServer::~LoopbackServer() {
    release();
    // On Linux the first ends `accept`, and elsewhere the second.
    shutdown(listener_, stop_both);
    close_socket(listener_);
    acceptor_.join();
    for (const int client : clients_) shutdown(client, stop_both);
    for (std::thread& thread : threads_) thread.join();
    for (const int client : clients_) close_socket(client);
}

std::string LoopbackServer::host() const { return "127.0.0.1:" + std::to_string(port_); }

std::string LoopbackServer::serve(const std::string& path, Page page) {
    const std::scoped_lock lock(mutex_);
    pages_[path] = std::move(page);
    return "http://" + host() + path;
}

void LoopbackServer::release() {
    const std::scoped_lock lock(mutex_);
    is_released_ = true;
    released_.notify_all();
}

int LoopbackServer::connections() {
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(clients_.size());
}

void LoopbackServer::answer(int client) {
    std::string request;
    for (char byte = 0; !request.ends_with("\r\n\r\n"); request += byte) {
        if (recv(client, &byte, 1, 0) != 1) return;
    }
    std::unique_lock lock(mutex_);
    const auto found = pages_.find(request.substr(4, request.find(' ', 4) - 4));
    const Page page = found != pages_.end() ? found->second : Page{};
    std::string head = found != pages_.end() ? "200 OK" : "404 Not Found";
    lock.unlock();

    std::string_view body = page.body;
    constexpr std::string_view range = "Range: bytes=";
    if (!page.redirect.empty()) {
        head = "302 Found\r\nLocation: " + page.redirect;
    } else if (const auto at = request.find(range); at != std::string::npos && page.serves_ranges && !body.empty()) {
        const std::size_t start = std::min<std::size_t>(std::stoul(request.substr(at + range.size())), body.size());
        head = "206 Partial Content\r\nContent-Range: bytes " + std::to_string(start) + "-" +
               std::to_string(body.size() - 1) + "/" + std::to_string(body.size());
        body.remove_prefix(start);
    }
    if (page.states_length) head += "\r\nContent-Length: " + std::to_string(body.size());
    const auto write = [&](std::string_view bytes) {
        send(client, bytes.data(), static_cast<int>(bytes.size()), no_signal);
    };
    write("HTTP/1.1 " + head + "\r\nConnection: close\r\n\r\n");
    write(body.substr(0, page.stalls_after));
    if (page.stalls_after < body.size()) {
        lock.lock();
        released_.wait(lock, [&] { return is_released_; });
        lock.unlock();
        write(body.substr(page.stalls_after));
    }
    shutdown(client, stop_writing);
}

}  // namespace ima2ui::test
