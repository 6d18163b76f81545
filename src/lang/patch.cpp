#include "src/lang/patch.hpp"

#include "protocol/base/characters.hpp"
#include "src/lang/binder.hpp"
#include "src/lang/components.hpp"
#include "src/lang/problems.hpp"

namespace ima2ui::lang {
namespace {

class Patcher final : public detail::PendingPatch {
public:
    Patcher(Surface& surface, Value entries, std::size_t line, const ClientOptions& options, detail::Report& report)
        : surface_(surface), entries_(std::move(entries)), line_(line), options_(options), report_(report) {}

    bool step() override {
        if (position_ == entries_.size()) return false;
        const Value& entry = entries_[position_];
        if (!entry.is_string()) {
            add({.message = "This surface is made of statements, so an entry is a string, not " +
                            detail::describe(entry) + "."});
        } else if (!parser_) {
            parser_.emplace(entry.string(), options_.limits);
        }
        if (std::optional<ParsedStatement> written = parser_ ? parser_->next() : std::nullopt) {
            merge(std::move(*written));
        } else {
            parser_.reset();
            ++position_;
        }
        return true;
    }

    const std::vector<Value>& replaced() const override { return replaced_; }

    bool is_same_program(const Value& one, const Value& other) const override {
        const auto is_in = [](const Value& part, const Value& whole) {
            bool is_same = true;
            for (const auto& [key, value] : part.members())
                is_same = is_same && (key == member::schedule || value.same(whole[key.string()]));
            return is_same;
        };
        return is_in(one, other) && is_in(other, one);
    }

private:
    void merge(ParsedStatement written) {
        const Term& term = written.term;
        if (written.name.empty() || says_nothing(written)) {
            const bool may_grow = written.is_unfinished && position_ + 1 == entries_.size();
            may_grow ? keep_tail(written.text, entries_[position_].string()) : skip(written.text);
        } else if (term.kind == Term::Kind::literal && term.value.is_null() && !written.is_unfinished &&
                   !written.fault) {
            remove(written.name);
        } else if (!is_known(written)) {
            replace(std::move(written));
        }
    }

    void add(Diagnostic problem) {
        problem.path = "/components/" + std::to_string(position_);
        report_.add(std::move(problem));
    }

    /// The end of an entry, which is no statement but may grow into one.
    void keep_tail(std::string_view tail, std::string_view entry) {
        if (surface_.program[member::tails].size() >= options_.limits.diagnostics) return;
        const Value shown = detail::abridged(tail);
        const std::string_view before = entry.substr(0, static_cast<std::size_t>(tail.data() - entry.data()));
        const std::string_view whole_line = detail::trimmed(entry.substr(before.rfind('\n') + 1));
        surface_.program.edit(member::tails).set(shown, line_);
        surface_.program.set(member::latest_tail, Value::array({shown, detail::abridged(whole_line)}));
    }

    /// A growing block brings the same lines again and again.
    void skip(std::string_view line) {
        const Value shown = detail::abridged(line);
        const Value& skipped = surface_.program[member::skipped];
        if (skipped[shown.string()].is_defined()) return;
        if (skipped.size() < options_.limits.diagnostics) surface_.program.edit(member::skipped).set(shown, true);
        add(skipped_line(shown.string(), report_.is_strict() ? Severity::error : Severity::warning));
    }

    /// As `name =` does, whatever follows it. What the name stood for stays.
    bool says_nothing(const ParsedStatement& written) const {
        return written.term.kind == Term::Kind::absent &&
               (written.is_unfinished || Parser(written.text, options_.limits).next()->is_unfinished);
    }

    bool is_known(const ParsedStatement& written) const {
        const Statement* known = peek_statement(surface_, written.name);
        return known != nullptr && known->is_unfinished == written.is_unfinished &&
               known->ends_in_name == written.ends_in_name &&
               surface_.statements[written.name].string() == written.text;
    }

    void remove(const Value& name) {
        if (const auto before = find_statement(surface_, name.string())) {
            for (const Value& id : before->component_ids.items()) {
                Component::erase(surface_.components, id);
                replaced_.push_back(id);
            }
        }
        remove_statement(surface_, name);
    }

    /// A component that is gone for a moment, while its statement is written anew, keeps its view state.
    void replace(ParsedStatement written) {
        const Value text = written.text;
        const auto statement =
            std::make_shared<const Statement>(bind(std::move(written), surface_, options_, line_, position_));
        if (statement->term.is_tool_call()) {
            const Value& calls = surface_.program[member::calls];
            const std::size_t limit = options_.limits.pending_calls;
            if (calls.size() >= limit && !calls[statement->name.string()].is_defined()) {
                return add(statement->problem(
                    Severity::error,
                    detail::limit_error("The surface has too many queries and mutations", "pending_calls", limit)));
            }
        }
        Value kept_ids;
        for (const auto& component : components_of(statement, surface_)) {
            const Component* replaced = Component::find(surface_.components, component->id.string());
            if (replaced != nullptr && replaced->definition != component->definition)
                replaced_.push_back(component->id);
            Component::insert(surface_.components, component);
            kept_ids.set(component->id, true);
        }
        if (const Statement* before = peek_statement(surface_, statement->name.string())) {
            for (const Value& id : before->component_ids.items()) {
                if (!kept_ids[id.string()].is_defined()) Component::erase(surface_.components, id);
            }
        }
        for (std::size_t i = 0; !statement->is_unfinished && i < statement->problems.size(); ++i)
            add(statement->problems[i]);
        surface_.statements.set(statement->name, text);
        insert_statement(surface_, statement);
    }

    Surface& surface_;
    const Value entries_;
    std::size_t line_;
    std::size_t position_ = 0;
    const ClientOptions& options_;
    detail::Report& report_;
    /// Of the entry at `position_`.
    std::optional<Parser> parser_;
    std::vector<Value> replaced_;
};

bool has_line_starting_with(std::string_view text, std::string_view start) {
    for (std::size_t at = text.find(start); at != std::string_view::npos; at = text.find(start, at + 1)) {
        const std::size_t before = text.substr(0, at).find_last_not_of(" \t\r");
        if (before == std::string_view::npos || text[before] == '\n') return true;
    }
    return false;
}

/// What the patch before ended in is no fault if this one goes on with it.
void forget_tail_that_grew(Value& program, const Value& entries) {
    // Short of where a long line is abridged.
    constexpr std::size_t compared = 24;
    const Value tail = program[member::latest_tail];
    if (!tail.is_defined()) return;
    program.set(member::latest_tail, Value());
    for (const Value& entry : entries.items()) {
        if (has_line_starting_with(entry.string(), tail[1].string().substr(0, compared)))
            return program.edit(member::tails).set(tail[0], Value());
    }
}

}  // namespace

std::unique_ptr<detail::PendingPatch> begin_patch(Surface& surface, const Value& entries, std::size_t line,
                                                  const ClientOptions& options, detail::Report& report) {
    if (!surface.statements.is_defined()) surface.statements = Value::object();
    forget_tail_that_grew(surface.program, entries);
    if (has_turn_ended(surface)) {
        set_turn_ended(surface, false);
        surface.program.set(member::tails, Value());
    }
    return std::make_unique<Patcher>(surface, entries, line, options, report);
}

}  // namespace ima2ui::lang
