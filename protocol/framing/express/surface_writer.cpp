#include "protocol/framing/express/surface_writer.hpp"

#include <algorithm>

#include "protocol/base/report.hpp"
#include "protocol/framing/express/signature.hpp"
#include "protocol/framing/partial_text.hpp"

namespace ima2ui::detail::express {
namespace {

using Kind = Node::Kind;

/// A long statement is compiled again only once this share of its length has been read since.
constexpr std::size_t recompile_share = 16;
constexpr std::size_t expansions_per_byte = 32;

const std::vector<Property>& surface_parameters() {
    static const std::vector<Property> parameters{any("surfaceId"), any("catalogId"),  any("sendDataModel"),
                                                  any("update"),    any("extensions"), any("theme")};
    return parameters;
}

Value absolute(const Value& path) { return path.string().starts_with('/') ? path : Value("/" + path.text()); }

}  // namespace

SurfaceWriter::SurfaceWriter(const ReplySetup& setup, ReplySink& sink, const Pace& pace, Value surface_id,
                             std::optional<Statement> heading)
    : sink_(sink),
      pace_(pace),
      surface_id_(std::move(surface_id)),
      heading_(std::move(heading)),
      scope_{.setup = &setup,
             .dialect = setup.dialect,
             .catalog = setup.catalogs.data(),
             .expansion_budget = setup.limits.expression_steps} {
    if (heading_) read_heading();
    const Surface* existing = must_create_ ? nullptr : sink_.find(surface_id_.string());
    is_new_ = is_new_ && existing == nullptr;
    if (existing != nullptr) {
        if (const CatalogDefinition* own = setup.find_catalog(existing->catalog_id)) scope_.catalog = own;
        if (setup.is_version_free) scope_.dialect = existing->dialect;
        earlier_components_ = existing->components;
    }
    changes_.emplace(sink_, pace_, scope_.dialect, surface_id_);
}

/// What is needed at once. The rest may name variables that follow, and is read when the surface is created.
void SurfaceWriter::read_heading() {
    first_line_ = heading_->line;
    Compiler compiler(scope_);
    const Value given = compiler.command(heading_->expression, surface_parameters());
    if (compiler.fault) return fail(compiler.fault->message, first_line_);
    if (given["surfaceId"] != surface_id_ && given["surfaceId"].is_defined())
        return fail(R"(Name the surface with a string, as in surface("main").)", first_line_);
    const Value& update = given["update"];
    if (update.is_defined() && !update.is_boolean()) return fail("'update' is true or false.", first_line_);
    is_new_ = update != true;
    must_create_ = update == false;
    for (const std::string_view key : {"sendDataModel", "extensions", "theme"}) {
        if (!is_new_ && given[key].is_defined())
            return fail(quote(key) + " is set when a surface is created, not in an update.", first_line_);
    }
    const Value& id = given["catalogId"];
    if (!id.is_defined()) return;
    const CatalogDefinition* catalog = scope_.setup->find_catalog(id.string());
    if (catalog == nullptr)
        return fail("No catalog has the id " + quote(id.text()) + ".", first_line_, Code::catalog_not_found);
    scope_.catalog = catalog;
    scope_.is_pinned = true;
    const auto& entry = *std::ranges::find(catalog->ids(), id.string(), &CatalogDefinition::Id::text);
    if (scope_.setup->is_version_free && (scope_.dialect < entry.first_dialect || scope_.dialect > entry.last_dialect))
        scope_.dialect = std::max(entry.first_dialect, Dialect::v0_9);
}

void SurfaceWriter::assign(Statement statement) {
    if (first_line_ == 0) first_line_ = statement.line;
    bytes_ += statement.bytes;
    scope_.expansion_budget += statement.bytes * expansions_per_byte;
    const Value name = statement.target.value;
    const std::size_t line = statement.line;
    const bool is_data = statement.target.kind == Kind::path;
    const bool is_component = !is_data && scope_.is_component_call(statement.expression);
    const Value given_id = is_component ? explicit_id(statement.expression) : Value();
    const Value id = given_id.is_defined() ? given_id : is_component ? name : Value();

    Variable* target = is_data ? nullptr : &variable(name.string());
    if (target != nullptr) {
        if (target->is_defined())
            return fail(quote(name.string()) + " is assigned twice. Give each value a name of its own.", line);
        if (name.string() == "root" && id != name)
            return fail("'root' must be a component, and keeps that id: root = Column([…]).", line);
        // The name may never be used, and a wrong call would then go unnoticed.
        Compiler trial(scope_);
        if (!is_component) trial.try_call(statement.expression);
        if (trial.fault && trial.missing.empty()) return fail(trial.fault->message, line, trial.fault->code);
        target->component_id = id;
        if (!is_component) target->expression = std::make_unique<const Node>(std::move(statement.expression));
    }
    if (is_data || is_component) {
        jobs_.push_back({std::move(statement), id});
        if (!compile(jobs_.size() - 1)) jobs_.pop_back();
    }
    if (target != nullptr) wake(*target, id != name);
}

void SurfaceWriter::wake(Variable& defined, bool was_assumed_wrongly) {
    for (const std::size_t job : std::exchange(defined.waiting, {})) {
        if (--jobs_[job].missing == 0) compile(job);
    }
    for (const std::size_t index : std::exchange(defined.assuming, {})) {
        Job& job = jobs_[index];
        if (!was_assumed_wrongly || job.missing > 0) continue;
        job.is_stale = true;
        if (pace_.is_streaming() && (bytes_ - job.compiled_at) * recompile_share >= job.statement.bytes) compile(index);
    }
}

bool SurfaceWriter::compile(std::size_t index) {
    Job& job = jobs_[index];
    const Statement& statement = job.statement;
    job.compiled_at = bytes_;
    job.is_stale = false;
    const std::size_t other_ids_before = other_ids_.size();
    Compiler compiler(scope_);
    Value data;
    if (job.id.is_defined()) {
        compiler.component(statement.expression, job.id);
    } else if (statement.expression.kind != Kind::skip) {
        data = compiler.data(statement.expression);
    }
    const auto enlist = [&](std::pmr::vector<std::size_t>& list) {
        const bool is_first_time = list.empty() || list.back() != index;
        if (is_first_time) list.push_back(index);
        return is_first_time;
    };
    for (const Value& name : compiler.missing) job.missing += enlist(variable(name.string()).waiting) ? 1 : 0;
    for (const Value& name : compiler.assumed) enlist(variable(name.string()).assuming);
    if (job.missing > 0) return true;

    const Value path = job.id.is_defined() ? Value() : absolute(statement.target.value);
    if (compiler.fault) {
        fail(compiler.fault->message, statement.line, compiler.fault->code);
    } else if (!job.id.is_defined() && path == "/" && !data.is_object()) {
        fail("The whole data model is a map: $/ = {…}.", statement.line);
    } else if (!job.id.is_defined()) {
        changes_->add({Change::Kind::data, std::move(data), statement.line, false, path});
    } else if (claim_ids(compiler.components, index)) {
        for (Value& component : compiler.components)
            changes_->add({Change::Kind::component, std::move(component), statement.line, false, {}, job.has_emitted});
        job.has_emitted = true;
        if (job.id.string() == "root") create(statement.line);
    }
    return !compiler.assumed.empty() || other_ids_.size() > other_ids_before;
}

bool SurfaceWriter::claim_ids(const std::vector<Value>& components, std::size_t job) {
    for (const Value& component : components) {
        const std::string_view id = component["id"].string();
        const bool is_own_name = &component == components.data() && id == jobs_[job].statement.target.value.string();
        bool is_taken = !other_ids_.empty() && other_ids_.contains(id);
        if (!is_own_name) {
            const auto named = scope_.variables.find(id);
            const auto [entry, is_first] = other_ids_.emplace(id, job);
            is_taken = (!is_first && (entry->second != job || !jobs_[job].has_emitted)) ||
                       (named != scope_.variables.end() && named->second.component_id.string() == id);
        }
        if (!is_taken) continue;
        fail("Two components have the id " + quote(id) + ". Rename one.", jobs_[job].statement.line,
             Code::integrity_error);
        return false;
    }
    return true;
}

void SurfaceWriter::create(std::size_t line) {
    if (!std::exchange(is_new_, false)) return;
    Compiler compiler(scope_);
    const Value given = heading_ ? compiler.command(heading_->expression, surface_parameters()) : Value();
    const Value metadata =
        given["extensions"].is_defined() ? Value::object({{"extensions", given["extensions"]}}) : Value();
    changes_->create(
        Value::object({{"surfaceId", surface_id_},
                       {"catalogId", scope_.is_pinned ? given["catalogId"] : Value(scope_.catalog->id(scope_.dialect))},
                       {"sendDataModel", given["sendDataModel"]},
                       {"theme", given["theme"]},
                       {"metadata", metadata}}),
        heading_ ? heading_->line : line);
    if (compiler.fault) fail(compiler.fault->message, first_line_);
    if (!compiler.missing.empty())
        fail(quote(compiler.missing[0].string()) + " must be assigned before 'root'.", first_line_);
}

void SurfaceWriter::preview(const Opening& opening, std::size_t line) {
    const Value& name = opening.target.value;
    const std::string_view text = showable_part(opening.text);
    if (text.empty() || pace_.progressive_keys.empty()) return;
    if (opening.target.kind == Kind::path) {
        if (absolute(name) != "/") changes_->add({Change::Kind::data, text, line, true, absolute(name)});
        return;
    }
    // What nothing names yet could not be seen, and may still be given another id.
    const auto known = scope_.variables.find(name.string());
    const bool is_named = name.string() == "root" ||
                          (known != scope_.variables.end() && !known->second.assuming.empty()) ||
                          earlier_components_.source(name.string()).is_defined();
    const bool is_taken =
        (known != scope_.variables.end() && known->second.is_defined()) || other_ids_.contains(name.string());
    const ComponentDefinition* definition = scope_.catalog->find_component(opening.type.string());
    if (!is_named || is_taken || definition == nullptr) return;
    const std::vector<const Property*> order = positional(definition->properties, scope_.dialect);
    const Value key = opening.keyword.is_defined() || order.empty() ? opening.keyword : Value(order[0]->name);
    if (!pace_.is_progressive(key.string())) return;
    changes_->add(
        {Change::Kind::component, Value::object({{"id", name}, {"component", opening.type}, {key, text}}), line, true});
    if (name.string() == "root") create(line);
}

Value SurfaceWriter::renderer_call(const Statement& statement, std::size_t number) {
    Compiler compiler(scope_);
    const Value call = compiler.renderer_call(statement.expression);
    if (!compiler.missing.empty()) {
        fail(quote(compiler.missing[0].string()) + " must be assigned before the call that uses it.", statement.line);
    } else if (compiler.fault) {
        fail(compiler.fault->message, statement.line, compiler.fault->code);
    } else {
        return Value::object({{"functionCallId", "call_" + std::to_string(number)}, {"callFunction", call}});
    }
    return {};
}

void SurfaceWriter::flush(Flush kind) {
    if (!is_new_ && changes_) changes_->flush(kind);
}

void SurfaceWriter::reject(RejectionCause cause, Diagnostic problem) {
    flush(Flush::last);
    has_failed_ = true;
    problem.surface_id = surface_id_.text();
    sink_.reject(cause, {std::move(problem)});
}

void SurfaceWriter::finish() {
    for (std::size_t job = 0; job < jobs_.size(); ++job) {
        if (jobs_[job].is_stale && jobs_[job].missing == 0) compile(job);
    }
    // A faulty statement defines nothing, so what follows from it is not listed.
    const bool had_failed = has_failed_;
    for (std::size_t job = 0, listed = 0;
         job < jobs_.size() && !had_failed && listed < scope_.setup->limits.diagnostics; ++job) {
        if (jobs_[job].missing > 0) {
            report_missing(jobs_[job]);
            ++listed;
        }
    }
    if (must_create_) create(first_line_);
    if (is_new_ && !has_failed_ && bytes_ > 0) {
        fail(
            "The new surface " + quote(surface_id_.string()) + " has no 'root'. Assign its top component to that name.",
            first_line_, Code::integrity_error);
    }
    flush(Flush::last);
}

void SurfaceWriter::report_missing(const Job& job) {
    Compiler compiler(scope_);
    job.id.is_defined() ? compiler.component(job.statement.expression, job.id)
                        : compiler.data(job.statement.expression);
    const std::string_view name = compiler.missing.empty() ? "" : compiler.missing[0].string();
    // The order of a hash table must not decide between names that are equally near.
    std::vector<std::string_view> defined;
    for (const auto& [known, meaning] : scope_.variables) {
        if (meaning.expression) defined.emplace_back(known);
    }
    std::ranges::sort(defined);
    fail(
        quote(name) + " is never assigned. Assign it, or put it in quotes if it is text." + did_you_mean(name, defined),
        job.statement.line);
}

Variable& SurfaceWriter::variable(std::string_view name) {
    const auto found = scope_.variables.find(name);
    return found != scope_.variables.end() ? found->second
                                           : scope_.variables.emplace(name, Variable(&scope_.memory)).first->second;
}

void SurfaceWriter::fail(std::string message, std::size_t line, Code code) {
    reject(code == Code::expression_error ? RejectionCause::unreadable : RejectionCause::invalid,
           {.code = code, .message = std::move(message), .line = line});
}

}  // namespace ima2ui::detail::express
