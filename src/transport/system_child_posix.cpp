#include <sys/wait.h>

#include <csignal>

#include "src/transport/system_child.hpp"

namespace ima2ui::transport {
namespace {

template <typename Transfer>
std::size_t when_ready(reproc_t* process, int event, const Link& link, const Transfer& transfer) {
    while (!link.is_stopped()) {
        reproc_event_source source{process, event, 0};
        if (reproc_poll(&source, 1, 50) == 0) continue;
        const int size = transfer();
        if (size != REPROC_EWOULDBLOCK) return size > 0 ? static_cast<std::size_t>(size) : 0;
    }
    return 0;
}

/// A write to a child that has gone raises SIGPIPE, which would end the host. Writes happen on a thread of our own, so
/// blocking it there leaves the host's handling as it is. macOS sends it to any thread, so there the host ignores it.
void block_broken_pipe_signal() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace

int SystemChild::start(reproc_t* process, const char* const* arguments, reproc_options options) {
    process_ = process;
    options.nonblocking = true;
    return reproc_start(process, arguments, options);
}

void SystemChild::close() {
    reproc_close(process_, REPROC_STREAM_IN);
    reproc_close(process_, REPROC_STREAM_OUT);
}

std::optional<int> SystemChild::status() {
    int raw = 0;
    // A host that reaps all children itself leaves no status.
    if (!status_ && waitpid(reproc_pid(process_), &raw, WNOHANG) != 0)
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    return status_;
}

std::size_t SystemChild::write(std::string_view bytes, const Link& link) {
    block_broken_pipe_signal();
    return when_ready(process_, REPROC_EVENT_IN, link, [&] {
        return reproc_write(process_, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
    });
}

std::size_t SystemChild::read(std::span<char> buffer, const Link& link) {
    return when_ready(process_, REPROC_EVENT_OUT, link, [&] {
        return reproc_read(process_, REPROC_STREAM_OUT, reinterpret_cast<std::uint8_t*>(buffer.data()), buffer.size());
    });
}

}  // namespace ima2ui::transport
