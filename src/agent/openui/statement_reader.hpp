#pragma once

#include "src/agent/setup.hpp"
#include "src/agent/sink.hpp"

namespace ima2ui::agent {

/// Picks the statements of OpenUI Lang out of a response, be they fenced, tagged or bare, and offers each as a patch.
/// `surface("name")` says which surface those after it are for; without it that is "main". It takes linear time.
class StatementReader {
public:
    struct Callbacks {
        /// Gets all that is no statement.
        std::function<void(std::string_view)> other_text;
        std::function<void()> begin_block;
        /// A line has ended that `other_text` did not get.
        std::function<void()> skip_line;
    };

    /// With `shows_prefixes` it also offers a statement while that grows.
    StatementReader(const Setup& setup, Sink& sink, bool shows_prefixes, Callbacks callbacks)
        : setup_(setup), sink_(sink), shows_prefixes_(shows_prefixes), callbacks_(std::move(callbacks)) {}

    void feed(std::string_view chunk);
    void finish();
    bool is_in_block() const { return is_in_block_; }

private:
    /// Where the current line goes.
    enum class Route : std::uint8_t { undecided, statement, comment, other };
    enum class Fence : std::uint8_t { none, unnamed, ours, foreign };
    enum class Comment : std::uint8_t { none, line, block };

    void route_line(bool is_whole);
    void route_outside(std::string_view content);
    void route_inside(std::string_view content);
    void take_fence(std::string_view language);
    void send_to(Route route, std::string_view text);
    void follow_syntax(std::string_view text);
    void choose_surface(std::string_view line);
    void offer_prefix();
    Problems offer(std::string_view text);
    void end_statement();
    void begin_block();
    void end_block();

    const Setup& setup_;
    Sink& sink_;
    bool shows_prefixes_;
    Callbacks callbacks_;

    /// The start of a line, until its route is known, and before it a fence that may be of any code.
    std::string line_;
    std::string held_fence_;
    Route route_ = Route::undecided;
    Fence fence_ = Fence::none;
    std::size_t line_number_ = 1;
    bool is_in_block_ = false;
    std::string surface_id_ = "main";
    std::string catalog_id_;

    /// The statement so far, and how much of it has been offered.
    std::string statement_;
    std::size_t statement_line_ = 0;
    std::size_t offered_ = 0;
    bool was_prefix_refused_ = false;
    /// It has a stray line, or follows one. The language judges such a line by the patch that comes next, which must
    /// not depend on the cuts.
    bool is_offered_whole_ = false;
    std::size_t open_brackets_ = 0;
    /// The quote of the string that it ends in, and where the string's text starts.
    char quote_ = 0;
    std::size_t string_start_ = 0;
    bool is_escaped_ = false;
    Comment comment_ = Comment::none;
    char last_sign_ = 0;
};

/// Whether a trimmed line starts as `name =` does.
bool begins_statement(std::string_view line);

}  // namespace ima2ui::agent
