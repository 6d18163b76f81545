#include <ima2ui/icon.hpp>
#include <ima2ui/text.hpp>

#include <algorithm>
#include <cmath>

#include "protocol/base/web_address.hpp"
#include "renderer/icons/svg_path.hpp"
#include "renderer/text/markdown.hpp"
#include "renderer/text/unicode.hpp"
#include "tests/fuzz/support.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/fuzz/window.hpp"

namespace ima2ui::fuzz {
namespace {

void expect_sound(const text::Document& document) {
    expect(!document.blocks.empty(), "there is a block");
    expect_same(text::cleaned("x" + document.text), "x" + document.text, "the text is UTF-8 with no control codes");
    for (const text::Span& span : document.spans) {
        expect(span.begin <= span.end && span.end <= document.text.size(), "spans lie in the text");
        expect(span.link == text::none || span.link < document.links.size(), "links exist");
    }
    for (const text::Block& block : document.blocks) {
        expect(block.first_span <= block.end_span && block.end_span <= document.spans.size(), "spans exist");
        expect(block.container == text::none || block.container < document.containers.size(), "containers exist");
    }
    for (const std::string& link : document.links) expect(!detail::web_host(link).empty(), "links lead to the web");
}

/// One serves all inputs, since they leave nothing in it but glyphs.
Window& shared_window() {
    static Window window;
    return window;
}

}  // namespace

void markdown(std::string_view input) {
    const std::string source = text::cleaned(input);
    const text::Document document = text::parse_markdown(source);
    expect_sound(document);
    expect_sound(text::parse_markdown(source, Value::array({Value::object({{"url", "https://a.example"}})})));
    if (source.find('\n') == std::string::npos && !text::may_be_markdown(source)) {
        expect_same(text::plain_text(document), source, "a line that skips the parser is one that it leaves alone");
    }
    shared_window().frame([&] {
        const Theme theme = Theme::from_style();
        TextBlock block;
        block.set(theme, input, {.markdown = input.size() % 8 != 0});
        expect(block.min_width() <= block.natural_width(), "the least width is at most the natural one");
        expect(block.height(block.natural_width()) == block.height(1e6F), "nothing wraps at the natural width");
        block.draw(theme, {0, 0}, static_cast<float>(input.size() % 300), theme.text, true);
    });
}

void svg_path(std::string_view input) {
    std::size_t points = 0;
    for (const detail::Contour& contour : detail::flatten_svg_path(input, 0.05F).contours) {
        points += contour.size();
        for (const detail::PathPoint& point : contour) expect(std::isfinite(point.x + point.y), "points are numbers");
    }
    expect(points <= detail::max_path_points, "a path keeps to its limit");
    shared_window().frame([&] {
        IconShape icon;
        icon.set_path(input);
        icon.draw({20, 20}, static_cast<float>(1 + input.size() % 48), IM_COL32_WHITE);
    });
}

}  // namespace ima2ui::fuzz
