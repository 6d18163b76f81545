#include <catch2/catch_test_macros.hpp>
#include <ima2ui/basic_definition.hpp>
#include <ima2ui/client.hpp>
#include <ima2ui/locale.hpp>

#include "tests/support/files.hpp"

namespace ima2ui::test {
namespace {

/// No tag gives the Basic catalog's own functions.
std::string call(std::string_view tag, std::string_view function, const std::string& arguments) {
    CatalogDefinition catalog = basic_definition();
    if (!tag.empty()) REQUIRE_FALSE(localize(catalog, tag));
    const ClientOptions options;
    const Result<Value> result = catalog.find_function(function)->body(Args(json("{" + arguments + "}"), "", options));
    return result ? result->text() : "error: " + result.error().message;
}

TEST_CASE("numbers and amounts follow the locale") {
    CHECK(call("de", "formatNumber", R"("value": 1234567.8915)") == "1.234.567,892");
    CHECK(call("de_DE.UTF-8", "formatNumber", R"("value": "1234.5", "decimals": 2, "grouping": false)") == "1234,50");
    CHECK(call("en-IN", "formatNumber", R"("value": 12345678)") == "1,23,45,678");
    CHECK(call("ar-EG", "formatNumber", R"("value": 12)") == "١٢");
    CHECK(call("de", "formatCurrency", R"("value": -1234.5, "currency": "eur")") == "-1.234,50\u00A0€");
    CHECK(call("de", "formatCurrency", R"("value": 1234.5, "currency": "JPY")") == "1.235\u00A0¥");
    CHECK(call("de", "formatCurrency", R"("value": 1234.5, "currency": "GOLD")") == "1.234,50\u00A0GOLD");
}

TEST_CASE("dates have the locale's names, and keep their own offset") {
    const std::string moment = R"("value": "2026-03-01T23:30:00-05:00", )";
    CHECK(call("fr", "formatDate", moment + R"("format": "EEEE d MMMM yyyy 'à' HH:mm")") ==
          "dimanche 1 mars 2026 à 23:30");
    CHECK(call("ru", "formatDate", moment + R"("format": "d MMMM, LLLL")") == "1 марта, март");
    CHECK(call("ja", "formatDate", moment + R"x("format": "y年M月d日(E)")x") == "2026年3月1日(日)");
}

TEST_CASE("a locale takes long integers, text as a boolean and milliseconds as the built-in functions do") {
    CHECK(call("de", "formatNumber", R"("value": 18446744073709551613)") == "18.446.744.073.709.551.613");
    CHECK(call("de", "formatNumber", R"("value": -9007199254740993, "grouping": "false")") == "-9007199254740993");
    CHECK(call("fr", "formatDate", R"("value": 1780272000000, "format": "d MMMM yyyy")") == "1 juin 2026");

    CatalogDefinition catalog = basic_definition();
    REQUIRE_FALSE(localize(catalog, "fr"));
    const ClientOptions options;
    const Args args(json(R"({"value": "demain", "format": "d"})"), "", options);
    CHECK(*catalog.find_function("formatDate")->body(args) == "");
    CHECK(args.warnings().size() == 1);
}

TEST_CASE("plurals follow the locale's categories, after the exact counts") {
    const auto form = [](std::string_view tag, const std::string& count, const std::string& more = "") {
        return call(tag, "pluralize",
                    R"("one": "one", "few": "few", "many": "many", "other": "other", "value": )" + count + more);
    };
    CHECK(form("ru", "21") == "one");
    CHECK(form("ru", "3") == "few");
    CHECK(form("ru", "11") == "many");
    CHECK(form("ru", "1.5") == "other");
    CHECK(form("fr", "0") == "one");
    CHECK(form("fr", "0", R"(, "zero": "")").empty());
    CHECK(form("ar", "2") == "other");
}

TEST_CASE("en-US through ICU is what the Basic catalog writes by itself") {
    const auto check_same = [](std::string_view function, const std::string& arguments) {
        CAPTURE(function, arguments);
        CHECK(call("en-US", function, arguments) == call("", function, arguments));
    };
    for (const std::string value :
         {"0", "-0.0", "1.005", "-2.5", "-0.0001", "999.9995", "1e21", "\"12.5\"", "\"x\"", "null"}) {
        for (const std::string style :
             {"", R"(, "decimals": 2)", R"(, "decimals": 0, "grouping": false)", R"(, "decimals": 1e9)"}) {
            const std::string amount = std::string(R"("value": )").append(value).append(style);
            check_same("formatNumber", amount);
            check_same("pluralize", amount + R"(, "one": "a", "other": "b")");
            for (const char* code : {"USD", "JPY", "KWD", "GOLD", ""})
                check_same("formatCurrency", amount + R"(, "currency": ")" + code + "\"");
        }
    }
    for (const std::string value :
         {"2026-12-31T15:04:05.678+05:30", "2024-12-30", "1500-03-01T00:00:00Z", "09:05", "2026-02-30"}) {
        for (const char* pattern :
             {"EEEE, MMM d 'at' h:mm a", "YYYY-MM-ddTHH:mm:ss.SSSXXX", "h 'o''clock' z", "''yy 'open", "ISO"}) {
            check_same("formatDate", R"("value": ")" + value + R"(", "format": ")" + pattern + "\"");
        }
    }
}

TEST_CASE("an unknown locale is refused") {
    for (const char* tag : {"", "xx", "german", "de-", "C"}) {
        CAPTURE(tag);
        CatalogDefinition catalog = basic_definition();
        CHECK(localize(catalog, tag).has_value());
    }
}

TEST_CASE("a calendar's months and weekdays follow the locale, and stay Gregorian") {
    Words words;
    REQUIRE_FALSE(localize(words, "fr"));
    CHECK(words.months[1] == "févr.");
    CHECK(words.weekdays.front() == "lu");
    CHECK(words.weekdays.back() == "di");
    REQUIRE_FALSE(localize(words, "fa-IR"));
    CHECK(words.months[2] == "مارس");
    CHECK(localize(words, "xx").has_value());
}

}  // namespace
}  // namespace ima2ui::test
