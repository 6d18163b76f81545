#include "protocol/client/arrival.hpp"

#include "protocol/client/apply.hpp"
#include "protocol/client/topology.hpp"
#include "protocol/wire/foreign_envelope.hpp"

namespace ima2ui::detail {

Arrival decode(StreamItem item, const ClientOptions& options) {
    Arrival arrival{EndOfStream{}, item.line, item.bytes, std::move(item.text), item.standing};
    if (auto* message = std::get_if<Envelope>(&item.what)) {
        arrival.what = decode(message->value, strictness_of(options), options.limits);
        arrival.source = std::move(message->value);
    } else if (auto* prose = std::get_if<Prose>(&item.what)) {
        arrival.what = std::move(*prose);
    } else if (auto* problem = std::get_if<Diagnostic>(&item.what)) {
        arrival.what = std::move(*problem);
    } else if (const auto* end = std::get_if<ReplyEnd>(&item.what)) {
        arrival.what = *end;
    } else if (is_for_tests(std::get<Step>(item.what).value)) {
        arrival.what = ReplyEnd::complete;
    } else {
        arrival.what =
            Diagnostic{.severity = Severity::warning,
                       .message = "This is a user's step, which only the ima2ui program plays. It is skipped.",
                       .line = item.line};
    }
    return arrival;
}

bool prepare(Core& core, Arrival& arrival, const Deadline& deadline) {
    if (std::holds_alternative<EndOfStream>(arrival.what)) return prepare_checks(core, deadline);
    auto* decoded = std::get_if<Decoded>(&arrival.what);
    return decoded == nullptr || prepare(core, *decoded, arrival.line, deadline);
}

void apply(Core& core, Arrival arrival) {
    if (auto* failure = std::get_if<Diagnostic>(&arrival.what); failure && failure->code == Code::connection_failed)
        failure->message = core.without_secrets(std::move(failure->message));
    core.announce(arrival);
    if (auto* decoded = std::get_if<Decoded>(&arrival.what)) {
        apply(core, std::move(*decoded), arrival.line);
    } else if (auto* problem = std::get_if<Diagnostic>(&arrival.what)) {
        const Surface* surface = core.find(problem->surface_id);
        core.report(std::move(*problem), surface != nullptr ? surface->dialect : core.latest_dialect());
    } else if (auto* prose = std::get_if<Prose>(&arrival.what)) {
        if (core.options.on_prose) core.later([&core, text = std::move(prose->text)] { core.options.on_prose(text); });
    } else {
        for (Surface& surface : core.surfaces()) check_complete(core, surface);
    }
}

}  // namespace ima2ui::detail
