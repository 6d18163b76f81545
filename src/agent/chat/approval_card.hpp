#pragma once

#include <ima2ui/client.hpp>

#include "src/agent/chat/chat_button.hpp"

namespace ima2ui::agent {

/// Shows a call with all of its arguments, and asks the user whether it may be made.
class ApprovalCard {
public:
    enum class Decision : std::uint8_t { none, allow, deny };

    /// At the cursor.
    Decision draw(const Approval& approval, const Theme& theme, float width);

    ChatButton allow;
    ChatButton deny;

private:
    std::uint64_t id_ = 0;
    double shown_since_ = 0;
    Value title_text_;
    Value description_text_;
    Value arguments_text_;
    TextBlock title_;
    TextBlock description_;
    TextBlock arguments_;
};

}  // namespace ima2ui::agent
