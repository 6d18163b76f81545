#include "src/headless/session.hpp"

#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_lang.hpp>

#include <cmath>

#include "protocol/client/inbox.hpp"
#include "src/app/agent_source.hpp"
#include "src/app/source.hpp"

namespace ima2ui::app {

Session::Session(Settings settings, std::vector<CatalogDefinition> catalogs, RendererOptions options)
    : settings_(std::move(settings)),
      renderer_options_(std::move(options)),
      client_({.catalogs = std::move(catalogs),
               .on_message = [this](const Outbound& message) { outbound.push_back(message); },
               .on_diagnostic = [this](const Diagnostic& problem) { problems.push_back(problem); },
               .open_url = [this](std::string_view url) { opened_urls.emplace_back(url); },
               .strict = settings_.strict,
               .language = openui_lang(openui_catalog())}) {}

void Session::play_source() {
    if (is_agent(settings_)) {
        message_count_ = converse(client_, settings_, problems);
        return finish();
    }
    read_source(settings_, read_options(settings_, detail::Core::of(client_).options.catalogs),
                [&](detail::StreamItem item) { take(std::move(item)); });
    finish();
}

void Session::take(detail::StreamItem item) {
    const bool is_message = std::holds_alternative<detail::Envelope>(item.what);
    if (settings_.at && message_count_ >= *settings_.at) {
        is_cut_short_ = is_cut_short_ || is_message;
        return;
    }
    if (std::holds_alternative<detail::Step>(item.what) || notes_.is_recording()) {
        const std::optional<inspector::Entry> entry = notes_.read(std::move(item));
        if (!entry) return;
        if (const auto* step = entry->as<detail::Step>()) return play_step(step->value, entry->line);
        if (is_message || entry->as<inspector::Snapshot>() != nullptr) ++message_count_;
        return replay_note(*entry);
    }
    if (is_message) ++message_count_;
    detail::Core& core = detail::Core::of(client_);
    detail::apply(core, detail::decode(std::move(item), core.options));
    core.flush();
}

void Session::finish() {
    // What has not arrived by the middle of a stream is not missing.
    if (!is_cut_short_) client_.finish();
    client_.update();
}

void Session::replay_note(const inspector::Entry& entry) {
    detail::Core& core = detail::Core::of(client_);
    if (entry.time > 0) core.clock.set(entry.time);
    // A binding's call must be waiting when its recorded answer comes.
    const auto* sent = entry.as<inspector::Sent>();
    if (sent != nullptr && sent->envelope["callAgentFunction"].is_defined()) inspector::evaluate_surfaces(core);
    inspector::replay(client_, entry.what, entry.line);
}

void Session::play_step(const Value& written, std::size_t line) {
    const Result<UserStep> step = UserStep::parse(written);
    if (const std::optional<Error> failure = step ? stage().play(*step) : step.error()) {
        problems.push_back({.code = failure->code, .message = failure->message, .line = line});
    }
}

Stage& Session::stage() {
    if (stage_) return *stage_;
    stage_ = std::make_unique<Stage>(client_, settings_.look, renderer_options_);
    const auto pixels = [&](float size) { return std::round(size * settings_.look.scale); };
    stage_->display = {pixels(settings_.width), pixels(settings_.height.value_or(800))};
    if (settings_.height) stage_->room = {.min_height = stage_->display.y, .max_height = stage_->display.y};
    return *stage_;
}

}  // namespace ima2ui::app
