#include "protocol/client/transcript_writer.hpp"

#include <algorithm>
#include <ranges>

#include "protocol/client/core.hpp"

namespace ima2ui::detail {
namespace {

using EntryKind = ChatEntry::Kind;
using CallState = ChatEntry::CallState;

// In the order of their enums.
constexpr std::array<std::string_view, 9> entry_kind_names{
    "user", "words", "reasoning", "call", "surface", "earlierSurface", "rejection", "warning", "failure"};
constexpr std::array<std::string_view, 5> call_state_names{"running", "done", "failed", "denied", "cancelled"};

template <typename Enum, std::size_t Count>
std::optional<Enum> enum_named(const std::array<std::string_view, Count>& names, const Value& name) {
    const auto found = std::ranges::find(names, name.string());
    return found != names.end() ? std::optional(static_cast<Enum>(found - names.begin())) : std::nullopt;
}

/// What a call's outcome is cut to, and what its arguments are counted as.
constexpr std::size_t longest_outcome = 4096;

std::size_t bytes_of(const ChatEntry& entry) {
    return sizeof(ChatEntry) + entry.text.size() + (entry.kind == EntryKind::call ? longest_outcome : 0);
}

}  // namespace

ChatEntry& TranscriptWriter::add_entry(EntryKind kind, std::string text) {
    trim();
    ChatEntry& entry = transcript_.add(kind, std::move(text));
    bytes_ += bytes_of(entry);
    open_entry_ = 0;
    if (kind == EntryKind::user) {
        user_entry_ = entry.id;
        if (const ChatEntry* draft = transcript_.edit(std::exchange(draft_entry_, 0))) earlier_drafts_ += draft->text;
        deleted_.reset();
    }
    return entry;
}

void TranscriptWriter::add(EntryKind kind, std::string text) {
    ChatEntry* draft = kind == EntryKind::words ? transcript_.edit(std::exchange(draft_entry_, 0)) : nullptr;
    if (kind == EntryKind::words && !earlier_drafts_.empty()) {
        const std::string earlier = std::exchange(earlier_drafts_, {});
        if (text.starts_with(earlier + (draft != nullptr ? draft->text : ""))) text.erase(0, earlier.size());
        if (text.empty() && draft == nullptr) return;
    }
    if (draft == nullptr) {
        add_entry(kind, std::move(text));
        return;
    }
    bytes_ = bytes_ - draft->text.size() + text.size();
    draft->text = std::move(text);
}

void TranscriptWriter::append(EntryKind kind, std::string_view text) {
    ChatEntry* open = transcript_.edit(open_entry_);
    if (open == nullptr || open->kind != kind) open = &add_entry(kind, {});
    open->text += text;
    bytes_ += text.size();
    open_entry_ = open->id;
}

void TranscriptWriter::append_draft(std::string_view text) {
    ChatEntry* draft = transcript_.edit(draft_entry_);
    if (draft == nullptr) draft = &add_entry(EntryKind::words, {});
    draft->text += text;
    bytes_ += text.size();
    draft_entry_ = draft->id;
}

void TranscriptWriter::retract_words() {
    for (const ChatEntry& entry : std::views::reverse(transcript_.entries())) {
        if (entry.kind == EntryKind::user || entry.kind == EntryKind::call) break;
        if (entry.kind == EntryKind::words) transcript_.edit(entry.id)->kind = EntryKind::reasoning;
    }
    open_entry_ = draft_entry_ = 0;
}

void TranscriptWriter::drop_answer() {
    while (!transcript_.entries().empty()) {
        const ChatEntry& last = transcript_.entries().back();
        if (last.kind == EntryKind::user || last.kind == EntryKind::call || last.kind == EntryKind::surface) break;
        erase(last.id);
    }
}

void TranscriptWriter::begin_call(const std::string& call_id, std::string name, Value arguments) {
    ChatEntry& entry = add_entry(EntryKind::call, std::move(name));
    entry.arguments = std::move(arguments);
    call_entries_[call_id] = entry.id;
}

void TranscriptWriter::end_call(const std::string& call_id, const Result<Value>& result) {
    const auto call = call_entries_.extract(call_id);
    ChatEntry* entry = call ? transcript_.edit(call.mapped()) : nullptr;
    if (entry == nullptr) return;
    entry->outcome = abridged(result ? result->text() : result.error().message, longest_outcome);
    entry->state = result                                   ? CallState::done
                   : result.error().code == Code::denied    ? CallState::denied
                   : result.error().code == Code::cancelled ? CallState::cancelled
                                                            : CallState::failed;
}

bool TranscriptWriter::is_of_earlier_answer(const std::string& surface_id) const {
    const auto known = surface_entries_.find(surface_id);
    return known != surface_entries_.end() && known->second < user_entry_;
}

void TranscriptWriter::add_surface(const std::string& surface_id) {
    const std::optional<Surface> deleted = std::exchange(deleted_, std::nullopt);
    const auto known = surface_entries_.find(surface_id);
    if (known != surface_entries_.end() && deleted && deleted->id == surface_id) return move_surface(*deleted);
    if (known != surface_entries_.end()) erase(known->second);
    const std::uint64_t id = add_entry(EntryKind::surface, surface_id).id;
    surface_entries_[surface_id] = id;
}

void TranscriptWriter::move_surface(const Surface& surface) {
    if (!is_of_earlier_answer(surface.id)) return;
    const auto known = surface_entries_.find(surface.id);
    Core& past = Core::of(earlier());
    constexpr std::size_t most_kept = 1000;
    if (past.surfaces().size() >= std::min(most_kept, options_.limits.surfaces)) past.remove(past.surfaces().front());
    Surface copy = surface;
    past.touch(copy);
    copy.created = copy.revision;
    // A restored one may have any of these ids.
    while (past.find(copy.id) != nullptr || copy.id == surface.id)
        copy.id = std::to_string(known->second) + ":" + copy.id;
    copy.agent = {};
    ChatEntry& entry = *transcript_.edit(known->second);
    bytes_ = bytes_ - entry.text.size() + copy.id.size();
    entry.kind = EntryKind::earlier_surface;
    entry.text = past.insert(std::move(copy)).id;
    surface_entries_.erase(known);
    const std::uint64_t id = add_entry(EntryKind::surface, surface.id).id;
    surface_entries_[surface.id] = id;
}

Client& TranscriptWriter::earlier() {
    if (earlier_) return *earlier_;
    earlier_ =
        std::make_unique<Client>(ClientOptions{.catalogs = options_.catalogs,
                                               .match_regex = options_.match_regex,
                                               .limits = options_.limits,
                                               .language = options_.language ? options_.language->muted() : nullptr,
                                               .words = options_.words});
    ClientAccess(*earlier_).begin_dry_run();
    return *earlier_;
}

void TranscriptWriter::erase(std::uint64_t id) {
    const ChatEntry* entry = transcript_.edit(id);
    if (entry == nullptr) return;
    bytes_ -= bytes_of(*entry);
    if (entry->kind == EntryKind::surface) surface_entries_.erase(entry->text);
    if (const Surface* kept = entry->kind == EntryKind::earlier_surface ? earlier().state().find(entry->text) : nullptr)
        Core::of(earlier()).remove(*kept);
    transcript_.erase(id);
}

void TranscriptWriter::trim() {
    while (bytes_ > most_bytes_ && !transcript_.entries().empty()) erase(transcript_.entries().front().id);
}

void TranscriptWriter::clear() {
    while (!transcript_.entries().empty()) erase(transcript_.entries().back().id);
    call_entries_.clear();
    earlier_drafts_.clear();
    deleted_.reset();
}

Value TranscriptWriter::save(ObscuredText obscured, const SecretTexts& secrets) const {
    Value entries = Value::array();
    for (const ChatEntry& entry : transcript_.entries()) {
        const bool is_call = entry.kind == EntryKind::call;
        const bool is_surface = entry.kind == EntryKind::surface || entry.kind == EntryKind::earlier_surface;
        // Its answer will never come.
        const CallState state = entry.state == CallState::running ? CallState::cancelled : entry.state;
        entries.push(
            Value::object({{"kind", entry_kind_names[static_cast<std::size_t>(entry.kind)]},
                           {"text", is_surface ? entry.text : secrets.masked_text(entry.text, Search::thorough)},
                           {"arguments", secrets.masked_data(entry.arguments, Search::thorough)},
                           {"outcome", is_call ? Value(secrets.masked_text(entry.outcome, Search::thorough)) : Value()},
                           {"state", is_call ? Value(call_state_names[static_cast<std::size_t>(state)]) : Value()}}));
    }
    return Value::object({{"entries", entries},
                          {"earlierSurfaces", earlier_ ? Value(save_state(earlier_->state(), obscured)) : Value()}});
}

std::optional<Error> TranscriptWriter::restore(const Value& saved) {
    for (const Value& entry : saved["entries"].items()) {
        if (!enum_named<EntryKind>(entry_kind_names, entry["kind"]) || !entry["text"].is_string())
            return Error{Code::validation_failed, "The saved chat is damaged: an entry lacks its 'kind' or 'text'."};
    }
    if (saved["earlierSurfaces"].is_string()) {
        if (auto error = restore_state(earlier(), saved["earlierSurfaces"].string())) return error;
    }
    for (const Value& given : saved["entries"].items()) {
        const EntryKind kind = enum_named<EntryKind>(entry_kind_names, given["kind"]).value_or(EntryKind::words);
        if (kind == EntryKind::surface) {
            add_surface(given["text"].text());
            continue;
        }
        ChatEntry& entry = add_entry(kind, given["text"].text());
        entry.arguments = given["arguments"];
        entry.outcome = given["outcome"].text();
        entry.state = enum_named<CallState>(call_state_names, given["state"]).value_or(CallState::done);
    }
    return std::nullopt;
}

}  // namespace ima2ui::detail
