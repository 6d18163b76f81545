#pragma once

// The one place that decides what a stream's URL may reach.

#include <ima2ui/media_library.hpp>

#include <variant>

namespace ima2ui::media {

/// A regular file below the folder, with links resolved.
struct LocalFile {
    std::filesystem::path path;
};
struct InlineBytes {
    std::string bytes;
};
/// An http or https address that may be asked.
struct WebAddress {
    std::string url;
    /// They say where a redirect may lead.
    MediaOptions options{};
};
using Source = std::variant<LocalFile, InlineBytes, WebAddress>;

/// The host of a web address, or nothing for any other URL.
std::string_view host_of(std::string_view url);
bool allows_host(const MediaOptions& options, std::string_view host);

/// Touches the disk, so it is not for the frame's thread. Throws Failure for what may not be read.
Source locate(std::string_view url, const MediaOptions& options);

/// A sentence about a URL, from the text of a Failure.
std::string describe_problem(std::string_view url, std::string_view failure);
[[noreturn]] void fail_too_long(const MediaLimits& limits);
/// Throws Failure for a size of nothing, or past the limit.
void check_pixels(long long width, long long height, const MediaLimits& limits);

}  // namespace ima2ui::media
