// Converting takes three passes. A tolerant client reads the stream, which tells what is wrong with it and what each
// surface will hold. Then each message is rewritten. A second client reads the result, and whatever it objects to that
// the first did not is something that the target cannot express.

#include <ima2ui/convert.hpp>

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/json_writer.hpp"
#include "protocol/client/apply.hpp"
#include "protocol/client/inbox.hpp"
#include "protocol/client/language.hpp"
#include "protocol/client/stream_source.hpp"
#include "protocol/convert/convert_component.hpp"
#include "protocol/convert/convert_items.hpp"
#include "protocol/evaluate/tree.hpp"
#include "protocol/wire/decode_v0_8.hpp"

namespace ima2ui {
namespace detail {
namespace {

using PlanPointer = std::shared_ptr<SurfacePlan>;

/// A message that was applied, or a user's step.
struct Entry {
    std::variant<Message, Step> what;
    std::size_t line = 0;
    Dialect dialect = Dialect::v0_9;
    PlanPointer plan{};
};

std::string as_identifier(std::string_view id) {
    std::string name(id);
    std::ranges::replace_if(name, [](char c) { return !is_identifier_part(c); }, '_');
    return is_identifier(name) ? name : "_" + name;
}

bool is_call(const Message& message) {
    return std::holds_alternative<CallRendererFunction>(message.body) ||
           std::holds_alternative<FunctionResponse>(message.body);
}

class Converter {
public:
    Converter(Dialect target, const ClientOptions& options)
        : target_(std::max(target, Dialect::v0_9)), reader_(options), checker_(options) {}

    Conversion run(const std::function<void(const ItemSink&)>& source) {
        ProcessResult transcript = reader_.gather([&] {
            source([this](StreamItem item) { read(std::move(item)); });
            apply(reader_, {EndOfStream{}});
        });
        while (!live_.empty()) complete(live_.begin()->first);

        for (Diagnostic& problem : transcript.issues) note(std::move(problem));
        for (const Entry& entry : entries_) write(entry);
        std::ranges::stable_sort(result_.issues, {}, &Diagnostic::line);
        return std::move(result_);
    }

    void operator()(const CreateSurface& create) {
        if (create.theme.is_defined() && is_v1(target_)) context().lose({top_, "theme"}, "theme", "it is left out");
        if (create.metadata.is_defined() && !is_v1(target_))
            context().lose({top_, "metadata"}, "'metadata'", "it is left out");
        if (entry_->dialect == Dialect::v0_8) return create_once();
        Value body = surface_body({{"catalogId", unless_empty(plan().catalog_id)},
                                   {"sendDataModel", create.send_data_model ? Value(true) : Value()},
                                   {"theme", is_v1(target_) ? Value() : create.theme},
                                   {"metadata", is_v1(target_) ? create.metadata : Value()}});
        const Value components = convert_components(create.components);
        if (is_v1(target_)) {
            body.set("components", components);
            body.set("dataModel", create.data_model);
        }
        emit("createSurface", std::move(body));
        if (is_v1(target_)) return;
        if (create.data_model.is_defined()) write_data({}, create.data_model);
        if (components.is_defined()) emit("updateComponents", surface_body({{"components", components}}));
    }

    void operator()(const UpdateComponents& update) {
        if (entry_->dialect == Dialect::v0_8) create_once();
        for (const auto& [path, value] : update.initial_data) write_data(path, value);
        const Value components = convert_components(update.components);
        if (components.is_defined()) emit("updateComponents", surface_body({{"components", components}}));
    }

    void operator()(const UpdateDataModel& update) {
        if (entry_->dialect == Dialect::v0_8) create_once();
        const bool stores_null = update.value.is_null() && !is_v1(entry_->dialect) && update.path.size() > 0;
        if (stores_null && is_v1(target_))
            context().lose({top_, "value"}, "way to write null", "the value is removed instead");
        const Value removal = is_v1(target_) ? Value(nullptr) : Value();
        write_data(update.path, update.value.is_nothing() && !stores_null ? removal : update.value);
    }

    void operator()(const DeleteSurface& /*unused*/) { emit("deleteSurface", surface_body({})); }

    void operator()(const CallRendererFunction& request) {
        if (!is_v1(target_)) return context().lose(top_, "callRendererFunction", "this message is left out");
        Value surface_id = unless_empty(message().surface_id);
        if (target_ != Dialect::v1_0 && surface_id.is_defined()) {
            context().lose({top_, "surfaceId"}, "'surfaceId' in a call", "bindings in its arguments find no data");
            surface_id = {};
        }
        emit("callRendererFunction",
             Value::object({{"surfaceId", surface_id},
                            {"functionCallId", request.call_id},
                            {"callFunction", convert_call(request.call, {top_, "callFunction"}, context())}}));
    }

    void operator()(const FunctionResponse& response) {
        if (!is_v1(target_)) return context().lose(top_, "agentFunctionResponse", "this message is left out");
        Value body = Value::object({{"functionCallId", response.call_id}});
        if (response.result) {
            body.set("value", *response.result);
        } else {
            const Error& failure = response.result.error();
            body.set("error", Value::object({{"code", failure.agent_code}, {"message", failure.message}}));
        }
        emit("agentFunctionResponse", std::move(body));
    }

private:
    const Message& message() const { return std::get<Message>(entry_->what); }
    SurfacePlan& plan() const { return *entry_->plan; }
    ConversionContext context() { return {entry_->dialect, target_, reader_.catalogs, plan(), report_}; }

    void note(Diagnostic issue) {
        known_faults_.emplace(issue.line, issue.path);
        result_.issues.push_back(std::move(issue));
    }

    void read(StreamItem item) {
        const std::size_t line = item.line;
        if (auto* step = std::get_if<Step>(&item.what)) {
            for (const Surface& surface : reader_.state().surfaces) {
                if (!surface.components.source(step->value[verb_of(*step)].string()).is_defined()) continue;
                return entries_.push_back({std::move(*step), line, target_, live_.at(surface.id)});
            }
            return entries_.push_back({std::move(*step), line, target_, std::make_shared<SurfacePlan>()});
        }
        if (const auto* prose = std::get_if<Prose>(&item.what)) {
            return note({.severity = Severity::info,
                         .message = "The text " + quote(prose->text) + " is no message, and is left out.",
                         .line = line});
        }
        Arrival arrival = decode(std::move(item), reader_.options);
        auto* decoded = std::get_if<Decoded>(&arrival.what);
        if (decoded == nullptr || !decoded->is_usable) return apply(reader_, std::move(arrival));

        const Message message = decoded->message;
        const bool deletes = std::holds_alternative<DeleteSurface>(message.body);
        // A call is only checked, since the function could do anything.
        if (is_call(message)) decoded->is_usable = false;
        PlanPointer plan = live_.contains(message.surface_id) ? live_[message.surface_id] : nullptr;
        if (deletes && plan) complete(message.surface_id);
        apply(reader_, std::move(arrival));
        if (!plan) {
            // A recording may begin after its surface was created. Its messages are converted all the same.
            plan = std::make_shared<SurfacePlan>(SurfacePlan{.catalog = reader_.catalogs.fallback()});
            if (reader_.find(message.surface_id) != nullptr) live_[message.surface_id] = plan;
        }
        entries_.push_back({message, line, reader_.latest_dialect(), std::move(plan)});
    }

    static std::string_view verb_of(const Step& step) {
        if (step.value["click"].is_defined()) return "click";
        if (step.value["expect"].is_defined()) return "expect";
        return step.value["type"].is_defined() ? "type" : "set";
    }

    /// Finishes the plan of a surface that will not change any more.
    void complete(const std::string& id) {
        const Surface& surface = *reader_.find(id);
        SurfacePlan& plan = *live_.at(id);
        choose_catalog(surface, plan);
        // Statements are not rewritten, so the ids that they make must stay.
        if (surface.language == nullptr) choose_ids(surface, plan);
        plan.theme = surface.theme;
        plan.data_model = surface.data_model;
        if (surface.dialect == Dialect::v0_8) study_templates(surface, plan);
        live_.erase(surface.id);
    }

    void choose_catalog(const Surface& surface, SurfacePlan& plan) const {
        plan.catalog_id = surface.catalog_id;
        if (surface.catalog) plan.catalog = surface.catalog;
        const Component* root = Component::find(surface.components, surface.root_id);
        if (!surface.catalog && root != nullptr && root->catalog) plan.catalog = root->catalog;
        const bool needs_one = surface.catalog_id.empty() && !(is_v1(surface.dialect) && is_v1(target_));
        if (plan.catalog && (needs_one || reader_.catalogs.find(surface.catalog_id)))
            plan.catalog_id = plan.catalog->id(target_);
    }

    void choose_ids(const Surface& surface, SurfacePlan& plan) {
        Value taken = Value::object({{"root", true}});
        const Value ids = surface.components.ids();
        const auto may_stay = [&](const Value& id) {
            return id != "root" && (target_ != Dialect::v1_0 || is_identifier(id.string()));
        };
        for (const Value& id : ids.items()) {
            if (may_stay(id)) taken.set(id, true);
        }
        const std::string root_id = surface.root_id.empty() ? "root" : surface.root_id;
        for (const Value& id : ids.items()) {
            if (id == root_id && id != "root") plan.ids.set(id, "root");
            if (id == root_id || may_stay(id)) continue;
            const std::string stem = as_identifier(id.string());
            std::string name = stem;
            for (std::size_t n = 2; taken[name].is_defined(); ++n) name = stem + "_" + std::to_string(n);
            taken.set(name, true);
            plan.ids.set(id, name);
        }
        if (plan.ids.size() == 0) return;
        const auto [before, after] = *plan.ids.members().begin();
        result_.issues.push_back({.severity = Severity::info,
                                  .message = std::to_string(plan.ids.size()) + " of the ids in " + quote(surface.id) +
                                             " change to suit " + std::string(name_of(target_)) + ", such as " +
                                             quote(before.string()) + " to " + quote(after.string()) +
                                             ". Actions will name the new ones.",
                                  .surface_id = surface.id,
                                  .line = surface.line});
    }

    void study_templates(const Surface& surface, SurfacePlan& plan) {
        constexpr std::size_t sample_size = 16;
        const auto study = [&](const Element& element) {
            const std::string_view id = element.place.component->id.string();
            if (element.place.scope->index && plan.items[id].size() < sample_size)
                plan.items.edit(id).push(element.place.scope->item);
            for (const ChildSet& rows : element.resolved.children) {
                if (!rows.keys.is_defined()) continue;
                plan.final_lists.add(rows.path, rows.keys);
                plan.current_lists.add(rows.path, Value::array());
            }
            return true;
        };
        walk(reader_, surface, {.enter = study});
    }

    void write(const Entry& entry) {
        entry_ = &entry;
        if (const auto* step = std::get_if<Step>(&entry.what)) {
            Value renamed = step->value;
            if (const Value& id = step->value[verb_of(*step)]; id.is_defined())
                renamed.set(verb_of(*step), plan().id_for(id));
            if (const Value& scope = step->value["scope"]; scope.is_string())
                renamed.set("scope", plan().final_lists.indexed(Pointer(scope.string())).text());
            return result_.messages.push_back(std::move(renamed));
        }
        std::visit(*this, message().body);
        for (Diagnostic& loss : report_.take()) {
            loss.surface_id = message().surface_id;
            loss.line = entry.line;
            loss.path = original(loss.path);
            result_.issues.push_back(std::move(loss));
        }
    }

    std::string original(const std::string& path) const {
        if (entry_->dialect != Dialect::v0_8) return path;
        const auto* update = std::get_if<UpdateComponents>(&message().body);
        return v0_8::original_pointer(path, update != nullptr ? update->components : Value());
    }

    /// In v0.8 the creation comes last.
    void create_once() {
        if (std::exchange(plan().is_created, true)) return;
        emit("createSurface", surface_body({{"catalogId", unless_empty(plan().catalog_id)},
                                            {"theme", is_v1(target_) ? Value() : plan().theme}}));
    }

    Value surface_body(std::initializer_list<std::pair<Value, Value>> members) const {
        Value body = Value::object({{"surfaceId", message().surface_id}});
        for (const auto& [key, value] : members) body.set(key, value);
        return body;
    }

    Value convert_components(const Value& components) {
        const JsonPath list(top_, "components");
        Value result;
        for (std::size_t i = 0; i < components.size(); ++i)
            result.push(convert_component(components[i], {list, i}, context()));
        return result;
    }

    void write_data(const Pointer& path, const Value& value) {
        KeyedLists& lists = plan().current_lists;
        emit("updateDataModel",
             surface_body({{"path", lists.indexed(path).text()}, {"value", lists.with_arrays(path, value)}}));
    }

    void emit(std::string_view kind, Value body) {
        const Value& envelope =
            result_.messages.emplace_back(Value::object({{"version", name_of(target_)}, {kind, std::move(body)}}));
        if (is_call(message())) return;
        const ProcessResult transcript = checker_.gather(
            [&] { apply(checker_, decode(envelope, Strictness::tolerant, checker_.options.limits), entry_->line); });
        for (const Diagnostic& problem : transcript.issues) {
            if (known_faults_.contains({entry_->line, original(problem.path)})) continue;
            report_.add(
                {.severity = Severity::warning,
                 .code = problem.code,
                 .message = "In " + std::string(name_of(target_)) + " this is no longer valid. " + problem.message,
                 .path = problem.path});
        }
    }

    Dialect target_;
    Core reader_;
    Core checker_;
    std::map<std::string, PlanPointer> live_;
    std::vector<Entry> entries_;
    /// The lines and pointers of what was wrong with the input.
    std::set<std::pair<std::size_t, std::string>> known_faults_;
    Conversion result_;
    /// The entry being written, and its losses.
    const Entry* entry_ = nullptr;
    Report report_{Strictness::tolerant, Limits{}};
    JsonPath top_;
};

}  // namespace

Conversion convert_items(const std::function<void(const ItemSink&)>& source, Dialect target,
                         const std::vector<CatalogDefinition>& catalogs, const SharedLanguage& language) {
    return Converter(target, {.catalogs = catalogs, .language = language ? language->muted() : nullptr}).run(source);
}

}  // namespace detail

Conversion convert(const Value& input, Dialect target, const std::vector<CatalogDefinition>& catalogs,
                   const SharedLanguage& language) {
    const auto options = [&] {
        return detail::ReadOptions{.setup = detail::reply_setup_for({.catalogs = catalogs, .language = language}),
                                   .unit = detail::Pace::Unit::block};
    };
    return detail::convert_items([&](const detail::ItemSink& sink) { detail::for_each_item(input, options, sink); },
                                 target, catalogs, language);
}

}  // namespace ima2ui
