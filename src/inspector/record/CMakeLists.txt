ima2ui_library(recorder
    entry.cpp
    export.cpp
    format.cpp
    masking.cpp
    recorded_secrets.cpp
    recorder.cpp
    recording_observer.cpp
)
target_link_libraries(ima2ui_recorder PUBLIC ima2ui::protocol)
