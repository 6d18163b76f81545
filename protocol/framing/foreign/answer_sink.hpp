#pragma once

#include "protocol/framing/reply_setup.hpp"

namespace ima2ui::detail {

inline constexpr const char* empty_answer = "The agent's answer is empty.";

/// Takes what the reader of another protocol finds in an agent's answer.
class AnswerSink {
public:
    virtual ~AnswerSink() = default;

    /// The next words of one of the agent's texts, which may hold blocks. Several texts may be open at once.
    virtual void speak(const std::string& text_id, std::string_view words) = 0;
    virtual void end_speech(const std::string& text_id) = 0;
    /// A whole text that holds messages.
    virtual void take_document(std::string_view text) = 0;
    virtual void take_message(const Value& message) = 0;
    /// From here, a `createSurface` replaces a surface of the same id, unless it only repeats one since this call.
    virtual void start_over() = 0;
    virtual void report(Diagnostic problem) = 0;
    /// Names what is not understood, unless it has been named before.
    virtual void skip(const std::string& what) = 0;

    /// The dialect that a surface will have once all so far is applied. Nothing if it will not exist.
    virtual std::optional<Dialect> dialect_of(std::string_view surface_id) const = 0;
    virtual const ReplySetup& setup() const = 0;

    /// For the host alone: the agent knows of it already, or cannot mend it.
    void tell_host(Severity severity, std::string message);
    /// An error of that kind, in the agent's own words.
    void fail(const std::string& what, std::string_view cause);
    void speak_whole(std::string_view words);
    void delete_surface(std::string_view surface_id);
    /// Parses JSON that came in a string, and tells of an integer that is rounded.
    Result<Value> parse(std::string_view text);
};

/// What a tool's arguments or its result hold, however they are wrapped or quoted.
struct ToolPayload {
    Value messages = Value::array();
    /// Texts that are no JSON and yet hold messages or blocks.
    std::vector<Value> documents{};

    static ToolPayload of(const Value& value, AnswerSink& sink);
    /// Without what is in strings, for a place where frameworks keep copies of earlier answers.
    static ToolPayload of_unquoted(const Value& value);
    bool empty() const { return messages.size() == 0 && documents.empty(); }
    void hand_to(AnswerSink& sink) const;
};

}  // namespace ima2ui::detail
