#pragma once

// The agent's side of A2UI: tell a model what it may draw, and turn what it writes into checked messages.

#include <ima2ui/saved_state.hpp>

#include <deque>
#include <filesystem>

namespace ima2ui::agent {

/// How a model writes UI: A2UI's own messages between `<a2ui-json>` tags, or the shorter Express between `<a2ui>`
/// tags. It chooses the prompt. Responses are read in either. With `openui` it writes statements of OpenUI Lang in
/// place of Express, for a renderer that has a `language`.
enum class Format : std::uint8_t { json, express, openui };

/// A catalog as an agent uses it. Any CatalogDefinition converts to one.
struct CatalogConfig {
    CatalogConfig(const CatalogDefinition& catalog) : definition(catalog) {}
    /// These read a catalog's JSON Schema, and take `dialect` and `instructions` from it.
    static Result<CatalogConfig> from_schema(const Value& document, const CatalogDefinition::Overrides& overrides = {});
    static Result<CatalogConfig> from_path(const std::filesystem::path& path,
                                           const CatalogDefinition::Overrides& overrides = {});

    /// Adds a function that runs on the agent: the model may use it as any other, a renderer sends the call, and
    /// `Processor::answer` runs it. Give it a body. If the catalog declares the name, it starts as that declaration.
    FunctionDefinition& agent_function(const std::string& name, std::string description = {});
    /// Sets `components` to these and to what they cannot do without: the types that they must hold or stand in, and
    /// the catalog's column and text.
    CatalogConfig& keep(std::vector<std::string> names);

    CatalogDefinition definition;
    std::deque<FunctionDefinition> agent_functions;
    /// The version to emit. Without it, the newest that both the catalog and the renderer have.
    std::optional<Dialect> dialect;
    /// Advice for the prompt.
    std::string instructions;
    /// All that the model is told of and may use. No list means everything.
    std::optional<std::vector<std::string>> components;
    std::optional<std::vector<std::string>> functions;
    /// The keywords of its document that will not be enforced.
    std::vector<Diagnostic> warnings;
};

/// Words for the user. A stream gives a run of them in pieces, each of whole UTF-8 characters.
struct Text {
    std::string text;
};

/// An array of checked messages, ready for a renderer.
struct Messages {
    Value list;
    /// A stream has met a `</think>` that nothing opened, so all of its earlier parts were the model's reasoning. Drop
    /// them. The list, which may be empty, undoes their messages.
    bool retracts_earlier_parts = false;
};

/// Why a block was not taken.
struct Rejection {
    enum class Cause : std::uint8_t { unreadable, invalid };
    Cause cause = Cause::invalid;
    /// Their lines count from the start of the response. A fault of a whole tree has none.
    std::vector<Diagnostic> issues;

    /// The issues, one a line, for the model to act on.
    std::string message() const;
};

using Part = std::variant<Text, Messages, Rejection>;

/// A response that was parsed whole.
struct Response {
    /// Text and messages, in order. After a rejection: those before the failing block, or the text alone if the
    /// fault lies in a tree, and none of them has been applied.
    std::vector<Part> parts;
    std::optional<Rejection> rejection;
    /// The slips that were mended.
    std::vector<Diagnostic> warnings{};

    explicit operator bool() const { return !rejection; }
};

/// The surfaces that one renderer holds, which decide what a response may refer to. Copies are the same state.
/// `Processor::create_state` gives the agent's record of a renderer that lives elsewhere.
class RendererState {
public:
    /// The renderer itself, which must outlive this. Messages are checked strictly and applied to it, on the thread
    /// that reads the response; it hears nothing of those that are rejected.
    RendererState(Client& client) : client_(&client) {}

    const State& state() const { return client_->state(); }
    /// Sets it to what `save_state` gave, to go on with a conversation. Gives the reason if it cannot.
    std::optional<Error> restore(std::string_view saved) { return restore_state(*client_, saved); }

private:
    friend class Checker;
    explicit RendererState(std::shared_ptr<Client> record) : client_(record.get()), record_(std::move(record)) {}

    Client* client_;
    std::shared_ptr<Client> record_;
};

struct ParseOptions {
    /// Without it the processor's own serves, or else a new and empty one.
    std::optional<RendererState> state{};
    /// False for a response that is one block, with no tags or text around it.
    bool wrapped = true;
};

/// The calls of a response that was stopped, or has failed, are not made.
enum class Ending : std::uint8_t { complete, broken_off };

enum class AfterRejectedBlock : std::uint8_t { stop, go_on };

struct StreamOptions {
    std::optional<RendererState> state{};
    bool wrapped = true;
    AfterRejectedBlock after_rejected_block = AfterRejectedBlock::stop;
    /// The properties whose strings are shown while they are written. Empty makes everything wait until it is whole.
    std::vector<std::string> progressive_keys{"text", "label", "title", "description"};
};

/// How the model calls the functions that an agent may call.
enum class DirectCalls : std::uint8_t {
    /// In its blocks.
    in_text,
    /// As tools of its server, of which the prompt need say nothing.
    as_tools,
};

enum class ReplyForm : std::uint8_t {
    /// Words, with blocks between tags or in a fence.
    blocks,
    /// One JSON object, as `Processor::reply_schema` has it.
    object,
};

struct PromptOptions {
    DirectCalls calls = DirectCalls::in_text;
    ReplyForm form = ReplyForm::blocks;
};

struct GrammarOptions {
    /// What the reply will be applied to. Without it the processor's own serves, or else an empty one. It is read at
    /// once, so ask for a grammar with each request.
    std::optional<RendererState> state{};
};

/// How an agent's framework lists a skill.
struct SkillOptions {
    /// That of its folder too: up to 64 lower-case letters, digits and single hyphens.
    std::string name = "a2ui";
    /// When to use it, in up to 1,024 characters.
    std::string description =
        "Shows the user an interface, such as a form, a list or a card. Use it where that serves better than text.";
};

struct Setup;

/// Reads one response as it arrives, in time linear in its size. Every message that it gives has been checked and
/// applied to the state, and stays there even if its block is rejected later. Calls wait for `close`.
class ResponseStream {
public:
    ResponseStream(ResponseStream&& other) noexcept;
    ResponseStream& operator=(ResponseStream&& other) noexcept;
    ~ResponseStream();

    /// Takes the next bytes, cut anywhere, and gives the parts that they make ready.
    std::vector<Part> feed(std::string_view chunk);
    /// Gives the text that was held back and the calls of the blocks that were taken, and rejects a block that is still
    /// open.
    std::vector<Part> close(Ending ending = Ending::complete);

    /// The slips that have been mended so far.
    const std::vector<Diagnostic>& warnings() const;

    /// What has been read ends inside a block, where an added space could break it.
    bool is_in_block() const;
    /// After `close`, or a Rejection that stops it. Further input is ignored, unless it shows that the rejected block
    /// was reasoning.
    bool has_ended() const;

private:
    friend class Processor;
    struct Reading;
    explicit ResponseStream(std::unique_ptr<Reading> reading);

    std::unique_ptr<Reading> reading_;
};

/// Prompts and parses for one renderer's catalogs. Copies are cheap. Any number of threads may use one, as long as
/// no two share a state.
class Processor {
public:
    /// To append to the system prompt.
    const std::string& prompt() const;
    std::string prompt(const PromptOptions& options) const;
    /// A GBNF grammar, with the start rule `root`, of whole replies to `prompt()`. `parse` takes all that it admits,
    /// except that in JSON an id may refer to nothing. It admits less than `parse` takes.
    std::string grammar(const GrammarOptions& options = {}) const;
    /// For servers that take no grammar: a JSON Schema, with no outside references, of `{"messages": […], "text":
    /// "…"}`. Ask for that with `ReplyForm::object`, and read it with `wrapped = false`.
    Value reply_schema() const;
    /// The prompt as the text of a SKILL.md.
    Result<std::string> skill(const SkillOptions& options = {}) const;
    Dialect dialect() const;
    /// The catalogs agreed on, pruned, the preferred one first.
    const std::vector<CatalogDefinition>& catalogs() const;

    /// An empty record, to keep for the length of a conversation.
    RendererState create_state() const;

    /// Applies the response to the state, all or nothing.
    Response parse(std::string_view response, const ParseOptions& options = {}) const;
    ResponseStream open_stream(const StreamOptions& options = {}) const;
    /// Checks a message or an array of them, such as a tool call's argument, with no record of earlier ones: a
    /// surface that it updates without creating is taken to exist. Empty if all is well.
    std::optional<Rejection> validate_payload(const Value& messages) const;

    /// Runs the agent function that a renderer's `callAgentFunction` asks for. `send` gets the response once: before
    /// this returns, or on the thread that answers later. False, with nothing sent, for any other message.
    bool answer(const Value& message, std::function<void(const Value&)> send) const;

private:
    friend class Generator;
    Processor(std::shared_ptr<const Setup> setup, std::optional<RendererState> state);

    std::shared_ptr<const Setup> setup_;
    std::optional<RendererState> state_;
};

/// A turn to show the model. The reply may be in either format, and the prompt has it in its own. One of OpenUI
/// Lang stays as it is.
struct Example {
    std::string request;
    std::string reply;
};

struct GeneratorOptions {
    std::vector<CatalogConfig> catalogs{};
    Format format = Format::json;
    /// Without any, the prompt gets one that is made for the catalogs.
    std::vector<Example> examples{};
    /// Lets a renderer add catalogs of its own, whose descriptions then stand in the prompt.
    bool accepts_inline_catalogs = false;
    /// The width of the panel, which the prompt names. It is in pixels, for text that is 17 of them high.
    float width = 480;
};

/// What an agent can speak. Make one at start-up.
class Generator {
public:
    explicit Generator(GeneratorOptions options) : options_(std::move(options)) {}

    /// Agrees on a version and on catalogs. `capabilities` is what `Client::capabilities` gives, or the transport's
    /// metadata that holds it; undefined stands for a renderer that has them all. A `state` is bound to the
    /// processor, for calls that pass none. Fails if nothing is in common, or if an example does not parse.
    Result<Processor> create_processor(const Value& capabilities = {}, std::optional<RendererState> state = {}) const;

private:
    GeneratorOptions options_;
};

/// Writes an array of messages, of v0.9 or later, as Express without the tags.
Result<std::string> to_express(const Value& messages, const std::vector<CatalogDefinition>& catalogs);

}  // namespace ima2ui::agent
