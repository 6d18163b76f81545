#include "protocol/client/apply.hpp"

#include "protocol/base/zone.hpp"
#include "protocol/client/incremental_compile.hpp"
#include "protocol/compile/arrival_check.hpp"
#include "protocol/evaluate/ui_state.hpp"
#include "protocol/wire/data_model.hpp"
#include "protocol/wire/decode_v0_8.hpp"

namespace ima2ui::detail {
namespace {

/// Why the official renderer would not write there, though we can.
std::optional<std::string> official_refusal(const Value& model, const Pointer& path) {
    constexpr std::size_t last_index = 10'000;
    const Value* node = &model;
    for (std::size_t i = 0; i < path.size(); node = &child_at(*node, path[i++])) {
        if (!node->is_object() && array_index(path[i]).value_or(0) > last_index)
            return "Other renderers refuse an index above 10,000. Send the whole array.";
    }
    return forbidden_key_message(path);
}

/// Such a message takes a small part of a frame's budget. An entry that is text may hold any number of statements.
bool is_small(const Value& components) {
    constexpr std::size_t most_components = 128;
    constexpr std::size_t most_text_bytes = 8192;
    if (components.size() > most_components) return false;
    std::size_t bytes = 0;
    for (const Value& entry : components.items()) bytes += entry.string().size();
    return bytes <= most_text_bytes;
}

/// Applies one message. Components and new surfaces are built on a copy, which is kept unless strict mode objects.
class Applier {
public:
    Applier(Core& core, const Message& message, std::size_t line, Report& report,
            const IncrementalCompile* incremental = nullptr)
        : core_(core),
          message_(message),
          line_(line),
          report_(report),
          incremental_(incremental),
          live_(core.find(message.surface_id)) {
        core_.changes().set_author(Author::agent);
        if (live_ != nullptr) core_.read_only_paths().pin_defaults(core_, *live_);
    }

    Dialect dialect() const {
        return message_.dialect.value_or(live_ != nullptr ? live_->dialect : core_.latest_dialect());
    }

    const DialectRules& rules() const { return rules_of(dialect()); }

    /// Starts on the message's components, with a copy of the surface that they are for. Null if there is none.
    std::shared_ptr<IncrementalCompile> begin_in_steps(const Value& components) {
        const auto* create = std::get_if<CreateSurface>(&message_.body);
        if (create == nullptr && live_ == nullptr && !rules().implies_surfaces) return nullptr;
        Surface surface = create == nullptr && live_ != nullptr ? *live_ : fresh_surface();
        if (create != nullptr) {
            surface.catalog_id = create->catalog_id;
            surface.catalog = choose_catalog(create->catalog_id);
            surface.root_id = create->root_id;
        }
        return is_for_language(surface, components)
                   ? patch_in_steps(core_, std::move(surface), components, line_)
                   : compile_in_steps(core_, std::move(surface), dialect(), components, line_);
    }

    void operator()(const CreateSurface& create) {
        // In v0.8 the components come first, and a surface may be given another root.
        if (live_ != nullptr && !(rules().implies_surfaces && rules_of(live_->dialect).implies_surfaces)) {
            return report_.error(
                Code::integrity_error, at("surfaceId"),
                "Surface " + quote(live_->id) + " exists already and stays as it is. Update it, or delete it first.");
        }
        if (live_ == nullptr && !has_room()) return;
        Surface surface = live_ != nullptr ? *live_ : fresh_surface();
        const CatalogPointer earlier_catalog = surface.catalog;
        // A language's surface stays with the catalog that its text came under.
        if (surface.language == nullptr) {
            surface.catalog_id = create.catalog_id;
            surface.catalog = choose_catalog(create.catalog_id);
        }
        surface.root_id = create.root_id;
        surface.send_data_model = create.send_data_model;
        surface.metadata = create.metadata;
        surface.theme = create.theme;
        check_theme(surface);
        if (create.data_model.is_object()) {
            if (const auto error = write_data(surface, {}, create.data_model, core_.options.limits, create.data_size))
                return report_.error(*error, at("dataModel"));
        }
        if (live_ == nullptr) restore_read_only(surface);
        if (surface.catalog != earlier_catalog) recompile(surface);
        if (is_for_language(surface, create.components)) return patch(std::move(surface), create.components);
        add_components(surface, create.components);
        check_wrappers(create.written, create.components, surface.components, report_);
        commit(std::move(surface));
    }

    void operator()(const UpdateComponents& update) {
        if (!require_surface()) return;
        outlast_fields(*live_, update.components, core_.options.limits);
        if (is_for_language(*live_, update.components))
            return patch(report_.is_strict() ? Surface(*live_) : std::move(*live_), update.components);
        Surface surface = with_components(update.components);
        check_bare_values(update, surface.components, report_);
        check_wrappers(update.written, update.components, surface.components, report_);
        for (const auto& [path, value] : update.initial_data) {
            auto error = core_.read_only_paths().refusal(surface.id, path);
            if (!error)
                error = write_data(surface, path, without_read_only(surface, path, value), core_.options.limits,
                                   size_of(value));
            if (error) report_.error(*error, at("components"));
        }
        commit(std::move(surface));
    }

    void operator()(const UpdateDataModel& update) {
        if (!require_surface() || is_rejected()) return;
        if (auto fault = report_.is_strict() ? official_refusal(live_->data_model, update.path) : std::nullopt)
            return report_.error(Code::data_error, at("path"), std::move(*fault));
        const bool removes = update.value.is_null() && rules().null_removes;
        if (const auto error = core_.read_only_paths().refusal(live_->id, update.path))
            return report_.error(*error, at("path"));
        Value value = without_read_only(*live_, update.path, removes ? Value() : update.value);
        if (const auto error = core_.write(*live_, update.path, std::move(value), update.size))
            report_.error(*error, at("path"));
    }

    void operator()(const DeleteSurface& /*unused*/) {
        if (live_ == nullptr) return;
        if (!message_.dialect && live_->dialect != Dialect::v0_8) {
            report_.violation(top_, "'version' is missing. Add it beside 'deleteSurface'.");
        }
        if (!is_rejected()) core_.remove(*live_);
    }

    void operator()(const CallRendererFunction& request) { answer_call(core_, message_, request, report_); }

    void operator()(const FunctionResponse& response) {
        if (core_.calls().settle(response)) return;
        report_.warning(Code::invalid_function_call, at("functionCallId"),
                        "No call " + quote(response.call_id) + " waits for an answer, so this one is ignored.");
    }

private:
    JsonPath at(std::string_view key) const { return {top_, key}; }
    bool is_rejected() const { return report_.is_strict() && report_.has_errors(); }

    Value without_read_only(const Surface& surface, const Pointer& path, Value value) const {
        return core_.read_only_paths().with_kept_values(surface.id, surface.data_model, path, std::move(value),
                                                        core_.options.limits);
    }

    void restore_read_only(Surface& created) const {
        if (core_.read_only_paths().empty()) return;
        created.data_model =
            core_.read_only_paths().with_remembered_values(created.id, created.data_model, core_.options.limits);
        created.data_usage = {size_of(created.data_model)};
    }

    bool has_room() {
        const std::size_t limit = core_.options.limits.surfaces;
        if (core_.state().surfaces.size() < limit) return true;
        report_.error(limit_error("There are too many surfaces; delete one first", "surfaces", limit), at("surfaceId"));
        return false;
    }

    Surface fresh_surface() const {
        Surface surface;
        surface.id = message_.surface_id;
        surface.dialect = dialect();
        surface.line = line_;
        surface.created = core_.state().revision + 1;
        return surface;
    }

    bool require_surface() {
        if (live_ == nullptr && rules().implies_surfaces) {
            if (!has_room()) return false;
            live_ = &core_.insert(fresh_surface());
            restore_read_only(*live_);
            core_.touch(*live_);
            is_implied_ = true;
        }
        if (live_ == nullptr) {
            const std::span<const Surface> all = core_.state().surfaces;
            const auto recent = all.last(std::min<std::size_t>(all.size(), 64));
            report_.error(Code::integrity_error, at("surfaceId"),
                          "There is no surface " + quote(message_.surface_id) + ". Send createSurface first." +
                              did_you_mean(message_.surface_id, recent, &Surface::id));
            return false;
        }
        if (rules().family != rules_of(live_->dialect).family) {
            report_.violation(top_, "Surface " + quote(live_->id) + " is of " + std::string(name_of(live_->dialect)) +
                                        ", but this message is of " + std::string(name_of(dialect())) +
                                        ". Keep to one version.");
        }
        return true;
    }

    CatalogPointer choose_catalog(const std::string& id) {
        if (id.empty()) return rules().mixes_catalogs ? nullptr : core_.catalogs.fallback();
        CatalogPointer catalog = core_.catalogs.named(id, dialect(), at("catalogId"), report_);
        return catalog ? catalog : core_.catalogs.fallback();
    }

    void check_theme(const Surface& surface) {
        if (!surface.catalog || !surface.theme.is_object()) return;
        const CompileContext context = core_.compile_context(surface, dialect());
        ExpressionCompiler(context, report_).compile(surface.catalog->theme(), surface.theme, at("theme"));
    }

    /// v0.8 names the catalog after the components, which meanwhile came from whichever catalog had their type.
    void recompile(Surface& surface) {
        const Value ids = surface.components.ids();
        Value sources = Value::array();
        for (const Value& id : ids.items()) {
            const Component& component = *Component::find(surface.components, id.string());
            if (component.definition != nullptr && component.catalog != surface.catalog) sources.push(component.source);
        }
        Report problems(report_.strictness(), core_.options.limits);
        for (const auto& component :
             compile_components(sources, line_, core_.compile_context(surface, dialect()), problems)) {
            Component::insert(surface.components, component);
        }
        for (Diagnostic& problem : problems.take()) {
            problem.path = "/catalogId";
            report_.add(std::move(problem));
        }
    }

    /// A surface is of the kind of its first component.
    bool is_for_language(const Surface& surface, const Value& entries) const {
        return surface.language != nullptr ||
               (core_.options.language && surface.components.size() == 0 && core_.options.language->takes(entries));
    }

    void patch(Surface surface, const Value& entries) {
        if (incremental_ == nullptr || !incremental_->hand_over(surface, dialect(), report_))
            core_.start_language().patch(core_, surface, entries, line_, report_);
        commit(std::move(surface));
    }

    Components compile(const Surface& surface, const Value& sources) {
        return compile_components(sources, line_, core_.compile_context(surface, dialect()), report_);
    }

    void check_arrivals(const Surface& surface, const Value& sources, const Components& arrived) {
        ArrivalCheck(surface, sources, core_.catalogs, report_).examine(arrived);
    }

    void add_components(Surface& surface, const Value& sources) {
        if (incremental_ != nullptr && incremental_->hand_over(surface, dialect(), report_)) return;
        const Components arrived = compile(surface, sources);
        insert(surface, arrived);
        check_arrivals(surface, sources, arrived);
    }

    /// Takes the live surface, unless it may have to stay as it is. Without the copy its table changes in place.
    Surface with_components(const Value& sources) {
        if (sources.size() != 1) {
            Surface surface = report_.is_strict() ? Surface(*live_) : std::move(*live_);
            add_components(surface, sources);
            return surface;
        }
        const Components arrived = compile(*live_, sources);
        // One leaf, as a streamed answer sends them, can be checked before it is in the table.
        const bool is_checked = arrived.size() == 1 && arrived[0]->slots.empty() && !rules().implies_surfaces;
        if (is_checked) check_arrivals(*live_, sources, arrived);
        Surface surface = report_.is_strict() && (!is_checked || is_rejected()) ? Surface(*live_) : std::move(*live_);
        insert(surface, arrived);
        if (!is_checked) check_arrivals(surface, sources, arrived);
        return surface;
    }

    static void insert(Surface& surface, const Components& arrived) {
        for (const auto& component : arrived) {
            const Component* replaced = Component::find(surface.components, component->id.string());
            if (replaced != nullptr && replaced->type() != component->type())
                forget_component(surface.ui_state, component->id);
            Component::insert(surface.components, component);
        }
    }

    void commit(Surface surface) {
        if (is_rejected()) {
            if (is_implied_) core_.remove(*live_);
            return;
        }
        live_ = live_ != nullptr ? &(*live_ = std::move(surface)) : &core_.insert(std::move(surface));
        core_.touch(*live_);
    }

    Core& core_;
    const Message& message_;
    std::size_t line_;
    Report& report_;
    const IncrementalCompile* incremental_;
    Surface* live_;
    bool is_implied_ = false;
    JsonPath top_;
};

}  // namespace

std::vector<Diagnostic> apply_strictly(Core& core, const Message& message, std::size_t line) {
    Report report(Strictness::strict, core.options.limits);
    Applier applier(core, message, line, report);
    core.set_latest_dialect(applier.dialect());
    std::visit(applier, message.body);
    return report.take();
}

bool prepare(Core& core, Decoded& decoded, std::size_t line, const Deadline& deadline) {
    if (!decoded.incremental) {
        const auto* create = std::get_if<CreateSurface>(&decoded.message.body);
        const auto* update = std::get_if<UpdateComponents>(&decoded.message.body);
        if (!decoded.is_usable || (create == nullptr && update == nullptr)) return true;
        const Value& components = create != nullptr ? create->components : update->components;
        if (is_small(components)) return true;
        // `apply` meets the same problems, and reports them.
        Report unheard(Strictness::tolerant, core.options.limits);
        decoded.incremental = Applier(core, decoded.message, line, unheard).begin_in_steps(components);
        if (!decoded.incremental) return true;
    }
    return decoded.incremental->advance(deadline, core.inbox().deferred_free());
}

void apply(Core& core, Decoded decoded, std::size_t line) {
    IMA2UI_ZONE("ima2ui apply");
    const Message& message = decoded.message;
    Report report(strictness_of(core.options), core.options.limits);
    Applier applier(core, message, line, report, decoded.incremental.get());
    const Dialect dialect = applier.dialect();
    const Surface* surface = core.find(message.surface_id);
    const Dialect answer_in = surface != nullptr ? surface->dialect : dialect;
    core.set_latest_dialect(dialect);
    if (decoded.is_usable) std::visit(applier, message.body);

    const auto* update = std::get_if<UpdateComponents>(&message.body);
    for (Diagnostic& problem : report.take()) {
        if (rules_of(dialect).is_rewritten)
            problem.path = v0_8::original_pointer(problem.path, update != nullptr ? update->components : Value());
        decoded.diagnostics.push_back(std::move(problem));
    }
    // A call is refused by its id, and once: by `answer_call`, or here if it never got that far.
    const auto* request = std::get_if<CallRendererFunction>(&message.body);
    const bool is_call = request != nullptr && !request->call_id.empty();
    bool answered = decoded.is_usable;
    for (Diagnostic& problem : decoded.diagnostics) {
        problem.surface_id = message.surface_id;
        problem.line = line;
        if (is_call && problem.severity == Severity::error && !std::exchange(answered, true)) {
            core.send({rules_of(dialect).has_remote_calls ? dialect : Dialect::v1_0, message.surface_id,
                       FunctionResponse{request->call_id, Error{Code::invalid_function_call, problem.message}, true,
                                        request->caller}});
        }
        if (is_call) {
            core.tell_host(std::move(problem));
        } else {
            core.report(std::move(problem), answer_in);
        }
    }
}

}  // namespace ima2ui::detail
