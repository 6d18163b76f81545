#pragma once

#include <ima2ui/transport.hpp>

namespace ima2ui::transport {

/// The URL without its user, password and query.
std::string address_of(const Endpoint& endpoint);
/// What of its headers and its URL may be a key.
std::vector<std::string> secrets_of(const Endpoint& endpoint);
/// Blanks each of them, and the start of one where the text is cut off with an ellipsis.
std::string without_secrets(std::string text, const std::vector<std::string>& secrets);

/// A transport to a URL.
class EndpointTransport : public Transport {
public:
    explicit EndpointTransport(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

    std::string address() const final { return address_of(endpoint_); }
    std::vector<std::string> secrets() const final { return secrets_of(endpoint_); }

protected:
    const Endpoint& endpoint() const { return endpoint_; }

private:
    const Endpoint endpoint_;
};

}  // namespace ima2ui::transport
