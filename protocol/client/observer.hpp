#pragma once

#include "protocol/client/arrival.hpp"
#include "protocol/client/interaction.hpp"

namespace ima2ui::detail {

/// Hears of all that goes into a client and comes out, on the client's thread and just before it takes effect.
/// It listens for as long as it is added with `ClientAccess::add_observer`, and must not change the client.
class ClientObserver {
public:
    ClientObserver() = default;
    virtual ~ClientObserver() = default;
    ClientObserver(const ClientObserver&) = delete;
    ClientObserver& operator=(const ClientObserver&) = delete;

    virtual void on_arrival(const Arrival& arrival) = 0;
    virtual void on_interaction(const Surface& surface, const Interaction& interaction) = 0;
    virtual void on_write(const Surface& surface, const Pointer& path, const Value& value) = 0;
    /// The outcome of a Query or a Mutation, whoever answered: `{"data": …}` or `{"error": "…"}`.
    virtual void on_result(const Surface& /*surface*/, const Value& /*call*/, const Value& /*outcome*/) {}
    virtual void on_send(const Outbound& message) = 0;
    /// A saved state was restored, or a reply has turned out to be reasoning. Unlike the others, it comes afterwards.
    virtual void on_undo() {}
    /// No more pieces of prose belong to those so far.
    virtual void on_end_of_text() {}
    /// At the end of `Client::update`. Only here may it change the client.
    virtual void on_update() {}
    /// What the user wrote to an agent, which goes past the client.
    virtual void on_words(std::string_view /*text*/) {}
};

}  // namespace ima2ui::detail
