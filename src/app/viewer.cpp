#include "src/app/viewer.hpp"

#include <algorithm>
#include <chrono>

#include "protocol/inbox.hpp"
#include "src/app/problems.hpp"
#include "src/app/resources.hpp"
#include "src/app/source.hpp"

namespace ima2ui::app {
namespace {

/// ImGui spreads queued input over frames.
constexpr int frames_to_drain = 4;

/// "asset-audit.jsonl" gives "Asset audit".
std::string title_of(const std::filesystem::path& sample) {
    std::string title = sample.stem().string();
    std::ranges::replace(title, '-', ' ');
    title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(title[0])));
    return title;
}

}  // namespace

std::vector<std::filesystem::path> sample_files() {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(resource("samples"))) {
        if (entry.path().extension() == ".jsonl") files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

Viewer::Viewer(Settings settings, Gui& gui, MediaLibrary& media, bool plain, std::function<void()> wake)
    : settings_(std::move(settings)),
      gui_(gui),
      media_(media),
      is_plain_(plain),
      wake_(std::move(wake)),
      catalogs_(load_catalogs(settings_)),
      samples_(sample_files()) {
    open(settings_.source);
}

void Viewer::open(const std::string& source) {
    agent_.reset();
    if (client_) settings_.agent = {};
    settings_.source = source;
    step_.reset();
    renderer_.reset();
    message_count_ = 0;
    // What the button allowed was for the last stream alone.
    media_.set_options(media_options(settings_));
    remote_media_bar_ = {};
    client_ = std::make_unique<Client>(
        ClientOptions{.catalogs = catalogs_,
                      .on_message = [](const Outbound& message) { print(stdout, message.json() + "\n"); },
                      .on_diagnostic =
                          [this, name = source_name(settings_)](const Diagnostic& problem) {
                              print_problems(stderr, name, {&problem, 1});
                              if (agent_) agent_->notice(problem);
                          },
                      .on_prose =
                          [this](std::string_view prose) {
                              if (agent_) agent_->hear(prose);
                          },
                      .open_url = [this](std::string_view url) { open_link(url); },
                      .strict = settings_.strict});
    renderer_ = std::make_unique<Renderer>(*client_, RendererOptions{.fonts = gui_.faces(), .media = media_.hooks()});
    if (is_agent(settings_)) agent_ = std::make_unique<AgentBar>(*client_, settings_, wake_);
    feed_ = agent_ ? nullptr : std::make_unique<Feed>(settings_, wake_);
}

bool Viewer::take_items() {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(8);
    detail::Core& core = detail::Core::of(*client_);
    while (feed_ && !step_ && message_count_ != settings_.at) {
        if (std::chrono::steady_clock::now() > deadline) return true;
        std::optional<detail::StreamItem> item = feed_->take();
        if (!item) break;
        if (const auto* written = std::get_if<detail::Step>(&item->what)) {
            const Result<UserStep> step = UserStep::parse(written->value);
            if (step) step_.emplace(*renderer_, *step);
            if (!step) core.tell_host({.message = step.error().message, .line = item->line});
            continue;
        }
        if (std::holds_alternative<detail::Envelope>(item->what)) ++message_count_;
        detail::apply(core, detail::decode(std::move(*item), core.options));
    }
    if (feed_ && !step_ && feed_->has_ended()) {
        feed_.reset();
        client_->finish();
    }
    return step_.has_value();
}

// A step's click comes from the stream, not from the user.
void Viewer::open_link(std::string_view url) {
    if (user_has_mouse()) return open_in_browser(url);
    detail::Core::of(*client_).tell_host(
        {Severity::info, Code::cancelled, "A step opens no link, so " + detail::quote(url) + " stays closed."});
}

void Viewer::draw_gallery() {
    ImGui::BeginChild("gallery", {12 * ImGui::GetFontSize(), 0},
                      ImGuiChildFlags_Borders | ImGuiChildFlags_NavFlattened);
    ImGui::TextDisabled("Samples");
    for (const std::filesystem::path& sample : samples_) {
        if (ImGui::Selectable(title_of(sample).c_str(), sample == settings_.source)) open(sample.string());
    }
    ImGui::EndChild();
    ImGui::SameLine();
}

void Viewer::draw_surfaces() {
    renderer_->draw({.max_height = ImGui::GetContentRegionAvail().y});
    if (!step_ || !step_->advance()) return;
    if (const auto& failure = step_->failure()) detail::Core::of(*client_).tell_host({.message = failure->message});
    step_.reset();
    user_frame_ = ImGui::GetFrameCount() + frames_to_drain;
}

bool Viewer::draw() {
    bool is_busy = agent_ ? agent_->update() : take_items();
    is_busy = client_->update() || is_busy;
    begin_whole_window("ImA2UI", ImGui::GetStyle().WindowPadding.x);
    if (!is_plain_) draw_gallery();
    ImGui::BeginGroup();
    if (agent_) agent_->draw();
    remote_media_bar_.draw(media_, user_has_mouse());
    if (ImGui::BeginChild("surfaces", {}, ImGuiChildFlags_NavFlattened)) draw_surfaces();
    ImGui::EndChild();
    ImGui::EndGroup();
    ImGui::End();
    return is_busy;
}

}  // namespace ima2ui::app
