// A conversation with a model, by streamed chat completions.

#include <ima2ui/model_transport.hpp>

#include <chrono>
#include <future>

#include "protocol/base/report.hpp"
#include "src/transport/curl_request.hpp"
#include "src/transport/endpoint_transport.hpp"

namespace ima2ui::transport {
namespace {

using Kind = Failure::Kind;

/// Some servers send the content as a list, in which the reasoning has items of its own.
std::string answer_in(const Value& content) {
    std::string text(content.string());
    for (const Value& item : content.items()) text += item["type"] == "text" ? item["text"].string() : "";
    return text;
}

class Model final : public Transport {
public:
    Model(Endpoint endpoint, agent::Processor processor, ModelOptions options)
        : endpoint_(std::move(endpoint)),
          processor_(std::move(processor)),
          record_(processor_.create_state()),
          options_(std::move(options)) {
        std::string& url = endpoint_.url;
        const std::size_t query = std::min(url.find('?'), url.size());
        if (const std::string_view path = std::string_view(url).substr(0, query); !path.ends_with("/chat/completions"))
            url.insert(query, path.ends_with('/') ? "chat/completions" : "/chat/completions");
        add_turn("system", (options_.instructions.empty() ? "" : options_.instructions + "\n\n") + processor_.prompt());
    }

    std::string address() const override { return address_of(endpoint_); }
    std::vector<std::string> secrets() const override { return secrets_of(endpoint_); }

    std::optional<Failure> listen(Link& /*link*/) override { return std::nullopt; }

    std::optional<Failure> send(const Outgoing& outgoing, Link& link) override {
        // The renderer's errors go with the next turn, since a turn of their own would cost a call to the model.
        if (outgoing.is_complaint) {
            if (complaints_.size() < longest_complaints)
                complaints_ += "The renderer reported: " + outgoing.messages.json() + "\n";
            return std::nullopt;
        }
        if (answer_call(outgoing.messages[0], link)) return std::nullopt;
        const Value earlier = history_;
        add_turn("user", complaints_ + words_for(outgoing));
        for (std::size_t repairs = 0;; ++repairs) {
            Answer answer;
            std::optional<Failure> failure = ask(answer, link);
            if (failure && repairs == 0 && answer.text.empty()) {
                history_ = earlier;
                return failure;
            }
            complaints_.clear();
            add_turn("assistant", answer.text);
            if (failure) return Failure{Kind::uncertain, failure->message};
            if (!answer.rejection) return std::nullopt;
            const std::string cause = answer.rejection->message();
            if (repairs == options_.repairs) {
                link.warn("The model's answer was rejected, and it is not asked again. " + cause);
                complaints_ = "Your last block was rejected:\n" + cause + "\n";
                return std::nullopt;
            }
            link.end_text();
            withdraw(answer.created, link);
            add_turn("user",
                     "That answer was rejected, and the surfaces that it created are gone. Send it again, mended:\n" +
                         cause);
        }
    }

private:
    static constexpr std::size_t longest_complaints = 8192;

    struct Answer {
        std::string text;
        std::vector<Value> created;
        std::optional<agent::Rejection> rejection;
    };

    /// False unless it is a call to one of the agent's functions, of which the model need not hear.
    bool answer_call(const Value& message, Link& link) const {
        const auto promise = std::make_shared<std::promise<Value>>();
        std::future<Value> response = promise->get_future();
        if (!processor_.answer(message, [promise](const Value& given) { promise->set_value(given); })) return false;
        // After that the renderer has given up, and the user's next words should not wait any longer.
        const auto deadline =
            std::chrono::steady_clock::now() + std::chrono::duration<double>(ClientOptions().call_timeout_seconds);
        while (response.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
            if (link.is_stopped() || std::chrono::steady_clock::now() > deadline) return true;
        }
        const Value answer = response.get();
        if (answer["agentFunctionResponse"]["error"]["code"] == name_of(Code::unknown_function)) return false;
        link.receive_messages(answer);
        return true;
    }

    void add_turn(std::string_view role, const std::string& content) {
        history_.push(Value::object({{"role", role}, {"content", content}}));
    }

    static std::string words_for(const Outgoing& outgoing) {
        std::string words = outgoing.text;
        if (outgoing.messages.size() > 0) words = "The renderer sent: " + outgoing.messages[0].json();
        for (const char* key : {"a2uiClientDataModel", "a2uiRendererDataModel"}) {
            if (outgoing.metadata[key].is_defined())
                words += "\nThe surfaces' data is now: " + outgoing.metadata[key]["surfaces"].json();
        }
        return words;
    }

    std::optional<Failure> ask(Answer& answer, Link& link) {
        agent::ResponseStream stream = processor_.open_stream({.state = record_});
        const Value body = Value::object({{"model", options_.name}, {"messages", history_}, {"stream", true}});
        std::optional<Failure> refusal;
        bool is_finished = false;
        CurlRequest request(endpoint_, {}, body);
        const auto failure = request.perform_json(link, [&](const Value& chunk) {
            if (chunk["error"].is_object())
                refusal = {Kind::permanent,
                           "The model failed: " + detail::abridged(chunk["error"]["message"].text(), 300)};
            const Value& choice = chunk["choices"][0];
            const std::string text = answer_in(choice[choice["delta"].is_defined() ? "delta" : "message"]["content"]);
            is_finished = is_finished || !choice["finish_reason"].string().empty() || choice["message"].is_object();
            if (choice["finish_reason"] == "length") link.warn("The model's answer reached its limit of tokens.");
            if (answer.text.size() <= link.limits().message_bytes) answer.text += text;
            hand_on(stream.feed(text), answer, link);
        });
        hand_on(stream.close(), answer, link);
        for (const Diagnostic& warning : stream.warnings()) link.warn(warning.message);
        if (failure || refusal) return failure ? failure : refusal;
        if (is_finished || request.has_read_done()) return std::nullopt;
        return Failure{Kind::uncertain, "The model's answer breaks off: it ends with no finish_reason and no [DONE]."};
    }

    static void hand_on(const std::vector<agent::Part>& parts, Answer& answer, Link& link) {
        for (const agent::Part& part : parts) {
            if (const auto* words = std::get_if<agent::Text>(&part)) link.receive_prose(words->text);
            if (const auto* rejection = std::get_if<agent::Rejection>(&part)) answer.rejection = *rejection;
            const auto* messages = std::get_if<agent::Messages>(&part);
            if (messages == nullptr) continue;
            if (messages->retracts_earlier_parts) {
                link.retract_reply();
                answer.created.clear();
                answer.rejection.reset();
                continue;
            }
            for (const Value& message : messages->list.items()) {
                if (message["createSurface"].is_object())
                    answer.created.push_back(message["createSurface"]["surfaceId"]);
            }
            link.receive_reply_messages(messages->list);
        }
    }

    /// Deletes the surfaces of a rejected answer, so that the model can create them again.
    void withdraw(const std::vector<Value>& surface_ids, Link& link) {
        for (const Value& id : surface_ids) {
            const Value removal = Value::object(
                {{"version", name_of(processor_.dialect())}, {"deleteSurface", Value::object({{"surfaceId", id}})}});
            processor_.parse("<a2ui-json>[" + removal.json() + "]</a2ui-json>", {.state = record_});
            link.receive_messages(removal);
        }
    }

    Endpoint endpoint_;
    const agent::Processor processor_;
    const agent::RendererState record_;
    const ModelOptions options_;
    Value history_ = Value::array();
    /// What the model is told at the start of the next turn.
    std::string complaints_;
};

}  // namespace

std::unique_ptr<Transport> model(Endpoint endpoint, agent::Processor processor, ModelOptions options) {
    return std::make_unique<Model>(std::move(endpoint), std::move(processor), std::move(options));
}

}  // namespace ima2ui::transport
