#include <ima2ui/streamed_answer.hpp>

namespace ima2ui::agent {

StreamedAnswer::StreamedAnswer(const Processor& processor, Client& client)
    : stream_(processor.open_stream({.state = client, .after_rejected_block = AfterRejectedBlock::go_on})) {}

void StreamedAnswer::feed(std::string_view chunk) { add(stream_.feed(chunk)); }

void StreamedAnswer::close(Ending ending) { add(stream_.close(ending)); }

void StreamedAnswer::add(std::vector<agent::Part> parts) {
    for (agent::Part& part : parts) {
        const bool follows_block = std::exchange(follows_block_, !std::holds_alternative<Text>(part));
        if (auto* text = std::get_if<Text>(&part)) {
            auto* growing = follows_block || parts_.empty() ? nullptr : std::get_if<Text>(&parts_.back());
            if (growing != nullptr) {
                growing->text += text->text;
            } else {
                parts_.emplace_back(std::move(*text));
            }
        } else if (const auto* messages = std::get_if<Messages>(&part)) {
            if (messages->retracts_earlier_parts) {
                parts_.clear();
                continue;
            }
            for (const Value& message : messages->list.items()) {
                const Value& id = message["createSurface"]["surfaceId"];
                if (!id.is_string()) continue;
                // A surface that is deleted and made again moves to its new place.
                std::erase_if(parts_, [&](const Part& earlier) {
                    const auto* surface = std::get_if<SurfacePart>(&earlier);
                    return surface != nullptr && surface->id == id.string();
                });
                parts_.emplace_back(SurfacePart{id.text()});
            }
        } else {
            parts_.emplace_back(std::get<Rejection>(std::move(part)));
        }
    }
}

}  // namespace ima2ui::agent
