#include "tests/safety/soak.hpp"

#include <ima2ui/media_library.hpp>
#include <ima2ui/recorder.hpp>
#include <ima2ui/tools_catalog.hpp>

#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "src/headless/stage.hpp"
#include "src/standalone/look.hpp"

namespace ima2ui::test {
namespace {

/// Each # becomes a number that no other surface has. In the picture, a GIF, it stands for its colours.
constexpr std::array<std::string_view, 2> halves{
    R"({"version":"v1.0","createSurface":{"surfaceId":"s#","catalogId":"ima2ui:tools"}}
{"version":"v1.0","updateComponents":{"surfaceId":"s#","components":[
 {"id":"root","component":"Column","children":["picture#","text#","field#","list#","log#","asks#","bad#","late#"]},
 {"id":"picture#","component":"Image","variant":"icon","url":"data:image/gif;base64,R0lGODlhAQABAIAA#ACwAAAAAAQABAAACAkQBADs="},
 {"id":"text#","component":"Text","text":{"call":"formatString","args":{"value":"**${/name#}** 😀 [#](https://#.example)."}}},
 {"id":"field#","component":"TextField","label":"#","value":{"path":"/name#"}},
 {"id":"list#","component":"List","direction":"horizontal","children":{"componentId":"row#","path":"/rows#"}},
 {"id":"row#","component":"Button","child":"label#","action":{"event":{"name":"go#"}}},
 {"id":"label#","component":"Text","text":{"path":"text"}},
 {"id":"log#","component":"Log","visibleRows":2,"lines":{"path":"/rows#"}},
 {"id":"asks#","component":"Text","text":{"call":"ask#","args":{}}},
 {"id":"bad#","component":"Kind#"}]}}
{"version":"v1.0","updateDataModel":{"surfaceId":"s#","path":"/name#","value":"Name #"}}
{"version":"v1.0","updateDataModel":{"surfaceId":"s#","path":"/rows#","value":[{"text":"The first row of # is so long that the list must scroll"},{"text":"b#"},{"text":"c#"}]}}
{"version":"v1.0","updateDataModel":{"surfaceId":"stays","path":"/rows/key#","value":{"text":"Row #","url":"missing-#.png"}}}
)",
    R"({"version":"v1.0","updateDataModel":{"surfaceId":"s#","path":"/rows#/0"}}
{"version":"v1.0","updateComponents":{"surfaceId":"stays","components":[{"id":"title","component":"Text","text":{"call":"ask","args":{"about":"#"}},"extra#":1}]}}
{"version":"v1.0","updateDataModel":{"surfaceId":"gone#","path":"/a#","value":1}}
{"version":"v1.0","updateDataModel":{"surfaceId":"stays","path":"/rows/key#","value":null}}
{"version":"v1.0","deleteSurface":{"surfaceId":"s#"}}
)"};
constexpr std::size_t messages_per_surface = 10;

constexpr std::string_view opening =
    R"({"version":"v1.0","createSurface":{"surfaceId":"stays","catalogId":"ima2ui:tools","components":[
 {"id":"root","component":"Column","children":["title","rows"]},
 {"id":"rows","component":"Row","children":{"componentId":"row","path":"/rows"}},
 {"id":"row","component":"Image","variant":"icon","url":{"path":"url"},"description":{"path":"text"}}]}}
)";

std::string numbered(std::string_view text, std::size_t number) {
    const std::string digits = std::to_string(10'000'000 + number);
    std::string result;
    for (const char c : text) result += c == '#' ? std::string_view(digits) : std::string_view(&c, 1);
    return result;
}

std::size_t heap_in_use() {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    return 0;
#endif
}

void act_as_backend() {
    for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) {
        const bool goes =
            texture->Status == ImTextureStatus_WantDestroy || texture->Status == ImTextureStatus_Destroyed;
        texture->SetTexID(goes ? ImTextureID_Invalid : ImTextureID(1));
        texture->SetStatus(goes ? ImTextureStatus_Destroyed : ImTextureStatus_OK);
    }
}

}  // namespace

SoakResult soak(std::size_t rounds, std::size_t messages_per_round) {
    // What is bounded is set so low that two rounds of 10,000 fill it.
    constexpr std::size_t budget = 512 << 10;
    SoakResult result{.bytes = std::vector<std::size_t>(rounds, SIZE_MAX)};
    Client client({.catalogs = {tools_catalog()},
                   .on_diagnostic = [&](const Diagnostic&) { ++result.problems; },
                   .call_timeout_seconds = 20});
    const Recorder recorder(client, budget);
    std::optional<MediaLibrary> media;
    const auto picture = [&, hooks = MediaHooks()](std::string_view url) mutable {
        if (!hooks.picture) hooks = media->hooks();
        const Picture found = hooks.picture(url);
        result.pictures_shown += found.state == Picture::State::ready ? 1 : 0;
        return found;
    };
    headless::Stage stage(client, standalone::make_gui(), {.media = {.picture = picture}});
    media.emplace(MediaOptions{.limits = {.cache_bytes = budget}});

    client.post(opening);
    std::size_t number = 0;
    for (std::size_t& bytes : result.bytes) {
        for (std::size_t sent = 0; sent < messages_per_round; sent += messages_per_surface, ++number) {
            for (const std::string_view half : halves) {
                client.post(numbered(half, number));
                while (client.update(static_cast<double>(number))) {
                }
                // Most pictures are given up while they load. Some are waited for.
                do {
                    stage.frame();
                    media->end_frame();
                    act_as_backend();
                    std::this_thread::yield();
                } while (number % 4 == 0 && media->is_loading());
            }
            // The least of many readings, since the recorder's buffer and the decoders come and go.
            if (sent >= messages_per_round * 3 / 4) bytes = std::min(bytes, heap_in_use());
        }
    }
    media.reset();
    return result;
}

}  // namespace ima2ui::test
