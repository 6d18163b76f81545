#include "src/app/media.hpp"

#include "protocol/base/report.hpp"
#include "protocol/base/web_address.hpp"
#include "src/app/problems.hpp"
#include "src/app/system.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace ima2ui::app {
namespace {

constexpr std::chrono::seconds longest_wait(60);
constexpr std::size_t named_hosts = 6;

/// A long name keeps its end, which says who owns it.
std::string names_of(std::span<const std::string> hosts) {
    constexpr std::size_t longest = 60;
    std::string text;
    for (const std::string& host : hosts.first(std::min(hosts.size(), named_hosts))) {
        if (!text.empty()) text += ", ";
        text += host.size() > longest ? "..." + host.substr(host.size() - longest) : host;
    }
    return hosts.size() > named_hosts ? text + " and other servers" : text;
}

}  // namespace

MediaOptions media_options(const Settings& settings) {
    MediaOptions options{.folder = as_path(settings.media_folder),
                         .allow_remote = settings.allow_remote_media,
                         .ca_file = bundled_certificates()};
    // A pipe has no folder, and that of /dev/stdin is not /dev.
    std::error_code error;
    if (options.folder.empty() && settings.source != "-" &&
        std::filesystem::is_regular_file(as_path(settings.source), error)) {
        options.folder = std::filesystem::canonical(as_path(settings.source), error).parent_path();
    }
    return options;
}

void wait_for_media(headless::Stage& stage, MediaLibrary& media, std::vector<Diagnostic>& problems) {
    const auto deadline = std::chrono::steady_clock::now() + longest_wait;
    const auto frame = [&] {
        stage.frame();
        media.end_frame();
    };
    for (frame(); media.is_loading() && std::chrono::steady_clock::now() < deadline; frame()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    // A picture that has just come changes the layout on the next frame.
    frame();
    if (media.is_loading()) {
        problems.push_back(
            {Severity::warning, Code::timeout, "Some media had not loaded after a minute, and is left out."});
    }
    if (!media.withheld_hosts().empty()) {
        const std::string message = "Media from " + names_of(media.withheld_hosts());
        problems.push_back({Severity::info, Code::cancelled, message + " is left out. --allow-remote-media loads it."});
    }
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
