#include "src/transport/endpoint_transport.hpp"

#include <algorithm>

#include "protocol/base/characters.hpp"
#include "src/transport/curl/url.hpp"
#include "src/transport/origin.hpp"

namespace ima2ui::transport {
namespace {

constexpr std::size_t shortest_secret = 4;

}  // namespace

std::string origin_of(const std::string& url) {
    const std::string host = curl::url_part(url, CURLUPART_HOST);
    if (host.empty()) return {};
    return curl::url_part(url, CURLUPART_SCHEME) + "://" + host + ":" + curl::url_part(url, CURLUPART_PORT);
}

std::string address_of(const Endpoint& endpoint) {
    std::string path = curl::written_url_part(endpoint.url, CURLUPART_PATH);
    if (path.ends_with('/')) path.pop_back();
    return origin_of(endpoint.url) + path;
}

std::vector<std::string> secrets_of(const Endpoint& endpoint) {
    std::vector<std::string> secrets{curl::written_url_part(endpoint.url, CURLUPART_PASSWORD)};
    for (const std::string& line : endpoint.headers) {
        // The last word, so that "Bearer" stays.
        const std::string_view value = detail::trimmed(line);
        secrets.emplace_back(value.substr(value.find_last_of(": ") + 1));
        // Cookies and the like have several values, and their names are shorter.
        constexpr std::size_t shortest_in_list = 8;
        for (std::size_t start = value.find(':'), end = 0; start < value.size(); start = end) {
            end = value.find_first_of(" ;,=\"", start + 1);
            const std::string_view word = value.substr(start + 1, end - start - 1);
            if (word.size() >= shortest_in_list) secrets.emplace_back(word);
        }
    }
    // A short value, as in "?format=json", is more likely a word that messages need.
    constexpr std::size_t shortest_in_query = 6;
    for (const unsigned flags : {0U, unsigned{CURLU_URLDECODE}}) {
        const std::string query = curl::written_url_part(endpoint.url, CURLUPART_QUERY, flags);
        for (std::size_t start = 0, end = 0; start < query.size(); start = end + 1) {
            end = std::min(query.find('&', start), query.size());
            const std::string pair = query.substr(start, end - start);
            if (std::string value = pair.substr(pair.find('=') + 1); value.size() >= shortest_in_query)
                secrets.push_back(std::move(value));
        }
    }
    std::erase_if(secrets, [](const std::string& secret) { return secret.size() < shortest_secret; });
    return secrets;
}

std::string without_secrets(std::string text, const std::vector<std::string>& secrets) {
    constexpr std::string_view ellipsis = "…";
    for (const std::string& secret : secrets) {
        const std::string start = secret.substr(0, shortest_secret);
        for (std::size_t at = text.find(start); !start.empty() && at != detail::npos; at = text.find(start, at + 1)) {
            const std::string_view rest = std::string_view(text).substr(at);
            const auto length = static_cast<std::size_t>(std::ranges::mismatch(rest, secret).in1 - rest.begin());
            const bool is_cut = rest.substr(length).starts_with(ellipsis);
            if (length == secret.size() || is_cut) text.replace(at, length, is_cut ? "" : ellipsis);
        }
    }
    return text;
}

}  // namespace ima2ui::transport
