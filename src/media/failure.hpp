#pragma once

#include <atomic>
#include <stdexcept>
#include <string>
#include <utility>

namespace ima2ui::media {

/// Thrown and caught on the loading threads. Its text follows the URL in a sentence: "is not a PNG".
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A redirect leads to a server that is not allowed. It can be tried again once that is.
class Withheld : public Failure {
public:
    explicit Withheld(std::string target) : Failure("leads to a server that is not allowed"), url(std::move(target)) {}

    std::string url;
};

/// Set when nobody wants a thread's result any more.
using StopFlag = std::atomic<bool>;

}  // namespace ima2ui::media
