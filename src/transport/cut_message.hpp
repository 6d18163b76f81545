#pragma once

namespace ima2ui::transport {

/// For `Link::report_loss`, in the same words from every transport.
inline constexpr const char* cut_message = "The connection ended in the middle of a message.";

}  // namespace ima2ui::transport
