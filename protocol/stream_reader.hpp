#pragma once

#include "protocol/line_ends.hpp"
#include "protocol/text_scanner.hpp"

namespace ima2ui::detail {

/// Finds the messages in a stream, whatever container it was saved or sent in, and gives the same items wherever the
/// bytes are cut. This is the outermost of three layers: it takes off the lines of server-sent events, TextScanner
/// tells JSON from the text around it, and JsonScanner cuts the messages out of the JSON.
class StreamReader {
public:
    StreamReader(const Limits& limits, ItemSink sink);

    void feed(std::string_view bytes);
    /// Reads what is left, and is then ready for another stream.
    void finish();

private:
    enum class Form : std::uint8_t { undecided, plain, events, unreadable };

    void end_line();
    void read_event_line(std::string_view line);

    Limits limits_;
    ItemSink sink_;
    std::unique_ptr<TextScanner> text_;
    LineEnds line_ends_;
    Form form_ = Form::undecided;
    std::string line_;
    std::size_t line_number_ = 1;
    bool has_had_text_ = false;
    bool event_has_data_ = false;
};

/// The items of a message, an array of them, `{"messages": […]}`, or a string of stream text.
void for_each_item(const Value& input, const Limits& limits, const ItemSink& sink);

}  // namespace ima2ui::detail
