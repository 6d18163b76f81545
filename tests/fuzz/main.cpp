// The program for libFuzzer, which leaves flags with two dashes to us: ima2ui_fuzzer --target=NAME [ITS FLAGS] [PATH…]
// Without a target it lists them.

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "tests/fuzz/mutation.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

using namespace ima2ui::fuzz;

const Target* chosen = nullptr;

std::string_view text_of(const std::uint8_t* data, std::size_t size) {
    return {reinterpret_cast<const char*>(data), size};
}

std::string mutate_bytes(std::string bytes) {
    const std::size_t size = bytes.size();
    bytes.resize(size + 32);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
    return bytes;
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    for (const std::string_view argument : std::span(*arguments, *count)) {
        for (const Target& target : targets()) {
            if (argument == "--target=" + std::string(target.name)) chosen = &target;
        }
    }
    if (chosen != nullptr) return 0;
    if (*count > 1) std::fputs("Name one of these targets:\n", stderr);
    for (const Target& target : targets()) std::puts(std::string(target.name).c_str());
    std::exit(*count > 1 ? 2 : 0);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        chosen->run(text_of(data, size));
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        std::abort();
    }
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    // Short inputs run faster, and beside a mutator of ours libFuzzer does not hold back their growth.
    if (chosen->form == Form::bytes) return LLVMFuzzerMutate(data, size, std::min(most, size + size / 8 + 24));
    const std::string changed = mutated(text_of(data, size), chosen->form, seed, mutate_bytes);
    return changed.copy(reinterpret_cast<char*>(data), most);
}
