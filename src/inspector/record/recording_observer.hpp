#pragma once

#include "protocol/client/observer.hpp"
#include "src/inspector/record/entry.hpp"

namespace ima2ui::inspector {

/// Like any entry, it has its secrets until it is exported.
Entry snapshot_entry(const State& state, double time);
/// The same, but empty if there are no surfaces.
std::optional<Entry> snapshot_of(const State& state, double time);

/// Makes an entry of all that happens to a client, just before it does, for as long as it lives.
class RecordingObserver final : detail::ClientObserver {
public:
    RecordingObserver(Client& client, std::function<void(Entry)> take);
    ~RecordingObserver() override;

    /// Makes an entry of the pieces of prose so far.
    void on_end_of_text() override;

private:
    void on_arrival(const detail::Arrival& arrival) override;
    void on_interaction(const Surface& surface, const detail::Interaction& interaction) override;
    void on_write(const Surface& surface, const Pointer& path, const Value& value) override;
    void on_result(const Surface& surface, const Value& statement, const Value& outcome) override;
    void on_send(const Outbound& message) override;
    void on_undo() override;
    void on_words(std::string_view text) override;
    void tell(Happening what, std::size_t line = 0);

    const detail::ClientAccess client_;
    std::function<void(Entry)> take_;
    /// A model's tokens are one entry, in which a secret can be found whole.
    std::string pieces_;
};

}  // namespace ima2ui::inspector
