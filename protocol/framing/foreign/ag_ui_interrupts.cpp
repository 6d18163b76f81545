#include "protocol/framing/foreign/ag_ui_interrupts.hpp"

#include <ima2ui/json.hpp>
#include <vector>

#include "protocol/base/characters.hpp"

namespace ima2ui::detail {
namespace {

/// One value that an interrupt asks for.
struct Asked {
    enum class Type : std::uint8_t { text, number, boolean, choice, json };

    /// Undefined where the value is the whole payload.
    Value key;
    Value schema;
    bool is_required = false;

    Type type() const {
        if (schema["enum"].size() > 0) return Type::choice;
        // An optional value is often written as one of its type and null.
        const Value& written = schema["anyOf"].is_array() ? schema["anyOf"][0]["type"] : schema["type"];
        const Value& name = written.is_array() ? written[0] : written;
        if (name == "boolean") return Type::boolean;
        if (name == "number" || name == "integer") return Type::number;
        return name == "object" || name == "array" ? Type::json : Type::text;
    }
};

std::vector<Asked> asked_by(const Value& interrupt) {
    const Value& schema = interrupt["responseSchema"];
    // The protocol's convention for approving a tool's call.
    if (!schema.is_object() && interrupt["reason"] == "tool_call")
        return {{"approved", Value::object({{"type", "boolean"}}), true}};
    if (schema["properties"].size() == 0) return {{{}, schema, true}};
    std::vector<Asked> asked;
    for (const auto& [key, property] : schema["properties"].members()) {
        asked.push_back({key, property});
        for (const Value& name : schema["required"].items()) asked.back().is_required |= name == key;
    }
    return asked;
}

/// The place of the one boolean that decides a lone interrupt, which two buttons then stand for.
std::optional<std::size_t> decision_in(const Value& interrupts) {
    if (interrupts.size() != 1) return std::nullopt;
    const std::vector<Asked> asked = asked_by(interrupts[0]);
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < asked.size(); ++i) {
        if (!asked[i].is_required && asked.size() > 1) continue;
        if (found || asked[i].type() != Asked::Type::boolean) return std::nullopt;
        found = i;
    }
    return found;
}

/// A Text is Markdown, and a tool's arguments must read as they are.
std::string literal_markdown(std::string_view text) {
    std::string result;
    for (const char c : text) {
        if (c > ' ' && c < '\x7F' && !is_letter(c) && !is_digit(c)) result += '\\';
        result += c;
    }
    return result;
}

class InterruptForm {
public:
    void add_text(const std::string& id, std::string_view text, const Value& variant = {}) {
        add_row(id, "Text", Value::object({{"text", literal_markdown(text)}, {"variant", variant}}));
    }

    /// Its value is at /answers/<id>.
    void add_field(const std::string& id, const Asked& asked) {
        using Type = Asked::Type;
        const Type type = asked.type();
        const Value binding = Value::object({{"path", "/answers/" + id}});
        const Value& title = asked.schema["title"].is_string() ? asked.schema["title"] : asked.key;
        Value field = Value::object({{"label", title.is_string() ? title : Value("Answer")}, {"value", binding}});
        const Value& initial = asked.schema["default"];
        answers_.set(id, initial.text());
        if (type == Type::boolean) answers_.set(id, initial.boolean());
        if (type == Type::number) field.set("variant", "number");
        if (type == Type::choice) {
            answers_.set(id, initial.is_nothing() ? Value::array() : Value::array({initial.text()}));
            for (const Value& option : asked.schema["enum"].items())
                field.edit("options").push(Value::object({{"label", option.text()}, {"value", option.text()}}));
        }
        add_row(id, type == Type::boolean ? "CheckBox" : type == Type::choice ? "ChoicePicker" : "TextField", field);
        if (!asked.is_required || type == Type::boolean) return;
        const Value condition = Value::object({{"call", "required"}, {"args", Value::object({{"value", binding}})}});
        checks_.push(Value::object({{"condition", condition}, {"message", field["label"].text() + " is needed."}}));
    }

    /// Its id is also the name of its action.
    void add_button(const std::string& id, std::string_view label) {
        const Value context = Value::object({{"answers", Value::object({{"path", "/answers"}})}});
        const bool is_first = buttons_.size() == 0;
        add(id + "_label", "Text", Value::object({{"text", label}}));
        add(id, "Button",
            Value::object(
                {{"child", id + "_label"},
                 {"variant", is_first ? Value("primary") : Value()},
                 {"checks", is_first ? checks_ : Value()},
                 {"action", Value::object({{"event", Value::object({{"name", id}, {"context", context}})}})}}));
        buttons_.push(id);
    }

    Value messages(const std::string& surface_id, std::string_view catalog_id) {
        add_row("buttons", "Row", Value::object({{"children", buttons_}}));
        add("rows", "Column", Value::object({{"children", rows_}}));
        add("root", "Card", Value::object({{"child", "rows"}}));
        const auto message = [&](const char* kind, const char* key, const Value& value) {
            return Value::object(
                {{"version", "v0.9"}, {kind, Value::object({{"surfaceId", surface_id}, {key, value}})}});
        };
        return Value::array({message("createSurface", "catalogId", catalog_id),
                             message("updateDataModel", "value", Value::object({{"answers", answers_}})),
                             message("updateComponents", "components", components_)});
    }

private:
    void add(const std::string& id, std::string_view type, Value component) {
        component.set("id", id);
        component.set("component", type);
        components_.push(std::move(component));
    }

    void add_row(const std::string& id, std::string_view type, Value component) {
        add(id, type, std::move(component));
        rows_.push(id);
    }

    Value components_;
    Value rows_;
    Value buttons_;
    Value checks_;
    Value answers_ = Value::object();
};

std::string answer_id(std::size_t interrupt, std::size_t field) {
    return "answer_" + std::to_string(interrupt) + "_" + std::to_string(field);
}

/// In the schema's type. Undefined if it was left empty, and the text as it is if it is not of that type.
Value typed_answer(const Asked& asked, const Value& entered) {
    const std::string text = (entered.is_array() ? entered[0] : entered).text();
    if (trimmed(text).empty()) return {};
    for (const Value& option : asked.schema["enum"].items()) {
        if (option.text() == text) return option;
    }
    if (asked.type() == Asked::Type::text) return text;
    const Result<Value> parsed = parse_json(text);
    return parsed ? *parsed : Value(text);
}

Value resume_entry(const Value& interrupt, std::string_view status, const Value& payload = {}) {
    return Value::object({{"interruptId", interrupt["id"]}, {"status", status}, {"payload", payload}});
}

Value payload_with(Value payload, const Asked& asked, const Value& value) {
    if (!asked.key.is_defined()) return value;
    payload.set(asked.key, value);
    return payload;
}

}  // namespace

void RunInterrupts::follow(const Value& event) {
    if (event["type"] == "CUSTOM" && event["name"] == "on_interrupt") {
        const Value& raw = event["rawEvent"];
        announced_.push(Value::object({{"id", raw["id"].is_string() ? raw["id"] : event["name"]},
                                       {"message", event["value"].text()},
                                       {"responseSchema", raw["response_schema"]}}));
    }
    if (event["type"] != "RUN_FINISHED") return;
    const Value& listed = event["outcome"]["interrupts"];
    list_ = listed.is_array() && listed.size() > 0 ? listed : announced_;
}

std::string interrupt_surface_id(const Value& interrupts) { return "interrupt-" + interrupts[0]["id"].text(); }

std::string interrupt_question(const Value& interrupt) {
    if (!interrupt["message"].string().empty()) return interrupt["message"].text();
    // Strands has there what the tool asks, and the interrupt's name in its place.
    const Value& asked = interrupt["metadata"]["reason"];
    return (asked.is_nothing() ? interrupt["reason"] : asked).text();
}

Value interrupt_surface(const Value& interrupts, const Value& calls, std::string_view catalog_id) {
    const std::optional<std::size_t> decision = decision_in(interrupts);
    InterruptForm form;
    for (std::size_t i = 0; i < interrupts.size(); ++i) {
        form.add_text("question_" + std::to_string(i), interrupt_question(interrupts[i]));
        if (const Value& call = calls[interrupts[i]["toolCallId"].string()]; call.is_string())
            form.add_text("call_" + std::to_string(i), call.string(), "caption");
        const std::vector<Asked> asked = asked_by(interrupts[i]);
        for (std::size_t field = 0; field < asked.size(); ++field) {
            const bool is_edit = decision && asked[field].type() == Asked::Type::json;
            if (field != decision && !is_edit) form.add_field(answer_id(i, field), asked[field]);
        }
    }
    form.add_button(decision ? "approve" : "send", decision ? "Approve" : "Send");
    form.add_button(decision ? "deny" : "cancel", decision ? "Deny" : "Cancel");
    return form.messages(interrupt_surface_id(interrupts), catalog_id);
}

Value resume_with_action(const Value& interrupts, const Value& action) {
    if (action["name"] == "cancel") return resume_cancelled(interrupts);
    const std::optional<std::size_t> decision = decision_in(interrupts);
    Value resume = Value::array();
    for (std::size_t i = 0; i < interrupts.size(); ++i) {
        const std::vector<Asked> asked = asked_by(interrupts[i]);
        Value payload = Value::object();
        for (std::size_t field = 0; field < asked.size(); ++field) {
            const Value value = field == decision
                                    ? Value(action["name"] == "approve")
                                    : typed_answer(asked[field], action["context"]["answers"][answer_id(i, field)]);
            payload = payload_with(std::move(payload), asked[field], value);
        }
        resume.push(resume_entry(interrupts[i], "resolved", payload));
    }
    return resume;
}

Value resume_with_words(const Value& interrupts, std::string_view words) {
    if (interrupts.size() != 1) return {};
    const std::vector<Asked> asked = asked_by(interrupts[0]);
    const auto resolved = [&](const Value& payload) {
        return Value::array({resume_entry(interrupts[0], "resolved", payload)});
    };
    const Result<Value> written = parse_json(words);
    if (written && written->is_object()) return resolved(*written);
    // Any other words must not pass for approval, as they would where a text is true.
    if (const std::optional<std::size_t> decision = decision_in(interrupts)) {
        const std::string word = lowered(trimmed(words));
        if (word != "yes" && word != "no") return {};
        return resolved(payload_with({}, asked[*decision], word == "yes"));
    }
    if (asked.size() != 1) return {};
    const Value value = typed_answer(asked[0], words);
    bool fits = asked[0].type() == Asked::Type::text || (asked[0].type() == Asked::Type::number && value.is_number());
    for (const Value& option : asked[0].schema["enum"].items()) fits = fits || option == value;
    return fits ? resolved(payload_with({}, asked[0], value)) : Value();
}

Value resume_cancelled(const Value& interrupts) {
    Value resume;
    for (const Value& interrupt : interrupts.items()) resume.push(resume_entry(interrupt, "cancelled"));
    return resume;
}

}  // namespace ima2ui::detail
