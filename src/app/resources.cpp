#include "src/app/resources.hpp"

namespace ima2ui::app {

std::filesystem::path resource(const std::filesystem::path& relative) {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "share" / "ima2ui" / relative;
}

}  // namespace ima2ui::app
