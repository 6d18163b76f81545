#pragma once

// A conversation with an agent, as a ChatPanel shows it. It needs no ImGui.

#include <ima2ui/client.hpp>

#include <deque>

namespace ima2ui {

struct ChatEntry {
    enum class Kind : std::uint8_t {
        user,
        /// The agent's, in Markdown.
        words,
        reasoning,
        /// Of a function or a tool.
        call,
        surface,
        /// A surface as it was before a later answer replaced it. It is one of `ChatSource::earlier_surfaces`.
        earlier_surface,
        /// Why a block of the answer was not taken.
        rejection,
        warning,
        failure,
    };
    enum class CallState : std::uint8_t { running, done, failed, denied, cancelled };

    /// It grows from each entry to the next.
    std::uint64_t id = 0;
    /// It grows with each change to this entry.
    std::uint64_t revision = 0;
    Kind kind = Kind::words;
    /// For a surface its id, and for a call the function's name.
    std::string text{};
    /// Of a call. The outcome is its result as JSON, or the reason why it has none.
    Value arguments{};
    std::string outcome{};
    CallState state = CallState::running;
};

/// What has been said and done, in order.
class Transcript {
public:
    const std::deque<ChatEntry>& entries() const { return entries_; }
    /// It grows with each change.
    std::uint64_t revision() const { return revision_; }

    ChatEntry& add(ChatEntry::Kind kind, std::string text);
    /// For changing it. Null if it is gone.
    ChatEntry* edit(std::uint64_t id);
    void erase(std::uint64_t id);

private:
    std::deque<ChatEntry> entries_;
    std::uint64_t revision_ = 0;
};

struct ChatStatus {
    enum class Presence : std::uint8_t { ready, connecting, offline, closed };

    Presence presence = Presence::ready;
    /// An answer is awaited.
    bool is_busy = false;
    bool can_stop = false;
    bool can_retry = false;
    bool can_start_over = false;
};

/// A Connection is one. Use it on the client's thread.
class ChatSource {
public:
    virtual ~ChatSource() = default;

    virtual Client& client() = 0;
    virtual const Transcript& transcript() = 0;
    /// Holds the surfaces of the entries of that kind, and lasts as long as the chat. Null until there is one.
    virtual Client* earlier_surfaces() { return nullptr; }
    /// Those of the client's that belong to this conversation.
    virtual std::vector<Approval> approvals() { return client().approvals(); }
    virtual ChatStatus status() const = 0;

    /// Sends the user's words.
    virtual void say(std::string text) = 0;
    /// Gives up the answer that is being read.
    virtual void stop_turn() = 0;
    /// Asks again for the answer to the user's last words.
    virtual void retry() {}
    /// Begins a new conversation: the transcript and the agent's surfaces go.
    virtual void start_over() {}
};

}  // namespace ima2ui
