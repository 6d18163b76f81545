#include "src/transport/channel.hpp"

#include <algorithm>

#include "protocol/framing/foreign/foreign_reader.hpp"
#include "src/transport/cut_message.hpp"
#include "src/transport/endpoint_transport.hpp"

namespace ima2ui::transport {
namespace {

using detail::Incoming;
using detail::Mark;
using detail::Notice;
using State = Connection::State;
using Kind = Failure::Kind;

/// Never with its contents, which are the user's.
std::string name_of(const Outgoing& outgoing) {
    if (outgoing.messages.size() == 0) return "Your text";
    const Value& message = outgoing.messages[0];
    for (const char* key : {"action", "userAction"}) {
        if (message[key].is_defined()) return "The action " + detail::quote(message[key]["name"].string());
    }
    return outgoing.is_complaint ? "An error message" : "A function's call or result";
}

/// What a failure means where nothing is tried again.
std::optional<Failure> as_final(std::optional<Failure> failure) {
    if (!failure || failure->kind == Kind::paused) return std::nullopt;
    if (failure->kind != Kind::finished) failure->kind = Kind::permanent;
    return failure;
}

}  // namespace

/// One for each thread.
struct Channel::Memories {
    detail::ForeignMemory listening;
    detail::ForeignMemory turns;
};

class Channel::ThreadLink final : public Link {
public:
    enum class Role : std::uint8_t { listening, turn };

    ThreadLink(Channel& channel, Role role)
        : channel_(channel),
          is_turn_(role == Role::turn),
          reader_(read_options(), [this](detail::StreamItem item) { take(std::move(item)); }) {}

    bool has_opened = false;
    /// Some bytes have come, and an item has come of them.
    bool has_heard = false;
    bool has_received = false;

    void opened() override {
        has_opened = true;
        const Lock lock(channel_.mutex_);
        channel_.set_state(State::listening);
    }
    void receive(std::string_view bytes) override {
        if (!bytes.empty()) is_within_line_ = !bytes.ends_with('\n');
        count_bytes(bytes);
        reader_.feed(bytes);
        show_open_prose();
    }
    void receive_event(std::string_view data) override {
        count_bytes(data);
        reader_.feed_event(data);
        show_open_prose();
    }
    void receive_messages(const Value& messages) override {
        end_text();
        take_messages(messages, detail::Standing::settled);
    }
    void receive_reply_messages(const Value& messages) override {
        has_open_reply_ = true;
        take_messages(messages, detail::Standing::in_reply);
    }
    void retract_reply() override { end_reply(detail::ReplyEnd::retracted); }
    void receive_prose(std::string text) override {
        const std::size_t bytes = text.size();
        has_open_reply_ = true;
        take({detail::Prose{.text = std::move(text), .is_piece = true}, 0, bytes});
    }
    void receive_reasoning(std::string text) override {
        count_bytes(text);
        channel_.push(detail::Aside{detail::Aside::Kind::reasoning, std::move(text)});
    }
    void note_call(const std::string& name, const Value& arguments, const Value& result) override {
        channel_.push(detail::Aside{detail::Aside::Kind::tool_call, name, arguments, result});
    }
    Value call(const Value& message) override {
        has_heard = true;
        return channel_.call(detail::decode({detail::Envelope{message}}, channel_.environment_.options), *this);
    }
    void keep(const Value& memory) override { channel_.push(detail::Memory{memory}); }
    void end_text() override {
        reader_.end_text();
        if (has_open_reply_) channel_.push(Mark::end_of_text);
        end_reply(is_stopped() ? detail::ReplyEnd::broken_off : detail::ReplyEnd::complete);
    }
    void start_over() override { channel_.push(Mark::fresh_start); }
    void warn(std::string message) override { channel_.push(Notice{Severity::warning, std::move(message)}); }
    void report_loss(std::string message) override {
        channel_.push(Notice{Severity::error, std::move(message)});
        has_just_lost_ = true;
    }
    bool is_stopped() const override { return channel_.is_closing_ || (is_turn_ && channel_.is_turn_stopped_); }
    const Limits& limits() const override { return channel_.environment_.options.limits; }
    Value capabilities(Dialect dialect, bool inline_catalogs) const override {
        return channel_.environment_.catalogs.capabilities(dialect, inline_catalogs);
    }

    const CatalogDefinition* default_catalog() const override {
        const std::vector<CatalogDefinition>& catalogs = reader_.setup().catalogs;
        return catalogs.empty() ? nullptr : catalogs.data();
    }

    /// What a broken connection cuts short is the host's business, and not the agent's fault. An answer that the user
    /// gave up is nobody's.
    void end(bool is_complete) {
        is_given_up_ = is_turn_ && is_stopped();
        is_broken_off_ = !is_complete || is_stopped();
        const detail::ReplyEnd how = is_broken_off_ ? detail::ReplyEnd::broken_off : detail::ReplyEnd::complete;
        reader_.finish(how);
        has_open_reply_ = has_open_reply_ || is_given_up_;
        end_reply(how);
        if (!is_broken_off_ && has_received) channel_.push(detail::Arrival{detail::EndOfStream{}});
    }

private:
    detail::ReadOptions read_options() const {
        detail::ReadOptions options = channel_.source_.read_options(detail::HoldBack::nothing);
        options.is_endless = !is_turn_;
        options.memory = is_turn_ ? &channel_.memories_->turns : &channel_.memories_->listening;
        return options;
    }

    void show_open_prose() {
        const std::string_view prose = reader_.open_prose();
        if (prose.size() > shown_prose_)
            channel_.push(detail::Aside{detail::Aside::Kind::draft, std::string(prose.substr(shown_prose_))});
        shown_prose_ = prose.size();
    }

    void count_bytes(std::string_view bytes) {
        has_heard = true;
        channel_.source_.count_bytes(bytes.size());
    }

    void take_messages(const Value& messages, detail::Standing standing) {
        const auto options = [this] { return channel_.source_.read_options(detail::HoldBack::everything); };
        detail::for_each_item(messages, options, [&](detail::StreamItem item) {
            if (const auto* envelope = std::get_if<detail::Envelope>(&item.what))
                item.bytes = envelope->value.json().size();
            item.standing = standing;
            take(std::move(item));
        });
    }

    void end_reply(detail::ReplyEnd how) {
        if (std::exchange(has_open_reply_, false)) channel_.push(detail::Arrival{how});
    }

    void take(detail::StreamItem item) {
        if (is_given_up_) return;
        if (std::holds_alternative<detail::Prose>(item.what)) shown_prose_ = 0;
        auto* problem = std::get_if<Diagnostic>(&item.what);
        if (problem != nullptr) problem->message = without_secrets(std::move(problem->message), channel_.secrets_);
        const bool is_problem = problem != nullptr;
        const bool is_cut = is_problem || (is_within_line_ && std::holds_alternative<detail::Prose>(item.what));
        if (is_broken_off_ && is_cut && !has_just_lost_) report_loss(cut_message);
        if (is_broken_off_ && is_problem) return;
        has_just_lost_ = has_just_lost_ && is_broken_off_;
        has_heard = has_received = true;
        const auto* step = std::get_if<detail::Step>(&item.what);
        is_recording_ = is_recording_ || (step != nullptr && step->value["ima2ui"].is_defined());
        if (channel_.source_.plays_steps() && (step != nullptr || is_recording_)) {
            channel_.has_steps_ = true;
            if (!std::holds_alternative<detail::ReplyEnd>(item.what)) channel_.push(std::move(item));
            return;
        }
        channel_.push(detail::decode(std::move(item), channel_.environment_.options));
    }

    Channel& channel_;
    bool is_turn_;
    bool is_broken_off_ = false;
    std::size_t shown_prose_ = 0;
    bool is_given_up_ = false;
    bool is_recording_ = false;
    bool is_within_line_ = false;
    bool has_open_reply_ = false;
    /// The transport and the reader may both notice one cut.
    bool has_just_lost_ = false;
    detail::StreamReader reader_;
};

Channel::Channel(const detail::Environment& environment, detail::AgentSource& source,
                 std::unique_ptr<Transport> transport, ConnectionOptions options)
    : environment_(environment),
      source_(source),
      transport_(std::move(transport)),
      options_(std::move(options)),
      secrets_(transport_->secrets()),
      memories_(std::make_unique<Memories>()) {}

Channel::~Channel() { close(); }

void Channel::start() {
    listener_ = std::thread([this] { keep_listening(); });
    sender_ = std::thread([this] { keep_sending(); });
    if (options_.wake) waker_ = std::thread([this] { keep_waking(); });
}

void Channel::close() {
    {
        const Lock lock(mutex_);
        is_closing_ = true;
    }
    source_.queue().close();
    changed_.notify_all();
    wake_requested_.notify_all();
    for (std::thread* thread : {&listener_, &sender_, &waker_}) {
        if (thread->joinable()) thread->join();
    }
}

void Channel::keep_waking() {
    Lock lock(mutex_);
    while (true) {
        wake_requested_.wait(lock, [&] { return is_wake_due_ || is_closing_; });
        if (is_closing_) return;
        is_wake_due_ = false;
        lock.unlock();
        options_.wake();
        lock.lock();
    }
}

void Channel::request_wake() {
    is_wake_due_ = true;
    wake_requested_.notify_one();
}

void Channel::keep_listening() {
    double delay = 0;
    std::string last_cause;
    while (true) {
        ThreadLink link(*this, ThreadLink::Role::listening);
        const std::optional<Failure> failure =
            options_.reconnects ? transport_->listen(link) : as_final(transport_->listen(link));
        link.end(!failure || failure->kind == Kind::finished);
        Lock lock(mutex_);
        if (is_closing_) return set_state(State::closed);
        if (!failure) return set_state(State::ready);
        if (failure->kind == Kind::permanent) add(Notice{Severity::error, failure->message});
        if (failure->kind == Kind::permanent || failure->kind == Kind::finished) return set_state(State::closed);
        // A server that accepts and then drops us at once has not earned a quick return.
        if (link.has_received) delay = 0;
        if (link.has_opened) last_cause.clear();
        set_state(State::retrying);
        back_off(lock, link, *failure, delay, last_cause);
        if (is_closing_) return set_state(State::closed);
        if (link.has_opened) add(Mark::fresh_start);
    }
}

bool Channel::may_send() const { return state_ == State::listening || state_ == State::ready; }

void Channel::keep_sending() {
    double delay = 0;
    std::string last_cause;
    Lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] {
            return is_closing_ || state_ == State::closed || (may_send() && (!outgoing_.empty() || new_chats_due_ > 0));
        });
        if (is_closing_ || state_ == State::closed) break;
        for (; new_chats_due_ > 0; --new_chats_due_) {
            transport_->restore({}, {});
            add(Mark::new_chat);
        }
        if (outgoing_.empty()) continue;
        is_sending_ = true;
        is_turn_stopped_ = false;
        const Outgoing outgoing = outgoing_.front();
        lock.unlock();
        ThreadLink link(*this, ThreadLink::Role::turn);
        const std::optional<Failure> failure = transport_->send(outgoing, link);
        link.end(!failure);
        lock.lock();
        is_resending_ = failure && failure->kind == Kind::temporary && !is_turn_stopped_;
        if (is_resending_) {
            back_off(lock, link, *failure, delay, last_cause);
            if (!is_turn_stopped_) continue;
            is_resending_ = false;
        }
        if (failure && failure->kind != Kind::uncertain) {
            give_up(outgoing, failure->message);
        } else if (failure && !(link.is_stopped() && link.has_heard)) {
            add(Notice{
                severity_of_loss(outgoing),
                name_of(outgoing) + " may not have been carried out, and is not sent again. " + failure->message});
        }
        outgoing_.pop_front();
        is_sending_ = false;
        delay = 0;
        last_cause.clear();
        request_wake();
    }
    for (; new_chats_due_ > 0; --new_chats_due_) add(Mark::new_chat);
    for (const Outgoing& outgoing : std::exchange(outgoing_, {})) give_up(outgoing, "The connection is closed.");
    is_sending_ = is_resending_ = false;
}

void Channel::back_off(Lock& lock, const Link& link, const Failure& failure, double& delay, std::string& last_cause) {
    if (is_closing_) return;
    if (std::exchange(last_cause, failure.message) != failure.message)
        add(Notice{Severity::warning, failure.message + " Trying again."});
    delay = std::min(std::max(delay * 2, options_.first_retry_seconds), options_.longest_retry_seconds);
    constexpr double longest_wish = 24 * 3600;
    const std::chrono::duration<double> wait(std::max(delay, std::min(failure.retry_after, longest_wish)));
    changed_.wait_for(lock, wait, [&] { return link.is_stopped(); });
}

void Channel::send(Outgoing outgoing) {
    const Lock lock(mutex_);
    if (!outgoing.is_complaint) repairs_in_a_row_ = 0;
    // The host has been told of an error already, so one that the agent will not hear of is not lost.
    if (state_ == State::closed || is_closing_) {
        if (!outgoing.is_complaint) give_up(outgoing, "The connection is closed.");
        return;
    }
    const bool last_waits = outgoing_.size() > (is_sending_ ? 1U : 0U);
    if (outgoing.is_complaint && last_waits && outgoing_.back().is_complaint) {
        if (outgoing_.back().messages.size() < environment_.options.limits.diagnostics)
            outgoing_.back().messages.push(outgoing.messages[0]);
    } else if (outgoing.is_complaint && transport_->takes_turns() && repairs_in_a_row_++ >= options_.repairs) {
        if (repairs_in_a_row_ == options_.repairs + 1)
            add(Notice{Severity::warning, "The agent's answers are still faulty, and it is not told of that again."});
    } else if (outgoing_.size() >= options_.outgoing_count) {
        give_up(outgoing,
                detail::limit_error("Too many wait already", "outgoing_count", options_.outgoing_count).message);
    } else {
        outgoing_.push_back(std::move(outgoing));
        changed_.notify_all();
    }
}

Value Channel::call(detail::Arrival arrival, const Link& link) {
    // Under the lock, so that a stop comes either before this or after the call is in the queue.
    Lock lock(mutex_);
    if (link.is_stopped()) return {};
    awaited_call_ = arrival.source["callRendererFunction"]["functionCallId"].text();
    response_ = {};
    add(std::move(arrival));
    changed_.wait(lock, [&] { return response_.is_defined() || is_closing_; });
    awaited_call_.reset();
    return std::exchange(response_, {});
}

bool Channel::takes_response(const FunctionResponse& response, Value envelope) {
    const Lock lock(mutex_);
    if (response.call_id != awaited_call_)
        return state_ == State::ready && !response.result && response.result.error().code == Code::cancelled;
    response_ = std::move(envelope);
    changed_.notify_all();
    return true;
}

void Channel::stop_turn() {
    const Lock lock(mutex_);
    // Where each delivery is a turn, the next would begin at once.
    if (state_ == State::ready || state_ == State::connecting) {
        const std::size_t under_way = is_sending_ ? 1 : 0;
        for (std::size_t i = under_way; i < outgoing_.size(); ++i) {
            if (!outgoing_[i].is_complaint)
                add(Notice{Severity::warning, name_of(outgoing_[i]) + " was not delivered. The turn was stopped."});
        }
        outgoing_.resize(under_way);
    }
    stop();
}

void Channel::start_over() {
    const Lock lock(mutex_);
    outgoing_.resize(is_sending_ ? 1 : 0);
    ++new_chats_due_;
    stop();
}

void Channel::stop() {
    is_turn_stopped_ = is_sending_;
    source_.expect_stop();
    add(Mark::stop);
    changed_.notify_all();
}

void Channel::push(Incoming incoming) {
    const bool is_open = source_.queue().wait_for_room(options_.incoming_bytes);
    const auto* notice = std::get_if<Notice>(&incoming);
    const Lock lock(mutex_);
    if (is_open || (notice != nullptr && notice->severity == Severity::error)) add(std::move(incoming));
}

void Channel::add(Incoming incoming) {
    if (auto* notice = std::get_if<Notice>(&incoming))
        notice->message = without_secrets(std::move(notice->message), secrets_);
    if (source_.push(std::move(incoming))) request_wake();
}

Severity Channel::severity_of_loss(const Outgoing& outgoing) const {
    return outgoing.is_complaint || (has_steps_ && outgoing.text.empty()) ? Severity::warning : Severity::error;
}

void Channel::give_up(const Outgoing& outgoing, const std::string& why) {
    add(Notice{severity_of_loss(outgoing), name_of(outgoing) + " was not delivered. " + why});
}

void Channel::set_state(State state) {
    state_ = state;
    changed_.notify_all();
    request_wake();
}

State Channel::state() const {
    const Lock lock(mutex_);
    return is_resending_ && may_send() ? State::retrying : state_;
}

bool Channel::has_outgoing() const {
    const Lock lock(mutex_);
    return !outgoing_.empty();
}

}  // namespace ima2ui::transport
