#pragma once

#include "protocol/base/pointer.hpp"
#include "src/inspector/panes/ui.hpp"

namespace ima2ui::inspector {

/// A value spread over coloured lines, of which one may be pointed at.
class JsonListing {
public:
    void set(const Value& value, const std::optional<detail::Pointer>& pointed);
    void draw(Ui& ui, bool reveals) const;

private:
    struct Text {
        std::size_t depth = 0;
        Value key{};
        /// A scalar or a small container; else undefined, and `bracket` stands for it.
        Value value{};
        char bracket = 0;
    };

    void add(const Value& key, const Value& value, std::size_t depth, const detail::Pointer* pointed);

    std::vector<Text> lines_;
    std::optional<std::size_t> pointed_line_;
    bool is_cut_ = false;
};

}  // namespace ima2ui::inspector
