// MCP's "Streamable HTTP".

#include <ima2ui/json.hpp>

#include <algorithm>

#include "protocol/base/base64.hpp"
#include "protocol/base/characters.hpp"
#include "src/transport/brief_link.hpp"
#include "src/transport/curl_request.hpp"
#include "src/transport/endpoint_transport.hpp"
#include "src/transport/json_rpc.hpp"
#include "src/transport/mcp/wire.hpp"

namespace ima2ui::transport {
namespace {

bool is_printable_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

/// "Value Encoding" in the transport's specification.
std::string mcp_header(const std::string& name, const std::string& value) {
    constexpr std::string_view opening = "=?base64?";
    const bool is_plain = is_printable_ascii(value) && detail::trimmed(value) == value && !value.starts_with(opening);
    return name + ": " +
           (is_plain && !value.empty() ? value : std::string(opening) + detail::base64_encoded(value) + "?=");
}

/// A tool's schema may ask for arguments to be repeated as headers, for a gateway to route by.
void add_argument_headers(const Value& schema, const Value& arguments, std::vector<std::string>& headers) {
    for (const auto& [key, property] : schema["properties"].members()) {
        const Value& value = arguments[key.string()];
        const std::string name = property["x-mcp-header"].text();
        const bool is_token = is_printable_ascii(name) && name.find_first_of(" :") == std::string::npos;
        if (value.is_object()) add_argument_headers(property, value, headers);
        if (!name.empty() && is_token && !value.is_nothing() && !value.is_object() && !value.is_array())
            headers.push_back(mcp_header("Mcp-Param-" + name, value.text()));
    }
}

class McpOverHttp final : public McpWire {
public:
    explicit McpOverHttp(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

    ~McpOverHttp() override {
        if (session_.empty()) return;
        BriefLink link;
        CurlRequest request(endpoint_, session_headers());
        curl_easy_setopt(request.handle(), CURLOPT_CUSTOMREQUEST, "DELETE");
        // A server that refuses this ends the session in its own time.
        request.perform(link);
    }
    McpOverHttp(const McpOverHttp&) = delete;
    McpOverHttp& operator=(const McpOverHttp&) = delete;

    std::optional<Failure> exchange(const Value& message, const Value& input_schema, Link& link,
                                    const Reader& read) override {
        CurlRequest request(endpoint_, headers_for(message, input_schema), message);
        request.on_head = [&] {
            if (message["method"] == "initialize") session_ = request.header("Mcp-Session-Id");
        };
        if (!message["id"].is_defined() || !message["method"].is_defined()) return request.perform(link);

        bool is_answered = false;
        const Reader take = [&](const Value& received) {
            is_answered = is_answered || is_response_to(received, message);
            read(received);
        };
        request.is_done = [&] { return is_answered; };
        std::optional<Failure> failure = request.perform_json(link, take);
        const long status = request.status();
        has_lost_session_ = status == 404 && !session_.empty();
        if (status == 400 || status == 404 || status == 405) {
            // The newest revision sends its errors with these.
            if (const Result<Value> body = parse_json(request.refusal_body());
                body && (*body)["jsonrpc"].is_defined()) {
                if (!has_lost_session_) read(*body);
            } else if (message["method"] == "initialize") {
                return name_deprecated_transport(link).value_or(failure.value_or(Failure()));
            }
        }
        if (!is_answered && !is_stateless() && !request.last_event_id().empty())
            failure = resume(request, link, take, is_answered)
                          .value_or(failure.value_or(
                              Failure{Failure::Kind::uncertain, "The server's stream ended before its answer."}));
        return is_answered ? std::nullopt : failure;
    }

    void reset() override { session_.clear(); }
    bool cancels_by_closing() const override { return is_stateless(); }
    bool has_lost_session() const override { return has_lost_session_; }
    std::string address() const override { return address_of(endpoint_); }
    std::vector<std::string> secrets() const override { return secrets_of(endpoint_); }

private:
    bool is_stateless() const { return revision == mcp_stateless_revision; }

    std::vector<std::string> session_headers() const {
        std::vector<std::string> headers{"Accept: application/json, text/event-stream"};
        if (!session_.empty()) headers.push_back("Mcp-Session-Id: " + session_);
        if (!revision.empty() && is_printable_ascii(revision)) headers.push_back("MCP-Protocol-Version: " + revision);
        return headers;
    }

    std::vector<std::string> headers_for(const Value& message, const Value& input_schema) const {
        std::vector<std::string> headers = session_headers();
        if (!is_stateless()) return headers;
        const Value& params = message["params"];
        headers.push_back(mcp_header("Mcp-Method", message["method"].text()));
        if (const Value& name = params[params["uri"].is_string() ? "uri" : "name"]; name.is_string())
            headers.push_back(mcp_header("Mcp-Name", name.text()));
        add_argument_headers(input_schema, params["arguments"], headers);
        return headers;
    }

    /// A server may end its stream before the response, and leave the client to ask for the rest.
    std::optional<Failure> resume(const CurlRequest& first, Link& link, const Reader& read, const bool& is_answered) {
        constexpr int most_failures = 3;
        std::string last_id = first.last_event_id();
        double pause = first.retry_seconds();
        std::optional<Failure> failure;
        std::optional<BriefLink> patience(std::in_place, endpoint_.stall_seconds, &link);
        for (int failures = 0; !is_answered && failures < most_failures;) {
            if (!wait_unless_stopped(*patience, std::max(pause, 0.1))) break;
            std::vector<std::string> headers = session_headers();
            headers.push_back("Last-Event-ID: " + last_id);
            CurlRequest request(endpoint_, headers);
            request.is_done = [&] { return is_answered; };
            failure = request.perform_json(link, [&](const Value& received) {
                patience.emplace(endpoint_.stall_seconds, &link);
                read(received);
            });
            if (!request.last_event_id().empty()) last_id = request.last_event_id();
            if (request.retry_seconds() > 0) pause = request.retry_seconds();
            failures = !failure ? 0 : failure->kind == Failure::Kind::permanent ? most_failures : failures + 1;
        }
        // The request itself has arrived, so it must not be sent again.
        if (failure) failure->kind = Failure::Kind::uncertain;
        return failure;
    }

    /// Such a server takes no POST at its URL, and answers a GET with an event that says where it does.
    std::optional<Failure> name_deprecated_transport(Link& link) const {
        std::optional<Failure> failure;
        bool has_event = false;
        detail::EventReader events(detail::EventReader::Mode::live, 4096, [&](const detail::ServerEvent& event) {
            has_event = true;
            if (event.name == detail::mcp_endpoint_event) failure = {Failure::Kind::permanent, std::string(event.text)};
        });
        CurlRequest request(endpoint_, {"Accept: text/event-stream"});
        request.on_bytes = [&](std::string_view bytes) { events.feed(bytes); };
        request.is_done = [&] { return has_event; };
        BriefLink brief(5, &link);
        request.perform(brief);
        return failure;
    }

    const Endpoint endpoint_;
    std::string session_;
    bool has_lost_session_ = false;
};

}  // namespace

std::unique_ptr<Transport> mcp(Endpoint endpoint) {
    return mcp_client(std::make_unique<McpOverHttp>(std::move(endpoint)));
}

}  // namespace ima2ui::transport
