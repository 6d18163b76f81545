#pragma once

#include <ima2ui/client.hpp>

namespace ima2ui {

struct AttachOptions {
    /// On 127.0.0.1 alone. 0 takes one that is free.
    std::uint16_t port = 7412;
    /// What a viewer must give. Empty for a random one.
    std::string token{};
    /// Lets a viewer click, type and write to the client. Otherwise it changes only its own copy.
    bool accepts_changes = false;
};

/// While it lives, `ima2ui attach` can show the client's timeline. It does its work within `Client::update`, starts no
/// thread and never waits. The client must outlive it.
class Attachable {
public:
    ~Attachable();
    Attachable(Attachable&& other) noexcept;
    Attachable& operator=(Attachable&& other) noexcept;

    std::uint16_t port() const;
    const std::string& token() const;
    /// "ima2ui attach PORT --token TOKEN", for a log.
    std::string command() const;
    std::size_t viewer_count() const;

private:
    friend Result<Attachable> allow_attach(Client& client, AttachOptions options);
    class Server;
    explicit Attachable(std::unique_ptr<Server> server);

    std::unique_ptr<Server> server_;
};

/// An error if it cannot listen on the port.
Result<Attachable> allow_attach(Client& client, AttachOptions options = {});

}  // namespace ima2ui
