#include "src/transport/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>
#include <thread>

#include "protocol/base/report.hpp"
#include "src/transport/plain_frames.hpp"

namespace ima2ui::transport {
namespace {

using Kind = Failure::Kind;

bool is_ready(int descriptor, short event) {
    pollfd watched{descriptor, event, 0};
    return poll(&watched, 1, 50) > 0;
}

class Process final : public Transport {
public:
    Process(Command command, Framing framing) : child_(std::move(command)), frames_(framing) {}

    std::optional<Failure> listen(Link& link) override {
        if (auto failure = child_.start()) return failure;
        link.opened();
        return child_.read(link, [&](std::string_view bytes) {
            link.receive(bytes);
            return true;
        });
    }

    std::optional<Failure> send(const Outgoing& outgoing, Link& link) override {
        std::string lines;
        for (const Value& frame : frames_.of(outgoing)) lines += frame.json() + "\n";
        return child_.write(lines, link);
    }

    bool sends_metadata() const override { return frames_.has_metadata(); }

private:
    ChildProcess child_;
    PlainFrames frames_;
};

}  // namespace

std::optional<Failure> ChildProcess::start() {
    if (command_.empty()) return Failure{Kind::permanent, "There is no command to start."};
    const auto failure = [&](int cause) {
        return Failure{Kind::permanent, "Cannot start " + detail::quote(command_[0]) + ": " +
                                            std::generic_category().message(cause) + "."};
    };
    // Its input is a socket, since only a write to one of those can decline SIGPIPE without a say in the host's
    // signals.
    std::array<int, 2> in{};
    std::array<int, 2> out{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, in.data()) != 0) return failure(errno);
    input_ = in[0];
    int problem = pipe2(out.data(), O_CLOEXEC) == 0 ? 0 : errno;
    if (problem == 0) {
        output_ = out[0];
        std::vector<char*> arguments(command_.size() + 1);
        for (std::size_t i = 0; i < command_.size(); ++i) arguments[i] = command_[i].data();
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, in[1], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
        problem = posix_spawnp(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(out[1]);
    }
    close(in[1]);
    if (problem == 0) return std::nullopt;
    process_ = 0;
    return failure(problem);
}

ChildProcess::~ChildProcess() {
    for (const int descriptor : {input_, output_}) {
        if (descriptor >= 0) close(descriptor);
    }
    if (reap()) return;
    kill(process_, SIGTERM);
    if (reap()) return;
    kill(process_, SIGKILL);
    waitpid(process_, &status_, 0);
}

bool ChildProcess::reap() {
    for (int attempt = 0; attempt < 40 && process_ != 0; ++attempt) {
        if (waitpid(process_, &status_, WNOHANG) != 0) process_ = 0;
        if (process_ != 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return process_ == 0;
}

Failure ChildProcess::ending() {
    const std::string name = detail::quote(command_[0]);
    if (!reap() || status_ == 0) return {Kind::finished, name + " has ended."};
    return {Kind::permanent, name +
                                 (WIFEXITED(status_) ? " ended with status " + std::to_string(WEXITSTATUS(status_))
                                                     : " was ended by signal " + std::to_string(WTERMSIG(status_))) +
                                 "."};
}

std::optional<Failure> ChildProcess::write(std::string_view bytes, const Link& link) {
    while (!bytes.empty() && !link.is_stopped()) {
        if (!is_ready(input_, POLLOUT)) continue;
        const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0 && errno != EAGAIN && errno != EINTR) break;
        if (sent > 0) bytes.remove_prefix(static_cast<std::size_t>(sent));
    }
    if (bytes.empty()) return std::nullopt;
    return Failure{Kind::permanent, detail::quote(command_[0]) + " does not read its input."};
}

std::optional<Failure> ChildProcess::read(const Link& link, const std::function<bool(std::string_view)>& take) {
    std::vector<char> buffer(std::size_t{1} << 16U);
    while (!link.is_stopped()) {
        if (!is_ready(output_, POLLIN)) continue;
        const ssize_t size = ::read(output_, buffer.data(), buffer.size());
        if (size == 0 || (size < 0 && errno != EINTR)) return ending();
        if (size > 0 && !take({buffer.data(), static_cast<std::size_t>(size)})) return std::nullopt;
    }
    return Failure{Kind::uncertain, "It was stopped."};
}

std::unique_ptr<Transport> process(Command command, Framing framing) {
    return std::make_unique<Process>(std::move(command), framing);
}

}  // namespace ima2ui::transport
