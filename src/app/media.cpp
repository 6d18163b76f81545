#include "src/app/media.hpp"

#include "protocol/base/report.hpp"
#include "protocol/base/web_address.hpp"
#include "src/app/problems.hpp"
#include "src/app/system.hpp"

#include <algorithm>

namespace ima2ui::app {
MediaOptions media_options(const Settings& settings) {
    MediaOptions options{.folder = as_path(settings.media_folder),
                         .allow_remote = settings.allow_remote_media,
                         .ca_file = bundled("cacert.pem")};
    // A pipe has no folder, and that of /dev/stdin is not /dev.
    std::error_code error;
    if (options.folder.empty() && settings.source != "-" &&
        std::filesystem::is_regular_file(as_path(settings.source), error)) {
        options.folder = std::filesystem::canonical(as_path(settings.source), error).parent_path();
    }
    return options;
}

void RemoteMediaBar::draw(MediaLibrary& media) {
    if (!hosts_.empty()) draw_line(media);
    // Updated after the button, so that a click allows only the servers that were on the screen.
    for (const std::string& host : media.withheld_hosts()) {
        if (hosts_.size() == named_hosts || std::ranges::count(hosts_, host) > 0 ||
            std::ranges::count(media.options().allowed_hosts, host) > 0) {
            continue;
        }
        hosts_.push_back(host);
        label_ = "from " + names_of(hosts_);
    }
}

void RemoteMediaBar::draw_line(MediaLibrary& media) {
    if (ImGui::Button("Allow remote media")) {
        MediaOptions options = media.options();
        options.allowed_hosts.insert(options.allowed_hosts.end(), hosts_.begin(), hosts_.end());
        media.set_options(std::move(options));
        hosts_.clear();
    }
    ImGui::SameLine();
    ImGui::PushTextWrapPos();
    ImGui::TextDisabled("%s", label_.c_str());
    ImGui::PopTextWrapPos();
    ImGui::Separator();
}

void open_in_browser(std::string_view url) {
    if (detail::web_host(url).empty() || !start_browser(url)) {
        print(stderr, "ima2ui: Cannot open " + printable(detail::quote(url)) + " in a browser.\n");
    }
}

}  // namespace ima2ui::app
