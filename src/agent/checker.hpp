#pragma once

#include <map>

#include "src/agent/setup.hpp"
#include "src/agent/sink.hpp"

namespace ima2ui::agent {

/// Checks a response's messages as a strict renderer would, applies them to a state, and gathers the parts.
class Checker final : public Sink {
public:
    enum class Mode : std::uint8_t { whole, stream_that_stops, stream_that_goes_on };

    /// A whole response leaves the state alone until `commit`.
    Checker(const Setup& setup, const std::optional<RendererState>& state, Mode mode);

    static RendererState create_record(const Setup& setup);
    void commit(const RendererState& target, const std::vector<Part>& parts) const;

    void text(std::string_view text) override;
    Problems offer(std::span<const Value> messages, std::size_t line) override;
    void reject(Rejection::Cause cause, Problems problems) override;
    void end_block() override;
    const Surface* find(std::string_view surface_id) const override { return state_.state().find(surface_id); }

    /// What is newly wrong with the trees that have changed since the last call.
    Problems check_trees();
    /// Leaves a surface's tree out of that.
    void excuse_tree(const std::string& surface_id) { trees_before_.erase(surface_id); }
    /// Also runs the callbacks of a live client.
    std::vector<Part> take_parts();
    bool has_stopped() const { return has_stopped_; }

private:
    Problems apply(const Value& envelope, std::size_t line);
    Problems check_alone(const Value& envelope, const Surface* surface) const;
    void remember_tree(const std::string& surface_id, bool is_new);

    const Setup& setup_;
    RendererState state_;
    Mode mode_;
    /// The state's catalogs may hold more than the model is allowed.
    bool is_state_wider_;
    std::vector<Part> parts_;
    /// The surfaces whose components have changed, as they were before. Empty for a new one.
    std::map<std::string, std::optional<Surface>, std::less<>> trees_before_;
    /// The last part is of the run of text or the block that is being read.
    bool is_part_open_ = false;
    bool is_block_rejected_ = false;
    bool has_stopped_ = false;
};

}  // namespace ima2ui::agent
