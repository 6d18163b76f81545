#include "src/transport/model/completion.hpp"

#include <algorithm>
#include <map>

#include "protocol/base/characters.hpp"
#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"
#include "src/transport/curl_request.hpp"

namespace ima2ui::transport {
namespace {

using Trouble = Completion::Trouble;

/// Servers agree on no code for these, so their words are all there is to go by.
Trouble trouble_of(long status, std::string_view body) {
    const std::string words = detail::lowered(body);
    const auto says = [&](std::initializer_list<std::string_view> phrases) {
        return std::ranges::any_of(phrases,
                                   [&](std::string_view phrase) { return words.find(phrase) != detail::npos; });
    };
    if (says({"insufficient_quota"}) || status == 401 || status == 403) return Trouble::other;
    if (status == 413 || says({"context_length", "context length", "context size", "context_size", "context window",
                               "prompt is too long", "maximum number of tokens allowed"}))
        return Trouble::context_too_long;
    if (says({"max_completion_tokens"}) && says({"unsupported", "not supported"})) return Trouble::max_tokens_refused;
    if (says({"support tool", "tools param", "tool choice requires", "tools is not", "tools are not", "tool use is not",
              "tool calling is not", "'tools'", "parameter: tools", "argument supplied: tools"}))
        return Trouble::tools_refused;
    // A completion changes nothing, so it can be asked for again.
    const bool passes =
        status == 408 || status == 429 || status >= 500 || says({"overloaded", "rate_limit", "server_error"});
    return passes ? Trouble::passing : Trouble::other;
}

class ChunkReader {
public:
    ChunkReader(Completion& completion, Link& link, const std::function<void(std::string_view)>& on_text)
        : completion_(completion), link_(link), on_text_(on_text) {}

    void read(const Value& chunk) {
        if (chunk["usage"].is_object()) completion_.usage = chunk["usage"];
        const Value& choice = chunk["choices"][0];
        for (const Value* error : {&chunk["error"], &choice["error"]}) {
            if (error->is_object() || error->is_string()) read_error(*error);
        }
        if (choice["index"].number() > 0) return;
        const Value& delta = choice[choice["delta"].is_object() ? "delta" : "message"];
        for (const char* key : {"reasoning_content", "reasoning"}) {
            if (delta[key].string().empty()) continue;
            completion_.reasoning_key = key;
            add_reasoning(delta[key].string());
            break;
        }
        read_content(delta["content"]);
        grow(completion_.refusal, delta["refusal"].string());
        for (const Value& call : delta["tool_calls"].items()) read_call(call);
        if (!choice["finish_reason"].string().empty()) completion_.finish_reason = choice["finish_reason"].string();
        if (choice["message"].is_object() && completion_.finish_reason.empty()) completion_.finish_reason = "stop";
    }

    bool is_too_long() const { return bytes_ > link_.limits().message_bytes; }

private:
    void grow(std::string& text, std::string_view more) {
        bytes_ += more.size();
        text += more;
    }

    void read_error(const Value& error) {
        const std::string words = (error.is_object() ? error["message"] : error).text();
        // LM Studio says so of a path without it.
        const char* hint = words.starts_with("Unexpected endpoint") ? " The URL usually ends in /v1." : "";
        completion_.failure = {Failure::Kind::permanent, "The model failed: " + detail::abridged(words, 300) + hint};
        completion_.trouble =
            trouble_of(static_cast<long>(std::clamp(error["code"].number(), 0.0, 999.0)), error.json());
    }

    /// Some servers send it as a list, in which the reasoning has items of its own.
    void read_content(const Value& content) {
        add_text(content.string());
        for (const Value& item : content.items()) {
            if (item["type"] == "text" || item.is_string())
                add_text(item.is_string() ? item.string() : item["text"].string());
            add_reasoning(item["thinking"].string());
            for (const Value& thought : item["thinking"].items()) add_reasoning(thought["text"].string());
            grow(completion_.refusal, item["refusal"].string());
        }
    }

    void add_reasoning(std::string_view words) {
        if (words.empty()) return;
        grow(completion_.reasoning, words);
        link_.receive_reasoning(std::string(words));
    }

    void add_text(std::string_view words) {
        if (words.empty()) return;
        grow(completion_.text, words);
        show_inline_reasoning();
        on_text_(words);
    }

    /// The reply's reader drops what is within `<think>`. This only shows it.
    void show_inline_reasoning() {
        constexpr std::string_view opening = "<think>";
        constexpr std::string_view closing = "</think>";
        const std::string_view text = completion_.text;
        if (shown_ == 0) {
            const std::size_t start = std::min(text.find_first_not_of(" \n"), text.size());
            if (text.size() - start < opening.size()) return;
            shown_ = text.substr(start).starts_with(opening) ? start + opening.size() : detail::npos;
        }
        if (shown_ == detail::npos) return;
        const std::size_t close = text.find(closing, shown_);
        std::size_t end = close;
        // The closing tag may have begun.
        if (close == detail::npos)
            end = text.find('<', std::max(shown_, text.size() - std::min(text.size(), closing.size())));
        end = std::min(end, text.size());
        if (end > shown_) link_.receive_reasoning(std::string(text.substr(shown_, end - shown_)));
        shown_ = close != detail::npos ? detail::npos : end;
    }

    /// Its pieces are joined by `index`. Gemini has none, and others give each call the same, so a new id counts too.
    void read_call(const Value& piece) {
        std::vector<Completion::ToolCall>& calls = completion_.calls;
        const Value& function = piece["function"];
        auto place = places_.find(piece["index"].json());
        const auto is_another = [&](const Completion::ToolCall& open) {
            if (!piece["id"].string().empty())
                return !open.fields["id"].string().empty() && open.fields["id"] != piece["id"];
            return !piece["index"].is_number() && !function["name"].string().empty();
        };
        if (place == places_.end() || is_another(calls[place->second])) {
            place = places_.insert_or_assign(piece["index"].json(), calls.size()).first;
            calls.emplace_back();
            bytes_ += sizeof(Completion::ToolCall);
        }
        Completion::ToolCall& call = calls[place->second];
        for (const auto& [key, member] : piece.members()) {
            if (key != "index" && key != "function" && !member.is_null() && member != "") call.fields.set(key, member);
        }
        if (!function["name"].string().empty()) call.fields.edit("function").set("name", function["name"]);
        grow(call.arguments, function["arguments"].text());
    }

    Completion& completion_;
    Link& link_;
    const std::function<void(std::string_view)>& on_text_;
    std::map<std::string, std::size_t> places_;
    std::size_t bytes_ = 0;
    /// How much of the text has been shown as reasoning; npos once no more will be.
    std::size_t shown_ = 0;
};

}  // namespace

Completion read_completion(std::span<const Value> chunks, Link& link,
                           const std::function<void(std::string_view)>& on_text) {
    Completion completion;
    ChunkReader reader(completion, link, on_text);
    for (const Value& chunk : chunks) reader.read(chunk);
    return completion;
}

Completion complete(const Endpoint& endpoint, const Value& body, Link& link,
                    const std::function<void(std::string_view)>& on_text) {
    Completion completion;
    ChunkReader reader(completion, link, on_text);
    CurlRequest request(endpoint, {}, body);
    request.is_done = [&] { return reader.is_too_long(); };
    std::optional<Failure> failure = request.perform_json(link, [&](const Value& chunk) { reader.read(chunk); });
    if (completion.failure) return completion;
    if (reader.is_too_long()) {
        const Error error =
            detail::limit_error("The model's answer is too long", "message_bytes", link.limits().message_bytes);
        failure = {Failure::Kind::uncertain, error.message};
        completion.trouble = Trouble::other;
    } else if (failure && request.status() >= 300) {
        completion.trouble = trouble_of(request.status(), request.refusal_body());
        if (const auto wait = detail::parse_number(request.header("retry-after-ms")))
            failure->retry_after = *wait / 1000;
    } else if (failure) {
        completion.trouble = failure->kind == Failure::Kind::temporary ? Trouble::unreachable : Trouble::other;
    } else if (completion.finish_reason == "error") {
        failure = {Failure::Kind::uncertain, "The model's answer ends with an error."};
        completion.trouble = Trouble::passing;
    } else if (completion.finish_reason.empty() && !request.has_read_done()) {
        failure = {Failure::Kind::uncertain,
                   "The model's answer breaks off: it ends with no finish_reason and no [DONE]."};
        completion.trouble = Trouble::other;
    }
    completion.failure = std::move(failure);
    return completion;
}

}  // namespace ima2ui::transport
