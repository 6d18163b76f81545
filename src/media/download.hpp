#pragma once

#include "src/media/failure.hpp"
#include "src/media/source.hpp"

#include <curl/curl.h>

#include <array>
#include <chrono>
#include <optional>

namespace ima2ui::media {

/// One GET, read at the caller's pace. All remote media comes this way, so the rules for servers, redirects, proxies
/// and certificates are the same for all. Every call may wait, and throw Failure.
class Download {
public:
    using Clock = std::chrono::steady_clock;
    struct Options {
        /// Asks for the bytes from here on.
        std::optional<std::int64_t> from{};
        Clock::time_point deadline = Clock::time_point::max();
    };

    /// Follows redirects, up to the start of the body.
    Download(WebAddress address, Options options, const StopFlag& stop);
    ~Download() { close(); }
    Download(const Download&) = delete;
    Download& operator=(const Download&) = delete;

    /// Up to `most` bytes, which last until the next call. Empty at the end.
    std::string_view read(std::size_t most);

    /// After the redirects.
    const WebAddress& address() const { return address_; }
    /// The server has sent the range that was asked for, and not the whole file.
    bool is_range() const;
    /// Of the whole file, if the server states it.
    std::optional<std::int64_t> whole_length() const;
    /// The connection has nothing more to give, whether all came or not.
    bool has_ended() const { return outcome_.has_value(); }

private:
    void open();
    void close();
    long status() const;
    std::string_view content_range() const;
    /// Until there are bytes to read, or the end has come.
    void wait();

    WebAddress address_;
    Options options_;
    const StopFlag& stop_;
    std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi_{nullptr, curl_multi_cleanup};
    std::unique_ptr<CURL, void (*)(CURL*)> easy_{nullptr, curl_easy_cleanup};
    std::array<char, CURL_ERROR_SIZE> reason_{};
    std::string bytes_;
    std::size_t read_ = 0;
    std::optional<CURLcode> outcome_;
};

}  // namespace ima2ui::media
