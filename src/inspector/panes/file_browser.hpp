#pragma once

#include "src/inspector/panes/ui.hpp"

namespace ima2ui::inspector {

/// A file to open, or a folder to go into.
struct FileChoice {
    std::string name;
    /// Beside the name.
    std::string detail;
    std::string path;
    bool is_folder = false;
};

/// A field for a path, over the choices that go with what is typed.
class FileBrowser {
public:
    using Lister = std::function<std::vector<FileChoice>(const std::string& typed)>;

    /// At the cursor. Gives the path of the file that the user has chosen or entered.
    std::optional<std::string> draw(Ui& ui, const Lister& list);

private:
    FieldText path_;
    std::vector<FileChoice> choices_;
    bool wants_focus_ = false;
};

}  // namespace ima2ui::inspector
