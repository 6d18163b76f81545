#pragma once

#include <ima2ui/transport.hpp>

namespace ima2ui::transport {

/// Writes deliveries for the transports that have no protocol of their own around A2UI.
class PlainFrames {
public:
    explicit PlainFrames(Framing framing) : framing_(framing) {}

    bool has_metadata() const { return framing_ == Framing::with_metadata; }

    /// One value for each message.
    std::vector<Value> of(const Outgoing& outgoing) const {
        const Value metadata = has_metadata() ? outgoing.metadata : Value();
        if (outgoing.messages.size() == 0) return {Value::object({{"text", outgoing.text}, {"metadata", metadata}})};
        std::vector<Value> frames;
        for (const Value& message : outgoing.messages.items())
            frames.push_back(metadata.is_defined() ? Value::object({{"message", message}, {"metadata", metadata}})
                                                   : message);
        return frames;
    }

private:
    Framing framing_;
};

}  // namespace ima2ui::transport
