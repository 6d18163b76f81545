#include "tests/support/process.hpp"

#include <catch2/catch_test_macros.hpp>

#include <reproc/reproc.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>
#include <thread>

#include "tests/support/files.hpp"

#ifndef _WIN32
extern char** environ;
#endif

namespace ima2ui::test {
namespace {

constexpr int not_found = 127;

std::vector<std::string> xvfb_command() {
    for (const char* tool : {"Xvfb", "xdotool"}) {
        if (Process({tool, "-help"}).wait() == not_found) SKIP(tool << " is not installed");
    }
    return {"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x1000x24"};
}

/// Those given, and the tests' own that have another name and do not lead to a desktop.
std::vector<std::string> environment_with(std::vector<std::string> variables) {
    std::vector<std::string> taken{"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "XDG_SESSION_TYPE"};
    const auto name_of = [](const std::string& variable) { return variable.substr(0, variable.find('=')); };
    for (const std::string& variable : variables) taken.push_back(name_of(variable));
    for (char** own = environ; *own != nullptr; ++own) {
        if (std::ranges::count(taken, name_of(*own)) == 0) variables.emplace_back(*own);
    }
    return variables;
}

std::vector<const char*> null_terminated(const std::vector<std::string>& texts) {
    std::vector<const char*> pointers(texts.size() + 1);
    std::ranges::transform(texts, pointers.begin(), [](const std::string& text) { return text.c_str(); });
    return pointers;
}

}  // namespace

ScratchFolder::ScratchFolder() {
    std::random_device random;
    do {
        folder_ = std::filesystem::temp_directory_path() / ("ima2ui-test-" + std::to_string(random()));
    } while (!std::filesystem::create_directory(folder_));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view content) const {
    std::ofstream(file(name), std::ios::binary) << content;
    return path(name);
}

Process::Process(const std::vector<std::string>& command, const std::string& input, const std::string& display,
                 std::vector<std::string> variables) {
    if (!display.empty()) variables.push_back("DISPLAY=" + display);
    // So that a test's files are not among the user's recent ones.
    variables.push_back("XDG_STATE_HOME=" + folder_.path("state"));
    const std::vector<std::string> environment = environment_with(std::move(variables));
    const std::vector<const char*> pointers = null_terminated(environment);
    const std::string folder = folder_.path();
    const std::vector<std::string> streams{folder_.write("in", input), folder_.write("out", ""),
                                           folder_.write("err", "")};
    const auto to = [&](std::size_t stream) { return reproc_redirect{.path = streams[stream].c_str()}; };
    const reproc_options options{.working_directory = folder.c_str(),
                                 .env = {REPROC_ENV_EMPTY, pointers.data()},
                                 .redirect = {.in = to(0), .out = to(1), .err = to(2)}};
    process_ = reproc_new();
    if (reproc_start(process_, null_terminated(command).data(), options) < 0) process_ = reproc_destroy(process_);
}

Process::~Process() {
    if (process_ == nullptr) return;
#ifdef _WIN32
    // Its gentler way needs a console.
    reproc_kill(process_);
#else
    reproc_terminate(process_);
#endif
    reproc_destroy(process_);
}

int Process::wait() { return process_ != nullptr ? reproc_wait(process_, REPROC_INFINITE) : not_found; }

std::string Process::out() const { return read_file(folder_.path("out")); }

std::string Process::err() const { return read_file(folder_.path("err")); }

std::string program_path() { return std::filesystem::absolute(IMA2UI_PROGRAM).string(); }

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
