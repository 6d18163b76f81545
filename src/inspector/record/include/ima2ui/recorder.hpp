#pragma once

#include <ima2ui/client.hpp>

namespace ima2ui {

/// Keeps the latest of what went through a client: messages both ways, prose, broken lines, the user's edits and the
/// host's writes, each with its time. Use it on the client's thread. The client must outlive it.
class Recorder {
public:
    /// The budget bounds the text that is kept. What falls out of it is summed up by a snapshot of the surfaces, which
    /// shares its memory with them and is not counted.
    explicit Recorder(Client& client, std::size_t budget_bytes = std::size_t{4} << 20U);
    ~Recorder();
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;

    /// JSON Lines that every command of `ima2ui` opens. What was in an obscured field is masked.
    std::string save() const;
    /// How much of the budget is in use.
    std::size_t bytes() const;

private:
    struct Ring;
    std::unique_ptr<Ring> ring_;
};

}  // namespace ima2ui
