# Tables, charts, code and drop-downs are a target of their own, so that a host with only the Basic catalog does not link them.
ima2ui_library(data_views
    axes.cpp
    badge.cpp
    bar_rows_view.cpp
    code_lines.cpp
    code_view.cpp
    curve.cpp
    flyout.cpp
    highlighter.cpp
    keys.cpp
    left_out.cpp
    line.cpp
    line_diff.cpp
    picker.cpp
    plot_view.cpp
    reference_lines.cpp
    row_matching.cpp
    scale.cpp
    table_view.cpp
    tone.cpp
    values.cpp
)
target_link_libraries(ima2ui_data_views PUBLIC ima2ui::views)
ima2ui_draws(ima2ui_data_views)
ima2ui_use(ima2ui_data_views views)
ima2ui_share(data_views NEEDS views HEADERS *.hpp)
