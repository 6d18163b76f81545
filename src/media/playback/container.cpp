#include "src/media/playback/container.hpp"

#include <array>
#include <fstream>
#include <span>
#include <sstream>
#include <vector>

namespace ima2ui::media {
namespace {

/// Those that hold their own data. Playlists and scripts, which name other files and servers, are left out.
constexpr const char* formats = "mov,matroska,ogg,mp3,wav,flac,aac,aiff,avi,mpegts,gif";
constexpr int buffer_bytes = 64 << 10U;
constexpr int max_streams = 64;

int read_bytes(void* opaque, std::uint8_t* buffer, int size) {
    auto& bytes = *static_cast<std::istream*>(opaque);
    const auto count = static_cast<int>(bytes.read(reinterpret_cast<char*>(buffer), size).gcount());
    return count > 0 ? count : AVERROR_EOF;
}

std::int64_t seek_bytes(void* opaque, std::int64_t offset, int whence) {
    // FFmpeg then finds the size by seeking.
    if ((whence & AVSEEK_SIZE) != 0) return -1;
    auto& bytes = *static_cast<std::istream*>(opaque);
    bytes.clear();
    whence &= ~AVSEEK_FORCE;
    return bytes.seekg(offset, whence == SEEK_SET   ? std::ios::beg
                               : whence == SEEK_CUR ? std::ios::cur
                                                    : std::ios::end)
        .tellg();
}

std::unique_ptr<std::istream> open_bytes(Source& source) {
    if (auto* data = std::get_if<InlineBytes>(&source))
        return std::make_unique<std::istringstream>(std::move(data->bytes));
    auto file = std::make_unique<std::ifstream>(std::get<LocalFile>(source).path, std::ios::binary);
    if (!*file) throw Failure("could not be read");
    return file;
}

int should_stop(void* stop) { return *static_cast<const StopFlag*>(stop) ? 1 : 0; }

}  // namespace

void check_status(int status, const char* failure) {
    if (status >= 0) return;
    std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
    av().av_strerror(status, reason.data(), reason.size());
    throw Failure(std::string(failure) + ": " + reason.data());
}

Container::Container(Source source, const MediaLimits& limits, const StopFlag& stop) {
    const auto* address = std::get_if<WebAddress>(&source);
    if (address == nullptr) {
        bytes_ = open_bytes(source);
        input_.reset(av().avio_alloc_context(static_cast<std::uint8_t*>(av().av_malloc(buffer_bytes)), buffer_bytes, 0,
                                             bytes_.get(), read_bytes, nullptr, seek_bytes));
    }
    AVDictionary* options = nullptr;
    av().av_dict_set(&options, "format_whitelist", formats, 0);
    av().av_dict_set(&options, "protocol_whitelist", address != nullptr ? "http,https,httpproxy,tcp,tls" : "none", 0);
    av().av_dict_set(&options, "tls_verify", "1", 0);
    av().av_dict_set(&options, "user_agent", "ImA2UI", 0);
    av().av_dict_set_int(&options, "rw_timeout", std::int64_t{limits.timeout_seconds} * AV_TIME_BASE, 0);
    av().av_dict_set_int(&options, "max_streams", max_streams, 0);

    AVFormatContext* format = av().avformat_alloc_context();
    format->pb = input_.get();
    format->interrupt_callback = {should_stop, const_cast<StopFlag*>(&stop)};
    const int status =
        av().avformat_open_input(&format, address != nullptr ? address->url.c_str() : "", nullptr, &options);
    av().av_dict_free(&options);
    format_.reset(format);
    if (status == AVERROR_INVALIDDATA || status == AVERROR(EINVAL) || status == AVERROR_EOF) {
        throw Failure(
            "is damaged, or is not an MP4, WebM, Matroska, Ogg, AVI, MPEG-TS, MP3, AAC, FLAC, WAV or AIFF file");
    }
    check_status(status, "could not be opened");
    find_streams(limits);
}

// This decodes a few frames, so the limit on their size comes first.
void Container::find_streams(const MediaLimits& limits) {
    const auto check_sizes = [&] {
        for (const AVStream* stream : std::span(format_->streams, format_->nb_streams)) {
            const AVCodecParameters& codec = *stream->codecpar;
            if (codec.width > 0 && codec.height > 0) check_pixels(codec.width, codec.height, limits);
        }
    };
    check_sizes();
    std::vector<AVDictionary*> options(format_->nb_streams);
    for (AVDictionary*& each : options)
        av().av_dict_set_int(&each, "max_pixels", static_cast<std::int64_t>(limits.pixels), 0);
    const int status = av().avformat_find_stream_info(format_.get(), options.data());
    for (AVDictionary*& each : options) av().av_dict_free(&each);
    check_status(status, "is damaged");
    check_sizes();
}

}  // namespace ima2ui::media
