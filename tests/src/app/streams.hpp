#pragma once

#include "tests/src/inspector/streams.hpp"
#include "tests/support/host.hpp"
#include "tests/support/process.hpp"

namespace ima2ui::test {

/// A title, a name that is required, and a button on each of two rows. It takes three lines.
inline std::string shop() {
    return create() + components(R"(
        {"id":"root","component":"Column","children":["title","name","save","items"]},
        {"id":"title","component":"Text","text":{"path":"/title"}},
        {"id":"name","component":"TextField","label":"Name","value":{"path":"/name"}},
        {"id":"save","component":"Button","child":"word","action":{"event":{"name":"save"}},
         "checks":[{"condition":{"call":"required","args":{"value":{"path":"/name"}}},"message":"Give a name."}]},
        {"id":"word","component":"Text","text":"Save"},
        {"id":"items","component":"Column","children":{"path":"/items","componentId":"buy"}},
        {"id":"buy","component":"Button","child":"item",
         "action":{"event":{"name":"buy","context":{"item":{"path":"name"},"count":1}}}},
        {"id":"item","component":"Text","text":{"path":"name"}})") +
           data("/", R"({"title":"The **shop**","name":"","gold":5,"items":[{"name":"rope"},{"name":"lamp"}]})");
}

}  // namespace ima2ui::test
