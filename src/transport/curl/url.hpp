#pragma once

// URLs as libcurl reads them. It is all inline, so that src/media can use it without linking the transports.

#include <curl/curl.h>

#include <memory>
#include <string>

#include "protocol/base/characters.hpp"

namespace ima2ui::curl {

/// Empty for what is no URL. The flags are those of `curl_url_get`.
inline std::string written_url_part(const std::string& url, CURLUPart which, unsigned flags = 0) {
    const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
    // A request guesses a missing scheme too.
    if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), CURLU_GUESS_SCHEME) != CURLUE_OK) return {};
    char* text = nullptr;
    curl_url_get(parsed.get(), which, &text, flags);
    std::string copy = text != nullptr ? text : "";
    curl_free(text);
    return copy;
}

/// In lower case, with the scheme's port where none is written.
inline std::string url_part(const std::string& url, CURLUPart which) {
    return detail::lowered(written_url_part(url, which, CURLU_DEFAULT_PORT));
}

/// True if the URL names this machine. libcurl has by then rewritten such spellings as "127.1" and "[0::1]".
inline bool is_loopback(const std::string& url) {
    std::string host = url_part(url, CURLUPART_HOST);
    if (host.ends_with('.')) host.pop_back();
    if (host.starts_with("127.") && host.find_first_not_of("0123456789.") == std::string::npos) return true;
    constexpr std::string_view mapped = "[::ffff:7f";
    const bool is_mapped = host.starts_with("[::ffff:127.") ||
                           (host.starts_with(mapped) && host.find(':', mapped.size()) == mapped.size() + 2);
    // Servers print the address that they listen on, and a connection to "any address" stays here.
    return is_mapped || host == "localhost" || host.ends_with(".localhost") || host == "[::1]" || host == "0.0.0.0" ||
           host == "[::]";
}

/// libcurl would send even a request for this machine, with its headers, to the proxy that the environment names.
inline CURLcode set_url(CURL* request, const std::string& url) {
    const CURLcode code = curl_easy_setopt(request, CURLOPT_PROXY, is_loopback(url) ? "" : nullptr);
    return code != CURLE_OK ? code : curl_easy_setopt(request, CURLOPT_URL, url.c_str());
}

/// Windows would refuse a certificate that names no list of revoked ones, as those of a studio's own authority seldom
/// do.
inline CURLcode trust_only(CURL* request, const std::string& ca_file) {
    curl_easy_setopt(request, CURLOPT_SSL_OPTIONS, long{CURLSSLOPT_REVOKE_BEST_EFFORT});
    return curl_easy_setopt(request, CURLOPT_CAINFO, ca_file.c_str());
}

}  // namespace ima2ui::curl
