#pragma once

// What kind of thing an entry is, and how it reads in one line.

#include "src/inspector/record/entry.hpp"

namespace ima2ui::inspector {

enum class Topic : std::uint8_t {
    create,
    components,
    data,
    remove,
    call,
    answer,
    broken,
    prose,
    user,
    host,
    action,
    error,
    end,
};
constexpr std::size_t topic_count = static_cast<std::size_t>(Topic::end) + 1;

/// Of a message in either direction.
Topic topic_of(const Value& envelope);
Topic topic_of(const Happening& what);
/// A string, or undefined.
Value surface_of(const Happening& what);
/// The components that it sends, as they were written.
Value components_in(const Happening& what);

/// Of a `callFunction`, whichever way its dialect spells that.
std::string called_name(const Value& call);

struct Summary {
    std::string title;
    std::string detail;
};
Summary summarize(const Happening& what);

/// JSON on one line, cut near that many bytes. "nothing" for undefined.
std::string brief(const Value& value, std::size_t bytes = 120);
/// "/" for the whole model.
std::string path_text(const Pointer& path);
/// "1 message", "2,000 messages".
std::string counted(std::size_t count, std::string_view noun);
std::string grouped(std::size_t number);

}  // namespace ima2ui::inspector
