#pragma once

// A recording is a stream like any other: each message is a line, as it was sent. All else is a note, a line of the
// form {"ima2ui": KIND, …}, which the stream's reader hands on as a step. docs/inspector.md lists the kinds.

#include "src/inspector/record/entry.hpp"

namespace ima2ui::inspector {

/// Version 1 has no note of catalogs.
constexpr int recording_version = 2;

/// The line that stands for it: the message, the step or a note.
Value written_form(const Happening& what);
/// The same for a file. What an agent sent that is no message is wrapped in a note, or it could be read back as prose,
/// or as something that the user did.
Value line_for(const Happening& what);
void append_line(std::string& out, const Value& value);

class RecordingWriter {
public:
    static std::string header();
    /// Appends the entry, after a note of its time if that has moved.
    void write(std::string& out, const Entry& entry);

private:
    double milliseconds_ = 0;
};

/// Turns the items of one stream into entries, whether it is a recording or not.
class EntryReader {
public:
    /// Empty for a note that only says something about the entries after it.
    std::optional<Entry> read(detail::StreamItem item);
    bool is_recording() const { return is_recording_; }

    /// These two are for a note of catalogs: those that the reader has, and who is to learn the new ones.
    std::vector<CatalogDefinition> known_catalogs;
    std::function<void(const CatalogDefinition&)> learn;

private:
    double time_ = 0;
    bool is_recording_ = false;
    bool is_unreadable_ = false;
};

}  // namespace ima2ui::inspector
