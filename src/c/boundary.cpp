#include "src/c/boundary.hpp"

#include <ima2ui/json.hpp>

#include <array>
#include <deque>
#include <mutex>

#include "protocol/base/report.hpp"
#include "protocol/base/unicode.hpp"
#include "src/standalone/options.hpp"

namespace ima2ui::c {
namespace {

struct Turns {
    std::recursive_mutex mutex;
    std::deque<std::function<void()>> due;
    int only_reading = 0;
    bool is_running_due = false;
};

/// Never destroyed: a host's finalizers may call while the process ends.
Turns& turns() {
    static auto* const all = new Turns;
    return *all;
}

/// Of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 2048> last_error{};

/// A thread's objects go before the process's exit handlers run, and those may still call. They then get a new one.
std::string& given_text() {
    thread_local std::string* text = nullptr;
    thread_local const struct Freer {
        ~Freer() { delete std::exchange(text, nullptr); }
    } freer;
    if (text == nullptr) text = new std::string;
    return *text;
}

ima2ui_status fail(ima2ui_status status, std::string_view message) {
    message = message.substr(0, last_error.size() - 1);
    last_error.at(message.copy(last_error.data(), detail::valid_utf8_length(message))) = 0;
    return status;
}

}  // namespace

ima2ui_status at_once(Work work) noexcept {
    try {
        work();
        return IMA2UI_OK;
    } catch (const Failure& failure) {
        return fail(failure.status, failure.what());
    } catch (const standalone::Unusable& unusable) {
        return fail(IMA2UI_ERROR_REFUSED, unusable.what());
    } catch (const std::bad_alloc&) {
        return fail(IMA2UI_ERROR_INTERNAL, "Memory has run out.");
    } catch (const std::exception& exception) {
        return fail(IMA2UI_ERROR_INTERNAL, exception.what());
    } catch (...) {
        return fail(IMA2UI_ERROR_INTERNAL, "A callback has thrown an exception.");
    }
}

ima2ui_status in_turn(Access access, Work work) noexcept {
    return at_once([&] {
        const std::scoped_lock turn(turns().mutex);
        if (access == Access::changes && turns().only_reading > 0)
            throw Failure(IMA2UI_ERROR_BUSY, "This callback runs in the middle of other work, so it may only read.");
        work();
        // One function's own calls must not start the next inside it.
        if (!turns().is_running_due) run_due();
    });
}

ima2ui_status giving(ima2ui_text* text, Access access, const std::function<std::string()>& work) noexcept {
    std::string result;
    const ima2ui_status status = in_turn(access, [&] {
        required(text, "The place for the result") = ima2ui_string("");
        result = work();
    });
    if (status != IMA2UI_OK) return status;
    // Only now, as the arguments and the callbacks may have used the text that was given before.
    return at_once([&] { *text = text_of(given_text() = std::move(result)); });
}

void make_due(std::function<void()> callback) { turns().due.push_back(std::move(callback)); }

bool run_due() {
    auto& due = turns().due;
    if (due.empty() || turns().only_reading > 0) return false;
    const std::shared_ptr<void> restore(
        nullptr, [was = std::exchange(turns().is_running_due, true)](void*) { turns().is_running_due = was; });
    while (!due.empty()) {
        const std::function<void()> callback = std::move(due.front());
        due.pop_front();
        callback();
    }
    return true;
}

OnlyReading::OnlyReading() { ++turns().only_reading; }
OnlyReading::~OnlyReading() { --turns().only_reading; }

void Busy::require_idle(const char* noun) const {
    if (!is_busy_) return;
    throw Failure(IMA2UI_ERROR_BUSY,
                  "This " + std::string(noun) + " is in the middle of a call, or has failed in one.");
}

void Busy::during(const char* noun, Work work) {
    require_idle(noun);
    is_busy_ = true;
    try {
        work();
    } catch (const standalone::Unusable&) {
        // That is thrown between frames.
        is_busy_ = false;
        throw;
    }
    is_busy_ = false;
}

void reject(std::string_view name, std::string_view problem) {
    throw Failure(IMA2UI_ERROR_ARGUMENT, std::string(name) + " " + std::string(problem) + ".");
}

void refuse_if(const std::optional<Error>& error) {
    if (error) throw Failure(IMA2UI_ERROR_REFUSED, error->message);
}

std::string_view bytes_of(ima2ui_text text, const char* name) {
    if (text.length == 0) return {};
    if (text.data == nullptr) reject(name, "has a length, but no data");
    if (text.length > PTRDIFF_MAX) reject(name, "has a negative length");
    return {text.data, text.length};
}

std::string_view utf8_of(ima2ui_text text, const char* name) {
    const std::string_view bytes = bytes_of(text, name);
    const std::size_t valid = detail::valid_utf8_length(bytes);
    if (valid < bytes.size()) reject(name, "is not UTF-8 at byte " + std::to_string(valid));
    return bytes;
}

std::string file_name_of(ima2ui_text text, const char* name) {
    const std::string_view file = utf8_of(text, name);
    if (file.find('\0') != std::string_view::npos) reject(name, "has a zero byte within its length");
    return std::string(file);
}

Value json_of(ima2ui_text text, const char* name) {
    if (text.length == 0) return {};
    Result<Value> value = parse_json(utf8_of(text, name));
    if (!value) throw Failure(IMA2UI_ERROR_ARGUMENT, std::string(name) + " is not JSON. " + value.error().message);
    return std::move(*value);
}

Dialect dialect_of(ima2ui_text version) {
    const std::string_view name = utf8_of(version, "The version");
    const std::optional<Dialect> dialect = dialect_named(name);
    if (!dialect) reject("The version", "is v0.8, v0.9, v0.9.1, v1.0 or 1.0, and not " + detail::quote(name));
    return *dialect;
}

void require_within(double number, double least, double most, const char* name) {
    if (number >= least && number <= most) return;
    reject(name, "must be from " + Value(least).text() + " to " + Value(most).text());
}

void require_flags(std::uint32_t flags, std::uint32_t known, const char* name) {
    if ((flags & ~known) != 0) reject(name, "has a flag that this version does not know");
}

void require_size(std::uint32_t size, std::size_t expected, const char* name) {
    if (size == expected) return;
    reject(name, "has the size " + std::to_string(size) + ". Set it to the struct's sizeof, which is " +
                     std::to_string(expected) + " in this version");
}

std::string as_valid_utf8(std::string_view bytes) {
    std::string text;
    while (!bytes.empty()) {
        const detail::Character character = detail::first_character(bytes);
        detail::append_character(text, character.code);
        bytes.remove_prefix(character.size);
    }
    return text;
}

void report(ima2ui_diagnostic_callback callback, void* user, const Diagnostic& diagnostic) {
    static_assert(static_cast<int>(Severity::info) == IMA2UI_SEVERITY_INFO);
    const std::string code(name_of(diagnostic.code));
    const std::string message = as_valid_utf8(diagnostic.message);
    const std::string surface_id = as_valid_utf8(diagnostic.surface_id);
    const std::string path = as_valid_utf8(diagnostic.path);
    const ima2ui_diagnostic given{.size = sizeof(given),
                                  .severity = static_cast<ima2ui_severity>(diagnostic.severity),
                                  .code = text_of(code),
                                  .message = text_of(message),
                                  .surface_id = text_of(surface_id),
                                  .path = text_of(path),
                                  .line = diagnostic.line};
    callback(user, &given);
}

}  // namespace ima2ui::c

ima2ui_text ima2ui_last_error() { return ima2ui_string(ima2ui::c::last_error.data()); }

ima2ui_text ima2ui_version() { return ima2ui_string(IMA2UI_VERSION); }
