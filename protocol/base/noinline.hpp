#pragma once

// Keeps a function's variables out of the stack frame of a caller that recurses.
#ifdef _MSC_VER
#define IMA2UI_NOINLINE __declspec(noinline)
#else
#define IMA2UI_NOINLINE __attribute__((noinline))
#endif
