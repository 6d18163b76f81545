#pragma once

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/basic_definition.hpp>
#include <ima2ui/client.hpp>

#include "tests/support/files.hpp"

namespace ima2ui::test {

/// A client with no renderer, which keeps all that it is told. Without catalogs it has the Basic one.
class Host {
public:
    explicit Host(ClientOptions options = {});

    std::vector<Diagnostic> diagnostics;
    /// The envelopes for the agent.
    std::vector<Value> sent;
    std::vector<std::string> prose;
    Client client;

    /// Applies a whole stream, with its user steps, and ends it.
    void play(std::string_view stream);
    /// Creates the surface "s" with the first catalog. `more` holds further members of `createSurface`.
    ProcessResult create(Dialect dialect = Dialect::v0_9, std::string_view more = "{}");
    /// These send a message about "s", in the dialect that it was created in.
    ProcessResult send(std::string_view kind, std::string_view body);
    ProcessResult components(std::string_view array);
    ProcessResult data(std::string_view path, std::string_view value);

    void click(std::string_view id, std::string_view scope = {});
    void type(std::string_view id, std::string_view text, std::string_view scope = {});

    /// The surfaces and what was sent, as the program's `dump` prints them.
    Value dump();
    /// The first node of that id, or undefined.
    Value node(std::string_view id);
    /// The `text` of every Text, in display order, joined by '|'.
    std::string texts();
    const Value& model() const;
    /// The diagnostics so far, one a line: "severity CODE path: message". They are then forgotten.
    std::string take_problems();

private:
    ClientOptions recording(ClientOptions options);
    /// Without a text it is a click.
    void act(std::string_view id, std::string_view scope, const Value& text);

    Dialect dialect_ = Dialect::v0_9;
};

/// The nodes of a dump, parents first.
std::vector<Value> nodes_of(const Value& dump);
/// Where `got` first lacks or contradicts something in `wanted`; empty if it does not. Arrays must be of one length.
std::string first_difference(const Value& wanted, const Value& got, const std::string& at = {});
std::string describe(const std::vector<Diagnostic>& diagnostics);
bool has(std::string_view text, std::string_view part);

}  // namespace ima2ui::test

/// Checks that a text has a part, and shows the text if it does not.
#define CHECK_HAS(text, part)                         \
    do {                                              \
        const std::string& whole_text = (text);       \
        INFO(whole_text);                             \
        CHECK(ima2ui::test::has(whole_text, (part))); \
    } while (false)

/// Checks that a text is empty, and shows it if it is not.
#define CHECK_EMPTY(text)                       \
    do {                                        \
        const std::string& whole_text = (text); \
        INFO(whole_text);                       \
        CHECK(whole_text.empty());              \
    } while (false)
