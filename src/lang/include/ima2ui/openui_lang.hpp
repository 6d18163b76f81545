#pragma once

// OpenUI Lang: surfaces whose `components` are statements, such as `root = Stack([title])`.

#include <ima2ui/client.hpp>

namespace ima2ui {

/// Where the user caused an action.
struct ActionOrigin {
    std::string surface_id;
    std::string component_id;
    /// The name of the Form around the component, or empty.
    std::string form;
};

/// These run as the client's other callbacks do.
struct LangOptions {
    /// Answers `Query` and `Mutation` by calling the Reply, at any time and from any thread. Without it they go to the
    /// agent as `callAgentFunction`.
    std::function<void(std::string_view tool, const Args& args, Reply reply)> call_tool{};
    /// May change an action before it goes to the agent.
    std::function<void(Action& action, const ActionOrigin& origin)> map_action{};
};

/// For `ClientOptions::language`. `library`, usually `openui_catalog()`, serves the surfaces that name no catalog
/// which the client knows.
SharedLanguage openui_lang(CatalogDefinition library, LangOptions options = {});

/// What is wrong with a surface's statements as they stand. What more text could still mend is listed only once the
/// turn has ended, and as a tolerant client weighs it. Text that never became a statement goes only to `on_diagnostic`.
std::vector<Diagnostic> statement_problems(const Surface& surface);

}  // namespace ima2ui
