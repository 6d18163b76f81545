#include "src/agent/chat/fed_chat.hpp"

#include "protocol/client/client_access.hpp"

namespace ima2ui::agent {

FedChat::FedChat(Processor processor, Client& client, const ChatOptions& options)
    : Source(detail::ClientAccess(client).inbox()),
      processor_(std::move(processor)),
      client_(client),
      options_(options) {}

void FedChat::hand_on_answers() {
    for (const StreamedAnswer& answer : std::exchange(finished_, {})) options_.on_answer(answer);
}

ChatStatus FedChat::status() const { return {.is_busy = answer_.has_value(), .can_stop = answer_ && options_.on_stop}; }

void FedChat::say(std::string text) {
    post(Event::Kind::user_message, text);
    if (options_.on_send) options_.on_send(text);
}

void FedChat::stop_turn() {
    is_stopped_ = answer_.has_value();
    if (options_.on_stop) options_.on_stop();
}

bool FedChat::step(const detail::Deadline& /*deadline*/) {
    auto next = events_.take();
    if (!next) return false;
    Event& event = next->item;
    if (event.kind == Event::Kind::chunk) {
        join_chunks(event.text);
        if (!answer_) answer_.emplace(processor_, client_);
        answer_->feed(event.text);
        show_answer();
        return true;
    }
    const bool has_failed = event.kind == Event::Kind::close && !event.text.empty();
    end_answer(std::exchange(is_stopped_, false) || has_failed ? Ending::broken_off : Ending::complete);
    if (event.kind == Event::Kind::user_message) {
        transcript_.add(ChatEntry::Kind::user, std::move(event.text));
        answer_.emplace(processor_, client_);
    } else if (!event.text.empty()) {
        transcript_.add(ChatEntry::Kind::failure, std::move(event.text));
    }
    return true;
}

/// Each feed previews the open message, so all that has come is fed at once.
void FedChat::join_chunks(std::string& text) {
    while (auto next = events_.take()) {
        if (next->item.kind != Event::Kind::chunk) return events_.push_front(std::move(*next));
        text += next->item.text;
    }
}

void FedChat::show_answer() {
    const std::vector<StreamedAnswer::Part>& parts = answer_->parts();
    for (; answer_entries_.size() > parts.size(); answer_entries_.pop_back()) transcript_.erase(answer_entries_.back());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i == answer_entries_.size()) answer_entries_.push_back(transcript_.add(ChatEntry::Kind::words, {}).id);
        ChatEntry& entry = *transcript_.edit(answer_entries_[i]);
        if (const auto* words = std::get_if<Text>(&parts[i])) {
            entry.kind = ChatEntry::Kind::words;
            entry.text = words->text;
        } else if (const auto* rejection = std::get_if<Rejection>(&parts[i])) {
            entry.kind = ChatEntry::Kind::rejection;
            entry.text = rejection->message();
        } else {
            entry.kind = ChatEntry::Kind::surface;
            entry.text = std::get<SurfacePart>(parts[i]).id;
            // An earlier surface of this id has been deleted, and its place must not show the new one.
            const std::uint64_t earlier = std::exchange(surface_entries_[entry.text], entry.id);
            if (earlier < answer_entries_[0]) transcript_.erase(earlier);
        }
    }
}

void FedChat::end_answer(Ending ending) {
    if (!answer_) return;
    answer_->close(ending);
    show_answer();
    answer_entries_.clear();
    if (options_.on_answer) finished_.push_back(std::move(*answer_));
    answer_.reset();
}

}  // namespace ima2ui::agent
