#include <ima2ui/attach.hpp>
#include <ima2ui/json.hpp>

#include <algorithm>
#include <chrono>
#include <list>
#include <random>

#include "src/attach/masked_feed.hpp"
#include "src/attach/socket.hpp"
#include "src/inspector/record/recorded_catalogs.hpp"

namespace ima2ui {
namespace {

constexpr std::size_t most_viewers = 4;
constexpr std::size_t longest_greeting = 1024;
/// With more than this unsent, a viewer hears nothing new until it has caught up.
constexpr std::size_t most_unsent = std::size_t{8} << 20U;
/// In one update, to each viewer.
constexpr std::size_t most_sent = std::size_t{1} << 20U;
constexpr double seconds_to_greet = 5;
constexpr double seconds_between_looks = 0.1;

std::string random_token() {
    std::random_device random;
    std::string token;
    while (token.size() < 32) token += "0123456789abcdef"[random() % 16];
    return token;
}

/// It takes as long wherever they differ.
bool is_same_token(std::string_view given, std::string_view own) {
    unsigned difference = given.size() == own.size() ? 0 : 1;
    for (std::size_t i = 0; i < std::min(given.size(), own.size()); ++i)
        difference |= static_cast<unsigned char>(given[i] ^ own[i]);
    return difference == 0;
}

}  // namespace

class Attachable::Server final : detail::ClientObserver {
public:
    Server(Client& client, AttachOptions given, attach::Socket own)
        : options(std::move(given)), listener(std::move(own)), client_(client) {
        detail::ClientAccess(client_).add_observer(*this);
    }
    ~Server() override { detail::ClientAccess(client_).remove_observer(*this); }
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    struct Viewer {
        attach::Socket socket;
        double arrived = 0;
        std::string received{};
        std::string unsent{};
        /// How much of that has gone.
        std::size_t sent = 0;
        std::size_t allowance = 0;
        bool is_behind = false;
        /// Null until it is admitted.
        std::unique_ptr<attach::MaskedFeed> feed{};
    };

    std::size_t admitted_count() const {
        return static_cast<std::size_t>(
            std::ranges::count_if(viewers, [](const Viewer& viewer) { return viewer.feed != nullptr; }));
    }

    const AttachOptions options;
    const attach::Socket listener;
    std::list<Viewer> viewers;

private:
    void on_arrival(const detail::Arrival& /*arrival*/) override {}
    void on_interaction(const Surface& /*surface*/, const detail::Interaction& /*interaction*/) override {}
    void on_write(const Surface& /*surface*/, const detail::Pointer& /*path*/, const Value& /*value*/) override {}
    void on_send(const Outbound& /*message*/) override {}

    void on_update() override {
        // A viewer's change may run a callback that updates the client.
        if (depth_ > 0) return;
        const detail::Counted busy(depth_);
        const double now = std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
        if (now >= next_look_ && viewers.size() < 2 * most_viewers) {
            next_look_ = now + seconds_between_looks;
            if (std::optional<attach::Socket> socket = listener.accept()) viewers.push_back({std::move(*socket), now});
        }
        viewers.remove_if([&](Viewer& viewer) { return !hear(viewer, now) || !tell(viewer, now); });
    }

    /// These are false for a viewer that must go.
    bool hear(Viewer& viewer, double now) {
        if (!viewer.socket.receive(viewer.received)) return false;
        for (std::size_t end = 0; (end = viewer.received.find('\n')) != std::string::npos;) {
            const Result<Value> line = parse_json(std::string_view(viewer.received).substr(0, end));
            viewer.received.erase(0, end + 1);
            if (!line || !(viewer.feed ? change(*line) : admit(viewer, *line))) return false;
        }
        return viewer.feed ? viewer.received.size() <= detail::ClientAccess(client_).options.limits.message_bytes
                           : viewer.received.size() <= longest_greeting && now - viewer.arrived < seconds_to_greet;
    }

    bool admit(Viewer& viewer, const Value& greeting) {
        const char* refusal = !is_same_token(greeting["token"].string(), options.token) ? "The token is wrong."
                              : greeting["version"] != attach::protocol_version ? "It has another version of ImA2UI."
                              : admitted_count() >= most_viewers                ? "It has as many viewers as it takes."
                                                                                : nullptr;
        if (refusal != nullptr) {
            viewer.socket.send(Value::object({{"ima2ui", "refused"}, {"message", refusal}}).json() + "\n");
            return false;
        }
        inspector::append_line(viewer.unsent,
                               Value::object({{"ima2ui", "attached"}, {"changes", options.accepts_changes}}));
        viewer.unsent += inspector::RecordingWriter::header();
        if (const Value note = inspector::catalogs_note(detail::ClientAccess(client_).options.catalogs);
            note.is_defined())
            inspector::append_line(viewer.unsent, note);
        viewer.feed = std::make_unique<attach::MaskedFeed>(client_);
        return true;
    }

    bool change(const Value& line) {
        if (!options.accepts_changes) return false;
        const std::optional<inspector::Entry> entry = line["ima2ui"].is_string()
                                                          ? inspector::EntryReader().read({detail::Step{line}})
                                                          : inspector::Entry{detail::Envelope{line}};
        if (entry) inspector::replay(client_, entry->what, 0);
        return true;
    }

    bool tell(Viewer& viewer, double now) {
        if (viewer.is_behind && viewer.unsent.empty()) {
            const Diagnostic gap{Severity::warning, Code::connection_failed,
                                 "This viewer fell behind, so what happened meanwhile is left out."};
            inspector::append_line(viewer.unsent, inspector::written_form(inspector::Broken{gap, {}}));
            viewer.feed->restart();
            viewer.is_behind = false;
        }
        const bool was_current = viewer.unsent.size() - viewer.sent < most_sent;
        // The feed must see the secrets in what a viewer misses.
        if (std::string missed; viewer.feed) viewer.feed->write(viewer.is_behind ? missed : viewer.unsent, now);
        // One large piece, such as a snapshot, does not make it fall behind.
        if (was_current) viewer.allowance = viewer.unsent.size() - viewer.sent;
        for (const std::size_t enough = viewer.sent + most_sent;
             viewer.sent < std::min(enough, viewer.unsent.size());) {
            const std::optional<std::size_t> count =
                viewer.socket.send(std::string_view(viewer.unsent).substr(viewer.sent));
            if (!count) return false;
            if (*count == 0) break;
            viewer.sent += *count;
        }
        if (viewer.sent * 2 >= viewer.unsent.size()) viewer.unsent.erase(0, std::exchange(viewer.sent, 0));
        if (viewer.unsent.size() - viewer.sent > most_unsent + viewer.allowance) viewer.is_behind = true;
        return true;
    }

    Client& client_;
    double next_look_ = 0;
    std::size_t depth_ = 0;
};

Attachable::Attachable(std::unique_ptr<Server> server) : server_(std::move(server)) {}
Attachable::~Attachable() = default;
Attachable::Attachable(Attachable&& other) noexcept = default;
Attachable& Attachable::operator=(Attachable&& other) noexcept = default;

std::uint16_t Attachable::port() const { return server_->listener.port(); }
const std::string& Attachable::token() const { return server_->options.token; }
std::string Attachable::command() const { return "ima2ui attach " + std::to_string(port()) + " --token " + token(); }

std::size_t Attachable::viewer_count() const { return server_->admitted_count(); }

Result<Attachable> allow_attach(Client& client, AttachOptions options) {
    Result<attach::Socket> listener = attach::Socket::listen(options.port);
    if (!listener) return listener.error();
    if (options.token.empty()) options.token = random_token();
    return Attachable(std::make_unique<Attachable::Server>(client, std::move(options), std::move(*listener)));
}

}  // namespace ima2ui
