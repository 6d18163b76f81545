#pragma once

#include "samples/common/scripted_agent.hpp"

namespace sample {

/// Reads the level a page at a time, through the editor's function `listProps`, and lists what is wrong with it.
class AuditAgent : public ScriptedAgent {
public:
    AuditAgent();

    void receive(std::string_view json);

private:
    void start_over();
    void ask_for_page();
    void read_page(const ima2ui::Value& page);
    void drop_fixed(const ima2ui::Value& findings);
    void show_counts();

    ima2ui::Value findings_ = ima2ui::Value::array();
    std::size_t scanned_ = 0;
    /// The id of the call that it waits for.
    int call_ = 0;
};

}  // namespace sample
