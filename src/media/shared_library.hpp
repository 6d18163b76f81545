#pragma once

#include <string>

namespace ima2ui::media {

/// A library that is loaded when it is first needed, and stays. Linking FFmpeg instead would add some 50 ms to the
/// start of every run.
class SharedLibrary {
public:
    /// By the parts of its file's name, as in libavcodec.so.62. Both calls throw Failure.
    SharedLibrary(const std::string& name, int version);
    void* find(const char* symbol) const;

private:
    std::string file_;
    void* handle_;
};

}  // namespace ima2ui::media

/// Declares a member that has the name and the type of a library's function.
// NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name cannot be put in parentheses.
#define IMA2UI_IMPORT(library, name) decltype(&::name) name = reinterpret_cast<decltype(&::name)>(library.find(#name))
