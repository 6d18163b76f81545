#pragma once

#include <ima2ui/client.hpp>

namespace ima2ui::fuzz {

/// These throw unless the promise is kept. The second shows where the texts part.
void expect(bool holds, std::string_view promise);
void expect_same(std::string_view left, std::string_view right, std::string_view promise);

/// With every catalog, and with limits so low that short inputs reach them and runs stay quick.
ClientOptions client_options();

/// The text before the first line break, which is taken off.
std::string_view take_line(std::string_view& text);
/// The lines that are JSON.
std::vector<Value> json_lines(std::string_view text);
/// In pieces of 1 to 16 bytes, which depend on the text alone.
std::vector<std::string_view> chunks_of(std::string_view text);

/// Every instance of every surface with its resolved values, one a line.
std::string resolved_text(Client& client);
/// Saves the client's state, and expects a new client that restores it to resolve and save the same.
void expect_to_survive_saving(Client& client);

}  // namespace ima2ui::fuzz
