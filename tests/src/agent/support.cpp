#include "tests/src/agent/support.hpp"

namespace ima2ui::test {

agent::Processor processor_for(const agent::GeneratorOptions& options, const Value& capabilities) {
    const Result<agent::Processor> processor = agent::Generator(options).create_processor(capabilities);
    if (!processor) FAIL(processor.error().message);
    return *processor;
}

agent::Processor basic_processor(Dialect dialect, agent::Format format) {
    agent::CatalogConfig basic = basic_definition();
    basic.dialect = dialect;
    return processor_for({.catalogs = {basic}, .format = format});
}

std::string example_in(const std::string& prompt) {
    const std::string_view mark = "\nYou:\n";
    REQUIRE(has(prompt, mark));
    return prompt.substr(prompt.rfind(mark) + mark.size());
}

CatalogDefinition catalog_with_tools() {
    const auto nothing = [](const Args& /*args*/) { return Value(); };
    CatalogDefinition catalog = basic_definition().extend("com.studio:editor");
    catalog.function("select", "Selects an entity.")
        .args(string("entity").required(), number("zoom").range(0.25, 4))
        .callers(Callers::agent_only)
        .runs(nothing);
    catalog.function("moveBy", "Moves the selection.")
        .args(number("x").required())
        .returns(Type::nothing)
        .callers(Callers::renderer_or_agent)
        .runs(nothing);
    return catalog;
}

std::string outline(const Parts& parts) {
    std::string text;
    for (const agent::Part& part : parts) {
        if (&part != parts.data()) text += '|';
        if (const auto* words = std::get_if<agent::Text>(&part)) text += words->text;
        if (std::holds_alternative<agent::Rejection>(part)) text += '!';
        const auto* messages = std::get_if<agent::Messages>(&part);
        if (messages == nullptr) continue;
        std::string kinds;
        for (const Value& message : messages->list.items()) {
            for (const auto& [key, body] : message.members()) kinds += body.is_object() ? " " + key.text() : "";
        }
        text += "[" + kinds.substr(1) + "]";
    }
    return text;
}

Value messages_in(const Parts& parts) {
    Value all = Value::array();
    for (const agent::Part& part : parts) {
        const auto* messages = std::get_if<agent::Messages>(&part);
        if (messages == nullptr) continue;
        for (const Value& message : messages->list.items()) all.push(message);
    }
    return all;
}

std::string rejections_in(const Parts& parts) {
    std::string text;
    for (const agent::Part& part : parts) {
        if (const auto* rejection = std::get_if<agent::Rejection>(&part)) text += rejection->message() + "\n";
    }
    return text;
}

Value contents_of(const State& state) {
    Value surfaces = Value::object();
    for (const Surface& surface : state.surfaces) {
        Value components = Value::object();
        const Value ids = surface.components.ids();
        for (const Value& id : ids.items()) components.set(id, surface.components.source(id.string()));
        surfaces.set(surface.id, Value::object({{"components", components}, {"data", surface.data_model}}));
    }
    return surfaces;
}

Parts stream_in_chunks(agent::ResponseStream stream, std::string_view response, const std::vector<std::size_t>& sizes) {
    Parts parts;
    const auto keep = [&](const Parts& more) { parts.insert(parts.end(), more.begin(), more.end()); };
    for (std::size_t i = 0; !response.empty(); ++i) {
        const std::string_view chunk = response.substr(0, sizes[i % sizes.size()]);
        response.remove_prefix(chunk.size());
        keep(stream.feed(chunk));
    }
    keep(stream.close());
    return parts;
}

std::string written(std::string_view text, Dialect dialect) {
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text.substr(i).starts_with("V,")) {
            result += R"("version":")" + std::string(name_of(dialect)) + '"';
        } else {
            result += text[i] == '\'' ? '"' : text[i];
        }
    }
    return result;
}

std::string create_message(Dialect dialect) {
    return written("{V,'createSurface':{'surfaceId':'s','catalogId':'" + basic_definition().id(dialect) + "'}}",
                   dialect);
}

std::string components_start(Dialect dialect) {
    return written("{V,'updateComponents':{'surfaceId':'s','components':[", dialect);
}

}  // namespace ima2ui::test
