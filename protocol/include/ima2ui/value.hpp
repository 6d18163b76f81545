#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace ima2ui {

/// A JSON value whose copies share their structure.
///
/// Copying is O(1). Changing a copy duplicates the O(log n) nodes on the way to the change and never affects another
/// copy, so copies may live on different threads. Objects keep insertion order. Reading what is not there gives
/// `undefined`, so lookups chain: `model["party"][2]["name"].string()`. References and views into a Value last until
/// it is changed, moved or destroyed.
///
/// A number is a double, or any integer of 64 bits, signed or unsigned. Integers stay exact in text and comparisons.
class Value {
public:
    /// A `handle` refers to a C++ object, such as a compiled action. It has no JSON form.
    enum class Kind : std::uint8_t { undefined, null, boolean, number, string, array, object, handle };

    struct Member {
        const Value& key;
        const Value& value;
    };
    template <typename Entry>
    class Range;

    constexpr Value() = default;
    Value(std::nullptr_t) : kind_(Kind::null) {}
    template <typename Scalar>
        requires std::is_arithmetic_v<Scalar>
    Value(Scalar scalar) : kind_(std::is_same_v<Scalar, bool> ? Kind::boolean : Kind::number) {
        store(0, static_cast<double>(scalar));
        if constexpr (std::is_integral_v<Scalar> && sizeof(Scalar) == sizeof(std::uint64_t)) {
            if (static_cast<std::uint64_t>(scalar) >> 53U != 0) keep_remainder(static_cast<std::uint64_t>(scalar));
        }
    }
    Value(std::string_view text);
    Value(const char* text) : Value(std::string_view(text)) {}
    Value(const std::string& text) : Value(std::string_view(text)) {}

    static Value array(std::initializer_list<Value> items = {});
    /// Members whose value is undefined are left out.
    static Value object(std::initializer_list<std::pair<Value, Value>> members = {});
    /// Moves the items out of the span.
    static Value array_from(std::span<Value> items);
    /// Moves key, value, key, value… out of the span. A repeated key keeps its first place and its last value.
    static Value object_from(std::span<Value> keys_and_values);
    template <typename Target>
    static Value handle(std::shared_ptr<Target> target) {
        return make_handle(std::move(target), type_tag<std::remove_const_t<Target>>());
    }

    Value(const Value& other) : bytes_(other.bytes_), inline_size_(other.inline_size_), kind_(other.kind_) {
        if (on_heap()) retain();
    }
    Value(Value&& other) noexcept {
        std::memcpy(static_cast<void*>(this), &other, sizeof(Value));  // NOLINT(*-undefined-memory-manipulation)
        std::memset(static_cast<void*>(&other), 0, sizeof(Value));
    }
    Value& operator=(Value other) noexcept {
        swap(other);
        return *this;
    }
    ~Value() {
        if (on_heap()) release();
    }

    Kind kind() const { return kind_; }
    bool is_defined() const { return kind_ != Kind::undefined; }
    bool is_null() const { return kind_ == Kind::null; }
    /// Null or undefined.
    bool is_nothing() const { return kind_ <= Kind::null; }
    bool is_boolean() const { return kind_ == Kind::boolean; }
    bool is_number() const { return kind_ == Kind::number; }
    bool is_string() const { return kind_ == Kind::string; }
    bool is_array() const { return kind_ == Kind::array; }
    bool is_object() const { return kind_ == Kind::object; }

    /// These do not convert: a value of another kind gives the fallback, or nothing.
    bool boolean(bool fallback = false) const { return is_boolean() ? load<double>(0) != 0 : fallback; }
    /// The nearest double. Past 2^53 that is not every integer, so read ids with `int64` or `uint64`.
    double number(double fallback = 0) const { return is_number() ? load<double>(0) : fallback; }
    /// The exact value of a whole number that the type can hold.
    std::optional<std::int64_t> int64() const;
    std::optional<std::uint64_t> uint64() const;
    std::string_view string() const {
        if (!is_string()) return {};
        return on_heap() ? long_string() : std::string_view(bytes_.data(), inline_size_);
    }
    bool is_handle() const { return kind_ == Kind::handle; }
    /// Null unless it is a handle to that type.
    template <typename Target>
    const Target* target() const {
        constexpr std::uint32_t tag = type_tag<Target>();
        return is_handle() && stored_size() == tag ? static_cast<const Target*>(address()) : nullptr;
    }

    /// The number of items or members; 0 for anything else.
    std::size_t size() const { return is_array() || is_object() ? stored_size() : 0; }
    const Value& operator[](std::size_t index) const;
    const Value& operator[](std::string_view key) const;
    Range<const Value&> items() const;
    Range<Member> members() const;
    /// An object's keys, as an array. O(1) for a wide object that has lost no member.
    Value keys() const;

    /// These make the value an array or an object first, if it is not one.
    void push(Value item);
    /// Setting undefined removes the member.
    void set(const Value& key, Value value);
    /// The item to change in place. Missing ones up to `index` are added as undefined.
    Value& edit(std::size_t index);
    /// The member to change in place. A missing one is added as null.
    Value& edit(std::string_view key);

    /// O(1): true only for equal values, and always for a value and its unchanged copy.
    bool same(const Value& other) const {
        return std::memcmp(bytes_.data(), other.bytes_.data(), inline_capacity) == 0 &&
               inline_size_ == other.inline_size_ && kind_ == other.kind_;
    }
    /// Deep equality, whatever the order of members.
    friend bool operator==(const Value& left, const Value& right);

    /// JSON text. Integers of up to 64 bits have all their digits, and other numbers are as JavaScript prints them.
    /// An `indent` above 0 spreads it over lines.
    std::string json(int indent = 0) const;
    /// The value as A2UI shows it: a string as it is, nothing for null and undefined, otherwise JSON.
    std::string text() const;

private:
    friend struct ValueStorage;
    static constexpr std::size_t inline_capacity = 14;
    static constexpr std::uint8_t heap_marker = 0xFF;

    /// FNV-1a of the type's name. Hosts build without RTTI, and the address of a variable differs between DLLs.
    template <typename Target>
    static constexpr std::uint32_t type_tag() {
#ifdef _MSC_VER
        constexpr std::string_view name = __FUNCSIG__;
#else
        constexpr std::string_view name = __PRETTY_FUNCTION__;
#endif
        std::uint32_t hash = 2166136261U;
        for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
        return hash;
    }
    static Value make_handle(std::shared_ptr<const void> target, std::uint32_t tag);
    const void* address() const;

    template <typename Field>
    Field load(std::size_t offset) const {
        Field field;
        std::memcpy(static_cast<void*>(&field), bytes_.data() + offset, sizeof(Field));
        return field;
    }
    template <typename Field>
    void store(std::size_t offset, Field field) {
        std::memcpy(bytes_.data() + offset, static_cast<const void*>(&field), sizeof(Field));
    }
    void swap(Value& other) noexcept {
        // Whole words at a time. Member by member, each load would wait for several narrower stores.
        std::array<char, sizeof(Value)> own{};
        std::memcpy(own.data(), static_cast<void*>(this), sizeof(Value));
        std::memmove(static_cast<void*>(this), &other, sizeof(Value));  // NOLINT(*-undefined-memory-manipulation)
        std::memcpy(static_cast<void*>(&other), own.data(), sizeof(Value));
    }
    bool on_heap() const { return inline_size_ == heap_marker; }
    std::uint32_t stored_size() const { return load<std::uint32_t>(8); }
    std::string_view long_string() const;
    void keep_remainder(std::uint64_t integer_bits);
    void retain() const;
    void release();
    std::size_t end_slot() const;
    std::size_t next_slot(std::size_t from) const;
    Member member_at(std::size_t slot) const;

    // A double and what an integer differs from it by, a short string, or a pointer to shared storage and a size or a
    // type tag.
    alignas(8) std::array<char, inline_capacity> bytes_{};
    std::uint8_t inline_size_ = 0;
    Kind kind_ = Kind::undefined;
};

/// What `items()` and `members()` return, for range-for loops. Empty for a value of another kind.
template <typename Entry>
class Value::Range {
public:
    Range begin() const { return *this; }
    Range end() const { return Range(owner_, end_, end_); }
    bool operator==(const Range& other) const { return slot_ == other.slot_; }
    Range& operator++() {
        slot_ = is_member ? owner_->next_slot(slot_ + 1) : slot_ + 1;
        return *this;
    }
    Entry operator*() const {
        if constexpr (is_member) {
            return owner_->member_at(slot_);
        } else {
            return (*owner_)[slot_];
        }
    }

private:
    friend class Value;
    static constexpr bool is_member = std::is_same_v<Entry, Member>;
    Range(const Value* owner, std::size_t slot, std::size_t end) : owner_(owner), slot_(slot), end_(end) {}

    const Value* owner_;
    std::size_t slot_;
    std::size_t end_;
};

inline Value::Range<const Value&> Value::items() const { return {this, 0, is_array() ? size() : 0}; }
inline Value::Range<Value::Member> Value::members() const { return {this, next_slot(0), end_slot()}; }

}  // namespace ima2ui
