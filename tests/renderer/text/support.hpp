#pragma once

#include <ima2ui/text.hpp>

#include <algorithm>
#include <array>
#include <random>

#include "renderer/text/layout.hpp"
#include "renderer/text/unicode.hpp"
#include "tests/support/harness.hpp"

namespace ima2ui::test {

inline std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

/// Markdown's signs, several scripts and broken bytes, in any order.
inline std::string jumble(std::mt19937& random, std::size_t parts) {
    static const std::vector<std::string> all{"*",
                                              "**",
                                              "_",
                                              "~~",
                                              "`",
                                              "```",
                                              "\n",
                                              "\n",
                                              "\n\n",
                                              "\r\n",
                                              " ",
                                              " ",
                                              "  ",
                                              "\t",
                                              "- ",
                                              "1. ",
                                              "- [x] ",
                                              "> ",
                                              "# ",
                                              "---",
                                              "|",
                                              "a|b\n-|-\n",
                                              "[",
                                              "](",
                                              ")",
                                              "](https://a.example)",
                                              "http://b.example/c",
                                              "<br>",
                                              "&amp;",
                                              "$$",
                                              "\\(",
                                              "\\)",
                                              "\\[",
                                              "\\]",
                                              "x_1",
                                              "[^1]",
                                              "\n[^1]: ",
                                              "&#",
                                              ";",
                                              "\\",
                                              "word",
                                              "x",
                                              "7",
                                              "é",
                                              "\u0301",
                                              "—",
                                              "→",
                                              "日本",
                                              "。",
                                              "שלום",
                                              "مرحبا",
                                              "😀",
                                              "\u200D",
                                              "\uFE0F",
                                              "🇯",
                                              "\u2067",
                                              "\xFF",
                                              "\xE2\x82",
                                              std::string(1, '\0'),
                                              "##",
                                              "%s"};
    std::string text;
    while (parts-- > 0) text += all[random() % all.size()];
    return text;
}

/// Runs `work` inside a frame of the harness's window, with the theme that a widget would get.
inline void in_frame(Harness& ui, const std::function<void(const Theme&)>& work) {
    ui.stage().frame([&] {
        Theme theme = Theme::from_style();
        theme.fonts = ui.stage().gui().faces();
        work(theme);
    });
}

inline text::Layout layout_of(const Theme& theme, std::string_view markdown, float width) {
    text::Layout layout(text::parse_markdown(text::cleaned(markdown)),
                        {theme.font, theme.fonts, theme.em, theme.em, false, true}, 0);
    layout.wrap(width);
    return layout;
}

inline void show_text(Harness& ui, std::string_view text) {
    ui.show(R"([{"id": "root", "component": "Text", "text": {"path": "/text"}}])", R"({"text": ""})");
    ui.write("/text", text);
}

}  // namespace ima2ui::test
