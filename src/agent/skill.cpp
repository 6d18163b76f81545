// A prompt in the form of the Agent Skills specification: YAML front matter, then Markdown.

#include <ima2ui/agent.hpp>

#include "protocol/base/coercion.hpp"
#include "protocol/base/report.hpp"

namespace ima2ui::agent {

Result<std::string> Processor::skill(const SkillOptions& options) const {
    const std::string& name = options.name;
    const bool is_name = !name.empty() && name.size() <= 64 && !name.starts_with('-') && !name.ends_with('-') &&
                         name.find("--") == std::string::npos &&
                         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
    if (!is_name) {
        return Error{Code::validation_failed,
                     "A skill's name is up to 64 lower-case letters, digits and single hyphens between them, unlike " +
                         detail::quote(name) + "."};
    }
    if (options.description.empty() || detail::utf16_length(options.description) > 1024)
        return Error{Code::validation_failed, "A skill's description has 1 to 1,024 characters."};
    // A string of JSON is one of YAML, which would read a bare name such as 2024 or null as no text.
    return "---\nname: " + Value(name).json() + "\ndescription: " + Value(options.description).json() + "\n---\n\n" +
           prompt();
}

}  // namespace ima2ui::agent
