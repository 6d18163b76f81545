#pragma once

#include "protocol/framing/foreign/ag_ui_activities.hpp"
#include "protocol/framing/foreign/ag_ui_interrupts.hpp"

namespace ima2ui::detail {

/// The tool that a client offers an agent to draw with.
inline constexpr std::string_view render_tool_name = "render_a2ui";
inline constexpr std::string_view surface_activity_type = "a2ui-surface";
/// With this member, a snapshot of the history is our own, of what was shown before a hot reload.
inline constexpr std::string_view already_shown_key = "ima2uiShown";

/// The tool is one of v0.9, unless the catalog is not.
Dialect render_tool_dialect(const CatalogDefinition& catalog);

/// Whether they have what a surface needs.
bool are_render_arguments(const Value& arguments);

/// Whether the protocol has an event of this type.
bool is_ag_ui_event_type(std::string_view type);

/// Reads an AG-UI agent's runs, and so does the work of the protocol's A2UI middleware. Where a runtime between has
/// done that already, its snapshots and the calls that they repeat draw one surface.
class AgUiReader {
public:
    void read(const Value& event, AnswerSink& sink);
    /// An event has held messages outside the protocol's own members.
    void note_content() { has_content_ = true; }
    /// The stream has ended. With `is_whole`, the sink is told if the run had not.
    void finish(bool is_whole, AnswerSink& sink);

private:
    struct ToolCall {
        std::string name;
        Value parent_id{};
        /// Attempts within one outer call share it, and so replace one another.
        std::string activity{};
        std::string arguments{};
        std::size_t shown_bytes = 0;
        bool is_open = true;
    };

    void begin_run(AnswerSink& sink);
    void end_run(const Value& event, AnswerSink& sink);
    void ask(const Value& interrupts, AnswerSink& sink);

    void read_text(const Value& event, AnswerSink& sink);
    void end_text(const std::string& id, AnswerSink& sink);
    void end_texts(AnswerSink& sink);

    void read_call(const Value& event, AnswerSink& sink);
    void show_arguments(ToolCall& call, AnswerSink& sink);
    void end_call(ToolCall& call, AnswerSink& sink);
    void draw_call(const ToolCall& call, const Value& arguments, AnswerSink& sink);
    void read_result(const Value& result, AnswerSink& sink);
    void fail_to_draw(const std::string& activity, const Value& cause, AnswerSink& sink);

    void read_activity(const std::string& id, const Value& content, AnswerSink& sink);
    void show(const std::string& activity, const ToolPayload& payload, AgUiActivities::Origin origin, AnswerSink& sink);
    void read_delta(const Value& event, AnswerSink& sink);
    void pass_over_history(const Value& messages);
    void read_history(const Value& messages, AnswerSink& sink);

    AgUiActivities activities_;
    /// The latest content of each activity that came in snapshots.
    std::map<std::string, Value> contents_;
    /// What a snapshot of the history need not show again. Frameworks give a text other ids there, so it is
    /// also counted by its hash.
    std::set<std::string> seen_calls_;
    std::set<std::string> seen_results_;
    std::set<std::string> seen_texts_;
    std::map<std::size_t, std::size_t> text_counts_;
    std::set<std::string> failed_activities_;
    std::string interrupt_surface_;

    // Of the run:
    bool is_running_ = false;
    bool has_content_ = false;
    RunInterrupts interrupts_;
    std::map<std::string, ToolCall> calls_;
    /// A chunk may leave out the id of its call.
    std::string latest_call_;
    /// The latest call of another tool that has no result yet.
    std::string outer_call_;
    /// The open texts, by id. One that is not the agent's has no value.
    std::map<std::string, std::optional<std::string>> texts_;
    std::string latest_text_;
    /// Why the agent refused its latest call of the tool, until another call takes its place.
    std::optional<std::string> refusal_;
};

}  // namespace ima2ui::detail
