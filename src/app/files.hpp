#pragma once

// The user's files, for the window: finding them, and handing them to an editor.

#include "src/inspector/panes/file_browser.hpp"

namespace ima2ui::app {

/// As people type or paste one: in quotes, or from their home folder.
std::string path_meant_by(const std::string& typed);
/// What is in the folder of a path that is being typed, and contains its last part. Before any is typed, the recent
/// files come first.
std::vector<inspector::FileChoice> file_choices(const std::string& typed);
/// Adds it to the recent files. It does not matter if that fails.
void remember_file(const std::string& path);

/// What opens a file at a line: IMA2UI_EDITOR with its {file} and {line} filled in, or else the editor in VISUAL or
/// EDITOR if that is one with a window of its own, or else Visual Studio Code.
std::vector<std::string> editor_command(const std::string& file, std::size_t line);

}  // namespace ima2ui::app
