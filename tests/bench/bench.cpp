#include "tests/bench/bench.hpp"

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <map>
#include <string>
#include <vector>

namespace ima2ui::bench {
namespace {

std::map<std::string, std::function<void()>>& groups() {
    static std::map<std::string, std::function<void()>> all;
    return all;
}

double now() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times.at(times.size() / 2);
}

}  // namespace

Group::Group(std::string_view name, std::function<void()> run) { groups().emplace(name, std::move(run)); }

double cpu_time(const std::function<void()>& work) {
    const double start = now();
    work();
    return now() - start;
}

double median_cpu_time(int runs, const std::function<void()>& work) {
    std::vector<double> times(runs);
    for (double& time : times) time = cpu_time(work);
    return median(times);
}

Times compare(int runs, const std::function<void()>& ours, const std::function<void()>& baseline) {
    constexpr int turn = 20;
    std::vector<double> our_times;
    std::vector<double> baseline_times;
    for (int done = 0; done < runs; done += turn) {
        for (int i = done; i < std::min(runs, done + turn); ++i) our_times.push_back(cpu_time(ours));
        for (int i = done; i < std::min(runs, done + turn); ++i) baseline_times.push_back(cpu_time(baseline));
    }
    return {median(our_times), median(baseline_times)};
}

void report(std::string_view work, const Times& times, double target) {
    const bool is_long = std::max(times.ours, times.baseline) >= 0.01;
    const double scale = is_long ? 1e3 : 1e6;
    const char* unit = is_long ? "ms" : "us";
    const double ratio = times.ours / times.baseline;
    std::printf("  %-58s %8.1f %s against %8.1f %s  %6.2fx  (target %gx%s)\n", std::string(work).c_str(),
                times.ours * scale, unit, times.baseline * scale, unit, ratio, target,
                ratio > target ? ", MISSED" : "");
}

void report(std::string_view work, double figure, std::string_view unit) {
    std::printf("  %-58s %8.1f %s\n", std::string(work).c_str(), figure, std::string(unit).c_str());
}

}  // namespace ima2ui::bench

int main(int argc, char** argv) {
    std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
    bool has_run = false;
    for (const auto& [name, run] : ima2ui::bench::groups()) {
        const auto names_it = [&](const char* word) { return name.find(word) != std::string::npos; };
        if (argc > 1 && std::none_of(argv + 1, argv + argc, names_it)) continue;
        std::printf("%s\n", name.c_str());
        run();
        has_run = true;
    }
    if (!has_run) std::fprintf(stderr, "No benchmark has such a name.\n");
    return has_run ? 0 : 2;
}
