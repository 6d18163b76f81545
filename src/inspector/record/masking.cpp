#include "src/inspector/record/masking.hpp"

namespace ima2ui::inspector {
namespace {

using detail::Search;
using detail::secret_mask;

/// Every text in it, whatever it says.
Value wholly_masked(const Value& value) {
    if (value.is_number() || !value.string().empty()) return secret_mask;
    Value result = value;
    for (const auto& [key, member] : value.members()) result.set(key, wholly_masked(member));
    return result;
}

class Masker {
public:
    explicit Masker(const RecordedSecrets& secrets) : secrets_(secrets), texts_(secrets.texts()) {}

    void operator()(Envelope& envelope) const { envelope.value = message(envelope.value); }
    void operator()(Snapshot& snapshot) const { snapshot.state = message(snapshot.state); }
    void operator()(Sent& sent) const { sent.envelope = message(sent.envelope); }
    void operator()(Write& write) const { write.value = data(write.value); }
    void operator()(Prose& prose) const { prose.text = texts_.masked_text(prose.text, Search::thorough); }
    void operator()(EndOfStream& /*unused*/) const {}

    void operator()(Gesture& gesture) const {
        if (gesture.is_secret) {
            gesture.value = wholly_masked(gesture.value);
        } else if (gesture.kind != Gesture::Kind::view) {
            gesture.value = data(gesture.value);
        } else {
            gesture.value = message(gesture.value);
        }
    }

    void operator()(Broken& broken) const {
        if (secrets_.may_be_in(broken.text.string())) {
            broken.text = secret_mask;
            broken.problem.message = "This could not be read. It may hold a secret, so its text is left out.";
        } else {
            broken.text = data(broken.text);
            broken.problem.message = texts_.masked_text(broken.problem.message, Search::thorough);
        }
    }

    void operator()(Step& step) const {
        for (const char* key :
             {"text", "value", "props", "context", "say", "expectProblem", "shown", "contains", "failedChecks"})
            step.value.set(key, data(step.value[key]));
    }

private:
    Value message(const Value& value) const { return texts_.masked_message(value, Search::thorough); }
    Value data(const Value& value) const { return texts_.masked_data(value, Search::thorough); }

    const RecordedSecrets& secrets_;
    const detail::SecretTexts& texts_;
};

}  // namespace

bool is_superseded(const std::vector<Entry>& entries, std::size_t index) {
    const auto* edit = entries[index].as<Gesture>();
    if (edit == nullptr || edit->kind >= Gesture::Kind::trigger) return false;
    for (std::size_t i = index + 1; i < entries.size(); ++i) {
        const auto* next = entries[i].as<Gesture>();
        if (next == nullptr || next->kind >= Gesture::Kind::trigger || next->surface != edit->surface ||
            next->component != edit->component || next->scope != edit->scope) {
            return false;
        }
        if (next->kind == edit->kind && next->name == edit->name) return true;
    }
    return false;
}

void mask_secrets(std::vector<Entry>& entries, const ClientOptions& options) {
    RecordedSecrets secrets(options);
    mask_secrets(entries, secrets);
}

void mask_secrets(std::vector<Entry>& entries, RecordedSecrets& secrets) {
    secrets.add(entries);
    const Masker masker(secrets);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (auto* gesture = std::get_if<Gesture>(&entries[i].what)) gesture->is_secret = secrets.is_secret_edit(i);
        std::visit(masker, entries[i].what);
    }
}

}  // namespace ima2ui::inspector
