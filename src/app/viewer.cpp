#include "src/app/viewer.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <fstream>
#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_lang.hpp>

#include "protocol/base/characters.hpp"
#include "protocol/base/deadline.hpp"
#include "protocol/client/client_access.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "src/app/agent_source.hpp"
#include "src/app/files.hpp"
#include "src/app/host_link.hpp"
#include "src/app/png.hpp"
#include "src/app/problems.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"
#include "src/app/timeline_steps.hpp"
#include "src/standalone/catalogs.hpp"

namespace ima2ui::app {
namespace {

namespace fs = std::filesystem;
using detail::steady_seconds;

/// How often a followed file is checked for changes.
constexpr double look_seconds = 0.5;

/// "asset-audit.jsonl" gives "Asset audit".
std::string title_of(const fs::path& sample) {
    std::string title = sample.stem().string();
    std::ranges::replace(title, '-', ' ');
    title[0] = detail::to_upper(title[0]);
    return title;
}

/// In the working folder, under a name that no file has yet.
fs::path unused_path(const std::string& source, const fs::path& name) {
    const std::string origin = fs::is_regular_file(as_path(source)) ? as_path(source).stem().string() : "ima2ui";
    const std::string stem = origin + "-" + name.stem().string();
    for (int number = 1;; ++number) {
        const std::string suffix = number > 1 ? "-" + std::to_string(number) : "";
        const fs::path path = as_path(stem + suffix + name.extension().string());
        std::error_code error;
        if (!fs::exists(fs::symlink_status(path, error))) return fs::absolute(path);
    }
}

constexpr std::array<std::pair<ThemeName, const char*>, 3> preview_themes{
    {{ThemeName::dark, "Dark"}, {ThemeName::light, "Light"}, {ThemeName::imgui, "Stock ImGui"}}};

/// The seconds until a Query of a live agent is to be asked again, or infinity.
double until_refresh(Client* host) {
    return host != nullptr ? detail::ClientAccess(*host).seconds_until_due() : std::numeric_limits<double>::infinity();
}

}  // namespace

std::vector<fs::path> sample_files() {
    std::vector<fs::path> files;
    for (const auto& entry : fs::directory_iterator(resource("samples"))) {
        if (entry.path().extension() == ".jsonl") files.push_back(entry.path());
    }
    std::ranges::sort(files);
    return files;
}

Viewer::Viewer(Settings settings, Gui& gui, MediaLibrary& media, Mode mode, std::function<void()> wake)
    : settings_(std::move(settings)),
      gui_(gui),
      media_(media),
      mode_(mode),
      wake_(std::move(wake)),
      catalogs_(load_catalogs(settings_)),
      workbench_(make_shell()) {
    workbench_.shows_samples = mode == Mode::gallery;
    workbench_.preview.width = settings_.width != Settings().width ? settings_.width : 0;
    for (const auto& [theme, name] : preview_themes) {
        const bool is_stock = theme == ThemeName::imgui;
        workbench_.preview.themes.push_back({name, style_for({theme, settings_.look.scale}),
                                             is_stock ? gui.fonts().stock() : gui.fonts().regular(),
                                             gui.fonts().faces(theme), skin_for(theme)});
    }
    workbench_.preview.skin = gui.skin();
    start({settings_.source, std::nullopt});
}

inspector::Shell Viewer::make_shell() {
    inspector::Shell shell{.fonts = gui_.faces()};
    shell.save = [this](std::string_view name, std::string_view text) -> Result<std::string> {
        const fs::path path = unused_path(settings_.source, name);
        std::ofstream file(path, std::ios::binary);
        if (file << text << std::flush) return path.string();
        return Error{Code::execution_error, "Cannot write " + path.string() + ": " + std::strerror(errno) + "."};
    };
    shell.save_picture = [this] { wants_picture_ = true; };
    shell.open = [this](const std::string& typed) { open(path_meant_by(typed)); };
    shell.list_files = file_choices;
    shell.open_text = [this](std::string_view text) { request_ = {"", std::string(text)}; };
    for (const fs::path& sample : sample_files()) shell.samples.push_back({title_of(sample), sample.string()});
    shell.undo_open = [this] { undo_open(); };
    shell.extend_menu = [this](inspector::Ui& ui) { extend_menu(ui); };
    shell.above_preview = [this] {
        if (agent_) agent_->draw_without_surfaces();
        remote_media_bar_.draw(media_);
    };
    return shell;
}

void Viewer::extend_menu(inspector::Ui& ui) {
    if (!set_aside_.empty()) ImGui::Separator();
    for (std::size_t i = set_aside_.size(); i-- > 0;) {
        ImGui::PushID(static_cast<int>(i));
        if (ui.menu_item(("Back to " + set_aside_[i]->opened.name).c_str())) wanted_back_ = i;
        ImGui::PopID();
    }
    ImGui::Separator();
    if (mode_ == Mode::chat && agent_ && ui.menu_item("Back to the chat", "F12")) toggle_inspector();
    const bool is_light = gui_.look().theme == ThemeName::light;
    if (ui.menu_item("Light theme", nullptr, is_light)) next_theme_ = is_light ? ThemeName::dark : ThemeName::light;
}

RendererOptions Viewer::renderer_options() const {
    return {.fonts = gui_.faces(), .media = media_.hooks(), .skin = gui_.skin()};
}

ClientOptions Viewer::client_options(const std::string& name) {
    return {.catalogs = catalogs_,
            .on_message = [](const Outbound& message) { print(stdout, message.json() + "\n"); },
            .on_diagnostic = [name](const Diagnostic& problem) { print_problems(stderr, name, {&problem, 1}); },
            .open_url = open_in_browser,
            .strict = settings_.strict,
            .language = openui_lang(openui_catalog()),
            .words = words_in(settings_.look.locale)};
}

void Viewer::start(const Request& request) {
    settings_.source = request.source;
    // What the button allowed was for the last stream alone.
    media_.set_options(media_options(settings_));

    const std::string name = request.text ? "<pasted>" : source_name(settings_);
    inspector::TimelineOptions options{.client = client_options(name), .make_player = stage_players(settings_)};
    std::unique_ptr<Client> host;
    std::function<void(const inspector::Happening&)> to_host;
    if (is_agent(settings_)) {
        host = std::make_unique<Client>(options.client);
        to_host = [&client = *host](const inspector::Happening& what) { inspector::replay(client, what, 0); };
    } else if (settings_.host && settings_.host->accepts_changes()) {
        to_host = [link = settings_.host](const inspector::Happening& what) { link->send(what); };
    }
    options.is_mirror = host || settings_.host;
    const fs::path path = as_path(name);
    const bool is_sample = path.parent_path() == resource("samples");
    workbench_.open(
        is_sample ? title_of(path)
        : host    ? name
                  : path.filename().string(),
        std::make_unique<inspector::Investigation>(std::move(options), renderer_options(), std::move(to_host)));
    host_ = std::move(host);
    evaluated_ = 0;
    stamp_.reset();
    if (file_stamp() && !is_sample && mode_ != Mode::plain) remember_file(settings_.source);
    if (file_stamp()) workbench_.investigation().open_line = [this](std::size_t line) { open_in_editor(line); };
    if (settings_.host && !settings_.host->accepts_changes())
        workbench_.announce("This host accepts no changes, so yours stay in this window.");
    if (!host_) return read(request.text);
    std::string saved_chat = restore_session(*host_, settings_.agent.session_file);
    if (std::optional<inspector::Entry> first = inspector::snapshot_of(host_->state(), 0))
        workbench_.investigation().timeline.append_seen(std::move(*first));
    observer_ = std::make_unique<inspector::RecordingObserver>(
        *host_, [&timeline = workbench_.investigation().timeline](inspector::Entry entry) {
            timeline.append_seen(std::move(entry));
        });
    start_reader();
    detail::ClientAccess(*host_).play_steps(read_options(settings_, catalogs_).setup);
    agent_ = std::make_unique<AgentChat>(*host_, settings_, renderer_options(),
                                         transport::ConnectionOptions{.wake = wake_, .saved = std::move(saved_chat)});
}

void Viewer::start_reader() {
    reader_ = {};
    reader_.known_catalogs = catalogs_;
    reader_.learn = [&timeline = workbench_.investigation().timeline,
                     host = host_.get()](const CatalogDefinition& catalog) {
        timeline.learn(catalog);
        if (host != nullptr) detail::ClientAccess(*host).learn(catalog);
    };
}

void Viewer::open_in_editor(std::size_t line) {
    const std::vector<std::string> command = editor_command(fs::absolute(as_path(settings_.source)).string(), line);
    if (start_program(command)) return;
    workbench_.announce("Cannot start " + command[0] + ". Name your editor in IMA2UI_EDITOR, as in: subl {file}:{line}",
                        Severity::error);
}

bool Viewer::play_agents_step() {
    const detail::ClientAccess access(*host_);
    std::optional<detail::StreamItem> item = access.take_step();
    if (!item) return false;
    const std::optional<inspector::Entry> entry = reader_.read(std::move(*item));
    if (!entry) return true;
    inspector::replay(*host_, entry->what, entry->line);
    if (const auto* step = entry->as<detail::Step>()) {
        if (!step_player_) step_player_ = stage_players(settings_)(*host_);
        if (const std::optional<Error> failure = step_player_(step->value))
            access.environment.tell_host({.code = failure->code, .message = failure->message, .line = entry->line});
        access.flush();
    }
    return true;
}

void Viewer::read(std::optional<std::string> text) {
    stamp_ = file_stamp();
    read_since_ = steady_seconds();
    start_reader();
    message_count_ = 0;
    workbench_.investigation().timeline.begin_rereading();
    detail::ReadOptions options = read_options(settings_, catalogs_);
    // A reply that comes through a pipe shows while it is written.
    if (!stamp_ && !text) options.hold_back = detail::HoldBack::calls;
    reply_start_.reset();
    feed_ = std::make_unique<Feed>(settings_, std::move(options), std::move(text), wake_);
}

std::optional<Viewer::FileStamp> Viewer::file_stamp() const {
    std::error_code error;
    const fs::path path = as_path(settings_.source);
    if (settings_.source == "-" || settings_.host || !fs::is_regular_file(path, error)) return std::nullopt;
    return FileStamp(fs::last_write_time(path, error), fs::file_size(path, error));
}

bool Viewer::take_items() {
    inspector::Investigation& investigation = workbench_.investigation();
    inspector::Timeline& timeline = investigation.timeline;
    const bool is_pipe = !stamp_ && !settings_.source.empty();
    const double deadline = steady_seconds() + 0.008;
    while (std::optional<detail::StreamItem> item = feed_ ? feed_->take() : std::nullopt) {
        if (const auto* end = std::get_if<detail::ReplyEnd>(&item->what)) {
            if (*end == detail::ReplyEnd::retracted && reply_start_) timeline.drop_from(*reply_start_);
            reply_start_.reset();
            continue;
        }
        if (item->standing != detail::Standing::settled && !reply_start_) reply_start_ = timeline.total();
        std::optional<inspector::Entry> entry = reader_.read(std::move(*item));
        if (!entry) continue;
        // The lines of a host's feed are in no file.
        if (settings_.host) entry->line = 0;
        if (is_pipe && !reader_.is_recording()) entry->time = investigation.client().now();
        // With --at the rest is there to step into, but is not passed on.
        const bool is_past_stop = settings_.at && message_count_ >= *settings_.at;
        if (is_past_stop && mode_ == Mode::plain) continue;
        const bool is_message = entry->as<detail::Envelope>() != nullptr;
        timeline.reread(std::move(*entry), !is_past_stop);
        if (is_message && ++message_count_ == settings_.at) investigation.playhead.go_to_entry(timeline.total() - 1);
        if (steady_seconds() > deadline) return true;
    }
    if (!feed_ || !feed_->has_ended()) return false;
    feed_.reset();
    if (mode_ != Mode::plain || message_count_ != settings_.at) timeline.reread({detail::EndOfStream{}}, !settings_.at);
    settings_.at.reset();
    if (settings_.source.empty()) finish_paste();
    if (settings_.host) {
        workbench_.investigation().lose_host();
        workbench_.announce("The host has gone. Its timeline stays here.", Severity::warning);
    }
    // A long file is read again less often.
    next_look_ = steady_seconds() + 4 * (steady_seconds() - read_since_);
    return true;
}

Result<std::string> Viewer::save_picture() {
    const inspector::Preview& preview = workbench_.preview;
    const Look look{preview.theme ? preview_themes[*preview.theme].first : gui_.look().theme,
                    gui_.look().scale * preview.scale, gui_.look().locale, preview.theme ? "" : gui_.look().skin};
    const fs::path path = unused_path(settings_.source, "preview.png");
    const headless::RestoreContext restore;
    Client client(workbench_.investigation().timeline.silent_options());
    detail::ClientAccess(client).show(workbench_.investigation().now());
    // Textures belong to one ImGui context, so the picture has a library of its own.
    std::optional<MediaLibrary> media(media_.options());
    if (skin_problem_ && !look.skin.empty()) return *skin_problem_;
    headless::Stage stage(client, make_gui(look), {.media = media->hooks()});
    const std::shared_ptr<void> release(nullptr, [&](void*) { media.reset(); });
    constexpr float tallest = 8192;
    stage.margin = std::round(12 * look.scale);
    stage.display = {std::clamp(std::round(preview.shown_width() * look.scale), 32.0F, tallest), tallest};
    stage.settle();
    stage.display.y = std::clamp(std::ceil(stage.content_height()), 32.0F, tallest);
    try {
        std::vector<Diagnostic> notes;
        wait_for_media(stage, *media, notes);
        save_png(path);
    } catch (const Unusable& failure) {
        return Error{Code::execution_error, failure.what()};
    }
    return path.string() + (stage.content_height() > tallest ? ", cut off at 8,192 pixels" : "");
}

bool Viewer::follow_skin() {
    if (steady_seconds() < next_skin_look_) return false;
    next_skin_look_ = steady_seconds() + look_seconds / 2;
    if (!gui_.has_new_skin()) return false;
    skin_problem_ = gui_.reload_skin();
    if (!skin_problem_) return true;
    print(stderr, "ima2ui: " + printable(skin_problem_->message) + "\n");
    workbench_.announce(skin_problem_->message, Severity::error);
    return true;
}

bool Viewer::prepare() {
    gui_.add_missing_glyphs();
    const bool has_request = request_ || wanted_back_ || next_theme_ || wants_picture_;
    if (const std::optional<std::size_t> index = std::exchange(wanted_back_, std::nullopt)) go_back(*index);
    if (const std::optional<Request> request = std::exchange(request_, std::nullopt)) {
        std::error_code error;
        if (request->text || fs::is_regular_file(as_path(request->source), error)) {
            replace(*request);
        } else {
            workbench_.announce("There is no file " + request->source + ".", Severity::error);
        }
    }
    if (const std::optional<ThemeName> theme = std::exchange(next_theme_, std::nullopt)) {
        gui_.set_look({*theme, gui_.look().scale, gui_.look().locale, gui_.look().skin});
        workbench_.shell.fonts = gui_.faces();
        workbench_.preview.skin = gui_.skin();
    }
    const bool has_new_skin = follow_skin();
    if (std::exchange(wants_picture_, false)) workbench_.announce_saved(save_picture());
    if (stamp_ && !feed_ && steady_seconds() >= next_look_) {
        next_look_ = steady_seconds() + look_seconds / 2;
        // An editor may save by replacing the file, so that for a moment there is none.
        if (const std::optional<FileStamp> stamp = file_stamp(); stamp && stamp != stamp_) read(std::nullopt);
    }
    return has_request || has_new_skin || until_refresh(host_.get()) <= 0;
}

std::optional<double> Viewer::patience() const {
    if (const double wait = until_refresh(host_.get()); std::isfinite(wait)) return std::clamp(wait, 0.001, 3600.0);
    return stamp_ || !gui_.look().skin.empty() ? std::optional(look_seconds) : std::nullopt;
}

void Viewer::toggle_inspector() {
    is_inspecting_ = !is_inspecting_;
    wanted_growth_ = (is_inspecting_ ? panes_width : -panes_width) * settings_.look.scale;
}

void Viewer::draw_chat() {
    switch (agent_->draw_heading()) {
        case AgentChat::Request::inspect: toggle_inspector(); break;
        case AgentChat::Request::save: agent_->save_as(unused_path({}, "session.jsonl")); break;
        case AgentChat::Request::none: break;
    }
    remote_media_bar_.draw(media_);
    agent_->draw();
}

bool Viewer::draw() {
    const inspector::Timeline& timeline = workbench_.investigation().timeline;
    const std::size_t overwritten = timeline.overwritten_count();
    bool is_busy = host_ ? host_->update(std::nullopt, 0.008) : take_items();
    is_busy = (host_ && play_agents_step()) || is_busy;
    if (agent_) agent_->keep_session();
    if (timeline.overwritten_count() > overwritten)
        workbench_.announce("The file has changed. Ctrl+Z brings back what you had.", Severity::warning);
    // Nothing draws the agent's client, and yet its bindings must make their calls and report their faults.
    if (host_ && !is_busy && std::exchange(evaluated_, host_->state().revision) != host_->state().revision) {
        inspector::evaluate_surfaces(*host_);
    }
    workbench_.set_live(agent_ ? !agent_->is_closed() : feed_ && !stamp_);
    if (mode_ == Mode::chat && agent_ && ImGui::IsKeyPressed(ImGuiKey_F12, false)) toggle_inspector();
    if (mode_ == Mode::chat && agent_ && !is_inspecting_) {
        headless::begin_whole_window("ImA2UI", ImGui::GetStyle().WindowPadding.x, ImGuiWindowFlags_NoScrollbar);
        draw_chat();
    } else if (mode_ == Mode::plain) {
        inspector::Investigation& investigation = workbench_.investigation();
        is_busy = investigation.update(0) || is_busy;
        headless::begin_whole_window("ImA2UI", ImGui::GetStyle().WindowPadding.x);
        workbench_.shell.above_preview();
        if (detail::begin_child("surfaces", {}, detail::ChildKind::flattened)) {
            investigation.renderer().draw({.max_height = ImGui::GetContentRegionAvail().y});
        }
        ImGui::EndChild();
    } else {
        headless::begin_whole_window("ImA2UI", 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
        is_busy = workbench_.draw() || is_busy;
    }
    ImGui::End();
    return is_busy || (agent_ && agent_->is_waiting()) || request_ || wanted_back_ || next_theme_ || wants_picture_;
}

}  // namespace ima2ui::app
