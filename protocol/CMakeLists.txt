include(${ima2ui_SOURCE_DIR}/third_party/nlohmann_json.cmake)
include(${ima2ui_SOURCE_DIR}/third_party/pcre2.cmake)
find_package(Threads REQUIRED)

ima2ui_library(protocol
    base/base64.cpp
    base/case_folding.cpp
    base/clock.cpp
    base/coercion.cpp
    base/date_time.cpp
    base/json_lines.cpp
    base/json_patch.cpp
    base/json_reader.cpp
    base/json_writer.cpp
    base/number_format.cpp
    base/object_reader.cpp
    base/pointer.cpp
    base/portable_regex.cpp
    base/regex.cpp
    base/report.cpp
    base/secret_texts.cpp
    base/unicode.cpp
    base/value.cpp
    base/words.cpp
    client/action_run.cpp
    client/agent_source.cpp
    client/answer_call.cpp
    client/apply.cpp
    client/arrival.cpp
    client/calls.cpp
    client/changes.cpp
    client/client.cpp
    client/client_access.cpp
    client/core.cpp
    client/deferred_free.cpp
    client/inbox.cpp
    client/incremental_compile.cpp
    client/interaction.cpp
    client/language.cpp
    client/open_reply.cpp
    client/posted_source.cpp
    client/read_only.cpp
    client/saved_state.cpp
    client/state_write.cpp
    client/stream_source.cpp
    client/surface_undo.cpp
    client/topology.cpp
    client/transcript.cpp
    client/transcript_writer.cpp
    client/tree_check.cpp
    client/validate.cpp
    client/watch.cpp
    compile/arrival_check.cpp
    compile/call_compiler.cpp
    compile/component.cpp
    compile/component_compiler.cpp
    compile/constraints.cpp
    compile/expression_compiler.cpp
    compile/format_string.cpp
    compile/obscured.cpp
    convert/convert.cpp
    convert/convert_component.cpp
    definition/argument_order.cpp
    definition/catalog_definition.cpp
    definition/catalog_registry.cpp
    definition/common_keys.cpp
    definition/function.cpp
    definition/property.cpp
    definition/property_types.cpp
    definition/spelling.cpp
    definition/v0_8_names.cpp
    evaluate/arguments.cpp
    evaluate/call_evaluator.cpp
    evaluate/environment.cpp
    evaluate/evaluator.cpp
    evaluate/secrets.cpp
    evaluate/tree.cpp
    evaluate/ui_state.cpp
    framing/event_reader.cpp
    framing/express/block.cpp
    framing/express/compiler.cpp
    framing/express/signature.cpp
    framing/express/splitter.cpp
    framing/express/surface_writer.cpp
    framing/express/syntax.cpp
    framing/foreign/a2a_reader.cpp
    framing/foreign/ag_ui_activities.cpp
    framing/foreign/ag_ui_interrupts.cpp
    framing/foreign/ag_ui_reader.cpp
    framing/foreign/answer_sink.cpp
    framing/foreign/foreign_reader.cpp
    framing/foreign/mcp_reader.cpp
    framing/item_collector.cpp
    framing/json_block.cpp
    framing/json_faults.cpp
    framing/json_scanner.cpp
    framing/known_surfaces.cpp
    framing/markup.cpp
    framing/message_preview.cpp
    framing/prose_filter.cpp
    framing/reply_blocks.cpp
    framing/reply_buffer.cpp
    framing/reply_setup.cpp
    framing/reply_splitter.cpp
    framing/statement_probe.cpp
    framing/stored_reply.cpp
    framing/stream_reader.cpp
    framing/surface_changes.cpp
    schema/schema_export.cpp
    schema/schema_import.cpp
    wire/data_model.cpp
    wire/decode.cpp
    wire/decode_v0_8.cpp
    wire/foreign_envelope.cpp
    wire/outbound.cpp
)
target_link_libraries(ima2ui_protocol PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Threads::Threads)
if(TARGET PCRE2::8BIT)
    target_link_libraries(ima2ui_protocol PRIVATE PCRE2::8BIT)
    set_source_files_properties(base/regex.cpp PROPERTIES COMPILE_DEFINITIONS IMA2UI_WITH_PCRE2)
else()
    message(STATUS "ima2ui: no PCRE2, so regular expressions need ClientOptions::match_regex")
endif()

# For catalogs and hooks, which know nothing of messages.
ima2ui_share(base HEADERS base/*.hpp compile/constraints.hpp definition/date_argument.hpp)
# For the renderer, a language, the SDK and the tools. client/core.hpp is shared with none.
ima2ui_share(protocol NEEDS base HEADERS
    definition/*.hpp
    wire/dialect_rules.hpp wire/foreign_envelope.hpp wire/message.hpp
    framing/*.hpp
    compile/*.hpp
    evaluate/*.hpp
    client/agent_source.hpp client/arrival.hpp client/client_access.hpp client/deferred_free.hpp client/inbox.hpp
    client/interaction.hpp client/language.hpp client/observer.hpp client/open_reply.hpp client/state_write.hpp
    client/stream_source.hpp
    client/surface_undo.hpp client/topology.hpp client/transcript_writer.hpp
    convert/convert_items.hpp)
