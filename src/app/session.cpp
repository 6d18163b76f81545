#include "src/app/session.hpp"

#include <cmath>

#include "protocol/inbox.hpp"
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
               .strict = settings_.strict}) {}

void Session::play_source() {
    if (is_agent(settings_)) {
        message_count_ = converse(client_, settings_, problems);
        return finish();
    }
    read_source(settings_, detail::Core::of(client_).options.limits,
                [&](detail::StreamItem item) { take(std::move(item)); });
    finish();
}

void Session::take(detail::StreamItem item) {
    const bool is_message = std::holds_alternative<detail::Envelope>(item.what);
    if (settings_.at && message_count_ >= *settings_.at) {
        is_cut_short_ = is_cut_short_ || is_message;
        return;
    }
    if (const auto* step = std::get_if<detail::Step>(&item.what)) return play_step(step->value, item.line);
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
