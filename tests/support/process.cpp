#include "tests/support/process.hpp"

#include <catch2/catch_test_macros.hpp>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>
#include <utility>

#include "tests/support/files.hpp"

namespace ima2ui::test {
namespace {

constexpr int not_found = 127;

std::vector<std::string> xvfb_command() {
    for (const char* tool : {"Xvfb", "xdotool"}) {
        if (Process({tool, "-help"}).wait() == not_found) SKIP(tool << " is not installed");
    }
    return {"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x1000x24"};
}

}  // namespace

ScratchFolder::ScratchFolder() {
    std::string name = (std::filesystem::temp_directory_path() / "ima2ui-test-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) FAIL("Cannot make " << name);
    folder_ = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view content) const {
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
}

Process::Process(const std::vector<std::string>& command, const std::string& input, const std::string& display) {
    const std::vector<std::string> streams{folder_.write("in", input), folder_.write("out", ""),
                                           folder_.write("err", "")};
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const std::string& argument : command) arguments.push_back(const_cast<char*>(argument.c_str()));
    arguments.push_back(nullptr);
    pid_ = fork();
    if (pid_ < 0) FAIL("Cannot start " << command.front());
    if (pid_ > 0) return;

    for (int stream = 0; stream < 3; ++stream) dup2(open(streams[stream].c_str(), O_RDWR | O_CLOEXEC), stream);
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_SESSION_TYPE"})
        unsetenv(variable);
    if (!display.empty()) setenv("DISPLAY", display.c_str(), 1);
    if (chdir(folder_.path().c_str()) == 0) execvp(arguments[0], arguments.data());
    _exit(not_found);
}

Process::~Process() {
    if (pid_ <= 0) return;
    kill(pid_, SIGTERM);
    wait();
}

int Process::wait() {
    int status = 0;
    waitpid(std::exchange(pid_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

std::string Process::out() const { return read_file(folder_.path("out")); }

std::string Process::err() const { return read_file(folder_.path("err")); }

std::string program_path() {
    return (std::filesystem::read_symlink("/proc/self/exe").parent_path() / "ima2ui").string();
}

Outcome run_program(std::vector<std::string> arguments, const std::string& input) {
    arguments.insert(arguments.begin(), program_path());
    Process program(arguments, input);
    const int status = program.wait();
    return {status, program.out(), program.err()};
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return true;
}

VirtualDisplay::VirtualDisplay() : server_(xvfb_command()) {
    REQUIRE(eventually([&] { return server_.out().ends_with('\n'); }));
    name_ = ":" + std::to_string(std::stoi(server_.out()));
}

std::string VirtualDisplay::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    Process tool(arguments, "", name_);
    tool.wait();
    return tool.out();
}

}  // namespace ima2ui::test
