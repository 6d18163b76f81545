#pragma once

// What lies behind the handles that more than one file uses.

#include <ima2ui/client.hpp>
#include <ima2ui/media_library.hpp>

#include "src/c/handles.hpp"
#include "src/headless/gui_context.hpp"
#include "src/standalone/options.hpp"

namespace ima2ui::c {

struct CatalogObject {
    using Handle = ima2ui_catalog;
    static constexpr Kind kind = Kind::catalog;

    CatalogDefinition definition;
};

/// A client's callbacks, which fall silent when its handle is destroyed.
struct Listener {
    ima2ui_message_callback on_message = nullptr;
    ima2ui_diagnostic_callback on_diagnostic = nullptr;
    ima2ui_text_callback on_prose = nullptr;
    ima2ui_text_callback open_url = nullptr;
    void* user = nullptr;
};

struct ClientSetup {
    explicit ClientSetup(const ima2ui_client_options* given);

    ClientOptions options;
    std::string locale;
    std::shared_ptr<Listener> listener;
};

struct ClientObject {
    using Handle = ima2ui_client;
    static constexpr Kind kind = Kind::client;

    std::shared_ptr<Client> client;
    std::string locale;
    std::shared_ptr<Listener> listener;
    /// It is a headless window's.
    bool is_borrowed = false;
};

struct LookSetup {
    LookSetup(const ima2ui_look* given, const std::string& locale);

    standalone::Look look;
    MediaOptions media;
    bool has_margin = true;
};

/// For what must be destroyed in a turn, though a thread that posts may be the last to let go of it.
template <typename Object, typename... Arguments>
std::shared_ptr<Object> make_for_turns(Arguments&&... arguments) {
    return {new Object(std::forward<Arguments>(arguments)...), [](Object* object) {
                in_turn(Access::reads, [&] {
                    const headless::RestoreContext restore;
                    delete object;
                });
            }};
}

}  // namespace ima2ui::c
