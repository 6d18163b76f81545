#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace ima2ui::test {

/// An HTTP server on 127.0.0.1. What it has no page for is a 404.
class LoopbackServer {
public:
    struct Page {
        std::string body{};
        std::string redirect{};
        bool serves_ranges = true;
        bool states_length = true;
        /// It sends this much of the body, and then nothing until `release`.
        std::size_t stalls_after = std::string::npos;
    };

    LoopbackServer();
    ~LoopbackServer();
    LoopbackServer(const LoopbackServer&) = delete;
    LoopbackServer& operator=(const LoopbackServer&) = delete;

    /// Returns its URL.
    std::string serve(const std::string& path, Page page);
    std::string host() const;
    void release();
    int connections();

private:
    void answer(int client);

    int listener_;
    int port_ = 0;
    std::mutex mutex_;
    std::condition_variable released_;
    bool is_released_ = false;
    std::map<std::string, Page> pages_;
    std::vector<int> clients_;
    std::vector<std::thread> threads_;
    std::thread acceptor_;
};

}  // namespace ima2ui::test
