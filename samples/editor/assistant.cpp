#include "samples/editor/assistant.hpp"

#include <ima2ui/tools_catalog.hpp>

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

/// Nothing if there is no prop of its id.
std::optional<Level::Change> change_of(const Level& level, const Value& wanted) {
    const std::optional<std::size_t> index = prop_index(level, wanted["id"]);
    if (!index) return std::nullopt;
    Prop prop = level.props()[*index];
    if (wanted["asset"].is_string()) prop.asset = wanted["asset"].text();
    Placement& placement = prop.placement;
    placement.position.y = static_cast<float>(std::clamp(wanted["height"].number(placement.position.y), 0.0, 50.0));
    placement.scale = static_cast<float>(std::clamp(wanted["scale"].number(placement.scale), 0.1, 10.0));
    return Level::Change{*index, std::move(prop)};
}

}  // namespace

Assistant::Assistant(Level& level, EditorHooks hooks, const std::optional<ModelAccess>& model, const Saved& saved)
    : level_(level),
      hooks_(std::move(hooks)),
      catalog_(make_catalog()),
      client_({.catalogs = {catalog_},
               .on_message = [this](const ima2ui::Outbound& message) { take(message); },
               .on_diagnostic =
                   [](const ima2ui::Diagnostic& problem) { std::fprintf(stderr, "%s\n", problem.message.c_str()); }}),
      renderer_(client_, renderer_options()) {
    watches_.push_back(ima2ui::watch(client_, "audit", "/findings", [this](const Value& findings) {
        std::vector<std::size_t> ticked;
        for (const Level::Change& change : fixes_for(level_, findings)) ticked.push_back(change.index);
        hooks_.mark_props(std::move(ticked));
    }));
    watches_.push_back(ima2ui::watch(
        client_, "prop", "/", [this](const Value& data, const ima2ui::DataChange& change) { tune(data, change); }));
    if (const auto problem = saved.surfaces.empty() ? std::nullopt : ima2ui::restore_state(client_, saved.surfaces))
        std::fprintf(stderr, "%s\n", problem->message.c_str());
    connection_.emplace(
        client_, model ? model_agent(catalog_, *model) : scripted_chat_agent(),
        ima2ui::transport::ConnectionOptions{.context = [this] { return describe_selection(); }, .saved = saved.chat});
    chat_.emplace(*connection_,
                  ima2ui::agent::ChatOptions{.hint = "Ask about the level", .renderer = renderer_options()});
}

Assistant::Saved Assistant::save() {
    while (client_.update()) {
    }
    return {ima2ui::save_state(client_.state(), ima2ui::ObscuredText::keep),
            connection_->save(ima2ui::ObscuredText::keep)};
}

ima2ui::RendererOptions Assistant::renderer_options() {
    const auto picture = [this](std::string_view url) {
        constexpr std::string_view scheme = "asset://";
        return url.starts_with(scheme) ? hooks_.thumbnail(find_asset(url.substr(scheme.size()))) : ima2ui::Picture();
    };
    return {.fonts = hooks_.fonts, .media = {.picture = picture}};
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

    const ima2ui::Property change = ima2ui::record("", {ima2ui::number("id").required(), ima2ui::string("asset"),
                                                        ima2ui::number("height"), ima2ui::number("scale")});
    catalog.function("changeProps", "Changes props of the level, as one step of undo.")
        .args(ima2ui::list("changes", change).required())
        .returns(ima2ui::Type::string)
        .callers(ima2ui::Callers::agent_only)
        .needs_approval()
        .runs([this](const ima2ui::Args& args) -> ima2ui::Result<Value> {
            std::vector<Level::Change> changes;
            for (const Value& wanted : args["changes"].items()) {
                std::optional<Level::Change> next = change_of(level_, wanted);
                if (!next) return ima2ui::Args::error("changes", "has an id that is no prop's");
                changes.push_back(std::move(*next));
            }
            if (!changes.empty()) hooks_.show_prop(changes[0].index);
            level_.apply(std::move(changes));
            return Value("Changed.");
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
    if (message.surface_id == "audit" && action != nullptr && action->name == "fix")
        level_.apply(fixes_for(level_, action->context["findings"]));
    hooks_.send_to_auditor(message.json());
}

/// Only the user's own edits reach the level this way, and a whole drag is one step of undo.
void Assistant::tune(const Value& data, const ima2ui::DataChange& change) {
    using Phase = ima2ui::DataChange::Phase;
    const std::optional<Level::Change> wanted = change_of(level_, data);
    if (!wanted || change.author != ima2ui::Author::user) return;
    if (change.phase == Phase::whole || change.phase == Phase::begins) level_.apply({*wanted});
    if (change.phase == Phase::continues) level_.amend(*wanted);
}

ima2ui::transport::TurnContext Assistant::describe_selection() const {
    const std::optional<std::size_t> selected = hooks_.selected_prop();
    return {selected ? "The user has selected this prop: " + list_props(level_, *selected, 1)["props"][0].json() : ""};
}

void Assistant::draw_audit() {
    const float height = ImGui::GetContentRegionAvail().y;
    renderer_.draw("audit", {.min_height = height, .max_height = height});
}

void Assistant::follow_level() {
    client_.dispatch("audit", {.name = "rescan", .source_component_id = "rescan"});
    if (const std::optional<std::size_t> index = prop_index(level_, ima2ui::read(client_.state(), "prop", "/id"))) {
        const Placement& placement = level_.props()[*index].placement;
        client_.write("prop", "/height", placement.position.y);
        client_.write("prop", "/scale", placement.scale);
    }
}

}  // namespace sample
