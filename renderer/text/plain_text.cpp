#include "renderer/text/footnotes.hpp"
#include "renderer/text/markdown.hpp"

namespace ima2ui::text {
namespace {

std::string marker_text(const Container& container) {
    switch (container.kind) {
        case Container::Kind::quote: return "";
        case Container::Kind::bullet: return "- ";
        case Container::Kind::number: return std::to_string(container.number) + ". ";
        case Container::Kind::open_task: return "[ ] ";
        case Container::Kind::done_task: return "[x] ";
        case Container::Kind::note: return footnote_text(container.number) + " ";
    }
    return "";
}

}  // namespace

std::string plain_text(const Document& document) {
    std::string text;
    for (std::size_t index = 0; index < document.blocks.size(); ++index) {
        const Block& block = document.blocks[index];
        if (block.column > 0) {
            text += '\t';
        } else {
            if (index > 0) text += block.follows_blank_line ? "\n\n" : "\n";
            const std::size_t line_start = text.size();
            for (std::uint32_t at = block.container; at != none; at = document.containers[at].parent) {
                const std::string marker = marker_text(document.containers[at]);
                const bool is_first = document.containers[at].first_block == index;
                text.insert(line_start, is_first ? marker : std::string(marker.size(), ' '));
            }
        }
        text += block.kind == Block::Kind::rule ? "---" : document.text_of(block);
    }
    return text;
}

std::string shown_text(const Document& document) {
    std::string text;
    for (std::size_t index = 0; index < document.blocks.size(); ++index) {
        const Block& block = document.blocks[index];
        if (index > 0) text += block.column > 0 ? '\t' : '\n';
        const std::size_t line_start = text.size();
        for (std::uint32_t at = block.container; at != none; at = document.containers[at].parent) {
            const Container& container = document.containers[at];
            const bool is_numbered =
                container.kind == Container::Kind::number || container.kind == Container::Kind::note;
            if (is_numbered && container.first_block == index) text.insert(line_start, marker_text(container));
        }
        text += document.text_of(block);
    }
    return text;
}

}  // namespace ima2ui::text
