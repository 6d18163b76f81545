#pragma once

#include <ima2ui/transport.hpp>

#include <functional>

#include "src/transport/system_child.hpp"

namespace ima2ui::transport {

/// For `Transport::address`.
std::string address_of(const Command& command);

/// A program that we talk to over its standard streams. Its standard error is ours. One thread may read
/// while another writes.
class ChildProcess {
public:
    explicit ChildProcess(Command command) : command_(std::move(command)) {}
    /// Closes its input, and signals it if that does not end it at once.
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    std::optional<Failure> start();
    std::optional<Failure> write(std::string_view bytes, const Link& link);
    /// Hands on its output until `take` returns false. Otherwise says how it ended.
    std::optional<Failure> read(const Link& link, const std::function<bool(std::string_view)>& take);

private:
    /// Its exit status, which this waits a moment for.
    std::optional<int> status();
    Failure ending();

    Command command_;
    reproc_t* process_ = nullptr;
    SystemChild child_;
};

}  // namespace ima2ui::transport
