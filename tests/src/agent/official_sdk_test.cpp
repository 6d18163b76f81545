// The SDK against the official one in Python, which speaks v0.9 and "v1.0".

#include <ima2ui/convert.hpp>

#include <random>
#include <sstream>

#include "tests/src/agent/support.hpp"
#include "tests/support/process.hpp"

using namespace ima2ui;
using namespace ima2ui::agent;
using namespace ima2ui::test;

namespace {

/// One process answers them all, since it takes seconds to start.
std::vector<Value> ask_official_sdk(const std::vector<Value>& requests) {
    std::string input;
    for (const Value& request : requests) input += request.json() + "\n";
    Process python({"python", project_path("tests/src/agent/official_sdk/peer.py").string()}, input);
    const int status = python.wait();
    if (status == 3 || status == 127) SKIP("The official SDK is not installed. ./run test does that.");
    INFO(python.err());
    REQUIRE(status == 0);
    std::vector<Value> answers;
    std::istringstream lines(python.out());
    for (std::string line; std::getline(lines, line);) answers.push_back(json(line));
    REQUIRE(answers.size() == requests.size());
    return answers;
}

/// Writes random interfaces of the Basic catalog in Express.
class InterfaceWriter {
public:
    explicit InterfaceWriter(unsigned seed) : random_(seed) {}

    std::size_t below(std::size_t bound) { return random_() % bound; }

    std::string prose() { return one({"Here it is.", "", "Voilà: 1 < 2 😀", "Two\n\nparagraphs of `code`."}); }

    std::string block(const std::string& surface) {
        lines_ = {"$/name = " + text(), "$/count = " + one({"0", "-2.5", "12"}), "$/on = " + one({"true", "false"}),
                  "$/rows = [{title: " + text() + "}, {title: " + text() + ", tags: [1, null]}]"};
        const std::string root = "root = Column([" + child(0) + ", " + child(0) + "])";
        lines_.push_back(root);
        for (std::size_t i = lines_.size(); i > 1; --i) std::swap(lines_[i - 1], lines_[below(i)]);
        std::string source = "<a2ui>\nsurface(\"" + surface + "\")\n";
        for (const std::string& line : lines_) source += line + one({"\n", "\n\n", " # a comment\n"});
        return source + "</a2ui>";
    }

private:
    std::string one(std::initializer_list<const char*> choices) { return choices.begin()[below(choices.size())]; }

    std::string text() {
        std::string words = "\"a";
        for (std::size_t count = below(4); count > 0; --count)
            words += one({" word", "é", "😀", "日本", "\\n", "\\\"", "\\\\", "#", ")", "]", "<b>", ", "});
        return words + "\"";
    }

    std::string label() {
        return below(2) == 0 ? text()
                             : one({"$/name", R"(formatString("${/count} left"))", "formatNumber($/count, 1)"});
    }

    std::string named(const std::string& component) {
        const std::string name = "c" + std::to_string(++names_);
        lines_.push_back(name + " = " + component);
        return name;
    }

    std::string child(int depth) { return below(3) == 0 ? component(depth + 1) : named(component(depth + 1)); }

    std::string component(int depth) {
        const std::string words = label();
        switch (below(depth < 3 ? 10 : 5)) {
            case 0: return "Text(" + words + one({")", R"(, "caption"))", R"(, variant="body"))"});
            case 1:
                return "TextField(" + words + ", $/name" +
                       one({")", R"(, [?required("Fill it")]))", R"(, [?length(2, 9, "Too long"), ?email("No")]))"});
            case 2: return "CheckBox(" + words + ", $/on)";
            case 3: return "Slider(" + words + one({", 0, 20, $/count)", ", max=1.5, value=$/count)"});
            // The official Express takes no binding inside a list, though the catalog does.
            case 4: return R"(ChoicePicker(_, "multipleSelection", [{label: )" + text() + R"(, value: "a"}], ["a"]))";
            case 5: return "Card(" + child(depth) + ")";
            case 6: {
                const std::string first = child(depth);
                return "Row([" + first + ", " + child(depth) + "])";
            }
            case 7: return "List(_template($/rows, " + named("Text($title)") + "))";
            case 8: return R"(Tabs([{title: "One", child: )" + named(component(depth + 1)) + "}])";
            default: {
                const std::string face = named("Text(" + words + ")");
                return "Button(" + face +
                       one({R"(, "primary", Event("go", {who: $/name, n: 2})))",
                            R"(, _, openUrl("https://example.com/a")))"});
            }
        }
    }

    std::mt19937 random_;
    std::vector<std::string> lines_;
    std::size_t names_ = 0;
};

/// Python's strings cannot be cut inside a character.
Value random_chunks(std::string_view reply, InterfaceWriter& writer) {
    Value chunks = Value::array();
    while (!reply.empty()) {
        std::size_t size = std::min(1 + writer.below(writer.below(4) == 0 ? 4 : 400), reply.size());
        while (size < reply.size() && (static_cast<unsigned char>(reply[size]) & 0xC0) == 0x80) ++size;
        chunks.push(reply.substr(0, size));
        reply.remove_prefix(size);
    }
    return chunks;
}

/// What a strict renderer holds after the messages. In "v1.0" the official Express writes `@path` and we write `path`,
/// so both go through 1.0.
Value surfaces_after(const Value& messages) {
    Host renderer({.strict = true});
    for (const Value& message : convert(messages, Dialect::v1_0, {basic_definition()}).messages)
        renderer.client.process(message);
    CHECK_EMPTY(renderer.take_problems());
    return contents_of(renderer.client.state());
}

}  // namespace

TEST_CASE("generated replies, cut at random, end in the same text and surfaces as in the official SDK") {
    struct Trial {
        std::string reply;
        Parts ours;
    };
    std::vector<Trial> trials;
    std::vector<Value> requests;
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0_candidate}) {
        const Processor processor = basic_processor(dialect);
        for (unsigned seed = 0; seed < 25; ++seed) {
            InterfaceWriter writer(seed);
            std::string express = writer.prose();
            std::string direct = express;
            std::string decompiled = express;
            for (std::size_t count = 1 + writer.below(2); count > 0; --count) {
                const std::string block = writer.block("s" + std::to_string(count));
                const Response compiled = processor.parse(block);
                INFO(block);
                if (!compiled) FAIL(compiled.rejection->message());
                const Value messages = messages_in(compiled.parts);
                const std::string after = "\n" + writer.prose();
                express += concat("\n", block, after);
                direct += concat("\n<a2ui-json>", messages.json(), "</a2ui-json>", after);
                decompiled += concat("\n<a2ui>\n", *to_express(messages, processor.catalogs()), "</a2ui>", after);
            }
            for (const auto& [format, reply] :
                 {std::pair("express", express), std::pair("json", direct), std::pair("express", decompiled)}) {
                const Value chunks = random_chunks(reply, writer);
                std::vector<std::size_t> sizes;
                for (const Value& chunk : chunks.items()) sizes.push_back(chunk.string().size());
                const Parts& ours =
                    trials.emplace_back(Trial{reply, stream_in_chunks(processor.open_stream(), reply, sizes)}).ours;
                requests.push_back(
                    Value::object({{"version", name_of(dialect)}, {"format", format}, {"chunks", chunks}}));
                requests.push_back(Value::object({{"version", name_of(dialect)}, {"payload", messages_in(ours)}}));
            }
        }
    }
    const std::vector<Value> answers = ask_official_sdk(requests);
    for (std::size_t i = 0; i < trials.size(); ++i) {
        const Value& theirs = answers[2 * i];
        INFO(trials[i].reply);
        REQUIRE(rejections_in(trials[i].ours).empty());
        REQUIRE(theirs["error"] == Value());
        std::string text;
        for (const Part& part : trials[i].ours) {
            if (const auto* words = std::get_if<Text>(&part)) text += words->text;
        }
        REQUIRE(text == theirs["text"].string());
        REQUIRE(surfaces_after(messages_in(trials[i].ours)) == surfaces_after(theirs["messages"]));
        REQUIRE(answers[2 * i + 1]["error"] == Value());
    }
}

TEST_CASE("the official validator takes what we convert and what our prompts show, and refuses what we refuse") {
    std::vector<Value> requests;
    std::vector<std::string> names;
    const std::array faults{"{'id':'root','component':'Txt','text':'a'}", "{'id':'root','component':'Text'}",
                            "{'id':'root','component':'Card','child':'nobody'}"};
    std::vector<Value> refused;
    for (const Dialect dialect : {Dialect::v0_9, Dialect::v1_0_candidate}) {
        const Processor processor = basic_processor(dialect);
        const auto request = [&](const Value& payload) {
            return Value::object({{"version", name_of(dialect)}, {"payload", payload}});
        };
        names.emplace_back("the prompt");
        requests.push_back(
            request(messages_in(processor.parse(processor.prompt().substr(processor.prompt().rfind("You:\n"))).parts)));
        for (const auto& path : files_in(shared_path("spec/v1_0-candidate/examples"), ".json")) {
            Value payload = Value::array();
            for (const Value& message : convert(read_file(path), dialect, {basic_definition()}).messages)
                payload.push(message);
            // Some use what v0.9 lacks. The official validator refuses the dashboard as it is published.
            if (processor.validate_payload(payload) || path.filename() == "31_incremental-dashboard.json") continue;
            names.push_back(path.string());
            requests.push_back(request(payload));
        }
        for (const char* fault : faults) {
            const Value payload =
                json(concat("[", create_message(dialect), ",", components_start(dialect), written(fault), "]}}]"));
            CHECK(processor.validate_payload(payload));
            refused.push_back(request(payload));
        }
    }
    CHECK(names.size() > 70);
    requests.insert(requests.end(), refused.begin(), refused.end());
    const std::vector<Value> answers = ask_official_sdk(requests);
    for (std::size_t i = 0; i < answers.size(); ++i) {
        INFO((i < names.size() ? names[i] : requests[i].json()) << "\n" << answers[i].json());
        CHECK(answers[i]["error"].is_defined() == (i >= names.size()));
    }
}
