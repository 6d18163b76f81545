#pragma once

#include <ima2ui/headless.hpp>

#include <set>

#include "protocol/framing/stream_reader.hpp"
#include "src/headless/stage.hpp"
#include "src/inspector/record/format.hpp"

namespace ima2ui::headless {

/// What the program adds to a host's options.
struct SessionOptions {
    /// Stop after this many messages.
    std::optional<std::size_t> at{};
    /// In pixels, where the surfaces' height is free.
    float display_height = 800;
    /// In place of ImGui's stock style and font.
    std::function<std::unique_ptr<GuiContext>()> make_gui{};
};

/// A stream, played through without a display, with all that came of it.
class Session {
public:
    explicit Session(HeadlessOptions options, SessionOptions more = {});

    /// Takes the items of a stream's text.
    void read(std::string_view stream);
    /// Applies a message or plays a step, unless `at` has been reached.
    void take(detail::StreamItem item);
    /// False if it cannot be played, which is added to the problems.
    bool play_step(const Value& written, std::size_t line);
    void finish();
    /// In place of the line of its message, that of its property.
    Diagnostic with_exact_line(Diagnostic problem) const;

    Client& client() { return client_; }
    const Client& client() const { return client_; }
    const HeadlessOptions& options() const { return options_; }
    /// Made when it is first needed, since most streams can be checked and dumped without ImGui.
    Stage& stage();
    bool has_stage() const { return stage_ != nullptr; }

    std::size_t message_count() const { return message_count_; }
    /// Of all surfaces that there have been.
    const std::set<std::string>& surface_ids() const { return surface_ids_; }
    /// The last of the agent's prose.
    const std::string& latest_words() const { return latest_words_; }
    std::vector<Diagnostic> problems;
    std::vector<Outbound> outbound;
    std::vector<std::string> opened_urls;
    /// How many of `outbound` lie before the last action that was expected.
    std::size_t expected_outbound = 0;

private:
    void replay_note(const inspector::Entry& entry);
    ClientOptions client_options();
    void start_stream();

    HeadlessOptions options_;
    SessionOptions more_;
    Client client_;
    std::unique_ptr<Stage> stage_;
    inspector::EntryReader notes_;
    /// The messages that span several lines, by their first.
    std::map<std::size_t, Value> long_messages_;
    std::set<std::string> surface_ids_;
    Subscription following_;
    std::size_t message_count_ = 0;
    std::string latest_words_;
    bool is_cut_short_ = false;
};

}  // namespace ima2ui::headless
