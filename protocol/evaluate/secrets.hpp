#pragma once

// Which of a surface's data is secret: what its obscured fields hold, or held when they went. Whatever leaves the
// client, other than an action of that surface, asks here first.
//
// A field is obscured if its `variant` is "obscured" or its `type` is "password", in any catalog. Its text is its
// `value`.

#include <ima2ui/limits.hpp>
#include <ima2ui/surface.hpp>

#include <map>

#include "protocol/base/pointer.hpp"
#include "protocol/base/secret_texts.hpp"
#include "protocol/compile/obscured.hpp"

namespace ima2ui::detail {

class Evaluator;

/// `evaluator` is that of the component.
bool is_obscured(const Component& component, Evaluator& evaluator);
/// O(1). False for nearly all surfaces.
bool may_have_secrets(const Surface& surface);

struct Secrets {
    /// The places in the data model that are secret, and those of them that hold something. Among the latter, the empty
    /// path stands for all of it, where a surface was too large to search.
    std::vector<Pointer> bound;
    std::vector<Pointer> places;
    /// The ids of the obscured fields.
    std::set<std::string, std::less<>> fields;
    /// An array of what is or was secret, wherever it is kept.
    Value values = Value::array();
    SecretTexts texts;
    /// Those of the texts that messages spell out.
    SecretTexts written;
    /// The data model without those places, and with copies of the texts masked.
    Value public_data;
};

/// Looks in every row, and in fields that are not shown. It has no effect on any client, and costs about as much as
/// resolving the components that lead to those fields.
Secrets find_secrets(const Surface& surface, const Limits& limits);

/// Keeps a place secret for as long as it holds that value, whatever becomes of its field.
void remember_secret(Surface& surface, const Pointer& place, const Value& value);
/// For a value that is computed and stored at `place`: remembers each part of it that has taken in one of `secrets`,
/// however short. `public_value` is what the computation gives without them.
void remember_copies(Surface& surface, const Value& secrets, const Pointer& place, const Value& value,
                     const Value& public_value);
bool was_secret(const Surface& surface, const Pointer& place);
/// For before `components` arrive: remembers the secrets of a surface if they replace one of its obscured fields.
void outlast_fields(Surface& surface, const Value& components, const Limits& limits);

/// The warning for a call that no action made, and that goes without the secret that it asked for.
Error withheld_from_call(std::string_view name);

/// The secrets of a client's surfaces, found again only after a change.
class SecretsCache {
public:
    explicit SecretsCache(const Limits& limits) : limits_(limits) {}

    /// The reference lasts until the next call.
    const Secrets& of(const Surface& surface);
    /// The data model as an agent may see it without an action.
    Value public_data(const Surface& surface);
    /// A copy with that data model.
    Surface public_copy(const Surface& surface);
    void forget(const Surface& surface) { known_.erase(surface.created); }

private:
    struct Known {
        Surface surface;
        Secrets secrets;
    };

    const Limits& limits_;
    std::map<std::uint64_t, Known> known_;
};

}  // namespace ima2ui::detail
