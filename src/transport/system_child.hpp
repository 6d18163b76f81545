#pragma once

#include <ima2ui/transport.hpp>

#include <reproc/reproc.h>

#include <span>

namespace ima2ui::transport {

/// What we do with a child ourselves, once reproc has started it. Each system has its own source for it.
class SystemChild {
public:
    /// Starts the child, and gives what `reproc_start` gives.
    int start(reproc_t* process, const char* const* arguments, reproc_options options);
    /// Closes our ends of its streams.
    void close();
    /// Its exit status if it has ended, which for a signal is 128 more than its number. `reproc_wait` goes by a pipe
    /// that the child inherits, so it would wait for the child's own children too, and block if the child closes it.
    std::optional<int> status();

    /// These wait until some bytes have passed, and say how many. 0 if the stream has ended or the link is stopped.
    std::size_t write(std::string_view bytes, const Link& link);
    std::size_t read(std::span<char> buffer, const Link& link);

private:
#ifdef _WIN32
    std::shared_ptr<void> process_;
    std::shared_ptr<void> input_;
    std::shared_ptr<void> output_;
#else
    reproc_t* process_ = nullptr;
    std::optional<int> status_;
#endif
};

}  // namespace ima2ui::transport
