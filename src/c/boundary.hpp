#pragma once

// What every call of the C API does on its way in and out: take turns, check arguments, and turn exceptions into codes.

#include <ima2ui.h>

#include <ima2ui/diagnostic.hpp>
#include <ima2ui/dialect.hpp>
#include <ima2ui/value.hpp>

#include <functional>
#include <stdexcept>

namespace ima2ui::c {

struct Failure : std::runtime_error {
    Failure(ima2ui_status code, const std::string& message) : std::runtime_error(message), status(code) {}

    ima2ui_status status;
};

/// Borrows a lambda, where a std::function might allocate on each frame.
class Work {
public:
    template <typename Callable>
    Work(const Callable& callable)
        : callable_(&callable), call_([](const void* stored) { (*static_cast<const Callable*>(stored))(); }) {}

    void operator()() const { call_(callable_); }

private:
    const void* callable_;
    void (*call_)(const void*);
};

enum class Access : std::uint8_t { reads, changes };

/// For a call that needs no turn.
ima2ui_status at_once(Work work) noexcept;
/// ImGui's current context is a global, and a callback may lead from any object to any other, so there is one turn for
/// the whole library.
ima2ui_status in_turn(Access access, Work work) noexcept;
/// The same for a call that gives text.
ima2ui_status giving(ima2ui_text* text, Access access, const std::function<std::string()>& work) noexcept;

/// Holds a call of the host's code until nothing is half done: until `run_due`, or the end of the turn.
void make_due(std::function<void()> callback);
/// True if there was any.
bool run_due();

/// While the host's code runs in the middle of our work.
class OnlyReading {
public:
    OnlyReading();
    ~OnlyReading();
    OnlyReading(const OnlyReading&) = delete;
    OnlyReading& operator=(const OnlyReading&) = delete;
};

/// Refuses a second use of an object from within its own callbacks. After an exception it stays refused, as ImGui may
/// be in the middle of a frame.
class Busy {
public:
    void require_idle(const char* noun) const;
    void during(const char* noun, Work work);

private:
    bool is_busy_ = false;
};

// Each of these throws a Failure that names the argument.
[[noreturn]] void reject(std::string_view name, std::string_view problem);
void refuse_if(const std::optional<Error>& error);
std::string_view bytes_of(ima2ui_text text, const char* name);
std::string_view utf8_of(ima2ui_text text, const char* name);
/// For the name of a file, which ends at a zero for the system.
std::string file_name_of(ima2ui_text text, const char* name);
/// Undefined for an empty text.
Value json_of(ima2ui_text text, const char* name);
Dialect dialect_of(ima2ui_text version);
void require_within(double number, double least, double most, const char* name);
void require_flags(std::uint32_t flags, std::uint32_t known, const char* name);
void require_size(std::uint32_t size, std::size_t expected, const char* name);

template <typename Pointee>
Pointee& required(Pointee* pointer, const char* name) {
    if (pointer == nullptr) reject(name, "is null");
    return *pointer;
}

template <typename Struct>
Struct& sized(Struct* given, const char* name) {
    require_size(required(given, name).size, sizeof(Struct), name);
    return *given;
}

/// A null pointer stands for the defaults.
template <typename Struct>
Struct sized_or_default(const Struct* given, const char* name) {
    return given != nullptr ? sized(given, name) : Struct{};
}

inline ima2ui_text text_of(const std::string& text) { return {text.c_str(), text.size()}; }
/// Empty for undefined.
inline std::string json_or_empty(const Value& value) { return value.is_defined() ? value.json() : std::string(); }
/// With U+FFFD for each byte that is not.
std::string as_valid_utf8(std::string_view bytes);
void report(ima2ui_diagnostic_callback callback, void* user, const Diagnostic& diagnostic);

}  // namespace ima2ui::c
