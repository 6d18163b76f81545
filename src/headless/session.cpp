#include "src/headless/session.hpp"

#include <limits>

#include "protocol/client/client_access.hpp"
#include "protocol/client/stream_source.hpp"
#include "protocol/wire/foreign_envelope.hpp"
#include "src/headless/expectations.hpp"

namespace ima2ui::headless {

Session::Session(HeadlessOptions options, SessionOptions more)
    : options_(std::move(options)), more_(std::move(more)), client_(client_options()) {
    start_stream();
    // New surfaces come last.
    following_ = client_.subscribe([this, newest = std::uint64_t{0}](const State& state) mutable {
        for (auto surface = state.surfaces.rbegin(); surface != state.surfaces.rend() && surface->created > newest;
             ++surface)
            surface_ids_.insert(surface->id);
        newest = state.surfaces.empty() ? 0 : state.surfaces.back().created;
    });
}

/// Each text may be a recording or not.
void Session::start_stream() {
    long_messages_.clear();
    notes_ = {};
    notes_.known_catalogs = options_.client.catalogs;
    notes_.learn = [this](const CatalogDefinition& catalog) { detail::ClientAccess(client_).learn(catalog); };
}

ClientOptions Session::client_options() {
    const auto keep_in = [](auto& list, const auto& callback) {
        return [&list, callback](const auto& item) {
            list.emplace_back(item);
            if (callback) callback(item);
        };
    };
    ClientOptions options = options_.client;
    options.on_message = keep_in(outbound, options.on_message);
    options.on_diagnostic = [this, keep = keep_in(problems, options.on_diagnostic)](const Diagnostic& problem) {
        keep(with_exact_line(problem));
    };
    options.open_url = keep_in(opened_urls, options.open_url);
    options.on_prose = [this, callback = options.on_prose](std::string_view words) {
        latest_words_ = words;
        if (callback) callback(words);
    };
    return options;
}

Diagnostic Session::with_exact_line(Diagnostic problem) const {
    if (const auto message = long_messages_.find(problem.line); message != long_messages_.end())
        problem.line = inspector::line_of_part(problem.line, message->second, problem.path);
    return problem;
}

void Session::read(std::string_view stream) {
    detail::KnownSurfaces surfaces;
    surfaces.refresh(client_.state(), 0);
    start_stream();
    detail::StreamReader reader({.setup = detail::reply_setup_for(options_.client), .surfaces = &surfaces},
                                [this](detail::StreamItem item) { take(std::move(item)); });
    reader.feed(stream);
    reader.finish();
}

void Session::take(detail::StreamItem item) {
    const bool is_message = std::holds_alternative<detail::Envelope>(item.what);
    if (more_.at && message_count_ >= *more_.at) {
        is_cut_short_ = is_cut_short_ || is_message;
        return;
    }
    if (is_message && item.text.is_string()) long_messages_[item.line] = item.text;
    if (std::holds_alternative<detail::Step>(item.what) || notes_.is_recording()) {
        const std::optional<inspector::Entry> entry = notes_.read(std::move(item));
        if (!entry) return;
        if (const auto* step = entry->as<detail::Step>()) {
            play_step(step->value, entry->line);
            return;
        }
        if (is_message || entry->as<inspector::Snapshot>() != nullptr) ++message_count_;
        return replay_note(*entry);
    }
    if (is_message) ++message_count_;
    const detail::ClientAccess access(client_);
    access.apply(std::move(item));
    access.flush();
}

void Session::finish() {
    // If `at` cut the stream short, components that have not arrived yet are not reported as missing.
    if (!is_cut_short_) client_.finish();
    client_.update(std::nullopt, std::numeric_limits<double>::infinity());
}

void Session::replay_note(const inspector::Entry& entry) {
    const detail::ClientAccess access(client_);
    if (entry.time > 0) access.set_time(entry.time);
    // A binding's call must be waiting when its recorded answer comes.
    const auto* sent = entry.as<inspector::Sent>();
    if (sent != nullptr && sent->envelope["callAgentFunction"].is_defined()) inspector::evaluate_surfaces(client_);
    inspector::replay(client_, entry.what, entry.line);
}

bool Session::play_step(const Value& written, std::size_t line) {
    // One that is passed over needs no ImGui.
    if (detail::is_for_tests(written) && Expectation::parse(written)) return true;
    const std::optional<Error> failure = stage().play_written(written);
    if (failure) problems.push_back({.code = failure->code, .message = failure->message, .line = line});
    return !failure;
}

Stage& Session::stage() {
    if (stage_) return *stage_;
    std::unique_ptr<GuiContext> gui = more_.make_gui ? more_.make_gui() : std::make_unique<GuiContext>();
    if (!more_.make_gui) gui->set_faces(options_.set_up_imgui ? options_.set_up_imgui() : options_.renderer.fonts);
    stage_ = std::make_unique<Stage>(client_, std::move(gui), options_.renderer);
    stage_->display = {options_.width, options_.height.value_or(more_.display_height)};
    if (options_.height) stage_->room = {.min_height = stage_->display.y, .max_height = stage_->display.y};
    return *stage_;
}

}  // namespace ima2ui::headless
