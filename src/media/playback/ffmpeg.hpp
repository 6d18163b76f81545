#pragma once

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/display.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>
}

#include "src/media/shared_library.hpp"

#include <memory>

namespace ima2ui::media {

struct Ffmpeg {
    // FFmpeg's log is silenced, since its problems are reported as diagnostics.
    Ffmpeg() { av_log_set_level(AV_LOG_QUIET); }

    SharedLibrary util{"avutil", LIBAVUTIL_VERSION_MAJOR};
    SharedLibrary codec{"avcodec", LIBAVCODEC_VERSION_MAJOR};
    SharedLibrary format{"avformat", LIBAVFORMAT_VERSION_MAJOR};
    SharedLibrary scale{"swscale", LIBSWSCALE_VERSION_MAJOR};
    SharedLibrary resample{"swresample", LIBSWRESAMPLE_VERSION_MAJOR};

    IMA2UI_IMPORT(util, av_dict_free);
    IMA2UI_IMPORT(util, av_dict_set);
    IMA2UI_IMPORT(util, av_dict_set_int);
    IMA2UI_IMPORT(util, av_display_rotation_get);
    IMA2UI_IMPORT(util, av_frame_alloc);
    IMA2UI_IMPORT(util, av_frame_free);
    IMA2UI_IMPORT(util, av_free);
    IMA2UI_IMPORT(util, av_log_set_level);
    IMA2UI_IMPORT(util, av_malloc);
    IMA2UI_IMPORT(util, av_strerror);
    IMA2UI_IMPORT(codec, av_packet_alloc);
    IMA2UI_IMPORT(codec, av_packet_free);
    IMA2UI_IMPORT(codec, av_packet_side_data_get);
    IMA2UI_IMPORT(codec, avcodec_alloc_context3);
    IMA2UI_IMPORT(codec, avcodec_find_decoder);
    IMA2UI_IMPORT(codec, avcodec_flush_buffers);
    IMA2UI_IMPORT(codec, avcodec_free_context);
    IMA2UI_IMPORT(codec, avcodec_get_name);
    IMA2UI_IMPORT(codec, avcodec_open2);
    IMA2UI_IMPORT(codec, avcodec_parameters_to_context);
    IMA2UI_IMPORT(codec, avcodec_receive_frame);
    IMA2UI_IMPORT(codec, avcodec_send_packet);
    IMA2UI_IMPORT(format, av_find_best_stream);
    IMA2UI_IMPORT(format, av_guess_sample_aspect_ratio);
    IMA2UI_IMPORT(format, av_read_frame);
    IMA2UI_IMPORT(format, av_seek_frame);
    IMA2UI_IMPORT(format, avformat_alloc_context);
    IMA2UI_IMPORT(format, avformat_close_input);
    IMA2UI_IMPORT(format, avformat_find_stream_info);
    IMA2UI_IMPORT(format, avformat_open_input);
    IMA2UI_IMPORT(format, avio_alloc_context);
    IMA2UI_IMPORT(format, avio_context_free);
    IMA2UI_IMPORT(scale, sws_freeContext);
    IMA2UI_IMPORT(scale, sws_getCachedContext);
    IMA2UI_IMPORT(scale, sws_getCoefficients);
    IMA2UI_IMPORT(scale, sws_scale);
    IMA2UI_IMPORT(scale, sws_setColorspaceDetails);
    IMA2UI_IMPORT(resample, swr_alloc_set_opts2);
    IMA2UI_IMPORT(resample, swr_convert);
    IMA2UI_IMPORT(resample, swr_free);
    IMA2UI_IMPORT(resample, swr_get_out_samples);
    IMA2UI_IMPORT(resample, swr_init);
};

/// Loads the libraries on its first call, which may throw Failure.
inline const Ffmpeg& av() {
    static const Ffmpeg functions;
    return functions;
}

struct AvFree {
    void operator()(AVCodecContext* codec) const { av().avcodec_free_context(&codec); }
    void operator()(AVFormatContext* format) const { av().avformat_close_input(&format); }
    void operator()(AVFrame* frame) const { av().av_frame_free(&frame); }
    void operator()(AVPacket* packet) const { av().av_packet_free(&packet); }
    void operator()(SwrContext* resampler) const { av().swr_free(&resampler); }
    void operator()(SwsContext* scaler) const { av().sws_freeContext(scaler); }
    void operator()(AVIOContext* input) const {
        av().av_free(input->buffer);
        av().avio_context_free(&input);
    }
};

template <typename Object>
using AvPointer = std::unique_ptr<Object, AvFree>;

}  // namespace ima2ui::media
