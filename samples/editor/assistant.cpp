#include "samples/editor/assistant.hpp"

#include <ima2ui/tools_catalog.hpp>
#include <ima2ui/watch.hpp>

#include <algorithm>
#include <cstdio>

namespace sample {
namespace {

using ima2ui::Value;

/// An agent's numbers are checked like any other input.
std::optional<std::size_t> prop_index(const Level& level, const Value& id) {
    const double number = id.number(-1);
    if (number < 0 || number >= static_cast<double>(level.props().size())) return std::nullopt;
    return static_cast<std::size_t>(number);
}

void draw_asset_picker(ima2ui::Node& node, const EditorHooks& hooks) {
    const Asset& current = find_asset(node.value("value").string());
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##asset", current.name.c_str(), ImGuiComboFlags_HeightLarge)) return;
    for (const Asset& asset : all_assets()) {
        ImGui::Image(hooks.thumbnail(asset).texture, {ImGui::GetFontSize(), ImGui::GetFontSize()});
        ImGui::SameLine();
        if (ImGui::Selectable(asset.name.c_str(), &asset == &current)) node.write("value", asset.name);
    }
    ImGui::EndCombo();
}

Value list_props(const Level& level, std::size_t from, std::size_t count) {
    Value props = Value::array();
    for (std::size_t i = from; i < std::min(from + count, level.props().size()); ++i) {
        const Prop& prop = level.props()[i];
        props.push(Value::object({{"id", i},
                                  {"name", prop.name},
                                  {"asset", prop.asset},
                                  {"hasMesh", find_asset(prop.asset).name == prop.asset},
                                  {"height", prop.placement.position.y},
                                  {"scale", prop.placement.scale}}));
    }
    return Value::object({{"total", level.props().size()}, {"props", props}});
}

std::vector<Level::Change> fixes_for(const Level& level, const Value& findings) {
    std::vector<Level::Change> changes;
    for (const Value& finding : findings.items()) {
        const std::optional<std::size_t> index = prop_index(level, finding["id"]);
        if (!index || !finding["selected"].boolean()) continue;
        Prop prop = level.props()[*index];
        prop.asset = finding["asset"].text();
        prop.placement.position.y = 0;
        prop.placement.scale = std::min(prop.placement.scale, 1.2F);
        changes.push_back({*index, std::move(prop)});
    }
    return changes;
}

}  // namespace

Assistant::Assistant(Level& level, EditorHooks hooks)
    : level_(level),
      hooks_(std::move(hooks)),
      catalog_(make_catalog()),
      client_({.catalogs = {catalog_},
               .on_message = [this](const ima2ui::Outbound& message) { take(message); },
               .on_diagnostic = [this](const ima2ui::Diagnostic& problem) { report(problem); },
               .on_prose = hooks_.show_words}),
      renderer_(client_, {.fonts = hooks_.fonts, .media = {.picture = [this](std::string_view url) {
                                                     constexpr std::string_view scheme = "asset://";
                                                     if (!url.starts_with(scheme)) return ima2ui::Picture();
                                                     return hooks_.thumbnail(find_asset(url.substr(scheme.size())));
                                                 }}}) {
    findings_watch_ = ima2ui::watch(client_, "audit", "/findings", [this](const Value& findings) {
        std::vector<std::size_t> ticked;
        for (const Level::Change& change : fixes_for(level_, findings)) ticked.push_back(change.index);
        hooks_.mark_props(std::move(ticked));
    });
}

ima2ui::Catalog Assistant::make_catalog() {
    ima2ui::Catalog catalog = ima2ui::tools_catalog().extend("com.example:editor");
    catalog.add(
        "AssetPicker", {ima2ui::string("value").required().describe("The name of an asset.")},
        [this](ima2ui::Node& node) { draw_asset_picker(node, hooks_); }, "Picks a mesh from the project's library.");

    catalog.function("listProps", "A page of the level's props, and how many there are.")
        .args(ima2ui::number("from").required(), ima2ui::number("count").required())
        .returns(ima2ui::Type::object)
        .callers(ima2ui::Callers::agent_only)
        .runs([this](const ima2ui::Args& args) -> ima2ui::Result<Value> {
            const std::optional<std::size_t> from = prop_index(level_, args["from"]);
            if (!from) return ima2ui::Args::error("from", "is not the id of a prop");
            return list_props(level_, *from, static_cast<std::size_t>(std::clamp(args.number("count"), 0.0, 1000.0)));
        });

    catalog.function("showProp", "Turns the viewport's camera to a prop.")
        .args(ima2ui::number("id").required())
        .returns(ima2ui::Type::nothing)
        .needs_user_activation()
        .runs([this](const ima2ui::Args& args) -> ima2ui::Result<Value> {
            const std::optional<std::size_t> index = prop_index(level_, args["id"]);
            if (!index) return ima2ui::Args::error("id", "is not the id of a prop");
            hooks_.show_prop(*index);
            return Value();
        });
    return catalog;
}

/// Actions arrive after the surface has been drawn, so the level can change here, as one step of undo.
void Assistant::take(const ima2ui::Outbound& message) {
    const ima2ui::Action* action = message.action();
    if (action != nullptr && action->name == "fix") level_.apply(fixes_for(level_, action->context["findings"]));
    hooks_.send_to_agent(message.json());
}

void Assistant::report(const ima2ui::Diagnostic& problem) const {
    std::fprintf(stderr, "%s\n", problem.message.c_str());
    if (problem.code == ima2ui::Code::connection_failed) hooks_.show_words(problem.message + "\n");
}

void Assistant::draw() {
    const float height = ImGui::GetContentRegionAvail().y;
    renderer_.draw({.min_height = height, .max_height = height});
}

void Assistant::rescan() { client_.dispatch("audit", {.name = "rescan", .source_component_id = "rescan"}); }

}  // namespace sample
