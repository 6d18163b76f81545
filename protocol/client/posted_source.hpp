#pragma once

#include "protocol/client/stream_source.hpp"

namespace ima2ui::detail {

/// What a host gives to `Client::post`.
class PostedSource final : public StreamSource {
public:
    explicit PostedSource(Core& core);

    bool post(std::string_view bytes);
    void finish();

private:
    void take(Incoming incoming) override;
    bool awaits_end() const override { return marks_ends_; }

    /// A host that calls `finish` says itself where its replies end.
    std::atomic<bool> marks_ends_ = false;
    /// Apart from the queue's, so that a frame never waits while a long message is parsed.
    std::mutex reader_mutex_;
    StreamReader reader_;
    bool is_refusing_ = false;
};

}  // namespace ima2ui::detail
