#include "src/attach/masked_feed.hpp"

#include <map>

#include "src/inspector/record/masking.hpp"

namespace ima2ui::attach {
namespace {

/// In seconds: how long the agent and the keys must have been quiet, and the longest that an entry waits for each.
constexpr double quiet_agent = 0.25;
constexpr double quiet_keys = 2;
constexpr double longest_hold = 1;
constexpr double longest_hold_for_keys = 15;

}  // namespace

MaskedFeed::MaskedFeed(Client& client)
    : client_(client),
      secrets_(detail::ClientAccess(client).options),
      observer_(client, [this](inspector::Entry entry) { hold(std::move(entry)); }) {
    restart();
}

void MaskedFeed::restart() {
    inspector::mask_secrets(held_, secrets_);
    writer_ = {};
    // Even of no surfaces, since a viewer that has fallen behind may have some.
    held_ = {inspector::snapshot_entry(client_.state(), detail::ClientAccess(client_).now())};
}

void MaskedFeed::hold(inspector::Entry entry) {
    if (entry.as<inspector::Envelope>() != nullptr) last_message_ = now_;
    if (const auto* gesture = entry.as<inspector::Gesture>(); gesture != nullptr && !is_touch(entry))
        last_secret_key_ = gesture->is_secret ? now_ : -1;
    held_.push_back(std::move(entry));
}

void MaskedFeed::write(std::string& out, double now) {
    now_ = now;
    if (held_.empty()) return;
    if (!held_since_) held_since_ = now;
    const bool awaits_agent =
        last_message_ >= 0 && now - last_message_ < quiet_agent && now - *held_since_ < longest_hold;
    const bool awaits_keys =
        last_secret_key_ >= 0 && now - last_secret_key_ < quiet_keys && now - *held_since_ < longest_hold_for_keys;
    if (awaits_agent || awaits_keys) return;
    held_since_.reset();
    std::vector<inspector::Entry> entries = std::exchange(held_, {});
    inspector::mask_secrets(entries, secrets_);

    // A line for each key stroke would give a password's length away.
    std::map<std::pair<std::string, std::string>, std::size_t> last_strokes;
    const auto field_of = [](const inspector::Gesture& edit) {
        return std::pair(edit.component.text(), edit.scope.text());
    };
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (const auto* edit = entries[i].as<inspector::Gesture>(); edit != nullptr && edit->is_secret)
            last_strokes[field_of(*edit)] = i;
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto* edit = entries[i].as<inspector::Gesture>();
        if (edit == nullptr || !edit->is_secret || last_strokes[field_of(*edit)] == i) writer_.write(out, entries[i]);
    }
}

}  // namespace ima2ui::attach
