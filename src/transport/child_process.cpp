#include "src/transport/child_process.hpp"

#include <thread>

#include "protocol/base/report.hpp"
#include "src/transport/plain_frames.hpp"

namespace ima2ui::transport {
namespace {

using Kind = Failure::Kind;

class Process final : public Transport {
public:
    Process(Command command, Framing framing)
        : address_(address_of(command)), child_(std::move(command)), frames_(framing) {}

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
    std::string address() const override { return address_; }

private:
    std::string address_;
    ChildProcess child_;
    PlainFrames frames_;
};

}  // namespace

std::string address_of(const Command& command) {
    std::string address;
    for (const std::string& word : command) address.append(word) += '\n';
    return address;
}

std::optional<Failure> ChildProcess::start() {
    if (command_.empty()) return Failure{Kind::permanent, "There is no command to start."};
    std::vector<const char*> arguments(command_.size() + 1);
    for (std::size_t i = 0; i < command_.size(); ++i) arguments[i] = command_[i].c_str();
    // The destructor has stopped it already, so reproc is not to wait again.
    const reproc_options options{.stop = {.first = {REPROC_STOP_WAIT, 0}}};
    process_ = reproc_new();
    const int result = child_.start(process_, arguments.data(), options);
    if (result >= 0) return std::nullopt;
    process_ = reproc_destroy(process_);
    return Failure{Kind::permanent,
                   "Cannot start " + detail::quote(command_[0]) + ": " + reproc_strerror(result) + "."};
}

ChildProcess::~ChildProcess() {
    if (process_ == nullptr) return;
    child_.close();
    if (!status()) reproc_terminate(process_);
    if (!status()) reproc_kill(process_);
    while (!status()) {
    }
    reproc_destroy(process_);
}

std::optional<int> ChildProcess::status() {
    for (int attempt = 0; attempt < 40 && !child_.status(); ++attempt)
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    return child_.status();
}

Failure ChildProcess::ending() {
    const std::string name = detail::quote(command_[0]);
    const int code = status().value_or(0);
    if (code == 0) return {Kind::finished, name + " has ended."};
    return {Kind::permanent, name + " ended with status " + std::to_string(code) + ". See its standard error."};
}

std::optional<Failure> ChildProcess::write(std::string_view bytes, const Link& link) {
    for (std::size_t sent = 1; process_ != nullptr && !bytes.empty() && sent > 0; bytes.remove_prefix(sent))
        sent = child_.write(bytes, link);
    if (bytes.empty()) return std::nullopt;
    return Failure{Kind::permanent, detail::quote(command_[0]) + " does not read its input."};
}

std::optional<Failure> ChildProcess::read(const Link& link, const std::function<bool(std::string_view)>& take) {
    std::vector<char> buffer(std::size_t{1} << 16U);
    while (const std::size_t size = child_.read(buffer, link)) {
        if (!take({buffer.data(), size})) return std::nullopt;
    }
    return link.is_stopped() ? Failure{Kind::uncertain, "It was stopped."} : ending();
}

std::unique_ptr<Transport> process(Command command, Framing framing) {
    return std::make_unique<Process>(std::move(command), framing);
}

}  // namespace ima2ui::transport
