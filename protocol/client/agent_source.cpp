#include "protocol/client/agent_source.hpp"

#include <algorithm>

#include "protocol/base/json_reader.hpp"
#include "protocol/client/core.hpp"
#include "protocol/client/topology.hpp"
#include "protocol/definition/spelling.hpp"

namespace ima2ui::detail {

namespace {

constexpr std::string_view chat_format = "ima2ui-chat";
constexpr int chat_version = 1;

bool rewrites_root(const Message& message, const Surface& surface) {
    const auto* update = std::get_if<UpdateComponents>(&message.body);
    if (update == nullptr) return false;
    for (const Value& component : update->components.items()) {
        const bool is_statement = component.string().starts_with("root =") || component.string().starts_with("root=");
        if (is_statement || component["id"] == surface.root_id) return true;
    }
    return false;
}

bool lacks_root(const Surface& surface) {
    return surface.language == nullptr && surface.components.size() > 0 &&
           Component::find(surface.components, surface.root_id) == nullptr;
}

/// The members that hold a conversation together stay, though a password may be spelt as one of them is.
Value masked_memory(const Value& memory, const SecretTexts& secrets) {
    constexpr std::array<std::string_view, 10> kept{"role",       "type",     "name",      "id",     "tool_call_id",
                                                    "toolCallId", "threadId", "contextId", "taskId", "settled"};
    if (secrets.empty() || !(memory.is_array() || memory.is_object()))
        return secrets.masked_data(memory, Search::thorough);
    Value masked = memory;
    for (std::size_t i = 0; memory.is_array() && i < memory.size(); ++i)
        masked.edit(i) = masked_memory(memory[i], secrets);
    for (const auto& [key, member] : memory.members()) {
        // An agent's own state has no such members.
        if (key == "state")
            masked.set(key, secrets.masked_data(member, Search::thorough));
        else if (std::ranges::count(kept, key.string()) == 0)
            masked.set(key, masked_memory(member, secrets));
    }
    return masked;
}

/// An agent that has not spoken yet may be of any dialect.
Value capabilities_in_all_dialects(const Client& client) {
    Value metadata;
    for (const Dialect dialect : {Dialect::v0_8, Dialect::v0_9_1, Dialect::v1_0_candidate, Dialect::v1_0}) {
        Value& known = metadata.edit(rules_of(dialect).capabilities_key);
        const Value capabilities = client.capabilities(dialect);
        for (const auto& [key, value] : capabilities.members()) known.set(key, value);
    }
    return metadata;
}

/// FNV-1a, since it is saved and must be the same on every system. The name itself may be a private path.
Value hash_of_name(std::string_view name) {
    std::uint64_t hash = 14695981039346656037U;
    for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 1099511628211U;
    return name.empty() ? Value() : Value(std::to_string(hash));
}

}  // namespace

AgentSource::AgentSource(Client& client, std::string_view name, std::size_t transcript_bytes)
    : StreamSource(Core::of(client)),
      capabilities_(capabilities_in_all_dialects(client)),
      name_hash_(hash_of_name(name)),
      caller_(core().inbox().next_id()),
      last_frame_(core().inbox().frame_count()),
      writer_(core().options, transcript_bytes),
      listening_(client.listen([this](const Outbound& message) { hear(message); })) {
    core().agents().push_back(this);
    end_frame();
}

AgentSource::~AgentSource() { std::erase(core().agents(), this); }

std::optional<Error> AgentSource::adopt(std::string_view surface_id) {
    Surface* surface = core().find(surface_id);
    if (surface == nullptr) return Error{Code::integrity_error, "There is no surface " + quote(surface_id) + "."};
    if (std::ranges::any_of(core().agents(),
                            [&](const AgentSource* other) { return other != this && other->holds(*surface); }))
        return Error{Code::integrity_error, "The surface " + quote(surface_id) + " is another connection's."};
    surfaces_[surface->id] = {.created = surface->created, .is_replaceable = true};
    surface->agent = name_hash_;
    newest_seen_ = 0;
    return std::nullopt;
}

std::vector<Approval> AgentSource::approvals() const {
    std::vector<Approval> waiting = core().calls().approvals();
    std::erase_if(waiting, [&](const Approval& call) {
        const Surface* surface = call.caller == 0 ? core().state().find(call.surface_id) : nullptr;
        return call.caller != caller_ && (surface == nullptr || !owns(*surface));
    });
    return waiting;
}

void AgentSource::begin_new_chat() {
    ++new_chats_;
    core().changes().set_author(Author::host);
    for (const State state = core().state(); const Surface& surface : state.surfaces) {
        if (owns(surface)) remove(*core().find(surface.id), 0);
    }
    surfaces_.clear();
    writer_.clear();
    memory_ = {};
    core().flush();
}

const Transcript& AgentSource::transcript() {
    const std::vector<Surface>& all = core().state().surfaces;
    for (auto surface = std::ranges::upper_bound(all, newest_seen_, {}, &Surface::created); surface != all.end();
         ++surface) {
        if (!writer_.shows_surface(surface->id) && owns(*surface)) writer_.add_surface(surface->id);
        newest_seen_ = surface->created;
    }
    return writer_.transcript();
}

std::string AgentSource::save(ObscuredText obscured) const {
    const SecretTexts none;
    const SecretTexts& secrets = obscured == ObscuredText::omit ? sent_secrets_ : none;
    Value saved = writer_.save(obscured, secrets);
    saved.set("memory", masked_memory(memory_, secrets));
    // So that a later save can still leave them out.
    if (obscured == ObscuredText::keep) saved.set("secrets", sent_secrets_.list());
    saved.set("format", chat_format);
    saved.set("version", chat_version);
    return saved.json();
}

Result<Value> AgentSource::restore(std::string_view text) {
    const Result<Value> saved = JsonReader(2 * core().options.limits.json_depth).read(text);
    if (!saved) return Error{saved.error().code, "The saved chat cannot be read. " + saved.error().message};
    if ((*saved)["format"] != chat_format) return Error{Code::validation_failed, "This is not a saved chat."};
    if (const Value& version = (*saved)["version"]; version != chat_version) {
        return Error{Code::validation_failed, "The saved chat is of version " + abridged(version.json()) +
                                                  ", and this ImA2UI reads " + std::to_string(chat_version) + "."};
    }
    if (auto error = writer_.restore(*saved)) return std::move(*error);
    sent_secrets_.add_listed((*saved)["secrets"]);
    return memory_ = (*saved)["memory"];
}

std::string AgentSource::saved_surfaces() const {
    State own = core().state();
    std::erase_if(own.surfaces, [&](const Surface& surface) { return !owns(surface); });
    return save_state(own);
}

bool AgentSource::update(double budget_seconds) {
    const Inbox& inbox = core().inbox();
    if (last_frame_ == inbox.frame_count()) core().update(budget_seconds);
    last_frame_ = inbox.frame_count();
    return inbox.has_work();
}

Value AgentSource::announce_words(std::string_view text) {
    end_frame();
    for (ClientObserver* observer : core().observers()) observer->on_words(text);
    return metadata(nullptr);
}

void AgentSource::report_notices() {
    while (auto next = queue().take()) {
        if (std::holds_alternative<Notice>(next->item)) take(std::move(next->item));
    }
    listening_.reset();
    core().calls().cancel_from(caller_);
    core().flush();
}

/// An agent that sends unasked ends no turn, at which a missing root would be reported. It may still come, so the agent
/// is not told.
void AgentSource::begin_frame() {
    StreamSource::begin_frame();
    if (rootless_.empty() || awaits_end() || !is_empty()) return;
    std::erase_if(rootless_, [&](const auto& entry) {
        if (core().clock().elapsed() - entry.second < OpenReply::quiet_seconds) return false;
        if (const Surface* surface = core().find(entry.first); surface != nullptr && lacks_root(*surface)) {
            Diagnostic problem = what_is_missing(*surface, Severity::warning, core().options.limits).front();
            problem.severity = Severity::warning;
            problem.surface_id = surface->id;
            writer_.add(ChatEntry::Kind::warning, problem.message);
            core().tell_host(problem);
        }
        return true;
    });
}

void AgentSource::take(Incoming incoming) {
    if (const auto* mark = std::get_if<Mark>(&incoming)) return take_mark(*mark);
    const auto* arrival = std::get_if<Arrival>(&incoming);
    // The end of a reply only lets go of what it holds.
    const auto* end = arrival != nullptr ? std::get_if<ReplyEnd>(&arrival->what) : nullptr;
    // A turn may wait for the answer to its call, which is then that it was stopped.
    const bool is_awaited = arrival != nullptr && is_stopping() && Envelope{arrival->source}.is_call();
    if (new_chats_ > 0 && !is_awaited && (end == nullptr || *end != ReplyEnd::broken_off)) return;
    if (arrival != nullptr) return take_arrival(std::get<Arrival>(std::move(incoming)));
    if (auto* aside = std::get_if<Aside>(&incoming)) return take_aside(std::move(*aside));
    if (auto* memory = std::get_if<Memory>(&incoming)) memory_ = std::move(memory->value);
    if (const auto* notice = std::get_if<Notice>(&incoming)) {
        const Diagnostic problem{notice->severity, Code::connection_failed, core().without_secrets(notice->message)};
        write_to_transcript({problem});
        tell(problem);
    }
}

void AgentSource::take_mark(Mark mark) {
    switch (mark) {
        case Mark::fresh_start:
            for (auto& [id, owned] : surfaces_) owned.is_replaceable = true;
            break;
        case Mark::end_of_text:
            writer_.end_text();
            for (ClientObserver* observer : core().observers()) observer->on_end_of_text();
            break;
        case Mark::stop:
            core().calls().cancel_from(caller_);
            --stops_;
            break;
        case Mark::new_chat: --new_chats_; break;
    }
}

void AgentSource::take_aside(Aside aside) {
    if (aside.kind == Aside::Kind::reasoning) return writer_.append(ChatEntry::Kind::reasoning, aside.text);
    if (aside.kind == Aside::Kind::draft) return writer_.append_draft(aside.text);
    writer_.begin_call({}, std::move(aside.text), std::move(aside.arguments));
    writer_.end_call({}, aside.result);
}

void AgentSource::write_to_transcript(const Arrival& arrival) {
    using EntryKind = ChatEntry::Kind;
    if (const auto* prose = std::get_if<Prose>(&arrival.what))
        prose->is_piece ? writer_.append(EntryKind::words, prose->text) : writer_.add(EntryKind::words, prose->text);
    const auto* problem = std::get_if<Diagnostic>(&arrival.what);
    if (problem != nullptr && problem->code == Code::connection_failed && problem->severity != Severity::info)
        writer_.add(problem->severity == Severity::error ? EntryKind::failure : EntryKind::warning,
                    core().without_secrets(problem->message));
    const auto* decoded = std::get_if<Decoded>(&arrival.what);
    // The words after a block are a paragraph of their own.
    if (decoded != nullptr) writer_.end_text();
    const Surface* surface = decoded != nullptr ? core().state().find(decoded->message.surface_id) : nullptr;
    if (surface == nullptr || !owns(*surface)) return;
    if (writer_.is_of_earlier_answer(surface->id) && rewrites_root(decoded->message, *surface))
        writer_.move_surface(*surface);
    if (std::holds_alternative<DeleteSurface>(decoded->message.body)) writer_.delete_surface(*surface);
}

void AgentSource::remove(const Surface& surface, std::size_t line) {
    const Value removal = Value::object({{"surfaceId", surface.id}});
    tell_observers(
        {Decoded(), line, 0, Value::object({{"version", name_of(surface.dialect)}, {"deleteSurface", removal}})});
    writer_.delete_surface(surface);
    core().remove(surface);
}

void AgentSource::take_arrival(Arrival arrival) {
    // What was due before is not this agent's doing.
    if (core().has_due()) core().flush();
    if (is_for_open_reply(arrival)) return;
    write_to_transcript(arrival);
    is_applying_ = true;
    core().inbox().deferred_free().hold(core().state(), arrival);
    if (auto* decoded = std::get_if<Decoded>(&arrival.what)) {
        apply_message(std::move(*decoded), arrival.line, arrival.source);
    } else if (std::holds_alternative<EndOfStream>(arrival.what)) {
        tell_observers(arrival);
        rootless_.clear();
        for (Surface& surface : core().surfaces()) {
            if (owns(surface)) check_complete(core(), surface);
        }
    } else {
        auto* problem = std::get_if<Diagnostic>(&arrival.what);
        if (problem != nullptr && is_foreign(problem->surface_id)) problem->surface_id.clear();
        apply(core(), std::move(arrival));
    }
    if (core().has_due()) core().flush();
    is_applying_ = false;
}

bool AgentSource::is_for_open_reply(Arrival& arrival) {
    const auto* decoded = std::get_if<Decoded>(&arrival.what);
    if (decoded != nullptr && is_foreign(decoded->message.surface_id)) return false;
    if (const auto* end = std::get_if<ReplyEnd>(&arrival.what); end && *end == ReplyEnd::retracted) {
        writer_.retract_words();
        for (const auto& [id, before] : reply().before()) {
            surfaces_.erase(id);
            if (before) surfaces_[id] = {before->created};
        }
    }
    return reply().intercept(core(), arrival);
}

void AgentSource::apply_message(Decoded decoded, std::size_t line, const Value& envelope) {
    Message& message = decoded.message;
    const std::string id = message.surface_id;
    if (is_foreign(id)) return refuse(message, line, envelope);
    if (auto* request = std::get_if<CallRendererFunction>(&message.body)) {
        request->caller = caller_;
        if (new_chats_ == 0)
            writer_.begin_call(request->call_id, function_of(request->call).text(), request->call["args"]);
        const Error stopped{Code::cancelled, "The call was stopped."};
        if (is_stopping())
            return hear(
                {message.dialect.value_or(dialect_), id, FunctionResponse{request->call_id, stopped, false, caller_}});
    }
    if (const auto* response = std::get_if<FunctionResponse>(&message.body);
        response != nullptr && decoded.is_usable && asked_.erase(response->call_id) == 0) {
        return tell({Severity::warning, Code::invalid_function_call,
                     "This agent has no call " + quote(response->call_id) + " to answer."},
                    envelope);
    }
    const Surface* before = core().find(id);
    // An agent that has started again knows nothing of the surfaces that it has inherited.
    if (before != nullptr && !holds(*before)) surfaces_[id] = {.created = before->created, .is_replaceable = true};
    if (before != nullptr && decoded.is_usable && !(message.dialect && rules_of(*message.dialect).implies_surfaces) &&
        surfaces_[id].is_replaceable && std::holds_alternative<CreateSurface>(message.body)) {
        core().changes().set_author(Author::agent);
        remove(*before, line);
    }
    if (message.dialect) dialect_ = *message.dialect;
    const bool is_data = std::holds_alternative<UpdateDataModel>(message.body);
    apply(core(), {std::move(decoded), line, 0, envelope});
    Surface* after = core().find(id);
    if (after == nullptr || !lacks_root(*after)) {
        rootless_.erase(id);
    } else if (!is_data) {
        rootless_[id] = core().clock().elapsed();
    }
    if (after == nullptr) surfaces_.erase(id);
    if (after == nullptr || holds(*after)) return;
    surfaces_[id] = {after->created};
    after->agent = name_hash_;
    writer_.add_surface(id);
    if (after->send_data_model && !delivers_metadata()) {
        tell({.code = Code::connection_failed,
              .message = "The surface " + quote(id) +
                         " has 'sendDataModel', but its data is not sent: a bare envelope has no place for it. "
                         "Connect with Framing::with_metadata, which is --with-metadata on the command line.",
              .surface_id = id,
              .path = "/sendDataModel",
              .line = line});
    }
}

void AgentSource::refuse(const Message& message, std::size_t line, const Value& envelope) {
    const Diagnostic problem{
        .code = Code::integrity_error,
        .message = "The surface " + quote(message.surface_id) + " is not this agent's. Choose another id.",
        .surface_id = message.surface_id,
        .path = "/surfaceId",
        .line = line};
    tell(problem, envelope);
    Outbound answer{message.dialect.value_or(dialect_), message.surface_id, problem};
    if (const auto* request = std::get_if<CallRendererFunction>(&message.body))
        answer.body = FunctionResponse{request->call_id, Error{Code::invalid_function_call, problem.message}};
    deliver(answer, metadata(&answer));
}

void AgentSource::tell_observers(const Arrival& arrival) const {
    for (ClientObserver* observer : core().observers()) observer->on_arrival(arrival);
}

void AgentSource::tell(const Diagnostic& problem, const Value& envelope) const {
    tell_observers({problem, problem.line, 0, envelope.is_defined() ? Value(envelope.json()) : Value()});
    core().tell_host(problem);
}

void AgentSource::hear(const Outbound& message) {
    if (const auto* response = std::get_if<FunctionResponse>(&message.body)) {
        if (response->caller != caller_) return;
        writer_.end_call(response->call_id, response->result);
        return deliver(message, metadata(&message));
    }
    // An error about no live surface is for whoever has just caused it.
    const Surface* surface = core().state().find(message.surface_id);
    const bool is_ours = surface != nullptr ? owns(*surface)
                                            : surfaces_.contains(message.surface_id) ||
                                                  (is_applying_ && std::holds_alternative<Diagnostic>(message.body));
    if (!is_ours) return;
    if (surface != nullptr && may_have_secrets(*surface)) sent_secrets_.add_all(core().secrets().of(*surface).texts);
    if (const auto* call = std::get_if<AgentCall>(&message.body)) {
        std::erase_if(asked_, [&](const std::string& id) { return !core().calls().awaits(id); });
        asked_.insert(call->call_id);
    }
    deliver(message, metadata(&message));
}

Value AgentSource::metadata(const Outbound* message) const {
    Value result = capabilities_;
    for (const Surface& surface : core().state().surfaces) {
        if (!surface.send_data_model || !owns(surface)) continue;
        Value& models = result.edit(rules_of(surface.dialect).data_model_key);
        models.set("version", name_of(surface.dialect));
        models.edit("surfaces").set(surface.id, core().data_to_send(surface, message));
    }
    return result;
}

bool AgentSource::owns(const Surface& surface) const {
    if (holds(surface)) return true;
    if (!name_hash_.is_defined() || surface.agent != name_hash_) return false;
    // Of several of one name, it is the one that has it now, or had one of its id before a restore, or else the first.
    const auto claim = [&](const AgentSource* agent) {
        return agent->name_hash_ != name_hash_         ? 0
               : agent->holds(surface)                 ? 3
               : agent->surfaces_.contains(surface.id) ? 2
                                                       : 1;
    };
    return std::ranges::max(core().agents(), {}, claim) == this;
}

bool AgentSource::holds(const Surface& surface) const {
    const auto owned = surfaces_.find(surface.id);
    return owned != surfaces_.end() && owned->second.created == surface.created;
}

bool AgentSource::is_foreign(std::string_view surface_id) const {
    const Surface* surface = core().state().find(surface_id);
    return surface != nullptr && !owns(*surface);
}

}  // namespace ima2ui::detail
