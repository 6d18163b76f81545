#include "src/agent/json/block.hpp"

#include <algorithm>
#include <memory_resource>
#include <unordered_set>

#include "protocol/report.hpp"
#include "protocol/spelling.hpp"
#include "src/agent/changes.hpp"
#include "src/agent/characters.hpp"
#include "src/agent/json/parser.hpp"

namespace ima2ui::agent {
namespace {

// The depths in {"updateComponents": {"components": [{…}]}} and {"updateDataModel": {"value": {…}}}.
constexpr std::size_t envelope_depth = 0;
constexpr std::size_t body_depth = 1;
constexpr std::size_t payload_depth = 2;
constexpr std::size_t component_depth = 3;

/// Hands on each message as it closes. While streaming it also hands on the components of an open `updateComponents`
/// and the data of an open `updateDataModel`, once the version and the surface are known.
class JsonBlock final : public BlockReader, JsonParser::Listener {
public:
    JsonBlock(const Setup& setup, Sink& sink, const Pace& pace, std::size_t line)
        : setup_(setup), sink_(sink), pace_(pace), parser_(*this, setup.limits, line), first_line_(line) {}

    void read(std::string_view& input) override {
        parser_.read(input);
        report_fault();
        if (parser_.fault()) input.remove_prefix(std::min(input.find('<'), input.size()));
    }

    void read_stray(char c) override {
        parser_.fail_at(c);
        report_fault();
    }

    void pause() override {
        if (parser_.fault()) return;
        if (has_grown_enough(item_bytes(), previewed_bytes_)) {
            previewed_bytes_ = item_bytes();
            if (may_preview()) preview(shown_string());
        }
        if (changes_) changes_->flush(false);
    }

    void finish(bool is_cut_off) override {
        if (!is_cut_off) parser_.finish();
        report_fault();
        if (parser_.fault()) return;
        if (is_cut_off) return salvage();
        if (!has_had_message_) {
            sink_.reject(
                Rejection::Cause::unreadable,
                {{.message = "This block has no messages. Fill it, or leave its tags out.", .line = first_line_}});
        }
    }

private:
    enum class Stream : std::uint8_t { undecided, none, components, data };

    void on_value(const Value& value, std::size_t line) override {
        const std::size_t depth = parser_.depth();
        if (depth == envelope_depth) return end_message(value, line);
        if (!pace_.is_streaming || depth <= body_depth || !is_in_payload()) return;
        if (stream_ == Stream::components && depth == component_depth) {
            add_component(value, line);
        } else if (stream_ == Stream::data && depth == payload_depth) {
            data_ = value;
        } else if (stream_ == Stream::components && may_preview() && value.is_string() && is_progressive()) {
            // Whatever chunks might have shown of a component is shown, in case the component fails.
            if (!showable_part(value.string()).empty()) preview(value);
        }
    }

    bool is_name() const override {
        const std::size_t depth = parser_.depth();
        if (depth > body_depth && (parser_.key(body_depth) == "value" || parser_.key(body_depth) == "dataModel"))
            return false;
        constexpr std::array<std::string_view, 15> names{"version", "surfaceId",   "catalogId", "id",      "component",
                                                         "child",   "children",    "trigger",   "content", "path",
                                                         "@path",   "componentId", "call",      "@call",   "@child"};
        const bool is_item = depth > 1 && parser_.contents(depth - 1).is_array();
        return std::ranges::count(names, parser_.key(depth - (is_item ? 2 : 1))) > 0;
    }

    /// Whether the components or the data of a message are being read, and can be handed on.
    bool is_in_payload() {
        if (parser_.depth() <= body_depth) return false;
        const std::string_view key = parser_.key(body_depth);
        if (stream_ == Stream::undecided && (key == "components" || key == "value")) stream_ = choose_stream(key);
        if (stream_ == Stream::data) return key == "value";
        return stream_ == Stream::components && key == "components" && parser_.depth() > payload_depth &&
               parser_.contents(payload_depth).is_array();
    }

    Stream choose_stream(std::string_view key) {
        const Value& envelope = parser_.contents(envelope_depth);
        head_ = parser_.contents(body_depth);
        const Surface* surface = sink_.find(head_["surfaceId"].string());
        const bool has_path = head_["path"].is_string();
        const std::string_view kind = key == "value" ? "updateDataModel" : "updateComponents";
        if (pace_.keeps_json_whole || surface == nullptr || parser_.key(envelope_depth) != kind ||
            envelope.size() != 1 || envelope["version"] != name_of(setup_.dialect) ||
            head_.size() != (has_path && key == "value" ? 2U : 1U)) {
            return Stream::none;
        }
        // A path may yet follow the value, and only an empty model is easily put back.
        if (key == "value" && !has_path && surface->data_model != Value::object()) return Stream::none;
        changes_.emplace(sink_, pace_, setup_.dialect, head_["surfaceId"]);
        return key == "value" ? Stream::data : Stream::components;
    }

    /// From the candidate on, a `catalogId` may still come, and change what an open component is.
    bool may_preview() const { return stream_ != Stream::components || !detail::is_v1(setup_.dialect); }

    bool is_progressive() const { return pace_.is_progressive(parser_.key(parser_.depth() - 1)); }

    Value shown_string() const {
        if (parser_.open_string().empty() || !is_progressive()) return {};
        const std::string_view text = showable_part(parser_.open_string());
        return text.empty() ? Value() : Value(text);
    }

    std::size_t item_bytes() const { return parser_.message_bytes() - std::min(item_start_, parser_.message_bytes()); }

    /// Shows the open component or data, with `text` as the string that is being read.
    void preview(const Value& text) {
        if (!pace_.is_streaming || !is_in_payload()) return;
        const std::size_t line = parser_.line_of(parser_.depth() - 1);
        if (stream_ == Stream::data) {
            show_data(parser_.healed(payload_depth, text), line);
        } else if (text.is_defined() && may_preview() && parser_.depth() > component_depth) {
            Value component = parser_.healed(component_depth, text);
            if (component["id"].is_string() && !ids_.contains(component["id"].text()))
                changes_->add({Change::Kind::component, std::move(component), line, true});
        }
    }

    void show_data(const Value& data, std::size_t line) {
        if (!data.is_defined() || data == shown_data_) return;
        shown_data_ = data;
        changes_->add({Change::Kind::data, data, line, true, head_["path"]});
    }

    void add_component(const Value& component, std::size_t line) {
        item_start_ = parser_.message_bytes();
        previewed_bytes_ = 0;
        const Value& id = component["id"];
        if (id.is_string() && !ids_.emplace(id.string()).second) {
            changes_->flush(true);
            return sink_.reject(Rejection::Cause::invalid,
                                {{.code = Code::integrity_error,
                                  .message = "The id " + detail::quote(id.string()) +
                                             " is used twice in this message. Give each component its own.",
                                  .line = line}});
        }

        changes_->add({Change::Kind::component, component, line, false, component_count_++});
    }

    void end_message(const Value& message, std::size_t line) {
        const Value& body = message[stream_ == Stream::data ? "updateDataModel" : "updateComponents"];
        const bool is_as_begun = message.size() == 2 && body.size() == head_.size() + 1;
        if (stream_ == Stream::data && !is_as_begun) settle_data(body, line);
        if (changes_) changes_->flush(true);
        if (component_count_ == 0 || !is_as_begun) sink_.offer_or_reject(message, line);
        has_had_message_ = true;
        changes_.reset();
        stream_ = Stream::undecided;
        ids_ = decltype(ids_)(&memory_);
        head_ = data_ = shown_data_ = Value();
        component_count_ = item_start_ = previewed_bytes_ = 0;
    }

    /// The message went on after its value: with a path, so that the data was shown in the wrong place, or with a
    /// fault.
    void settle_data(const Value& body, std::size_t line) {
        if (body["path"] == head_["path"]) return show_data(data_, line);
        if (shown_data_.is_defined()) show_data(Value::object(), line);
    }

    /// Hands on all that any chunking could have shown of a message that will never be whole.
    void salvage() {
        preview(shown_string());
        if (!changes_) return;
        if (stream_ == Stream::data) show_data(data_, parser_.line_of(envelope_depth));
        changes_->flush(true);
    }

    void report_fault() {
        if (!parser_.fault() || std::exchange(has_reported_, true)) return;
        salvage();
        sink_.reject(Rejection::Cause::unreadable, {*parser_.fault()});
    }

    const Setup& setup_;
    Sink& sink_;
    const Pace& pace_;
    JsonParser parser_;
    std::size_t first_line_;
    bool has_had_message_ = false;
    bool has_reported_ = false;

    // Of the open message:
    Stream stream_ = Stream::undecided;
    std::optional<Changes> changes_;
    /// The members of its body that came before the payload.
    Value head_;
    std::pmr::unsynchronized_pool_resource memory_;
    std::pmr::unordered_set<std::string> ids_{&memory_};
    Value data_;
    Value shown_data_;
    std::size_t component_count_ = 0;
    std::size_t item_start_ = 0;
    std::size_t previewed_bytes_ = 0;
};

}  // namespace

std::unique_ptr<BlockReader> read_json_block(const Setup& setup, Sink& sink, const Pace& pace, std::size_t line) {
    return std::make_unique<JsonBlock>(setup, sink, pace, line);
}

}  // namespace ima2ui::agent
