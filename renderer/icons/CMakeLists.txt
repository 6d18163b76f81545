target_sources(ima2ui_renderer PRIVATE coverage.cpp drawings.cpp grid_fit.cpp icon.cpp svg_path.cpp)
