// How a Value is stored.
//
// An array of up to 16 items is one block. A longer one is a block of up to 16 arrays, all but the last of them full,
// which makes a 16-way trie whose depth follows from its size. An object of up to 16 members is one block of keys and
// values. A wider one is three arrays: its keys, its values, and an index from key to position. The index is a hash
// trie whose leaves are small hash tables of plain numbers, which keeps it shallow and a leaf cheap to copy. Removing a
// member of a wide object leaves a hole, and holes are squeezed out once they outnumber the members.
//
// A number is the nearest double and a remainder, which is 0 except for the integers that no double holds. Each number
// has one such form, and numbers are in the order of these pairs.

#include <ima2ui/value.hpp>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <new>
#include <optional>
#include <vector>

#include "protocol/base/value_storage.hpp"

namespace ima2ui {
namespace {

constexpr std::size_t fan_out = 16;
constexpr unsigned bits_per_level = 4;
constinit const Value undefined;

using Target = std::shared_ptr<const void>;

/// The header of an allocation. Values, characters or a Target follow it.
struct alignas(8) Block {
    std::atomic<std::uint32_t> references{1};
    std::uint16_t count = 0;
    std::uint16_t capacity = 0;

    template <typename Payload>
    Payload* payload() {
        return reinterpret_cast<Payload*>(this + 1);
    }
    std::span<Value> slots() { return {payload<Value>(), count}; }
    void append(Value&& value) { new (payload<Value>() + count++) Value(std::move(value)); }
};

Block* allocate(std::size_t payload_bytes) { return new (::operator new(sizeof(Block) + payload_bytes)) Block; }

Block* allocate_slots(std::size_t capacity) {
    Block* block = allocate(capacity * sizeof(Value));
    block->capacity = static_cast<std::uint16_t>(capacity);
    return block;
}

/// Each part of a long array holds 1 << part_shift(size) items.
unsigned part_shift(std::size_t size) {
    return (static_cast<unsigned>(std::bit_width(size - 1)) - 1) / bits_per_level * bits_per_level;
}

constexpr double two_to_63 = 0x1p63;
constexpr double two_to_64 = 0x1p64;

/// A whole number from -2^63 to 2^64, modulo 2^64.
std::uint64_t integer_bits_of(double whole) {
    if (whole < 0) return static_cast<std::uint64_t>(static_cast<std::int64_t>(whole));
    return whole < two_to_64 ? static_cast<std::uint64_t>(whole) : 0;
}

/// The branch that a key takes at each level of an index, and its tag in the leaf.
class Route {
public:
    explicit Route(std::string_view key) : key_(key), hash_(std::hash<std::string_view>{}(key)) {}

    std::uint32_t tag() const { return static_cast<std::uint32_t>(hash_ >> (sizeof(hash_) * 4)); }

    std::size_t branch(std::size_t level) const {
        if (level < sizeof(hash_) * 2) return (hash_ >> (level * bits_per_level)) % fan_out;
        // Keys that were made to have one hash part ways on another, which differs from level to level.
        std::uint64_t other = level;
        for (const char byte : key_) other = (std::rotl(other, 29) + byte + level) * 0x9E3779B97F4A7C15U;
        return other >> (64 - bits_per_level);
    }

private:
    std::string_view key_;
    std::size_t hash_;
};

struct IndexEntry {
    static constexpr std::uint32_t vacant = ~0U;
    std::uint32_t tag = 0;
    std::uint32_t slot = vacant;
};

/// By linear probing: the first entry with this tag whose slot is wanted, or else a vacant one.
template <typename Predicate>
IndexEntry& probe(std::span<IndexEntry> table, std::uint32_t tag, Predicate is_wanted) {
    for (std::size_t i = tag;; ++i) {
        IndexEntry& entry = table[i & (table.size() - 1)];
        if (entry.slot == IndexEntry::vacant || (entry.tag == tag && is_wanted(entry.slot))) return entry;
    }
}

}  // namespace

struct ValueStorage {
    using Kind = Value::Kind;
    static constexpr std::size_t size_offset = 8;
    static constexpr std::size_t wide_offset = 12;
    enum WidePart : std::uint8_t { keys, values, index };

    static Block* block(const Value& value) { return static_cast<Block*>(value.load<void*>(0)); }
    static std::span<Value> slots(const Value& value) {
        return value.on_heap() ? block(value)->slots() : std::span<Value>();
    }
    static bool is_wide(const Value& object) { return object.load<bool>(wide_offset); }
    static void resize(Value& value, std::size_t size) { value.store(size_offset, static_cast<std::uint32_t>(size)); }

    static std::int32_t remainder(const Value& number) { return number.load<std::int32_t>(size_offset); }

    /// Modulo 2^64, if it is a whole number from `least` up to but not including `end`.
    static std::optional<std::uint64_t> integer_bits(const Value& value, double least, double end) {
        const double nearest = value.number(0.5);
        if (std::floor(nearest) != nearest || nearest < least || nearest > end) return std::nullopt;
        if (nearest == end && remainder(value) >= 0) return std::nullopt;
        return integer_bits_of(nearest) + static_cast<std::uint64_t>(std::int64_t{remainder(value)});
    }

    static Value make(Kind kind, Block* storage, std::size_t size) {
        Value value;
        value.kind_ = kind;
        if (storage != nullptr) value.inline_size_ = Value::heap_marker;
        value.store<void*>(0, storage);
        resize(value, size);
        return value;
    }

    static Value make_flat(Kind kind, std::span<Value> contents, std::size_t size) {
        if (contents.empty()) return make(kind, nullptr, 0);
        Block* storage = allocate_slots(contents.size());
        for (Value& slot : contents) storage->append(std::move(slot));
        return make(kind, storage, size);
    }

    /// The container's block, which nobody else refers to and which has room for `extra` more slots.
    static Block& own(Value& container, std::size_t extra = 0) {
        const std::span<Value> old = slots(container);
        const bool unique = container.on_heap() && block(container)->references.load(std::memory_order_acquire) == 1;
        if (unique && old.size() + extra <= block(container)->capacity) return *block(container);

        Block* fresh = allocate_slots(extra == 0 ? old.size() : std::bit_ceil(old.size() + extra));
        for (Value& slot : old) fresh->append(unique ? std::move(slot) : Value(slot));
        if (container.on_heap()) container.release();
        container.inline_size_ = Value::heap_marker;
        container.store<void*>(0, fresh);
        return *fresh;
    }

    /// Lengthens an array with undefined items. Whole parts of them share one block, so it costs O(log n).
    static void pad(Value& array, std::size_t size) {
        while (array.size() < std::min(size, fan_out + 1)) array.push(Value());
        Value blank_part;
        while (array.size() < size) {
            const std::size_t count = array.size();
            const std::size_t part_size = std::size_t{1} << part_shift(count);
            const std::size_t begun = count % part_size;
            const std::size_t added = std::min(part_size - begun, size - count);
            if (count == part_size * fan_out) {
                array.push(Value());
                continue;
            }
            if (begun > 0) {
                pad(own(array).slots().back(), begun + added);
            } else {
                if (blank_part.size() != added) pad(blank_part = Value::array(), added);
                own(array, 1).append(Value(blank_part));
            }
            resize(array, count + added);
        }
    }

    /// A leaf of an index is stored as a string whose size counts the entries in use. An empty one is undefined.
    static std::span<IndexEntry> entries(const Value& leaf) {
        return leaf.on_heap() ? std::span(block(leaf)->payload<IndexEntry>(), block(leaf)->capacity)
                              : std::span<IndexEntry>();
    }

    /// The leaf's table, which nobody else refers to and which one more entry fills to three quarters at most.
    static std::span<IndexEntry> own_entries(Value& leaf) {
        const std::span<IndexEntry> old = entries(leaf);
        const std::size_t capacity = std::bit_ceil(std::max<std::size_t>(16, (leaf.stored_size() * 4 + 6) / 3));
        if (capacity == old.size() && block(leaf)->references.load(std::memory_order_acquire) == 1) return old;

        Block* fresh = allocate(capacity * sizeof(IndexEntry));
        fresh->capacity = static_cast<std::uint16_t>(capacity);
        const std::span table(fresh->payload<IndexEntry>(), capacity);
        if (capacity == old.size()) {
            std::uninitialized_copy(old.begin(), old.end(), table.begin());
        } else {
            std::uninitialized_fill(table.begin(), table.end(), IndexEntry());
            for (const IndexEntry& entry : old) {
                if (entry.slot != IndexEntry::vacant) probe(table, entry.tag, [](auto) { return false; }) = entry;
            }
        }
        leaf = make(Kind::string, fresh, leaf.stored_size());
        return table;
    }

    /// Enters the key in a slot below a node. The entry of a removed member stays until its key or a split comes.
    static void add_to_index(Value& top, std::size_t level, const Value& all_keys, std::uint32_t slot) {
        constexpr std::size_t most_in_leaf = 96;
        const Route route(all_keys[slot].string());
        Value* node = &top;
        for (; node->is_array() || node->stored_size() == most_in_leaf; ++level) {
            if (!node->is_array()) {
                std::array<Value, fan_out> branches;
                const Value full = std::exchange(*node, Value::array_from(branches));
                for (const IndexEntry& entry : entries(full)) {
                    if (all_keys[entry.slot].is_string()) add_to_index(*node, level, all_keys, entry.slot);
                }
            }
            node = &own(*node).slots()[route.branch(level)];
        }
        IndexEntry& entry =
            probe(own_entries(*node), route.tag(), [&](std::size_t other) { return !all_keys[other].is_string(); });
        if (entry.slot == IndexEntry::vacant) resize(*node, node->stored_size() + 1);
        entry = {route.tag(), slot};
    }

    /// Most keys differ in their length or their first letter, which takes no call to find out.
    static bool is_key(const Value& candidate, std::string_view key) {
        if (candidate.on_heap()) return candidate.stored_size() == key.size() && candidate.long_string() == key;
        if (candidate.inline_size_ != key.size()) return false;
        for (std::size_t i = 0; i < key.size(); ++i) {
            if (candidate.bytes_[i] != key[i]) return false;
        }
        return true;
    }

    /// Whether keys and values can become a small object as they stand.
    static bool are_plain_members(std::span<const Value> members) {
        for (std::size_t i = 0; i < members.size(); i += 2) {
            if (!members[i + 1].is_defined()) return false;
            for (std::size_t earlier = 0; earlier < i; earlier += 2) {
                if (is_key(members[earlier], members[i].string())) return false;
            }
        }
        return true;
    }

    static std::optional<std::size_t> find(const Value& object, std::string_view key) {
        const std::span<Value> parts = slots(object);
        if (!is_wide(object)) {
            for (std::size_t i = 0; i < parts.size(); i += 2) {
                if (is_key(parts[i], key)) return i / 2;
            }
            return std::nullopt;
        }
        const Route route(key);
        const Value* node = &parts[index];
        for (std::size_t level = 0; node->is_array(); ++level) node = &slots(*node)[route.branch(level)];
        if (!node->is_defined()) return std::nullopt;
        const IndexEntry& entry = probe(entries(*node), route.tag(), [&](std::size_t slot) {
            const Value& candidate = parts[keys][slot];
            return candidate.is_string() && is_key(candidate, key);
        });
        return entry.slot != IndexEntry::vacant ? std::optional<std::size_t>(entry.slot) : std::nullopt;
    }

    static Value make_wide() {
        std::array parts{Value::array(), Value::array(), Value()};
        Value object = make_flat(Kind::object, parts, 0);
        object.store(wide_offset, true);
        return object;
    }

    static void rebuild(Value& object, Value fresh) {
        for (const auto& [key, value] : object.members()) append_member(fresh, key) = value;
        object = std::move(fresh);
    }

    static Value& append_member(Value& object, Value key) {
        if (!is_wide(object) && object.size() == fan_out) rebuild(object, make_wide());
        resize(object, object.size() + 1);
        if (!is_wide(object)) {
            Block& flat = own(object, 2);
            flat.append(std::move(key));
            flat.append(nullptr);
            return flat.slots().back();
        }
        const std::span<Value> parts = own(object).slots();
        const std::size_t slot = parts[keys].size();
        parts[keys].push(std::move(key));
        add_to_index(parts[index], 0, parts[keys], static_cast<std::uint32_t>(slot));
        parts[values].push(nullptr);
        return parts[values].edit(slot);
    }

    static Value& edit_member(Value& object, std::size_t slot) {
        const std::span<Value> parts = own(object).slots();
        return is_wide(object) ? parts[values].edit(slot) : parts[slot * 2 + 1];
    }

    static void erase_member(Value& object, std::size_t slot) {
        Block& storage = own(object);
        const std::span<Value> parts = storage.slots();
        resize(object, object.size() - 1);
        if (!is_wide(object)) {
            for (std::size_t i = slot * 2; i + 2 < parts.size(); ++i) parts[i] = std::move(parts[i + 2]);
            std::destroy(parts.end() - 2, parts.end());
            storage.count -= 2;
            return;
        }
        parts[keys].edit(slot) = Value();
        parts[values].edit(slot) = Value();
        if (parts[keys].size() > 2 * object.size()) rebuild(object, Value::object());
    }
};

using Storage = ValueStorage;

Value::Value(std::string_view text) : kind_(Kind::string) {
    if (text.size() <= inline_capacity) {
        std::ranges::copy(text, bytes_.begin());
        inline_size_ = static_cast<std::uint8_t>(text.size());
        return;
    }
    Block* storage = allocate(text.size());
    std::ranges::copy(text, storage->payload<char>());
    *this = Storage::make(Kind::string, storage, text.size());
}

Value Value::array(std::initializer_list<Value> items) {
    std::vector<Value> copies(items);
    return array_from(copies);
}

Value Value::object(std::initializer_list<std::pair<Value, Value>> members) {
    Value result = Storage::make(Kind::object, nullptr, 0);
    for (const auto& [key, value] : members) result.set(key, value);
    return result;
}

Value Value::array_from(std::span<Value> items) {
    if (items.size() <= fan_out) return Storage::make_flat(Kind::array, items, items.size());
    const std::size_t part_size = std::size_t{1} << part_shift(items.size());
    Block* parts = allocate_slots((items.size() + part_size - 1) / part_size);
    for (std::size_t first = 0; first < items.size(); first += part_size) {
        parts->append(array_from(items.subspan(first, std::min(part_size, items.size() - first))));
    }
    return Storage::make(Kind::array, parts, items.size());
}

Value Value::object_from(std::span<Value> keys_and_values) {
    const std::size_t count = keys_and_values.size() / 2;
    if (count <= fan_out && Storage::are_plain_members(keys_and_values.first(count * 2)))
        return Storage::make_flat(Kind::object, keys_and_values.first(count * 2), count);
    Value result = count > fan_out ? Storage::make_wide() : object();
    for (std::size_t i = 0; i < count; ++i) result.set(keys_and_values[2 * i], std::move(keys_and_values[2 * i + 1]));
    return result;
}

Value Value::make_handle(std::shared_ptr<const void> target, std::uint32_t tag) {
    Block* storage = allocate(sizeof(Target));
    new (storage->payload<Target>()) Target(std::move(target));
    return Storage::make(Kind::handle, storage, tag);
}

void Value::keep_remainder(std::uint64_t integer_bits) {
    store(Storage::size_offset, static_cast<std::int32_t>(integer_bits - integer_bits_of(number())));
}

std::optional<std::int64_t> Value::int64() const {
    const auto bits = Storage::integer_bits(*this, -two_to_63, two_to_63);
    return bits ? std::optional(static_cast<std::int64_t>(*bits)) : std::nullopt;
}

std::optional<std::uint64_t> Value::uint64() const { return Storage::integer_bits(*this, 0, two_to_64); }

std::partial_ordering detail::compare_numbers(const Value& left, const Value& right) {
    const std::partial_ordering order = left.number() <=> right.number();
    if (std::is_neq(order) || !left.is_number() || !right.is_number()) return order;
    return Storage::remainder(left) <=> Storage::remainder(right);
}

const void* Value::address() const { return Storage::block(*this)->payload<Target>()->get(); }

std::string_view Value::long_string() const { return {Storage::block(*this)->payload<char>(), stored_size()}; }

void Value::retain() const { Storage::block(*this)->references.fetch_add(1, std::memory_order_relaxed); }

void Value::release() {
    Block* storage = Storage::block(*this);
    if (storage->references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    if (kind_ == Kind::handle) std::destroy_at(storage->payload<Target>());
    std::destroy_n(storage->payload<Value>(), storage->count);
    ::operator delete(storage);
}

namespace {

/// Adds the indices at which two arrays differ, skipping the parts that they share, until there are over `most`.
void find_differences(const Value& one, const Value& other, std::size_t first, std::size_t most,
                      std::vector<std::size_t>& indices) {
    if (one.same(other) || indices.size() > most) return;
    const auto is_trie = [](const Value& array) { return array.size() > fan_out; };
    if (is_trie(one) && is_trie(other) && part_shift(one.size()) == part_shift(other.size())) {
        const auto part = [](const Value& array, std::size_t i) -> const Value& {
            return i < Storage::slots(array).size() ? Storage::slots(array)[i] : undefined;
        };
        for (std::size_t i = 0; i < fan_out; ++i) {
            find_differences(part(one, i), part(other, i), first + (i << part_shift(one.size())), most, indices);
        }
        return;
    }
    for (std::size_t i = 0; i < std::max(one.size(), other.size()) && indices.size() <= most; ++i) {
        if (!one[i].same(other[i])) indices.push_back(first + i);
    }
}

}  // namespace

std::optional<std::vector<std::size_t>> detail::few_changed_items(const Value& before, const Value& after,
                                                                  std::size_t most) {
    const auto [shared, whole] = std::minmax({before.size(), after.size()});
    if (!before.is_array() || !after.is_array() || whole - shared > most) return std::nullopt;
    std::vector<std::size_t> indices;
    find_differences(before, after, 0, most, indices);
    if (indices.size() > most) return std::nullopt;
    // A hole past the end of the shorter is undefined in both.
    indices.erase(std::ranges::lower_bound(indices, shared), indices.end());
    for (std::size_t i = shared; i < whole; ++i) indices.push_back(i);
    return indices;
}

std::vector<Value> detail::changed_keys(const Value& before, const Value& after) {
    return few_changed_keys(before, after, std::numeric_limits<std::size_t>::max()).value_or(std::vector<Value>());
}

std::optional<std::vector<Value>> detail::few_changed_keys(const Value& before, const Value& after, std::size_t most) {
    std::vector<Value> keys;
    const auto is_wide = [](const Value& value) { return value.is_object() && Storage::is_wide(value); };
    const bool are_wide = is_wide(before) && is_wide(after);
    std::vector<std::size_t> slots;
    for (const auto part : {Storage::keys, Storage::values}) {
        if (are_wide) find_differences(Storage::slots(before)[part], Storage::slots(after)[part], 0, most, slots);
    }
    if (slots.size() > most) return std::nullopt;
    for (const Value* object : {&before, &after}) {
        for (const std::size_t slot : slots) {
            if (const Value& key = Storage::slots(*object)[Storage::keys][slot]; key.is_string()) keys.push_back(key);
        }
        if (are_wide) continue;
        for (const auto& [key, value] : object->members()) {
            if (!before[key.string()].same(after[key.string()])) keys.push_back(key);
            if (keys.size() > most) return std::nullopt;
        }
    }
    return keys;
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the block is freed with the parameter.
void detail::dismantle(Value value, std::vector<Value>& pieces) {
    if (value.size() == 0) return;
    Block* block = Storage::block(value);
    if (block->references.load(std::memory_order_acquire) != 1) return;
    for (Value& part : block->slots()) {
        if (part.size() > 0 || part.is_handle()) pieces.push_back(std::move(part));
    }
}

const Value& Value::operator[](std::size_t index) const {
    if (!is_array() || index >= size()) return undefined;
    const Value* node = this;
    while (node->stored_size() > fan_out) {
        const unsigned shift = part_shift(node->stored_size());
        node = &Storage::slots(*node)[index >> shift];
        index &= (std::size_t{1} << shift) - 1;
    }
    return Storage::slots(*node)[index];
}

const Value& Value::operator[](std::string_view key) const {
    if (!is_object()) return undefined;
    const auto slot = Storage::find(*this, key);
    return slot ? member_at(*slot).value : undefined;
}

Value::Member Value::member_at(std::size_t slot) const {
    const std::span<Value> parts = Storage::slots(*this);
    if (Storage::is_wide(*this)) return {parts[Storage::keys][slot], parts[Storage::values][slot]};
    return {parts[slot * 2], parts[slot * 2 + 1]};
}

std::size_t Value::end_slot() const {
    if (!is_object()) return 0;
    return Storage::is_wide(*this) ? Storage::slots(*this)[Storage::keys].size() : size();
}

std::size_t Value::next_slot(std::size_t from) const {
    const std::size_t end = end_slot();
    if (end == size()) return from;
    while (from < end && !member_at(from).key.is_defined()) ++from;
    return from;
}

Value Value::keys() const {
    if (is_object() && Storage::is_wide(*this) && end_slot() == size()) return Storage::slots(*this)[Storage::keys];
    Value result = array();
    for (const Member member : members()) result.push(member.key);
    return result;
}

void Value::push(Value item) {
    if (!is_array()) *this = array();
    const std::size_t count = size();
    if (count < fan_out) {
        Storage::own(*this, 1).append(std::move(item));
    } else if (const unsigned shift = part_shift(count); count >> shift == fan_out) {
        std::array parts{std::move(*this), array_from({&item, 1})};
        *this = Storage::make_flat(Kind::array, parts, count);
    } else if (count >> shift == Storage::slots(*this).size()) {
        Storage::own(*this, 1).append(array_from({&item, 1}));
    } else {
        Storage::own(*this).slots().back().push(std::move(item));
    }
    Storage::resize(*this, count + 1);
}

void Value::set(const Value& key, Value value) {
    if (!is_object()) *this = object();
    const auto slot = Storage::find(*this, key.string());
    if (value.is_defined()) {
        (slot ? Storage::edit_member(*this, *slot) : Storage::append_member(*this, key)) = std::move(value);
    } else if (slot) {
        Storage::erase_member(*this, *slot);
    }
}

Value& Value::edit(std::size_t index) {
    if (!is_array()) *this = array();
    if (size() <= index) Storage::pad(*this, index + 1);
    if (size() <= fan_out) return Storage::own(*this).slots()[index];
    const unsigned shift = part_shift(size());
    return Storage::own(*this).slots()[index >> shift].edit(index & ((std::size_t{1} << shift) - 1));
}

Value& Value::edit(std::string_view key) {
    if (!is_object()) *this = object();
    const auto slot = Storage::find(*this, key);
    return slot ? Storage::edit_member(*this, *slot) : Storage::append_member(*this, key);
}

bool operator==(const Value& left, const Value& right) {
    if (left.same(right)) return true;
    if (left.kind() != right.kind() || left.size() != right.size()) return false;
    switch (left.kind()) {
        case Value::Kind::number: return std::is_eq(detail::compare_numbers(left, right));
        case Value::Kind::string: return left.string() == right.string();
        case Value::Kind::handle: return left.address() == right.address();
        case Value::Kind::array:
            // Arrays of one size have one shape, so comparing parts skips those that are shared.
            return std::ranges::equal(Storage::slots(left), Storage::slots(right));
        case Value::Kind::object:
            for (const auto& [key, value] : left.members()) {
                if (value != right[key.string()]) return false;
            }
            return true;
        default: return false;
    }
}

}  // namespace ima2ui
