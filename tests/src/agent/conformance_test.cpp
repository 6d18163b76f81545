// Upstream's conformance suites for agents, of August 2026. They describe an earlier SDK, so a case is judged by the
// text and the surfaces that it leads to, not by the chunk that yields each message or by the wording of an error.
// docs/conformance.md gives the totals, and the reason for each case that is left out.

#include <algorithm>

#include "protocol/framing/reply_splitter.hpp"
#include "tests/src/agent/support.hpp"
#include "tests/support/yaml.hpp"

using namespace ima2ui;
using namespace ima2ui::agent;
using namespace ima2ui::test;

namespace {

constexpr std::array left_out{
    "test_parse_empty_response",
    "test_parse_response_only_text_no_tags",
    "test_fix_payload_smart_quotes",
    "test_waiting_for_root_component_v09",
    "test_partial_paths_v09",
    "test_cut_path_v09",
    "test_sniff_partial_invalid_datamodel_fails_gracefully_v09",
    "test_sniff_partial_datamodel_with_cut_key_v09",
    "test_data_model_before_components_v09",
    "test_message_ordering_buffering_v09",
    "test_complete_surface_ignore_orphan_component_v09",
    "test_partial_children_lists_v09",
    "test_sniff_partial_component_discards_empty_children_dict_v09",
    "test_delta_streaming_correctness_v09",
    "test_custom_cuttable_keys",
    "test_select_catalog_inline",
    "test_manager_with_modifiers",
};

/// Keeps what is read without checking it, since the parser's suite has JSON that is no message.
class Recorder final : public detail::ReplySink {
public:
    std::string words;
    Value values = Value::array();
    std::size_t blocks = 0;
    bool is_rejected = false;

    void text(std::string_view text, std::size_t /*line*/) override { words += text; }
    detail::Problems offer(std::span<const Value> messages, std::size_t /*line*/) override {
        for (const Value& message : messages) values.push(message);
        return {};
    }
    bool take_json(const detail::JsonScanner::Piece& piece, detail::JsonPlace /*place*/) override {
        if (!piece.value.is_array()) values.push(piece.value);
        return true;
    }
    void take_broken_json(detail::JsonScanner::Fault /*fault*/, detail::Marking /*marking*/) override {
        is_rejected = true;
    }
    void reject(detail::RejectionCause /*cause*/, detail::Problems /*problems*/) override { is_rejected = true; }
    void warn(Diagnostic /*warning*/) override {}
    void retract() override { FAIL("The suite has no reasoning."); }
    void end_block() override { ++blocks; }
    const Surface* find(std::string_view /*surface_id*/) const override { return nullptr; }
};

/// Runs the cases that `select` takes and that are not left out, and gives their number.
template <typename Select, typename Run>
std::size_t run_suite(const std::string& file, Select select, Run run) {
    const Value suite = read_yaml(shared_path("conformance/agent/" + file));
    std::size_t count = 0;
    for (const Value& test_case : suite.items()) {
        if (!select(test_case) || std::ranges::count(left_out, test_case["name"].string()) > 0) continue;
        INFO(test_case["name"].text());
        run(test_case);
        ++count;
    }
    return count;
}

void run_parser_case(const Value& test_case) {
    const detail::ReplySetup setup{.catalogs = {basic_definition()}};
    Recorder recorder;
    using Source = detail::ReplySplitter::Source;
    detail::ReplySplitter splitter(setup, recorder, {},
                                   test_case["action"] == "fix_payload" ? Source::single_block : Source::reply);
    splitter.feed(test_case["input"].string());
    splitter.finish();
    const Value& expected = test_case["expect"];
    if (test_case["action"] == "has_parts") {
        const bool is_closed = has(test_case["input"].string(), "</") || !recorder.is_rejected;
        CHECK(Value(recorder.blocks > 0 && is_closed) == expected);
        return;
    }
    CHECK(recorder.is_rejected == test_case["expectError"].is_defined());
    std::string words;
    Value values = test_case["action"] == "fix_payload" ? expected : Value::array();
    for (std::size_t i = 0; test_case["action"] == "parse_full" && i < expected.size(); ++i) {
        words += expected[i]["text"].string();
        for (const Value& value : expected[i]["a2ui"].items()) values.push(value);
    }
    CHECK(recorder.words == words);
    CHECK(recorder.values == values);
}

std::string without_spaces(std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
}

/// Adds a message of the suite to the shape of `contents_of`, without its placeholders. Data that is still being
/// written comes as changes to the top keys.
void fold(Value& surfaces, const Value& message, bool is_data_partial) {
    for (const auto& [kind, body] : message.members()) {
        if (!body.is_object()) continue;
        Value& surface = surfaces.edit(body["surfaceId"].string());
        if (!surface.is_object()) surface = json(R"({"components": {}, "data": {}})");
        for (const Value& component : body["components"].items()) {
            if (!component["id"].string().starts_with("loading_"))
                surface.edit("components").set(component["id"], component);
        }
        if (body["value"].is_defined() && !is_data_partial) surface.set("data", Value::object());
        for (const auto& [key, value] : body["value"].members()) surface.edit("data").set(key, value);
    }
}

void run_stream_case(const Value& test_case) {
    const Value& given = test_case["catalog"]["catalogSchema"];
    const Dialect dialect = *dialect_named(test_case["catalog"]["protocolVersion"].string());
    const Value document = given.is_object() ? given : basic_definition().schema(dialect);
    const std::string id = given.is_object() ? given["catalogId"].text() : "basic";
    const Processor processor = processor_for({.catalogs = {*CatalogConfig::from_schema(document, {id, dialect})}});
    const RendererState state = processor.create_state();
    // Some cases start in the middle of a conversation.
    if (!has(test_case["steps"].json(), "createSurface"))
        REQUIRE(processor.parse(R"(<a2ui>surface("default", update=false)</a2ui>)", {.state = state}));

    StreamOptions options{.state = state};
    for (const Value& key : test_case["catalog"]["customCuttableKeys"].items())
        options.progressive_keys.push_back(key.text());
    ResponseStream stream = processor.open_stream(options);
    std::string words;
    std::string expected_words;
    std::string rejections;
    Value expected = contents_of(state.state());
    bool expects_error = false;
    for (const Value& step : test_case["steps"].items()) {
        const Parts parts = stream.feed(step["input"].string());
        rejections += rejections_in(parts);
        for (const Part& part : parts) words += std::holds_alternative<Text>(part) ? std::get<Text>(part).text : "";
        expects_error = expects_error || step["expectError"].is_defined();
        for (const Value& part : step["expect"].items()) {
            expected_words += part["text"].string();
            for (const Value& message : part["a2ui"].items())
                fold(expected, message, has(test_case["name"].string(), "partial_datamodel"));
        }
    }
    INFO(rejections);
    CHECK(rejections.empty() != expects_error);
    CHECK(without_spaces(words) == without_spaces(expected_words));
    if (!expects_error) CHECK(contents_of(state.state()) == expected);
}

void run_catalog_case(const Value& test_case) {
    const Value& args = test_case["args"];
    GeneratorOptions options{.accepts_inline_catalogs = args["acceptsInlineCatalogs"].boolean()};
    for (const Value& document : args["supportedCatalogs"].items())
        options.catalogs.push_back(*CatalogConfig::from_schema(document));
    for (const Value& config : test_case["catalogConfigs"].items()) {
        const Result<CatalogConfig> loaded =
            CatalogConfig::from_path(shared_path("conformance/" + config["path"].text()));
        REQUIRE(loaded);
        options.catalogs.push_back(*loaded);
    }
    const Result<Processor> processor = Generator(options).create_processor(args["clientCapabilities"]);
    REQUIRE(static_cast<bool>(processor) != test_case["expectError"].is_defined());
    if (!processor) return;
    const Value& expected = test_case["expect"];
    Value ids = Value::array();
    for (const CatalogDefinition& catalog : processor->catalogs()) ids.push(catalog.id());
    for (const Value& first : {test_case["expectSelected"], expected["catalogId"]}) {
        if (first.is_defined()) CHECK(ids[0] == first);
    }
    if (expected["supportedCatalogIds"].is_defined()) CHECK(ids == expected["supportedCatalogIds"]);
    for (const auto& [name, schema] : expected["components"].members()) {
        const ComponentDefinition* component = processor->catalogs()[0].find_component(name.string());
        REQUIRE(component != nullptr);
        CHECK(component->is_open == (schema["additionalProperties"] != false));
    }
}

}  // namespace

TEST_CASE("conformance: agent/parser.yaml") {
    const auto cases_run = run_suite("parser.yaml", [](const Value&) { return true; }, run_parser_case);
    CHECK(cases_run == 16);
}

TEST_CASE("conformance: agent/streaming_parser.yaml") {
    const auto is_past_v0_8 = [](const Value& test_case) { return test_case["catalog"]["protocolVersion"] != "v0.8"; };
    const auto cases_run = run_suite("streaming_parser.yaml", is_past_v0_8, run_stream_case);
    CHECK(cases_run == 26);
}

TEST_CASE("conformance: agent/inference_format.yaml") {
    const auto is_not_wording = [](const Value& test_case) { return test_case["action"] != "generate_prompt"; };
    const auto run = [](const Value& test_case) {
        test_case["action"] == "process_chunk" ? run_stream_case(test_case) : run_catalog_case(test_case);
    };
    const auto cases_run = run_suite("inference_format.yaml", is_not_wording, run);
    CHECK(cases_run == 10);
}
