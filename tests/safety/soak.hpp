#pragma once

#include <cstddef>
#include <vector>

namespace ima2ui::test {

struct SoakResult {
    /// The least heap in use toward the end of each round. Zeros where there is no way to ask.
    std::vector<std::size_t> bytes;
    std::size_t pictures_shown = 0;
    std::size_t problems = 0;
};

/// Posts messages that create, fill and delete surfaces, and that rewrite one which stays. No id, path, text or
/// picture comes twice. A recorder listens, and a frame is drawn after every five messages.
SoakResult soak(std::size_t rounds, std::size_t messages_per_round);

}  // namespace ima2ui::test
