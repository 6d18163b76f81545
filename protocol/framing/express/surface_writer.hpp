#pragma once

#include <deque>

#include "protocol/framing/express/compiler.hpp"
#include "protocol/framing/surface_changes.hpp"

namespace ima2ui::detail::express {

/// Turns the statements about one surface into changes to it, each as soon as its meaning is known.
///
/// A new surface is held back until `root`. A statement that needs the value of a name waits for it. One that names
/// a child goes ahead with the name as the id, and is compiled again in the rare case that this was wrong.
class SurfaceWriter {
public:
    /// `heading` is the call of `surface`, or nothing for the default one.
    SurfaceWriter(const ReplySetup& setup, ReplySink& sink, const Pace& pace, Value surface_id,
                  std::optional<Statement> heading);

    void assign(Statement statement);
    /// Shows a string that is still being written, if it is one to show.
    void preview(const Opening& opening, std::size_t line);
    /// The body of `callRendererFunction` for a call that stands alone; undefined if it has been rejected.
    Value renderer_call(const Statement& statement, std::size_t number);
    Dialect dialect() const { return scope_.dialect; }

    void flush(Flush kind);
    /// Hands on all that came before, and then the fault.
    void reject(RejectionCause cause, Diagnostic problem);
    /// There are no more statements: what still waits is a fault.
    void finish();

private:
    /// An assignment that may have to be compiled later, or again.
    struct Job {
        Statement statement;
        Value id{};
        std::size_t missing = 0;
        /// How much had been read when it was last compiled.
        std::size_t compiled_at = 0;
        bool has_emitted = false;
        bool is_stale = false;
    };

    void read_heading();
    void wake(Variable& defined, bool was_assumed_wrongly);
    void report_missing(const Job& job);
    /// True if anything now refers to the job.
    bool compile(std::size_t job);
    bool claim_ids(const std::vector<Value>& components, std::size_t job);
    void create(std::size_t line);
    Variable& variable(std::string_view name);
    void fail(std::string message, std::size_t line, Code code = Code::validation_failed);

    ReplySink& sink_;
    const Pace& pace_;
    Value surface_id_;
    std::optional<Statement> heading_;
    Scope scope_;
    /// What the surface held before these statements.
    ComponentTable earlier_components_;
    std::optional<SurfaceChanges> changes_;
    std::deque<Job> jobs_;
    /// The jobs that made the ids which are not the names of their variables.
    NameMap<std::size_t> other_ids_;
    std::size_t bytes_ = 0;
    std::size_t first_line_ = 0;
    /// The surface has yet to be created; and `surface` has said that it is to be.
    bool is_new_ = true;
    bool must_create_ = false;
    bool has_failed_ = false;
};

}  // namespace ima2ui::detail::express
