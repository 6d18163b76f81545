#include "src/media/source.hpp"

#include "protocol/base/base64.hpp"
#include "protocol/base/report.hpp"
#include "protocol/base/web_address.hpp"
#include "src/media/failure.hpp"

#include <charconv>

namespace ima2ui::media {
namespace {

namespace fs = std::filesystem;
using detail::starts_in_any_case;

/// A percent sign that starts no escape stays, as it does in a browser.
std::string percent_decoded(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view digits = text.substr(at + 1, 2);
        unsigned char byte = 0;
        const bool is_escape =
            text[at] == '%' &&
            std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr - digits.data() == 2;
        bytes += is_escape ? static_cast<char>(byte) : text[at];
        if (is_escape) at += 2;
    }
    return bytes;
}

InlineBytes read_data_url(std::string_view url, const MediaLimits& limits) {
    const std::size_t comma = url.find(',');
    if (comma == std::string_view::npos) throw Failure("lacks the comma that comes before its data");
    std::string bytes = percent_decoded(url.substr(comma + 1));
    constexpr std::string_view marker = ";base64";
    if (comma >= marker.size() && starts_in_any_case(url.substr(comma - marker.size()), marker)) {
        std::optional<std::string> decoded = detail::base64_decoded(bytes);
        if (!decoded) throw Failure("is not valid base64");
        bytes = std::move(*decoded);
    }
    if (bytes.size() > limits.file_bytes) fail_too_long(limits);
    return {std::move(bytes)};
}

/// One letter before a colon is a drive.
bool has_scheme(std::string_view url) {
    const std::size_t end = url.find_first_of(":/\\?#");
    return end != std::string_view::npos && end > 1 && url[end] == ':';
}

bool is_below(const fs::path& path, const fs::path& folder) {
    const fs::path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

LocalFile file_named(std::string name, const fs::path& folder) {
    if (folder.empty()) throw Failure("names a file, and this stream has no folder to read files from");
    if (name.find('\0') != std::string::npos) throw Failure("is not the name of a file");
    std::ranges::replace(name, '\\', '/');

    constexpr const char* outside = "is outside the stream's folder";
    std::error_code error;
    const fs::path root = fs::canonical(folder, error);
    if (error) throw Failure("was not found, nor was the stream's folder");
    const fs::path written = (root / std::u8string(name.begin(), name.end())).lexically_normal();
    // First by its name alone, so that nothing outside is even looked at.
    if (!is_below(written, root) && !is_below(written, fs::absolute(folder).lexically_normal())) throw Failure(outside);
    fs::path real = fs::canonical(written, error);
    if (error) throw Failure("was not found in the stream's folder");
    if (!is_below(real, root)) throw Failure(outside);
    // Reading a pipe or a device could take for ever.
    if (!fs::is_regular_file(real, error)) throw Failure("is not a regular file");
    return {std::move(real)};
}

/// As a URL, or else as the name that a program has read from the disk, such as `take #2.png`.
LocalFile find_file(std::string_view reference, const fs::path& folder) {
    const std::string name = percent_decoded(reference.substr(0, reference.find_first_of("?#")));
    try {
        return file_named(name, folder);
    } catch (const Failure& as_url) {
        try {
            return file_named(std::string(reference), folder);
        } catch (const Failure&) {
            throw Failure(as_url.what());
        }
    }
}

/// Web addresses as people write them hold spaces, which servers refuse.
WebAddress web_address(std::string_view url, const MediaOptions& options) {
    WebAddress address{.options = options};
    const std::size_t colon = url.find(':');
    address.url = detail::lowered(url.substr(0, colon));
    for (const char letter : url.substr(colon)) address.url += letter == ' ' ? "%20" : std::string_view(&letter, 1);
    return address;
}

}  // namespace

std::string_view host_of(std::string_view url) { return detail::web_host(detail::trimmed(url)); }

bool allows_host(const MediaOptions& options, std::string_view host) {
    return options.allow_remote || std::ranges::any_of(options.allowed_hosts, [&](const std::string& allowed) {
               return std::ranges::equal(allowed, host, {}, detail::to_lower, detail::to_lower);
           });
}

Source locate(std::string_view url, const MediaOptions& options) {
    url = detail::trimmed(url);
    if (starts_in_any_case(url, "data:")) return read_data_url(url, options.limits);
    if (!host_of(url).empty()) {
        if (!allows_host(options, host_of(url))) throw Withheld(std::string(url));
        return web_address(url, options);
    }
    if (starts_in_any_case(url, "file:///")) {
        const bool has_drive = url.size() > 9 && url[9] == ':';
        return find_file(url.substr(has_drive ? 8 : 7), options.folder);
    }
    if (has_scheme(url)) throw Failure("is not a valid http, https, data or file URL, nor a relative path");
    return find_file(url, options.folder);
}

std::string describe_problem(std::string_view url, std::string_view failure) {
    return detail::quote(url) + " " + std::string(failure) + ".";
}

void fail_too_long(const MediaLimits& limits) {
    throw Failure("is longer than the limit of " + std::to_string(limits.file_bytes) + " bytes");
}

void check_pixels(long long width, long long height, const MediaLimits& limits) {
    if (width <= 0 || height <= 0) throw Failure("is damaged: it has no size");
    if (static_cast<unsigned long long>(width) * height > limits.pixels) {
        throw Failure("has " + std::to_string(width) + " by " + std::to_string(height) +
                      " pixels, more than the limit of " + std::to_string(limits.pixels));
    }
}

}  // namespace ima2ui::media
