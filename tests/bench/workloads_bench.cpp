// The whole program against other implementations, and against itself.

#include <filesystem>

#include "tests/bench/bench.hpp"
#include "tests/bench/script.hpp"

namespace ima2ui::bench {
namespace {

// A script starts the programs, since a child's peak memory counts that of its parent, and this process grows large.
void run_part(const char* part) {
    if (!run_python({IMA2UI_SOURCE_DIR "/tests/bench/workloads.py", part, IMA2UI_BINARY_DIR "/bin/ima2ui",
                     IMA2UI_SOURCE_DIR "/../shared", IMA2UI_BINARY_DIR "/workloads"}))
        report("python3 is not installed, or the script has failed; skipped", 0, "");
}

const Group web_core("workloads: whole streams, against web_core, which resolves everything and draws nothing",
                     [] { run_part("web_core"); });
const Group native("native: whole streams, against a core in Rust, which only stores them", [] { run_part("native"); });
const Group growth("growth: a stream of ten times the size, against itself", [] { run_part("growth"); });

const Group size("size: what the core adds to a stripped host", [] {
    const std::string stripped = IMA2UI_BINARY_DIR "/minimal.stripped";
    if (!run_python({"-c", "import subprocess, sys; subprocess.run(sys.argv[1:], check=True)", IMA2UI_STRIP, "-o",
                     stripped, IMA2UI_BINARY_DIR "/bin/ima2ui_minimal"}))
        return report("the minimal sample is not built; skipped", 0, "");
    report("samples/minimal, of which the host is 0.02 (target 1.2)",
           static_cast<double>(std::filesystem::file_size(stripped)) / 1e6, "MB");
});

}  // namespace
}  // namespace ima2ui::bench
