#include "src/agent/checker.hpp"

#include <ima2ui/openui_lang.hpp>

#include <algorithm>

#include "protocol/client/client_access.hpp"
#include "protocol/client/language.hpp"
#include "protocol/client/topology.hpp"
#include "protocol/definition/common_keys.hpp"
#include "protocol/definition/spelling.hpp"
#include "protocol/wire/foreign_envelope.hpp"
#include "protocol/wire/message.hpp"
#include "src/agent/undo_messages.hpp"

namespace ima2ui::agent {
namespace {

using detail::ClientAccess;
using detail::quote;

void keep_errors(Problems& problems) {
    std::erase_if(problems, [](const Diagnostic& problem) { return problem.severity != Severity::error; });
}

Problems check_version(const Value& envelope, Dialect dialect) {
    const Value& version = envelope["version"];
    if (!envelope.is_object() || version.string() == name_of(dialect)) return {};
    const std::string found = version.is_defined() ? "is " + detail::abridged(version.json()) : "is missing";
    return {{.message = "'version' " + found + R"(. Every message needs "version": ")" + std::string(name_of(dialect)) +
                        "\"."}};
}

/// A model may leave out the '@' that 1.0 puts before `checks` and its like. A key in both forms stays, as an error.
Value with_reserved_keys(const Setup& setup, const Value& written) {
    Value component = written;
    for (const auto& member : written.members()) {
        const std::string_view key = member.key.string();
        const auto common = detail::common_key(key, nullptr, Dialect::v1_0);
        if (!common || written[key_of(*common, Dialect::v1_0)].is_defined()) continue;
        const auto has_own = [&](const CatalogDefinition& catalog) {
            return !detail::common_key(key, catalog.find_component(written["component"].string()), Dialect::v1_0);
        };
        if (std::ranges::any_of(setup.catalogs, has_own)) continue;
        component.set(key_of(*common, Dialect::v1_0), member.value);
        component.set(member.key, Value());
    }
    return component;
}

void change_components(Value& message, const std::function<Value(const Value&)>& change) {
    for (const char* kind : {"createSurface", "updateComponents"}) {
        const Value components = message[kind]["components"];
        for (std::size_t i = 0; components.is_array() && i < components.size(); ++i) {
            if (Value changed = change(components[i]); !changed.same(components[i]))
                message.edit(kind).edit("components").edit(i) = std::move(changed);
        }
    }
}

/// What a renderer would say to `callRendererFunction`, without running it.
Problems check_caller(const Setup& setup, const Value& call) {
    const std::string_view name = detail::function_of(call).string();
    const CatalogDefinition* catalog = setup.find_catalog(call[key_in(call, detail::CommonKey::catalog_id)].string());
    const FunctionDefinition* function = catalog != nullptr ? catalog->find_function(name) : nullptr;
    if (function != nullptr && function->allowed_callers != Callers::renderer_only &&
        !function->requires_user_activation) {
        return {};
    }
    return {{.code = Code::invalid_function_call,
             .message = "The agent may not call " + quote(name) + ". Use it in a component's property or action.",
             .path = "/callFunction"}};
}

/// What is left of a reply in `ReplyForm::object` once its messages have been handed on.
bool is_reply_object(const Value& rest) {
    const Value& messages = rest["messages"];
    if (rest.size() != 2 || !rest["text"].is_string() || !messages.is_array()) return false;
    for (const Value& message : messages.items()) {
        if (message != detail::taken_message_marker) return false;
    }
    return true;
}

/// A model knows its components by their ids, not by their places in a list.
void name_component(Diagnostic& problem, const Value& envelope) {
    const detail::Pointer path(problem.path);
    if (path.size() < 2 || path[0] != "components") return;
    const Value& body = envelope[envelope["createSurface"].is_defined() ? "createSurface" : "updateComponents"];
    const Value& id = detail::child_at(body["components"], path[1])["id"];
    if (id.is_string() && problem.message.find(quote(id.string())) == std::string::npos)
        problem.message = "In " + quote(id.string()) + ": " + problem.message;
}

}  // namespace

Checker::Checker(const Setup& setup, const std::optional<RendererState>& state, Mode mode)
    : setup_(setup),
      state_(state ? *state : create_record(setup)),
      mode_(mode),
      is_state_wider_(setup.is_pruned && state) {
    if (!state || mode != Mode::whole) return;
    // A whole response is tried out on a copy.
    const ClientOptions original = ClientAccess(*state->client_).environment.given_options();
    state_ = RendererState(
        std::make_shared<Client>(ClientOptions{.catalogs = original.catalogs,
                                               .match_regex = original.match_regex,
                                               .limits = original.limits,
                                               .language = original.language ? original.language->muted() : nullptr}));
    ClientAccess(*state_.client_).show(state->state());
}

RendererState Checker::create_record(const Setup& setup) {
    return RendererState(std::make_shared<Client>(ClientOptions{
        .catalogs = setup.catalogs, .language = setup.has_statements() ? openui_lang(setup.catalogs[0]) : nullptr}));
}

void Checker::commit(const RendererState& target, const std::vector<Part>& parts) const {
    if (target.record_) {
        ClientAccess(*target.client_).show(state_.state());
        return;
    }
    Value all = Value::array();
    for (const Part& part : parts) {
        const auto* messages = std::get_if<Messages>(&part);
        if (messages == nullptr) continue;
        for (const Value& message : messages->list.items()) all.push(message);
    }
    for (const Diagnostic& warning : warnings_) ClientAccess(*target.client_).environment.tell_host(warning);
    target.client_->process(all);
}

void Checker::text(std::string_view text, std::size_t /*line*/) {
    if (has_stopped_) return;
    auto* open = is_part_open_ ? std::get_if<Text>(&parts_.back()) : nullptr;
    if (open != nullptr) {
        open->text += text;
    } else {
        parts_.emplace_back(Text{std::string(text)});
    }
    is_part_open_ = true;
}

Problems Checker::offer(std::span<const Value> written, std::size_t line) {
    if (is_block_rejected_ || has_stopped_) return {};
    std::vector<Value> messages(written.begin(), written.end());
    if (setup_.dialect == Dialect::v1_0) {
        for (Value& message : messages)
            change_components(message, [&](const Value& component) { return with_reserved_keys(setup_, component); });
    }
    const ClientAccess access(*state_.client_);
    if (mode_ != Mode::whole && detail::Envelope{messages[0]}.is_call()) {
        Problems problems = apply(messages[0], line);
        for (Diagnostic& problem : problems) problem.line = line;
        if (problems.empty()) calls_.push_back({messages[0], line});
        return problems;
    }
    // Several messages are changes to one surface, which have no effect outside the state.
    const bool may_undo = messages.size() > 1 || access.is_observed();
    State before = may_undo ? access.state : State();
    for (const Value& message : messages) {
        Problems problems = apply(message, line);
        if (problems.empty()) continue;
        for (Diagnostic& problem : problems) {
            problem.line = line;
            name_component(problem, message);
        }
        if (may_undo) access.show(std::move(before));
        return problems;
    }
    // A recorder must hear of a message before it takes effect, yet only if it does.
    if (access.is_observed()) {
        access.show(std::move(before));
        for (const Value& message : messages) access.apply({detail::Envelope{message}, line});
    }
    add_to_parts(messages);
    return {};
}

void Checker::add_to_parts(std::span<const Value> messages) {
    if (!is_part_open_ || !std::holds_alternative<Messages>(parts_.back())) parts_.emplace_back(Messages{});
    for (Value message : messages) {
        // A model may know of `@child` and `@action`, which no published renderer reads.
        if (detail::is_v1(setup_.dialect)) change_components(message, detail::without_wrappers);
        std::get<Messages>(parts_.back()).list.push(std::move(message));
    }
    is_part_open_ = true;
}

void Checker::release_calls() {
    const ClientAccess access(*state_.client_);
    // The model will be asked for a stopped response again, and its calls would run twice.
    if (has_stopped_) calls_.clear();
    for (const WaitingCall& call : std::exchange(calls_, {})) {
        if (!state_.record_) access.apply({detail::Envelope{call.envelope}, call.line});
        add_to_parts({&call.envelope, 1});
    }
}

bool Checker::take_json(const detail::JsonScanner::Piece& piece, detail::JsonPlace place) {
    const bool is_message = piece.role == detail::JsonScanner::Piece::Role::message;
    if (piece.is_in_reasoning) return true;
    if (is_reply_object(piece.value)) {
        if (piece.value["text"] != "") text(piece.value["text"].string(), piece.line);
        return true;
    }
    if (!is_message && place.may_be_prose && !detail::resembles_message(piece.value)) return false;
    if (is_message || !(piece.held_pieces || piece.value.is_array())) {
        offer_or_reject(piece.value, piece.line);
        return true;
    }
    for (const Value& item : piece.value.items()) {
        if (item != detail::taken_message_marker) offer_or_reject(item, piece.line);
    }
    return true;
}

void Checker::take_broken_json(detail::JsonScanner::Fault fault, detail::Marking /*marking*/) {
    reject(detail::RejectionCause::unreadable, {std::move(fault.diagnostic)});
}

void Checker::warn(Diagnostic warning) {
    if (has_stopped_ || is_block_rejected_ || warnings_.size() >= setup_.limits.diagnostics) return;
    if (!state_.record_) ClientAccess(*state_.client_).environment.tell_host(warning);
    warnings_.push_back(std::move(warning));
}

void Checker::retract() {
    Value messages = given_ == Given::messages ? undo_messages(undo_.before(), state_.state()) : Value::array();
    ClientAccess(*state_.client_).undo(undo_);
    // Once some of a draft has been given, the rest must be too, since the messages that undo it count on all of it.
    std::erase_if(
        parts_, [&](const Part& part) { return given_ != Given::messages || !std::holds_alternative<Messages>(part); });
    if (given_ != Given::nothing) parts_.emplace_back(Messages{std::move(messages), true});
    warnings_.clear();
    calls_.clear();
    calls_before_block_ = 0;
    trees_before_.clear();
    is_part_open_ = is_block_rejected_ = has_stopped_ = false;
}

Problems Checker::apply(const Value& envelope, std::size_t line) {
    if (Problems problems = check_version(envelope, setup_.dialect); !problems.empty()) return problems;
    const ClientAccess access(*state_.client_);
    const detail::Decoded decoded = detail::decode(envelope, detail::Strictness::strict, access.options.limits);
    const detail::Message& message = decoded.message;
    Problems problems = decoded.diagnostics;
    keep_errors(problems);

    const auto* request = std::get_if<detail::CallRendererFunction>(&message.body);
    const bool creates = std::holds_alternative<detail::CreateSurface>(message.body);
    const bool changes_tree = creates || std::holds_alternative<detail::UpdateComponents>(message.body);
    if (problems.empty() && (request != nullptr || (changes_tree && is_state_wider_)))
        problems = check_alone(envelope, find(message.surface_id));
    if (problems.empty() && request != nullptr) problems = check_caller(setup_, request->call);

    if (problems.empty() && !detail::Envelope{envelope}.is_call()) {
        undo_.remember(access.state, message.surface_id);
        if (changes_tree) remember_tree(message.surface_id, creates);
        problems = access.try_message(message, line);
        keep_errors(problems);
    }
    for (Diagnostic& problem : problems) problem.surface_id = message.surface_id;
    return problems;
}

Problems Checker::check_alone(const Value& envelope, const Surface* surface) const {
    if (setup_.has_statements() && surface != nullptr && envelope["updateComponents"]["components"][0].is_string()) {
        Checker alone(setup_, std::nullopt, Mode::whole);
        const Value creation = Value::object({{"surfaceId", surface->id}, {"catalogId", surface->catalog_id}});
        alone.apply(Value::object({{"version", envelope["version"]}, {"createSurface", creation}}), 0);
        return alone.apply(envelope, 0);
    }
    std::vector<CatalogDefinition> catalogs = setup_.catalogs;
    if (const CatalogDefinition* own = surface != nullptr ? setup_.find_catalog(surface->catalog_id) : nullptr)
        std::swap(catalogs[0], catalogs[static_cast<std::size_t>(own - setup_.catalogs.data())]);
    Problems problems = validate_inbound(envelope, catalogs);
    keep_errors(problems);
    return problems;
}

void Checker::remember_tree(const std::string& surface_id, bool is_new) {
    if (!is_new && trees_before_.contains(surface_id)) return;
    const Surface* surface = find(surface_id);
    if (is_new && surface != nullptr) return;
    trees_before_[surface_id] = surface != nullptr ? std::optional(*surface) : std::nullopt;
}

Problems Checker::check_trees() {
    const ClientAccess access(*state_.client_);
    const auto missing_from = [&limits = access.options.limits](const Surface& surface) {
        return detail::what_is_missing(surface, Severity::error, limits);
    };
    Problems problems;
    for (const auto& [id, before] : std::exchange(trees_before_, {})) {
        access.find_root(id);
        const Surface* surface = find(id);
        Problems found = surface != nullptr ? missing_from(*surface) : Problems();
        keep_errors(found);
        // What an earlier, rejected block left behind is not this one's fault.
        const Problems old = before && !found.empty() ? missing_from(*before) : Problems();
        for (const Diagnostic& problem : found) {
            // It names the components, whose lines and paths are those of messages that the model never wrote.
            if (std::ranges::count(old, problem.message, &Diagnostic::message) == 0)
                problems.push_back({.code = problem.code, .message = problem.message, .surface_id = id});
        }
    }
    return problems;
}

void Checker::reject(detail::RejectionCause cause, Problems problems) {
    if (mode_ == Mode::whole && is_block_rejected_) {
        Problems& issues = std::get<Rejection>(parts_.back()).issues;
        if (issues.size() < setup_.limits.diagnostics) std::ranges::move(problems, std::back_inserter(issues));
    }
    if (is_block_rejected_ || has_stopped_) return;
    if (mode_ == Mode::whole && is_part_open_ && std::holds_alternative<Messages>(parts_.back())) parts_.pop_back();
    parts_.emplace_back(
        Rejection{cause == detail::RejectionCause::invalid ? Rejection::Cause::invalid : Rejection::Cause::unreadable,
                  std::move(problems)});
    is_block_rejected_ = true;
    has_stopped_ = mode_ != Mode::stream_that_goes_on;
}

void Checker::end_block() {
    if (is_block_rejected_) trees_before_.clear();
    if (Problems problems = mode_ == Mode::whole ? Problems() : check_trees(); !problems.empty())
        reject(detail::RejectionCause::invalid, std::move(problems));
    if (is_block_rejected_) calls_.resize(calls_before_block_);
    calls_before_block_ = calls_.size();
    is_block_rejected_ = is_part_open_ = false;
}

std::vector<Part> Checker::take_parts() {
    is_part_open_ = false;
    std::vector<Part> parts = std::exchange(parts_, {});
    for (const Part& part : parts)
        given_ = std::max(given_, std::holds_alternative<Messages>(part) ? Given::messages : Given::text);
    const ClientAccess access(*state_.client_);
    if (!parts.empty() || access.has_due()) access.flush();
    return parts;
}

}  // namespace ima2ui::agent
