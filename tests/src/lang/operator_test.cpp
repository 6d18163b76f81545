// Literals, comparisons and arithmetic.

#include "tests/src/lang/support.hpp"

namespace ima2ui::test {
namespace {

TEST_CASE("texts that are not both numbers compare as text") {
    Talk talk(R"({"jobs": [{"at": "2026-05-09"}, {"at": "2026-05-10T08:00"}, {"at": "2027-01-01"}, {}]})");
    CHECK(talk.value_of(R"(@Filter($jobs, "at", ">=", "2026-05-10").at)") ==
          json(R"(["2026-05-10T08:00", "2027-01-01"])"));
    CHECK(talk.value_of(R"(@Count(@Filter($jobs, "at", "<", "2027-01")))") == 2);
    CHECK(talk.value_of(R"(["ash" < "birch", "b" <= "a", "9" < "10", "" < "a", "9" < 10, null < 1])") ==
          json("[true, false, true, true, true, true]"));
    CHECK(talk.take_problems().empty());
    CHECK(talk.value_of(R"(["1,200" < 5, "1,200" >= 5])") == json("[false, false]"));
    CHECK(has(talk.take_problems(), "no number"));
}

TEST_CASE("arithmetic on text that is no number gives no value, and says so") {
    for (const std::string expression :
         {"$price * 2", "1 - $price", "-$price", "$price / 0", "@Sum([1, $price])", "@Avg([$price])",
          "@Min([1, $price])", "@Max([$price, 1])", "@Round($price)", "@Round(1.5, $price)", "@Abs($price)",
          "@Floor($price)", "@Ceil($price)", "@Sum([$price]) * 2 + 1"}) {
        INFO(expression);
        Talk talk(R"({"price": "1,200"})");
        CHECK(talk.value_of(expression).is_null());
        CHECK(has(talk.take_problems(), "no number"));
        CHECK(talk.value_of("\"Total: \" + (" + expression + ")") == "Total: ");
        talk.patch({"total = " + expression, "root = TextContent(total)"});
        CHECK(talk.property("root", "text").is_nothing());
    }
    Talk talk;
    CHECK(talk.value_of(R"(@Sum(["", " 2 ", null, true, "1e1"]))") == 13);
    CHECK(talk.take_problems().empty());
    CHECK(talk.value_of(R"(@Round(["1.4", "n/a", 2.6]))") == json("[1, null, 3]"));
}

TEST_CASE("integers of 64 bits stay exact in statements") {
    Talk talk(
        R"({"rows": [{"id": 18446744073709551615}, {"id": 18446744073709551613}, {"id": 18446744073709551614}]})");
    const auto text_of = [&](const std::string& expression) { return talk.value_of(expression).json(); };
    CHECK(text_of("[9007199254740993, -9223372036854775807, \"#\" + 9007199254740993]") ==
          R"([9007199254740993,-9223372036854775807,"#9007199254740993"])");
    CHECK(text_of(R"(@Sort($rows, "id").id)") == "[18446744073709551613,18446744073709551614,18446744073709551615]");
    CHECK(text_of(R"(@Filter($rows, "id", "==", "18446744073709551613").id)") == "[18446744073709551613]");
    CHECK(text_of(R"(@Filter($rows, "id", ">", 18446744073709551614).id)") == "[18446744073709551615]");
    CHECK(text_of("[@Min($rows.id), @Max($rows.id) - @Min($rows.id), $rows[1].id % 10]") ==
          "[18446744073709551613,2,3]");
    CHECK(text_of("[9007199254740992 + 1, 3 * 3002399751580331, 1 - 9007199254740996, 18014398509481986 / -2]") ==
          "[9007199254740993,9007199254740993,-9007199254740995,-9007199254740993]");
    CHECK(text_of("@Round(@Floor(@Ceil(@Abs(-9007199254740993))), 2)") == "9007199254740993");
    CHECK(talk.take_problems().empty());
    for (const char* literal : {"18446744073709551617", "-9223372036854775809"}) {
        talk.value_of(literal);
        CHECK(has(talk.take_problems(), "too many digits"));
    }
}

TEST_CASE("an escaped surrogate pair is one character, and half of one is not shown while the rest may come") {
    Talk talk;
    CHECK(talk.value_of(R"("\ud83c\udfb2\u00e9")") == "🎲é");
    CHECK(talk.value_of(R"('\uD83C\uD83C\uDFB2\uDFB2\uD83Cx')") == "\uFFFD🎲\uFFFD\uFFFDx");
    CHECK(talk.value_of(R"("\u12 \d")") == R"(\u12 \d)");
    const std::string whole = R"(root = TextContent("a\uD83C\uDFB2)";
    for (std::size_t size = whole.find('\\'); size <= whole.size(); ++size) {
        talk.patch({whole.substr(0, size)});
        CHECK(talk.property("root", "text") == (size == whole.size() ? "a🎲" : "a"));
    }
}

TEST_CASE("commas are optional") {
    Talk talk(R"({"n": 4})");
    CHECK(talk.value_of(R"([1 "a" $n {b: $n c: 2; d: 3} !0 (5) 9 -2; @Round(1.26 1)@Abs(8),])") ==
          json(R"([1, "a", 4, {"b": 4, "c": 2, "d": 3}, true, 5, 7, 1.3, 8])"));
    CHECK(talk.take_problems().empty());
    for (const char* slip : {"[12px]", R"(["a "quoted" word"])", "[2 ^ 3]"}) {
        talk.value_of(slip);
        CHECK(has(talk.take_problems(), "stands where ',' or ']' should"));
    }
}

TEST_CASE("rounding a column leaves its gaps") {
    Talk talk(R"({"rows": [{"kg": -1.55}, {}, {"kg": 0}]})");
    CHECK(talk.value_of("[@Round($rows.kg), @Abs($rows.kg), @Floor([[null, 1.5]]), @Ceil(null)]") ==
          json("[[-2, null, 0], [1.55, null, 0], [[null, 1]], 0]"));
}

TEST_CASE("statements keep JavaScript's truth") {
    Talk talk;
    CHECK(talk.value_of(R"([!"false", !"Mira", ![], !"", !0])") == json("[false, false, false, true, true]"));
}

}  // namespace
}  // namespace ima2ui::test
