#include "src/app/host_link.hpp"

#include <ima2ui/json.hpp>

#include <chrono>

#include "src/inspector/record/format.hpp"

namespace ima2ui::app {
namespace {

attach::Socket reach_host(std::uint16_t port) {
    Result<attach::Socket> socket = attach::Socket::connect(port);
    if (!socket) throw Unusable(socket.error().message + " Is the host running, and has it called allow_attach?");
    return std::move(*socket);
}

}  // namespace

HostLink::HostLink(std::uint16_t port, const std::string& token) : port_(port), socket_(reach_host(port)) {
    socket_.send(Value::object({{"ima2ui", "attach"}, {"version", attach::protocol_version}, {"token", token}}).json() +
                 "\n");
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(15);
    while (received_.find('\n') == std::string::npos) {
        socket_.wait(100);
        if (!socket_.receive(received_)) break;
        if (std::chrono::steady_clock::now() > deadline)
            throw Unusable("Port " + std::to_string(port) +
                           " does not answer. A host answers only while it calls Client::update.");
    }
    const std::size_t end = received_.find('\n');
    const Result<Value> answer = parse_json(std::string_view(received_).substr(0, end));
    if (answer && (*answer)["ima2ui"] == "refused")
        throw Unusable("The host has refused. " + (*answer)["message"].text());
    if (!answer || (*answer)["ima2ui"] != "attached")
        throw Unusable("What listens on port " + std::to_string(port) + " is no host of ImA2UI.");
    accepts_changes_ = (*answer)["changes"].boolean();
    received_.erase(0, end + 1);
}

void HostLink::read(const std::function<void(std::string_view)>& take) {
    do {
        take(std::exchange(received_, {}));
        socket_.wait(15);
        const std::scoped_lock lock(mutex_);
        if (!unsent_.empty()) unsent_.erase(0, socket_.send(unsent_).value_or(0));
    } while (socket_.receive(received_));
}

void HostLink::send(const inspector::Happening& change) {
    const std::scoped_lock lock(mutex_);
    inspector::append_line(unsent_, inspector::written_form(change));
}

}  // namespace ima2ui::app
