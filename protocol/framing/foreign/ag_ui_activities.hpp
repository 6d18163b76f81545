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
    /// The same as `show` with more messages at the end, but at the cost of only those. They create no surface.
    void append(const std::string& activity, const Value& messages, AnswerSink& sink);
    /// What the activity has drawn stays, and what comes under its id from now on is another's.
    void release(const std::string& activity);

private:
    struct Drawing {
        std::string activity;
        std::size_t run = 0;
        Origin origin = Origin::snapshot;
        Value messages{};
    };

    /// Whether the new messages may be a later state of the old ones, or the same again.
    static bool is_related(const Drawing& now, const Drawing& before);
    void draw(const std::string& surface_id, Drawing drawing, AnswerSink& sink);

    /// By surface id.
    std::map<std::string, Drawing> drawings_;
    /// The surfaces that each activity has created.
    std::map<std::string, std::set<std::string>> created_;
    std::size_t run_ = 0;
};

}  // namespace ima2ui::detail
