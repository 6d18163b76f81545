#include <pthread.h>
#include <catch2/catch_test_macros.hpp>
#include <ima2ui/saved_state.hpp>

#include "tests/fuzz/support.hpp"
#include "tests/safety/examples.hpp"
#include "tests/support/harness.hpp"

namespace ima2ui::test {
namespace {

constexpr Limits limits;

/// Past the end of its stack lies a guard, so the test ends with a signal.
void on_small_stack(std::function<void()> work) {
#ifndef NDEBUG
    // Frames are several times as large without optimisation, and more so under a sanitizer.
    constexpr std::size_t bytes = 8 << 20;
#else
    constexpr std::size_t bytes = 512 << 10;
#endif
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    REQUIRE(pthread_attr_setstacksize(&attributes, bytes) == 0);
    pthread_attr_setguardsize(&attributes, 1 << 20);
    const auto start = [](void* function) -> void* {
        (*static_cast<std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_t thread{};
    REQUIRE(pthread_create(&thread, &attributes, start, &work) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

std::string repeated(std::string_view text, std::size_t count) {
    std::string result;
    while (count-- > 0) result += text;
    return result;
}

std::string message(const std::string& kind, const std::string& members) {
    return R"({"version": "v0.9", ")" + kind + R"(": {"surfaceId": "s", )" + members + "}}\n";
}

/// A chain of one kind, whose last link shows the deepest data through the deepest expression.
std::string deepest_stream(const CatalogDefinition& catalog, const ComponentDefinition& kind, std::size_t links) {
    Value components = Value::array();
    const auto id = [&](std::size_t i) { return i == 0 ? "root" : i == links ? "leaf" : "c" + std::to_string(i); };
    for (std::size_t i = 0; i < links; ++i) components.push(example_of(kind, id(i), "a", id(i + 1)));
    const std::size_t calls = limits.expression_depth - 3;
    const std::string format =
        "${" + repeated("pluralize(value: 2, other: ", calls) + "/a" + repeated(")", calls) + "}";
    const Value text = Value::object({{"call", "formatString"}, {"args", Value::object({{"value", format}})}});
    for (const char* name : {"leaf", "other"}) {
        components.push(
            Value::object({{"id", name}, {"component", "Text"}, {"text", name == id(links) ? text : "Open"}}));
    }
    const std::size_t depth = limits.json_depth - 3;
    return message("createSurface", R"("catalogId": ")" + catalog.id(Dialect::v0_9) + '"') +
           message("updateDataModel", R"("path": ")" + repeated("/a", limits.json_depth) + R"(", "value": )" +
                                          repeated("[", depth) + repeated("]", depth)) +
           message("updateComponents", R"("components": )" + components.json());
}

struct Outcome {
    bool shows_leaf = false;
    std::string resolved;
    bool is_cut = false;
};

Outcome live_through(const std::vector<CatalogDefinition>& catalogs, const std::string& stream) {
    Outcome outcome;
    on_small_stack([&] {
        Harness ui({.catalogs = catalogs});
        ui.client().post(stream);
        ui.client().finish();
        while (ui.client().update()) {
        }
        ui.frame(2);
        outcome.shows_leaf = ui.find("leaf").has_value();
        ui.press(ImGuiKey_Tab);
        ui.press(ImGuiKey_Enter);
        restore_state(ui.client(), save_state(ui.client().state()));
        ui.frame();
        outcome.resolved = fuzz::resolved_text(ui.client());
        outcome.is_cut = ui.has_problem("tree_depth");
    });
    return outcome;
}

TEST_CASE("the deepest tree allowed, of any container, is read, drawn, saved and freed on a stack of 512 KB") {
    const std::vector<CatalogDefinition> catalogs = fuzz::client_options().catalogs;
    for (const CatalogDefinition& catalog : catalogs) {
        for (const auto& kind : catalog.components()) {
            if (catalog.base() && catalog.base()->find_component(kind->name) != nullptr) continue;
            // It stands only in Layers.
            if (kind->name == "Pin") continue;
            if (example_of(*kind, "", "", "next").json().find("next") == std::string::npos) continue;
            INFO(catalog.id() << " " << kind->name);
            const Outcome outcome = live_through(catalogs, deepest_stream(catalog, *kind, limits.tree_depth - 1));
            CHECK(outcome.resolved.find("\"leaf\"") != std::string::npos);
            CHECK_FALSE(outcome.is_cut);
            // OpenUI's catalog has no functions, and many of its containers show only children of certain kinds.
            if (catalog.find_function("formatString") == nullptr) continue;
            CHECK(outcome.resolved.find("[[[]]]") != std::string::npos);
            // This Table has no rows for its cells.
            CHECK(outcome.shows_leaf == (kind->name != "Modal" && kind->name != "Table"));
        }
    }
    const CatalogDefinition& basic = catalogs.front();
    CHECK(live_through(catalogs, deepest_stream(basic, *basic.find_component("Card"), 5000)).is_cut);
}

TEST_CASE("so is the deepest tree of statements, whose leaf names the longest chain of others") {
    const auto link = [](const std::string& name, std::size_t i) { return name + std::to_string(i); };
    std::string source = "root = Stack([c1])\n";
    for (std::size_t i = 1; i < limits.tree_depth - 1; ++i)
        source += link("c", i) + " = Stack([" + (i + 2 < limits.tree_depth ? link("c", i + 1) : "leaf") + "])\n";
    source += "leaf = TextContent(\"\" + v0)\n";
    for (std::size_t i = 0; i < 2000; ++i)
        source += link("v", i) + " = @First(@Each([1], \"x\", " + link("v", i + 1) + "))\n";
    source += "deep = " + repeated("Stack([", 5000);
    const Outcome outcome =
        live_through(fuzz::client_options().catalogs,
                     message("createSurface", R"("catalogId": "openui")") +
                         message("updateComponents", R"("components": )" + Value::array({source}).json()));
    CHECK(outcome.resolved.find("\"leaf\"") != std::string::npos);
    CHECK_FALSE(outcome.is_cut);
}

}  // namespace
}  // namespace ima2ui::test
