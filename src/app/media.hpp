#pragma once

// What the program lets a stream load and open.

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/media_library.hpp>

#include "src/app/settings.hpp"
#include "src/standalone/picture.hpp"

namespace ima2ui::app {

/// Files below the stream's folder, and servers if the command line allows them.
MediaOptions media_options(const Settings& settings);

/// Once remote media has been withheld: a line that names its servers, with a button that allows those. It stays when
/// that media leaves the view: the bar itself may have pushed it out, and the two would flicker.
class RemoteMediaBar {
public:
    /// At the cursor.
    void draw(MediaLibrary& media);

private:
    void draw_line(MediaLibrary& media);

    std::vector<std::string> hosts_;
    std::string label_;
};

/// Hands an http or https address to the desktop's browser, as one argument and without waiting. Says on standard
/// error if it cannot.
void open_in_browser(std::string_view url);

}  // namespace ima2ui::app
