#pragma once

#include "catalog/views/widgets.hpp"

namespace ima2ui::openui {

using namespace views;

// Each binds the widgets in the file of its name.
void bind_buttons(Catalog& catalog);
void bind_callouts(Catalog& catalog);
void bind_card_blocks(Catalog& catalog);
void bind_card_items(Catalog& catalog);
void bind_choices(Catalog& catalog);
void bind_code_block(Catalog& catalog);
void bind_editable_table(Catalog& catalog);
void bind_fields(Catalog& catalog);
void bind_lists(Catalog& catalog);
void bind_pages(Catalog& catalog);
void bind_pictures(Catalog& catalog);
void bind_radar_chart(Catalog& catalog);
void bind_scatter_chart(Catalog& catalog);
void bind_series_charts(Catalog& catalog);
void bind_share_charts(Catalog& catalog);
void bind_slider(Catalog& catalog);
void bind_stacks(Catalog& catalog);
void bind_table(Catalog& catalog);
void bind_tags(Catalog& catalog);
void bind_texts(Catalog& catalog);

/// A component that its parent reads and draws, such as a Series. The parent may place it, so that a script can click
/// it. Anywhere else it shows nothing, and says where it belongs.
class Part : public Widget {
public:
    explicit Part(const char* parent) : parent_(parent) {}

    Widths widths(Node& /*node*/) override { return {.is_absent = true}; }
    Heights heights(Node& /*node*/, float /*width*/) override { return {}; }
    void draw(Node& node) override;

private:
    const char* parent_;
    bool is_reported_ = false;
};

}  // namespace ima2ui::openui
