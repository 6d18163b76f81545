#pragma once

#include <ima2ui/model_transport.hpp>

#include "tests/src/transport/panel.hpp"

namespace ima2ui::test {

/// An editor with one crate, and its connection to a model that answers from a script: see agents/model_puppet.mjs.
struct ModelChat {
    explicit ModelChat(const std::string& script, transport::ModelOptions given = {},
                       transport::ConnectionOptions how = {})
        : options(std::move(given)), connection_options(std::move(how)) {
        options.name = script;
        load();
    }

    CatalogDefinition make_catalog() {
        CatalogDefinition catalog = basic_definition().extend("com.example:scene");
        const auto move = [this](const Args& args) -> Result<Value> { return x += args.number("by"); };
        catalog.function("where", "Where the crate is.")
            .callers(Callers::agent_only)
            .runs([this](const Args&) -> Result<Value> { return x; });
        catalog.function("moveBy", "Moves the crate.")
            .args(number("by").required())
            .callers(Callers::agent_only)
            .runs(move);
        catalog.function("pushBy", "Moves it for good.")
            .args(number("by").required())
            .callers(Callers::agent_only)
            .needs_approval()
            .runs(move);
        catalog.function("bake", "Bakes the lights.")
            .callers(Callers::agent_only)
            .answers_later([this](const Args& args, Reply reply) {
                baking = std::move(reply);
                args.on_cancel([this](const Error& why) { cancellations.push_back(why.code); });
            });
        return catalog;
    }

    /// As a module is loaded: with nothing but text from before.
    void load(const std::string& surfaces = {}, std::string chat = {}) {
        connection.reset();
        const CatalogDefinition catalog = make_catalog();
        host.emplace(ClientOptions{.catalogs = {catalog}});
        if (!surfaces.empty()) REQUIRE_FALSE(restore_state(host->client, surfaces));
        const agent::Generator generator({.catalogs = {catalog}, .format = agent::Format::express});
        connection_options.saved = std::move(chat);
        connection.emplace(host->client, transport::model(server.at("/v1"), *generator.create_processor(), options),
                           connection_options);
    }

    void wait_for(const std::function<bool()>& condition) {
        const bool holds = eventually([&] { return !connection->update(1) && condition(); });
        INFO(story());
        REQUIRE(holds);
    }
    void settle() {
        wait_for([&] { return !connection->is_busy(); });
    }
    void say(const std::string& words) {
        connection->say(words);
        settle();
    }
    /// The first call that waits for the user.
    Approval approval() {
        wait_for([&] { return !connection->approvals().empty(); });
        return connection->approvals()[0];
    }

    /// The transcript, with its entries joined by '|'.
    std::string story() {
        constexpr std::array kinds{"user",    "words",     "reasoning", "call",   "surface",
                                   "earlier", "rejection", "warning",   "failure"};
        constexpr std::array states{" running", "", " failed", " denied", " cancelled"};
        std::string text;
        for (const ChatEntry& entry : connection->transcript().entries()) {
            text.append(text.empty() ? "" : "|").append(kinds.at(static_cast<std::size_t>(entry.kind)));
            if (entry.kind != ChatEntry::Kind::earlier_surface) text += " " + entry.text;
            if (entry.kind == ChatEntry::Kind::call) text += states.at(static_cast<std::size_t>(entry.state));
        }
        return text;
    }
    std::size_t request_count() const { return server.requests().size(); }
    Value last_request() const { return server.requests().back()["body"]; }
    /// The messages of the last request after the system prompt, as "role: content" and joined by '|'.
    std::string history() const {
        std::string text;
        const Value messages = last_request()["messages"];
        for (std::size_t i = 1; i < messages.size(); ++i)
            text +=
                (i > 1 ? "|" : "") + messages[i]["role"].text() + ": " + std::string(messages[i]["content"].string());
        return text;
    }

    double x = 0;
    Reply baking;
    std::vector<Code> cancellations;
    const Server server{"model_puppet"};
    transport::ModelOptions options;
    transport::ConnectionOptions connection_options;
    std::optional<Host> host;
    std::optional<transport::Connection> connection;
};

}  // namespace ima2ui::test
