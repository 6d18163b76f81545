#include "src/transport/curl_request.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>
#include <chrono>
#include <set>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/json_reader.hpp"
#include "protocol/base/report.hpp"
#include "src/transport/curl/url.hpp"

namespace ima2ui::transport {
namespace {

using Kind = Failure::Kind;
using Clock = std::chrono::steady_clock;

/// Trying again cannot mend these.
bool is_permanent(CURLcode code) {
    constexpr std::array codes{CURLE_PEER_FAILED_VERIFICATION, CURLE_SSL_CACERT_BADFILE, CURLE_URL_MALFORMAT,
                               CURLE_UNSUPPORTED_PROTOCOL, CURLE_HTTP_RETURNED_ERROR};
    return std::ranges::count(codes, code) > 0;
}

}  // namespace

CurlRequest::CurlRequest(const Endpoint& endpoint, const std::vector<std::string>& headers, const Value& body)
    : endpoint_(endpoint), is_post_(body.is_defined()) {
    // The call is reference-counted, and thread-safe since libcurl 7.84.
    curl_global_init(CURL_GLOBAL_DEFAULT);
    // Each request has connections of its own. On a kept one that has died, libcurl would send a POST again by itself.
    multi_ = curl_multi_init();
    easy_ = curl_easy_init();
    for (const auto* list : {&endpoint.headers, &headers}) {
        for (const std::string& line : *list) headers_ = curl_slist_append(headers_, line.c_str());
    }
    if (is_post_) {
        const std::string text = body.json();
        headers_ = curl_slist_append(curl_slist_append(headers_, "Content-Type: application/json"), "Expect:");
        curl_easy_setopt(easy_, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(text.size()));
        curl_easy_setopt(easy_, CURLOPT_COPYPOSTFIELDS, text.c_str());
    }
    const curl_write_callback on_body = [](char* bytes, std::size_t /*one*/, std::size_t size, void* self) {
        static_cast<CurlRequest*>(self)->take({bytes, size});
        return size;
    };
    const curl_write_callback on_header = [](char* bytes, std::size_t /*one*/, std::size_t size, void* self) {
        if (detail::trimmed({bytes, size}).empty()) static_cast<CurlRequest*>(self)->notice_head();
        return size;
    };
    curl::set_url(easy_, endpoint.url);
    curl_easy_setopt(easy_, CURLOPT_PROTOCOLS_STR, "http,https,ws,wss");
    curl_easy_setopt(easy_, CURLOPT_HTTPHEADER, headers_);
    curl_easy_setopt(easy_, CURLOPT_USERAGENT, "ima2ui");
    curl_easy_setopt(easy_, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy_, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(easy_, CURLOPT_CONNECTTIMEOUT, 20L);
    curl_easy_setopt(easy_, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl_easy_setopt(easy_, CURLOPT_ERRORBUFFER, error_.data());
    curl_easy_setopt(easy_, CURLOPT_WRITEFUNCTION, on_body);
    curl_easy_setopt(easy_, CURLOPT_WRITEDATA, this);
    curl_easy_setopt(easy_, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(easy_, CURLOPT_HEADERDATA, this);
    if (!endpoint.ca_file.empty()) curl::trust_only(easy_, endpoint.ca_file);
}

CurlRequest::~CurlRequest() {
    curl_multi_remove_handle(multi_, easy_);
    curl_easy_cleanup(easy_);
    curl_multi_cleanup(multi_);
    curl_slist_free_all(headers_);
    curl_global_cleanup();
}

long CurlRequest::status() const {
    long code = 0;
    curl_easy_getinfo(easy_, CURLINFO_RESPONSE_CODE, &code);
    return code;
}

std::string CurlRequest::header(const char* name) const {
    curl_header* found = nullptr;
    return curl_easy_header(easy_, name, 0, CURLH_HEADER, -1, &found) == CURLHE_OK ? found->value : "";
}

void CurlRequest::notice_head() {
    has_heard_ = true;
    if (status() / 100 != 2 || std::exchange(has_head_, true)) return;
    is_event_stream_ = detail::lowered(header("Content-Type")).starts_with("text/event-stream");
    if (on_head) on_head();
}

void CurlRequest::take(std::string_view bytes) {
    constexpr std::size_t longest_refusal = 16384;
    has_heard_ = true;
    if (has_head_ && on_bytes) on_bytes(bytes);
    if (!has_head_ && refusal_body_.size() < longest_refusal) refusal_body_ += bytes;
}

std::optional<Failure> CurlRequest::perform(Link& link) {
    // Some header values come from the server, which must not be able to add a line.
    for (const curl_slist* header = headers_; header != nullptr; header = header->next) {
        const std::string_view line = header->data;
        if (line.find_first_of("\r\n") != std::string::npos || line.find(':') == std::string::npos)
            return Failure{Kind::permanent, "A header must be one line of the form 'Name: value'."};
    }
    constexpr int most_redirects = 5;
    for (int redirects = 0;; ++redirects) {
        std::optional<Failure> failure = transfer(link);
        const bool keeps_method = status() == 307 || status() == 308 || !is_post_;
        const std::string target = redirection();
        if (!keeps_method || redirects == most_redirects || link.is_stopped() || target.empty() ||
            origin_of(target) != origin_of(endpoint_.url))
            return failure;
        curl_multi_remove_handle(multi_, easy_);
        curl::set_url(easy_, target);
        // libcurl would send a POST again by itself if the kept connection died.
        curl_easy_setopt(easy_, CURLOPT_FRESH_CONNECT, 1L);
        refusal_body_.clear();
    }
}

std::string CurlRequest::redirection() const {
    const char* target = nullptr;
    curl_easy_getinfo(easy_, CURLINFO_REDIRECT_URL, &target);
    return target != nullptr ? target : "";
}

std::optional<Failure> CurlRequest::transfer(Link& link) {
    curl_multi_add_handle(multi_, easy_);
    Clock::time_point last_heard = Clock::now();
    for (int running = 1; curl_multi_perform(multi_, &running) == CURLM_OK && running > 0;) {
        if (is_done && is_done()) return std::nullopt;
        if (link.is_stopped()) return broken(CURLE_OK, "it was stopped");
        if (std::exchange(has_heard_, false) || (has_head_ && may_idle && may_idle())) last_heard = Clock::now();
        if (std::chrono::duration<double>(Clock::now() - last_heard).count() > endpoint_.stall_seconds)
            return broken(CURLE_OK, "nothing came for " + Value(endpoint_.stall_seconds).text() + " s");
        curl_multi_poll(multi_, nullptr, 0, poll_milliseconds, nullptr);
    }
    int left = 0;
    const CURLMsg* outcome = curl_multi_info_read(multi_, &left);
    const CURLcode code = outcome != nullptr ? outcome->data.result : CURLE_FAILED_INIT;
    if (status() >= 300) return refused();
    if (code != CURLE_OK)
        return broken(code,
                      curl_easy_strerror(code) + (is_permanent(code) ? " (" + std::string(error_.data()) + ")" : ""));
    return std::nullopt;
}

std::optional<Failure> CurlRequest::perform_json(Link& link, const std::function<void(const Value&)>& on_value) {
    const auto parse = [&](std::string_view text) {
        has_read_done_ = has_read_done_ || text == "[DONE]";
        if (detail::trimmed(text).empty() || text == "[DONE]") return;
        if (const std::optional<Value> value = read_json(link, text)) on_value(*value);
    };
    const std::size_t limit = link.limits().message_bytes;
    std::set<std::string> skipped;
    detail::EventReader events = live_events(link, [&](const detail::ServerEvent& event) {
        const bool is_ours =
            event.name.empty() || event.name == "message" || event.text.starts_with('{') || event.text == "[DONE]";
        if (is_ours) return parse(event.text);
        if (skipped.size() < link.limits().diagnostics && skipped.emplace(event.name).second)
            link.warn("The event " + detail::quote(event.name) + " is not understood, and is skipped.");
    });
    std::string body;
    on_bytes = [&](std::string_view bytes) {
        if (is_event_stream()) return events.feed(bytes);
        if (body.size() <= limit) body += bytes;
    };
    std::optional<Failure> failure = perform(link);
    last_event_id_ = events.last_id;
    retry_seconds_ = events.retry_seconds;
    if (failure || (is_done && is_done())) return failure;
    if (body.size() > limit)
        return Failure{is_post_ ? Kind::uncertain : Kind::permanent,
                       detail::limit_error("The answer is too long", "message_bytes", limit).message};
    events.finish();
    if (events.is_within_event()) return broken(CURLE_OK, "the answer ends in the middle of an event");
    parse(body);
    return std::nullopt;
}

Failure CurlRequest::broken(CURLcode code, const std::string& cause) const {
    long sent_bytes = 0;
    curl_easy_getinfo(easy_, CURLINFO_REQUEST_SIZE, &sent_bytes);
    Kind kind = is_post_ && sent_bytes > 0 ? Kind::uncertain : Kind::temporary;
    if (is_permanent(code)) kind = Kind::permanent;
    const std::string origin = origin_of(endpoint_.url);
    return {kind, "The connection" + (origin.empty() ? "" : " to " + origin) + " failed: " + cause + "."};
}

Failure CurlRequest::refused() const {
    const long code = status();
    const bool is_busy = code == 429 || code == 503 || code == 529;
    Kind kind = is_busy || (code >= 500 && !is_post_) ? Kind::temporary : Kind::permanent;
    if (code >= 500 && is_post_ && !is_busy) kind = Kind::uncertain;
    curl_off_t wait = 0;
    curl_easy_getinfo(easy_, CURLINFO_RETRY_AFTER, &wait);

    std::string reason(detail::trimmed(refusal_body_));
    if (const Result<Value> body = parse_json(reason); body && (*body)["error"]["message"].is_string())
        reason = (*body)["error"]["message"].text();
    if (const std::string target = redirection(); !target.empty()) {
        reason = origin_of(target) != origin_of(endpoint_.url)
                     ? "a redirect to " + origin_of(target) + ", another origin"
                 : code == 307 || code == 308 || !is_post_ ? "one redirect too many"
                                                           : "a redirect that would drop the request's body";
        reason += ", which is not followed";
    }
    std::string message = origin_of(endpoint_.url) + " answered HTTP " + std::to_string(code);
    if (!reason.empty() && !reason.starts_with('<')) message += ": " + detail::abridged(reason, 300);
    if (!message.ends_with('.')) message += '.';
    return {kind, message + (code == 401 || code == 403 ? " Check the key or the headers." : ""),
            static_cast<double>(wait)};
}

detail::EventReader live_events(Link& link, std::function<void(const detail::ServerEvent&)> on_data) {
    return {detail::EventReader::Mode::live, link.limits().message_bytes,
            [&link, take = std::move(on_data)](const detail::ServerEvent& event) {
                if (event.kind == detail::ServerEvent::Kind::failure) return link.report_loss(std::string(event.text));
                take(event);
            }};
}

std::optional<Value> read_json(Link& link, std::string_view text) {
    detail::JsonReader reader(Limits{}.json_depth);
    Result<Value> value = reader.read(text);
    if (value) {
        if (const auto& digits = reader.rounded_integer()) link.warn(detail::rounded_integer_message(*digits));
        return std::move(*value);
    }
    std::string message = detail::quote(text) + " is skipped. " + value.error().message;
    // Broken JSON is a lost message. Other text, such as a greeting, is only named.
    if (const std::string_view start = detail::trimmed(text); start.starts_with('{') || start.starts_with('[')) {
        link.report_loss(std::move(message));
    } else {
        link.warn(std::move(message));
    }
    return std::nullopt;
}

}  // namespace ima2ui::transport
