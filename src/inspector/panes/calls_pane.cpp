#include "src/inspector/panes/calls_pane.hpp"

#include "protocol/base/json_reader.hpp"

namespace ima2ui::inspector {

void CallsPane::draw_answer_field(Ui& ui, Investigation& investigation, const Value& call, Line& line) {
    const bool fails = line.right_button({.label = "Fail", .tip = "Answer with an error"});
    bool answers = line.right_button({.label = "Send", .is_primary = true});
    Rect field = line.rest(ui.ems(1.7F));
    cut_right(field, ui.ems(0.2F));
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    answers =
        ui.field("The answer, as JSON", answer_, field, Face::code, ImGuiInputTextFlags_EnterReturnsTrue) || answers;
    if (!answers && !fails) return;

    Value body = Value::object({{"functionCallId", body_of(call).value["functionCallId"]}});
    if (fails) {
        const std::string reason = answer_.text().empty() ? "It was failed by hand." : answer_.text();
        body.set("error", Value::object({{"code", name_of(Code::execution_error)}, {"message", reason}}));
    } else if (const Result<Value> value = detail::parse_exact_json(answer_.text())) {
        body.set("value", *value);
    } else {
        fault_ = value.error().message + " Text goes in double quotes.";
        return;
    }
    investigation.answer(Value::object({{"version", call["version"]}, {"agentFunctionResponse", body}}));
    answering_.reset();
}

void CallsPane::draw(Ui& ui, Investigation& investigation, Rect rect) {
    const Timeline& timeline = investigation.timeline;
    if (answering_ && (*answering_ >= timeline.exchanges().size() || timeline.exchanges()[*answering_].answer))
        answering_.reset();
    if (answering_) {
        if (!fault_.empty()) ui.footnote(rect, fault_, ui.theme.error, 0, ui.ems(0.3F));
        Line line(ui, cut_bottom(rect, ui.bar + ui.ems(0.3F)), ui.ems(0.5F));
        fill(cut_bottom(rect, ui.theme.hairline), ui.theme.border);
        draw_answer_field(ui, investigation, timeline.written(timeline.exchanges()[*answering_].call), line);
    }
    cut_top(rect, ui.ems(0.3F));
    if (Ui::begin_pane("calls", rect)) {
        if (timeline.exchanges().empty())
            ui.notice("No function calls",
                      "Calls between the agent and the renderer are paired with their answers here.");
        Ui::rows(timeline.exchanges().size(), 3 * ui.ems(1.15F) + 2 * ui.ems(0.3F), [&](std::size_t i, Rect row) {
            const Exchange exchange = timeline.exchanges()[i];
            const bool is_ours = timeline.rows()[exchange.call].sent.is_defined();
            const Value body = body_of(timeline.written(exchange.call)).value;
            if (ui.selectable(row, answering_ == i || investigation.playhead.row() == exchange.call).pressed)
                investigation.playhead.go_to_row(exchange.call);
            cut_top(row, ui.ems(0.3F));
            Line first(ui, cut_top(row, ui.ems(1.15F)));
            first.icon(is_ours ? "arrowUpward" : "arrowDownward", is_ours ? ui.theme.link : ui.theme.muted);
            first.right_text(body["functionCallId"].text(), ui.theme.muted, Face::small, 0.4F);
            first.text(called_name(body["callFunction"]), ui.theme.text);
            Line second(ui, cut_top(row, ui.ems(1.15F)));
            second.skip(ui.ems(1.4F));
            second.text(brief(body["callFunction"]["args"]), ui.theme.muted, Face::code);

            Line third(ui, cut_top(row, ui.ems(1.15F)));
            third.skip(ui.ems(1.4F));
            if (exchange.answer) {
                const Value envelope = timeline.written(*exchange.answer);
                const Body answer = body_of(envelope);
                const Value& error = answer.key == "error" ? answer.value : answer.value["error"];
                if (third.right_link(0, "answer")) investigation.playhead.go_to_row(*exchange.answer);
                const Value& value = answer.value["value"];
                return third.text(error.is_defined() ? error["message"].text() : brief(value),
                                  error.is_defined() ? ui.theme.error : ui.color_of(value), Face::code);
            }
            third.text("Waits for an answer", ui.theme.warning, Face::small);
            if (is_ours && third.right_link(0, "Answer by hand")) {
                answering_ = i;
                answer_.load("");
                fault_.clear();
                wants_focus_ = true;
            }
        });
    }
    Ui::end_pane();
}

}  // namespace ima2ui::inspector
