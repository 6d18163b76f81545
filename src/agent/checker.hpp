#pragma once

#include <map>

#include "protocol/client/surface_undo.hpp"
#include "src/agent/setup.hpp"

namespace ima2ui::agent {

/// Checks a response's messages as a strict renderer would, applies them to a state, and gathers the parts.
class Checker final : public detail::ReplySink {
public:
    enum class Mode : std::uint8_t { whole, stream_that_stops, stream_that_goes_on };

    /// A whole response leaves the state alone until `commit`.
    Checker(const Setup& setup, const std::optional<RendererState>& state, Mode mode);

    static RendererState create_record(const Setup& setup);
    void commit(const RendererState& target, const std::vector<Part>& parts) const;

    void text(std::string_view text, std::size_t line) override;
    Problems offer(std::span<const Value> written, std::size_t line) override;
    bool take_json(const detail::JsonScanner::Piece& piece, detail::JsonPlace place) override;
    void take_broken_json(detail::JsonScanner::Fault fault, detail::Marking marking) override;
    void reject(detail::RejectionCause cause, Problems problems) override;
    void warn(Diagnostic warning) override;
    void end_block() override;
    void retract() override;
    const Surface* find(std::string_view surface_id) const override { return state_.state().find(surface_id); }

    /// What is newly wrong with the trees that have changed since the last call.
    Problems check_trees();
    /// Leaves a surface's tree out of that.
    void excuse_tree(const std::string& surface_id) { trees_before_.erase(surface_id); }
    /// A stream has ended, so the calls that have waited are no reasoning.
    void release_calls();
    const Problems& warnings() const { return warnings_; }
    /// Also runs the callbacks of a live client.
    std::vector<Part> take_parts();
    bool has_stopped() const { return has_stopped_; }

private:
    struct WaitingCall {
        Value envelope;
        std::size_t line = 0;
    };

    void add_to_parts(std::span<const Value> messages);
    Problems apply(const Value& envelope, std::size_t line);
    Problems check_alone(const Value& envelope, const Surface* surface) const;
    void remember_tree(const std::string& surface_id, bool is_new);

    const Setup& setup_;
    RendererState state_;
    Mode mode_;
    /// The state's catalogs may hold more than the model is allowed.
    bool is_state_wider_;
    std::vector<Part> parts_;
    Problems warnings_;
    detail::SurfaceUndo undo_;
    /// Those of the open block come last.
    std::vector<WaitingCall> calls_;
    std::size_t calls_before_block_ = 0;
    /// What a retraction has to take back.
    enum class Given : std::uint8_t { nothing, text, messages } given_ = Given::nothing;
    /// The surfaces whose components have changed, as they were before. Empty for a new one.
    std::map<std::string, std::optional<Surface>, std::less<>> trees_before_;
    /// The last part is of the run of text or the block that is being read.
    bool is_part_open_ = false;
    bool is_block_rejected_ = false;
    bool has_stopped_ = false;
};

}  // namespace ima2ui::agent
