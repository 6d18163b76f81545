#pragma once

#include <ima2ui/diagnostic.hpp>

#include <exception>

namespace ima2ui::detail {

/// Runs the host's code where state is half changed, as in the middle of a message or a frame. An exception fails
/// that one call, and is held until it can pass without harm.
class HostGuard {
public:
    /// `call` gives a Result.
    template <typename Call>
    auto run(const Call& call) -> decltype(call()) {
#ifdef __cpp_exceptions
        try {
            return call();
        } catch (...) {
            if (!held_) held_ = std::current_exception();
            // Not its own words, since this goes to the agent.
            return Error{Code::execution_error, "The host's code threw an exception."};
        }
#else
        return call();
#endif
    }

    /// Throws the first exception since the last time, if there was one.
    void rethrow() {
        if (held_) std::rethrow_exception(std::exchange(held_, nullptr));
    }
    void discard() { held_ = nullptr; }

private:
    std::exception_ptr held_;
};

}  // namespace ima2ui::detail
