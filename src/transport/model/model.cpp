// The turns of a conversation with a model: ask, run what it calls, tell it the results, and ask again.

#include <ima2ui/json.hpp>
#include <ima2ui/model_transport.hpp>

#include <algorithm>
#include <chrono>
#include <future>
#include <set>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/definition/spelling.hpp"
#include "src/transport/brief_link.hpp"
#include "src/transport/endpoint_transport.hpp"
#include "src/transport/model/completion.hpp"
#include "src/transport/model/history.hpp"
#include "src/transport/model/tools.hpp"

namespace ima2ui::transport {
namespace {

using Kind = Failure::Kind;
using Trouble = Completion::Trouble;

constexpr std::size_t bytes_per_token = 3;
constexpr std::string_view not_made = "This call was not made.";

Endpoint completions_at(Endpoint endpoint) {
    std::string& url = endpoint.url;
    const std::size_t query = std::min(url.find('?'), url.size());
    if (const std::string_view path = std::string_view(url).substr(0, query); !path.ends_with("/chat/completions"))
        url.insert(query, path.ends_with('/') ? "chat/completions" : "/chat/completions");
    return endpoint;
}

/// A `</think>` within a string is text.
std::string without_reasoning(std::string_view text) {
    constexpr std::string_view closing = "</think>";
    bool is_quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\\')
            ++at;
        else if (text[at] == '"' || text[at] == '\n')
            is_quoted = text[at] == '"' && !is_quoted;
        else if (text.substr(at).starts_with(closing) && (!is_quoted || detail::trimmed(text).starts_with("<think>")))
            return std::string(detail::trimmed(text.substr(at + closing.size())));
    }
    return std::string(detail::trimmed(text));
}

ModelRequest::Outcome outcome_of(const Completion& completion) {
    using Outcome = ModelRequest::Outcome;
    if (completion.failure) return Outcome::failed;
    if (completion.finish_reason == "length") return Outcome::cut_off;
    const bool is_empty = without_reasoning(completion.text).empty() && completion.calls.empty();
    return is_empty || !completion.refusal.empty() || completion.finish_reason == "content_filter" ? Outcome::no_answer
                                                                                                   : Outcome::accepted;
}

std::string error_for_model(std::string_view why) { return Value::object({{"error", why}}).json(); }

/// Undefined is a call that was stopped.
std::string result_for_model(const Value& response) {
    if (!response.is_defined()) return error_for_model("The user stopped the turn. Look whether this call was made.");
    const Value& body = response[response["error"].is_object() ? "error" : "rendererFunctionResponse"];
    const Value& error = response["error"].is_object() ? body : body["error"];
    if (error.is_object()) return error_for_model(error["message"].string());
    return body["value"].is_nothing() ? "Done." : body["value"].text();
}

/// Those past the results that are given have not been made.
std::string results_in_text(const std::vector<Value>& calls, const std::vector<std::string>& results) {
    std::string text = "The results of your calls:";
    for (std::size_t i = 0; i < calls.size(); ++i) {
        const Value& call = calls[i]["callRendererFunction"]["callFunction"];
        text += "\n" + detail::function_of(call).text() + " " + call["args"].text() + ": " +
                (i < results.size() ? results[i] : error_for_model(not_made));
    }
    return text;
}

class Model final : public EndpointTransport {
public:
    Model(Endpoint endpoint, agent::Processor processor, ModelOptions options)
        : EndpointTransport(completions_at(std::move(endpoint))),
          processor_(std::move(processor)),
          record_(processor_.create_state()),
          options_(std::move(options)),
          tools_(processor_.catalogs()),
          calls_(options_.constraint == Constraint::none ? options_.calls : agent::DirectCalls::in_text),
          budget_{options_.history_tokens * bytes_per_token} {}

    std::optional<Failure> listen(Link& /*link*/) override { return std::nullopt; }

    bool restore(const Value& memory, std::string_view surfaces) override {
        history_.restore(memory);
        budget_ = {options_.history_tokens * bytes_per_token};
        complaints_.clear();
        created_.clear();
        is_turn_kept_ = history_.has_turn();
        record_ = processor_.create_state();
        // Without them the model can still create its surfaces anew.
        if (!surfaces.empty()) std::ignore = record_.restore(surfaces);
        return true;
    }

    std::optional<Failure> send(const Outgoing& outgoing, Link& link) override {
        const Value& message = outgoing.messages[0];
        // The renderer's errors go with the next turn, since a turn of their own would cost a call to the model.
        if (outgoing.is_complaint) {
            if (complaints_.size() < longest_complaints)
                complaints_ += "The renderer reported: " + outgoing.messages.json() + "\n";
            return std::nullopt;
        }
        // A turn waits for the results of its calls, so this one is of a turn that has ended.
        if (message["rendererFunctionResponse"].is_object() || message["error"].is_object()) return std::nullopt;
        if (answer_call(message, link)) return std::nullopt;
        // A surface's call is nobody's wish, and the model's answer to it may cause the next.
        if (!message["callAgentFunction"].is_object()) requests_ = 0;

        const bool is_retry = outgoing.is_retry && is_turn_kept_;
        is_retry ? take_back_answer(link)
                 : history_.begin_turn(complaints_ + words_for(outgoing), outgoing.context.pictures);
        created_.clear();
        has_changed_surfaces_ = false;
        const ModelHistory untrimmed = history_;
        const Budget budget = budget_;
        std::optional<Failure> failure = take_turn(link);
        // Words that the model has never answered would fail, or be answered, with every later turn.
        is_turn_kept_ = !failure || history_.has_answer();
        // Leaving out earlier turns has not helped.
        if (failure) budget_ = budget;
        if (!is_turn_kept_) {
            history_ = untrimmed;
            history_.drop_turn();
        }
        if (failure && is_turn_kept_) failure->kind = Kind::uncertain;
        link.keep(history_.save());
        if (!failure || failure->kind == Kind::temporary) return failure;
        if (!link.is_stopped()) link.report_loss(failure->message);
        return std::nullopt;
    }

private:
    static constexpr std::size_t longest_complaints = 8192;

    /// Of the history.
    struct Budget {
        std::size_t bytes = 0;
        bool has_warned = false;
    };
    struct Answer {
        Completion completion;
        /// The calls in its text. A rejected answer has none.
        std::vector<Value> calls{};
        std::optional<agent::Rejection> rejection{};
    };

    std::optional<Failure> take_turn(Link& link) {
        for (std::size_t repairs = 0; !link.is_stopped();) {
            if (++requests_ > options_.requests) {
                const Error cap =
                    detail::limit_error("The model keeps calling, and is stopped", "requests", options_.requests);
                return Failure{Kind::permanent, cap.message};
            }
            link.keep(history_.save());
            const Answer answer = ask_until_heard(link);
            const Completion& completion = answer.completion;
            // The calls of an answer that was cut off or filtered may not be as the model meant them.
            const bool has_calls = outcome_of(completion) == ModelRequest::Outcome::accepted &&
                                   (!completion.calls.empty() || !answer.calls.empty());
            remember(answer);
            if (completion.failure) return completion.failure;
            complaints_.clear();
            explain_ending(completion, link);
            if (has_calls) run_calls(answer, link);
            if (!answer.rejection && !has_calls) break;
            if (!answer.rejection) continue;

            const std::string cause = answer.rejection->message();
            if (repairs++ == options_.repairs || completion.finish_reason == "length") {
                link.warn("The model's answer was rejected, and it is not asked again. " + cause);
                complaints_ = "Your last block was rejected:\n" + cause + "\n";
                break;
            }
            withdraw(link);
            history_.add("user",
                         "That answer was rejected. None of its calls were made, and the surfaces that it "
                         "created are gone. Send it again, mended:\n" +
                             cause);
        }
        return std::nullopt;
    }

    /// Asks again where the server has said what to change, or may do better later.
    Answer ask_until_heard(Link& link) {
        for (std::size_t retries = 0;;) {
            if (history_.trim_to(budget_.bytes) && !std::exchange(budget_.has_warned, true))
                link.warn(
                    "The conversation is longer than the model is given, so its start or a long result is left out.");
            Answer answer = ask(link);
            Completion& completion = answer.completion;
            if (!completion.failure || !completion.text.empty() || link.is_stopped()) return answer;
            if (adapt_to(completion.trouble, link)) continue;
            // The connection waits for a server that is not there, as long as nothing of the turn has happened.
            if (completion.trouble == Trouble::unreachable && !history_.has_answer()) return answer;
            completion.failure->kind = Kind::permanent;
            constexpr double longest_wait = 60;
            const double wish = completion.failure->retry_after;
            const bool may_pass = completion.trouble == Trouble::passing || completion.trouble == Trouble::unreachable;
            if (!may_pass || retries == options_.retries || wish > longest_wait) return answer;
            if (retries == 0) link.warn(completion.failure->message + " Trying again.");
            if (!wait_unless_stopped(
                    link, wish > 0 ? wish : 0.5 * static_cast<double>(1U << std::min<std::size_t>(retries, 6))))
                return answer;
            ++retries;
        }
    }

    /// False if there is nothing to change.
    bool adapt_to(Trouble trouble, Link& link) {
        if (trouble == Trouble::max_tokens_refused && options_.max_tokens)
            return std::exchange(max_tokens_key_, "max_completion_tokens") == "max_tokens";
        if (trouble == Trouble::tools_refused && calls_ == agent::DirectCalls::as_tools && tools_.list().is_defined()) {
            link.warn("The server refuses tools for this model, so it is asked to write its calls as text.");
            calls_ = agent::DirectCalls::in_text;
            system_.clear();
            return true;
        }
        if (trouble != Trouble::context_too_long) return false;
        const std::size_t half = history_.bytes() / 2;
        if (!history_.trim_to(half)) return false;
        // One long request says nothing of what the next may be, so the budget goes no lower than what is left.
        budget_.bytes = std::max(half, history_.bytes());
        if (!std::exchange(budget_.has_warned, true))
            link.warn("The conversation is longer than the model can take, so its start or a long result is left out.");
        return true;
    }

    Answer ask(Link& link) {
        agent::ResponseStream stream =
            processor_.open_stream({.state = record_, .wrapped = options_.constraint != Constraint::json_schema});
        Answer answer;
        answer.completion = complete(endpoint(), request_body(), link,
                                     [&](std::string_view text) { hand_on(stream.feed(text), answer, link); });
        hand_on(stream.close(), answer, link);
        const Completion& completion = answer.completion;
        if (!completion.refusal.empty()) link.receive_prose(completion.refusal);
        for (const Diagnostic& warning : stream.warnings()) link.warn(warning.message);
        link.end_text();
        if (answer.rejection) answer.calls.clear();
        if (options_.on_request) {
            using Outcome = ModelRequest::Outcome;
            const Outcome outcome = outcome_of(completion);
            options_.on_request({outcome == Outcome::accepted && answer.rejection ? Outcome::rejected : outcome,
                                 completion.usage["prompt_tokens"].uint64().value_or(0),
                                 completion.usage["completion_tokens"].uint64().value_or(0), completion.text});
        }
        return answer;
    }

    Value request_body() {
        const bool is_object = options_.constraint == Constraint::json_schema;
        if (system_.empty()) {
            system_ = (options_.instructions.empty() ? "" : options_.instructions + "\n\n") +
                      processor_.prompt({calls_, is_object ? agent::ReplyForm::object : agent::ReplyForm::blocks});
        }
        Value body = Value::object({{"model", options_.name},
                                    {"messages", history_.messages(system_ + note_on_lost_turns(), calls_)},
                                    {"stream", true},
                                    {"tools", calls_ == agent::DirectCalls::as_tools ? tools_.list() : Value()},
                                    {"temperature", options_.temperature ? Value(*options_.temperature) : Value()},
                                    {max_tokens_key_, options_.max_tokens ? Value(*options_.max_tokens) : Value()}});
        if (options_.on_request) body.edit("stream_options").set("include_usage", true);
        if (options_.constraint == Constraint::grammar) body.set("grammar", processor_.grammar({record_}));
        if (is_object) {
            const Value schema = Value::object({{"name", "a2ui_reply"}, {"schema", processor_.reply_schema()}});
            body.set("response_format", Value::object({{"type", "json_schema"}, {"json_schema", schema}}));
        }
        for (const auto& [key, member] : options_.extra.members()) body.set(key, member.is_null() ? Value() : member);
        return body;
    }

    std::string note_on_lost_turns() const {
        if (!history_.has_lost_turns()) return {};
        std::string ids;
        const std::span<const Surface> surfaces = record_.state().surfaces;
        for (const Surface& surface : surfaces.last(std::min<std::size_t>(surfaces.size(), 20)))
            ids += " " + detail::quote(surface.id);
        return "\n\nThe start of the conversation is left out." + (ids.empty() ? "" : " These surfaces exist:" + ids);
    }

    void hand_on(const std::vector<agent::Part>& parts, Answer& answer, Link& link) {
        for (const agent::Part& part : parts) {
            if (const auto* words = std::get_if<agent::Text>(&part)) link.receive_prose(words->text);
            if (const auto* rejection = std::get_if<agent::Rejection>(&part)) answer.rejection = *rejection;
            const auto* messages = std::get_if<agent::Messages>(&part);
            if (messages == nullptr) continue;
            if (messages->retracts_earlier_parts) {
                link.retract_reply();
                std::erase_if(created_, [&](const Value& id) { return record_.state().find(id.string()) == nullptr; });
                answer.rejection.reset();
                continue;
            }
            for (const Value& message : messages->list.items()) {
                if (message["createSurface"].is_object()) created_.push_back(message["createSurface"]["surfaceId"]);
                if (message["callRendererFunction"].is_object()) {
                    answer.calls.push_back(message);
                } else {
                    for (const auto& [kind, body] : message.members())
                        has_changed_surfaces_ =
                            has_changed_surfaces_ ||
                            (body.is_object() && std::ranges::count(created_, body["surfaceId"]) == 0);
                    link.receive_reply_messages(message);
                }
            }
        }
    }

    /// Adds the answer to the history. Each of its calls gets a result at once, so that the history is always whole.
    void remember(const Answer& answer) {
        const Completion& completion = answer.completion;
        const std::string text = without_reasoning(completion.text) + completion.refusal;
        Value message = Value::object({{"role", "assistant"}, {"content", text}});
        std::set<std::string> ids;
        for (const Completion::ToolCall& call :
             completion.failure ? std::span<const Completion::ToolCall>() : completion.calls) {
            Value fields = call.fields;
            // Some servers give no ids, or one to all. Mistral's take only nine letters and digits.
            if (fields["id"].string().empty() || !ids.insert(fields["id"].text()).second)
                fields.set("id", "call" + std::to_string(10'000 + ++made_up_ids_ % 90'000));
            fields.set("type", "function");
            fields.edit("function").set("name", call.fields["function"]["name"].text());
            // A server parses these again, and would refuse the history ever after.
            const Result<Value> arguments = parse_json(call.arguments);
            fields.edit("function").set("arguments", arguments && arguments->is_object() ? call.arguments : "{}");
            message.edit("tool_calls").push(std::move(fields));
        }
        last_calls_ = message["tool_calls"];
        // Some servers refuse a history with an empty answer.
        if (text.empty() && !last_calls_.is_defined()) return;
        if (text.empty()) message.set("content", nullptr);
        if (last_calls_.is_defined() && !completion.reasoning_key.empty())
            message.set(completion.reasoning_key, completion.reasoning);
        history_.add(std::move(message));
        for (const Value& call : last_calls_.items()) history_.set_result(call["id"], error_for_model(not_made));
        if (!answer.calls.empty()) history_.add("user", results_in_text(answer.calls, {}));
    }

    static void explain_ending(const Completion& completion, Link& link) {
        const bool is_empty = without_reasoning(completion.text).empty() && completion.calls.empty();
        if (!completion.refusal.empty()) return link.warn("The model has refused to answer.");
        if (completion.finish_reason == "content_filter")
            return link.warn("The server's content filter has stopped the answer.");
        if (completion.finish_reason == "length") {
            return link.warn(is_empty ? "The model has spent its limit of tokens on reasoning, and has not answered."
                                      : "The model's answer reached its limit of tokens.");
        }
        if (is_empty) link.warn("The model's answer is empty.");
    }

    /// One after the other, since a later call may count on what an earlier one has changed.
    void run_calls(const Answer& answer, Link& link) {
        // The model could not be told of their results, or will send them again.
        if (answer.rejection || requests_ == options_.requests) return;
        created_.clear();
        for (std::size_t i = 0; i < last_calls_.size() && !link.is_stopped(); ++i) {
            const Value& id = last_calls_[i]["id"];
            const Result<Value> message = tools_.message_for(id.text(), last_calls_[i]["function"]["name"].text(),
                                                             answer.completion.calls[i].arguments);
            if (!message) link.warn("The model's call is refused. " + message.error().message);
            history_.set_result(id, message ? result_for_model({}) : error_for_model(message.error().message));
            history_.settle();
            link.keep(history_.save());
            if (message) history_.set_result(id, result_for_model(link.call(*message)));
        }
        std::vector<std::string> results;
        for (std::size_t i = 0; i < answer.calls.size() && !link.is_stopped(); ++i) {
            results.push_back(result_for_model({}));
            history_.replace_last(results_in_text(answer.calls, results));
            history_.settle();
            link.keep(history_.save());
            results.back() = result_for_model(link.call(answer.calls[i]));
            history_.replace_last(results_in_text(answer.calls, results));
        }
    }

    /// False unless it is a call to one of the agent's functions, of which the model need not hear.
    bool answer_call(const Value& message, Link& link) const {
        const auto promise = std::make_shared<std::promise<Value>>();
        std::future<Value> response = promise->get_future();
        if (!processor_.answer(message, [promise](const Value& given) { promise->set_value(given); })) return false;
        // After that the renderer has given up, and the user's next words should not wait any longer.
        const BriefLink patience(ClientOptions().call_timeout_seconds, &link);
        while (response.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
            if (patience.is_stopped()) return true;
        }
        const Value answer = response.get();
        if (answer["agentFunctionResponse"]["error"]["code"] == name_of(Code::unknown_function)) return false;
        link.receive_messages(answer);
        return true;
    }

    static std::string words_for(const Outgoing& outgoing) {
        std::string words = outgoing.text;
        if (outgoing.messages.size() > 0) words = "The renderer sent: " + outgoing.messages[0].json();
        for (const char* key : {"a2uiClientDataModel", "a2uiRendererDataModel"}) {
            if (outgoing.metadata[key].is_defined())
                words += "\nThe surfaces' data is now: " + outgoing.metadata[key]["surfaces"].json();
        }
        return outgoing.context.text.empty() ? words : words + "\n\nFrom the application: " + outgoing.context.text;
    }

    void take_back_answer(Link& link) {
        history_.drop_answer();
        withdraw(link);
        if (has_changed_surfaces_)
            history_.add("user",
                         "Answer again. Your last answer is left out here, but its changes to older surfaces stay.");
    }

    /// Deletes the surfaces of the last answer, so that the model can create them again.
    void withdraw(Link& link) {
        for (const Value& id : std::exchange(created_, {})) {
            const Surface* surface = record_.state().find(id.string());
            if (surface == nullptr) continue;
            const Value removal = Value::object(
                {{"version", name_of(processor_.dialect())}, {"deleteSurface", Value::object({{"surfaceId", id}})}});
            processor_.parse("<a2ui-json>[" + removal.json() + "]</a2ui-json>", {.state = record_});
            link.receive_messages(removal);
        }
    }

    const agent::Processor processor_;
    agent::RendererState record_;
    const ModelOptions options_;
    const ModelTools tools_;
    ModelHistory history_;
    /// What the model is told at the start of the next turn.
    std::string complaints_;
    std::size_t made_up_ids_ = 0;

    // What the server has turned out to take:
    agent::DirectCalls calls_;
    std::string system_;
    Budget budget_;
    std::string_view max_tokens_key_ = "max_tokens";

    // Of the turn:
    std::size_t requests_ = 0;
    /// The ids of the surfaces that have been created since the last calls were made.
    std::vector<Value> created_;
    /// Those of the last answer, as the history has them.
    Value last_calls_;
    bool has_changed_surfaces_ = false;
    bool is_turn_kept_ = false;
};

}  // namespace

std::unique_ptr<Transport> model(Endpoint endpoint, agent::Processor processor, ModelOptions options) {
    return std::make_unique<Model>(std::move(endpoint), std::move(processor), std::move(options));
}

}  // namespace ima2ui::transport
