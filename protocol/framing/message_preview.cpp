#include "protocol/framing/message_preview.hpp"

#include "protocol/base/characters.hpp"
#include "protocol/base/report.hpp"
#include "protocol/framing/partial_text.hpp"
#include "protocol/wire/dialect_rules.hpp"

namespace ima2ui::detail {
namespace {

/// The quote of the string that a text of JSON ends in, or npos.
std::size_t unclosed_quote(std::string_view text) {
    std::size_t opening = npos;
    for (std::size_t at = text.find('"'); at != npos; at = text.find('"', at + 1)) {
        const std::size_t backslashes = at - (text.substr(0, at).find_last_not_of('\\') + 1);
        if (backslashes % 2 == 0) opening = opening == npos ? at : npos;
    }
    return opening;
}

/// As far as its escapes are whole and valid.
std::string unescaped_start(std::string_view text) {
    std::string result;
    for (std::size_t length = 1; length > 0; text.remove_prefix(length)) {
        const std::string_view plain = text.substr(0, text.find('\\'));
        result += plain;
        text.remove_prefix(plain.size());
        length = append_escape(result, text).value_or(0);
    }
    return result;
}

/// Calls `take` with each start of a value that ends in a string which may be shown early.
void for_each_showable_start(const Value& value, const Pace& pace, const std::function<void(Value)>& take) {
    Value start;
    for (const Value& item : value.items()) {
        for_each_showable_start(item, pace, [&](Value last) {
            Value longer = start;
            longer.push(std::move(last));
            take(std::move(longer));
        });
        start.push(item);
    }
    for (const Value::Member member : value.members()) {
        const auto take_with = [&](Value last) {
            Value longer = start;
            longer.set(member.key, std::move(last));
            take(std::move(longer));
        };
        if (member.value.size() > 0) for_each_showable_start(member.value, pace, take_with);
        if (pace.is_progressive(member.key.string()) && !showable_part(member.value.string()).empty())
            take_with(member.value);
        start.set(member.key, member.value);
    }
}

}  // namespace

Value MessagePreview::read_start(std::string_view text) {
    for (bool is_cut_at_fault = false;; is_cut_at_fault = true) {
        const std::size_t quote = unclosed_quote(text);
        // More digits or letters may follow.
        const std::string_view before = text.substr(0, quote != npos ? quote : text.find_last_of("\"{}[],: \t\n") + 1);
        if (Result<Value> whole = reader_.read(before)) return std::move(*whole);
        const bool has_fault = reader_.error_offset() < before.size();
        if (!has_fault || is_cut_at_fault) {
            return reader_.take_start([&](std::string_view key) {
                if (has_fault || quote == npos || !pace_.is_progressive(key)) return Value();
                const std::string written = unescaped_start(text.substr(quote + 1));
                const std::string_view shown = showable_part(written);
                return shown.empty() ? Value() : Value(shown);
            });
        }
        text = text.substr(0, reader_.error_offset());
    }
}

Value MessagePreview::body_to_show(const Value& envelope, Payload payload) {
    const std::string_view kind = payload == Payload::data ? "updateDataModel" : "updateComponents";
    const std::string_view payload_key = payload == Payload::data ? "value" : "components";
    Value body;
    for (const auto& [key, member] : envelope[kind].members()) {
        if (!body[payload_key].is_defined()) body.set(key, member);
    }
    if (!body[payload_key].is_defined()) return {};
    if (payload_ != Payload::undecided) return payload_ == payload ? body : Value();

    const Value keys = envelope.keys();
    const Surface* surface = sink_.find(body["surfaceId"].string());
    const bool has_path = payload == Payload::data && body["path"].is_string();
    const bool is_as_expected = keys[0] == "version" && keys[1] == kind &&
                                envelope["version"] == name_of(setup_.dialect) && body.size() == (has_path ? 3U : 2U);
    payload_ = Payload::none;
    if (surface == nullptr || !is_as_expected) return {};
    // A path may yet follow the value, and only an empty model is easily put back.
    if (payload == Payload::data && !has_path && surface->data_model != Value::object()) return {};
    if (payload == Payload::components && !body[payload_key].is_array()) return {};
    payload_ = payload;
    data_path_ = body["path"];
    changes_.emplace(sink_, pace_, setup_.dialect, body["surfaceId"]);
    return body;
}

bool MessagePreview::is_in_components(const OpenMessage& message) {
    if (message.kind != "updateComponents" || message.component.empty()) return false;
    if (payload_ == Payload::undecided) {
        head_bytes_ = message.head.size();
        if (!body_to_show(read_start(message.head), Payload::components).is_defined()) payload_ = Payload::none;
    }
    return payload_ == Payload::components && message.head.size() == head_bytes_;
}

void MessagePreview::add_component(const OpenMessage& message) {
    shown_bytes_ = 0;
    if (!is_in_components(message)) return;
    const std::size_t line = message.component_line;
    const Result<Value> component = reader_.read(message.component);
    if (!component) {
        // The scanner reports the fault when the message ends.
        show(message);
        payload_ = Payload::none;
        return;
    }
    show_component(*component, line);
    const Value& id = (*component)["id"];
    if (!id.is_string() || ids_.emplace(id.string()).second)
        return changes_->add({Change::Kind::component, *component, line, false, component_count_++});
    changes_->flush(Flush::last);
    const std::string problem =
        "The id " + quote(id.string()) + " is used twice in this message. Give each component its own.";
    sink_.reject(RejectionCause::invalid, {{.code = Code::integrity_error, .message = problem, .line = line}});
}

void MessagePreview::pause(const OpenMessage& message) {
    const std::size_t bytes = (message.kind == "updateDataModel" ? message.text : message.component).size();
    if (has_grown_enough(bytes, shown_bytes_)) {
        shown_bytes_ = bytes;
        show(message);
    }
    if (changes_) changes_->flush(Flush::so_far);
}

void MessagePreview::salvage(const OpenMessage& message) {
    show(message);
    reset();
}

void MessagePreview::show(const OpenMessage& message) {
    if (message.kind == "updateDataModel" && payload_ != Payload::none)
        show_data(body_to_show(read_start(message.text), Payload::data)["value"], message.line);
    if (!rules_of(setup_.dialect).mixes_catalogs && is_in_components(message))
        show_component(read_start(message.component), message.component_line);
}

void MessagePreview::show_component(const Value& component, std::size_t line) {
    // From the candidate on, a `catalogId` may still come, and change what an open component is.
    if (rules_of(setup_.dialect).mixes_catalogs) return;
    for_each_showable_start(component, pace_, [&](Value start) {
        if (start["id"].is_string() && !ids_.contains(start["id"].text()))
            changes_->add({Change::Kind::component, std::move(start), line, true});
    });
}

void MessagePreview::show_data(const Value& data, std::size_t line) {
    if (!data.is_defined() || data == shown_data_) return;
    shown_data_ = data;
    changes_->add({Change::Kind::data, data, line, true, data_path_});
}

bool MessagePreview::finish(const Value& envelope, std::size_t line) {
    const Value& data_body = envelope["updateDataModel"];
    if (const Value shown = body_to_show(envelope, Payload::data);
        shown.is_defined() && (envelope.size() != 2 || data_body.size() != shown.size())) {
        // The message went on after its value: with a fault, or with a path, so that the data was in the wrong place.
        if (data_body["path"] == data_path_) show_data(shown["value"], line);
        if (data_body["path"] != data_path_ && shown_data_.is_defined()) show_data(Value::object(), line);
    }
    const Value& body = envelope["updateComponents"];
    const bool is_handed_on = component_count_ > 0 && envelope.size() == 2 && body.size() == 2 &&
                              body["components"].size() == component_count_;
    reset();
    return is_handed_on;
}

void MessagePreview::reset() {
    if (changes_) changes_->flush(Flush::last);
    changes_.reset();
    payload_ = Payload::undecided;
    ids_ = decltype(ids_)();
    data_path_ = shown_data_ = Value();
    component_count_ = shown_bytes_ = 0;
}

}  // namespace ima2ui::detail
