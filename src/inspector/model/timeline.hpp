#pragma once

// The entries of one stream, what came of each, and the way back to the state after any of them.
//
// Each entry is applied once to a client of the timeline's own, the head. Its state is kept every so often, and after
// each entry that could not be done again by itself, such as a click. A seek starts from the checkpoint before it.
// To the head, an entry's line is its index plus one, so each component and each problem knows its entry.

#include <deque>

#include "src/inspector/model/facts.hpp"
#include "src/inspector/model/history.hpp"
#include "src/inspector/record/export.hpp"

namespace ima2ui::inspector {

/// Plays a stream's step on a client, with input events.
using StepPlayer = std::function<std::optional<Error>(const Value& step)>;

struct TimelineOptions {
    /// Of its callbacks, `on_message`, `on_diagnostic` and `open_url` hear only of what happens for the first time:
    /// never of a replay, nor of what follows from a change to the past.
    ClientOptions client{};
    /// The entries have happened in a host already, so its functions must not run again.
    bool is_mirror = false;
    std::function<StepPlayer(Client&)> make_player{};
    /// Past this, the older half gives way to a snapshot.
    std::size_t most_entries = 1'000'000;
};

/// A line of the timeline: an entry, or a message that went to the agent because of one. The end of a stream has none.
struct Row {
    std::uint32_t entry = 0;
    Topic topic = Topic::broken;
    /// The worst problem of its entry.
    std::optional<Severity> worst{};
    /// Defined for a message to the agent.
    Value sent{};
};

struct Problem {
    /// With the line of its stream.
    Diagnostic diagnostic;
    /// The entry to mend, and the one after which it showed.
    std::size_t entry = 0;
    std::size_t found_at = 0;
    std::string component{};

    /// For the clipboard.
    std::string text() const {
        return (diagnostic.line > 0 ? "Line " + std::to_string(diagnostic.line) + ": " : "") + diagnostic.message +
               (diagnostic.path.empty() ? "" : " (at " + diagnostic.path + ")");
    }
    /// The same for the same problem, whenever it is found.
    std::string key() const { return std::to_string(entry) + " " + diagnostic.path + " " + diagnostic.message; }
};

/// A function call in either direction. Both numbers are rows.
struct Exchange {
    std::size_t call = 0;
    std::optional<std::size_t> answer{};
};

/// True if the second only goes on with the first: more letters of a text, or more of a drag.
bool continues(const Entry& first, const Entry& second);
/// True if all that it does follows from the state before it, and lies in the state after it.
bool is_repeatable(const Entry& entry, Topic topic);

class Timeline {
public:
    explicit Timeline(TimelineOptions options);
    ~Timeline();
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;

    enum class Origin : std::uint8_t { stream, user };
    /// Entries wait for `advance`. With `is_news`, what it causes is passed on to the options' callbacks.
    void append(Entry entry, Origin origin = Origin::stream, bool is_news = true);
    /// Adds a catalog that a recording has brought.
    void learn(const CatalogDefinition& catalog);
    /// For what a host has already passed on.
    void append_seen(Entry entry) { append(std::move(entry), Origin::stream, false); }
    /// Applies waiting entries until the time is spent. True if there is more to do, now or shortly.
    bool advance(double budget_seconds = std::numeric_limits<double>::infinity());
    /// Applies the entries before `count` now.
    void reach(std::size_t count);

    /// Takes out what the stream has brought from an entry on, since that was a model's reasoning.
    void drop_from(std::size_t index);

    /// These change the past. What follows is applied again, by `advance`.
    void replace(std::size_t index, Happening what);
    void insert(std::size_t index, Entry entry);
    void erase(std::size_t index);
    /// Takes back the latest of those, and says where it was. With none left, it brings back what `reread` overwrote.
    std::optional<std::size_t> undo();
    std::size_t revision_count() const { return revisions_.size(); }
    bool can_undo() const { return !revisions_.empty() || !overwritten_.empty(); }
    /// How many times `reread` has overwritten what the user did, and that was not undone.
    std::size_t overwritten_count() const { return overwritten_.size(); }
    /// The user has changed or added something, now or before it was overwritten.
    bool has_users_work() const;
    void set_strict(bool strict);
    bool is_mirror() const { return options_.is_mirror; }
    bool is_strict() const { return options_.client.strict; }

    /// For a stream that is read again from its start: entries that are as they were stay, and so do the user's while
    /// the stream has only grown. Call `reread` in place of `append` for each entry, up to the end of the stream.
    void begin_rereading() { reread_ = 0; }
    void reread(Entry entry, bool is_news = true);

    /// All entries, and those of them that have been applied. All below knows only of the latter.
    std::size_t total() const { return slots_.size(); }
    std::size_t size() const { return applied_; }
    const Entry& entry(std::size_t index) const { return slots_[index].entry; }
    bool is_changed(std::size_t index) const { return slots_[index].is_changed; }
    /// How many entries have given way to a snapshot.
    std::size_t forgotten() const { return forgotten_; }
    /// Grows when rows are taken back; otherwise they are only added.
    std::uint64_t generation() const { return generation_; }
    /// Grows when the last edit takes in another, as a word takes its letters.
    std::uint64_t amendments() const { return amendments_; }
    /// Grows whenever the problems change.
    std::uint64_t problem_stamp() const { return problem_stamp_; }

    /// The state after the first `count` entries.
    State state_at(std::size_t count);
    const std::vector<Row>& rows() const { return rows_; }
    /// The first row of an entry.
    std::size_t row_of(std::size_t index) const;
    Happening content(const Row& row) const;
    /// The message, the step or the note that a row stands for.
    Value written(std::size_t row) const;
    const std::vector<Exchange>& exchanges() const { return exchanges_; }
    std::optional<std::size_t> last_writer(std::string_view surface, const Pointer& path, std::size_t count) const {
        return writes_.last(surface, path, count);
    }
    /// The entry that a line of the head's stands for.
    static std::size_t entry_of_line(std::size_t line) { return std::max<std::size_t>(line, 1) - 1; }

    /// In the order in which they showed; and then what the latest state leaves blank, which may yet be filled.
    std::size_t problem_count() const { return problems_.size() + blanks_.size(); }
    const Problem& problem(std::size_t index) const;
    /// For one that a widget found in the latest state.
    void report(const Diagnostic& diagnostic);
    /// Whether a strict client would take it as an error.
    bool strict_rejects(const Problem& problem);

    /// Hands a link that the user clicked to the options' callback, if it is one for the web.
    void open_url(std::string_view url) const;
    /// A client like the head, that tells nobody anything.
    ClientOptions silent_options() const;
    /// The first `count` entries as a recording, and as a test that expects what came of them.
    std::string recording(std::size_t count) const;
    std::string test_stream(std::size_t count);
    /// A test that expects the problem, with no entry that could be left out. It gives what it has after a few seconds.
    std::string smallest_test(const Problem& problem);

private:
    struct Slot {
        Entry entry;
        Origin origin = Origin::stream;
        bool is_news = false;
        bool is_changed = false;
        /// Evaluating the surfaces after it had consequences, so a replay must do that too.
        bool is_evaluated = false;
        /// How the stream had it written, once the user has replaced it.
        Value original{};

        bool is_users() const { return origin == Origin::user || is_changed; }
    };
    struct Checkpoint {
        std::size_t count = 0;
        detail::Checkpoint client{};
    };
    /// What undoes a change: the slot to put back, and whether to take out the one that is there.
    struct Revision {
        std::size_t index = 0;
        std::optional<Slot> removed;
        bool added = false;
    };

    struct Version {
        std::deque<Slot> slots;
        std::vector<Revision> revisions;
    };

    bool amend(const Entry& entry);
    std::string test_of(TestPlan plan);
    std::vector<Diagnostic> problems_of(const std::vector<std::size_t>& entries) const;
    void make_head();
    void rewind(std::size_t count);
    void splice(std::size_t index, bool removes, std::optional<Slot> added);
    void apply_next();
    void apply_to_head(const Entry& entry, Topic topic);
    void index_writes(const Entry& entry, Topic topic);
    void evaluate_head();
    void hear(const Outbound& message);
    void add_row(Row row);
    Problem locate(Diagnostic diagnostic) const;
    void add_problem(Diagnostic diagnostic);
    void mark(const Problem& problem);
    void drop_problems();
    bool is_as_recorded(std::size_t index) const;
    void forget_older_half();

    TimelineOptions options_;
    std::deque<Slot> slots_;
    std::vector<Revision> revisions_;
    std::vector<Version> overwritten_;
    std::optional<std::size_t> reread_;
    std::size_t forgotten_ = 0;

    std::unique_ptr<Client> head_;
    StepPlayer player_;
    std::size_t applied_ = 0;
    bool is_news_ = false;
    bool is_evaluating_ = false;
    bool needs_evaluating_ = false;
    double next_evaluation_ = 0;
    std::set<std::string> sent_by_evaluation_;

    std::vector<Checkpoint> checkpoints_{{}};
    std::size_t bytes_since_checkpoint_ = 0;
    /// For seeks, and how many entries its state is after.
    std::unique_ptr<Client> scratch_;
    std::optional<std::size_t> scratch_count_;

    std::vector<Row> rows_;
    std::vector<Exchange> exchanges_;
    /// By direction and id.
    std::map<std::pair<bool, std::string>, std::size_t> unanswered_;
    WriteIndex writes_;
    History history_;
    std::vector<CatalogDefinition> learned_;
    std::uint64_t amendments_ = 0;
    std::vector<Problem> problems_;
    std::vector<Problem> blanks_;
    std::set<std::string> known_problems_;
    std::map<std::size_t, std::vector<Diagnostic>> strict_errors_;
    std::uint64_t generation_ = 0;
    std::uint64_t problem_stamp_ = 0;
};

}  // namespace ima2ui::inspector
