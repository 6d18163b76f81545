#include "tests/bench/script.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

namespace ima2ui::bench {

bool run_python(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"python3", "-B"});
    std::vector<char*> words(arguments.size() + 1);
    std::ranges::transform(arguments, words.begin(), [](std::string& word) { return word.data(); });
    pid_t script = 0;
    int status = 1;
    if (posix_spawnp(&script, words[0], nullptr, nullptr, words.data(), environ) == 0) waitpid(script, &status, 0);
    return status == 0;
}

}  // namespace ima2ui::bench
