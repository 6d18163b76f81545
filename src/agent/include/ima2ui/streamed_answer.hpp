#pragma once

#include <ima2ui/agent.hpp>

namespace ima2ui::agent {

/// Where an answer created a surface.
struct SurfacePart {
    std::string id;
};

/// One answer of a model, for an application that is both agent and renderer. Its surfaces appear in the client as
/// they are written, and it reads on past a rejected block.
class StreamedAnswer {
public:
    using Part = std::variant<Text, SurfacePart, Rejection>;

    /// The client must outlive the answer.
    StreamedAnswer(const Processor& processor, Client& client);

    void feed(std::string_view chunk);
    void close(Ending ending = Ending::complete);

    /// In the model's order. The last Text grows while it is written. All go if they turn out to be reasoning.
    const std::vector<Part>& parts() const { return parts_; }
    bool is_in_block() const { return stream_.is_in_block(); }
    bool has_ended() const { return stream_.has_ended(); }

private:
    void add(std::vector<agent::Part> parts);

    ResponseStream stream_;
    std::vector<Part> parts_;
    bool follows_block_ = false;
};

}  // namespace ima2ui::agent
