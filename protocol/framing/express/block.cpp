#include "protocol/framing/express/block.hpp"

#include "protocol/base/report.hpp"
#include "protocol/framing/express/splitter.hpp"
#include "protocol/framing/express/surface_writer.hpp"
#include "protocol/framing/partial_text.hpp"

namespace ima2ui::detail {
namespace express {
namespace {

constexpr std::string_view default_surface = "default_surface";

/// The string that a command has as its first argument, or as `surfaceId`.
Value surface_named_by(const Node& call) {
    for (const Node& part : call.parts) {
        const bool names_it = part.key.is_defined() ? part.key == "surfaceId" : &part == call.parts.data();
        if (names_it && part.kind == Node::Kind::literal && part.value.is_string()) return part.value;
    }
    return {};
}

class ExpressBlock final : public BlockReader {
public:
    ExpressBlock(const ReplySetup& setup, ReplySink& sink, const Pace& pace, std::size_t line)
        : setup_(setup), sink_(sink), pace_(pace), splitter_(line), first_line_(line) {}

    void read(std::string_view& input) override {
        for (Splitter::Stop stop{}; !input.empty() && stop != Splitter::Stop::markup && !is_overlong_;) {
            // The limit is met at the same byte however the input is cut.
            std::string_view allowed = input.substr(0, setup_.limits.message_bytes - splitter_.text().size());
            const std::size_t size = allowed.size();
            stop = splitter_.read(allowed);
            input.remove_prefix(size - allowed.size());
            bytes_read_ += size - allowed.size();
            if (stop == Splitter::Stop::end_of_statement) run_statements();
            if (splitter_.text().size() >= setup_.limits.message_bytes) refuse_overlong();
        }
        if (is_overlong_) input.remove_prefix(std::min(input.find('<'), input.size()));
    }

    void read_stray(char c) override {
        if (!is_overlong_) splitter_.add_stray(c);
    }

    bool is_within_statement() const override { return splitter_.is_within_statement(); }

    void skip_to(std::size_t line) override {
        if (!splitter_.text().empty()) run_statements();
        if (writer_) writer_->flush(Flush::so_far);
        splitter_ = Splitter(line);
    }

    void pause() override {
        // Each preview is a message to check and apply. Early in a block every token shows, and far into one every
        // few words do.
        const std::size_t gap = std::min<std::size_t>(bytes_read_ / 256, 128);
        if (splitter_.text().size() >= previewed_bytes_ + gap &&
            has_grown_enough(splitter_.text().size(), previewed_bytes_)) {
            previewed_bytes_ = splitter_.text().size();
            preview();
        }
        if (writer_) writer_->flush(Flush::so_far);
    }

    void finish(Ending ending) override {
        if (ending == Ending::cut_off) {
            preview();
            if (writer_) writer_->flush(Flush::last);
            return;
        }
        run_statements();
        if (writer_) writer_->finish();
        if (has_acted_) return;
        sink_.reject(RejectionCause::unreadable,
                     {{.message = "This block does nothing. Assign components or data in it, or leave its tags out.",
                       .line = first_line_}});
    }

private:
    SurfaceWriter& writer() {
        if (!writer_) writer_.emplace(setup_, sink_, pace_, surface_id_, std::nullopt);
        return *writer_;
    }

    void preview() {
        if (!pace_.is_streaming()) return;
        const std::optional<Opening> opening = parse_opening(splitter_.text());
        if (!opening || opening->text.size() == previewed_text_) return;
        previewed_text_ = opening->text.size();
        writer().preview(*opening, splitter_.first_line());
    }

    void run_statements() {
        Problems faults;
        statements_.clear();
        parse(splitter_.text(), splitter_.first_line(), setup_.limits, statements_, faults);
        // Whatever chunks might have shown of a statement is shown, in case the statement fails. One that is no more
        // than its string has nothing else to fail on.
        if (!faults.empty() || statements_.size() != 1 || statements_[0].expression.parts.size() > 1) preview();
        auto fault = faults.begin();
        for (Statement& statement : statements_) {
            for (; fault != faults.end() && fault->line <= statement.line; ++fault) reject_syntax(*fault);
            run(std::move(statement));
        }
        for (; fault != faults.end(); ++fault) reject_syntax(*fault);
        splitter_.clear();
        previewed_bytes_ = previewed_text_ = 0;
    }

    void run(Statement statement) {
        const Node& call = statement.expression;
        const std::size_t line = statement.line;
        if (statement.target.kind == Node::Kind::skip && call.value == "surface") {
            end_surface();
            surface_id_ = surface_named_by(call).is_defined() ? surface_named_by(call) : default_surface;
            has_acted_ = has_acted_ || call.parts.size() > 1;
            writer_.emplace(setup_, sink_, pace_, surface_id_, std::move(statement));
            return;
        }
        has_acted_ = true;
        if (statement.target.kind != Node::Kind::skip) return writer().assign(std::move(statement));
        if (call.value == "deleteSurface") return delete_surface(call, line);
        const Value body = writer().renderer_call(statement, ++call_count_);
        if (body.is_defined()) send(writer().dialect(), "callRendererFunction", body, line);
    }

    void delete_surface(const Node& call, std::size_t line) {
        const Value id = call.parts.size() == 1 ? surface_named_by(call) : Value();
        if (!id.is_defined()) {
            return writer().reject(
                RejectionCause::invalid,
                {.message = R"(Name the surface with a string, as in deleteSurface("main").)", .line = line});
        }
        if (id == surface_id_) end_surface();
        const Surface* surface = setup_.is_version_free ? sink_.find(id.string()) : nullptr;
        send(surface != nullptr ? surface->dialect : setup_.dialect, "deleteSurface",
             Value::object({{"surfaceId", id}}), line);
    }

    void send(Dialect dialect, std::string_view kind, const Value& body, std::size_t line) {
        if (writer_) writer_->flush(Flush::last);
        sink_.offer_or_reject(Value::object({{"version", name_of(dialect)}, {kind, body}}), line);
    }

    void end_surface() {
        if (writer_) writer_->finish();
        writer_.reset();
    }

    void reject_syntax(const Diagnostic& fault) {
        has_acted_ = true;
        writer().reject(RejectionCause::unreadable, fault);
    }

    void refuse_overlong() {
        preview();
        const Error error = limit_error("This statement is too long", "message_bytes", setup_.limits.message_bytes);
        reject_syntax({.code = error.code, .message = error.message, .line = splitter_.first_line()});
        splitter_.clear();
        is_overlong_ = true;
    }

    const ReplySetup& setup_;
    ReplySink& sink_;
    const Pace& pace_;
    Splitter splitter_;
    std::vector<Statement> statements_;
    Value surface_id_ = default_surface;
    std::optional<SurfaceWriter> writer_;
    std::size_t first_line_;
    std::size_t call_count_ = 0;
    std::size_t bytes_read_ = 0;
    /// How long the open statement and its string were when they were last shown.
    std::size_t previewed_bytes_ = 0;
    std::size_t previewed_text_ = 0;
    bool has_acted_ = false;
    bool is_overlong_ = false;
};

}  // namespace
}  // namespace express

std::unique_ptr<BlockReader> read_express_block(const ReplySetup& setup, ReplySink& sink, const Pace& pace,
                                                std::size_t line) {
    return std::make_unique<express::ExpressBlock>(setup, sink, pace, line);
}

}  // namespace ima2ui::detail
