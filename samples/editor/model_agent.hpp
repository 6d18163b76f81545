#pragma once

#include <ima2ui/connection.hpp>

#include <array>

namespace sample {

/// A model behind an OpenAI-compatible API.
struct ModelAccess {
    std::string url;
    std::string name;
    /// Empty for a server that asks for none.
    std::string key{};
};

/// A model in the place of the scripted agent, with its words and a line in which to answer.
class ModelAgent {
public:
    /// Asks for the audit at once. The client must outlive it.
    ModelAgent(ima2ui::Client& client, const ima2ui::CatalogDefinition& catalog, const ModelAccess& access);

    /// Into the current window. The model's `words` are cleared when the user answers.
    void draw(std::string& words);

private:
    std::array<char, 1024> draft_{};
    ima2ui::transport::Connection connection_;
};

}  // namespace sample
