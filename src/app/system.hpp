#pragma once

// All that the program asks of the operating system beyond standard C++. Its text is UTF-8 everywhere: on Windows,
// ima2ui.manifest makes that the code page of arguments, paths and the environment.

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "src/app/settings.hpp"
#include "src/standalone/resources.hpp"

namespace ima2ui::app {

/// First of all: the standard streams pass bytes as they are, and a closed pipe does not end the program.
void set_up_process();

/// Hands over a file, or standard input for "-", as it comes: an iostream would wait for a full buffer. Others may
/// write, rename and delete the file meanwhile.
void read_chunks(const std::string& path, const std::function<void(std::string_view)>& take);

/// Hands an address to the desktop's browser, as one argument and without waiting.
bool start_browser(std::string_view url);
/// Starts a program with these arguments, without a shell and without waiting.
bool start_program(std::vector<std::string> command);

/// How long the processor has worked for this thread.
double thread_cpu_seconds();

}  // namespace ima2ui::app
