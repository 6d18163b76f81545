#pragma once

#include "src/media/context.hpp"
#include "src/media/pictures/decode.hpp"

#include <future>
#include <list>
#include <unordered_map>

namespace ima2ui::media {

/// Pictures by URL. There is no queue: a picture starts to load when a frame asks for it and a thread is free, so
/// what a user has scrolled past costs nothing.
class PictureCache {
public:
    explicit PictureCache(Context& context) : context_(context) {}
    ~PictureCache() { clear(); }
    PictureCache(const PictureCache&) = delete;
    PictureCache& operator=(const PictureCache&) = delete;

    Picture get(std::string_view url);
    void end_frame();
    void clear();
    std::size_t bytes() const { return bytes_; }

private:
    struct Entry {
        std::string url;
        Picture::State state = Picture::State::loading;
        std::string problem{};
        /// Where it redirects to, if that was not allowed.
        std::string withheld_url{};
        std::uint64_t last_used = 0;
        std::size_t bytes = 0;
        /// Others in view filled the cache, so it has lost detail or failed. It loads again when it next comes into
        /// view.
        bool was_crowded_out = false;
        ImVec2 size{};
        /// From the largest to the smallest.
        std::vector<std::shared_ptr<Texture>> textures{};
        std::vector<ImTextureRef> levels{};
        /// Of an animation. The pixels of the one that is shown are in the texture.
        std::vector<DecodedPicture::Frame> frames{};
        std::size_t shown_frame = 0;
    };
    using Entries = std::list<Entry>;

    struct Job {
        /// Null once it has been given up.
        Entry* entry = nullptr;
        bool is_remote = false;
        StopFlag stop{false};
        /// Last, as its destructor waits for the thread.
        std::future<DecodedPicture> result{};
    };

    void start(std::string_view url);
    void finish(Entry& entry, std::future<DecodedPicture>& result);
    bool reduce_to_share(DecodedPicture& picture) const;
    void animate(Entry& entry);
    bool make_room(std::size_t bytes);
    void erase(Entries::iterator entry);

    Context& context_;
    /// The one that was used longest ago is first.
    Entries entries_;
    std::unordered_map<std::string_view, Entries::iterator> index_;
    std::list<Job> jobs_;
    std::size_t bytes_ = 0;
};

}  // namespace ima2ui::media
