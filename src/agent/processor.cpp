#include <algorithm>
#include <set>

#include "protocol/definition/spelling.hpp"
#include "protocol/framing/reply_splitter.hpp"
#include "src/agent/checker.hpp"
#include "src/agent/examples.hpp"
#include "src/agent/prompt.hpp"

namespace ima2ui::agent {
namespace {

/// The catalog that a surface with these components has most likely.
const CatalogDefinition& likely_catalog(const Setup& setup, const Value& components) {
    const auto fits = std::ranges::find_if(setup.catalogs, [&](const CatalogDefinition& catalog) {
        for (const Value& component : components.items()) {
            const Value& catalog_id = component[key_in(component, detail::CommonKey::catalog_id)];
            const bool names_own = setup.find_catalog(catalog_id.string()) != nullptr;
            if (!names_own && catalog.find_component(component["component"].string()) == nullptr) return false;
        }
        return true;
    });
    return fits != setup.catalogs.end() ? *fits : setup.catalogs[0];
}

/// Statements have no tags to leave out.
detail::ReplySplitter::Source source_for(const Setup& setup, bool is_wrapped) {
    using Source = detail::ReplySplitter::Source;
    return is_wrapped || setup.has_statements() ? Source::reply : Source::single_block;
}

}  // namespace

std::string Rejection::message() const {
    std::string text;
    for (const Diagnostic& issue : issues) {
        if (!text.empty()) text += '\n';
        if (issue.line > 0) text += "Line " + std::to_string(issue.line) + ": ";
        text += issue.message;
    }
    return text;
}

struct ResponseStream::Reading {
    Reading(std::shared_ptr<const Setup> agreed, const std::optional<RendererState>& state,
            const StreamOptions& options)
        : setup(std::move(agreed)),
          checker(*setup, state,
                  options.after_rejected_block == AfterRejectedBlock::stop ? Checker::Mode::stream_that_stops
                                                                           : Checker::Mode::stream_that_goes_on),
          splitter(*setup, checker, {detail::Pace::Unit::chunk, options.progressive_keys},
                   source_for(*setup, options.wrapped)) {}

    std::shared_ptr<const Setup> setup;
    Checker checker;
    detail::ReplySplitter splitter;
    bool is_closed = false;
};

ResponseStream::ResponseStream(std::unique_ptr<Reading> reading) : reading_(std::move(reading)) {}
ResponseStream::ResponseStream(ResponseStream&& other) noexcept = default;
ResponseStream& ResponseStream::operator=(ResponseStream&& other) noexcept = default;
ResponseStream::~ResponseStream() = default;

std::vector<Part> ResponseStream::feed(std::string_view chunk) {
    if (!reading_->is_closed) reading_->splitter.feed(chunk);
    return reading_->checker.take_parts();
}

std::vector<Part> ResponseStream::close(Ending ending) {
    if (!std::exchange(reading_->is_closed, true)) {
        reading_->splitter.finish();
        if (ending == Ending::complete) reading_->checker.release_calls();
    }
    return reading_->checker.take_parts();
}

const std::vector<Diagnostic>& ResponseStream::warnings() const { return reading_->checker.warnings(); }

bool ResponseStream::is_in_block() const { return !has_ended() && reading_->splitter.is_in_block(); }

bool ResponseStream::has_ended() const { return reading_->is_closed || reading_->checker.has_stopped(); }

Processor::Processor(std::shared_ptr<const Setup> setup, std::optional<RendererState> state)
    : setup_(std::move(setup)), state_(std::move(state)) {}

const std::string& Processor::prompt() const { return setup_->prompt; }

std::string Processor::prompt(const PromptOptions& options) const { return write_prompt(*setup_, options); }

Dialect Processor::dialect() const { return setup_->dialect; }

const std::vector<CatalogDefinition>& Processor::catalogs() const { return setup_->catalogs; }

RendererState Processor::create_state() const { return Checker::create_record(*setup_); }

Response Processor::parse(std::string_view response, const ParseOptions& options) const {
    const std::optional<RendererState>& state = options.state ? options.state : state_;
    Checker checker(*setup_, state, Checker::Mode::whole);
    detail::ReplySplitter splitter(*setup_, checker, {}, source_for(*setup_, options.wrapped));
    splitter.feed(response);
    splitter.finish();
    Response result{checker.take_parts(), {}, checker.warnings()};
    if (checker.has_stopped()) {
        result.rejection = std::get<Rejection>(std::move(result.parts.back()));
        result.parts.pop_back();
        std::ranges::stable_sort(result.rejection->issues, {}, &Diagnostic::line);
    } else if (Problems problems = checker.check_trees(); !problems.empty()) {
        result.rejection = Rejection{Rejection::Cause::invalid, std::move(problems)};
        std::erase_if(result.parts, [](const Part& part) { return !std::holds_alternative<Text>(part); });
    } else if (state) {
        checker.commit(*state, result.parts);
    }
    return result;
}

ResponseStream Processor::open_stream(const StreamOptions& options) const {
    return ResponseStream(
        std::make_unique<ResponseStream::Reading>(setup_, options.state ? options.state : state_, options));
}

std::optional<Rejection> Processor::validate_payload(const Value& messages) const {
    const Value& listed = messages["messages"].is_array() ? messages["messages"] : messages;
    const Value list = listed.is_array() ? listed : Value::array({listed});
    Checker checker(*setup_, std::nullopt, Checker::Mode::whole);
    // What the payload itself has created or deleted is no longer taken on trust.
    std::set<std::string> known;
    std::set<std::string> assumed;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const Value& message = list[i];
        for (const auto& [kind, body] : message.members()) {
            const std::string id = body["surfaceId"].text();
            if (kind == "createSurface") assumed.erase(id);
            if (!body["surfaceId"].is_string() || !known.insert(id).second || !kind.string().starts_with("update"))
                continue;
            const std::string& catalog_id = likely_catalog(*setup_, body["components"]).id(dialect());
            checker.offer_or_reject(
                Value::object({{"version", name_of(dialect())},
                               {"createSurface", Value::object({{"surfaceId", id}, {"catalogId", catalog_id}})}}),
                0);
            assumed.insert(id);
        }
        Problems problems = checker.offer({&message, 1}, 0);
        for (Diagnostic& problem : problems)
            problem.message = "Message " + std::to_string(i + 1) + ": " + problem.message;
        if (!problems.empty()) return Rejection{Rejection::Cause::invalid, std::move(problems)};
    }
    for (const std::string& id : assumed) checker.excuse_tree(id);
    Problems problems = checker.check_trees();
    if (list.size() == 0) problems.push_back({.message = "The payload is empty. Send at least one message."});
    if (problems.empty()) return std::nullopt;
    return Rejection{Rejection::Cause::invalid, std::move(problems)};
}

Result<Processor> Generator::create_processor(const Value& capabilities, std::optional<RendererState> state) const {
    Result<Setup> agreed = negotiate(options_, capabilities);
    if (!agreed) return agreed.error();
    const auto setup = std::make_shared<Setup>(std::move(*agreed));
    Result<std::vector<ShownExample>> examples =
        examples_for(*setup, Processor(setup, std::nullopt), options_.examples);
    if (!examples) return examples.error();
    setup->examples = std::move(*examples);
    setup->prompt = write_prompt(*setup, {});
    return Processor(setup, std::move(state));
}

}  // namespace ima2ui::agent
