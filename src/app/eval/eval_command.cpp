#include <algorithm>
#include <cmath>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/base/unicode.hpp"
#include "src/app/commands.hpp"
#include "src/app/eval/sheet.hpp"
#include "src/app/png.hpp"
#include "src/app/problems.hpp"
#include "src/app/session_setup.hpp"
#include "src/app/source.hpp"
#include "src/app/system.hpp"

namespace ima2ui::app {
namespace {

/// This keeps the sheet and its cells under 1 GB.
constexpr float sheet_pixels = 150e6F;

std::vector<std::string> read_requests(const std::string& path) {
    const std::string whole = read_whole(path);
    std::string_view text = whole;
    if (text.find('\0') != detail::npos || detail::valid_utf8_length(text) < text.size())
        throw Unusable(path + " is not UTF-8. Save it as that.");
    if (text.starts_with(detail::byte_order_mark)) text.remove_prefix(detail::byte_order_mark.size());
    std::vector<std::string> requests;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size() - 1) + 1;
        if (const std::string_view line = detail::trimmed(text.substr(0, end)); !line.empty())
            requests.emplace_back(line);
        text.remove_prefix(end);
    }
    if (requests.empty()) throw Unusable(path + " holds no request.");
    return requests;
}

Value in_hundredths(std::optional<double> seconds) {
    return seconds ? Value(std::round(*seconds * 100) / 100) : Value(nullptr);
}

Value trial_as_json(const Trial& trial) {
    Value replies = Value::array();
    for (const transport::ModelRequest& reply : trial.replies) replies.push(reply.text);
    return Value::object({{"request", trial.request},
                          {"verdict", name_of(trial.verdict)},
                          {"validAtFirstTry", trial.is_valid_at_first_try()},
                          {"repairs", trial.repairs()},
                          {"promptTokens", trial.prompt_tokens()},
                          {"answerTokens", trial.answer_tokens()},
                          {"firstWidgetSeconds", in_hundredths(trial.first_widget_seconds)},
                          {"seconds", in_hundredths(trial.seconds)},
                          {"problem", trial.problem.empty() ? Value() : Value(trial.problem)},
                          {"replies", replies}});
}

std::string seconds_text(std::optional<double> seconds) {
    return seconds ? Value(std::round(*seconds * 10) / 10).text() + " s" : "-";
}

void print_row(const std::array<std::string, 7>& cells) {
    constexpr std::array<std::size_t, 6> widths{5, 12, 9, 8, 8, 14};
    std::string line;
    for (std::size_t i = 0; i < widths.size(); ++i)
        line += cells[i] + std::string(widths[i] - std::min(widths[i] - 1, cells[i].size()), ' ');
    print(stdout, line + cells.back() + "\n");
}

void print_summary(const std::vector<Trial>& trials) {
    std::size_t repairs = 0;
    std::size_t tokens = 0;
    std::vector<double> waits;
    for (const Trial& trial : trials) {
        repairs += trial.repairs();
        tokens += trial.answer_tokens();
        if (trial.first_widget_seconds) waits.push_back(*trial.first_widget_seconds);
    }
    std::ranges::sort(waits);
    std::string verdicts;
    for (int i = 0; i <= static_cast<int>(Verdict::failed); ++i) {
        const auto verdict = static_cast<Verdict>(i);
        if (const auto count = std::ranges::count(trials, verdict, &Trial::verdict); count > 0)
            verdicts += (verdicts.empty() ? "" : ", ") + std::to_string(count) + " " + std::string(name_of(verdict));
    }
    const auto median =
        waits.empty() ? std::nullopt : std::optional((waits[(waits.size() - 1) / 2] + waits[waits.size() / 2]) / 2);
    print(stdout,
          "\nValid at the first try: " + std::to_string(std::ranges::count_if(trials, &Trial::is_valid_at_first_try)) +
              " of " + std::to_string(trials.size()) + "\nIn the end: " + verdicts +
              "\nRepairs: " + std::to_string(repairs) + "\nTokens written: " + std::to_string(tokens) +
              "\nMedian time to the first widget: " + seconds_text(median) + "\n");
}

}  // namespace

int eval_command(const Settings& settings, const EvalSettings& eval) {
    const std::vector<std::string> requests =
        read_requests(eval.requests.empty() ? resource("requests.txt").string() : eval.requests);
    const float cell_pixels =
        settings.width * settings.height.value_or(720) * settings.look.scale * settings.look.scale;
    if (const auto most = static_cast<std::size_t>(sheet_pixels / cell_pixels); requests.size() > most)
        throw Unusable("A sheet of pictures of this size has room for " + std::to_string(most) + " requests.");

    const std::vector<CatalogDefinition> catalogs = load_catalogs(settings);
    std::vector<Trial> trials;
    std::vector<headless::Pixels> cells;
    Value report = Value::array();
    std::optional<Unusable> stop;
    // A sheet that cannot be written should not come out only after hours.
    const auto save_sheet = [&] { save_png(as_path(eval.sheet), make_sheet(cells)); };
    try {
        for (const std::string& request : requests) {
            MediaLibrary media(media_options(settings));
            headless::Session session = make_session(settings, catalogs, {.media = media.hooks()});
            const Trial& trial = trials.emplace_back(run_trial(session, settings, request));
            if (trials.size() == 1 && trial.verdict == Verdict::failed) throw Unusable(trial.problem);
            report.push(trial_as_json(trial));
            cells.push_back(draw_cell(trial, trials.size(), session, media, settings));
            if (cells.size() == 1) save_sheet();
            if (eval.as_json) continue;
            if (trials.size() == 1)
                print_row({"#", "Verdict", "Repairs", "Prompt", "Answer", "First widget", "Request"});
            print_row({std::to_string(trials.size()), std::string(name_of(trial.verdict)),
                       std::to_string(trial.repairs()), std::to_string(trial.prompt_tokens()),
                       std::to_string(trial.answer_tokens()), seconds_text(trial.first_widget_seconds),
                       detail::abridged(request, 60)});
            if (trial.verdict == Verdict::failed) print(stderr, "ima2ui: " + printable(trial.problem) + "\n");
        }
    } catch (const Unusable& failure) {
        if (cells.empty()) throw;
        // What has been measured is still reported.
        stop = failure;
    }
    eval.as_json ? print(stdout, report.json() + "\n") : print_summary(trials);
    save_sheet();
    if (stop) throw Unusable(*stop);
    if (!eval.as_json) print(stdout, "The pictures are in " + eval.sheet + ". Look at them: valid is not good.\n");
    return 0;
}

}  // namespace ima2ui::app
