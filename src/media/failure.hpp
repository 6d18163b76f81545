#pragma once

#include <atomic>
#include <stdexcept>

namespace ima2ui::media {

/// Thrown and caught on the loading threads. Its text follows the URL in a sentence: "is not a PNG".
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Set when nobody wants a thread's result any more.
using StopFlag = std::atomic<bool>;

}  // namespace ima2ui::media
