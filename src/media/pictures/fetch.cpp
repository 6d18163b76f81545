#include "src/media/pictures/fetch.hpp"

#include "src/media/download.hpp"

#include <fstream>

namespace ima2ui::media {
namespace {

std::string download_whole(WebAddress address, const MediaLimits& limits, const StopFlag& stop) {
    const auto deadline = Download::Clock::now() + 4 * std::chrono::seconds(limits.timeout_seconds);
    Download download(std::move(address), {.deadline = deadline}, stop);
    if (std::cmp_greater(download.whole_length().value_or(0), limits.file_bytes)) fail_too_long(limits);
    std::string bytes;
    while (true) {
        const std::string_view piece = download.read(std::string_view::npos);
        if (piece.empty()) return bytes;
        if (piece.size() > limits.file_bytes - bytes.size()) fail_too_long(limits);
        bytes += piece;
    }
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
    if (auto* address = std::get_if<WebAddress>(&source)) return download_whole(std::move(*address), limits, stop);
    if (const auto* file = std::get_if<LocalFile>(&source)) return read(file->path, limits);
    return std::move(std::get<InlineBytes>(source).bytes);
}

}  // namespace ima2ui::media
