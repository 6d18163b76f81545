#include "src/standalone/playthrough.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/client/topology.hpp"
#include "src/inspector/model/blanks.hpp"
#include "src/standalone/look.hpp"

namespace ima2ui::standalone {
namespace {

/// These keep a picture's memory under 400 MB.
constexpr float picture_side = 16384;
constexpr float picture_pixels = 48e6F;

}  // namespace

headless::Session session_for(const Staging& staging, RendererOptions renderer) {
    const auto pixels = [&](float size) { return std::round(size * staging.look.scale); };
    return headless::Session({.client = staging.client,
                              .renderer = std::move(renderer),
                              .width = pixels(staging.width),
                              .height = staging.height ? std::optional(pixels(*staging.height)) : std::nullopt},
                             {.at = staging.at, .display_height = pixels(800), .make_gui = [look = staging.look] {
                                  return make_gui(look);
                              }});
}

float margin_for(float width, float scale) { return std::round(std::min(12.0F, width / 20) * scale); }

Value problems_as_json(std::span<const Diagnostic> problems) {
    Value list = Value::array();
    for (const Diagnostic& problem : problems) {
        list.push(Value::object({{"severity", name_of(problem.severity)},
                                 {"code", name_of(problem.code)},
                                 {"message", problem.message},
                                 {"line", problem.line},
                                 {"surfaceId", problem.surface_id},
                                 {"path", problem.path}}));
    }
    return list;
}

Playthrough::Playthrough(const Staging& staging, MediaOptions media, Hints hints)
    : has_height_(staging.height), media_(std::move(media)), session_(session_for(staging, {.media = media_.hooks()})) {
    if (hints == Hints::wanted) {
        observer_.emplace(session_.client(), [this](const inspector::Entry& entry) {
            if (entry.as<inspector::Sent>() != nullptr) return;
            settle_history();
            history_.add(entry.what, entry.line);
            if (entry.as<inspector::Envelope>() != nullptr) revision_ = session_.client().state().revision;
        });
    }
    headless::Stage& stage = session_.stage();
    tallest_ = std::min(picture_side, std::floor(picture_pixels / stage.display.x));
    stage.margin = staging.has_margin ? margin_for(staging.width, staging.look.scale) : 0;
    if (has_height_) stage.room.min_height = stage.room.max_height = stage.display.y - 2 * stage.margin;
}

Playthrough::~Playthrough() { session_.stage().gui().make_current(); }

void Playthrough::settle_history() {
    if (std::exchange(revision_, std::nullopt) == session_.client().state().revision) history_.note_refusal();
}

void Playthrough::load_media() {
    headless::Stage& stage = session_.stage();
    if (!has_height_) {
        stage.display.y = tallest_;
        stage.frame([] { ImGui::SetScrollY(0); });
    }
    std::vector<Diagnostic> said_with_picture;
    wait_for_media(stage, media_, said_with_picture);
}

std::vector<Diagnostic> Playthrough::problems() {
    settle_history();
    // Bindings and calls fail only when they are evaluated.
    const detail::ClientAccess access(session_.client());
    const std::vector<inspector::Blank> blanks =
        inspector::find_blanks(access.environment, State(access.state), history_);
    access.flush();
    // Some faults, such as an unknown icon in the data or a missing picture, only a widget can tell.
    const ImVec2 display = session_.stage().display;
    load_media();
    session_.stage().display = display;
    access.flush();

    std::vector<Diagnostic> all = session_.problems;
    for (const inspector::Blank& blank : blanks) all.push_back(session_.with_exact_line(blank.diagnostic));
    std::ranges::stable_sort(all, {}, &Diagnostic::line);
    return all;
}

std::vector<Diagnostic> Playthrough::problems_if_ended() {
    settle_history();
    history_.add(detail::EndOfStream{}, 0);
    std::vector<Diagnostic> all = problems();
    for (const Surface& surface : session_.client().state().surfaces) {
        if (surface.language != nullptr) continue;
        for (const Diagnostic& missing :
             detail::what_is_missing(surface, Severity::warning, session_.options().client.limits))
            all.push_back(session_.with_exact_line(missing));
    }
    return all;
}

headless::Pixels Playthrough::picture() {
    headless::Stage& stage = session_.stage();
    const ImVec2 display = stage.display;
    if (display.x > picture_side || (has_height_ && display.y > tallest_))
        throw Unusable("A picture may have 16384 pixels a side, and 48 million in all.");
    // An Image takes its shape once it has loaded.
    load_media();
    stage.settle();
    std::vector<Diagnostic> lacks;
    if (!has_height_) {
        stage.display.y = std::clamp(std::ceil(stage.content_height()), 32.0F, tallest_);
        const Error cut = detail::limit_error("The surfaces are too tall for one picture, and the rest is left out",
                                              "picture_height", static_cast<std::size_t>(tallest_));
        if (stage.content_height() > tallest_) lacks.push_back({Severity::warning, cut.code, cut.message});
        stage.settle();
    }
    wait_for_media(stage, media_, lacks);
    for (const Diagnostic& lack : lacks) {
        if (std::ranges::count(session_.problems, lack.message, &Diagnostic::message) == 0)
            session_.problems.push_back(lack);
    }
    headless::Pixels pixels = last_frame();
    stage.display = display;
    return pixels;
}

}  // namespace ima2ui::standalone
