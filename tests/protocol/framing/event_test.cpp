#include <ima2ui/json.hpp>

#include "protocol/framing/event_reader.hpp"
#include "tests/support/host.hpp"

using namespace ima2ui;
using detail::EventReader;
using detail::ServerEvent;

namespace {

/// What a live reader makes of the stream, which must be the same for every size of chunk.
std::string live_outline(std::string_view stream) {
    std::string first;
    for (std::size_t size = 1; size <= stream.size(); ++size) {
        std::string outline;
        EventReader reader(EventReader::Mode::live, 40, [&](const ServerEvent& event) {
            outline += "<" + std::string(event.kind == ServerEvent::Kind::failure ? "long" : event.text) + ">";
        });
        for (std::size_t at = 0; at < stream.size(); at += size) reader.feed(stream.substr(at, size));
        reader.finish();
        outline += reader.last_id + (reader.is_within_event() ? " cut" : "");
        if (size == 1) first = outline;
        REQUIRE(outline == first);
    }
    return first;
}

}  // namespace

TEST_CASE("a live event counts once it is whole, and so does its id") {
    CHECK(live_outline("\xEF\xBB\xBF"
                       "data:a\r\ndata\rdata:  b\nid: 1\n\n: ping\nother: c\n\n") == "<a\n\n b>1");
    CHECK(live_outline("id: 1\ndata: a\n\nid: 2\ndata: {\"b") == "<a>1 cut");
    CHECK(live_outline("id: 2\ndata: {}") == "<{}>2");
    CHECK(live_outline("data: a\n") == "<a>");
    CHECK(live_outline("data: " + std::string(99, 'x') + "\ndata: y\n\ndata: b\n\n") == "<long><b>");
}

TEST_CASE("an integer that is rounded is named in a tool's arguments, however often they are quoted") {
    const std::string write =
        R"([{"version":"v0.9","updateDataModel":{"surfaceId":"s","path":"/n","value":123456789012345678901234567}}])";
    for (const std::string& arguments : {write, Value::object({{"a2ui_json", write}}).json()}) {
        test::Host host;
        host.create();
        host.client.post("data: " + Value::object({{"type", "TOOL_CALL_ARGS"}, {"delta", arguments}}).json() + "\n\n");
        host.client.finish();
        while (host.client.update()) continue;
        CHECK(host.model()["n"].is_number());
        CHECK_HAS(host.take_problems(), "123456789012345678901234567 has too many digits");
    }
}
