#pragma once

// Where a language joins the core: Language, LanguageHost here, and Formula and LanguageRules in evaluate/. src/lang
// has the one there is.

#include "protocol/client/interaction.hpp"
#include "protocol/evaluate/formula.hpp"
#include "protocol/framing/reply_setup.hpp"

namespace ima2ui::detail {

/// What a language may do to its client, beyond evaluating.
class LanguageHost : public Environment {
public:
    using Environment::Environment;

    /// Null if there is no such surface.
    virtual Surface* find(std::string_view surface_id) = 0;
    /// Marks a surface as changed.
    virtual void touch(Surface& surface) = 0;
    /// After it, view state follows the items that moved.
    virtual std::optional<Error> write(Surface& surface, const Pointer& path, Value value) = 0;
    virtual void send(const Surface& surface, Action action) = 0;
    /// Only a web address opens. Any other is reported as a problem of the component.
    virtual void open_url(const Surface& surface, const Component& component, const std::string& url) = 0;
    /// Runs the callback once nothing is half changed, where it may call the host.
    virtual void later(std::function<void()> callback) = 0;
    /// For observers, who may give it to `Language::take_result` of another client.
    virtual void announce_result(const Surface& surface, const Value& call, const Value& outcome) = 0;
    /// Seconds that never go back.
    virtual double elapsed() const = 0;
    /// The client is being destroyed, so nothing new may start.
    virtual bool is_closing() const = 0;
};

/// A patch that is merged a statement at a time. The surface and the report that it was begun with must outlive it.
class PendingPatch {
public:
    PendingPatch() = default;
    virtual ~PendingPatch() = default;
    PendingPatch(const PendingPatch&) = delete;
    PendingPatch& operator=(const PendingPatch&) = delete;

    /// False once nothing is left.
    virtual bool step() = 0;
    /// The components whose view state is to be forgotten. That is left to the caller.
    virtual const std::vector<Value>& replaced() const = 0;
    /// True if two values of `Surface::program` differ only in caches, which a patch does not read.
    virtual bool is_same_program(const Value& one, const Value& other) const = 0;
};

/// It keeps all that it knows of a surface in the Surface, so one serves any number of clients and snapshots.
class Language {
public:
    Language() = default;
    virtual ~Language() = default;
    Language(const Language&) = delete;
    Language& operator=(const Language&) = delete;

    /// The catalog of a surface that names none which the client knows.
    virtual const CatalogDefinition& library() const = 0;
    /// The same language, with none of the host's callbacks: for a client that only repeats what another did.
    virtual SharedLanguage muted() const = 0;
    /// How it is read in a model's reply.
    virtual ReplySetup::OpenBlock block_reader() const = 0;

    /// Whether a message's `components` are written in it.
    virtual bool takes(const Value& entries) const = 0;
    /// Fills a surface from what `LanguageRules::save` gave.
    virtual void restore(LanguageHost& host, Surface& surface, const Value& saved, Report& report) const = 0;
    /// Sets `Surface::root_id`, which may change with anything.
    virtual void find_root(LanguageHost& host, Surface& surface) const = 0;
    /// Merges a message's `components` into a surface, in steps or at once.
    virtual std::unique_ptr<PendingPatch> begin_patch(LanguageHost& host, Surface& surface, const Value& entries,
                                                      std::size_t line, Report& report) const = 0;
    void patch(LanguageHost& host, Surface& surface, const Value& entries, std::size_t line, Report& report) const;
    /// Reports what was put off while more could still come.
    virtual void end_turn(LanguageHost& host, Surface& surface) const = 0;
    /// Follows a change: finds the root and starts the queries that are due. Gives the time of the next, or infinity.
    virtual double settle(LanguageHost& host, Surface& surface, double now) const = 0;

    /// What a top-level member of the data model is while it is absent. Undefined if it has no default.
    virtual Value default_of(Environment& environment, const Surface& surface, std::string_view key) const = 0;
    virtual void trigger(LanguageHost& host, Surface& surface, const Interaction& interaction) const = 0;
    /// An array of the addresses that an action would open now, with null for one that only its own steps can tell.
    virtual Value addresses(Environment& environment, const Surface& surface, const Value& action) const = 0;
    /// Takes the outcome of one of its calls, as `ClientObserver::on_result` heard it.
    virtual void take_result(LanguageHost& host, Surface& surface, const Value& call, const Value& outcome) const = 0;
};

}  // namespace ima2ui::detail
