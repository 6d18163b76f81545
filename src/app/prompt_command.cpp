#include "src/app/commands.hpp"
#include "src/app/problems.hpp"
#include "src/app/vocabulary.hpp"

namespace ima2ui::app {

int prompt_command(const Settings& settings, const std::optional<std::string>& skill_name) {
    const agent::Processor processor = processor_for(settings);
    const agent::ReplyForm form =
        settings.vocabulary.is_for_schema ? agent::ReplyForm::object : agent::ReplyForm::blocks;
    const Result<std::string> text =
        skill_name ? processor.skill({.name = *skill_name}) : Result<std::string>(processor.prompt({.form = form}));
    if (!text) throw Unusable(text.error().message);
    print(stdout, *text);
    return 0;
}

int grammar_command(const Settings& settings) {
    const agent::Processor processor = processor_for(settings);
    print(stdout, settings.vocabulary.is_for_schema ? processor.reply_schema().json() + "\n" : processor.grammar());
    return 0;
}

}  // namespace ima2ui::app
