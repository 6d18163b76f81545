// Plain HTTP: a GET that streams, and a POST for each message.

#include <ima2ui/json.hpp>

#include <algorithm>
#include <atomic>

#include "protocol/base/characters.hpp"
#include "protocol/wire/foreign_envelope.hpp"
#include "src/transport/curl_request.hpp"
#include "src/transport/cut_message.hpp"
#include "src/transport/endpoint_transport.hpp"
#include "src/transport/plain_frames.hpp"

namespace ima2ui::transport {
namespace {

constexpr const char* accept = "Accept: text/event-stream, application/x-ndjson, application/json, */*";

detail::EventReader events_into(Link& link) {
    return live_events(link, [&link](const detail::ServerEvent& event) { link.receive_event(event.text); });
}

class Http final : public EndpointTransport {
public:
    Http(Endpoint endpoint, Framing framing) : EndpointTransport(std::move(endpoint)), frames_(framing) {}

    std::optional<Failure> listen(Link& link) override {
        std::vector<std::string> headers{accept};
        if (!last_event_id_.empty()) headers.push_back("Last-Event-ID: " + last_event_id_);
        CurlRequest request(endpoint(), headers);
        // A server that waits for MCP will never send anything else.
        std::optional<Failure> refusal;
        detail::EventReader events(detail::EventReader::Mode::live, link.limits().message_bytes,
                                   [&](const detail::ServerEvent& event) {
                                       if (event.kind != detail::ServerEvent::Kind::failure)
                                           return link.receive_event(event.text);
                                       if (event.name != detail::mcp_endpoint_event)
                                           return link.report_loss(std::string(event.text));
                                       refusal = {Failure::Kind::permanent, std::string(event.text)};
                                   });
        request.is_done = [&] { return refusal.has_value(); };
        events.last_id = last_event_id_;
        bool is_within_line = false;
        request.on_head = [&] { link.opened(); };
        request.on_bytes = [&](std::string_view bytes) {
            if (request.is_event_stream()) return events.feed(bytes);
            is_within_line = !bytes.ends_with('\n');
            link.receive(bytes);
        };
        request.may_idle = [&] { return !is_within_line && !events.is_within_event(); };
        std::optional<Failure> failure = request.perform(link);
        if (refusal) return refusal;
        if (!failure) events.finish();
        if (events.is_within_event()) link.report_loss(cut_message);
        last_event_id_ = events.last_id;
        // 405 is an agent that only answers POST, and 204 one that has no more to say.
        if (request.status() == 405 || request.status() == 204) return std::nullopt;
        // Only a stream with ids is resumed. One without would repeat from its start.
        if (!failure && request.is_event_stream() && !last_event_id_.empty())
            failure = {Failure::Kind::paused, origin_of(endpoint().url) + " ended its stream of events."};
        if (failure) failure->retry_after = std::max(failure->retry_after, events.retry_seconds);
        return failure;
    }

    std::optional<Failure> send(const Outgoing& outgoing, Link& link) override {
        bool is_begun = false;
        for (const Value& frame : frames_.of(outgoing)) {
            CurlRequest request(endpoint(), {accept}, frame);
            detail::EventReader events = events_into(link);
            // Many servers just acknowledge, with "OK" or {"status": "accepted"}. That is no faulty message.
            std::string held;
            bool is_answer = false;
            request.on_bytes = [&](std::string_view bytes) {
                if (request.is_event_stream()) {
                    has_answered_ = true;
                    return events.feed(bytes);
                }
                held += bytes;
                is_answer = is_answer || is_more_than_receipt(held);
                if (!is_answer) return;
                has_answered_ = true;
                link.receive(std::exchange(held, {}));
            };
            if (std::optional<Failure> failure = request.perform(link)) {
                if (is_begun) failure->kind = Failure::Kind::uncertain;
                return failure;
            }
            events.finish();
            if (events.is_within_event() || is_cut_json(held)) {
                link.report_loss(cut_message);
            } else if (!is_receipt(held)) {
                has_answered_ = true;
                link.receive(held);
            }
            link.end_text();
            is_begun = true;
        }
        return std::nullopt;
    }

    bool takes_turns() const override { return has_answered_; }
    bool sends_metadata() const override { return frames_.has_metadata(); }

private:
    /// Finds an answer that was cut while it was still short enough to pass for an acknowledgement.
    static bool is_cut_json(std::string_view text) {
        text = detail::trimmed(text);
        // A receipt may be several lines of JSON.
        return (text.starts_with('{') || text.starts_with('[')) && !parse_json(text) &&
               !parse_json(text.substr(text.rfind('\n') + 1));
    }

    /// For a short answer that names no surface. It may yet be words, Express, a step or a failure.
    static bool is_receipt(std::string_view text) {
        text = detail::trimmed(text);
        const Result<Value> value = parse_json(text.substr(text.rfind('\n') + 1));
        if (value && value->is_object()) return !detail::is_step(*value) && !detail::examine(*value).is_known;
        return value || text.empty() || detail::is_identifier(text) || text == "No Content";
    }

    static bool is_more_than_receipt(std::string_view text) {
        constexpr std::size_t longest_receipt = 4096;
        return text.size() > longest_receipt || text.find("surfaceId") != std::string_view::npos ||
               text.find("functionCallId") != std::string_view::npos || text.find("<a2ui") != std::string_view::npos;
    }

    PlainFrames frames_;
    std::string last_event_id_;
    std::atomic<bool> has_answered_ = false;
};

}  // namespace

std::unique_ptr<Transport> http(Endpoint endpoint, Framing framing) {
    return std::make_unique<Http>(std::move(endpoint), framing);
}

}  // namespace ima2ui::transport
