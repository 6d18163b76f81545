#include "src/media/context.hpp"

#include "src/media/source.hpp"

#include <algorithm>

namespace ima2ui::media {

bool Context::withholds(std::string_view url) {
    const std::string_view host = options.allow_remote ? "" : host_of(url);
    if (host.empty() || allows_host(options, host)) return false;
    const auto known = std::span(demand.hosts).first(demand.withheld);
    if (demand.withheld < demand.hosts.size() && std::ranges::find(known, host) == known.end()) {
        demand.hosts[demand.withheld++] = host;
    }
    return true;
}

std::string_view Context::backend_problem() {
    if ((ImGui::GetIO().BackendFlags & ImGuiBackendFlags_RendererHasTextures) != 0) return {};
    return "Pictures need an ImGui backend with ImGuiBackendFlags_RendererHasTextures, or a hook of the host's own.";
}

}  // namespace ima2ui::media
