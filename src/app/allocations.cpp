#include "src/app/allocations.hpp"

#include <imgui.h>

#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t count = 0;

void* counted_malloc(std::size_t size) {
    ++count;
    return std::malloc(size == 0 ? 1 : size);
}

}  // namespace

void* operator new(std::size_t size) {
    if (void* memory = counted_malloc(size)) return memory;
    throw std::bad_alloc();
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return counted_malloc(size); }

void operator delete(void* memory) noexcept { std::free(memory); }

void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

std::size_t ima2ui::app::allocations_during(const std::function<void()>& work) {
    ImGui::SetAllocatorFunctions([](std::size_t size, void*) { return counted_malloc(size); },
                                 [](void* memory, void*) { std::free(memory); });
    const std::size_t before = count;
    work();
    return count - before;
}
