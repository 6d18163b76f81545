#pragma once

#include <string_view>

namespace ima2ui::detail {

/// The member of `Surface::secrets` that is no place. It has an entry for each state whose stored default was
/// computed from a secret: what the state would be without the secrets, which is all that is public of it. Leaving out
/// only the parts that differ would tell which those are, and `$pin[0] == "4"` may be one.
constexpr std::string_view public_defaults_key = "publicDefaults";

}  // namespace ima2ui::detail
