#pragma once

#include "src/inspector/record/format.hpp"
#include "src/inspector/record/recorded_secrets.hpp"
#include "src/inspector/record/recording_observer.hpp"

namespace ima2ui::attach {

/// A client's recording as it is made, from a snapshot on. A saved recording knows all that will ever be secret, and
/// this cannot. So it holds entries back for a moment, in which a field may arrive after its data, and for as long as
/// the user types a secret.
class MaskedFeed {
public:
    explicit MaskedFeed(Client& client);

    /// Appends the lines that are due. `now` is in seconds.
    void write(std::string& out, double now);
    /// Goes on from a snapshot, for a viewer that has missed lines. What has been secret stays so.
    void restart();

private:
    void hold(inspector::Entry entry);

    Client& client_;
    inspector::RecordedSecrets secrets_;
    inspector::RecordingWriter writer_;
    std::vector<inspector::Entry> held_;
    /// As of the last `write`.
    double now_ = 0;
    std::optional<double> held_since_;
    double last_message_ = -1;
    double last_secret_key_ = -1;
    inspector::RecordingObserver observer_;
};

}  // namespace ima2ui::attach
