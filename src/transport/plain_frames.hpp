#pragma once

#include <ima2ui/transport.hpp>

namespace ima2ui::transport {

/// Writes deliveries for the transports that have no protocol of their own around A2UI.
class PlainFrames {
public:
    explicit PlainFrames(Framing framing) : framing_(framing) {}

    /// One value for each message.
    std::vector<Value> of(const Outgoing& outgoing, Link& link) {
        const Value metadata = framing_ == Framing::with_metadata ? outgoing.metadata : Value();
        const bool has_model = outgoing.metadata["a2uiClientDataModel"].is_defined() ||
                               outgoing.metadata["a2uiRendererDataModel"].is_defined();
        if (has_model && !metadata.is_defined() && !std::exchange(has_warned_, true))
            link.warn(
                "A surface has 'sendDataModel', but bare envelopes have no place for it. Turn on the metadata "
                "framing.");
        if (outgoing.messages.size() == 0) return {Value::object({{"text", outgoing.text}, {"metadata", metadata}})};
        std::vector<Value> frames;
        for (const Value& message : outgoing.messages.items())
            frames.push_back(metadata.is_defined() ? Value::object({{"message", message}, {"metadata", metadata}})
                                                   : message);
        return frames;
    }

private:
    Framing framing_;
    bool has_warned_ = false;
};

}  // namespace ima2ui::transport
