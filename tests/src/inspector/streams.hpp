#pragma once

#include "protocol/framing/stream_reader.hpp"
#include "src/inspector/model/timeline.hpp"
#include "src/inspector/record/format.hpp"

namespace ima2ui::test {

inline std::string create(const std::string& surface = "s") {
    return R"({"version":"v0.9","createSurface":{"surfaceId":")" + surface +
           R"(","catalogId":"https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json"}})" + "\n";
}

inline std::string components(const std::string& list, const std::string& surface = "s") {
    std::string line =
        R"({"version":"v0.9","updateComponents":{"surfaceId":")" + surface + R"(","components":[)" + list;
    std::erase(line, '\n');
    return line + "]}}\n";
}

inline std::string data(const std::string& path, const std::string& value, const std::string& surface = "s") {
    return R"({"version":"v0.9","updateDataModel":{"surfaceId":")" + surface + R"(","path":")" + path +
           R"(","value":)" + value + "}}\n";
}

/// A name, a password and a button that sends both.
inline std::string sign_in_form() {
    return create() + components(R"(
        {"id":"root","component":"Column","children":["title","name","secret","go"]},
        {"id":"title","component":"Text","text":{"path":"/title"}},
        {"id":"name","component":"TextField","label":"Name","value":{"path":"/name"}},
        {"id":"secret","component":"TextField","label":"Password","variant":"obscured","value":{"path":"/secret"}},
        {"id":"label","component":"Text","text":"Go"},
        {"id":"go","component":"Button","child":"label",
         "action":{"event":{"name":"go","context":{"who":{"path":"/name"},"with":{"path":"/secret"}}}}})") +
           data("/title", "\"Welcome\"");
}

/// As the program reads a file, the first time and again.
inline void read_into(inspector::Timeline& timeline, std::string_view stream) {
    inspector::EntryReader notes;
    notes.known_catalogs = timeline.silent_options().catalogs;
    notes.learn = [&](const CatalogDefinition& catalog) { timeline.learn(catalog); };
    detail::StreamReader reader({}, [&](detail::StreamItem item) {
        if (auto entry = notes.read(std::move(item))) timeline.reread(std::move(*entry));
    });
    timeline.begin_rereading();
    reader.feed(stream);
    reader.finish();
    timeline.reread({detail::EndOfStream{}});
    timeline.advance();
}

}  // namespace ima2ui::test
