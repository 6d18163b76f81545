// The part of ExpressionCompiler for what runs: calls, format strings, checks and actions.

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/object_reader.hpp"
#include "protocol/base/portable_regex.hpp"
#include "protocol/compile/expression_compiler.hpp"
#include "protocol/compile/format_string.hpp"

namespace ima2ui::detail {
namespace {

using Kind = Value::Kind;

const Property& open_arguments() {
    static const Property shape{.type = Type::object, .is_open = true};
    return shape;
}

const Property& index_arguments() {
    static const Property shape = record("args", {number("offset")});
    return shape;
}

/// The one function of A2UI's MCP catalog that is the server's to run, so that a host need not define it.
const CatalogPointer& mcp_tool_catalog() {
    static const CatalogPointer catalog = [] {
        CatalogDefinition made("https://a2ui.org/specification/v1_0/catalogs/mcp/catalog.json");
        made.function("callMcpTool", "Calls a tool of the surface's MCP server.")
            .args(string("name").required(),
                  Property{.name = "arguments", .type = Type::object, .is_dynamic = true, .is_open = true})
            .returns(Type::any);
        return std::make_shared<const CatalogDefinition>(std::move(made));
    }();
    return catalog;
}

}  // namespace

void ExpressionCompiler::check_return_type(const Property& property, const Value& call, const JsonPath& where) {
    const Value& declared = call["returnType"];
    const std::string_view wanted = v0_9_type_name(property.type);
    if (!rules().declares_return_type || !declared.is_defined() || wanted == "any" || declared == wanted) return;
    report_.violation({where, "returnType"},
                      where.name() + " needs a call whose 'returnType' is " + quote(wanted) + ".");
}

CatalogPointer ExpressionCompiler::catalog_for_call(const Value& catalog_id, std::string_view name,
                                                    const JsonPath& where) {
    if (catalog_id.is_string()) {
        // A function of an unknown catalog is neither ours to run nor the agent's to be asked for.
        if (!context_.catalogs.find(catalog_id.string())) {
            if (name == "callMcpTool" && catalog_id == mcp_tool_catalog()->id()) return mcp_tool_catalog();
            report_.error(Code::catalog_not_found, {where, "catalogId"},
                          "The catalog " + quote(catalog_id.string()) + " of " + quote(name) + " is not known here.");
            return nullptr;
        }
        return context_.catalogs.named(catalog_id.string(), context_.dialect, {where, "catalogId"}, report_);
    }
    if (const CatalogPointer& inherited = nesting_.format_catalog) {
        const CatalogPointer& usual = context_.surface_catalog;
        if (inherited->find_function(name) != nullptr || !usual || usual->find_function(name) == nullptr)
            return inherited;
        report_.violation(where, "A call in a format string is of that string's catalog, which has no " + quote(name) +
                                     ". The surface's is used.");
    }
    if (context_.surface_catalog) return context_.surface_catalog;
    report_.violation(
        Code::catalog_not_found, where,
        "Neither the call to " + quote(name) + " nor its surface names a catalog. Add 'catalogId' to one.");
    const auto& all = context_.catalogs.all();
    const auto owner =
        std::ranges::find_if(all, [&](const auto& catalog) { return catalog->find_function(name) != nullptr; });
    return owner != all.end() ? *owner : context_.catalogs.fallback();
}

/// What a call has against the definition of its function, beyond the types of its arguments.
void ExpressionCompiler::check_callee(const FunctionDefinition& function, const Value& call, const JsonPath& where) {
    const std::string_view returned = v0_9_type_name(function.return_type);
    if (rules().declares_return_type && call["returnType"].is_string() && call["returnType"] != returned)
        report_.violation({where, "returnType"}, quote(function.name) + " returns " + std::string(returned) + ".");
    // By name, since a catalog that was read from a schema has nothing else to tell it by.
    if (function.name != "regex" || !report_.is_strict()) return;
    const JsonPath args(where, "args");
    if (auto fault = portability_fault(call["args"]["pattern"].string()))
        report_.error(Code::validation_failed, {args, "pattern"}, std::move(*fault));
}

Expr ExpressionCompiler::compile_call(const Value& call, const JsonPath& where) {
    const Dialect dialect = context_.dialect;
    const Limits& limits = context_.options.limits;
    ObjectReader fields(call, where, report_);
    const Spelling other = rules().reserves_names ? plain_spelling : reserved_spelling;
    const Value& name =
        fields.required((call[other.call_key].is_defined() ? other : spelling_of(dialect)).call_key, Kind::string);
    const Value& args = fields.optional("args", Kind::object);
    if (rules().declares_return_type) fields.optional("returnType", Kind::string);
    const Value catalog_id =
        rules().mixes_catalogs
            ? fields.optional(call["@catalogId"].is_defined() ? "@catalogId" : "catalogId", Kind::string)
            : Value();
    if (rules().mixes_catalogs && call["@catalogId"].is_defined())
        report_.violation(fields.at("@catalogId"), "A call has a bare 'catalogId', without the '@'.");
    fields.reject_others();
    if (!fields.is_sound()) return {};
    if (nesting_.call_depth >= limits.expression_depth) {
        report_.error(limit_error("Calls nest too deeply", "expression_depth", limits.expression_depth), where);
        return {};
    }
    const auto compile_args = [&](const Property& parameters) {
        ++nesting_.call_depth;
        ObjectOf compiled = compile_members(parameters, args, fields.at("args"), name.string());
        --nesting_.call_depth;
        return compiled;
    };

    if (name == "@index") {
        if (!rules().has_row_index) report_.violation(where, "'@index' came with v1.0; it is used all the same.");
        if (catalog_id.is_defined()) report_.violation(fields.at("catalogId"), "'@index' belongs to no catalog.");
        return {RowIndex{compile_args(index_arguments())}};
    }
    if ((in_format_string() || rules().reserves_names) && !name.string().starts_with('@') &&
        !is_identifier(name.string())) {
        report_.violation(where, "A function's name is made of letters, digits and underscores, unlike " +
                                     quote(name.string()) + ".");
    }
    CatalogPointer catalog = catalog_for_call(catalog_id, name.string(), where);
    if (!catalog) return {};
    const FunctionDefinition* function = catalog->find_function(name.string());
    if (function == nullptr) {
        const std::string message = "The catalog has no function " + quote(name.string()) + "." +
                                    did_you_mean(name.string(), catalog->functions(), &FunctionDefinition::name);
        if (!rules().has_remote_calls || name.string().starts_with('@')) {
            report_.error(Code::validation_failed, where, message);
            // The agent hears of what is wrong within it in the same turn.
            compile_args(open_arguments());
            return {};
        }
        report_.violation(where, message + " The agent is asked to run it.");
    } else if (function->allowed_callers == Callers::agent_only && nesting_.caller != Caller::agent) {
        report_.error(Code::validation_failed, where,
                      "Only the agent may call " + quote(name.string()) +
                          ", by callRendererFunction. It cannot be in a binding, a check or an action.");
        return {};
    } else {
        check_callee(*function, call, where);
    }
    ObjectOf compiled = compile_args(function != nullptr ? function->parameters : open_arguments());
    if (function != nullptr && function->interpolates && args["value"].is_string()) {
        const JsonPath in_args = fields.at("args");
        return compile_format_string(args["value"].string(), std::move(catalog), {in_args, "value"});
    }
    return {Call{name, std::move(catalog), function, std::move(compiled)}};
}

Expr ExpressionCompiler::compile_format_string(std::string_view text, CatalogPointer catalog, const JsonPath& where) {
    constexpr std::size_t most_official_units = 10'000;
    constexpr std::size_t most_official_parts = 1000;
    const Result<Value> parts = parse_format_string(text, context_.options.limits);
    if (!parts) {
        report_.error(parts.error(), where);
        return {Literal{text}};
    }
    if (report_.is_strict() && (utf16_length(text) > most_official_units || parts->size() > most_official_parts)) {
        report_.error(Code::expression_error, where,
                      "Other renderers refuse a format string of over 10,000 characters or 1,000 parts. Split it.");
    }
    // A pointer cannot reach into a string, so whatever is wrong with a part is reported for the whole.
    Report inner(report_.strictness(), context_.options.limits);
    ExpressionCompiler compiler(context_, inner);
    compiler.nesting_ = {nesting_.caller, nesting_.call_depth + 1, std::move(catalog)};
    static const Property part = any("");
    Concatenation result;
    for (const Value& value : parts->items()) result.parts.push_back(compiler.compile(part, value, where));
    for (Diagnostic& problem : inner.take()) {
        problem.path = where.pointer();
        report_.add(std::move(problem));
    }
    return {std::move(result)};
}

std::vector<Check> ExpressionCompiler::compile_checks(const Value& checks, const JsonPath& where) {
    static const Property condition_type = boolean("condition");
    static const Property message_type = string("message").literal();
    if (!checks.is_array()) {
        report_.error(Code::validation_failed, where, "'checks' must be an array, not " + describe(checks) + ".");
    }
    std::vector<Check> compiled;
    for (std::size_t i = 0; checks.is_array() && i < checks.size(); ++i) {
        const JsonPath at(where, i);
        Value rule = checks[i];
        if (rule["call"].is_defined() || rule["@call"].is_defined()) {
            report_.violation(at, R"(A check wraps its call: {"condition": {…}, "message": …}.)");
            Value call = rule;
            call.set("message", Value());
            rule = Value::object({{"condition", call}, {"message", rule["message"]}});
        }
        ObjectReader fields(rule, at, report_);
        const Value& condition = fields.required("condition");
        const Value& message = rules().has_validation_results ? fields.optional("message") : fields.expected("message");
        fields.reject_others();
        if (!fields.is_sound()) continue;
        if (rules().has_validation_results && condition.is_boolean()) {
            report_.violation(fields.at("condition"), "'condition' must be a binding or a call.");
        }
        Check check{compile(condition_type, condition, fields.at("condition")), {}};
        if (message.is_defined()) check.message = compile(message_type, message, fields.at("message"));
        compiled.push_back(std::move(check));
    }
    return compiled;
}

Expr ExpressionCompiler::compile_event(const Value& event, const JsonPath& where) {
    static const Property shape = record("event", {string("name").literal().required(),
                                                   string("userMessage").since(Dialect::v1_0_candidate),
                                                   {.name = "context", .type = Type::object, .is_open = true}});
    if (!event.is_object()) {
        report_.error(Code::validation_failed, where, R"(An event is an object: {"name": …, "context": {…}}.)");
        return {};
    }
    const JsonPath context(where, "context");
    for (const auto& [key, value] : event["context"].members()) {
        const JsonPath at(context, key.string());
        if (value.is_null()) report_.violation(at, "A context value cannot be null; it is sent all the same.");
        check_data_object(value, at);
    }
    ObjectOf members = compile_members(shape, event, where, "event");
    return event["name"].is_nothing() ? Expr{} : Expr{std::move(members)};
}

Expr ExpressionCompiler::compile_action(const Value& action, const JsonPath& where) {
    ++action_count_;
    auto compiled = std::make_shared<CompiledAction>();
    ObjectReader fields(action, where, report_);
    if (action["event"].is_defined()) {
        compiled->expression = compile_event(fields.required("event"), fields.at("event"));
        fields.reject_others();
    } else if (action["functionCall"].is_defined()) {
        const Value& call = fields.required("functionCall", Kind::object);
        const JsonPath at = fields.at("functionCall");
        if (call.is_object() &&
            !reads(context_.dialect, call["@call"].is_defined() ? reserved_spelling : plain_spelling)) {
            report_.violation(at, "Name the function by " + quote(spelling_of(context_.dialect).call_key) + ".");
        }
        if (call.is_object()) *compiled = {CompiledAction::Kind::call, compile_call(call, at)};
        fields.reject_others();
    } else if (action["name"].is_string()) {
        report_.violation(where, R"(An action wraps its event: {"event": {"name": …}}.)");
        compiled->expression = compile_event(action, where);
    } else {
        report_.error(Code::validation_failed, where,
                      where.name() + R"( must be {"event": {"name": …}} or {"functionCall": {…}}.)");
    }
    if (compiled->expression.as<Literal>() != nullptr) return {};
    return {Literal{Value::handle(std::move(compiled))}};
}

}  // namespace ima2ui::detail
