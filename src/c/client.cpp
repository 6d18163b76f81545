#include <ima2ui/saved_state.hpp>
#include <ima2ui/watch.hpp>

#include "src/c/objects.hpp"

using namespace ima2ui;
using namespace ima2ui::c;

namespace {

struct SubscriptionObject {
    using Handle = ima2ui_subscription;
    static constexpr Kind kind = Kind::subscription;

    Subscription subscription;
};

/// It holds the client until the end of the statement.
std::shared_ptr<Client> client_of(const ima2ui_client* handle) { return find<ClientObject>(handle)->client; }

std::string surface_id_of(ima2ui_text text) { return std::string(utf8_of(text, "The surface's id")); }
std::string_view path_of(ima2ui_text text) { return utf8_of(text, "The path"); }

void tell_change(ima2ui_change_callback callback, void* user, const Value& value, const DataChange& change) {
    static_assert(static_cast<int>(Author::host) == IMA2UI_AUTHOR_HOST);
    static_assert(static_cast<int>(DataChange::Phase::ends) == IMA2UI_PHASE_ENDS);
    const std::string now = json_or_empty(value);
    const std::string before = json_or_empty(change.before);
    const ima2ui_change given{.size = sizeof(given),
                              .author = static_cast<ima2ui_author>(change.author),
                              .phase = static_cast<ima2ui_phase>(change.phase),
                              .value = text_of(now),
                              .before = text_of(before)};
    callback(user, &given);
}

ima2ui_status decide(const ima2ui_client* client, bool (Client::*decision)(std::uint64_t), std::uint64_t id) {
    return in_turn(Access::changes, [&] {
        if (!std::invoke(decision, client_of(client), id))
            throw Failure(IMA2UI_ERROR_REFUSED, "No call waits for the approval " + std::to_string(id) + ".");
    });
}

}  // namespace

ima2ui_status ima2ui_client_create(const ima2ui_client_options* options, ima2ui_client** client) {
    return in_turn(Access::reads, [&] {
        ima2ui_client*& made = place_for(client);
        const ClientSetup setup(options);
        made = add(std::make_shared<ClientObject>(
            ClientObject{make_for_turns<Client>(setup.options), setup.locale, setup.listener}));
    });
}

ima2ui_status ima2ui_client_destroy(ima2ui_client* client) {
    return in_turn(Access::reads, [&] {
        const auto object = find<ClientObject>(client);
        if (object->is_borrowed)
            throw Failure(IMA2UI_ERROR_REFUSED, "This client is a headless window's, and goes with it.");
        *object->listener = {};
        remove<ClientObject>(client);
    });
}

ima2ui_status ima2ui_client_post(ima2ui_client* client, ima2ui_text bytes) {
    return at_once([&] {
        if (!client_of(client)->post(bytes_of(bytes, "The stream")))
            throw Failure(IMA2UI_ERROR_FULL, "The client's queue is full. Post the same bytes again after an update.");
    });
}

ima2ui_status ima2ui_client_finish(ima2ui_client* client) {
    return at_once([&] { client_of(client)->finish(); });
}

ima2ui_status ima2ui_client_update(ima2ui_client* client, double budget_seconds, int32_t* has_more) {
    return in_turn(Access::changes, [&] {
        const std::shared_ptr<Client> held = client_of(client);
        if (!(budget_seconds >= 0)) reject("The budget", "must be 0 or more");
        const bool is_behind = budget_seconds > 0 ? held->update(std::nullopt, budget_seconds) : held->update();
        if (has_more != nullptr) *has_more = is_behind ? 1 : 0;
    });
}

ima2ui_status ima2ui_client_surfaces(ima2ui_client* client, ima2ui_text* json) {
    return giving(json, Access::reads, [&] {
        Value ids = Value::array();
        for (const auto held = client_of(client); const Surface& surface : held->state().surfaces) ids.push(surface.id);
        return ids.json();
    });
}

ima2ui_status ima2ui_client_read(ima2ui_client* client, ima2ui_text surface_id, ima2ui_text path, ima2ui_text* json) {
    return giving(json, Access::reads, [&] {
        return json_or_empty(read(client_of(client)->state(), surface_id_of(surface_id), path_of(path)));
    });
}

ima2ui_status ima2ui_client_write(ima2ui_client* client, ima2ui_text surface_id, ima2ui_text path, ima2ui_text json) {
    return in_turn(Access::changes, [&] {
        refuse_if(client_of(client)->write(surface_id_of(surface_id), path_of(path), json_of(json, "The value")));
    });
}

ima2ui_status ima2ui_client_dispatch(ima2ui_client* client, ima2ui_text surface_id, ima2ui_text name,
                                     ima2ui_text context) {
    return in_turn(Access::changes, [&] {
        const std::shared_ptr<Client> held = client_of(client);
        Action action{.name = std::string(utf8_of(name, "The action's name"))};
        if (action.name.empty()) reject("The action's name", "is empty");
        if (context.length > 0) action.context = json_of(context, "The context");
        if (!action.context.is_object()) reject("The context", "is no JSON object");
        refuse_if(held->dispatch(surface_id_of(surface_id), std::move(action)));
    });
}

ima2ui_status ima2ui_client_metadata(ima2ui_client* client, ima2ui_text version, ima2ui_text* json) {
    // It evaluates surfaces, to find their secrets.
    return giving(json, Access::changes, [&] { return client_of(client)->metadata(dialect_of(version)).json(); });
}

ima2ui_status ima2ui_client_counters(ima2ui_client* client, ima2ui_counters* counters) {
    return in_turn(Access::reads, [&] {
        const Counters now = client_of(client)->counters();
        sized(counters, "The counters struct") = {sizeof(*counters), now.messages, now.errors, now.queued_bytes};
    });
}

ima2ui_status ima2ui_client_watch(ima2ui_client* client, ima2ui_text surface_id, ima2ui_text path,
                                  ima2ui_change_callback on_change, void* user, ima2ui_subscription** subscription) {
    return in_turn(Access::changes, [&] {
        ima2ui_subscription*& made = place_for(subscription);
        const std::shared_ptr<Client> held = client_of(client);
        if (on_change == nullptr) reject("The callback", "is null");
        const auto object = std::make_shared<SubscriptionObject>();
        object->subscription = watch(*held, surface_id_of(surface_id), path_of(path),
                                     [=, alive = std::weak_ptr(object)](const Value& value, const DataChange& change) {
                                         // The client may hold a subscriber that has just been destroyed.
                                         if (!alive.expired()) tell_change(on_change, user, value, change);
                                     });
        made = add(object, client);
    });
}

ima2ui_status ima2ui_client_make_read_only(ima2ui_client* client, ima2ui_text surface_id, ima2ui_text path,
                                           ima2ui_subscription** subscription) {
    return in_turn(Access::changes, [&] {
        ima2ui_subscription*& made = place_for(subscription);
        SubscriptionObject object{make_read_only(*client_of(client), surface_id_of(surface_id), path_of(path))};
        made = add(std::make_shared<SubscriptionObject>(std::move(object)), client);
    });
}

ima2ui_status ima2ui_subscription_destroy(ima2ui_subscription* subscription) {
    return in_turn(Access::reads, [&] { remove<SubscriptionObject>(subscription); });
}

ima2ui_status ima2ui_client_save(ima2ui_client* client, ima2ui_text* saved) {
    return giving(saved, Access::reads, [&] { return save_state(client_of(client)->state()); });
}

ima2ui_status ima2ui_client_restore(ima2ui_client* client, ima2ui_text saved) {
    return in_turn(Access::changes,
                   [&] { refuse_if(restore_state(*client_of(client), utf8_of(saved, "The saved state"))); });
}

ima2ui_status ima2ui_client_approvals(ima2ui_client* client, ima2ui_text* json) {
    return giving(json, Access::reads, [&] {
        Value list = Value::array();
        for (const Approval& call : client_of(client)->approvals()) {
            list.push(Value::object({{"id", call.id},
                                     {"name", call.name},
                                     {"description", call.description},
                                     {"arguments", call.arguments},
                                     {"surfaceId", call.surface_id}}));
        }
        return list.json();
    });
}

ima2ui_status ima2ui_client_allow(ima2ui_client* client, uint64_t approval_id) {
    return decide(client, &Client::allow, approval_id);
}

ima2ui_status ima2ui_client_deny(ima2ui_client* client, uint64_t approval_id) {
    return decide(client, &Client::deny, approval_id);
}
