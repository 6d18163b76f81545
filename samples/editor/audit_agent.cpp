#include "samples/editor/audit_agent.hpp"

namespace sample {
namespace {

using ima2ui::Value;

constexpr std::string_view surface = "audit";
constexpr std::string_view editor_catalog_id = "com.example:editor";
constexpr int page_size = 100;

constexpr std::string_view components = R"json([
  {"id": "root", "component": "Column", "children": ["heading", "progress", "findings", "note", "actions"]},
  {"id": "heading", "component": "Row", "children": ["title", "count"], "justify": "spaceBetween", "align": "center"},
  {"id": "title", "component": "Text", "text": "### Asset audit"},
  {"id": "count", "component": "Badge", "text": {"path": "/count"}, "tone": {"path": "/tone"}},
  {"id": "progress", "component": "ProgressBar", "label": "Props checked", "value": {"path": "/scanned"},
   "max": {"path": "/total"},
   "text": {"call": "formatString", "args": {"value": "${/scanned} of ${/total}"}}},

  {"id": "findings", "component": "List", "weight": 1, "children": {"componentId": "finding", "path": "/findings"}},
  {"id": "finding", "component": "Card", "child": "finding_row"},
  {"id": "finding_row", "component": "Row", "children": ["thumbnail", "details"], "align": "center"},
  {"id": "thumbnail", "component": "Image", "variant": "avatar", "fit": "cover",
   "url": {"call": "formatString", "args": {"value": "asset://${asset}"}}},
  {"id": "details", "component": "Column", "weight": 1, "children": ["summary", "remedy"]},
  {"id": "summary", "component": "Row", "children": ["pick", "problem"], "justify": "spaceBetween", "align": "center"},
  {"id": "pick", "component": "CheckBox", "label": {"path": "name"}, "value": {"path": "selected"}},
  {"id": "problem", "component": "Badge", "text": {"path": "problem"}, "tone": {"path": "tone"}},
  {"id": "remedy", "component": "Row", "children": ["asset", "show"], "align": "center"},
  {"id": "asset", "component": "AssetPicker", "value": {"path": "asset"}, "weight": 1},
  {"id": "show", "component": "Button", "child": "show_icon", "accessibility": {"label": "Show in the viewport"},
   "action": {"functionCall": {"call": "showProp", "args": {"id": {"path": "id"}}}}},
  {"id": "show_icon", "component": "Icon", "name": "visibility"},

  {"id": "note", "component": "TextField", "label": "Note for the change list", "value": {"path": "/note"}},
  {"id": "actions", "component": "Row", "children": ["rescan", "fix"], "justify": "end"},
  {"id": "rescan", "component": "Button", "child": "rescan_label", "action": {"event": {"name": "rescan"}}},
  {"id": "rescan_label", "component": "Text", "text": "Scan again"},
  {"id": "fix", "component": "Button", "child": "fix_label", "variant": "primary",
   "action": {"event": {"name": "fix", "context": {"findings": {"path": "/findings"}, "note": {"path": "/note"}}}}},
  {"id": "fix_label", "component": "Text", "text": "Fix selected"}
])json";

/// Undefined for a prop that is as it should be.
Value finding_for(const Value& prop) {
    const bool is_missing = !prop["hasMesh"].boolean();
    const bool floats = prop["height"].number() > 0.5;
    if (!is_missing && !floats && prop["scale"].number() < 2) return {};
    // Meshes went missing when their names lost a suffix.
    const std::string_view asset = prop["asset"].string();
    return Value::object({{"id", prop["id"]},
                          {"name", prop["name"]},
                          {"problem", is_missing ? "No mesh"
                                      : floats   ? "Floating"
                                                 : "Too large"},
                          {"tone", is_missing ? "error" : "warning"},
                          {"asset", asset.substr(0, asset.find('_'))},
                          {"selected", is_missing}});
}

}  // namespace

AuditAgent::AuditAgent() {
    create(surface, editor_catalog_id, components);
    start_over();
}

void AuditAgent::receive(std::string_view json) {
    const ima2ui::Result<Value> message = ima2ui::parse_json(json);
    if (!message) return;
    const Value& action = (*message)["action"];
    const Value& response = (*message)["rendererFunctionResponse"];
    if (response["functionCallId"] == std::to_string(call_)) read_page(response["value"]);
    if (action["name"] == "rescan") start_over();
    if (action["name"] == "fix") drop_fixed(action["context"]["findings"]);
}

void AuditAgent::start_over() {
    findings_ = Value::array();
    scanned_ = 0;
    set(surface, "/findings", findings_);
    ask_for_page();
}

void AuditAgent::ask_for_page() {
    const Value call = Value::object({{"call", "listProps"},
                                      {"catalogId", editor_catalog_id},
                                      {"args", Value::object({{"from", scanned_}, {"count", page_size}})}});
    send("callRendererFunction", Value::object({{"functionCallId", std::to_string(++call_)}, {"callFunction", call}}));
}

/// Each finding is sent on its own, so that what the user has done to the others stays.
void AuditAgent::read_page(const Value& page) {
    for (const Value& prop : page["props"].items()) {
        const Value finding = finding_for(prop);
        if (!finding.is_defined()) continue;
        set(surface, "/findings/" + std::to_string(findings_.size()), finding);
        findings_.push(finding);
    }
    scanned_ += page["props"].size();
    set(surface, "/scanned", scanned_);
    set(surface, "/total", page["total"]);
    show_counts();
    if (static_cast<double>(scanned_) < page["total"].number()) ask_for_page();
}

void AuditAgent::drop_fixed(const Value& findings) {
    Value left = Value::array();
    for (const Value& finding : findings.items()) {
        if (!finding["selected"].boolean()) left.push(finding);
    }
    // Those that were still on their way when the user pressed the button.
    for (std::size_t i = findings.size(); i < findings_.size(); ++i) left.push(findings_[i]);
    findings_ = left;
    set(surface, "/findings", findings_);
    show_counts();
}

void AuditAgent::show_counts() {
    set(surface, "/count", std::to_string(findings_.size()) + " to fix");
    set(surface, "/tone", findings_.size() > 0 ? "warning" : "success");
}

}  // namespace sample
