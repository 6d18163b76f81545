#pragma once

#include <unordered_set>

#include "protocol/framing/reply_setup.hpp"
#include "protocol/framing/surface_changes.hpp"

namespace ima2ui::detail {

/// Hands on the components of an open `updateComponents` and the data of an open `updateDataModel`, once the version
/// and the surface are known.
///
/// What has been handed on cannot be taken back. So when a component or a message fails, it shows all that any cutting
/// of the text could have shown, and the state at the end does not depend on the cuts.
class MessagePreview {
public:
    using OpenMessage = JsonScanner::OpenMessage;

    MessagePreview(const ReplySetup& setup, ReplySink& sink, const Pace& pace)
        : setup_(setup), sink_(sink), pace_(pace), reader_(setup.limits.json_depth) {}

    /// The message's component has just closed.
    void add_component(const OpenMessage& message);
    /// There is no more input for now.
    void pause(const OpenMessage& message);
    /// The message will never be whole.
    void salvage(const OpenMessage& message);
    /// The message is whole. True if all of it has been handed on already.
    bool finish(const Value& envelope, std::size_t line);

private:
    enum class Payload : std::uint8_t { undecided, none, components, data };

    /// What a text holds up to its end or its first fault, with its brackets closed. A string that it ends in is kept
    /// only under a progressive key.
    Value read_start(std::string_view text);
    /// The body of a message up to and with its payload, if that is one to hand on early.
    Value body_to_show(const Value& envelope, Payload payload);
    bool is_in_components(const OpenMessage& message);
    void show(const OpenMessage& message);
    void show_component(const Value& component, std::size_t line);
    void show_data(const Value& data, std::size_t line);
    void reset();

    const ReplySetup& setup_;
    ReplySink& sink_;
    const Pace& pace_;
    JsonReader reader_;

    // Of the open message:
    Payload payload_ = Payload::undecided;
    std::optional<SurfaceChanges> changes_;
    /// How long it was when its components began.
    std::size_t head_bytes_ = 0;
    std::unordered_set<std::string> ids_;
    std::size_t component_count_ = 0;
    Value data_path_;
    Value shown_data_;
    /// How long the open component or message was when it was last shown.
    std::size_t shown_bytes_ = 0;
};

}  // namespace ima2ui::detail
