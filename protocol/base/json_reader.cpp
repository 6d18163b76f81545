#include "protocol/base/json_reader.hpp"

#include <ima2ui/limits.hpp>

#include <nlohmann/json.hpp>

#include "protocol/base/coercion.hpp"
#include "protocol/base/pointer.hpp"
#include "protocol/base/report.hpp"
#include "protocol/base/unicode.hpp"

namespace ima2ui::detail {
namespace {

/// The library's sentence, without its own prefix and without the input that it quotes, which may be megabytes.
std::string cause_of(std::string_view what) {
    if (const auto dash = what.find(" - "); dash != std::string_view::npos) {
        what.remove_prefix(dash + 3);
    } else if (const auto bracket = what.find("] "); bracket != std::string_view::npos) {
        what.remove_prefix(bracket + 2);
    }
    std::string cause = abridged(what.substr(0, what.find("; last read")), 160);
    // After a value the library asks only for the bracket, though it is a comma that is usually missing.
    if (cause.ends_with("expected '}'") || cause.ends_with("expected ']'")) cause.insert(cause.size() - 3, "',' or ");
    return cause;
}

/// JavaScript writes half of a surrogate pair where it has cut a string within an emoji. JSON's grammar allows that and
/// the library does not. Each becomes U+FFFD, and no offset changes.
std::string without_lone_surrogates(std::string_view text) {
    const auto unit_at = [&](std::size_t at) { return escaped_unit(text.substr(at)).value_or(0); };
    std::string mended(text);
    for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 2)) {
        if (is_high_surrogate(unit_at(at)) && is_low_surrogate(unit_at(at + escaped_unit_size))) {
            at += escaped_unit_size;
        } else if (is_surrogate(unit_at(at))) {
            mended.replace(at, escaped_unit_size, "\\ufffd");
        }
    }
    return mended;
}

}  // namespace

/// nlohmann's SAX interface. Finished values wait on one stack until their container closes.
class JsonReader::Events {
public:
    explicit Events(JsonReader& reader) : reader_(reader) {}

    Error error;

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(double value, const std::string& text) {
        // An integer past 64 bits comes here too.
        if (is_rounded_integer(text, value)) reader_.rounded_integer_ = abridged(text);
        return add(value);
    }
    bool string(const std::string& text) { return add(text); }
    bool key(const std::string& text) { return add(text); }
    static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(true); }
    bool start_array(std::size_t /*size*/) { return open(false); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool parse_error(std::size_t offset, const std::string& /*token*/, const nlohmann::json::exception& problem) {
        reader_.error_offset_ = offset > 0 ? offset - 1 : 0;
        reader_.error_path_ = current_path();
        error = {Code::invalid_json, "This is not valid JSON: " + cause_of(problem.what()) + "."};
        return false;
    }

private:
    template <typename From>
    bool add(From&& value) {
        reader_.values_.emplace_back(std::forward<From>(value));
        return true;
    }

    bool open(bool is_object) {
        if (reader_.open_.size() >= reader_.max_depth_) {
            error = limit_error("This JSON nests too deeply", "json_depth", reader_.max_depth_);
            return false;
        }
        reader_.open_.push_back({reader_.values_.size(), is_object});
        return true;
    }

    bool close() {
        const Open container = reader_.open_.back();
        reader_.open_.pop_back();
        const auto contents = std::span(reader_.values_).subspan(container.first);
        Value value = container.is_object ? Value::object_from(contents) : Value::array_from(contents);
        reader_.values_.resize(container.first);
        return add(std::move(value));
    }

    std::string current_path() const {
        std::string path;
        for (std::size_t i = 0; i < reader_.open_.size(); ++i) {
            const std::size_t end = i + 1 < reader_.open_.size() ? reader_.open_[i + 1].first : reader_.values_.size();
            const std::size_t count = end - reader_.open_[i].first;
            if (!reader_.open_[i].is_object) {
                append_segment(path, std::to_string(count));
            } else if (count % 2 == 1) {
                append_segment(path, reader_.values_[end - 1].string());
            }
        }
        return path;
    }

    JsonReader& reader_;
};

Result<Value> JsonReader::read(std::string_view text) {
    for (std::string mended;; text = mended) {
        values_.clear();
        open_.clear();
        error_offset_ = 0;
        error_path_.clear();
        rounded_integer_.reset();
        Events events(*this);
        if (nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &events))
            return std::move(values_.back());
        if (!mended.empty() || events.error.message.find("surrogate") == std::string::npos) return events.error;
        mended = without_lone_surrogates(text);
    }
}

Value JsonReader::take_start(const std::function<Value(std::string_view key)>& value_for) {
    Value last;
    for (const std::size_t depth = open_.size(); !open_.empty(); open_.pop_back()) {
        const Open container = open_.back();
        const bool ends_in_key = container.is_object && (values_.size() - container.first) % 2 == 1;
        if (ends_in_key && open_.size() == depth) last = value_for(values_.back().string());
        if (ends_in_key && !last.is_defined()) values_.pop_back();
        if (last.is_defined()) values_.push_back(std::move(last));
        const auto contents = std::span(values_).subspan(container.first);
        last = container.is_object ? Value::object_from(contents) : Value::array_from(contents);
        values_.resize(container.first);
    }
    return last;
}

Result<Value> parse_exact_json(std::string_view text) {
    JsonReader reader(Limits{}.json_depth);
    Result<Value> value = reader.read(text);
    if (const auto& digits = reader.rounded_integer()) return Error{Code::data_error, rounded_integer_message(*digits)};
    return value;
}

}  // namespace ima2ui::detail

ima2ui::Result<ima2ui::Value> ima2ui::parse_json(std::string_view text) {
    return detail::JsonReader(Limits{}.json_depth).read(text);
}
