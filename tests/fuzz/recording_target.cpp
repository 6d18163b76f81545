#include <ima2ui/saved_state.hpp>

#include "protocol/framing/stream_reader.hpp"
#include "src/inspector/model/timeline.hpp"
#include "src/inspector/record/format.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace ima2ui::fuzz {
namespace {

using inspector::Entry;

std::vector<Entry> entries_in(std::string_view text) {
    std::vector<Entry> entries;
    inspector::EntryReader notes;
    notes.known_catalogs = client_options().catalogs;
    detail::StreamReader reader({}, [&](detail::StreamItem item) {
        if (std::optional<Entry> entry = notes.read(std::move(item))) entries.push_back(std::move(*entry));
    });
    reader.feed(text);
    reader.finish();
    return entries;
}

std::string written(const std::vector<Entry>& entries) {
    std::string text = inspector::RecordingWriter::header();
    inspector::RecordingWriter writer;
    for (const Entry& entry : entries) writer.write(text, entry);
    return text;
}

/// An attached viewer sends the same lines, which reach the host's client with no stream's reader in between.
void take_as_changes(std::string_view text) {
    Client host(client_options());
    for (const Value& line : json_lines(text)) {
        const std::optional<Entry> entry = line["ima2ui"].is_string()
                                               ? inspector::EntryReader().read({detail::Step{line}})
                                               : Entry{detail::Envelope{line}};
        if (entry) inspector::replay(host, entry->what, 0);
    }
    host.finish();
    host.update(0.0, 60);
    expect_to_survive_saving(host);
}

}  // namespace

void recording(std::string_view input) {
    const std::vector<Entry> entries = entries_in(input);
    const std::string once = written(entries);
    expect_same(once, written(entries_in(once)), "a recording that is read and written stays as it is");

    inspector::Timeline timeline({.client = client_options()});
    inspector::Timeline shorter({.client = client_options()});
    const std::size_t middle = input.size() % (entries.size() + 1);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        timeline.append(entries[i]);
        if (i < middle) shorter.append(entries[i]);
    }
    timeline.advance();
    shorter.advance();
    expect_same(save_state(timeline.state_at(middle)), save_state(shorter.state_at(middle)),
                "seeking gives the state that there was");
    timeline.recording(timeline.size());
    timeline.test_stream(timeline.size());
    take_as_changes(input);
}

}  // namespace ima2ui::fuzz
