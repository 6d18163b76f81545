#pragma once

#include <ima2ui/chat.hpp>
#include <ima2ui/saved_state.hpp>

#include <map>

#include "protocol/base/secret_texts.hpp"

namespace ima2ui::detail {

/// Keeps the transcript of one agent's conversation, from what its source applies.
class TranscriptWriter {
public:
    /// Past `most_bytes` of text, the oldest entries go.
    TranscriptWriter(const ClientOptions& options, std::size_t most_bytes)
        : options_(options), most_bytes_(most_bytes) {}

    const Transcript& transcript() const { return transcript_; }
    Client* earlier_surfaces() const { return earlier_.get(); }

    void add(ChatEntry::Kind kind, std::string text);
    /// Goes on with the last entry if that is of this kind and still being written.
    void append(ChatEntry::Kind kind, std::string_view text);
    /// Words that are shown while their text is open. The next words that are added take their place.
    void append_draft(std::string_view text);
    void end_text() { open_entry_ = 0; }
    /// The words since the last call, or since the user's, have turned out to be reasoning.
    void retract_words();
    /// Takes away the end of the last answer, back to its last call or surface.
    void drop_answer();

    void begin_call(const std::string& call_id, std::string name, Value arguments);
    void end_call(const std::string& call_id, const Result<Value>& result);

    bool shows_surface(const std::string& surface_id) const { return surface_entries_.contains(surface_id); }
    bool is_of_earlier_answer(const std::string& surface_id) const;
    void add_surface(const std::string& surface_id);
    /// For a surface that is about to get another root. If it is of an earlier answer, it stays there as it is now, and
    /// goes on in this one.
    void move_surface(const Surface& surface);
    /// If it is created again at once, that counts as `move_surface`.
    void delete_surface(const Surface& surface) { deleted_ = surface; }

    void clear();
    Value save(ObscuredText obscured, const SecretTexts& secrets) const;
    std::optional<Error> restore(const Value& saved);

private:
    Client& earlier();
    ChatEntry& add_entry(ChatEntry::Kind kind, std::string text);
    void erase(std::uint64_t id);
    void trim();

    const ClientOptions& options_;
    std::size_t most_bytes_;
    std::size_t bytes_ = 0;
    Transcript transcript_;
    std::unique_ptr<Client> earlier_;
    /// These are ids of entries, or 0.
    std::uint64_t open_entry_ = 0;
    std::uint64_t draft_entry_ = 0;
    std::uint64_t user_entry_ = 0;
    std::map<std::string, std::uint64_t> surface_entries_;
    std::map<std::string, std::uint64_t> call_entries_;
    /// The start of an open text, which stands above the user's last words. A stream's text goes on from turn to turn.
    std::string earlier_drafts_;
    std::optional<Surface> deleted_;
};

}  // namespace ima2ui::detail
