// Each input is a model's whole response. The targets differ in their seeds and words, and in how they end.

#include <ima2ui/agent.hpp>
#include <ima2ui/openui_definition.hpp>
#include <ima2ui/tools_definition.hpp>

#include <map>

#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace ima2ui::fuzz {
namespace {

const agent::Processor& processor_for(Dialect dialect) {
    static std::map<Dialect, agent::Processor> processors;
    if (!processors.contains(dialect)) {
        agent::CatalogConfig catalog = tools_definition();
        catalog.dialect = dialect;
        processors.emplace(dialect, *agent::Generator({.catalogs = {catalog}}).create_processor());
    }
    return processors.at(dialect);
}

Value contents_of(const State& state) {
    Value surfaces = Value::object();
    for (const Surface& surface : state.surfaces) {
        Value components = Value::object();
        const Value ids = surface.components.ids();
        for (const Value& id : ids.items()) components.set(id, surface.components.source(id.string()));
        surfaces.set(surface.id, Value::array({components, surface.data_model}));
    }
    return surfaces;
}

/// Objects are equal whatever the order of their members.
void expect_equal(const Value& left, const Value& right, std::string_view promise) {
    if (left != right) expect_same(left.json(), right.json(), promise);
}

struct Outcome {
    std::string words;
    std::vector<std::string> rejections;
    Value messages = Value::array();
    Value contents;

    std::string reasons(std::size_t most = SIZE_MAX) const {
        std::string text;
        for (std::size_t i = 0; i < std::min(most, rejections.size()); ++i) text += rejections[i] + "\n";
        return text;
    }

    void add(const std::vector<agent::Part>& parts) {
        for (const agent::Part& part : parts) {
            if (const auto* text = std::get_if<agent::Text>(&part)) words += text->text;
            if (const auto* rejection = std::get_if<agent::Rejection>(&part))
                rejections.push_back(rejection->message());
            if (const auto* more = std::get_if<agent::Messages>(&part)) {
                if (more->retracts_earlier_parts) {
                    words.clear();
                    rejections.clear();
                }
                for (const Value& message : more->list.items()) messages.push(message);
            }
        }
    }
};

Outcome streamed(const agent::Processor& processor, const std::vector<std::string_view>& chunks) {
    const agent::RendererState state = processor.create_state();
    agent::ResponseStream stream =
        processor.open_stream({.state = state, .after_rejected_block = agent::AfterRejectedBlock::go_on});
    Outcome outcome;
    for (const std::string_view chunk : chunks) outcome.add(stream.feed(chunk));
    outcome.add(stream.close());
    outcome.contents = contents_of(state.state());
    return outcome;
}

/// Gives the messages of a response that is taken whole.
Value read_response(const agent::Processor& processor, std::string_view input) {
    const Outcome at_once = streamed(processor, {input});
    const Outcome in_chunks = streamed(processor, chunks_of(input));
    expect_same(at_once.words, in_chunks.words, "cuts do not change the words");
    expect_same(at_once.reasons(), in_chunks.reasons(), "cuts do not change the rejections");
    expect_equal(at_once.contents, in_chunks.contents, "cuts do not change the surfaces");

    Client renderer({.catalogs = processor.catalogs(), .strict = true});
    renderer.process(in_chunks.messages);
    expect_equal(contents_of(renderer.state()), in_chunks.contents, "a renderer ends as the agent's record does");

    const agent::RendererState state = processor.create_state();
    const agent::Response response = processor.parse(input, {.state = state});
    if (!response) {
        expect(state.state().surfaces.empty(), "a rejected response changes nothing");
        return {};
    }
    Outcome whole;
    whole.add(response.parts);
    // Only `parse` makes up for a missing opening tag.
    if (at_once.rejections.empty() && at_once.words.find("</a2ui") == std::string::npos) {
        expect_equal(contents_of(state.state()), at_once.contents, "streaming ends as parsing does");
    }
    return whole.messages;
}

}  // namespace

void direct_json(std::string_view input) {
    const bool is_v0_9 = input.find("v0.9") != std::string_view::npos;
    const agent::Processor& processor = processor_for(is_v0_9 ? Dialect::v0_9 : Dialect::v1_0);
    const Value messages = read_response(processor, input);
    if (messages.size() == 0) return;
    const Result<std::string> written = agent::to_express(messages, processor.catalogs());
    if (!written) return;
    const agent::Response again = processor.parse(*written, {.wrapped = false});
    expect(again || again.rejection->cause != agent::Rejection::Cause::unreadable,
           "the Express that we write can be read: " + *written + (again ? "" : again.rejection->message()));
}

void express(std::string_view input) {
    const agent::Processor& processor = processor_for(input.size() % 4 == 0 ? Dialect::v0_9 : Dialect::v1_0);
    const Value messages = read_response(processor, input);
    if (messages.size() == 0) return;
    const Result<std::string> written = agent::to_express(messages, processor.catalogs());
    expect(static_cast<bool>(written), "what came from Express can be written as Express");
    const agent::RendererState state = processor.create_state();
    const agent::Response again = processor.parse(*written, {.state = state, .wrapped = false});
    expect(static_cast<bool>(again), "that is taken again: " + *written + (again ? "" : again.rejection->message()));
    Client renderer({.catalogs = processor.catalogs()});
    renderer.process(messages);
    expect_equal(contents_of(renderer.state()), contents_of(state.state()), "that means the same: " + *written);
}

void openui_reply(std::string_view input) {
    static const agent::Processor processor =
        *agent::Generator({.catalogs = {openui_definition()}, .format = agent::Format::openui}).create_processor();
    const Outcome at_once = streamed(processor, {input});
    const Outcome in_chunks = streamed(processor, chunks_of(input));
    expect_same(at_once.words, in_chunks.words, "cuts do not change the words");
    // What was shown of a rejected statement stays, and later blocks are judged beside it.
    expect_same(at_once.reasons(1), in_chunks.reasons(1), "cuts do not change the first rejection");
    processor.parse(input);
}

}  // namespace ima2ui::fuzz
