#include "src/app/files.hpp"

#include <ima2ui/json.hpp>

#include <algorithm>
#include <array>
#include <iomanip>
#include <sstream>

#include "protocol/base/case_folding.hpp"
#include "protocol/base/characters.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"

namespace ima2ui::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_recent = 8;

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

/// It holds {"version": 1, "files": [PATH…]}, the latest first.
fs::path recent_list() {
    for (const auto& [name, below] :
         {std::pair("XDG_STATE_HOME", ""), {"LOCALAPPDATA", ""}, {"HOME", ".local/state"}}) {
        if (!variable(name).empty()) return as_path(variable(name)) / below / "ima2ui" / "recent.json";
    }
    return {};
}

/// Undefined if there is none that can be read.
Value stored_list() {
    try {
        const Result<Value> list = parse_json(read_whole(recent_list().string()));
        return list ? *list : Value();
    } catch (const Unusable&) {
        return {};
    }
}

std::vector<std::string> recent_files() {
    std::vector<std::string> files;
    std::error_code error;
    for (const Value list = stored_list(); const Value& file : list["files"].items()) {
        if (fs::is_regular_file(as_path(file.text()), error)) files.push_back(file.text());
    }
    return files;
}

std::vector<std::string> words_of(const std::string& command) {
    std::istringstream text(command);
    std::vector<std::string> words;
    // With no escape, since Windows has backslashes in its paths.
    for (std::string word; text >> std::quoted(word, '"', '\0');) words.push_back(word);
    return words;
}

/// What follows the name of an editor that has a window. Null for another, which would need our terminal.
const char* editor_arguments(std::string_view name) {
    constexpr std::array<std::pair<std::string_view, const char*>, 4> kinds{{
        {" code code-insiders codium cursor windsurf ", "--goto {file}:{line}"},
        {" subl zed ", "{file}:{line}"},
        {" clion idea kate pycharm rider ", "--line {line} {file}"},
        {" emacs emacsclient gedit gvim ", "+{line} {file}"},
    }};
    const auto* kind = std::ranges::find_if(kinds, [&](const auto& one) {
        return one.first.find(" " + std::string(name) + " ") != std::string_view::npos;
    });
    return kind != kinds.end() ? kind->second : nullptr;
}

}  // namespace

std::string path_meant_by(const std::string& typed) {
    std::error_code error;
    if (fs::exists(as_path(typed), error)) return typed;
    std::string_view path = detail::trimmed(typed);
    if (path.size() > 2 && path.front() == path.back() && (path.front() == '"' || path.front() == '\''))
        path = path.substr(1, path.size() - 2);
    const char* home = std::getenv("HOME");
    return home != nullptr && path.starts_with("~/") ? home + std::string(path.substr(1)) : std::string(path);
}

std::vector<inspector::FileChoice> file_choices(const std::string& typed) {
    constexpr std::size_t most_listed = 5000;
    const fs::path path = as_path(path_meant_by(typed));
    const std::string wanted = detail::case_folded(path.filename().string());
    std::error_code error;
    const fs::path folder = fs::absolute(path.has_parent_path() ? path.parent_path() : ".", error).lexically_normal();
    std::vector<inspector::FileChoice> choices;
    for (fs::directory_iterator entry(folder, error);
         !error && entry != fs::directory_iterator() && choices.size() < most_listed; entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (detail::case_folded(name).find(wanted) == std::string::npos ||
            (name.starts_with('.') && !wanted.starts_with('.')))
            continue;
        std::error_code unreadable;
        const bool is_folder = entry->is_directory(unreadable);
        choices.push_back({name, "", (is_folder ? entry->path() / "" : entry->path()).string(), is_folder});
    }
    std::ranges::sort(choices, {}, [](const inspector::FileChoice& one) {
        return std::pair<bool, std::string_view>(!one.is_folder, one.name);
    });
    if (wanted.empty()) choices.insert(choices.begin(), {"..", "", (folder / "..").lexically_normal().string(), true});
    std::ptrdiff_t place = 0;
    for (const std::string& file : typed.empty() ? recent_files() : std::vector<std::string>())
        choices.insert(choices.begin() + place++,
                       {as_path(file).filename().string(), as_path(file).parent_path().string(), file});
    return choices;
}

void remember_file(const std::string& path) {
    if (stored_list()["version"].number() > 1) return;
    std::error_code error;
    const std::string whole = fs::absolute(as_path(path), error).lexically_normal().string();
    Value files = Value::array({whole});
    for (const std::string& file : recent_files()) {
        if (file != whole && files.size() < most_recent) files.push(file);
    }
    fs::create_directories(recent_list().parent_path(), error);
    try {
        write_whole(recent_list(), Value::object({{"version", 1}, {"files", files}}).json());
    } catch (const Unusable&) {
        return;
    }
}

std::vector<std::string> editor_command(const std::string& file, std::size_t line) {
    std::vector<std::string> words = words_of(variable("IMA2UI_EDITOR"));
    for (const std::string& usual : {variable("VISUAL"), variable("EDITOR"), std::string("code")}) {
        const std::vector<std::string> given = words_of(usual);
        const char* arguments = given.empty() ? nullptr : editor_arguments(as_path(given[0]).stem().string());
        if (!words.empty() || arguments == nullptr) continue;
        words = words_of(arguments);
        words.insert(words.begin(), given[0]);
    }
    bool names_file = false;
    for (std::string& word : words) {
        if (const std::size_t at = word.find("{line}"); at != std::string::npos)
            word.replace(at, 6, std::to_string(line));
        const std::size_t at = word.find("{file}");
        if (at != std::string::npos) word.replace(at, 6, file);
        names_file = names_file || at != std::string::npos;
    }
    if (!names_file) words.push_back(file);
    return words;
}

}  // namespace ima2ui::app
