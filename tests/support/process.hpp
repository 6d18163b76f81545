#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

struct reproc_t;

namespace ima2ui::test {

/// A new folder, which goes with all that is in it.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    std::filesystem::path file(std::string_view name) const {
        return folder_ / std::u8string(name.begin(), name.end());
    }
    /// The same in UTF-8.
    std::string path(std::string_view name = "") const { return file(name).string(); }
    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view content) const;

private:
    std::filesystem::path folder_;
};

/// A program that runs in a folder of its own, with no display unless it is given one. It is ended with this object.
/// `variables` are "NAME=value", and replace those of the tests' own environment.
class Process {
public:
    explicit Process(const std::vector<std::string>& command, const std::string& input = "",
                     const std::string& display = "", std::vector<std::string> variables = {});
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Its exit status: 127 if it could not be started, and for a signal 128 more than its number.
    int wait();
    /// What it has written so far.
    std::string out() const;
    std::string err() const;
    const ScratchFolder& folder() const { return folder_; }

private:
    ScratchFolder folder_;
    reproc_t* process_ = nullptr;
};

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;
};

std::string program_path();
/// Runs `ima2ui` to its end.
Outcome run_program(std::vector<std::string> arguments, const std::string& input = "");

/// Asks again and again, for up to a minute.
bool eventually(const std::function<bool()>& condition);

/// An X server of the test's own. Skips the test where Xvfb or xdotool is not installed.
class VirtualDisplay {
public:
    VirtualDisplay();

    const std::string& name() const { return name_; }
    /// Returns what it printed.
    std::string xdotool(std::vector<std::string> arguments) const;

private:
    Process server_;
    std::string name_;
};

}  // namespace ima2ui::test
