#pragma once

#include <ima2ui/agent.hpp>

#include "tests/support/host.hpp"

namespace ima2ui::test {

using Parts = std::vector<agent::Part>;

/// These fail the test if there is no processor to be had.
agent::Processor processor_for(const agent::GeneratorOptions& options, const Value& capabilities = {});
agent::Processor basic_processor(Dialect dialect = Dialect::v1_0, agent::Format format = agent::Format::json);

/// The reply of the last example in a prompt.
std::string example_in(const std::string& prompt);
/// Basic, with `select(entity, zoom?)` for the agent alone and `moveBy(x)` for both sides.
CatalogDefinition catalog_with_tools();

/// "Hello|[createSurface updateComponents]|!" for text, messages and a rejection.
std::string outline(const Parts& parts);
Value messages_in(const Parts& parts);
/// The messages of the rejections.
std::string rejections_in(const Parts& parts);
/// For each surface's id, its components by id and its data.
Value contents_of(const State& state);

/// Feeds the response in chunks of these sizes, over and over, and closes the stream.
Parts stream_in_chunks(agent::ResponseStream stream, std::string_view response, const std::vector<std::size_t>& sizes);

/// JSON in which ' stands for ", and V for the version member of a dialect.
std::string written(std::string_view text, Dialect dialect = Dialect::v1_0);
/// `createSurface` for "s", with the Basic catalog.
std::string create_message(Dialect dialect = Dialect::v1_0);
/// The start of `updateComponents` for "s", up to its first component.
std::string components_start(Dialect dialect = Dialect::v1_0);

}  // namespace ima2ui::test
