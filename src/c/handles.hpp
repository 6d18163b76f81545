#pragma once

// A handle is a serial number in the guise of a pointer. A call holds the object that it has found, so that a callback
// or another thread may destroy the handle meanwhile.

#include <memory>

#include "src/c/boundary.hpp"

namespace ima2ui::c {

enum class Kind : std::uint8_t { catalog, call, client, subscription, view, headless };

/// These may be called from any thread. The last two give null if there is no such handle.
void* add_handle(Kind kind, std::shared_ptr<void> object, const void* owner);
std::shared_ptr<void> find_handle(Kind kind, const void* handle);
/// The handles that it owns go first.
std::shared_ptr<void> remove_handle(Kind kind, const void* handle);
[[noreturn]] void reject_handle(Kind kind, const void* handle);

// An Object names its `kind`, and its `Handle` in the C API.

template <typename Object>
typename Object::Handle* add(std::shared_ptr<Object> object, const void* owner = nullptr) {
    return static_cast<typename Object::Handle*>(add_handle(Object::kind, std::move(object), owner));
}

template <typename Object>
std::shared_ptr<Object> find(const typename Object::Handle* handle) {
    std::shared_ptr<void> object = find_handle(Object::kind, handle);
    if (!object) reject_handle(Object::kind, handle);
    return std::static_pointer_cast<Object>(std::move(object));
}

template <typename Object>
std::shared_ptr<Object> remove(const typename Object::Handle* handle) {
    std::shared_ptr<void> object = remove_handle(Object::kind, handle);
    if (!object) reject_handle(Object::kind, handle);
    return std::static_pointer_cast<Object>(std::move(object));
}

/// Where a new handle goes. It stays null if the call fails.
template <typename Handle>
Handle*& place_for(Handle** handle) {
    return required(handle, "The place for the handle") = nullptr;
}

}  // namespace ima2ui::c
