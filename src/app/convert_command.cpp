// `convert` and `catalog`, which write documents for other programs to read.

#include <ima2ui/openui_catalog.hpp>
#include <ima2ui/openui_lang.hpp>

#include <algorithm>

#include "protocol/convert/convert_items.hpp"
#include "src/app/commands.hpp"
#include "src/app/problems.hpp"
#include "src/app/source.hpp"

namespace ima2ui::app {
namespace {

/// Express names no version. A stream stays in its own, which for v0.9 its catalog's id tells a reader, so that nothing
/// is lost.
Dialect dialect_for_express(const std::vector<detail::StreamItem>& items) {
    for (const detail::StreamItem& item : items) {
        const auto* envelope = std::get_if<detail::Envelope>(&item.what);
        const auto dialect = envelope != nullptr ? dialect_named(envelope->value["version"].string()) : std::nullopt;
        if (dialect && *dialect >= Dialect::v1_0_candidate) return *dialect;
    }
    return Dialect::v0_9;
}

/// Blocks of Express. User steps, and the answers to calls, stay between them as JSON.
std::string as_express(const std::vector<Value>& messages, const Settings& settings) {
    const std::vector<CatalogDefinition> catalogs = load_express_catalogs(settings);
    std::string text;
    Value run;
    const auto end_block = [&] {
        if (!run.is_defined()) return;
        const Result<std::string> source = agent::to_express(std::exchange(run, {}), catalogs);
        if (!source) throw Unusable(source.error().message);
        text += "<a2ui>\n" + *source + "</a2ui>\n";
    };
    for (const Value& message : messages) {
        if (message["version"].is_defined() && !message["agentFunctionResponse"].is_defined()) {
            run.push(message);
        } else {
            end_block();
            text += message.json() + "\n";
        }
    }
    end_block();
    return text;
}

}  // namespace

int convert_command(const Settings& settings, const std::string& target) {
    const bool is_express = target == "express";
    std::vector<detail::StreamItem> items;
    const std::vector<CatalogDefinition> catalogs = load_catalogs(settings);
    detail::ReadOptions options = read_options(settings, catalogs);
    options.unit = detail::Pace::Unit::block;
    read_source(settings, std::move(options), [&](detail::StreamItem item) { items.push_back(std::move(item)); });
    const Dialect dialect = is_express ? dialect_for_express(items) : dialect_named(target).value();
    const auto replay = [&](const detail::ItemSink& sink) {
        for (detail::StreamItem& item : items) sink(std::move(item));
    };
    const Conversion conversion = detail::convert_items(replay, dialect, catalogs, openui_lang(openui_catalog()));
    print_problems(stderr, source_name(settings), conversion.issues);
    if (conversion.messages.empty()) throw Unusable(source_name(settings) + " holds no A2UI message to convert.");
    if (is_express) {
        print(stdout, as_express(conversion.messages, settings));
    } else {
        for (const Value& message : conversion.messages) print(stdout, message.json() + "\n");
    }
    return 0;
}

}  // namespace ima2ui::app
