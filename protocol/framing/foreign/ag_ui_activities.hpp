#pragma once

#include <map>
#include <set>

#include "protocol/framing/foreign/answer_sink.hpp"

namespace ima2ui::detail {

/// AG-UI sends each state of an activity whole, as a list of messages from `createSurface` on. This hands on only the
/// difference, so that a surface that grows keeps what the user has typed, and a call runs once.
class AgUiActivities {
public:
    enum class Origin : std::uint8_t {
        snapshot,
        /// The arguments of `render_a2ui`.
        call,
        /// A tool's result. It may repeat what the other two have drawn.
        result,
    };

    /// A surface that is created again in a later run, by another activity, starts afresh.
    void begin_run() { ++run_; }
    /// Deletes the surfaces that the activity had and has no more. One without an id is never replaced.
    void show(const std::string& activity, const Value& messages, Origin origin, AnswerSink& sink);

private:
    struct Drawing {
        std::string activity;
        std::size_t run = 0;
        Origin origin = Origin::snapshot;
        Value messages{};
    };

    void draw(const std::string& surface_id, Drawing drawing, AnswerSink& sink);

    /// By surface id.
    std::map<std::string, Drawing> drawings_;
    /// The surfaces that each activity has created.
    std::map<std::string, std::set<std::string>> created_;
    std::size_t run_ = 0;
};

}  // namespace ima2ui::detail
