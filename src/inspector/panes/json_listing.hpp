#pragma once

#include "protocol/base/pointer.hpp"
#include "src/inspector/panes/ui.hpp"

namespace ima2ui::inspector {

/// A value spread over coloured lines, of which one may be pointed at, and one part selected.
class JsonListing {
public:
    void set(const Value& value, const std::optional<detail::Pointer>& pointed);
    /// Gives the part that the user has selected on this frame, or undefined.
    Value draw(Ui& ui, bool reveals);

private:
    struct Text {
        std::size_t depth = 0;
        Value key{};
        Value value{};
        /// Stands for a container that has lines of its own.
        char bracket = 0;
        /// The lines of its value.
        std::size_t first = 0;
        std::size_t last = 0;
    };

    void add(const Value& key, const Value& value, std::size_t depth, const detail::Pointer* pointed);

    std::vector<Text> lines_;
    std::optional<std::size_t> pointed_line_;
    std::optional<std::size_t> selected_line_;
    bool is_cut_ = false;
};

}  // namespace ima2ui::inspector
