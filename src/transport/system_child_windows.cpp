// reproc would give the child sockets for its streams, which Node cannot use. So the pipes are ours. They have names
// because only such a pipe can be waited for with a time limit.

#include <windows.h>

#include <algorithm>
#include <random>

#include "src/transport/system_child.hpp"

namespace ima2ui::transport {
namespace {

using Handle = std::shared_ptr<void>;

constexpr DWORD pipe_bytes = 1U << 16U;

Handle owned(HANDLE handle) {
    return handle != INVALID_HANDLE_VALUE && handle != nullptr ? Handle(handle, CloseHandle) : nullptr;
}

struct Pipe {
    Handle ours;
    /// Null if it could not be made.
    Handle childs;
};

/// It takes one connection, so nobody else can join once the child's end is open.
Pipe make_pipe(DWORD our_access, DWORD childs_access) {
    const std::wstring name = L"\\\\.\\pipe\\ima2ui-" + std::to_wstring(GetCurrentProcessId()) + L"-" +
                              std::to_wstring(std::random_device()());
    Pipe pipe{owned(CreateNamedPipeW(name.c_str(), our_access | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                                     PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_bytes, pipe_bytes, 0, nullptr))};
    if (pipe.ours) pipe.childs = owned(CreateFileW(name.c_str(), childs_access, 0, nullptr, OPEN_EXISTING, 0, nullptr));
    return pipe;
}

template <typename Begin>
std::size_t transfer(HANDLE pipe, const Link& link, const Begin& begin) {
    const Handle done = owned(CreateEventW(nullptr, TRUE, FALSE, nullptr));
    OVERLAPPED operation{};
    operation.hEvent = done.get();
    if (begin(&operation) == 0 && GetLastError() != ERROR_IO_PENDING) return 0;
    while (WaitForSingleObject(done.get(), 50) == WAIT_TIMEOUT) {
        if (link.is_stopped()) CancelIoEx(pipe, &operation);
    }
    DWORD size = 0;
    return GetOverlappedResult(pipe, &operation, &size, TRUE) != 0 ? size : 0;
}

DWORD at_most_a_pipeful(std::size_t size) { return static_cast<DWORD>(std::min<std::size_t>(size, pipe_bytes)); }

}  // namespace

int SystemChild::start(reproc_t* process, const char* const* arguments, reproc_options options) {
    const Pipe input = make_pipe(PIPE_ACCESS_OUTBOUND, GENERIC_READ | FILE_WRITE_ATTRIBUTES);
    const Pipe output = input.childs ? make_pipe(PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES) : Pipe();
    if (!output.childs) return -static_cast<int>(GetLastError());
    input_ = input.ours;
    output_ = output.ours;
    options.redirect.in.handle = input.childs.get();
    options.redirect.out.handle = output.childs.get();
    const int result = reproc_start(process, arguments, options);
    if (result >= 0)
        process_ = owned(OpenProcess(SYNCHRONIZE | PROCESS_QUERY_LIMITED_INFORMATION, FALSE,
                                     static_cast<DWORD>(reproc_pid(process))));
    return result;
}

void SystemChild::close() {
    input_.reset();
    output_.reset();
}

std::optional<int> SystemChild::status() {
    if (WaitForSingleObject(process_.get(), 0) == WAIT_TIMEOUT) return std::nullopt;
    DWORD code = 0;
    GetExitCodeProcess(process_.get(), &code);
    return static_cast<int>(code);
}

std::size_t SystemChild::write(std::string_view bytes, const Link& link) {
    return transfer(input_.get(), link, [&](OVERLAPPED* operation) {
        return WriteFile(input_.get(), bytes.data(), at_most_a_pipeful(bytes.size()), nullptr, operation);
    });
}

// A child's write of no bytes arrives as a read of none, and is not the end.
std::size_t SystemChild::read(std::span<char> buffer, const Link& link) {
    std::size_t size = 0;
    do {
        size = transfer(output_.get(), link, [&](OVERLAPPED* operation) {
            return ReadFile(output_.get(), buffer.data(), at_most_a_pipeful(buffer.size()), nullptr, operation);
        });
    } while (size == 0 && !link.is_stopped() &&
             PeekNamedPipe(output_.get(), nullptr, 0, nullptr, nullptr, nullptr) != 0);
    return size;
}

}  // namespace ima2ui::transport
