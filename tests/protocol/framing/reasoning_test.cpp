// A model's reasoning holds drafts, which are never the answer.

#include <set>

#include "tests/support/host.hpp"

using namespace ima2ui;
using test::Host;

namespace reasoning {
namespace {

std::string message(std::string_view kind, const std::string& body) {
    return R"({"version":"v1.0",")" + std::string(kind) + R"(":{)" + body + "}}";
}

std::string panel(const std::string& id, const std::string& words) {
    return message("createSurface", R"("surfaceId":")" + id + R"(","catalogId":")" +
                                        basic_definition().id(Dialect::v1_0_candidate) +
                                        R"(","components":[{"id":"root","component":"Text","text":{"path":"/t"}}],)" +
                                        R"("dataModel":{"t":)" + Value(words).json() + "}");
}

std::string tagged(const std::string& messages) { return "<a2ui-json>[" + messages + "]</a2ui-json>"; }

const std::string draft = tagged(panel("draft", "Draft"));
const std::string answer = tagged(panel("s", "Final"));
const std::string beep =
    message("callRendererFunction", R"("functionCallId":"c","callFunction":{"call":"beep","catalogId":"game"})");

void post(Host& host, std::string_view text, std::size_t chunk = 7) {
    for (std::size_t at = 0; at < text.size(); at += chunk) {
        host.client.post(text.substr(at, chunk));
        host.client.update(0, 60);
    }
}

void end_turn(Host& host) {
    host.client.finish();
    host.client.update(0, 60);
}

/// What the user is left with, and the surfaces that ever showed.
std::pair<std::string, std::set<std::string>> outcome_of(const std::string& stream) {
    Host host;
    std::set<std::string> shown;
    const Subscription watching = host.client.subscribe([&](const State& state) {
        for (const Surface& surface : state.surfaces) shown.insert(surface.id);
    });
    post(host, stream);
    end_turn(host);
    CHECK_EMPTY(host.take_problems());
    return {host.texts(), shown};
}

struct Game {
    int beeps = 0;
    Host host{{.catalogs = {basic_definition(), catalog()}}};

    CatalogDefinition catalog() {
        CatalogDefinition game("game");
        game.function("beep").callers(Callers::agent_only).runs([this](const Args&) { return Value(++beeps); });
        return game;
    }
};

TEST_CASE("drafts between tags of reasoning never show") {
    const std::vector<std::pair<std::string, std::string>> tags{
        {"<think>", "</think>"},
        {"\n<thinking>\n", "</thinking>"},
        {"Sure. <think>", "</think>"},
        {"<thought>", "</thought>"},
        {"[THINK]", "[/THINK]"},
        {"<think>a</think>\n<think>", "</think>"},
        {"<THINK>", "</THINK>"},
        {"<thinking mode=\"deep\">", "</thinking>"},
        {"<scratchpad>", "</scratchpad>"},
        {"◁think▷", "◁/think▷"},
        {"<|START_THINKING|>", "<|END_THINKING|>"},
        {"<|channel>thought\n", "<channel|>"},
        {"<|begin_of_thought|>", "<|end_of_thought|>"},
        {"<think>End with `</think>`. ", "</think>"},
        {"<|channel|>analysis<|message|>", "<|end|>\n<|start|>assistant<|channel|>final<|message|>"}};
    for (const auto& [opener, closer] : tags) {
        INFO(opener);
        CHECK(outcome_of(test::concat(opener, draft, closer, answer)) ==
              std::pair<std::string, std::set<std::string>>("Final", {"s"}));
        CHECK(outcome_of(test::concat(answer, opener, draft, closer)).second == std::set<std::string>{"s"});
    }
}

TEST_CASE("drafts in a server's members for reasoning never show") {
    const std::string text = Value(draft).json();
    const std::string said = R"({"choices":[{"delta":{"content":)" + Value(answer).json() + "}}]}";
    for (const std::string& event : {
             R"({"choices":[{"delta":{"reasoning_content":)" + text + "}}]}",
             R"({"choices":[{"delta":{"content":null,"reasoning":)" + text + "}}]}",
             R"({"choices":[{"delta":{"reasoning_details":[{"type":"reasoning.text","text":)" + text + "}]}}]}",
             R"({"choices":[{"delta":{"content":[{"type":"thinking","thinking":[{"type":"text","text":)" + text +
                 "}]}]}}]}",
             R"({"type":"content_block_delta","delta":{"type":"thinking_delta","thinking":)" + text + "}}",
             R"({"type":"message","content":[{"type":"thinking","thinking":)" + text +
                 R"(}],"stop_reason":"end_turn"})",
             R"({"type":"response.reasoning_text.delta","delta":)" + text + "}",
             R"({"model":"m","done":false,"message":{"thinking":)" + text + "}}",
             R"({"candidates":[{"content":{"parts":[{"thought":true,"text":)" + text + "}]}}]}",
             R"({"type":"REASONING_MESSAGE_CONTENT","delta":)" + text + "}",
             R"({"type":"THINKING_TEXT_MESSAGE_CONTENT","delta":)" + text + "}",
             R"({"kind":"message","parts":[{"kind":"text","metadata":{"adk_thought":true},"text":)" + text + "}]}",
         }) {
        INFO(event);
        const auto [texts, shown] = outcome_of(test::concat("data: ", event, "\n\ndata: ", said, "\n\n"));
        CHECK(texts == "Final");
        CHECK(shown == std::set<std::string>{"s"});
    }
}

TEST_CASE("drafts in events that are named for reasoning never show") {
    for (const std::string name : {"reasoning", "thinking"}) {
        const std::string events = test::concat("event: ", name, "\ndata: ", draft, "\n\ndata: ", answer, "\n\n");
        CHECK(outcome_of(events) == std::pair<std::string, std::set<std::string>>("Final", {"s"}));
    }
}

TEST_CASE("a closing tag alone puts the surfaces back, and keeps what the user did elsewhere") {
    Host host;
    post(host, tagged(panel("a", "A") + "," + panel("b", "B") + "," + panel("c", "C")));
    end_turn(host);
    post(host,
         "Let me see.\n" + tagged(message("deleteSurface", R"("surfaceId":"a")") + "," + panel("s", "Draft") + "," +
                                  message("updateDataModel", R"("surfaceId":"b","path":"/t","value":"Draft")")));
    CHECK(host.texts() == "Draft|C|Draft");
    host.client.write("c", "/t", "Typed");
    post(host, "No.\n</think>\n");
    CHECK(host.texts() == "A|B|Typed");
    post(host, answer);
    end_turn(host);
    CHECK(host.texts() == "A|B|Typed|Final");
    CHECK_EMPTY(host.take_problems());
}

TEST_CASE("a closing tag alone retracts a draft of any form, and only its own reply") {
    for (const std::string& reasoning :
         {"Try " + draft, "Try\n```json\n" + panel("s", "Draft") + "\n", panel("s", "Draft") + "\n",
          std::string("<a2ui>surface(\"s\") root = Text(\"Draft\")\n"),
          std::string("<a2ui>surface(\"s\") root = Text(\"Dra…\nNo.\n"), "# Plan\n" + draft + "\n# Done ",
          "<think>" + tagged(panel("x", "a </think> b")) + draft}) {
        INFO(reasoning);
        CHECK(outcome_of(test::concat(reasoning, "</think>", answer)).first == "Final");
    }
    const auto completion = [](const std::string& text) {
        return R"(data: {"choices":[{"delta":{"content":)" + Value(text).json() + R"(},"finish_reason":"stop"}]})" +
               "\n\n";
    };
    CHECK(
        outcome_of(completion("Hm.</think>" + tagged(panel("first", "One"))) + completion(draft + "</think>" + answer))
            .first == "One|Final");
}

TEST_CASE("a tag of reasoning in a string, in quotes or after the real one retracts nothing") {
    CHECK(outcome_of(tagged(panel("s", "End with </think>"))).first == "End with </think>");
    CHECK(outcome_of("<a2ui>root = Text(\"<think> and </think>\")</a2ui>").first == "<think> and </think>");
    for (const char* words : {"It ends with `</think>`.", "They write \"a </think> tag\".", "A <think> tag opens it.",
                              "Strip '</think>' or “</think>”.", "From <think> on, up to </think> at its end.",
                              "\nSo:\n```\nHm.\n</think>\n```\n"})
        CHECK(outcome_of(words + answer + words).first == "Final");
    CHECK(outcome_of("<think>Hm.</think>" + answer + "</think>").first == "Final");
}

TEST_CASE("of several answers in one stream, the first is the reply") {
    std::string events;
    for (std::size_t at = 0; at < draft.size(); at += 9) {
        for (const int index : {0, 1}) {
            const std::string& text = index == 0 ? answer : draft;
            events += R"(data: {"choices":[{"index":)" + std::to_string(index) + R"(,"delta":{"content":)" +
                      Value(text.substr(std::min(at, text.size()), 9)).json() + "}}]}\n\n";
        }
    }
    CHECK(outcome_of(events) == std::pair<std::string, std::set<std::string>>("Final", {"s"}));
}

TEST_CASE("a reply that ends inside its reasoning says so") {
    Host host;
    post(host, "<think>" + draft);
    end_turn(host);
    CHECK(host.client.state().surfaces.empty());
    CHECK_HAS(host.take_problems(), "ends inside its reasoning");
}

TEST_CASE("a reply's calls wait for its end, and those of a stream of messages do not") {
    Game game;
    post(game.host, "Maybe " + tagged(beep) + " or\n" + beep + "\n</think>" + tagged(beep));
    CHECK(game.beeps == 0);
    end_turn(game.host);
    CHECK(game.beeps == 1);
    CHECK(game.host.sent.size() == 1);

    post(game.host, "# The calls\n" + beep + "\n");
    CHECK(game.beeps == 2);
    game.host.client.process("Maybe " + tagged(beep) + "</think>" + tagged(beep));
    CHECK(game.beeps == 3);
}

TEST_CASE("for a host that never calls finish, a reply ends when the stream falls quiet") {
    Game game;
    post(game.host, tagged(panel("first", "One") + "," + beep));
    game.host.client.update(1);
    game.host.client.update(4);
    CHECK(game.beeps == 0);
    game.host.client.update(7);
    CHECK(game.beeps == 1);
    post(game.host, draft + "</think>" + answer);
    CHECK(game.host.texts() == "One|Final");
}

}  // namespace
}  // namespace reasoning
