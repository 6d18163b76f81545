#pragma once

#include <ima2ui/chat_panel.hpp>

#include <map>

#include "protocol/base/queue.hpp"
#include "protocol/client/inbox.hpp"

namespace ima2ui::agent {

/// A conversation whose answers the host feeds in as text.
class FedChat final : public ChatSource, public detail::Source {
public:
    struct Event {
        enum class Kind : std::uint8_t { user_message, chunk, close };
        Kind kind;
        std::string text;
    };

    /// The options must outlive it.
    FedChat(Processor processor, Client& client, const ChatOptions& options);

    /// For any thread.
    void post(Event::Kind kind, std::string_view text) { events_.push({kind, std::string(text)}); }
    /// Runs `on_answer` for those that are complete.
    void hand_on_answers();

    Client& client() override { return client_; }
    const Transcript& transcript() override { return transcript_; }
    ChatStatus status() const override;
    void say(std::string text) override;
    void stop_turn() override;

    bool step(const detail::Deadline& deadline) override;
    bool is_empty() const override { return events_.is_empty(); }

private:
    void join_chunks(std::string& text);
    void show_answer();
    void end_answer(Ending ending);

    Processor processor_;
    Client& client_;
    const ChatOptions& options_;
    Transcript transcript_;
    std::optional<StreamedAnswer> answer_;
    bool is_stopped_ = false;
    /// The ids of the open answer's entries, one for each part.
    std::vector<std::uint64_t> answer_entries_;
    /// By surface id.
    std::map<std::string, std::uint64_t> surface_entries_;
    std::vector<StreamedAnswer> finished_;
    detail::Queue<Event> events_;
};

}  // namespace ima2ui::agent
