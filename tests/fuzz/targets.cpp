#include "tests/fuzz/targets.hpp"

#include <array>

namespace ima2ui::fuzz {

std::span<const Target> targets() {
    static constexpr std::array all{
        Target{"framing", framing},
        Target{"protocols", protocols, Form::json_lines},
        Target{"messages", messages, Form::script},
        Target{"format_string", format_string},
        Target{"date_pattern", date_pattern},
        Target{"regex", regex},
        Target{"catalog_schema", catalog_schema, Form::json_lines},
        Target{"saved_state", saved_state, Form::json_lines},
        Target{"markdown", markdown},
        Target{"svg_path", svg_path},
        Target{"direct_json", direct_json},
        Target{"express", express},
        Target{"statements", statements},
        Target{"openui_reply", openui_reply},
        Target{"recording", recording, Form::json_lines},
        Target{"skin", skin},
        Target{"code", code},
        Target{"saved_chat", saved_chat, Form::json_lines},
        Target{"answers", answers, Form::json_lines},
        Target{"steps", steps, Form::json_lines},
        Target{"values", values},
        Target{"attached_viewer", attached_viewer, Form::json_lines},
        Target{"mcp_requests", mcp_requests, Form::json_lines},
        Target{"frames", frames, Form::script},
    };
    return all;
}

}  // namespace ima2ui::fuzz
