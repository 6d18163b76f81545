#include <ima2ui/node.hpp>

#include <ima2ui/controls.hpp>

#include <algorithm>
#include <cmath>

#include "protocol/base/coercion.hpp"
#include "protocol/base/json_writer.hpp"
#include "protocol/client/language.hpp"
#include "protocol/compile/constraints.hpp"
#include "renderer/frame/emit.hpp"
#include "renderer/imgui/imgui_compat.hpp"
#include "renderer/layout/measure.hpp"
#include "renderer/layout/table_columns.hpp"
#include "renderer/tree/split_group.hpp"
#include "renderer/tree/surface_view.hpp"

namespace ima2ui {

using detail::Instance;
using detail::Placement;

namespace {

const Value nothing;
const Value no_text = "";

/// In view state: for each unbound property that the user changed, the agent's value then and the user's.
constexpr std::string_view local_edits = "@edits";

const detail::Prop* find_prop(const Instance& instance, std::string_view name) {
    if (!instance.component) return nullptr;
    const auto& props = instance.component->props;
    const auto found =
        std::ranges::find_if(props, [&](const detail::Prop& prop) { return prop.name.string() == name; });
    return found != props.end() ? &*found : nullptr;
}

const Value& agents_value(const Instance& instance, std::string_view name) {
    const detail::Prop* prop = find_prop(instance, name);
    if (prop == nullptr) return nothing;
    return instance.resolved.props[static_cast<std::size_t>(prop - instance.component->props.data())];
}

bool holds_action(const detail::Group& group) {
    return std::ranges::any_of(group.children, [&](const auto& child) {
        return std::ranges::any_of(child->resolved.props, &Value::is_handle) ||
               std::ranges::any_of(child->groups, [](const auto& inner) { return inner && holds_action(*inner); });
    });
}

template <typename What>
void enqueue(Instance& instance, What what) {
    if (instance.component)
        instance.view.interactions.push_back({instance.component, instance.scope(), std::move(what)});
}

}  // namespace

void detail::drop_overruled_edits(Instance& instance) {
    const Node node(instance.view, instance);
    const Value& edits = instance.view_state[local_edits];
    Value kept = edits;
    for (const auto& [property, edit] : edits.members()) {
        if (node.is_bound(property.string()) || edit["over"] != agents_value(instance, property.string()))
            kept.set(property, Value());
    }
    if (kept.same(edits)) return;
    instance.view_state.set(local_edits, kept);
    enqueue(instance, SetViewState{local_edits, std::move(kept)});
}

std::string_view Node::id() const { return instance_->id.string(); }

std::string_view Node::type() const {
    if (instance_->component) return instance_->component->type();
    const Value& source = view_->surface.components.source(id());
    return source["component"].is_string() || !source.is_defined() ? source["component"].string() : "?";
}

const Value& Node::value(std::string_view property) const {
    if (const Value& edit = instance_->view_state[local_edits][property]; edit.is_object()) return edit["value"];
    const Value& given = agents_value(*instance_, property);
    if (given.is_defined() || !instance_->component) return given;
    for (const Property& defined : instance_->component->definition->properties) {
        if (defined.name == property) return defined.default_value;
    }
    return nothing;
}

bool Node::is_given(std::string_view property) const { return agents_value(*instance_, property).is_defined(); }

const Value& Node::text(std::string_view property) const {
    const Value& given = value(property);
    Value shown = as_text(given, property);
    if (shown.same(given)) return given;
    if (shown.same(no_text)) return no_text;
    auto& texts = instance_->texts;
    const auto kept = std::ranges::find_if(texts, [&](const auto& entry) { return entry.first.string() == property; });
    Value& place = (kept != texts.end() ? *kept : texts.emplace_front(property, Value())).second;
    if (place != shown) place = std::move(shown);
    return place;
}

Value Node::as_text(const Value& given, std::string_view property) const {
    constexpr std::size_t cost_of_any_text = 64;
    const std::size_t limit = limits().text_bytes;
    std::string written;
    if (!given.is_nothing() && !given.is_string()) detail::append_json(written, given, limit + 1);
    const std::string_view whole = given.is_string() ? given.string() : written;
    view_->text_taken += cost_of_any_text + std::min(whole.size(), limit);
    if (whole.size() <= limit) return given.is_string() ? given : Value(whole);
    Node(*this).report(Severity::warning, property,
                       detail::limit_error("Its text is too long to show in full", "text_bytes", limit));
    return detail::abridged(whole, limit);
}

double Node::number(std::string_view property, double fallback) const {
    return detail::to_number(value(property)).value_or(fallback);
}

bool Node::boolean(std::string_view property) const { return detail::is_true_on(view_->surface, value(property)); }

void Node::write(std::string_view property, Value value) {
    // A dialog or a section still closes, however its state is computed.
    if (property == "value" && check_read_only(property)) return invalidate();
    has_written_ = true;
    if (state(detail::input_error_key).is_defined()) set_state(detail::input_error_key, Value());
    if (is_bound(property)) {
        enqueue(*instance_, detail::Edit{property, std::move(value)});
        // If the write fails or changes nothing, the widget must still go back to what the model holds.
        return invalidate();
    }
    Value& edits = instance_->view_state.edit(local_edits);
    edits.set(property, Value::object({{"over", agents_value(*instance_, property)}, {"value", std::move(value)}}));
    set_state(local_edits, edits);
    invalidate();
}

void Node::write_invalid(std::string_view property, Value value, std::string_view message) {
    const Value over = is_bound(property) ? value : agents_value(*instance_, property);
    write(property, std::move(value));
    set_state(detail::input_error_key, Value::object({{"property", property}, {"over", over}, {"message", message}}));
}

bool Node::check_read_only(std::string_view property) {
    const detail::Prop* prop = find_prop(*instance_, property);
    // Nothing else can read a literal, so the user's value may take its place.
    if (prop == nullptr || prop->value.as<detail::Literal>() != nullptr || is_bound(property)) return false;
    detail::Evaluator evaluator(view_->client.environment, view_->surface, *instance_->component, instance_->scope(),
                                &instance_->reads);
    const auto* computed = prop->value.as<detail::Computed>();
    if (computed == nullptr || computed->formula->is_final(evaluator)) {
        report(Severity::warning, property,
               {Code::data_error,
                detail::quote(property) + " has nowhere to write, so the input is read-only. " +
                    (computed != nullptr ? "Give it a state, or a part of one." : "Bind it to a path.")});
    }
    return true;
}

bool Node::is_bound(std::string_view property) const {
    const detail::Prop* prop = find_prop(*instance_, property);
    if (prop == nullptr) return false;
    if (prop->value.as<detail::Computed>() == nullptr) return prop->value.as<detail::Binding>() != nullptr;
    detail::Evaluator evaluator(view_->client.environment, view_->surface, *instance_->component, instance_->scope());
    return evaluator.target_of(property).has_value();
}

std::span<const FailedCheck> Node::failed_checks() const { return instance_->resolved.failed_checks; }

bool Node::blocks_actions() const { return instance_->resolved.blocks_actions(); }

void Node::trigger(std::string_view property) { trigger(property, {}, {}); }

void Node::trigger(std::string_view property, std::string_view message, Value params) {
    ++view_->triggers;
    const Value& action = value(property);
    if (!action.is_handle() && view_->surface.language == nullptr) return;
    Value details;
    if (!message.empty()) details.set("message", message);
    if (params.size() > 0) details.set("params", std::move(params));
    enqueue(*instance_, detail::Trigger{action, std::move(details), property});
}

void Node::set_owes_action(bool owes) {
    std::erase_if(view_->owed_actions, [&](const detail::OwedAction& owed) { return owed.field == instance_; });
    if (!owes || !instance_->component || !value("action").is_handle()) return;
    view_->owed_actions.push_back(
        {instance_, {instance_->component, instance_->scope(), detail::Trigger{value("action"), Value(), "action"}}});
}

bool Node::owes_action() const {
    return std::ranges::count(view_->owed_actions, instance_, &detail::OwedAction::field) > 0;
}

void Node::show_destination() {
    if (!instance_->component || !detail::wants_tooltip()) return;
    if (std::exchange(instance_->destination_revision, view_->surface.revision) != view_->surface.revision) {
        constexpr std::size_t most_shown = 4096;
        const Value addresses = detail::addresses_of(view_->client.environment, view_->surface, *instance_->component,
                                                     instance_->scope(), value("action"));
        std::string lines;
        for (const Value& address : addresses.items()) {
            if (address.is_string() && !detail::is_web_url(address.string())) continue;
            if (!lines.empty()) lines += '\n';
            // Each in part, so that a long one cannot hide the next.
            lines += address.is_string() ? detail::abridged(address.string(), most_shown / addresses.size() + 64)
                                         : theme().words->unknown_address;
        }
        instance_->destination = lines;
    }
    show_address(instance_->destination.string());
}

void Node::open_url(std::string_view url) { enqueue(*instance_, detail::OpenUrl{std::string(url)}); }

const Value& Node::state(std::string_view key) const { return instance_->view_state[key]; }

void Node::set_state(std::string_view key, Value value) {
    enqueue(*instance_, detail::SetViewState{key, std::move(value)});
}

Children Node::children(std::string_view slot) { return {*view_, detail::group_of(*instance_, slot), *host_}; }

std::optional<Node> Node::ancestor(std::string_view type) {
    for (const detail::Group* group = instance_->group; group != nullptr; group = group->owner.group) {
        Node above(*view_, group->owner);
        if (above.type() != type) continue;
        host_->reads_ancestor = group->owner.is_read_from_below = true;
        return above;
    }
    return std::nullopt;
}

Align Node::align() const {
    if (detail::ends_table_row(*instance_)) return Align::end;
    const detail::Group* group = instance_->group;
    return group != nullptr && group->flex.axis == Axis::vertical ? group->flex.align : Align::stretch;
}

bool Node::is_in_row() const {
    const detail::Group* group = instance_->group;
    return group != nullptr && group->flex.axis == Axis::horizontal && !group->flex.scrolls;
}

bool Node::has_label_beside() const { return instance_->has_label_beside; }

Rect Node::box() const {
    const ImVec2 corner = instance_->origin.rounded();
    return {corner.x, corner.y, instance_->size.x, instance_->size.y};
}

ImU32 Node::ink() const { return view_->pen.ink; }

bool Node::is_label() const { return view_->pen.is_label; }

void Node::invalidate() { instance_->is_stale = view_->has_stale_instances = true; }

const Theme& Node::theme() const { return view_->theme; }

const MediaHooks& Node::media() const { return view_->options.media; }

const Limits& Node::limits() const { return view_->client.options.limits; }

const NumberSymbols& Node::number_symbols() const {
    static constexpr NumberSymbols en_us;
    return instance_->component ? instance_->component->catalog->number_symbols() : en_us;
}

double Node::now() const { return view_->client.now(); }

Result<bool> Node::matches(std::string_view pattern, std::string_view text) const {
    return detail::match_regex(pattern, text, view_->client.options);
}

void Node::report(Severity severity, std::string_view property, const Error& problem) {
    const detail::Component* component = instance_->component.get();
    if (component == nullptr) return;
    view_->client.environment.report_once(view_->surface,
                                          {.severity = severity,
                                           .code = problem.code,
                                           .message = "In " + detail::quote(id()) + ": " + problem.message,
                                           .path = component->pointer_to(property),
                                           .line = component->line});
}

void Children::set_flex(const Flex& flex) {
    if (group_ == nullptr || group_->flex == flex) return;
    if (group_->flex.axis != flex.axis) group_->rows.reset();
    if (group_->flex.axis != flex.axis || group_->flex.scrolls != flex.scrolls) group_->scroller = {};
    group_->flex = flex;
    // These are refreshed before the widget is updated.
    if (group_->is_read && !group_->children.empty()) view_->has_stale_instances = true;
    group_->measured_width = -1;
    for (const auto& child : group_->children) child->is_stale = true;
    if (!group_->children.empty() && &group_->owner != host_) detail::note_look_outside(group_->owner);
}

std::size_t Children::size() const { return group_ == nullptr ? 0 : only_ != nullptr ? 1 : group_->set.size(); }

Node Children::node(std::size_t index) {
    Instance* child = index >= size() ? nullptr : only_ != nullptr ? only_ : detail::realize(*group_, index);
    if (child == nullptr) {
        if (!view_->nobody) view_->nobody = std::make_unique<Instance>(*view_, nullptr, 0);
        view_->nobody->id = {};
        return {*view_, *view_->nobody};
    }
    group_->is_read = true;
    Node result(*view_, *child);
    result.host_ = host_;
    return result;
}

Children Children::only(std::size_t index) {
    Children result(*view_, nullptr, *host_);
    if (index >= size()) return result;
    if (only_ != nullptr) return *this;
    if (!std::exchange(group_->is_split, true)) {
        group_->rows.reset();
        group_->scroller = {};
    }
    detail::drop_passing_children(*group_);
    result.only_ = detail::realize(*group_, index);
    if (result.only_ == nullptr) return result;
    result.group_ = group_;
    if (view_->drawing == host_ && !result.only_->is_placed) result.only_->passing_frame = ImGui::GetFrameCount();
    return result;
}

Rect Children::content() {
    if (only_ == nullptr) return {};
    Node child(*view_, *only_);
    const Rect own = only_->widget->content(child, only_->size);
    const ImVec2 corner = only_->offset.rounded();
    return {corner.x + own.x, corner.y + own.y, own.width, own.height};
}

const Value& Children::items() const { return group_ != nullptr ? group_->set.collection : nothing; }

void Children::write_items(Value items) {
    if (group_ == nullptr || !group_->set.is_template()) return;
    enqueue(group_->owner, detail::Edit{group_->owner.component->slots[group_->slot].name, std::move(items)});
}

Widths Children::widths() {
    if (group_ == nullptr) return {};
    const Widths result = only_ != nullptr ? detail::widths(*only_) : detail::widths(*group_);
    if ((only_ != nullptr ? only_ : &group_->owner)->has_controls) detail::note_controls(*group_, *host_);
    return result;
}

Heights Children::heights(float width) {
    if (only_ != nullptr) return detail::heights(*only_, std::max(0.0F, width));
    return group_ != nullptr ? detail::heights(*group_, std::max(0.0F, width)) : Heights();
}

void Children::place(const Rect& rect) {
    if (group_ == nullptr) return;
    const ImVec2 size{std::max(0.0F, rect.width), std::max(0.0F, rect.height)};
    group_->placement = Placement::placed;
    detail::open_way(*group_, *host_);
    if (only_ == nullptr) {
        group_->rect = {rect.x, rect.y, size.x, size.y};
        group_->is_split = false;
        return;
    }
    group_->rect = {};
    only_->offset = {rect.x, rect.y};
    only_->size = size;
    only_->cell_height = size.y;
    only_->inset = 0;
    only_->is_placed = true;
    only_->is_hollow = false;
    only_->passing_frame = view_->drawing == host_ ? ImGui::GetFrameCount() : 0;
    if (view_->drawing == host_) detail::arrange(*only_, view_->pen.visible.inside(host_->origin + only_->offset));
}

void Children::place_in_dialog() {
    if (group_ != nullptr && only_ == nullptr) group_->placement = Placement::dialog;
}

bool Children::draw() {
    if (group_ == nullptr || group_->placement == Placement::none || group_->placement == Placement::dialog)
        return false;
    const std::size_t before = view_->triggers;
    if (only_ == nullptr) {
        detail::emit(*group_, host_->origin);
    } else if (only_->is_placed) {
        detail::emit(*only_, host_->origin);
    }
    return view_->triggers != before;
}

bool Children::draw_as_label(ImU32 color) {
    const detail::Pen outer =
        std::exchange(view_->pen, {.visible = view_->pen.visible, .ink = color, .is_label = true});
    const bool triggered = draw();
    view_->pen = outer;
    return triggered;
}

bool Children::draw_at_cursor() {
    if (group_ == nullptr) return false;
    Instance& owner = *host_;
    const detail::Point cursor = detail::Point::of(ImGui::GetCursorScreenPos());
    const ImVec2 corner = (cursor - owner.origin).rounded();
    const float room = std::floor(std::max(1.0F, ImGui::GetContentRegionAvail().x));
    const Widths wanted = widths();
    const Rect rect{std::floor(corner.x), std::floor(corner.y), room, heights(room).natural};

    // The widget may have begun a window of its own.
    const detail::Visible outer = std::exchange(view_->pen.visible, detail::clip_rectangle());
    place(rect);
    if (only_ == nullptr) {
        group_->placement = Placement::at_cursor;
        if (detail::arrange(*group_, view_->pen.visible.inside(cursor)) && !owner.is_live) detail::invalidate(owner);
    }
    bool triggered = false;
    {
        const detail::Item item({wanted.fills ? room : std::min(room, wanted.natural), rect.height});
        triggered = draw();
    }
    view_->pen.visible = outer;
    return triggered;
}

bool Children::has_actions() { return has_controls() && holds_action(*group_); }

bool Children::has_controls() {
    if (group_ == nullptr) return false;
    widths();
    if (only_ != nullptr) return only_->has_controls;
    return std::ranges::any_of(group_->children, [](const auto& child) { return child->has_controls; });
}

}  // namespace ima2ui
