#include "src/app/eval/sheet.hpp"

#include <ima2ui/text.hpp>

#include <algorithm>
#include <cmath>

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "src/app/png.hpp"
#include "src/app/session_setup.hpp"

namespace ima2ui::app {
namespace {

struct Paragraph {
    std::string text;
    TextStyle style{};
    ImU32 Theme::* color = &Theme::text;
};

/// Its surfaces and then the paragraphs, cut off at `tallest`.
headless::Pixels draw_stage(headless::Stage& stage, float tallest, const std::vector<Paragraph>& paragraphs) {
    float height = 0;
    const auto add_paragraphs = [&] {
        Theme theme = Theme::from_style();
        theme.fonts = stage.gui().faces();
        const float width = ImGui::GetContentRegionAvail().x;
        for (const Paragraph& paragraph : paragraphs) {
            if (paragraph.text.empty()) continue;
            TextBlock block;
            block.set(theme, paragraph.text, paragraph.style);
            block.draw(theme, ImGui::GetCursorScreenPos(), width, theme.*paragraph.color);
            ImGui::Dummy({width, block.height(width)});
        }
        height = ImGui::GetCursorPosY() + stage.margin / 2;
    };
    stage.display.y = tallest;
    stage.frame(add_paragraphs);
    stage.gui().add_missing_glyphs();
    stage.frame(add_paragraphs);
    stage.display.y = std::clamp(std::ceil(height), 32.0F, tallest);
    stage.frame(add_paragraphs);
    return last_frame();
}

void paste(headless::Pixels& sheet, const headless::Pixels& cell, int x, int y) {
    const auto row_bytes = 3 * static_cast<std::ptrdiff_t>(cell.width);
    for (std::ptrdiff_t row = 0; row < cell.height; ++row)
        std::copy_n(cell.rgb.begin() + row * row_bytes, row_bytes,
                    sheet.rgb.begin() + 3 * ((y + row) * sheet.width + x));
}

}  // namespace

headless::Pixels draw_cell(const Trial& trial, std::size_t number, headless::Session& session, MediaLibrary& media,
                           const Settings& settings) {
    const float tallest = std::round(settings.height.value_or(720) * settings.look.scale);
    const float margin = std::round(12 * settings.look.scale);
    headless::Stage& stage = session.stage();
    stage.margin = margin;
    stage.settle();
    wait_for_media(stage, media, session.problems);
    const headless::Pixels answer =
        draw_stage(stage, tallest, {{detail::abridged(detail::trimmed(trial.words), 400), {.markdown = true}}});

    const headless::RestoreContext restore;
    headless::Session blank = make_session(settings, session.options().client.catalogs);
    blank.stage().margin = margin;
    const auto tone = trial.verdict == Verdict::valid      ? &Theme::muted
                      : trial.verdict <= Verdict::repaired ? &Theme::warning
                                                           : &Theme::error;
    headless::Pixels cell =
        draw_stage(blank.stage(), tallest,
                   {{std::to_string(number) + ". " + detail::abridged(trial.request, 300), {.bold = true}},
                    {std::string(name_of(trial.verdict)), {.scale = 0.85F}, tone}});
    cell.height += answer.height;
    cell.rgb.insert(cell.rgb.end(), answer.rgb.begin(), answer.rgb.end());
    return cell;
}

headless::Pixels make_sheet(const std::vector<headless::Pixels>& cells) {
    constexpr int gap = 8;
    constexpr std::uint8_t grey = 0x70;
    const std::size_t columns = std::min<std::size_t>(cells.size(), 4);
    const int step = cells[0].width + gap;
    std::vector<int> tops{gap};
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (i % columns == 0) tops.push_back(0);
        tops.back() = std::max(tops.back(), tops[i / columns] + cells[i].height + gap);
    }
    headless::Pixels sheet{gap + step * static_cast<int>(columns), tops.back()};
    sheet.rgb.assign(3 * static_cast<std::size_t>(sheet.width) * static_cast<std::size_t>(sheet.height), grey);
    for (std::size_t i = 0; i < cells.size(); ++i)
        paste(sheet, cells[i], gap + step * static_cast<int>(i % columns), tops[i / columns]);
    return sheet;
}

}  // namespace ima2ui::app
