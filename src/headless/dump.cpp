#include "src/headless/dump.hpp"

#include "protocol/base/json_writer.hpp"
#include "protocol/client/client_access.hpp"
#include "renderer/frame/renderer_access.hpp"
#include "renderer/text/markdown.hpp"
#include "renderer/text/unicode.hpp"

namespace ima2ui::headless {
namespace {

using detail::Element;
using detail::Located;

/// A limit is needed, since a small template can repeat a long text a million times.
constexpr std::size_t dump_bytes = std::size_t{256} << 20U;

/// A statement may give components where data could stand, as in a table's cells.
bool holds_children(const Element& element, const Value& property) {
    const auto& slots = element.place.component->slots;
    for (std::size_t i = 0; i < slots.size(); ++i) {
        if (slots[i].name == property.string()) return element.resolved.children[i].size() > 0;
    }
    return false;
}

Value props_of(const Element& element) {
    const detail::Component& component = *element.place.component;
    Value props = Value::object();
    for (std::size_t i = 0; i < component.props.size(); ++i) {
        const Value& value = element.resolved.props[i];
        if (!component.props[i].is_structural && !holds_children(element, component.props[i].name))
            props.set(component.props[i].name, value);
        if (component.props[i].name != "tabs" || component.type() != "Tabs") continue;
        Value titles = Value::array();
        for (const Value& tab : value.items()) titles.push(tab["title"]);
        props.set("titles", std::move(titles));
    }
    return props;
}

/// What the user reads in a component that is one text. Undefined for any other.
Value shown_of(std::string_view type, const Value& props, const Limits& limits) {
    if (type != "Text" && type != "BoldText" && type != "TextContent" && type != "MarkDownRenderer") return {};
    // OpenUI's Text has a `value`, which is no Markdown where it is a number.
    const Value& given = props[type == "MarkDownRenderer"    ? "textMarkdown"
                               : props["value"].is_defined() ? "value"
                                                             : "text"];
    const std::string clean = text::cleaned(detail::abridged(given.text(), limits.text_bytes));
    return props["variant"] == "number" ? clean : text::shown_text(text::parse_markdown(clean));
}

/// Writes as it walks, since a tree of Values would take ten times the memory.
void append_tree(std::string& out, detail::Environment& environment, const Surface& surface,
                 const detail::SurfaceView* view) {
    std::vector<Located> ancestors;
    const auto enter = [&](const Element& element) {
        if (out.size() > dump_bytes) {
            const Error problem =
                detail::limit_error("The dump is too long, and the rest is left out", "dump_bytes", dump_bytes);
            environment.report_once(surface, {.code = problem.code, .message = problem.message, .line = surface.line});
            return false;
        }
        const Located root = view != nullptr ? detail::locate_root(*view) : Located();
        ancestors.push_back(ancestors.empty() ? root
                                              : detail::locate_child(ancestors.back(), {element.slot, element.index}));
        if (out.back() == '}') out += ',';
        Value node = node_of(element, environment.options.limits);
        if (const Located& located = ancestors.back(); located.instance != nullptr) {
            node.set("rect", Value::array({located.corner.x, located.corner.y, located.size().x, located.size().y}));
        }
        detail::append_json(out, node);
        out.pop_back();
        out += R"(,"children":[)";
        return true;
    };
    const auto leave = [&] {
        ancestors.pop_back();
        out += "]}";
    };
    const std::size_t before = out.size();
    detail::walk(environment, surface, {enter, leave});
    if (out.size() == before) out += "null";
}

/// As if the window were tall enough for everything, or scrolled to its top if it has a height.
void lay_out_whole(Session& session) {
    constexpr double far = 1e12;
    Stage& stage = session.stage();
    stage.frame();
    stage.frame([&] {
        for (const auto& view : detail::RendererAccess(stage.renderer()).views()) {
            if (!view->root) continue;
            Room room = stage.room;
            room.width = view->size.x;
            view->scrolled = {};
            const double height = session.options().height ? room.max_height : far;
            detail::lay_out(*view, room, {{}, {room.width, height}}, room.max_height);
        }
    });
}

}  // namespace

Value node_of(const Element& element, const Limits& limits) {
    const detail::Pointer& scope = element.place.scope->path;
    Value failed = Value::array();
    for (const FailedCheck& check : element.resolved.failed_checks) {
        if (check.severity == Severity::error) failed.push(check.message);
    }
    Value node = Value::object({{"id", element.place.component->id},
                                {"component", element.place.component->type()},
                                {"scope", scope.size() == 0 ? "/" : scope.text()},
                                {"props", props_of(element)},
                                {"failedChecks", std::move(failed)}});
    node.set("shown", shown_of(element.place.component->type(), node["props"], limits));
    return node;
}

std::string dump(Session& session, DumpOptions options) {
    const detail::ClientAccess access(session.client());
    // Widgets must see the messages that came after the last step: a table drops removed rows from its selection.
    if (session.has_stage()) session.stage().frame();
    if (options.layout) lay_out_whole(session);
    std::string out = R"({"surfaces":[)";
    for (const State state = access.state; const Surface& surface : state.surfaces) {
        if (out.back() == '}') out += ',';
        detail::append_json(out, Value::object({{"surfaceId", surface.id}, {"dataModel", surface.data_model}}));
        out.pop_back();
        out += R"(,"root":)";
        append_tree(out, access.environment, surface,
                    options.layout ? detail::RendererAccess(session.stage().renderer()).find(surface.id) : nullptr);
        out += '}';
    }
    access.flush();
    out += R"(],"outbound":[)";
    for (const Outbound& message : session.outbound) {
        if (out.back() == '}') out += ',';
        detail::append_json(out, message.envelope());
    }
    out += "]}\n";
    return out;
}

}  // namespace ima2ui::headless
