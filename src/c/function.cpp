// A host's functions, and their calls.

#include <future>

#include "protocol/base/report.hpp"
#include "src/c/objects.hpp"

using namespace ima2ui;
using namespace ima2ui::c;

namespace {

struct CallObject {
    using Handle = ima2ui_call;
    static constexpr Kind kind = Kind::call;

    Reply reply;
};

struct HostFunction {
    ima2ui_function_callback run;
    ima2ui_cancel_callback on_cancel;
    void* user;
};

ima2ui_call* begin_call(Reply reply) { return add(std::make_shared<CallObject>(CallObject{std::move(reply)})); }

/// Nothing happens if it has been answered already.
void end_call(const ima2ui_call* call, Result<Value> result) {
    const auto object = std::static_pointer_cast<CallObject>(remove_handle(Kind::call, call));
    if (object) object->reply(std::move(result));
}

Result<Value> run_at_once(const HostFunction& function, const Args& args) {
    // Another thread may answer while the callback waits for it.
    const auto answer = std::make_shared<std::promise<Result<Value>>>();
    ima2ui_call* call = begin_call([answer](Result<Value> result) { answer->set_value(std::move(result)); });
    const OnlyReading only_reading;
    const ima2ui_answer when =
        function.run(function.user, call, text_of(args.all().json()), text_of(std::string(args.surface_id())));
    const Error too_late{Code::execution_error, "The host's function is immediate, so it cannot answer later."};
    end_call(call, when == IMA2UI_ANSWER_LATER ? Result<Value>(too_late) : Value());
    return answer->get_future().get();
}

/// The client starts a call while it evaluates a surface, and the host's code waits until that is over.
void run_when_due(const HostFunction& function, const Args& args, Reply reply) {
    ima2ui_call* call = begin_call(std::move(reply));
    const auto has_started = std::make_shared<bool>(false);
    make_due([=, arguments = args.all().json(), surface_id = std::string(args.surface_id())] {
        if (!find_handle(Kind::call, call)) return;
        *has_started = true;
        if (function.run(function.user, call, text_of(arguments), text_of(surface_id)) != IMA2UI_ANSWER_LATER)
            end_call(call, Value());
    });
    args.on_cancel([=](const Error&) {
        if (remove_handle(Kind::call, call) && *has_started && function.on_cancel != nullptr)
            make_due([=] { function.on_cancel(function.user, call); });
    });
}

/// The signature goes through the reader of catalogs, as a catalog with this one function.
FunctionDefinition declared(const ima2ui_function& given, const std::string& name) {
    const Value parameters = json_of(given.parameters, "The function's 'parameters'");
    if (parameters.is_defined() && !parameters.is_object()) reject("The function's 'parameters'", "is no JSON object");
    const std::string_view returns = utf8_of(given.returns, "The function's 'returns'");
    const Value schema = Value::object({{"name", name}, {"parameters", parameters}, {"returnType", returns}});
    const Result<CatalogDefinition> catalog =
        CatalogDefinition::from_schema(Value::object({{"catalogId", "host"}, {"functions", Value::array({schema})}}));
    if (!catalog) throw Failure(IMA2UI_ERROR_ARGUMENT, catalog.error().message);
    const FunctionDefinition& function = *catalog->functions().at(0);
    if (function.return_type == Type::any && !returns.empty() && returns != "any")
        reject("The function's 'returns'", "is " + detail::quote(returns) + ", which is no type");
    return function;
}

FunctionDefinition definition_of(const ima2ui_function& given, const CatalogDefinition& catalog) {
    const std::string name(utf8_of(given.name, "The function's name"));
    if (name.empty()) reject("The function's name", "is empty");
    FunctionDefinition function = declared(given, name);
    function.description = utf8_of(given.description, "The function's description");
    if (const FunctionDefinition* known = catalog.find_function(name)) {
        if (given.description.length == 0) function.description = known->description;
        if (given.parameters.length == 0) function.parameters = known->parameters;
        if (given.returns.length == 0) function.return_type = known->return_type;
        function.allowed_callers = known->allowed_callers;
        function.requires_user_activation = known->requires_user_activation;
        function.requires_approval = known->requires_approval;
    }
    if ((given.flags & IMA2UI_FUNCTION_AGENT_MAY_CALL) != 0 && function.allowed_callers == Callers::renderer_only)
        function.callers(Callers::renderer_or_agent);
    if ((given.flags & IMA2UI_FUNCTION_NEEDS_USER_ACTIVATION) != 0) function.needs_user_activation();
    if ((given.flags & IMA2UI_FUNCTION_NEEDS_APPROVAL) != 0) function.needs_approval();
    const HostFunction host{given.run, given.on_cancel, given.user};
    if ((given.flags & IMA2UI_FUNCTION_IMMEDIATE) != 0) {
        function.runs(std::bind_front(run_at_once, host));
    } else {
        function.answers_later(std::bind_front(run_when_due, host));
    }
    return function;
}

}  // namespace

ima2ui_status ima2ui_catalog_add_function(ima2ui_catalog* catalog, const ima2ui_function* function) {
    return in_turn(Access::reads, [&] {
        const auto object = find<CatalogObject>(catalog);
        const ima2ui_function& given = sized(function, "The function");
        require_flags(given.flags, 2 * IMA2UI_FUNCTION_NEEDS_APPROVAL - 1, "The function");
        if (given.run == nullptr) reject("The function's 'run'", "is null");
        const FunctionDefinition definition = definition_of(given, object->definition);
        object->definition.function(definition.name) = definition;
    });
}

ima2ui_status ima2ui_call_return(ima2ui_call* call, ima2ui_text json) {
    return at_once([&] {
        Value result = json_of(json, "The result");
        remove<CallObject>(call)->reply(std::move(result));
    });
}

ima2ui_status ima2ui_call_fail(ima2ui_call* call, ima2ui_text message) {
    return at_once([&] {
        Error error{Code::execution_error, std::string(utf8_of(message, "The message"))};
        remove<CallObject>(call)->reply(std::move(error));
    });
}
