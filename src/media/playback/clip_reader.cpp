#include "src/media/playback/clip_reader.hpp"

#include <algorithm>
#include <cmath>

namespace ima2ui::media {
namespace {

/// What one track may hold while the other is read.
constexpr std::size_t max_waiting_bytes = std::size_t{16} << 20U;
constexpr std::size_t max_waiting_packets = 4096;
constexpr int decoder_threads = 4;
/// swscale writes whole vectors.
constexpr std::size_t scaler_overrun = 256;

/// Phones store video as their sensor saw it.
Orientation orientation_of(const AVCodecParameters& codec) {
    const AVPacketSideData* matrix =
        av().av_packet_side_data_get(codec.coded_side_data, codec.nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    if (matrix == nullptr || matrix->size < 9 * sizeof(std::int32_t)) return Orientation::upright;
    const double left_turns =
        std::round(av().av_display_rotation_get(reinterpret_cast<const std::int32_t*>(matrix->data)) / 90);
    if (std::abs(left_turns) == 2) return Orientation::half_turn;
    return left_turns == 1 ? Orientation::turn_left : left_turns == -1 ? Orientation::turn_right : Orientation::upright;
}

}  // namespace

ClipReader::ClipReader(Source source, Tracks wanted, const MediaLimits& limits, const StopFlag& stop,
                       Container::Kind kind)
    : stop_(stop), container_(std::move(source), kind, limits, stop) {
    if (wanted.video) open_track(video_, AVMEDIA_TYPE_VIDEO, limits);
    if (wanted.sound) open_track(sound_, AVMEDIA_TYPE_AUDIO, limits);
    if (is_finished()) throw Failure(wanted.video ? "holds no video" : "holds no sound");
}

void ClipReader::open_track(Track& track, AVMediaType type, const MediaLimits& limits) {
    track.stream = container_.best_stream(type);
    if (track.stream == nullptr) return;
    const AVCodec* decoder = av().avcodec_find_decoder(track.stream->codecpar->codec_id);
    if (decoder == nullptr) throw Failure("needs a codec that this FFmpeg lacks");
    // The probe leaves no size where it refused to decode.
    if (type == AVMEDIA_TYPE_VIDEO && track.stream->codecpar->width <= 0) {
        throw Failure("has frames that are damaged, or larger than the limit of " + std::to_string(limits.pixels) +
                      " pixels");
    }
    track.codec.reset(av().avcodec_alloc_context3(decoder));
    check_status(av().avcodec_parameters_to_context(track.codec.get(), track.stream->codecpar), "is damaged");
    track.codec->pkt_timebase = track.stream->time_base;
    track.codec->max_pixels = static_cast<std::int64_t>(limits.pixels);
    track.codec->thread_count = type == AVMEDIA_TYPE_VIDEO ? decoder_threads : 1;
    check_status(av().avcodec_open2(track.codec.get(), decoder, nullptr), "cannot be decoded");
    track.is_finished = false;
}

double ClipReader::duration() const {
    return container_->duration > 0 ? static_cast<double>(container_->duration) / AV_TIME_BASE : 0;
}

bool ClipReader::is_cut_short() const {
    if (container_->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE) return false;
    return data_end_ < duration() - std::max(1.0, duration() / 20);
}

double ClipReader::time_of(std::int64_t stamp, const AVStream& stream) const {
    const double start = container_->start_time == AV_NOPTS_VALUE ? 0 : static_cast<double>(container_->start_time);
    return static_cast<double>(stamp) * av_q2d(stream.time_base) - start / AV_TIME_BASE;
}

double ClipReader::place(Track& track, const AVFrame& frame, double duration) const {
    const std::int64_t stamp = frame.best_effort_timestamp;
    const double time = stamp == AV_NOPTS_VALUE ? track.expected_time : time_of(stamp, *track.stream);
    track.expected_time = time + duration;
    return time;
}

bool ClipReader::seek(double time) {
    if (container_->pb == nullptr || (container_->pb->seekable & AVIO_SEEKABLE_NORMAL) == 0) return false;
    const double start = container_->start_time == AV_NOPTS_VALUE ? 0 : static_cast<double>(container_->start_time);
    const double stamp = std::clamp(start + time * AV_TIME_BASE, -1e18, 1e18);
    if (av().av_seek_frame(container_.get(), -1, static_cast<std::int64_t>(stamp), AVSEEK_FLAG_BACKWARD) < 0)
        return false;
    for (Track* track : {&video_, &sound_}) {
        if (!track->codec) continue;
        av().avcodec_flush_buffers(track->codec.get());
        track->packets.clear();
        track->bytes = 0;
        track->is_finished = false;
        track->expected_time = time;
    }
    is_read_ = false;
    next_time_.reset();
    resampler_.reset();
    return true;
}

void ClipReader::read_packet() {
    if (stop_) throw Failure("is no longer wanted");
    AvPointer<AVPacket> packet(av().av_packet_alloc());
    const int status = av().av_read_frame(container_.get(), packet.get());
    container_.check_bytes();
    // The duration tells later whether this end came too soon.
    is_read_ = status == AVERROR_EOF || status == AVERROR_INVALIDDATA;
    if (is_read_) return;
    check_status(status, "could not be read to its end");

    const AVStream& stream = *container_->streams[packet->stream_index];
    if (const std::int64_t stamp = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts; stamp != AV_NOPTS_VALUE) {
        data_end_ = std::max(data_end_,
                             time_of(stamp, stream) + static_cast<double>(packet->duration) * av_q2d(stream.time_base));
    }
    for (Track* track : {&video_, &sound_}) {
        if (track->stream != &stream || packet->size == 0) continue;
        track->bytes += packet->size;
        track->packets.push_back(std::move(packet));
        break;
    }
    // Sound piles up only on the way to a frame that is far ahead, and by then it is out of date.
    while (sound_.packets.size() > max_waiting_packets ||
           (sound_.bytes > max_waiting_bytes && sound_.packets.size() > 1)) {
        sound_.bytes -= sound_.packets.front()->size;
        sound_.packets.pop_front();
    }
}

bool ClipReader::decode(Track& track, AVFrame& frame) {
    while (!track.is_finished) {
        const int status = av().avcodec_receive_frame(track.codec.get(), &frame);
        if (status >= 0) return true;
        if (status == AVERROR_EOF) break;
        while (track.packets.empty() && !is_read_) {
            if (video_.packets.size() > max_waiting_packets || video_.bytes > max_waiting_bytes) return false;
            read_packet();
        }
        if (track.packets.empty()) {
            // Asks for the frames that it holds back. It refuses a second time, after an error among those.
            if (av().avcodec_send_packet(track.codec.get(), nullptr) < 0) break;
            continue;
        }
        // A damaged packet is skipped, as any player would.
        av().avcodec_send_packet(track.codec.get(), track.packets.front().get());
        track.bytes -= track.packets.front()->size;
        track.packets.pop_front();
    }
    track.is_finished = true;
    return false;
}

std::optional<double> ClipReader::next_frame_time() {
    if (!next_time_ && decode(video_, *next_)) {
        next_time_ = place(video_, *next_, static_cast<double>(next_->duration) * av_q2d(video_.stream->time_base));
    }
    return next_time_;
}

void ClipReader::step_frame() {
    std::swap(current_, next_);
    next_time_.reset();
}

double ClipReader::frame_duration() const {
    return static_cast<double>(current_->duration) * av_q2d(video_.stream->time_base);
}

Bitmap ClipReader::frame() {
    AVFrame& frame = *current_;
    const AVRational aspect = av().av_guess_sample_aspect_ratio(container_.get(), video_.stream, &frame);
    const double width = frame.width * (aspect.num > 0 && aspect.den > 0 ? av_q2d(aspect) : 1), height = frame.height;
    const double scale = std::min(1.0, max_texture_side / std::max(width, height));
    Bitmap bitmap;
    bitmap.width = std::max(static_cast<int>(std::lround(width * scale)), 1);
    bitmap.height = std::max(static_cast<int>(std::lround(height * scale)), 1);
    bitmap.pixels.resize(std::size_t{4} * bitmap.width * bitmap.height + scaler_overrun);

    scaler_.reset(av().sws_getCachedContext(scaler_.release(), frame.width, frame.height,
                                            static_cast<AVPixelFormat>(frame.format), bitmap.width, bitmap.height,
                                            AV_PIX_FMT_RGBA, SWS_BILINEAR, nullptr, nullptr, nullptr));
    if (!scaler_) throw Failure("has frames that cannot be converted");
    // A video that names no colour space gets the usual one for its size.
    const bool is_hd = frame.colorspace == AVCOL_SPC_UNSPECIFIED && frame.height >= 720;
    const int* colors = av().sws_getCoefficients(is_hd ? SWS_CS_ITU709 : static_cast<int>(frame.colorspace));
    constexpr int unchanged = 1 << 16U;
    av().sws_setColorspaceDetails(scaler_.get(), colors, frame.color_range == AVCOL_RANGE_JPEG ? 1 : 0, colors, 1, 0,
                                  unchanged, unchanged);
    const std::array<std::uint8_t*, 4> planes{bitmap.pixels.data()};
    const std::array<int, 4> strides{bitmap.width * 4};
    av().sws_scale(scaler_.get(), frame.data, frame.linesize, 0, frame.height, planes.data(), strides.data());
    return oriented(std::move(bitmap), orientation_of(*video_.stream->codecpar));
}

std::optional<Sound> ClipReader::next_sound() {
    AVFrame& frame = *samples_;
    if (!decode(sound_, frame)) return {};
    const std::array<int, 3> form{frame.format, frame.sample_rate, frame.ch_layout.nb_channels};
    if (!resampler_ || form != resampled_) {
        const AVChannelLayout stereo{AV_CHANNEL_ORDER_NATIVE, Sound::channels, {AV_CH_LAYOUT_STEREO}, nullptr};
        SwrContext* resampler = nullptr;
        check_status(av().swr_alloc_set_opts2(&resampler, &stereo, AV_SAMPLE_FMT_FLT, Sound::rate, &frame.ch_layout,
                                              static_cast<AVSampleFormat>(frame.format), frame.sample_rate, 0, nullptr),
                     "has sound that cannot be converted");
        resampler_.reset(resampler);
        check_status(av().swr_init(resampler), "has sound that cannot be converted");
        resampled_ = form;
    }
    constexpr int max_samples = 30 * Sound::rate;
    const int room = av().swr_get_out_samples(resampler_.get(), frame.nb_samples);
    if (room < 0 || room > max_samples) throw Failure("has sound that cannot be converted");
    Sound sound{place(sound_, frame, static_cast<double>(frame.nb_samples) / frame.sample_rate),
                std::vector<float>(std::size_t{Sound::channels} * room)};
    auto* out = reinterpret_cast<std::uint8_t*>(sound.samples.data());
    const int count = av().swr_convert(resampler_.get(), &out, room,
                                       const_cast<const std::uint8_t**>(frame.extended_data), frame.nb_samples);
    sound.samples.resize(std::size_t{Sound::channels} * std::max(count, 0));
    return sound;
}

}  // namespace ima2ui::media
