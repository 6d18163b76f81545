#pragma once

#include <catch2/catch_test_macros.hpp>
#include <ima2ui/openui_lang.hpp>

#include "tests/support/files.hpp"
#include "tests/support/host.hpp"

namespace ima2ui::test {

/// A client of the standard library that has the surface "main", and a user who needs no screen.
class Talk {
public:
    explicit Talk(std::string_view data = "{}", LangOptions language = {}, ClientOptions options = {},
                  std::string_view catalog_id = "openui");

    ProcessResult send(std::string_view kind, Value body);
    ProcessResult patch(std::initializer_list<Value> entries);
    void end_turn();
    /// Settles the latest `callAgentFunction`, or one before it.
    void answer(std::string_view value, std::size_t calls_back = 0);
    void refuse(std::string_view message);

    void click(std::string_view id, std::string_view scope = "");
    void enter(std::string_view id, const Value& value, std::string_view scope = "");

    /// Each component as `Type(values)[children]`, without the values that are not given.
    std::string tree();
    Value property(std::string_view id, std::string_view name);
    /// What an expression gives.
    Value value_of(const std::string& expression);

    const Surface& surface() const { return client.state().surfaces.at(0); }
    std::vector<Action> actions() const;
    /// Each as "name args".
    std::vector<std::string> calls() const;
    /// One a line. It forgets them.
    std::string take_problems();

    std::vector<Outbound> sent;
    std::vector<Diagnostic> problems;
    std::vector<std::string> opened;
    Client client;

private:
    void respond(std::size_t calls_back, std::string_view key, const Value& value);
};

}  // namespace ima2ui::test
