ima2ui_library(recorder
    entry.cpp
    export.cpp
    format.cpp
    masking.cpp
    recorded_catalogs.cpp
    recorded_secrets.cpp
    recorder.cpp
    recording_observer.cpp
)
target_link_libraries(ima2ui_recorder PUBLIC ima2ui::protocol)
ima2ui_use(ima2ui_recorder protocol)
ima2ui_share(recorder NEEDS protocol HEADERS entry.hpp export.hpp format.hpp masking.hpp recorded_catalogs.hpp
    recorded_secrets.hpp recording_observer.hpp)
