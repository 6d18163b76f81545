#include "src/inspector/model/blanks.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "src/inspector/model/facts.hpp"

namespace ima2ui::inspector {
namespace {

using detail::Component;
using detail::Pointer;
using detail::quote;

/// A statement declares the state at that path.
bool has_default(const Surface& surface, const Pointer& path) {
    return path.size() == 1 && surface.statements["$" + std::string(path[0])].is_defined();
}

/// The user fills it in.
bool is_inputs_value(const Component& component, const detail::Prop& prop) {
    const auto has = [&](Type type) {
        return std::ranges::count(component.definition->properties, type, &Property::type) > 0;
    };
    return prop.name == "value" && (has(Type::checks) || has(Type::action));
}

/// Without it there is a gap on the screen, and not just a default.
bool is_what_shows(const Component& component, const detail::Prop& prop) {
    const auto property = std::ranges::find(component.definition->properties, prop.name.string(), &Property::name);
    return prop.name == "label" || (property != component.definition->properties.end() && property->is_required);
}

void add_bindings(const detail::Expr& expr, std::vector<const detail::Expr*>& found) {
    const auto add_all = [&](const std::vector<detail::Expr>& parts) {
        for (const detail::Expr& part : parts) add_bindings(part, found);
    };
    if (expr.as<detail::Binding>() != nullptr) found.push_back(&expr);
    if (const auto* array = expr.as<detail::ArrayOf>()) add_all(array->items);
    if (const auto* object = expr.as<detail::ObjectOf>()) add_all(object->values);
    if (const auto* format = expr.as<detail::Concatenation>()) add_all(format->parts);
    if (const auto* call = expr.as<detail::Call>()) add_all(call->args.values);
}

const detail::CompiledAction* action_in(const detail::Prop& prop) {
    const auto* literal = prop.value.as<detail::Literal>();
    return literal != nullptr ? literal->value.target<detail::CompiledAction>() : nullptr;
}

/// The first "${/path}" or "${name}" that is not in Markdown's code.
std::string_view placeholder_in(std::string_view text) {
    bool is_code = false;
    for (std::size_t at = text.find_first_of("`$"); at != std::string_view::npos;
         at = text.find_first_of("`$", at + 1)) {
        if (text[at] == '`' && (at == 0 || text[at - 1] != '`')) is_code = !is_code;
        if (is_code || text.substr(at, 2) != "${" || text.substr(at, 3) == "${}") continue;
        const std::size_t end = text.find('}', at);
        return end != std::string_view::npos ? text.substr(at, end + 1 - at) : "";
    }
    return {};
}

/// In a text, or in the titles and labels of a list.
std::string_view placeholder_within(const Value& value) {
    for (const Value& item : value.items()) {
        for (const char* key : {"title", "label"}) {
            if (const std::string_view found = placeholder_in(item[key].string()); !found.empty()) return found;
        }
    }
    return placeholder_in(value.string());
}

/// Where other rows have the key, the one in this row's data is what is misspelt.
std::string explain_missing_in_row(const Surface& surface, const Pointer& path) {
    const Value row = read(surface.data_model, parent_of(path));
    std::string words = "There is nothing at " + quote(path.text());
    for (const auto& [key, member] : row.members()) {
        const std::string suggestion = detail::did_you_mean(key.string(), std::array{path[path.size() - 1]});
        if (!suggestion.empty()) return words.append(", but there is " + quote(key.string()) + ".").append(suggestion);
    }
    return words + ".";
}

/// Notes for each property and slot of each component in how many of its instances it is blank.
class BlankFinder {
public:
    BlankFinder(detail::Environment& environment, const Surface& surface, const History& history)
        : environment_(environment), surface_(surface), history_(history) {}

    void visit(const detail::Element& element) {
        const Component& component = *element.place.component;
        if (instances_[&component]++ == 0) look_at_source(element);
        for (std::size_t i = 0; i < component.props.size(); ++i) {
            const detail::Prop& prop = component.props[i];
            if (is_inputs_value(component, prop)) {
                if (const auto path = missing_read(element, prop.value, prop); path && inputs_.size() < most_inputs)
                    inputs_.insert(path->text());
            } else if (const detail::CompiledAction* action = action_in(prop)) {
                std::vector<const detail::Expr*> bindings;
                add_bindings(action->expression, bindings);
                for (const detail::Expr* binding : bindings)
                    suspect(component, Part::action, prop.name.string(), binding,
                            missing_read(element, *binding, prop));
            } else if (prop.value.as<detail::Literal>() == nullptr) {
                look_at_value(element, prop, element.resolved.props[i]);
            }
        }
        for (std::size_t i = 0; i < component.slots.size(); ++i) {
            const detail::ChildSet& rows = element.resolved.children[i];
            if (rows.is_template() &&
                (rows.collection.is_nothing() || (rows.collection.is_array() && rows.size() == 0)))
                suspect(component, Part::rows, component.slots[i].name, &component.slots[i], rows.path);
        }
    }

    std::vector<Blank> result() {
        std::vector<Blank> found;
        const auto is_full = [&] { return found.size() >= environment_.options.limits.diagnostics; };
        for (const Suspect& suspect : suspects_) {
            const bool is_in_some = suspect.count < instances_[suspect.component];
            const bool may_be_meant =
                is_in_some || suspect.part == Part::action || read(surface_.data_model, suspect.path).is_null();
            const bool is_usual = is_in_some ? suspect.part == Part::option || suspect.part == Part::rows
                                             : suspect.part == Part::empty_text;
            if (is_usual || is_full()) continue;
            const bool is_echo = is_typed_into(suspect.path);
            if (is_echo && (suspect.part != Part::content || !was_removed(suspect.path))) continue;
            if (!(may_be_meant || is_echo) || history_.has_ended()) found.push_back(describe(suspect));
        }
        if (!history_.has_ended()) return found;
        if (!has_content_ && found.empty() && empty_ != nullptr)
            hints_.push_back(hint(*empty_, empty_->slots.empty() ? "text" : empty_->slots[0].name,
                                  quote(empty_->id.string()) + " is empty, and the surface shows nothing else."));
        for (Blank& one : hints_) {
            if (!is_full()) found.push_back(std::move(one));
        }
        return found;
    }

private:
    static constexpr std::size_t most_inputs = 100'000;

    enum class Part : std::uint8_t { content, empty_text, option, action, rows };
    struct Suspect {
        const Component* component;
        Part part;
        std::string_view name;
        /// In the first instance that lacks it.
        Pointer path;
        std::size_t count = 0;
    };

    void look_at_value(const detail::Element& element, const detail::Prop& prop, const Value& value) {
        const Component& component = *element.place.component;
        const bool shows = is_what_shows(component, prop);
        const Part part = shows ? Part::content : Part::option;
        const std::string_view name = prop.name.string();
        if (const auto* list = prop.value.as<detail::ArrayOf>()) {
            for (const detail::Expr& item : list->items)
                suspect(component, part, name, &item,
                        missing_read(element, item, prop, shows ? Value(nullptr) : Value()));
        } else if (prop.is_structural) {
            return;
        } else if (prop.value.as<detail::Binding>() == nullptr || value.is_nothing()) {
            const auto path = missing_read(element, prop.value, prop, shows && value.is_null() ? value : Value());
            suspect(component, part, name, &prop, path);
            if (!path && shows && value.is_nothing() && component.is_computed && instances_[&component] == 1)
                hints_.push_back(
                    hint(component, name, quote(component.id.string()) + " has nothing for " + quote(name) + "."));
        } else if (shows && value == "" && element.place.scope->index) {
            suspect(component, Part::empty_text, name, &component.id, missing_read(element, prop.value, prop, value));
        }
    }

    /// The first path that it reads and that has nothing, or has `blank`.
    std::optional<Pointer> missing_read(const detail::Element& element, const detail::Expr& expr,
                                        const detail::Prop& prop, const Value& blank = {}) {
        reads_.clear();
        detail::Evaluator(environment_, surface_, *element.place.component, *element.place.scope, &reads_)
            .evaluate(expr, prop.name.string());
        for (Read& read : reads_in(reads_, *element.place.scope)) {
            const bool is_missing = !read.value.is_defined() || read.value == blank;
            if (is_missing && !has_default(surface_, read.path)) return std::move(read.path);
        }
        return std::nullopt;
    }

    /// `identity` tells it from the other parts of all components.
    void suspect(const Component& component, Part part, std::string_view name, const void* identity,
                 std::optional<Pointer> path) {
        if (!path) return;
        const auto [known, is_new] = places_.try_emplace(identity, suspects_.size());
        if (is_new) suspects_.push_back({&component, part, name, std::move(*path)});
        ++suspects_[known->second].count;
    }

    /// For what is the same in each instance.
    void look_at_source(const detail::Element& element) {
        const Component& component = *element.place.component;
        const std::string_view type = component.type();
        // What is noted of it is read after the walk.
        if (component.is_computed) computed_.push_back(component.shared_from_this());
        const bool is_frame = type == "Row" || type == "Column" || type == "List" || type == "Card" || type == "Stack";
        const auto has_none = [](const detail::ChildSet& children) { return children.size() == 0; };
        const bool is_text = type == "Text" || type == "TextContent";
        const bool is_empty = is_frame  ? std::ranges::all_of(element.resolved.children, has_none)
                              : is_text ? element.resolved.prop(component, "text") == "" &&
                                              (component.is_computed || component.source["text"] == "")
                                        : type == "Image" && component.source["url"] == "";
        if (is_empty) empty_ = &component;
        has_content_ = has_content_ || (!is_frame && !is_empty);
        for (const detail::Prop& prop : component.props) {
            const std::string_view placeholder = placeholder_within(component.source[prop.name.string()]);
            if (placeholder.empty() || component.is_computed || type == "Code") continue;
            hints_.push_back(
                hint(component, prop.name.string(),
                     quote(component.id.string()) + " shows " + quote(placeholder) +
                         " as it is written. To fill that in, make the text the 'value' of a call of formatString."));
        }
    }

    /// What echoes an input is blank until the user has typed.
    bool is_typed_into(const Pointer& path) const {
        const auto below = inputs_.lower_bound(path.text() + "/");
        return inputs_.contains(path.text()) || (below != inputs_.end() && below->starts_with(path.text() + "/"));
    }

    bool was_removed(const Pointer& path) const {
        const std::optional<History::Culprit> culprit = history_.who_blanked(surface_.id, path);
        return culprit && culprit->has_removed;
    }

    Blank hint(const Component& component, std::string_view name, std::string message) const {
        return {{Severity::info, Code::data_error, std::move(message), surface_.id, component.pointer_to(name),
                 component.line},
                component.id.text()};
    }

    Blank describe(const Suspect& suspect) {
        const Component& component = *suspect.component;
        const std::size_t instances = instances_[&component];
        const bool is_in_some = suspect.count < instances;
        std::string message = quote(component.id.string());
        message += suspect.part == Part::rows     ? " has no rows"
                   : suspect.part == Part::action ? " has no data for a part of its " + quote(suspect.name)
                                                  : " has no data for " + quote(suspect.name);
        if (is_in_some) message += " in " + grouped(suspect.count) + " of " + counted(instances, "row");
        const Value& there = read(surface_.data_model, suspect.path);
        const std::optional<History::Culprit> culprit = history_.who_blanked(surface_.id, suspect.path);
        const bool is_removed = culprit && culprit->has_removed;
        message += there.is_defined()
                       ? ". " + quote(suspect.path.text()) + " is " + (there.is_null() ? "null." : "empty.")
                   : is_removed ? ". This message removed " + quote(suspect.path.text()) + "."
                   : is_in_some ? ". " + explain_missing_in_row(surface_, suspect.path)
                                : ". " + explain_missing(surface_, suspect.path);
        Blank blank = hint(component, suspect.name, std::move(message));
        // Where no data ever was, the path is more likely to be wrong than the data.
        if (culprit && (is_removed || is_in_some || there.is_defined())) {
            blank.diagnostic.line = culprit->line;
            blank.diagnostic.path = culprit->pointer;
        }
        return blank;
    }

    detail::Environment& environment_;
    const Surface& surface_;
    const History& history_;
    detail::Reads reads_;
    std::vector<Suspect> suspects_;
    std::unordered_map<const void*, std::size_t> places_;
    std::unordered_map<const Component*, std::size_t> instances_;
    std::set<std::string> inputs_;
    std::vector<Blank> hints_;
    std::vector<std::shared_ptr<const Component>> computed_;
    const Component* empty_ = nullptr;
    bool has_content_ = false;
};

}  // namespace

std::vector<Read> reads_in(const detail::Reads& reads, const detail::Scope& scope) {
    std::vector<Read> found;
    const auto& entries = reads.entries();
    const auto is_twin = [](const Pointer& one, const Pointer& other) {
        return one.is_relative() != other.is_relative() && Pointer() / one == Pointer() / other;
    };
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto& [path, value] = entries[i];
        // The tries of one binding follow one another.
        bool is_passed_over = false;
        for (std::size_t j = i - std::min<std::size_t>(i, 2); scope.index && j < std::min(i + 3, entries.size()); ++j) {
            is_passed_over = is_passed_over || (!value.is_defined() && is_twin(path, entries[j].first) &&
                                                (entries[j].second.is_defined() || path.is_relative()));
        }
        Read read{path.is_relative() ? scope.path / path : path, value};
        if (!is_passed_over && (found.empty() || found.back().path != read.path)) found.push_back(std::move(read));
    }
    return found;
}

std::string explain_missing(const Surface& surface, const Pointer& path) {
    if (has_default(surface, path)) return "Nothing has set it, so it has its default.";
    const Value* holder = &surface.data_model;
    std::size_t depth = 0;
    while (depth + 1 < path.size() && detail::child_at(*holder, path[depth]).is_defined()) {
        holder = &detail::child_at(*holder, path[depth++]);
    }
    detail::NearName nearest(path[depth]);
    constexpr std::size_t most_compared = 1000;
    if (holder->size() <= most_compared) {
        for (const auto& [key, member] : holder->members()) nearest.consider(key.string());
    }
    const std::string suggestion = nearest.suggestion();
    return "There is nothing at " + quote(path.text()) + "." +
           (suggestion.empty() ? " Send it with updateDataModel, or bind to another path." : suggestion);
}

std::vector<Blank> find_blanks(detail::Environment& environment, const State& state, const History& history) {
    std::vector<Blank> blanks;
    for (const Surface& surface : state.surfaces) {
        BlankFinder finder(environment, surface, history);
        detail::walk(environment, surface, {.enter = [&](const detail::Element& element) {
                         finder.visit(element);
                         return true;
                     }});
        std::ranges::move(finder.result(), std::back_inserter(blanks));
    }
    if (std::optional<Diagnostic> deletion = history.has_ended() ? history.deletion(state) : std::nullopt)
        blanks.push_back({std::move(*deletion)});
    return blanks;
}

}  // namespace ima2ui::inspector
