#include "src/media/download.hpp"

#include "src/transport/curl/url.hpp"

#include <charconv>

namespace ima2ui::media {
namespace {

constexpr int max_redirects = 8;
/// How soon a download notices that it should stop.
constexpr int poll_milliseconds = 50;

[[noreturn]] void fail_download(const std::string& cause) { throw Failure("could not be downloaded: " + cause); }

}  // namespace

Download::Download(WebAddress address, Options options, const StopFlag& stop)
    : address_(std::move(address)), options_(options), stop_(stop) {
    [[maybe_unused]] static const CURLcode once = curl_global_init(CURL_GLOBAL_DEFAULT);
    multi_.reset(curl_multi_init());
    // libcurl could follow them, but each server must be allowed, and may need another proxy.
    for (int redirects = 0;; ++redirects) {
        open();
        wait();
        if (status() / 100 != 3) return;
        const char* target = nullptr;
        curl_easy_getinfo(easy_.get(), CURLINFO_REDIRECT_URL, &target);
        if (target == nullptr || host_of(target).empty()) fail_download("it redirects to no http or https address");
        if (redirects == max_redirects) fail_download("it redirects too often");
        if (!allows_host(address_.options, host_of(target))) throw Withheld(target);
        address_.url = target;
    }
}

void Download::open() {
    close();
    easy_.reset(curl_easy_init());
    const auto require = [](CURLcode code) {
        if (code != CURLE_OK) throw Failure("was refused by libcurl");
    };
    const auto set = [&](CURLoption option, auto value) { require(curl_easy_setopt(easy_.get(), option, value)); };
    const curl_write_callback on_body = [](char* bytes, std::size_t /*one*/, std::size_t size, void* self) {
        Download& download = *static_cast<Download*>(self);
        if (download.status() / 100 != 3) download.bytes_.append(bytes, size);
        return size;
    };
    require(curl::set_url(easy_.get(), address_.url));
    set(CURLOPT_PROTOCOLS_STR, "http,https");
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_USERAGENT, "ImA2UI");
    set(CURLOPT_ERRORBUFFER, reason_.data());
    set(CURLOPT_WRITEFUNCTION, on_body);
    set(CURLOPT_WRITEDATA, this);
    if (options_.from) set(CURLOPT_RANGE, (std::to_string(*options_.from) + "-").c_str());
    if (!address_.options.ca_file.empty()) require(curl::trust_only(easy_.get(), address_.options.ca_file));
    curl_multi_add_handle(multi_.get(), easy_.get());
}

void Download::close() {
    if (easy_) curl_multi_remove_handle(multi_.get(), easy_.get());
    outcome_.reset();
}

long Download::status() const {
    long code = 0;
    curl_easy_getinfo(easy_.get(), CURLINFO_RESPONSE_CODE, &code);
    return code;
}

std::string_view Download::content_range() const {
    curl_header* range = nullptr;
    const bool is_stated =
        status() == 206 && curl_easy_header(easy_.get(), "Content-Range", 0, CURLH_HEADER, -1, &range) == CURLHE_OK;
    return is_stated ? range->value : "";
}

bool Download::is_range() const {
    return options_.from && content_range().starts_with("bytes " + std::to_string(*options_.from) + "-");
}

std::optional<std::int64_t> Download::whole_length() const {
    curl_off_t length = -1;
    if (const std::string_view range = content_range(); !range.empty()) {
        std::from_chars(range.data() + (range.rfind('/') + 1), range.data() + range.size(), length);
    } else {
        curl_easy_getinfo(easy_.get(), CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    }
    return length >= 0 ? std::optional<std::int64_t>(length) : std::nullopt;
}

// Silence is timed here. libcurl's own timer would also count the time for which a clip is paused.
void Download::wait() {
    if (read_ < bytes_.size()) return;
    bytes_.clear();
    read_ = 0;
    const std::chrono::seconds patience(address_.options.limits.timeout_seconds);
    const Clock::time_point deadline = std::min(options_.deadline, Clock::now() + patience);
    while (!outcome_) {
        if (stop_) throw Failure("is no longer wanted");
        if (Clock::now() > deadline) fail_download("the server takes too long");
        int running = 0;
        if (curl_multi_perform(multi_.get(), &running) != CURLM_OK || running == 0) {
            int left = 0;
            const CURLMsg* done = curl_multi_info_read(multi_.get(), &left);
            outcome_ = done != nullptr ? done->data.result : CURLE_FAILED_INIT;
        }
        if (!bytes_.empty()) return;
        if (!outcome_) curl_multi_poll(multi_.get(), nullptr, 0, poll_milliseconds, nullptr);
    }
    if (*outcome_ != CURLE_OK) fail_download(reason_[0] != 0 ? reason_.data() : curl_easy_strerror(*outcome_));
}

std::string_view Download::read(std::size_t most) {
    wait();
    const std::string_view piece = std::string_view(bytes_).substr(read_, most);
    read_ += piece.size();
    return piece;
}

}  // namespace ima2ui::media
