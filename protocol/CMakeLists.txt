include(${ima2ui_SOURCE_DIR}/third_party/nlohmann_json.cmake)
include(${ima2ui_SOURCE_DIR}/third_party/pcre2.cmake)
find_package(Threads REQUIRED)

ima2ui_library(protocol
    answer_call.cpp
    apply.cpp
    argument_order.cpp
    arrival_check.cpp
    call_compiler.cpp
    calls.cpp
    carriers.cpp
    catalog_definition.cpp
    catalog_registry.cpp
    client.cpp
    clock.cpp
    coercion.cpp
    component.cpp
    component_compiler.cpp
    constraints.cpp
    convert.cpp
    convert_component.cpp
    core.cpp
    data_model.cpp
    date_time.cpp
    decode.cpp
    decode_v0_8.cpp
    evaluator.cpp
    expression_compiler.cpp
    fields.cpp
    format_string.cpp
    function.cpp
    inbox.cpp
    intake.cpp
    interaction.cpp
    json_reader.cpp
    json_scanner.cpp
    json_writer.cpp
    litter.cpp
    outbound.cpp
    pointer.cpp
    property.cpp
    regex.cpp
    report.cpp
    saved_state.cpp
    schema_export.cpp
    schema_import.cpp
    secret_texts.cpp
    secrets.cpp
    spelling.cpp
    stream_reader.cpp
    text_scanner.cpp
    topology.cpp
    tree.cpp
    ui_state.cpp
    validate.cpp
    value.cpp
    watch.cpp
)
target_link_libraries(ima2ui_protocol PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)
if(TARGET PCRE2::8BIT)
    target_link_libraries(ima2ui_protocol PRIVATE PCRE2::8BIT)
    set_source_files_properties(regex.cpp PROPERTIES COMPILE_DEFINITIONS IMA2UI_WITH_PCRE2)
else()
    message(STATUS "ima2ui: no PCRE2, so regular expressions need ClientOptions::match_regex")
endif()
