// What text costs: a line beside ImGui's own, and a megabyte of each kind at every step.

#include <ima2ui/ima2ui.hpp>
#include <ima2ui/text.hpp>

#include "src/headless/stage.hpp"
#include "src/standalone/look.hpp"
#include "tests/bench/bench.hpp"

namespace ima2ui::bench {
namespace {

struct Sample {
    const char* name;
    std::string_view unit;
};

constexpr std::array samples{
    Sample{"Markdown",
           "## Title\nSome **bold** words, `code` and a [link](https://a.example) in a sentence.\n\n- one\n- two\n\n"},
    Sample{"Japanese", "日本語の文章は、句読点の前では改行されません。"},
    Sample{"Arabic", "هذا نص عربي (مع أقواس) ورقم 123. "},
    Sample{"one word", "x"},
    Sample{"unclosed marks", "*a _b [c]( `` ~~d <e "},
    Sample{"nested lists", "- > - > - > - > - > a\n"},
    Sample{"table rows", "a|b|c\n-|-|-\n"},
};

void measure_line(const Theme& theme) {
    const std::string line = "A plain line, such as a label has";
    TextBlock block;
    block.set(theme, line, {.markdown = true});
    const auto hundred = [](auto draw) {
        return [draw] {
            for (int i = 0; i < 100; ++i) draw();
        };
    };
    report("100 plain lines, against AddText",
           compare(100, hundred([&] { block.draw(theme, {0, 0}, 400, theme.text); }), hundred([&] {
                       ImGui::GetWindowDrawList()->AddText({0, 0}, theme.text, line.data(), line.data() + line.size());
                   })),
           1.25);
}

void measure_megabyte(const Theme& theme, const Sample& sample) {
    std::string source;
    while (source.size() < Limits().text_bytes) source += sample.unit;
    const Value text = source;
    const std::string name = std::string("1 MB, ") + sample.name;
    TextBlock block;
    float width = 400;
    const double setting = median_cpu_time(3, [&] { (block = {}).set(theme, text, {.markdown = true}); });
    const double wrapping = median_cpu_time(5, [&] { block.height(++width); });
    const double drawing =
        median_cpu_time(51, [&] { block.draw(theme, {0, -block.height(width) / 2}, width, theme.text); });
    report(name + ": parse and measure", setting * 1e3, "ms");
    report(name + ": wrap", wrapping * 1e3, "ms");
    report(name + ": draw 800 px", drawing * 1e6, "us");
}

const Group text_group("text", [] {
    Client client({.catalogs = {basic_catalog()}});
    headless::Stage stage(client, standalone::make_gui());
    const auto in_frame = [&](const auto& work) {
        stage.frame([&] {
            Theme theme = Theme::from_style();
            theme.fonts = stage.gui().faces();
            work(theme);
        });
    };
    in_frame(measure_line);
    for (const Sample& sample : samples) in_frame([&](const Theme& theme) { measure_megabyte(theme, sample); });
});

}  // namespace
}  // namespace ima2ui::bench
