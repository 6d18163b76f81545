#include "src/media/pictures/picture_cache.hpp"

#include "src/media/pictures/fetch.hpp"

#include <algorithm>
#include <cmath>

namespace ima2ui::media {
namespace {

/// Counted apart, so that slow servers do not hold up the pictures on the disk.
constexpr int max_local_jobs = 3;
constexpr int max_remote_jobs = 6;
/// What an entry is taken to cost beyond its pixels. It bounds the number of failures and of tiny textures.
constexpr std::size_t entry_bytes = std::size_t{32} << 10U;
/// Past this, further pictures are handed to the GPU in later frames.
constexpr std::size_t upload_bytes_per_frame = std::size_t{4} << 20U;

}  // namespace

Picture PictureCache::get(std::string_view url) {
    if (context_.withholds(url)) return {};
    if (const std::string_view problem = Context::backend_problem(); !problem.empty()) return {.problem = problem};

    auto found = index_.find(url);
    const auto is_worth_another_try = [&](const Entry& entry) {
        if (!entry.withheld_url.empty()) return !context_.withholds(entry.withheld_url);
        return entry.was_crowded_out && entry.last_used + 1 < context_.frame;
    };
    if (found != index_.end() && is_worth_another_try(*found->second)) {
        erase(found->second);
        found = index_.end();
    }
    if (found == index_.end()) {
        start(url);
        context_.demand.is_loading = true;
        return {.state = Picture::State::loading};
    }

    entries_.splice(entries_.end(), entries_, found->second);
    Entry& entry = *found->second;
    entry.last_used = context_.frame;
    if (entry.state == Picture::State::loading) context_.demand.is_loading = true;
    if (entry.state != Picture::State::ready) return {.state = entry.state, .problem = entry.problem};
    if (!entry.frames.empty()) animate(entry);
    return {.state = entry.state,
            .texture = entry.levels[0],
            .size = entry.size,
            .halvings = std::span(entry.levels).subspan(1)};
}

void PictureCache::start(std::string_view url) {
    const bool is_remote = !host_of(url).empty();
    if (std::ranges::count(jobs_, is_remote, &Job::is_remote) >= (is_remote ? max_remote_jobs : max_local_jobs)) return;

    Entry& entry = entries_.emplace_back(
        Entry{.url = std::string(url), .last_used = context_.frame, .bytes = entry_bytes + url.size()});
    index_.emplace(entry.url, std::prev(entries_.end()));
    bytes_ += entry.bytes;
    Job& job = jobs_.emplace_back();
    job.entry = &entry;
    job.is_remote = is_remote;
    job.result = std::async(std::launch::async, [address = entry.url, options = context_.options, &stop = job.stop] {
        return decode_picture(fetch(locate(address, options), options.limits, stop), options.limits, stop);
    });
}

void PictureCache::end_frame() {
    std::size_t uploaded = 0;
    for (auto job = jobs_.begin(); job != jobs_.end() && uploaded < upload_bytes_per_frame;) {
        if (job->entry != nullptr && job->entry->last_used + Context::patience < context_.frame) {
            erase(index_.at(job->entry->url));
        }
        if (job->result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            ++job;
            continue;
        }
        if (Entry* entry = job->entry) {
            finish(*entry, job->result);
            uploaded += entry->bytes;
        }
        job = jobs_.erase(job);
    }
    make_room(0);
}

void PictureCache::finish(Entry& entry, std::future<DecodedPicture>& result) {
    DecodedPicture picture;
    try {
        picture = result.get();
        entry.was_crowded_out = reduce_to_share(picture);
        if (!make_room(picture.bytes())) {
            entry.was_crowded_out = true;
            throw Failure("does not fit, with the other pictures in view, in the cache of " +
                          std::to_string(context_.options.limits.cache_bytes) + " bytes");
        }
    } catch (const Withheld& redirect) {
        entry.state = Picture::State::failed;
        entry.withheld_url = redirect.url;
        return;
    } catch (const std::exception& failure) {
        entry.state = Picture::State::failed;
        entry.problem = describe_problem(entry.url, failure.what());
        return;
    }
    entry.state = Picture::State::ready;
    entry.size = picture.size;
    entry.bytes += picture.bytes();
    bytes_ += picture.bytes();
    const auto add_level = [&](Bitmap& bitmap) {
        entry.levels.push_back(entry.textures.emplace_back(context_.textures.add(std::move(bitmap)))->ref());
    };
    const Bitmap& largest = picture.frames[0].bitmap;
    const float shrink =
        std::max(entry.size.x, entry.size.y) / static_cast<float>(std::max(largest.width, largest.height));
    add_level(picture.frames[0].bitmap);
    // It stands in for the levels that were too large to keep.
    entry.levels.resize(1 + std::lround(std::log2(std::max(shrink, 1.0F))), ImTextureRef(entry.levels[0]));
    for (Bitmap& half : picture.halvings) add_level(half);
    if (picture.frames.size() > 1) entry.frames = std::move(picture.frames);
}

// A grid of thumbnails may stand for more pixels than the cache holds. Each takes at most a quarter of what the others
// in view have left, so there is some room for all.
bool PictureCache::reduce_to_share(DecodedPicture& picture) const {
    std::size_t room = context_.options.limits.cache_bytes;
    for (auto entry = entries_.rbegin(); entry != entries_.rend() && entry->last_used == context_.frame; ++entry) {
        room -= std::min(room, entry->bytes);
    }
    const std::size_t levels = picture.halvings.size();
    while (picture.bytes() > room / 4 && !picture.halvings.empty()) {
        picture.frames[0].bitmap = std::move(picture.halvings.front());
        picture.halvings.erase(picture.halvings.begin());
    }
    return picture.halvings.size() < levels;
}

void PictureCache::animate(Entry& entry) {
    context_.demand.is_animating = true;
    const double time = std::fmod(ImGui::GetTime(), entry.frames.back().end);
    const auto due = std::ranges::upper_bound(entry.frames, time, {}, &DecodedPicture::Frame::end);
    const auto index = static_cast<std::size_t>(due - entry.frames.begin());
    Texture& texture = *entry.textures[0];
    if (index == entry.shown_frame || due == entry.frames.end() || !texture.has_size_of(due->bitmap)) return;
    texture.exchange(due->bitmap);
    std::swap(due->bitmap, entry.frames[entry.shown_frame].bitmap);
    entry.shown_frame = index;
}

bool PictureCache::make_room(std::size_t bytes) {
    const auto fits = [&] { return bytes_ + bytes <= context_.options.limits.cache_bytes; };
    for (auto entry = entries_.begin(); !fits() && entry != entries_.end() && entry->last_used < context_.frame;) {
        const auto oldest = entry++;
        if (oldest->state != Picture::State::loading) erase(oldest);
    }
    return fits();
}

void PictureCache::erase(Entries::iterator entry) {
    for (Job& job : jobs_) {
        if (job.entry != &*entry) continue;
        job.entry = nullptr;
        job.stop = true;
    }
    bytes_ -= entry->bytes;
    index_.erase(entry->url);
    entries_.erase(entry);
}

void PictureCache::clear() {
    while (!entries_.empty()) erase(entries_.begin());
}

}  // namespace ima2ui::media
