#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <string>

#include "tests/bench/bench.hpp"

namespace ima2ui::bench {
namespace {

// A script starts the programs, since a child's peak memory counts that of its parent, and this process grows large.
const Group workloads("workloads: whole streams, against web_core, which resolves everything and draws nothing", [] {
    std::array<std::string, 5> words{"python3", IMA2UI_SOURCE_DIR "/tests/bench/workloads.py",
                                     IMA2UI_BINARY_DIR "/bin/ima2ui", IMA2UI_SOURCE_DIR "/../shared",
                                     IMA2UI_BINARY_DIR "/workloads"};
    std::array<char*, words.size() + 1> arguments{};
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    pid_t script = 0;
    if (posix_spawnp(&script, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0)
        return report("python3 is not installed; skipped", 0, "");
    waitpid(script, nullptr, 0);
});

}  // namespace
}  // namespace ima2ui::bench
