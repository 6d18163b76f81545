#pragma once

#include <functional>
#include <string_view>

namespace ima2ui::bench {

/// One of these at namespace scope adds a group to `./run bench`, which runs those whose names hold an argument.
struct Group {
    Group(std::string_view name, std::function<void()> run);
};

/// CPU time of this thread, in seconds, so that other work on the machine counts for little.
double cpu_time(const std::function<void()>& work);
double median_cpu_time(int runs, const std::function<void()>& work);

struct Times {
    double ours = 0;
    double baseline = 0;
};

/// Medians. The two take turns, so that both meet the same state of the machine.
Times compare(int runs, const std::function<void()>& ours, const std::function<void()>& baseline);

/// Each prints a line. The first has the ratio, and says whether it is at most `target`.
void report(std::string_view work, const Times& times, double target);
void report(std::string_view work, double figure, std::string_view unit);

}  // namespace ima2ui::bench
