#pragma once

#include <ima2ui/transport.hpp>

#include <chrono>
#include <thread>

namespace ima2ui::transport {

/// A link that stops after a while, for a request that must not hold things up. It takes no answer.
class BriefLink final : public Link {
public:
    /// To cancel or to take leave, once the turn's own link has stopped.
    BriefLink() : BriefLink(1, nullptr) {}
    /// It stops with `outer` too, and hands its warnings on.
    BriefLink(double seconds, Link* outer) : patience_(seconds), outer_(outer) {}

    void opened() override {}
    void receive(std::string_view /*bytes*/) override {}
    void receive_messages(const Value& /*messages*/) override {}
    void receive_prose(std::string /*text*/) override {}
    void end_text() override {}
    void start_over() override {}
    void warn(std::string message) override {
        if (outer_ != nullptr) outer_->warn(std::move(message));
    }
    bool is_stopped() const override {
        return std::chrono::steady_clock::now() - start_ > patience_ || (outer_ != nullptr && outer_->is_stopped());
    }
    const Limits& limits() const override { return outer_ != nullptr ? outer_->limits() : limits_; }
    Value capabilities(Dialect /*dialect*/, bool /*inline_catalogs*/) const override { return {}; }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::chrono::duration<double> patience_;
    Link* outer_;
    Limits limits_;
};

/// False if the link has stopped meanwhile.
inline bool wait_unless_stopped(Link& link, double seconds) {
    for (const BriefLink waiting(seconds, &link); !waiting.is_stopped();)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    return !link.is_stopped();
}

}  // namespace ima2ui::transport
