#include <ima2ui/attach.hpp>

#include <iostream>

#include "protocol/base/characters.hpp"
#include "src/app/commands.hpp"
#include "src/app/host_link.hpp"
#include "src/app/problems.hpp"

namespace ima2ui::app {

int attach_command(Settings settings, AttachSettings attach) {
    if (attach.token.empty()) {
        print(stderr, "The host's token: ");
        std::getline(std::cin, attach.token);
    }
    const std::string token(detail::trimmed(attach.token));
    if (token.empty()) throw Unusable("attach needs the host's token, as --token or in IMA2UI_TOKEN.");
    settings.host = std::make_shared<HostLink>(attach.port != 0 ? attach.port : AttachOptions().port, token);
    settings.source = settings.host->name();
    if (!attach.prints) return window_command(settings, WindowKind::inspector);

    std::string rest;
    settings.host->read([&](std::string_view chunk) {
        // Whole lines, since a chunk may end within a character.
        const std::size_t end = rest.append(chunk).rfind('\n') + 1;
        if (end > 0) print(stdout, std::string_view(rest).substr(0, end));
        rest.erase(0, end);
    });
    return 0;
}

}  // namespace ima2ui::app
