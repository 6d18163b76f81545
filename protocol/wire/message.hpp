#pragma once

#include <ima2ui/outbound.hpp>
#include <ima2ui/surface.hpp>

#include "protocol/base/object_reader.hpp"
#include "protocol/base/pointer.hpp"

namespace ima2ui::detail {

struct CreateSurface {
    std::string catalog_id{};
    std::string root_id = "root";
    bool send_data_model = false;
    Value theme{};
    Value metadata{};
    Value components{};
    Value data_model{};
    DataSize data_size{};
    /// As in UpdateComponents.
    Value written{};
};

struct UpdateComponents {
    /// An array of flat component objects.
    Value components{};
    /// What bindings of v0.8 put into the model, by having a literal beside their path.
    std::vector<std::pair<Pointer, Value>> initial_data{};
    /// The properties of v0.8 that came without a wrapper such as `literalString`: a component's position, and a name.
    std::vector<std::pair<std::size_t, Value>> bare_values{};
    /// `components` before wrappers such as `@child` were taken off. Undefined in v0.8.
    Value written{};
};

struct UpdateDataModel {
    Pointer path{};
    /// Undefined if omitted. What null means depends on the dialect.
    Value value{};
    DataSize size{};
};

struct DeleteSurface {};

struct CallRendererFunction {
    std::string call_id{};
    Value call{};
    /// For `FunctionResponse::caller`.
    std::uint64_t caller = 0;
};

/// A message from the agent, whatever its dialect.
struct Message {
    /// Empty if it had no usable `version`, in which case its surface decides.
    std::optional<Dialect> dialect{};
    std::string surface_id{};
    std::variant<CreateSurface, UpdateComponents, UpdateDataModel, DeleteSurface, CallRendererFunction,
                 FunctionResponse>
        body{};
};

class IncrementalCompile;

/// An envelope after decoding. If it is not usable, `message` holds only the dialect and ids that could be made out.
struct Decoded {
    Message message{};
    bool is_usable = false;
    std::vector<Diagnostic> diagnostics{};
    /// What `prepare` has done so far with its components.
    std::shared_ptr<IncrementalCompile> incremental{};
};

/// Checks an envelope's shape, but not its components, which need a catalog. Needs no state, so any thread may call it.
Decoded decode(const Value& envelope, Strictness strictness, const Limits& limits);

/// The body of `agentFunctionResponse` or `rendererFunctionResponse`.
FunctionResponse read_function_response(ObjectReader& body);

/// The keys that make an object a message: from the agent, and to it.
bool is_inbound_kind(std::string_view key);
bool is_outbound_kind(std::string_view key);

}  // namespace ima2ui::detail
