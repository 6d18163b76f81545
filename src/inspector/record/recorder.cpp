#include <ima2ui/recorder.hpp>

#include <algorithm>
#include <deque>

#include "protocol/client/client_access.hpp"
#include "protocol/framing/stream_reader.hpp"
#include "src/inspector/record/export.hpp"
#include "src/inspector/record/format.hpp"
#include "src/inspector/record/recording_observer.hpp"

namespace ima2ui {

/// The text is kept in a few stretches, each with the state that it starts from, so that the oldest can go whole.
struct Recorder::Ring {
    static constexpr std::size_t stretch_count = 8;

    struct Stretch {
        State start;
        double time = 0;
        std::string text{};
    };

    Ring(Client& recorded, std::size_t budget_bytes)
        : client(recorded), budget(budget_bytes), observer(recorded, [this](const auto& entry) { add(entry); }) {}

    void add(const inspector::Entry& entry) {
        if (stretches.empty() || stretches.back().text.size() >= budget / stretch_count) {
            if (!stretches.empty()) stretches.back().text.shrink_to_fit();
            stretches.push_back({client.state(), entry.time});
            writer = {};
        }
        std::string& text = stretches.back().text;
        const std::size_t before = text.size();
        writer.write(text, entry);
        bytes += text.size() - before;
        while (bytes > budget) {
            bytes -= stretches.front().text.size();
            stretches.pop_front();
        }
    }

    Client& client;
    std::size_t budget;
    std::size_t bytes = 0;
    std::deque<Stretch> stretches;
    inspector::RecordingWriter writer;
    inspector::RecordingObserver observer;
};

Recorder::Recorder(Client& client, std::size_t budget_bytes) : ring_(std::make_unique<Ring>(client, budget_bytes)) {}

Recorder::~Recorder() = default;

std::size_t Recorder::bytes() const { return ring_->bytes; }

std::string Recorder::save() const {
    ring_->observer.on_end_of_text();
    const detail::ClientAccess access(ring_->client);
    const Ring::Stretch now{access.state, access.now()};
    const Ring::Stretch& oldest = ring_->stretches.empty() ? now : ring_->stretches.front();
    std::vector<inspector::Entry> entries;
    if (auto snapshot = inspector::snapshot_of(oldest.start, oldest.time)) entries.push_back(std::move(*snapshot));

    // Only now is it known which values are secret, so the text is read back.
    inspector::EntryReader notes;
    Limits limits = access.options.limits;
    limits.json_depth += 4;
    limits.message_bytes = std::max(limits.message_bytes, ring_->budget);
    detail::StreamReader reader({.setup = {.limits = limits}}, [&](detail::StreamItem item) {
        if (auto entry = notes.read(std::move(item))) entries.push_back(std::move(*entry));
    });
    for (const Ring::Stretch& stretch : ring_->stretches) reader.feed(stretch.text);
    reader.finish();
    return inspector::as_recording(std::move(entries), access.options);
}

}  // namespace ima2ui
