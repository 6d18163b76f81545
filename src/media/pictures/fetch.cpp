#include "src/media/pictures/fetch.hpp"

#include "src/network/url.hpp"

#include <array>
#include <fstream>

namespace ima2ui::media {
namespace {

constexpr long max_redirects = 8;
/// How soon a download notices that it should stop.
constexpr int poll_milliseconds = 50;

struct Body {
    std::size_t limit = 0;
    std::string bytes{};
};

std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t count, void* user) {
    Body& body = *static_cast<Body*>(user);
    if (count > body.limit - body.bytes.size()) return 0;
    body.bytes.append(bytes, count);
    return count;
}

std::string download(const std::string& url, const MediaLimits& limits, const StopFlag& stop) {
    [[maybe_unused]] static const CURLcode once = curl_global_init(CURL_GLOBAL_DEFAULT);
    Body body{limits.file_bytes};
    std::array<char, CURL_ERROR_SIZE> reason{};
    const std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi(curl_multi_init(), curl_multi_cleanup);
    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> easy(curl_easy_init(), curl_easy_cleanup);
    const auto set = [&](CURLoption option, auto value) {
        if (curl_easy_setopt(easy.get(), option, value) != CURLE_OK) throw Failure("was refused by libcurl");
    };
    if (network::set_url(easy.get(), url) != CURLE_OK) throw Failure("was refused by libcurl");
    // This holds for redirects too.
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_FOLLOWLOCATION, 1L);
    set(CURLOPT_MAXREDIRS, max_redirects);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_USERAGENT, "ImA2UI");
    set(CURLOPT_CONNECTTIMEOUT, long{limits.timeout_seconds});
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, long{limits.timeout_seconds});
    set(CURLOPT_TIMEOUT, 4L * limits.timeout_seconds);
    set(CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(limits.file_bytes));
    set(CURLOPT_ERRORBUFFER, reason.data());
    set(CURLOPT_WRITEFUNCTION, &receive);
    set(CURLOPT_WRITEDATA, &body);

    curl_multi_add_handle(multi.get(), easy.get());
    for (int running = 0; curl_multi_perform(multi.get(), &running) == CURLM_OK && running > 0 && !stop;) {
        curl_multi_poll(multi.get(), nullptr, 0, poll_milliseconds, nullptr);
    }
    int left = 0;
    const CURLMsg* done = curl_multi_info_read(multi.get(), &left);
    const CURLcode code = done != nullptr ? done->data.result : CURLE_ABORTED_BY_CALLBACK;
    if (code == CURLE_FILESIZE_EXCEEDED || code == CURLE_WRITE_ERROR) fail_too_long(limits);
    if (code != CURLE_OK) {
        throw Failure(std::string("could not be downloaded: ") +
                      (reason[0] != 0 ? reason.data() : curl_easy_strerror(code)));
    }
    return std::move(body.bytes);
}

std::string read(const std::filesystem::path& path, const MediaLimits& limits) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (!error && size > limits.file_bytes) fail_too_long(limits);
    std::string bytes(error ? 0 : size, '\0');
    std::ifstream file(path, std::ios::binary);
    if (error || !file.read(bytes.data(), static_cast<std::streamsize>(size))) throw Failure("could not be read");
    return bytes;
}

}  // namespace

std::string fetch(Source source, const MediaLimits& limits, const StopFlag& stop) {
    if (const auto* address = std::get_if<WebAddress>(&source)) return download(address->url, limits, stop);
    if (const auto* file = std::get_if<LocalFile>(&source)) return read(file->path, limits);
    return std::move(std::get<InlineBytes>(source).bytes);
}

}  // namespace ima2ui::media
