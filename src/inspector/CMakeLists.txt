ima2ui_library(inspector
    disabled.cpp
    inspector.cpp
    investigation.cpp
    model/blanks.cpp
    model/diff.cpp
    model/elements.cpp
    model/facts.cpp
    model/history.cpp
    model/mend.cpp
    model/playhead.cpp
    model/timeline.cpp
    model/timeline_problems.cpp
    model/timeline_tests.cpp
    model/write_index.cpp
    panes/calls_pane.cpp
    panes/cost_pane.cpp
    panes/data_pane.cpp
    panes/element_pane.cpp
    panes/element_tree.cpp
    panes/file_browser.cpp
    panes/json_listing.cpp
    panes/line.cpp
    panes/message_pane.cpp
    panes/parts.cpp
    panes/preview.cpp
    panes/problems_pane.cpp
    panes/timeline_pane.cpp
    panes/playhead_bar.cpp
    panes/ui.cpp
    workbench.cpp
)
target_link_libraries(ima2ui_inspector PUBLIC ima2ui::recorder ima2ui::renderer)
ima2ui_draws(ima2ui_inspector disabled.cpp)
ima2ui_use(ima2ui_inspector recorder renderer)
ima2ui_share(inspector NEEDS recorder renderer HEADERS investigation.hpp model/*.hpp panes/*.hpp workbench.hpp)
