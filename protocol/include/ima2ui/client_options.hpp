#pragma once

#include <ima2ui/catalog_definition.hpp>
#include <ima2ui/limits.hpp>
#include <ima2ui/outbound.hpp>
#include <ima2ui/words.hpp>

namespace ima2ui {

namespace detail {
class Language;
}  // namespace detail

/// What `openui_lang` gives. It is opaque, and any number of clients may share one.
using SharedLanguage = std::shared_ptr<const detail::Language>;

/// Callbacks run on the client's thread, never in the middle of a message or of a surface's drawing, and may call
/// the client. If `match_regex` or a function's body throws, that one call fails and the work goes on. The exception
/// comes out of `update`, `process` or `Renderer::draw` once nothing is half done.
struct ClientOptions {
    /// For a surface that names none of them, the catalog that the first one extends serves, or else the first itself.
    std::vector<CatalogDefinition> catalogs{};
    /// Messages for the agent.
    std::function<void(const Outbound&)> on_message{};
    /// Errors and warnings about the stream and the connections. Log them: a panel shows few of them itself.
    std::function<void(const Diagnostic&)> on_diagnostic{};
    /// Text that the agent wrote around its messages, in order with them.
    std::function<void(std::string_view)> on_prose{};
    /// Gets http and https URLs, after a click. Without it nothing is opened.
    std::function<void(std::string_view url)> open_url{};
    /// Replaces the built-in matcher: does the ECMAScript `pattern` occur anywhere in `text`?
    std::function<Result<bool>(std::string_view pattern, std::string_view text)> match_regex{};
    /// Rejects whole any message that the official renderer would refuse, instead of drawing all that can be drawn.
    bool strict = false;
    double call_timeout_seconds = 30;
    Limits limits{};
    /// For surfaces that are written in a language, such as OpenUI Lang, and not in JSON.
    SharedLanguage language{};
    /// Replace them to translate.
    Words words{};
};

}  // namespace ima2ui
