#include "src/inspector/model/blanks.hpp"

#include <algorithm>
#include <unordered_map>

namespace ima2ui::inspector {
namespace {

using detail::Component;
using detail::Pointer;
using detail::quote;

/// A statement declares the state at that path.
bool has_default(const Surface& surface, const Pointer& path) {
    return path.size() == 1 && surface.statements["$" + std::string(path[0])].is_defined();
}

bool is_inputs_value(const Component& component, const detail::Prop& prop) {
    return prop.name == "value" &&
           std::ranges::count(component.definition->properties, Type::checks, &Property::type) > 0;
}

/// Keeps, for each property and slot of each component, the reason why it is blank, until an instance has it filled.
class BlankFinder {
public:
    BlankFinder(detail::Environment& environment, const Surface& surface)
        : environment_(environment), surface_(surface) {}

    void visit(const detail::Element& element) {
        const Component& component = *element.place.component;
        const auto [known, is_first] = places_.try_emplace(&component, suspects_.size(), 0);
        if (is_first) {
            suspect(element);
            known->second.second = suspects_.size();
            return;
        }
        for (std::size_t i = known->second.first; i < known->second.second; ++i) {
            Suspect& suspect = suspects_[i];
            suspect.is_cleared =
                suspect.is_cleared || (suspect.is_slot ? element.resolved.children[suspect.index].size() > 0
                                                       : !missing_read(element, suspect.index));
        }
    }

    std::vector<Diagnostic> result() {
        std::vector<Diagnostic> found;
        for (const Suspect& suspect : suspects_) {
            if (suspect.is_cleared || is_typed_into(suspect.path)) continue;
            if (found.size() < environment_.options.limits.diagnostics) found.push_back(describe(suspect));
        }
        return found;
    }

private:
    struct Suspect {
        const Component* component;
        bool is_slot;
        std::size_t index;
        Pointer path;
        bool is_cleared = false;
    };

    std::optional<Pointer> missing_read(const detail::Element& element, std::size_t index) {
        const Component& component = *element.place.component;
        const detail::Prop& prop = component.props[index];
        const bool is_filled =
            prop.value.as<detail::Binding>() != nullptr && element.resolved.props[index].is_defined();
        if (is_filled || prop.is_structural || prop.value.as<detail::Literal>() != nullptr) return std::nullopt;
        reads_.clear();
        detail::Evaluator(environment_, surface_, component, *element.place.scope, &reads_)
            .evaluate(prop.value, prop.name.string());
        for (Read& read : reads_in(reads_, *element.place.scope)) {
            if (!read.value.is_defined() && !has_default(surface_, read.path)) return std::move(read.path);
        }
        return std::nullopt;
    }

    void suspect(const detail::Element& element) {
        const Component& component = *element.place.component;
        for (std::size_t i = 0; i < component.props.size(); ++i) {
            auto path = missing_read(element, i);
            if (path && is_inputs_value(component, component.props[i])) {
                inputs_.insert(path->text());
            } else if (path) {
                suspects_.push_back({&component, false, i, std::move(*path)});
            }
        }
        for (std::size_t i = 0; i < component.slots.size(); ++i) {
            const detail::ChildSet& rows = element.resolved.children[i];
            const bool is_empty = rows.collection.is_nothing() || (rows.collection.is_array() && rows.size() == 0);
            if (rows.is_template() && is_empty) suspects_.push_back({&component, true, i, rows.path});
        }
    }

    /// What echoes an input is blank until the user has typed.
    bool is_typed_into(const Pointer& path) const { return inputs_.contains(path.text()); }

    Diagnostic describe(const Suspect& suspect) const {
        const Component& component = *suspect.component;
        const std::string name =
            suspect.is_slot ? component.slots[suspect.index].name : component.props[suspect.index].name.text();
        std::string message = quote(component.id.string()) +
                              (suspect.is_slot ? " has no rows. " : " has no data for " + quote(name) + ". ");
        const Value& there = read(surface_.data_model, suspect.path);
        message += there.is_defined() ? quote(suspect.path.text()) + " is " + (there.is_null() ? "null." : "empty.")
                                      : explain_missing(surface_, suspect.path);
        return {Severity::info, Code::data_error,           std::move(message),
                surface_.id,    component.pointer_to(name), component.line};
    }

    detail::Environment& environment_;
    const Surface& surface_;
    detail::Reads reads_;
    std::vector<Suspect> suspects_;
    /// The range of each component's suspects.
    std::unordered_map<const Component*, std::pair<std::size_t, std::size_t>> places_;
    std::set<std::string> inputs_;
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

std::vector<Diagnostic> find_blanks(detail::Environment& environment, const Surface& surface) {
    BlankFinder finder(environment, surface);
    detail::walk(environment, surface, {.enter = [&](const detail::Element& element) {
                     finder.visit(element);
                     return true;
                 }});
    return finder.result();
}

}  // namespace ima2ui::inspector
