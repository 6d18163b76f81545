#include "src/app/reply_reader.hpp"

#include <algorithm>
#include <map>

#include "protocol/characters.hpp"
#include "src/agent/response_reader.hpp"
#include "src/app/notation.hpp"

namespace ima2ui::app {
namespace {

using detail::StreamItem;

/// Enough of a line to tell whether it begins JSON or an event.
constexpr std::size_t telling_length = 256;
/// Statements that could be of either notation for this long are taken for Express.
constexpr std::size_t most_waiting_lines = 100'000;

std::string_view content_of(std::string_view line) {
    return detail::trimmed(line.substr(line.starts_with(detail::byte_order_mark) ? detail::byte_order_mark.size() : 0));
}

bool begins_json(std::string_view line) {
    while (!line.empty() && (line[0] == '[' || line[0] == '\x1E' || detail::is_space(line[0]))) {
        line.remove_prefix(1);
        if (line.empty()) return true;
    }
    return line.starts_with('{') && (line.size() == 1 || detail::trimmed(line.substr(1)).starts_with('"'));
}

bool begins_container(std::string_view line) {
    constexpr std::array<std::string_view, 4> starts{"data:", "event:", "\xFF\xFE", "\xFE\xFF"};
    return std::ranges::any_of(starts, [&](std::string_view start) { return line.starts_with(start); });
}

/// A blank line, a comment or a fence.
bool is_aside(std::string_view line) {
    constexpr std::array<std::string_view, 5> starts{"#", "//", "--", "/*", "```"};
    return line.empty() || std::ranges::any_of(starts, [&](std::string_view start) { return line.starts_with(start); });
}

/// After prose, only what no other language would write.
bool begins_express(std::string_view line, bool follows_prose) {
    const bool is_unmistakable = line.starts_with("root") || line.starts_with("surface(") || line.starts_with("$/");
    return (is_unmistakable || !follows_prose) && agent::begins_express(line);
}

}  // namespace

/// The agent SDK reads the blocks. The text between them goes to a StreamReader, for the steps and the bare messages
/// that it may hold.
class ReplyReader::Reply final : agent::Sink {
public:
    Reply(const Options& options, agent::Format format, detail::ItemSink sink, std::size_t first_line, bool is_tagged)
        : sink_(std::move(sink)),
          setup_{.dialect = Dialect::v1_0_candidate,
                 .catalogs = options.catalogs(format),
                 .is_version_free = true,
                 .has_statements = format == agent::Format::openui,
                 .limits = options.limits},
          reader_(setup_, *this, {.is_streaming = options.splits_surfaces, .keeps_json_whole = true}, is_tagged),
          between_(options.limits, [this](StreamItem item) { pass_on(std::move(item), run_line_ - 1); }),
          line_offset_(first_line - 1) {
        // The candidate reads the spellings of both its neighbours.
        const auto& ids = setup_.catalogs[0].ids();
        if (std::ranges::all_of(ids, [](const auto& id) { return id.last_dialect < Dialect::v1_0_candidate; }))
            setup_.dialect = Dialect::v0_9;
    }

    void read_line(std::string_view line) {
        ++line_;

        if (json_fault_line_ > 0) after_fault_ += line;
        reader_.feed(line);
    }

    void finish() {
        reader_.finish();
        end_run();
    }

private:
    void text(std::string_view text) override {
        if (run_line_ == 0) run_line_ = line_;
        between_.feed(text);
    }

    agent::Problems offer(std::span<const Value> messages, std::size_t line) override {
        end_run();
        for (const Value& message : messages) {
            note_surface(message);
            pass_on({detail::Envelope{message}, line}, 0);
        }
        return {};
    }

    void reject(agent::Rejection::Cause /*cause*/, agent::Problems problems) override {
        end_run();
        for (Diagnostic& problem : problems) {
            if (problem.code == Code::invalid_json) json_fault_line_ = line_;
            const std::size_t line = problem.line;
            pass_on({std::move(problem), line}, 0);
        }
    }

    /// One broken message does not cost those on the lines after it.
    void end_block() override {
        end_run();

        if (json_fault_line_ == 0) return;
        detail::StreamReader rest(setup_.limits, [&](StreamItem item) {
            const auto* envelope = std::get_if<detail::Envelope>(&item.what);
            if (envelope != nullptr && envelope->value["version"].is_defined())
                pass_on(std::move(item), json_fault_line_);
        });
        rest.feed(std::exchange(after_fault_, {}));
        rest.finish();
        json_fault_line_ = 0;
    }

    const Surface* find(std::string_view surface_id) const override {
        const auto found = surfaces_.find(surface_id);
        return found != surfaces_.end() ? &found->second : nullptr;
    }

    void note_surface(const Value& message) {
        if (const Value& id = message["deleteSurface"]["surfaceId"]; id.is_string()) surfaces_.erase(id.text());
        const Value& body = message["createSurface"];
        if (!body.is_object()) return;
        Surface& surface = surfaces_[body["surfaceId"].text()];
        surface.catalog_id = body["catalogId"].text();
        surface.dialect = dialect_named(message["version"].string()).value_or(setup_.dialect);
    }

    void end_run() {
        if (run_line_ > 0) between_.finish();
        run_line_ = 0;
    }

    void pass_on(StreamItem item, std::size_t lines_before) {
        item.line += line_offset_ + lines_before;
        if (auto* problem = std::get_if<Diagnostic>(&item.what)) problem->line = item.line;
        sink_(std::move(item));
    }

    detail::ItemSink sink_;
    agent::Setup setup_;
    agent::ResponseReader reader_;
    detail::StreamReader between_;
    /// Only their catalogs and dialects.
    std::map<std::string, Surface, std::less<>> surfaces_;
    /// Lines count from the one that the first block starts on. 0 stands for none.
    std::size_t line_offset_;
    std::size_t line_ = 0;
    std::size_t run_line_ = 0;
    std::size_t json_fault_line_ = 0;
    std::string after_fault_;
};

ReplyReader::ReplyReader(Options options, detail::ItemSink sink)
    : options_(std::move(options)), sink_(std::move(sink)), plain_(options_.limits, sink_) {}

ReplyReader::~ReplyReader() = default;

void ReplyReader::feed(std::string_view bytes) {
    bytes = reasoning_.filter(line_ends_.filter(bytes));
    while (!bytes.empty() && !is_plain_) {
        const std::size_t size_before = line_.size();
        const std::string_view part = bytes.substr(0, std::min(bytes.find('\n'), bytes.size() - 1) + 1);
        bytes.remove_prefix(part.size());
        line_ += part;
        if (!reply_ && waiting_.empty() && size_before < telling_length) {
            const std::string_view start = content_of(line_);
            const bool is_told = part.back() == '\n' || start.find('"') != std::string_view::npos;
            is_plain_ = (is_told && begins_json(start)) || begins_container(start);
        }
        is_plain_ = is_plain_ || (!reply_ && waiting_.empty() && line_.size() > options_.limits.message_bytes);
        if (is_plain_) {
            plain_.feed(std::exchange(line_, {}));
        } else if (part.back() == '\n' || line_.size() > options_.limits.message_bytes) {
            read_line();
        }
    }
    if (is_plain_) plain_.feed(bytes);
}

std::optional<agent::Format> ReplyReader::notation_of(std::string_view line) {
    if (express_catalogs_.empty()) {
        express_catalogs_ = options_.catalogs(agent::Format::express);
        openui_catalogs_ = options_.catalogs(agent::Format::openui);
    }
    return app::notation_of(line, express_catalogs_, openui_catalogs_);
}

void ReplyReader::begin_reply(agent::Format format, bool is_tagged) {
    plain_.finish();
    reply_ = std::make_unique<Reply>(options_, format, sink_, line_number_ - waiting_.size(), is_tagged);
    for (const std::string& line : std::exchange(waiting_, {})) reply_->read_line(line);
}

void ReplyReader::read_line() {
    const std::string_view content = content_of(line_);
    bool waits = !waiting_.empty();
    if (!reply_) {
        const bool has_tag =
            content.find("<a2ui>") != std::string_view::npos || content.find("<a2ui-json>") != std::string_view::npos;
        const bool is_statement = agent::begins_statement(content);
        waits = waits || begins_express(content, has_had_text_) || (is_statement && content.starts_with("root"));
        const bool may_tell = waits || is_statement || content.starts_with("```") || content.starts_with("<openui>");
        const std::optional<agent::Format> format = may_tell ? notation_of(content) : std::nullopt;
        if (format == agent::Format::openui || (format && waits)) {
            begin_reply(*format, false);
        } else if (has_tag || waiting_.size() == most_waiting_lines) {
            begin_reply(agent::Format::express, !waits);
        }
    }
    if (reply_) {
        reply_->read_line(line_);
    } else if (waits) {
        waiting_.push_back(line_);
    } else {
        plain_.feed(line_);
    }
    has_had_text_ = has_had_text_ || !is_aside(content);
    ++line_number_;
    line_.clear();
}

void ReplyReader::finish() {
    line_ += reasoning_.filter({}, true);
    if (!line_.empty()) read_line();
    if (!waiting_.empty()) begin_reply(agent::Format::express, false);
    reply_ ? reply_->finish() : plain_.finish();
}

}  // namespace ima2ui::app
