#include "tests/fuzz/support.hpp"

#include <ima2ui/basic_catalog.hpp>
#include <ima2ui/json.hpp>
#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_lang.hpp>
#include <ima2ui/saved_state.hpp>

#include <algorithm>
#include <stdexcept>

#include "protocol/base/web_address.hpp"
#include "protocol/client/client_access.hpp"
#include "protocol/evaluate/tree.hpp"
#include "tests/support/whole_tools.hpp"

namespace ima2ui::fuzz {

void expect(bool holds, std::string_view promise) {
    if (!holds) throw std::logic_error("Not true: " + std::string(promise));
}

void expect_same(std::string_view left, std::string_view right, std::string_view promise) {
    if (left == right) return;
    const std::size_t at = std::ranges::mismatch(left, right).in1 - left.begin();
    const std::size_t from = at - std::min<std::size_t>(at, 200);
    expect(false, std::string(promise) + "\n< " + std::string(left.substr(from, 500)) + "\n> " +
                      std::string(right.substr(from, 500)));
}

ClientOptions client_options() {
    static const std::vector<CatalogDefinition> catalogs{basic_catalog(), test::whole_tools_catalog(),
                                                         openui_catalog()};
    return {.catalogs = catalogs,
            .open_url = [](std::string_view url) { expect(!detail::web_host(url).empty(), "only the web opens"); },
            .limits = {.tree_depth = 24,
                       .surfaces = 6,
                       .frame_instances = 600,
                       .walk_instances = 600,
                       .array_padding = 300,
                       .expression_steps = 500,
                       .expression_bytes = 20'000,
                       .statement_steps = 20'000,
                       .regex_work = 20'000,
                       .text_bytes = 4000,
                       .pending_calls = 16,
                       .diagnostics = 40},
            .language = openui_lang(catalogs.back())};
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    return line;
}

std::vector<Value> json_lines(std::string_view text) {
    std::vector<Value> values;
    while (!text.empty()) {
        if (const Result<Value> value = parse_json(take_line(text))) values.push_back(*value);
    }
    return values;
}

std::vector<std::string_view> chunks_of(std::string_view text) {
    std::vector<std::string_view> chunks;
    std::size_t mixed = text.size();
    while (!text.empty()) {
        mixed = mixed * 31 + static_cast<unsigned char>(text[0]);
        chunks.push_back(text.substr(0, mixed % 3 == 0 ? 1 + mixed % 16 : 1));
        text.remove_prefix(chunks.back().size());
    }
    return chunks;
}

std::string resolved_text(Client& client) {
    std::string text;
    const auto enter = [&](const detail::Element& element) {
        text += element.place.component->id.json() + element.place.scope->path.text();
        for (const Value& value : element.resolved.props) text += " " + value.json();
        for (const FailedCheck& check : element.resolved.failed_checks) text += " !" + check.message;
        text += '\n';
        return true;
    };
    for (const State state = client.state(); const Surface& surface : state.surfaces) {
        text += surface.id + ":\n";
        detail::walk(detail::ClientAccess(client).environment, surface, {enter, [&] { text += ")"; }});
    }
    return text;
}

void expect_to_survive_saving(Client& client) {
    const std::string saved = save_state(client.state(), ObscuredText::keep);
    Client restored(client_options());
    expect(!restore_state(restored, save_state(client.state())), "what was saved without its secrets can be restored");
    const std::optional<Error> failure = restore_state(restored, saved);
    expect(!failure, "what was saved can be restored: " + (failure ? failure->message : ""));
    expect_same(saved, save_state(restored.state(), ObscuredText::keep), "what was restored saves the same");
    expect_same(resolved_text(client), resolved_text(restored), "what was restored resolves the same");
}

}  // namespace ima2ui::fuzz
