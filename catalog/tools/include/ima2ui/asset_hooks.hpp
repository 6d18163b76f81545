#pragma once

#include <ima2ui/value.hpp>

#include <functional>
#include <vector>

struct ImGuiPayload;

namespace ima2ui {

/// An asset or an entity of the host's, as an AssetField shows it.
struct AssetInfo {
    /// What the field's `value` becomes: a string or a number.
    Value id{};
    std::string name{};
    /// Beside the name in a list, such as its folder.
    std::string detail{};
    /// A thumbnail's URL, for `MediaHooks::picture`.
    std::string picture{};
};

struct AssetMatches {
    std::vector<AssetInfo> assets{};
    /// While it is false, the search is asked again on each frame.
    bool is_complete = true;
};

/// How AssetFields reach the host. `kind` is the field's, as the agent wrote it. All are called while a surface is
/// drawn, so none may wait.
struct AssetHooks {
    /// When a field's value has changed. Nothing if there is no such asset.
    std::function<std::optional<AssetInfo>(std::string_view kind, const Value& id)> find{};
    /// When its list opens, with no query, and as the user types.
    std::function<AssetMatches(std::string_view kind, std::string_view query)> search{};
    /// While the host's own drag is over a field. Nothing if that is not for this kind.
    std::function<std::optional<AssetInfo>(std::string_view kind, const ImGuiPayload& payload)> from_payload{};
};

}  // namespace ima2ui
