#pragma once

// Where a language of statements joins the core. src/lang has the one there is.

#include "protocol/client/interaction.hpp"
#include "protocol/framing/reply_setup.hpp"

namespace ima2ui::detail {

/// An expression that the core has no node for.
class Formula {
public:
    Formula() = default;
    virtual ~Formula() = default;
    Formula(const Formula&) = delete;
    Formula& operator=(const Formula&) = delete;
    Formula(Formula&&) = delete;
    Formula& operator=(Formula&&) = delete;

    virtual Value value(Evaluator& /*evaluator*/) const { return {}; }
    /// As the source of a slot.
    virtual ChildSet children(Evaluator& /*evaluator*/) const { return {}; }
    /// Where in the data model an input's edits go, if anywhere.
    virtual std::optional<Pointer> target(Evaluator& /*evaluator*/) const { return std::nullopt; }
    /// False while the rest of its text may still be on its way.
    virtual bool is_final(Evaluator& /*evaluator*/) const { return true; }
};

/// It keeps all that it knows of a surface in the Surface, so one serves any number of clients and snapshots.
class Language {
public:
    Language() = default;
    virtual ~Language() = default;
    Language(const Language&) = delete;
    Language& operator=(const Language&) = delete;
    Language(Language&&) = delete;
    Language& operator=(Language&&) = delete;

    /// The catalog of a surface that names none which the client knows.
    virtual const CatalogDefinition& library() const = 0;
    /// The same language, with none of the host's callbacks: for a client that only repeats what another did.
    virtual SharedLanguage muted() const = 0;
    /// How its statements are read in a model's reply.
    virtual ReplySetup::OpenBlock block_reader() const = 0;

    /// Merges a message's `components` into a surface.
    virtual void patch(Core& core, Surface& surface, const Value& entries, std::size_t line, Report& report) const = 0;
    /// Reports what was put off while more could still come.
    virtual void end_turn(Core& core, Surface& surface) const = 0;
    /// Follows a change: finds the root and starts the queries that are due. Gives the time of the next, or infinity.
    virtual double settle(Core& core, Surface& surface, double now) const = 0;

    /// Makes ready for the user's write to a Formula's target.
    virtual void prepare_edit(Core& core, Surface& surface, const Pointer& path) const = 0;
    virtual void trigger(Core& core, Surface& surface, const Interaction& interaction) const = 0;
    /// An array of the addresses that an action would open now, with null for one that only its own steps can tell.
    virtual Value addresses(Core& core, const Surface& surface, const Value& action) const = 0;
    /// Takes the outcome of a statement's call, as `ClientObserver::on_result` heard it.
    virtual void take_result(Core& core, Surface& surface, const Value& statement, const Value& outcome) const = 0;
};

}  // namespace ima2ui::detail
