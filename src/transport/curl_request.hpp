#pragma once

// One request through libcurl, with what every transport wants of it: it can be stopped, it verifies certificates,
// and a failure says whether the agent may have got it.

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/transport.hpp>

#include <curl/curl.h>

#include <functional>

#include "protocol/framing/event_reader.hpp"
#include "src/transport/origin.hpp"

namespace ima2ui::transport {

inline constexpr int poll_milliseconds = 50;

class CurlRequest {
public:
    /// `headers` come in addition to the endpoint's. With a body it is a POST of JSON.
    CurlRequest(const Endpoint& endpoint, const std::vector<std::string>& headers, const Value& body = {});
    ~CurlRequest();
    CurlRequest(const CurlRequest&) = delete;
    CurlRequest& operator=(const CurlRequest&) = delete;

    /// Called once the headers of a success are in, and then with each piece of its body.
    std::function<void()> on_head;
    std::function<void(std::string_view)> on_bytes;
    /// Whether silence is now normal, and not a stall.
    std::function<bool()> may_idle;
    /// Whether all that is wanted has come, though the server may hold the stream open.
    std::function<bool()> is_done;

    /// Follows a redirect that stays within the origin and keeps the method.
    std::optional<Failure> perform(Link& link);
    /// For an answer that is one JSON value, or events that are one each.
    std::optional<Failure> perform_json(Link& link, const std::function<void(const Value&)>& on_value);

    CURL* handle() const { return easy_; }
    long status() const;
    std::string header(const char* name) const;
    bool is_event_stream() const { return is_event_stream_; }
    /// The start of the body that came with an HTTP error.
    const std::string& refusal_body() const { return refusal_body_; }
    /// What the events that `perform_json` has read say about resuming.
    const std::string& last_event_id() const { return last_event_id_; }
    double retry_seconds() const { return retry_seconds_; }
    /// `perform_json` has read the event `[DONE]`, with which a model ends its answer.
    bool has_read_done() const { return has_read_done_; }

private:
    std::optional<Failure> transfer(Link& link);
    /// Where the last answer redirects to, or nothing.
    std::string redirection() const;
    void take(std::string_view bytes);
    void notice_head();
    Failure broken(CURLcode code, const std::string& cause) const;
    Failure refused() const;

    const Endpoint& endpoint_;
    CURLM* multi_ = nullptr;
    CURL* easy_ = nullptr;
    curl_slist* headers_ = nullptr;
    std::array<char, CURL_ERROR_SIZE> error_{};
    /// Only its start is kept.
    std::string refusal_body_;
    std::string last_event_id_;
    double retry_seconds_ = 0;
    bool is_post_;
    bool is_event_stream_ = false;
    bool has_head_ = false;
    bool has_heard_ = false;
    bool has_read_done_ = false;
};

/// Hands on each whole event, and tells the link of one that is too long or is the server's error.
detail::EventReader live_events(Link& link, std::function<void(const detail::ServerEvent&)> on_data);

/// Parses what an agent has sent, and tells the link if it is unreadable or an integer in it is rounded.
std::optional<Value> read_json(Link& link, std::string_view text);

}  // namespace ima2ui::transport
