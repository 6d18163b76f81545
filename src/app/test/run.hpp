#pragma once

#include <ima2ui/diagnostic.hpp>

#include <filesystem>
#include <vector>

#include "src/app/settings.hpp"

namespace ima2ui::app {

struct TestOptions {
    /// Stores the pictures, in place of comparing them.
    bool updates = false;
    /// Where pictures are found, if not beside the test.
    std::filesystem::path folder{};
    /// Then none outside of that folder is read, and nothing is written.
    bool is_confined = false;
    /// The SOURCE and the agent's settings of a live agent, whose messages take the place of the test's.
    std::optional<Settings> against{};
};

struct TestResult {
    std::string name;
    /// Those that held too.
    std::size_t expectations = 0;
    /// Expectations that did not hold, and errors of the stream that none expected.
    std::vector<Diagnostic> failures{};
    /// What is wrong with the test itself.
    std::vector<Diagnostic> faults{};
    double seconds = 0;

    bool has_passed() const { return failures.empty() && faults.empty(); }
};

/// The SOURCE is the test.
TestResult run_test(const Settings& settings, const TestOptions& options);
/// For people: a line for the test, and one for each thing that went wrong.
std::string report_of(const TestResult& result);

}  // namespace ima2ui::app
