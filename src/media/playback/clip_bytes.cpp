#include "src/media/playback/clip_bytes.hpp"

#include "src/media/download.hpp"

#include <fstream>
#include <sstream>

namespace ima2ui::media {
namespace {

class LocalClip final : public ClipBytes {
public:
    explicit LocalClip(std::unique_ptr<std::istream> stream)
        : stream_(std::move(stream)), size_(stream_->seekg(0, std::ios::end).tellg()) {
        if (size_ < 0) throw Failure("could not be read");
    }

    std::size_t read(std::int64_t position, std::span<char> buffer) override {
        stream_->clear();
        stream_->seekg(position).read(buffer.data(), static_cast<std::streamsize>(buffer.size()));
        return static_cast<std::size_t>(stream_->gcount());
    }
    bool can_seek() const override { return true; }
    std::optional<std::int64_t> size() const override { return size_; }

private:
    std::unique_ptr<std::istream> stream_;
    std::int64_t size_;
};

class RemoteClip final : public ClipBytes {
public:
    RemoteClip(WebAddress address, const StopFlag& stop)
        : stop_(stop),
          download_(std::in_place, std::move(address), Download::Options{.from = 0}, stop),
          address_(download_->address()),
          serves_ranges_(download_->is_range()),
          size_(download_->whole_length()) {}

    std::size_t read(std::int64_t position, std::span<char> buffer) override {
        if (size_ && position >= *size_) return 0;
        if (position != position_ || !download_) ask_from(position);
        std::string_view piece = read_or_resume(buffer.size());
        // A server may cut each range short.
        if (piece.empty() && can_seek()) {
            ask_from(position_);
            piece = download_->read(buffer.size());
        }
        position_ += static_cast<std::int64_t>(piece.size());
        return piece.copy(buffer.data(), piece.size());
    }
    bool can_seek() const override { return serves_ranges_ && size_; }
    std::optional<std::int64_t> size() const override { return size_; }

private:
    void ask_from(std::int64_t position) {
        download_.emplace(address_, Download::Options{.from = position}, stop_);
        position_ = position;
        if (!download_->is_range()) throw Failure("could not be downloaded: the server has stopped serving ranges");
    }

    /// Empty too where a server has dropped the connection, as many do while a clip is paused.
    std::string_view read_or_resume(std::size_t most) {
        try {
            return download_->read(most);
        } catch (const Failure&) {
            if (!can_seek() || !download_->has_ended()) throw;
            return {};
        }
    }

    const StopFlag& stop_;
    std::optional<Download> download_;
    WebAddress address_;
    bool serves_ranges_;
    std::optional<std::int64_t> size_;
    std::int64_t position_ = 0;
};

}  // namespace

std::unique_ptr<ClipBytes> open_clip(Source source, const StopFlag& stop) {
    if (auto* address = std::get_if<WebAddress>(&source))
        return std::make_unique<RemoteClip>(std::move(*address), stop);
    if (auto* data = std::get_if<InlineBytes>(&source))
        return std::make_unique<LocalClip>(std::make_unique<std::istringstream>(std::move(data->bytes)));
    return std::make_unique<LocalClip>(
        std::make_unique<std::ifstream>(std::get<LocalFile>(source).path, std::ios::binary));
}

}  // namespace ima2ui::media
