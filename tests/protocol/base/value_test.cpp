// The persistent data model, against one that copies everything.

#include <ima2ui/json.hpp>

#include <algorithm>
#include <cmath>
#include <random>

#include "protocol/base/coercion.hpp"
#include "protocol/base/pointer.hpp"
#include "tests/support/host.hpp"

using namespace ima2ui;
using test::json;

namespace {

struct Naive {
    enum class Kind : std::uint8_t { nothing, scalar, array, object };
    Kind kind = Kind::nothing;
    std::string scalar{};
    std::vector<std::string> keys{};
    std::vector<Naive> parts{};

    std::string text() const {
        if (kind == Kind::nothing || kind == Kind::scalar) return kind == Kind::scalar ? scalar : "null";
        std::string inner;
        for (std::size_t i = 0; i < parts.size(); ++i)
            inner += (i > 0 ? "," : "") + (kind == Kind::object ? '"' + keys[i] + "\":" : "") + parts[i].text();
        return kind == Kind::array ? "[" + inner + "]" : "{" + inner + "}";
    }

    /// A value of nothing removes. False if the path runs into a scalar, or names a key of an array.
    bool write(std::span<const std::string> path, const Naive& value) {
        if (path.empty()) return *this = value, true;
        const bool removes = value.kind == Kind::nothing;
        const bool is_index = path[0][0] != 'k';
        if (kind == Kind::nothing && !removes) kind = is_index ? Kind::array : Kind::object;
        if (kind != Kind::object && (kind != Kind::array || !is_index)) return removes;
        const std::size_t at =
            kind == Kind::array ? std::stoul(path[0]) : std::ranges::find(keys, path[0]) - keys.begin();
        if (at >= parts.size()) {
            if (removes) return true;
            parts.resize(at + 1);
            if (kind == Kind::object) keys.push_back(path[0]);
        }
        if (!removes || path.size() > 1 || kind == Kind::array) return parts[at].write(path.subspan(1), value);
        keys.erase(keys.begin() + static_cast<std::ptrdiff_t>(at));
        parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(at));
        return true;
    }
};

}  // namespace

TEST_CASE("random writes give what a naive model gives, and never disturb a snapshot") {
    for (const unsigned seed : {1U, 2U, 3U, 4U}) {
        INFO("seed " << seed);
        std::mt19937 random(seed);
        Value model = Value::object();
        Naive naive{Naive::Kind::object};
        std::vector<std::pair<Value, std::string>> snapshots;
        for (std::size_t step = 0; step < 6000; ++step) {
            // Wide enough for tries of three levels, and with spells of removal that shrink them again.
            const std::size_t branch = random() % 3;
            std::vector<std::string> path{"k" + std::to_string(branch)};
            path.push_back((branch == 0 ? "" : "k") + std::to_string(random() % (branch == 2 ? 24 : 300)));
            if (random() % 3 == 0) path.push_back((random() % 2 == 0 ? "k" : "") + std::to_string(random() % 3));
            if (random() % 3000 == 0) path.resize(1);
            Naive value;
            if (path.size() > 1 && random() % 10 >= (step / 1000 % 2 == 0 ? 1U : 8U))
                value = {Naive::Kind::scalar, '"' + std::string(random() % 30, 'x') + '"'};

            detail::Pointer pointer;
            for (const std::string& segment : path) pointer = pointer / Value(segment);
            const Value written = value.kind == Naive::Kind::nothing ? Value() : json(value.scalar);
            const bool refused = detail::write(model, pointer, written, {}).has_value();
            if (refused == naive.write(path, value) || (!refused && detail::read(model, pointer) != written))
                FAIL("Step " << step << " at " << pointer.text());
            if (step % 97 == 0) snapshots.emplace_back(model, naive.text());
        }
        for (const auto& [snapshot, text] : snapshots) REQUIRE(snapshot.json() == text);
    }
}

TEST_CASE("an array is the same however it was built") {
    Value pushed = Value::array();
    std::vector<Value> items;
    for (std::size_t size = 0; size < 4200; ++size) {
        if (size < 40 || size % 256 <= 1) {
            std::vector<Value> copies = items;
            REQUIRE(Value::array_from(copies) == pushed);
        }
        pushed.push(size);
        items.emplace_back(size);
    }
    CHECK(pushed[4097] == 4097);
}

TEST_CASE("pointers escape, drop empty segments, and take any key") {
    test::Host host;
    host.create();
    host.data("//a~1b/~01/", "1");
    host.data("__proto__/01/0", "2");
    CHECK(host.model().json() == R"({"a/b":{"~1":1},"__proto__":{"01":[2]}})");
    CHECK_FALSE(host.data("/__proto__/01/-", "3").ok);
    CHECK_HAS(host.take_problems(), "1 appends");
    host.send("updateDataModel", "{}");
    CHECK(host.model() == Value::object());
}

TEST_CASE("JSON is written as JavaScript writes it") {
    CHECK(json("[5.0, 0.1, 1e21, 1e20, 1e-7, 0.000001, -0, 1.5e300]").json() ==
          "[5,0.1,1e+21,100000000000000000000,1e-7,0.000001,0,1.5e+300]");
    CHECK(json(R"({"b": "\u0001\n\"é\ud83d\ude00", "a": 1, "b2": {}, "a": 2})").json() ==
          R"({"b":"\u0001\n\"é😀","a":2,"b2":{}})");
    CHECK_FALSE(parse_json("1 2"));
}

TEST_CASE("integers of 64 bits keep every digit") {
    std::mt19937_64 random(64);
    std::vector<std::uint64_t> samples{0, 1, (1ULL << 53U) + 1, 1ULL << 60U, (1ULL << 63U) - 1, 1ULL << 63U, ~0ULL};
    for (unsigned i = 0; i < 600; ++i) samples.push_back(random() >> i % 16);
    for (const std::uint64_t bits : samples) {
        const auto signed_bits = static_cast<std::int64_t>(bits);
        CHECK(Value(bits).json() == std::to_string(bits));
        CHECK(Value(signed_bits).json() == std::to_string(signed_bits));
        CHECK(parse_json(std::to_string(bits))->uint64() == bits);
        CHECK(parse_json(std::to_string(signed_bits))->int64() == signed_bits);
        CHECK(Value(bits).number() == static_cast<double>(bits));
        CHECK(Value(bits) != Value(bits ^ 1U));
        CHECK(Value(bits).same(signed_bits) == (signed_bits >= 0));
        CHECK(Value(bits).int64().has_value() == (signed_bits >= 0));
        CHECK(Value(signed_bits).uint64().has_value() == (signed_bits >= 0));
    }
    CHECK(Value(0x1p60).same(1ULL << 60U));
    for (const Value& other : {Value(0.5), Value(0x1p64), Value(-0x1p64), Value(std::nan("")), Value("1"), Value()}) {
        CHECK_FALSE(other.int64().has_value());
        CHECK_FALSE(other.uint64().has_value());
    }
}

TEST_CASE("an array that is padded far is like one that grew item by item") {
    for (const std::size_t first : {0U, 1U, 16U, 17U, 250U, 256U}) {
        for (const std::size_t index : {256U, 257U, 511U, 4095U, 4096U, 9999U}) {
            Value padded = Value::array();
            for (std::size_t i = 0; i < first; ++i) padded.push(i);
            Value grown = padded;
            while (grown.size() <= index) grown.push(Value());
            for (Value* array : {&padded, &grown}) {
                array->edit(index) = "last";
                array->edit(index / 2) = "middle";
                array->push("more");
            }
            CHECK(padded.json() == grown.json());
            CHECK(padded == grown);
        }
    }
}

TEST_CASE("a handle gives its target only as the type that it has") {
    struct Apple {
        int seeds;
    };
    struct Pear {
        int seeds;
    };
    const Value handle = Value::handle(std::make_shared<const Apple>(Apple{5}));
    REQUIRE(handle.target<Apple>() != nullptr);
    CHECK(handle.target<Apple>()->seeds == 5);
    CHECK(handle.target<Pear>() == nullptr);
    CHECK(handle.size() == 0);
    CHECK(Value("text").target<Apple>() == nullptr);
}

TEST_CASE("a number ends where its digits and its exponent do") {
    for (const auto& [text, length] : {std::pair("-1.5e3)", 6U),
                                       {".5,", 2U},
                                       {"5.x", 2U},
                                       {"2e+", 1U},
                                       {"1E-07", 5U},
                                       {"0x10", 1U},
                                       {"-", 0U},
                                       {"-.e1", 0U},
                                       {"", 0U}}) {
        INFO(text);
        CHECK(detail::number_length(text) == length);
    }
}
