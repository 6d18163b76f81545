#pragma once

#include <filesystem>

namespace ima2ui::app {

/// A file or folder in share/ima2ui, which lies beside the program's bin folder wherever that is.
std::filesystem::path resource(const std::filesystem::path& relative);

}  // namespace ima2ui::app
