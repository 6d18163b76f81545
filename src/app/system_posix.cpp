#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <ctime>
#include <memory>
#include <thread>

#include "src/app/settings.hpp"
#include "src/app/system.hpp"

extern char** environ;

namespace ima2ui::app {
namespace {

#ifdef __APPLE__
constexpr const char* opener = "open";
#else
constexpr const char* opener = "xdg-open";
#endif

}  // namespace

void set_up_process() {
#ifdef __APPLE__
    // The transports cannot keep it to their own thread there.
    std::signal(SIGPIPE, SIG_IGN);
#endif
}

void read_chunks(const std::string& path, const std::function<void(std::string_view)>& take) {
    const auto fail = [&] { throw Unusable("Cannot read " + path + ": " + std::strerror(errno) + "."); };
    const int file = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) fail();
    const std::shared_ptr<void> closer(nullptr, [file](void*) { close(file); });
    std::vector<char> chunk(std::size_t{1} << 16U);
    while (const ssize_t size = read(file, chunk.data(), chunk.size())) {
        if (size > 0) take({chunk.data(), static_cast<std::size_t>(size)});
        if (size < 0 && errno != EINTR) fail();
    }
}

bool start_browser(std::string_view url) { return start_program({opener, std::string(url)}); }

bool start_program(std::vector<std::string> command) {
    // Our standard input may be the stream, and our standard output goes to the agent.
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t child = 0;
    const bool has_started = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ) == 0;
    posix_spawn_file_actions_destroy(&files);
    if (has_started) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    return has_started;
}

double thread_cpu_seconds() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace ima2ui::app
