// MCP over a child's standard streams, one message a line.

#include "src/transport/child_process.hpp"
#include "src/transport/curl_request.hpp"
#include "src/transport/json_rpc.hpp"
#include "src/transport/mcp/wire.hpp"

namespace ima2ui::transport {
namespace {

class McpOverStdio final : public McpWire {
public:
    explicit McpOverStdio(Command command) : command_(std::move(command)) {}

    std::optional<Failure> exchange(const Value& message, const Value& /*input_schema*/, Link& link,
                                    const Reader& read) override {
        std::optional<Failure> failure = child_ ? std::nullopt : child_.emplace(command_).start();
        if (!failure) failure = child_->write(message.json() + "\n", link);
        if (!failure && message["id"].is_defined() && message["method"].is_defined())
            failure =
                child_->read(link, [&](std::string_view bytes) { return !read_lines(bytes, message, link, read); });
        has_ended_ = failure && !link.is_stopped();
        return failure;
    }

    /// Some older servers end on a request that they do not know.
    void reset() override {
        if (!has_ended_) return;
        child_.reset();
        line_.clear();
    }

    std::optional<double> silence_seconds() const override { return 5; }
    std::string address() const override { return address_of(command_); }

private:
    /// True once the response is among them.
    bool read_lines(std::string_view bytes, const Value& request, Link& link, const Reader& read) {
        bool is_answered = false;
        for (std::size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
            const std::string line = std::exchange(line_, {}).append(bytes.substr(0, end));
            bytes.remove_prefix(end + 1);
            const std::optional<Value> value = read_json(link, line);
            if (value) read(*value);
            is_answered = is_answered || (value && is_response_to(*value, request));
        }
        // A line that is cut off at the limit does not parse, and is reported then.
        if (line_.size() <= link.limits().message_bytes) line_ += bytes;
        return is_answered;
    }

    const Command command_;
    std::optional<ChildProcess> child_;
    std::string line_;
    bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<Transport> mcp_process(Command command) {
    return mcp_client(std::make_unique<McpOverStdio>(std::move(command)));
}

}  // namespace ima2ui::transport
