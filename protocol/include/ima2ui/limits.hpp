#pragma once

#include <cstddef>

namespace ima2ui {

/// Bounds on whatever a stream can grow. Past one, a diagnostic names it and the rest goes on working.
struct Limits {
    /// The JSON text of one message.
    std::size_t message_bytes = std::size_t{80} << 20U;
    /// What `post` has taken and `update` has not yet applied.
    std::size_t queued_bytes = std::size_t{256} << 20U;
    /// Nesting in a message, and segments in a path.
    std::size_t json_depth = 128;
    /// Components within components.
    std::size_t tree_depth = 128;
    /// Live surfaces.
    std::size_t surfaces = 4096;
    /// Instances (a component in a scope) that a renderer keeps for one surface. Rows out of view do not count.
    std::size_t frame_instances = 100'000;
    /// Instances in one walk of a whole surface, rows out of view included.
    std::size_t walk_instances = 1'000'000;
    /// Empty items that one write may add to reach its index.
    std::size_t array_padding = 10'000;
    /// Empty items in all the arrays of one surface, past which no write may add more.
    std::size_t surface_padding = 1'000'000;
    /// The data model of one surface. A value counts 16 bytes, and so does a key; text counts its length as well.
    std::size_t data_bytes = std::size_t{256} << 20U;
    /// Calls and `${…}` within one another.
    std::size_t expression_depth = 100;
    /// Calls, and parts of format strings, evaluated for one component.
    std::size_t expression_steps = 100'000;
    /// Text that format strings produce for one component.
    std::size_t expression_bytes = std::size_t{4} << 20U;
    /// Operations and array items that one property of a statement may go through.
    std::size_t statement_steps = 4'000'000;
    /// Steps and characters that matching one regular expression may cover.
    std::size_t regex_work = 2'000'000;
    /// What all matches together may cover in a burst, beyond the first 1,000 of each. A hundredth of it comes back
    /// with each update, message processed or surface drawn.
    std::size_t regex_total_work = 10'000'000;
    /// The part of one text that is laid out.
    std::size_t text_bytes = std::size_t{1} << 20U;
    /// Function calls that wait for an answer.
    std::size_t pending_calls = 1024;
    /// Diagnostics for one message, and for evaluating one surface.
    std::size_t diagnostics = 200;
};

}  // namespace ima2ui
