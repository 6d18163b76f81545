#include "samples/overlay/coach_agent.hpp"

namespace sample {
namespace {

using ima2ui::Value;

constexpr std::string_view tools_catalog_id = "ima2ui:tools";

constexpr std::string_view hud = R"json([
  {"id": "root", "component": "Card", "child": "body"},
  {"id": "body", "component": "Column", "children": ["heading", "tip", "energy", "speed", "splits"]},
  {"id": "heading", "component": "Row", "children": ["title", "kind"], "justify": "spaceBetween", "align": "center"},
  {"id": "title", "component": "Text", "text": "**Playtest coach**"},
  {"id": "kind", "component": "Badge", "text": "scripted"},
  {"id": "tip", "component": "Text", "variant": "caption", "text": {"path": "/tip"}},
  {"id": "energy", "component": "ProgressBar", "label": "Boost", "value": {"path": "/live/energy"}, "tone": "success"},
  {"id": "speed", "component": "Plot", "label": "Speed", "unit": "m/s", "size": "small", "min": 0, "max": 16,
   "series": [{"values": {"path": "/live/speeds"}}]},
  {"id": "splits", "component": "Table", "rows": {"path": "/splits"}, "visibleRows": 5,
   "columns": [{"key": "name", "label": "Crystal"}, {"key": "seconds", "label": "Seconds", "decimals": 1}]}
])json";

constexpr std::string_view quest = R"json([
  {"id": "root", "component": "Card", "child": "body"},
  {"id": "body", "component": "Column", "children": ["title", "tale", "pouch"]},
  {"id": "title", "component": "Label", "variant": "title", "text": "The scattered crystals"},
  {"id": "tale", "component": "Text", "text": "*The lighthouse is dark. Bring back its crystals before the fleet comes home.*"},
  {"id": "pouch", "component": "Grid", "columns": 5, "slots": {"path": "/wanted"},
   "children": {"componentId": "crystal", "path": "/found"}},
  {"id": "crystal", "component": "Image", "url": "media/items/gem.png", "description": {"path": ""}}
])json";

constexpr std::string_view label = R"json([
  {"id": "root", "component": "Text", "text": {"call": "formatString", "args": {"value": "**${/name}** ${/metres} m"}}}
])json";

constexpr std::string_view survey = R"json([
  {"id": "root", "component": "Card", "child": "body"},
  {"id": "body", "component": "Column", "children": ["title", "hint", "handling", "fun", "again", "send"]},
  {"id": "title", "component": "Text", "text": "### Got a moment?"},
  {"id": "hint", "component": "Text", "variant": "caption", "text": {"path": "/hint"}},
  {"id": "handling", "component": "ChoicePicker", "label": "The drone feels", "displayStyle": "chips",
   "value": {"path": "/answers/handling"},
   "options": [{"label": "Sluggish", "value": "sluggish"}, {"label": "Right", "value": "right"},
               {"label": "Twitchy", "value": "twitchy"}]},
  {"id": "fun", "component": "Slider", "label": "Fun so far", "min": 1, "max": 5, "steps": 4,
   "value": {"path": "/answers/fun"}},
  {"id": "again", "component": "CheckBox", "label": "I would play this again", "value": {"path": "/answers/again"}},
  {"id": "send", "component": "Button", "child": "send_label", "variant": "primary",
   "action": {"event": {"name": "answer", "context": {"answers": {"path": "/answers"}}}}},
  {"id": "send_label", "component": "Text", "text": "Send"}
])json";

}  // namespace

CoachAgent::CoachAgent(const std::vector<std::string>& targets) {
    create("hud", tools_catalog_id, hud,
           Value::object({{"tip", "Fly with WASD or the left stick, and collect the crystals."}}));
    create("quest", tools_catalog_id, quest, Value::object({{"wanted", targets.size()}, {"found", Value::array()}}));
    for (const std::string& name : targets) create(name, tools_catalog_id, label, Value::object({{"name", name}}));
}

void CoachAgent::receive(std::string_view json) {
    const ima2ui::Result<Value> message = ima2ui::parse_json(json);
    if (!message) return;
    const Value& action = (*message)["action"];
    if (action["name"] == "collected") {
        set("quest", "/found/" + std::to_string(collected_), action["context"]["name"]);
        set("hud", "/splits/" + std::to_string(collected_++), action["context"]);
        if (collected_ == 1) set("hud", "/tip", "Good. Hold Shift or the right trigger to boost.");
        if (collected_ == 2)
            create("survey", tools_catalog_id, survey, *ima2ui::parse_json(R"({"answers": {"fun": 3}})"));
    } else if (action["name"] == "answer") {
        answers_ = action["context"]["answers"];
        send("deleteSurface", Value::object({{"surfaceId", "survey"}}));
        set("hud", "/tip", "Thank you. You gave it " + answers_["fun"].text() + " of 5.");
    }
}

}  // namespace sample
