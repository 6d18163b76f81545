#include "catalog/tools/widgets/item_selection.hpp"

#include "catalog/tools/widgets/reading.hpp"
#include "catalog/views/data/row_matching.hpp"

namespace ima2ui::tools {
namespace {

bool has_own_id(const Value& item) { return item["id"].is_string() || item["id"].is_number(); }
Value selection_key(const Value& item, std::size_t index) { return has_own_id(item) ? item["id"] : Value(index); }

}  // namespace

void ItemSelection::update(Node& node, const Value& items, std::size_t count) {
    const Value before = std::exchange(items_, items);
    const bool is_as_it_was = node.value("value").same(std::exchange(value_, node.value("value")));
    if (is_as_it_was && before.same(items) && index_.value_or(0) < count) return;
    const bool has_moved = is_as_it_was && index_ && is_same_key(value_, *index_) && before[*index_].is_defined() &&
                           !has_own_id(before[*index_]) && !before[*index_].same(items[*index_]);
    if (has_moved && !node.check_read_only()) {
        const std::optional<std::size_t> place = match_rows(before, items)[*index_];
        if (place != index_)
            node.write("value", value_ = place ? selection_key(items[*place], *place) : Value(nullptr));
    }

    // Of several with one key, the one that the user chose stays.
    const std::optional<std::size_t> chosen = std::exchange(index_, std::nullopt);
    std::size_t matches = 0;
    for (std::size_t i = 0; i < count && !value_.is_nothing(); ++i) {
        if (items[i].is_null() || !is_same_key(value_, selection_key(items[i], i))) continue;
        if (matches++ == 0 || chosen == i) index_ = i;
    }
    if (matches > 1) {
        node.report(Severity::warning, "value",
                    {Code::data_error, "'value' stands for more than one item. Give each an 'id' of its own."});
    }
}

void ItemSelection::select(Node& node, const Value& item, std::size_t index) {
    index_ = index;
    node.write("value", selection_key(item, index));
}

}  // namespace ima2ui::tools
