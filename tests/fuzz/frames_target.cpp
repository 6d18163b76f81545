#include <algorithm>

#include "tests/fuzz/script_player.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"

namespace ima2ui::fuzz {

/// A script, as script_player.hpp describes it.
void frames(std::string_view input) {
    constexpr std::size_t most_lines = 60;
    std::vector<Value> lines = json_lines(input);
    lines.resize(std::min(lines.size(), most_lines));
    Client client(client_options());
    ScriptPlayer player(client);
    for (const Value& line : lines) player.play(line);
    player.frame();
    expect_to_survive_saving(client);
}

}  // namespace ima2ui::fuzz
