#pragma once

// Who answers in the editor's chat.

#include <ima2ui/catalog_definition.hpp>
#include <ima2ui/transport.hpp>

namespace sample {

/// A model behind an OpenAI-compatible API.
struct ModelAccess {
    std::string url;
    std::string name;
    /// Empty for a server that asks for none.
    std::string key{};
};

/// The catalog's functions are the model's tools.
std::unique_ptr<ima2ui::transport::Transport> model_agent(const ima2ui::CatalogDefinition& catalog,
                                                          const ModelAccess& access);

/// Works offline. Whatever it is asked, it offers to put the next two floating props on the ground.
std::unique_ptr<ima2ui::transport::Transport> scripted_chat_agent();

}  // namespace sample
