#include "samples/editor/chat_agent.hpp"

#include <ima2ui/model_transport.hpp>

namespace sample {
namespace {

using ima2ui::Value;

/// The catalog's prompt follows it.
constexpr std::string_view instructions = R"(You are the assistant in a level editor.
Read the level with listProps, and change it with changeProps. A prop is faulty if it has no mesh, if its height is
over 0.5, or if its scale is 2 or more.
To let the user tune a prop, show the surface "prop" with the data /id, /height and /scale, and a Slider on the last two.
The editor applies their changes by itself.)";

constexpr std::string_view tuning_panel = R"(
root = Card(Column([Text($/name), Slider("Height", 0, 8, $/height), Slider("Scale", 0.25, 3, $/scale)]))
</a2ui>)";

class ScriptedChat final : public ima2ui::transport::Transport {
public:
    std::optional<ima2ui::transport::Failure> listen(ima2ui::transport::Link& /*link*/) override {
        return std::nullopt;
    }
    std::string address() const override { return "script"; }

    bool restore(const Value& memory, std::string_view /*surfaces*/) override {
        next_ = memory.uint64().value_or(0);
        return true;
    }

    std::optional<ima2ui::transport::Failure> send(const ima2ui::transport::Outgoing& outgoing,
                                                   ima2ui::transport::Link& link) override {
        if (outgoing.text.empty()) return std::nullopt;
        link.receive_prose("I am a script, so whatever you ask, I look for **floating props**.");
        link.end_text();
        const Value page = call(link, "listProps", Value::object({{"from", next_}, {"count", 1000}}))["value"];
        int offers = 0;
        Value grounded;
        for (const Value& prop : page["props"].items()) {
            if (offers == 2 || link.is_stopped()) break;
            link.keep(next_ = (prop["id"].uint64().value_or(0) + 1) % page["total"].uint64().value_or(1));
            if (prop["height"].number() <= 0.5) continue;
            ++offers;
            const Value change = Value::object({{"id", prop["id"]}, {"height", 0}});
            if (call(link, "changeProps", Value::object({{"changes", Value::array({change})}}))["value"].is_defined())
                grounded = prop;
        }
        link.receive_prose(grounded.is_defined() ? "Done. You can tune it here:" : "I have changed nothing.");
        link.end_text();
        if (!grounded.is_defined()) return std::nullopt;
        link.start_over();
        link.receive("<a2ui>\nsurface(\"prop\")\n$/id = " + grounded["id"].json() +
                     "\n$/name = " + grounded["name"].json() + "\n$/height = 0\n$/scale = " + grounded["scale"].json() +
                     std::string(tuning_panel));
        return std::nullopt;
    }

private:
    /// Waits for the result, and so for the user where the function needs approval.
    Value call(ima2ui::transport::Link& link, std::string_view name, Value args) {
        const Value function =
            Value::object({{"call", name}, {"catalogId", "com.example:editor"}, {"args", std::move(args)}});
        const Value body =
            Value::object({{"functionCallId", "chat" + std::to_string(++calls_)}, {"callFunction", function}});
        return link.call(
            Value::object({{"version", "v1.0"}, {"callRendererFunction", body}}))["rendererFunctionResponse"];
    }

    /// The first prop that it has not looked at.
    std::uint64_t next_ = 0;
    int calls_ = 0;
};

}  // namespace

std::unique_ptr<ima2ui::transport::Transport> model_agent(const ima2ui::CatalogDefinition& catalog,
                                                          const ModelAccess& access) {
    ima2ui::transport::Endpoint endpoint{access.url};
    if (!access.key.empty()) endpoint.headers.push_back("Authorization: Bearer " + access.key);
    const ima2ui::agent::Generator generator(
        {.catalogs = {catalog}, .format = ima2ui::agent::Format::express, .width = 360});
    // With no renderer's capabilities to agree on and no examples of ours, there is nothing to fail.
    return ima2ui::transport::model(std::move(endpoint), *generator.create_processor(),
                                    {.name = access.name, .instructions = std::string(instructions)});
}

std::unique_ptr<ima2ui::transport::Transport> scripted_chat_agent() { return std::make_unique<ScriptedChat>(); }

}  // namespace sample
