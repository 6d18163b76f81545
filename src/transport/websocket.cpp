// WebSocket. A ping follows each frame that we send, and its pong shows that the frame was read.

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "protocol/base/characters.hpp"
#include "protocol/framing/markup.hpp"
#include "src/transport/curl_request.hpp"
#include "src/transport/cut_message.hpp"
#include "src/transport/endpoint_transport.hpp"
#include "src/transport/plain_frames.hpp"

namespace ima2ui::transport {
namespace {

using Kind = Failure::Kind;
using Clock = std::chrono::steady_clock;

/// Waits for a socket, on one thread at a time. libcurl knows how on every system.
class SocketWaiter {
public:
    void wait(curl_socket_t socket, short event) {
        curl_waitfd watched{socket, event, 0};
        curl_multi_wait(multi_.get(), &watched, 1, poll_milliseconds, nullptr);
    }

private:
    std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi_{curl_multi_init(), curl_multi_cleanup};
};

/// The type of `curl_ws_recv`'s frame, which is const only from libcurl 8 on.
template <typename Frame>
Frame* frame_of(CURLcode (*receive)(CURL*, void*, std::size_t, std::size_t*, Frame**));

/// Hands on frames as the text of a stream. One of JSON is a line of its own. Others may be the tokens of a reply, so
/// they are joined.
class FrameText {
public:
    explicit FrameText(Link& link) : link_(link) {}

    void take(std::string_view bytes, bool ends_frame) {
        const std::string_view content = detail::trimmed(bytes);
        if (!std::exchange(is_within_frame_, !ends_frame)) {
            // A token may be a bracket too, but is never as long as a message.
            constexpr std::size_t longest_token = 16;
            const bool opens_json = content.starts_with('{') || content.starts_with('[');
            const bool is_json = opens_json && (reply_.empty() || (content.size() > longest_token && is_reply_whole()));
            if (is_json != is_json_ && !content.empty()) end_text();
            if (!content.empty()) is_json_ = is_json;
        }
        link_.receive(bytes);
        if (!is_json_ && reply_.size() < link_.limits().message_bytes) reply_ += bytes;
        if (!content.empty()) is_closed_ = content.ends_with('}') || content.ends_with(']');
        if (!is_json_ || !ends_frame) return;
        if (is_closed_) link_.receive("\n");
        if (!is_closed_) link_.end_text();
    }

    /// Nothing marks the end of a reply.
    void notice_silence(double seconds) {
        constexpr double longest_pause = 1;
        if (seconds < longest_pause || is_within_frame_ || reply_.size() == examined_) return;
        examined_ = reply_.size();
        if (is_reply_whole()) end_text();
    }

private:
    bool is_reply_whole() const {
        return !detail::leaves_markup_open(reply_) && !detail::trimmed(reply_).ends_with('=');
    }

    void end_text() {
        link_.end_text();
        reply_.clear();
        examined_ = 0;
    }

    Link& link_;
    std::string reply_;
    std::size_t examined_ = 0;
    bool is_json_ = false;
    bool is_within_frame_ = false;
    bool is_closed_ = false;
};

class WebSocket final : public EndpointTransport {
public:
    WebSocket(Endpoint endpoint, Framing framing) : EndpointTransport(std::move(endpoint)), frames_(framing) {}

    std::optional<Failure> listen(Link& link) override {
        const auto request = std::make_shared<CurlRequest>(endpoint(), std::vector<std::string>());
        curl_easy_setopt(request->handle(), CURLOPT_CONNECT_ONLY, 2L);
        if (auto failure = request->perform(link)) return failure;
        const auto socket = std::make_shared<Socket>();
        socket->request = request;
        curl_easy_getinfo(request->handle(), CURLINFO_ACTIVESOCKET, &socket->descriptor);
        {
            const std::scoped_lock lock(mutex_);
            socket_ = socket;
        }
        link.opened();
        Failure ending = read(*socket, link);
        if (socket->is_within_message) link.report_loss(cut_message);
        const std::scoped_lock lock(mutex_);
        std::size_t sent = 0;
        curl_ws_send(request->handle(), "\x03\xE8", 2, &sent, 0, CURLWS_CLOSE);
        socket_ = nullptr;
        ponged_.notify_all();
        return ending;
    }

    std::optional<Failure> send(const Outgoing& outgoing, Link& link) override {
        const std::vector<Value> frames = frames_.of(outgoing);
        std::unique_lock lock(mutex_);
        const std::shared_ptr<Socket> socket = socket_;
        if (!socket) return lost(Kind::temporary);
        const std::string receipt = std::to_string(++receipts_);
        socket->is_writing = true;
        bool is_written = true;
        for (const Value& frame : frames)
            is_written = is_written && write(lock, socket, frame.json(), CURLWS_TEXT, link);
        is_written = is_written && write(lock, socket, receipt, CURLWS_PING, link);
        socket->is_writing = false;
        while (is_written && socket->last_pong != receipt && socket_ == socket && !link.is_stopped())
            ponged_.wait_for(lock, std::chrono::milliseconds(poll_milliseconds));
        return socket->last_pong == receipt ? std::nullopt : std::optional(lost(Kind::uncertain));
    }

    bool sends_metadata() const override { return frames_.has_metadata(); }

private:
    /// One connection. A libcurl handle is for one thread at a time, so all of it is used under the mutex.
    struct Socket {
        std::shared_ptr<CurlRequest> request;
        curl_socket_t descriptor = CURL_SOCKET_BAD;
        SocketWaiter for_reading;
        SocketWaiter for_writing;
        std::string last_pong;
        bool is_writing = false;
        /// Only the reading thread uses this.
        bool is_within_message = false;
    };
    /// A piece of a frame.
    struct Piece {
        CURLcode code;
        std::string_view bytes;
        unsigned flags;
        bool ends_message;
    };

    Failure lost(Kind kind, const std::string& cause = "it was lost") const {
        return {kind, "The connection to " + origin_of(endpoint().url) + " failed: " + cause + "."};
    }

    bool write(std::unique_lock<std::mutex>& lock, const std::shared_ptr<Socket>& socket, std::string_view bytes,
               unsigned flags, const Link& link) {
        while (!bytes.empty() && socket_ == socket && !link.is_stopped()) {
            std::size_t sent = 0;
            const CURLcode code = curl_ws_send(socket->request->handle(), bytes.data(), bytes.size(), &sent, 0, flags);
            if (code != CURLE_OK && code != CURLE_AGAIN) return false;
            bytes.remove_prefix(sent);
            if (bytes.empty()) break;
            lock.unlock();
            socket->for_writing.wait(socket->descriptor, CURL_WAIT_POLLOUT);
            lock.lock();
        }
        return bytes.empty();
    }

    Piece next_piece(Socket& socket, std::span<char> buffer) {
        const std::scoped_lock lock(mutex_);
        std::size_t size = 0;
        decltype(frame_of(curl_ws_recv)) frame = nullptr;
        const CURLcode code = curl_ws_recv(socket.request->handle(), buffer.data(), buffer.size(), &size, &frame);
        if (code != CURLE_OK) return {code};
        const auto flags = static_cast<unsigned>(frame->flags);
        if ((flags & CURLWS_PONG) != 0 && size > 0) {
            socket.last_pong.assign(buffer.data(), size);
            ponged_.notify_all();
        }
        return {code, {buffer.data(), size}, flags, frame->bytesleft == 0 && (flags & CURLWS_CONT) == 0};
    }

    Failure closed_by_peer(std::string_view payload) const {
        const auto byte = [&](std::size_t i) { return unsigned{static_cast<unsigned char>(payload[i])}; };
        const unsigned code = payload.size() >= 2 ? byte(0) * 256 + byte(1) : 1000;
        const std::string reason(payload.substr(std::min<std::size_t>(2, payload.size())));
        // RFC 6455, 7.4: going away, a server's error, a restart and overload are temporary. Other codes blame the
        // client.
        const bool passes = code == 1001 || (code >= 1011 && code <= 1014);
        const Kind kind = passes ? Kind::temporary : Kind::permanent;
        return lost(code == 1000 ? Kind::finished : kind,
                    "it was closed with code " + std::to_string(code) + (reason.empty() ? "" : ", " + reason));
    }

    Failure read(Socket& socket, Link& link) {
        std::vector<char> buffer(std::size_t{1} << 16U);
        FrameText text(link);
        Clock::time_point last_heard = Clock::now();
        bool has_pinged = false;
        while (!link.is_stopped()) {
            const Piece piece = next_piece(socket, buffer);
            if (piece.code == CURLE_AGAIN) {
                const double silence = std::chrono::duration<double>(Clock::now() - last_heard).count();
                text.notice_silence(silence);
                if (silence > endpoint().stall_seconds) return lost(Kind::temporary, "it answers no ping");
                if (silence > endpoint().stall_seconds / 2 && !has_pinged) has_pinged = ping(socket);
                socket.for_reading.wait(socket.descriptor, CURL_WAIT_POLLIN);
                continue;
            }
            if (piece.code != CURLE_OK) return lost(Kind::temporary);
            if ((piece.flags & CURLWS_CLOSE) != 0) return closed_by_peer(piece.bytes);
            if ((piece.flags & (CURLWS_PING | CURLWS_PONG)) == 0) {
                socket.is_within_message = !piece.ends_message;
                text.take(piece.bytes, piece.ends_message);
            }
            last_heard = Clock::now();
            has_pinged = false;
        }
        return {Kind::finished};
    }

    bool ping(Socket& socket) {
        const std::scoped_lock lock(mutex_);
        std::size_t sent = 0;
        return !socket.is_writing && curl_ws_send(socket.request->handle(), "", 0, &sent, 0, CURLWS_PING) == CURLE_OK;
    }

    PlainFrames frames_;
    std::mutex mutex_;
    std::condition_variable ponged_;
    /// Null while there is no connection.
    std::shared_ptr<Socket> socket_;
    std::uint64_t receipts_ = 0;
};

}  // namespace

std::unique_ptr<Transport> websocket(Endpoint endpoint, Framing framing) {
    return std::make_unique<WebSocket>(std::move(endpoint), framing);
}

}  // namespace ima2ui::transport
