#include "src/media/playback/container.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace ima2ui::media {
namespace {

/// None of these is a playlist or a script, which would name other files and servers.
constexpr const char* web_formats = "mov,matroska,ogg,mp3,wav,flac,aac";
constexpr std::array web_codecs{
    AV_CODEC_ID_H264,     AV_CODEC_ID_HEVC,      AV_CODEC_ID_VP8,       AV_CODEC_ID_VP9,       AV_CODEC_ID_AV1,
    AV_CODEC_ID_AAC,      AV_CODEC_ID_MP3,       AV_CODEC_ID_OPUS,      AV_CODEC_ID_VORBIS,    AV_CODEC_ID_FLAC,
    AV_CODEC_ID_PCM_U8,   AV_CODEC_ID_PCM_S16LE, AV_CODEC_ID_PCM_S24LE, AV_CODEC_ID_PCM_S32LE, AV_CODEC_ID_PCM_F32LE,
    AV_CODEC_ID_PCM_ALAW, AV_CODEC_ID_PCM_MULAW};
constexpr int buffer_bytes = 64 << 10U;
constexpr int max_streams = 64;
constexpr std::array gif_codecs{AV_CODEC_ID_GIF};

/// FFmpeg's list is of decoders, whose names depend on how it was built.
std::string decoders_for(std::span<const AVCodecID> codecs) {
    std::string names = "none";
    for (const AVCodecID codec : codecs) {
        if (const AVCodec* decoder = av().avcodec_find_decoder(codec)) names.append(",").append(decoder->name);
    }
    return names;
}

int should_stop(void* stop) { return *static_cast<const StopFlag*>(stop) ? 1 : 0; }

}  // namespace

void check_status(int status, const char* failure) {
    if (status >= 0) return;
    std::array<char, AV_ERROR_MAX_STRING_SIZE> reason{};
    av().av_strerror(status, reason.data(), reason.size());
    throw Failure(std::string(failure) + ": " + reason.data());
}

int Container::read_bytes(void* self, std::uint8_t* buffer, int size) {
    Container& container = *static_cast<Container*>(self);
    if (container.failure_) return AVERROR(EIO);
    try {
        const auto count = static_cast<int>(container.bytes_->read(
            container.position_, {reinterpret_cast<char*>(buffer), static_cast<std::size_t>(size)}));
        container.position_ += count;
        return count > 0 ? count : AVERROR_EOF;
    } catch (const std::exception&) {
        container.failure_ = std::current_exception();
        return AVERROR(EIO);
    }
}

// avio_seek has by now turned any other kind of seek into one from the start.
std::int64_t Container::seek_bytes(void* self, std::int64_t offset, int whence) {
    Container& container = *static_cast<Container*>(self);
    if ((whence & AVSEEK_SIZE) != 0) return container.bytes_->size().value_or(AVERROR(ENOSYS));
    if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0 || !container.bytes_->can_seek()) return AVERROR(ENOSYS);
    return container.position_ = offset;
}

bool Container::may_decode(const AVStream& stream) const {
    return std::ranges::count(codecs_, stream.codecpar->codec_id) > 0;
}

void Container::check_bytes() const {
    if (failure_) std::rethrow_exception(failure_);
}

Container::Container(Source source, Kind kind, const MediaLimits& limits, const StopFlag& stop)
    : codecs_(kind == Kind::gif ? std::span<const AVCodecID>(gif_codecs) : web_codecs),
      bytes_(open_clip(std::move(source), stop)),
      input_(av().avio_alloc_context(static_cast<std::uint8_t*>(av().av_malloc(buffer_bytes)), buffer_bytes, 0, this,
                                     read_bytes, nullptr, seek_bytes)) {
    if (!bytes_->can_seek()) input_->seekable = 0;
    AVDictionary* options = nullptr;
    av().av_dict_set(&options, "format_whitelist", kind == Kind::gif ? "gif" : web_formats, 0);
    av().av_dict_set(&options, "codec_whitelist", decoders_for(codecs_).c_str(), 0);
    av().av_dict_set(&options, "protocol_whitelist", "none", 0);
    av().av_dict_set_int(&options, "max_streams", max_streams, 0);

    AVFormatContext* format = av().avformat_alloc_context();
    format->pb = input_.get();
    format->interrupt_callback = {should_stop, const_cast<StopFlag*>(&stop)};
    const int status = av().avformat_open_input(&format, "", nullptr, &options);
    av().av_dict_free(&options);
    format_.reset(format);
    check_bytes();
    if (status == AVERROR_INVALIDDATA || status == AVERROR(EINVAL) || status == AVERROR_EOF) {
        throw Failure("is damaged, or is not an MP4, WebM, Matroska, Ogg, MP3, AAC, FLAC or WAV file");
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
    // So that their packets do not even come to a parser.
    for (AVStream* stream : std::span(format_->streams, format_->nb_streams)) {
        if (stream->codecpar->codec_id != AV_CODEC_ID_NONE && !may_decode(*stream)) stream->discard = AVDISCARD_ALL;
    }
    std::vector<AVDictionary*> options(format_->nb_streams);
    for (AVDictionary*& each : options)
        av().av_dict_set_int(&each, "max_pixels", static_cast<std::int64_t>(limits.pixels), 0);
    const int status = av().avformat_find_stream_info(format_.get(), options.data());
    for (AVDictionary*& each : options) av().av_dict_free(&each);
    check_bytes();
    check_status(status, "is damaged");
    check_sizes();
}

AVStream* Container::best_stream(AVMediaType type) const {
    const std::span streams(format_->streams, format_->nb_streams);
    const auto is_track = [&](const AVStream* stream) {
        return stream->codecpar->codec_type == type && (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0;
    };
    const auto is_playable = [&](const AVStream* stream) { return is_track(stream) && may_decode(*stream); };
    const int best = av().av_find_best_stream(format_.get(), type, -1, -1, nullptr, 0);
    if (best >= 0 && is_playable(streams[best])) return streams[best];
    if (const auto other = std::ranges::find_if(streams, is_playable); other != streams.end()) return *other;
    const auto refused = std::ranges::find_if(streams, is_track);
    if (refused == streams.end()) return nullptr;
    throw Failure(
        "needs the codec " + std::string(av().avcodec_get_name((*refused)->codecpar->codec_id)) +
        ", and only those of the web are played: " +
        (type == AVMEDIA_TYPE_VIDEO ? "H.264, HEVC, VP8, VP9 and AV1" : "AAC, MP3, Opus, Vorbis, FLAC and PCM"));
}

}  // namespace ima2ui::media
