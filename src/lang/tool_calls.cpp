#include "src/lang/tool_calls.hpp"

#include <algorithm>

#include "src/lang/actions.hpp"
#include "src/lang/operators.hpp"
#include "src/lang/query_schedule.hpp"

namespace ima2ui::lang {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();
constexpr double shortest_refresh_seconds = 0.1;

/// Where a Query or a Mutation stands.
struct ToolCall {
    /// The latest request.
    Value tool;
    Value args;
    /// Tells the answer to that from earlier ones. 0 once it has come.
    std::uint64_t ticket = 0;
    double answered_at = 0;
    bool is_due = false;
    /// An array of the queries whose results its request is made from.
    Value sources{};
    std::optional<RunningAction> rest{};
};

ToolCall call_of(const Surface& surface, std::string_view name) {
    const auto* call = surface.program[member::calls][name].target<ToolCall>();
    return call != nullptr ? *call : ToolCall();
}

void store(Surface& surface, const Value& name, ToolCall call) {
    surface.program.edit(member::calls).set(name, Value::handle(std::make_shared<const ToolCall>(std::move(call))));
}

struct Request {
    Value tool;
    Value args;
};

Request request_of(Interpreter& interpreter, const Statement& statement) {
    const Value args = interpreter.data(statement.term.part(1), {&statement});
    return {interpreter.data(statement.term.part(0), {&statement}).text(), args.is_object() ? args : Value::object()};
}

void send(LanguageHost& host, Surface& surface, const Value& name, ToolCall call, const Value& args,
          const LangOptions& options) {
    host.touch(surface);
    call.ticket = surface.revision;
    call.is_due = false;
    const auto waiting = [&host, id = surface.id, name, ticket = call.ticket]() -> Surface* {
        Surface* found = !host.is_closing() ? host.find(id) : nullptr;
        return found != nullptr && call_of(*found, name.string()).ticket == ticket ? found : nullptr;
    };
    Reply done = [&host, &options, waiting, name](const Result<Value>& result) {
        Surface* asker = waiting();
        if (asker == nullptr) return;
        const Value outcome =
            result ? Value::object({{"data", or_null(*result)}}) : Value::object({{"error", result.error().message}});
        host.announce_result(*asker, name, outcome);
        take_outcome(host, *asker, name, outcome, options);
    };
    if (options.call_tool) {
        host.later([&host, &options, waiting, done = std::move(done), tool = call.tool.text(), args] {
            const Surface* asker = waiting();
            if (asker == nullptr) return;
            const auto body = [&](const Args& given, Reply reply) { options.call_tool(tool, given, std::move(reply)); };
            host.run_deferred({.name = tool, .deferred_body = body}, Args(args, asker->id, host.options), done);
        });
    } else {
        host.ask_agent(surface, {call.tool.text(), args}, std::move(done));
    }
    store(surface, name, std::move(call));
}

Value sources_in(const Dependencies& dependencies, const Surface& surface) {
    Value sources = Value::array();
    for (const auto& read : dependencies.names.members()) {
        const Statement* named = peek_statement(surface, read.key.string());
        if (named != nullptr && named->term.kind == Term::Kind::query) sources.push(read.key);
    }
    return sources;
}

/// If a query's arguments depend on its own result: the first query of that cycle, which is named for all. Or null.
const Statement* first_of_cycle(const Surface& surface, const Value& name) {
    // For each query that feeds this one, a query that reads it on the way here.
    Value readers;
    for (std::vector<Value> open{name}; !open.empty();) {
        const Value reader = open.back();
        open.pop_back();
        const Value sources = call_of(surface, reader.string()).sources;
        for (const Value& source : sources.items()) {
            if (readers[source.string()].is_defined()) continue;
            readers.set(source, reader);
            open.push_back(source);
        }
    }
    Value cycle;
    for (Value at = readers[name.string()]; at.is_defined() && !cycle[at.string()].is_defined();
         at = readers[at.string()])
        cycle.set(at, true);
    if (!cycle.is_defined()) return nullptr;
    for (const auto& entry : surface.program[member::calls].members()) {
        if (cycle[entry.key.string()].is_defined()) return peek_statement(surface, entry.key.string());
    }
    return nullptr;
}

/// What a Query would ask now.
struct QueryRequest {
    const Statement* query;
    Request request;
    Dependencies dependencies;
    double refresh_seconds;
    /// What an action's `@Run` asks with. `request` has no secrets in it if it goes to the agent.
    Value whole_args{};
};

/// A Query runs by itself, at each key stroke.
void withhold_secrets(Environment& environment, const Surface& surface, std::vector<QueryRequest>& requests) {
    const Surface shared = environment.secrets().public_copy(surface);
    if (shared.data_model.same(surface.data_model)) return;
    Interpreter interpreter(environment, shared);
    for (QueryRequest& wanted : requests) {
        wanted.request = request_of(interpreter, *wanted.query);
        interpreter.recover();
        if (wanted.request.args == wanted.whole_args) continue;
        environment.report_once(
            surface,
            wanted.query->problem(Severity::warning, detail::withheld_from_call(wanted.request.tool.string())));
    }
}

/// `wanted` is an object whose keys are names, or nothing for all. They are asked in the order of their arrival.
std::vector<Value> in_order(const Value& calls, const std::optional<Value>& wanted) {
    std::vector<Value> names;
    const bool needs_no_order = wanted && wanted->size() <= 1;
    for (const auto& entry : (needs_no_order ? *wanted : calls).members()) {
        const Value& other = needs_no_order || !wanted ? calls : *wanted;
        if (other[entry.key.string()].is_defined()) names.push_back(entry.key);
    }
    return names;
}

std::vector<QueryRequest> requests_of(Environment& environment, const Surface& surface, std::span<const Value> names,
                                      QuerySchedule& schedule) {
    std::vector<QueryRequest> requests;
    Interpreter interpreter(environment, surface);
    for (const Value& name : names) {
        const Statement* query = peek_statement(surface, name.string());
        if (query->term.kind != Term::Kind::query || query->is_unfinished) continue;
        const double seconds = as_number(interpreter.evaluate(query->term.part(3), {query}));
        const Dependencies of_refresh = interpreter.take_dependencies();
        Request request = request_of(interpreter, *query);
        Dependencies dependencies = interpreter.take_dependencies();
        schedule.note_reads(name, of_refresh);
        schedule.note_reads(name, dependencies);
        const bool has_failed = interpreter.recover();
        schedule.set_always_concerned(name, has_failed || of_refresh.is_passing || dependencies.is_passing);
        if (has_failed) continue;
        requests.push_back({query, std::move(request), std::move(dependencies),
                            seconds > 0 ? std::max(seconds, shortest_refresh_seconds) : never});
        requests.back().whole_args = requests.back().request.args;
    }
    return requests;
}

double settle_query(LanguageHost& host, Surface& surface, const QueryRequest& wanted, double now,
                    const LangOptions& options, QuerySchedule& schedule) {
    const Value& name = wanted.query->name;
    ToolCall call = call_of(surface, name.string());
    const Value sources = sources_in(wanted.dependencies, surface);
    const bool has_new_sources = sources.size() + call.sources.size() > 0 && sources != call.sources;
    if (has_new_sources) {
        call.sources = sources;
        store(surface, name, call);
    }
    const bool is_ready =
        !wanted.dependencies.lacks_result && (!wanted.dependencies.lacks_statement || has_turn_ended(surface));
    const bool is_new = wanted.request.tool != call.tool || wanted.request.args != call.args;
    // A surface that was copied from another client may have been answered on a clock that is ahead of this one.
    const double refresh = (call.answered_at <= host.elapsed() ? call.answered_at : 0) + wanted.refresh_seconds;
    const double due = call.ticket != 0 ? never : call.is_due ? now : refresh;
    const bool starts = is_ready && (is_new || due <= now);
    const bool may_be_cycle = (starts || has_new_sources) && sources.size() > 0;
    if (const Statement* first = may_be_cycle ? first_of_cycle(surface, name) : nullptr) {
        host.report_once(
            surface, first->problem(Severity::error, {Code::recursion_limit_exceeded,
                                                      "Its arguments depend on its own result, so it does not run."}));
        // A change to any query of the cycle may break it.
        schedule.set_always_concerned(name, true);
        return never;
    }
    if (!starts) return is_ready ? due : never;
    call.tool = wanted.request.tool;
    call.args = wanted.request.args;
    const Value& args = call.is_due ? wanted.whole_args : wanted.request.args;
    send(host, surface, name, std::move(call), args, options);
    return never;
}

}  // namespace

double settle_queries(LanguageHost& host, Surface& surface, double now, const LangOptions& options) {
    if (surface.program[member::calls].size() == 0) {
        if (surface.program[member::schedule].is_defined()) surface.program.set(member::schedule, Value());
        return never;
    }
    QuerySchedule schedule = QuerySchedule::of(host, surface);
    const bool goes_to_agent = !options.call_tool && !host.is_dry_run();
    // Any change may make a secret of what a query reads.
    const std::optional<Value> concerned =
        goes_to_agent && detail::may_have_secrets(surface) ? std::nullopt : schedule.concerned(surface, now);
    // It may be too early for one that has changed, which only costs a look at all of them then.
    double next = concerned ? schedule.next_due() : never;
    std::vector<QueryRequest> requests =
        requests_of(host, surface, in_order(surface.program[member::calls], concerned), schedule);
    if (!requests.empty() && goes_to_agent) withhold_secrets(host, surface, requests);
    for (const QueryRequest& wanted : requests)
        next = std::min(next, settle_query(host, surface, wanted, now, options, schedule));
    std::move(schedule).store(host, surface, next);
    return next;
}

void refresh_query(LanguageHost& host, Surface& surface, const Statement& query) {
    ToolCall call = call_of(surface, query.name.string());
    call.is_due = true;
    store(surface, query.name, std::move(call));
    host.touch(surface);
}

void start_mutation(LanguageHost& host, Surface& surface, const Statement& mutation, RunningAction rest,
                    const LangOptions& options) {
    if (mutation.is_unfinished || call_of(surface, mutation.name.string()).ticket != 0) return;
    Interpreter interpreter(host, surface);
    Request request = request_of(interpreter, mutation);
    if (interpreter.has_failed()) return;
    set_result(surface, mutation.name, Value::object({{"status", "loading"}}));
    send(host, surface, mutation.name, {.tool = std::move(request.tool), .args = request.args, .rest = std::move(rest)},
         request.args, options);
}

void take_outcome(LanguageHost& host, Surface& surface, const Value& name, const Value& outcome,
                  const LangOptions& options) {
    ToolCall call = call_of(surface, name.string());
    if (!surface.program[member::calls][name.string()].is_defined()) return;
    const Statement& statement = *peek_statement(surface, name.string());
    const Value& error = outcome["error"];
    // A recording has both the agent's answer and its outcome, and was made on a clock of its own.
    const bool is_awaited = std::exchange(call.ticket, 0) != 0;
    if (!is_awaited && (error.is_defined() || statement.term.kind == Term::Kind::mutation)) return;
    if (statement.term.kind == Term::Kind::mutation) {
        set_result(
            surface, name,
            Value::object(
                {{"status", error.is_defined() ? "error" : "success"}, {"data", outcome["data"]}, {"error", error}}));
    } else if (!error.is_defined()) {
        set_result(surface, name, outcome["data"]);
    }
    if (error.is_defined()) {
        Diagnostic problem = statement.problem(
            Severity::error,
            {Code::execution_error, "The tool " + detail::quote(call.tool.string()) + " failed. " + error.text()});
        problem.surface_id = surface.id;
        host.tell_host(std::move(problem));
    } else if (call.rest) {
        carry_on(host, std::move(*call.rest), options);
    }
    call.rest.reset();
    call.answered_at = host.elapsed();
    store(surface, name, std::move(call));
    host.touch(surface);
}

}  // namespace ima2ui::lang
