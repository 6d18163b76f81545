# Graph, Timeline and Curve are a target of their own, so that a host which does not use them does not link them.
ima2ui_library(diagrams catalog.cpp curve.cpp graph.cpp graph_layout.cpp timeline.cpp timeline_rows.cpp zoom_buttons.cpp)
target_link_libraries(ima2ui_diagrams PUBLIC ima2ui::tools PRIVATE ima2ui::data_views)
ima2ui_draws(ima2ui_diagrams catalog.cpp)
ima2ui_use(ima2ui_diagrams tools)
