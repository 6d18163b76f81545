#include "protocol/wire/foreign_envelope.hpp"
#include "src/c/objects.hpp"
#include "src/headless/dump.hpp"
#include "src/headless/expectations.hpp"
#include "src/standalone/playthrough.hpp"

using namespace ima2ui;
using namespace ima2ui::c;
using standalone::Playthrough;

namespace {

struct HeadlessObject {
    using Handle = ima2ui_headless;
    static constexpr Kind kind = Kind::headless;

    std::shared_ptr<Playthrough> played;
    std::shared_ptr<Listener> listener;
    ima2ui_client* client = nullptr;
    Busy busy{};
};

/// Work that only looks may have started calls of the host's functions, and is then done again with their answers.
enum class Purpose : std::uint8_t { acts, looks };

void use_headless(const ima2ui_headless* handle, Purpose purpose, const std::function<void(Playthrough&)>& work) {
    const auto object = find<HeadlessObject>(handle);
    const headless::RestoreContext restore;
    object->busy.during("headless window", [&] {
        work(*object->played);
        // Nobody else updates a headless client.
        constexpr int most_rounds = 100;
        for (int round = 0; round < most_rounds && run_due(); ++round) {
            object->played->session().client().update();
            if (purpose == Purpose::looks) work(*object->played);
        }
    });
}

ima2ui_status give_from(const ima2ui_headless* handle, ima2ui_text* text,
                        const std::function<std::string(Playthrough&)>& work) {
    return giving(text, Access::changes, [&] {
        std::string result;
        use_headless(handle, Purpose::looks, [&](Playthrough& played) { result = work(played); });
        return result;
    });
}

template <typename Step>
Step parsed(const Value& written) {
    Result<Step> step = Step::parse(written);
    if (!step) throw Failure(IMA2UI_ERROR_ARGUMENT, step.error().message);
    return std::move(*step);
}

std::optional<Error> check(const ima2ui_headless* handle, const headless::Expectation& expectation) {
    if (expectation.kind > headless::Expectation::Kind::action)
        reject("This step", "is only for `ima2ui test`. Here there are 'expect', 'expectData' and 'expectAction'");
    std::optional<std::string> failure;
    const std::size_t expected_before = find<HeadlessObject>(handle)->played->session().expected_outbound;
    use_headless(handle, Purpose::looks, [&](Playthrough& played) {
        played.session().expected_outbound = expected_before;
        failure = headless::failure_of(expectation, played.session());
    });
    return failure ? std::optional(Error{.message = *failure}) : std::nullopt;
}

std::optional<Error> play(const ima2ui_headless* handle, const headless::UserStep& step) {
    std::optional<Error> failure;
    use_headless(handle, Purpose::acts, [&](Playthrough& played) { failure = played.session().stage().play(step); });
    return failure;
}

float side_of(float given, const char* name) {
    require_within(given, 1, 16384, name);
    return given;
}

}  // namespace

ima2ui_status ima2ui_headless_create(const ima2ui_headless_options* options, ima2ui_headless** headless) {
    return in_turn(Access::changes, [&] {
        ima2ui_headless*& made = place_for(headless);
        const ima2ui_headless_options given = sized_or_default(options, "The headless window's options struct");
        const ClientSetup client(given.client);
        const LookSetup look(given.look, client.locale);
        standalone::Staging staging{.client = client.options, .look = look.look, .has_margin = look.has_margin};
        if (given.width != 0) staging.width = side_of(given.width, "The width");
        if (given.height != 0) staging.height = side_of(given.height, "The height");
        if (given.scale != 0) staging.look.scale = given.scale;
        require_within(staging.look.scale, 0.5, 8, "The scale");

        const headless::RestoreContext restore;
        const auto played = make_for_turns<Playthrough>(staging, look.media, Playthrough::Hints::wanted);
        const auto object = std::make_shared<HeadlessObject>(HeadlessObject{played, client.listener});
        made = add(object);
        const std::shared_ptr<Client> borrowed(played, &played->session().client());
        object->client = add(std::make_shared<ClientObject>(
                                 ClientObject{borrowed, client.locale, client.listener, /*is_borrowed=*/true}),
                             made);
    });
}

ima2ui_status ima2ui_headless_destroy(ima2ui_headless* headless) {
    return in_turn(Access::reads, [&] { *remove<HeadlessObject>(headless)->listener = {}; });
}

ima2ui_status ima2ui_headless_client(ima2ui_headless* headless, ima2ui_client** client) {
    return in_turn(Access::reads, [&] {
        ima2ui_client*& found = place_for(client);
        found = find<HeadlessObject>(headless)->client;
    });
}

ima2ui_status ima2ui_headless_load(ima2ui_headless* headless, ima2ui_text stream) {
    return in_turn(Access::changes, [&] {
        const std::string_view bytes = bytes_of(stream, "The stream");
        use_headless(headless, Purpose::acts, [&](Playthrough& played) { played.session().read(bytes); });
    });
}

ima2ui_status ima2ui_headless_finish(ima2ui_headless* headless) {
    return in_turn(Access::changes, [&] {
        use_headless(headless, Purpose::acts, [](Playthrough& played) { played.session().finish(); });
    });
}

ima2ui_status ima2ui_headless_step(ima2ui_headless* headless, ima2ui_text json) {
    return in_turn(Access::changes, [&] {
        find<HeadlessObject>(headless);
        const Value written = json_of(json, "The step");
        refuse_if(detail::is_for_tests(written) ? check(headless, parsed<headless::Expectation>(written))
                                                : play(headless, parsed<headless::UserStep>(written)));
    });
}

ima2ui_status ima2ui_headless_dump(ima2ui_headless* headless, uint32_t flags, ima2ui_text* json) {
    const ima2ui_status status = at_once([&] { require_flags(flags, IMA2UI_DUMP_LAYOUT, "The dump"); });
    if (status != IMA2UI_OK) return status;
    return give_from(headless, json,
                     [&](Playthrough& played) { return headless::dump(played.session(), {.layout = flags != 0}); });
}

ima2ui_status ima2ui_headless_problems(ima2ui_headless* headless, ima2ui_text* json) {
    return give_from(headless, json,
                     [](Playthrough& played) { return standalone::problems_as_json(played.problems()).json(); });
}

ima2ui_status ima2ui_headless_outbound(ima2ui_headless* headless, ima2ui_text* json) {
    return giving(json, Access::reads, [&] {
        Value list = Value::array();
        for (const auto object = find<HeadlessObject>(headless);
             const Outbound& sent : object->played->session().outbound)
            list.push(sent.envelope());
        return list.json();
    });
}

ima2ui_status ima2ui_headless_png(ima2ui_headless* headless, ima2ui_text* png) {
    return give_from(headless, png, [](Playthrough& played) { return standalone::as_png(played.picture()); });
}
