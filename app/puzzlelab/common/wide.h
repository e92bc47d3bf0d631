// The full product of two 64-bit numbers, which standard C++ cannot express.
#pragma once
#include <cstdint>

struct Wide {
    uint64_t high, low;
};

static inline Wide wide_product(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__) && !defined(PUZZLELAB_PLAIN)
    unsigned __int128 product = (unsigned __int128)a * b;
    return {(uint64_t)(product >> 64), (uint64_t)product};
#else
    uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
    uint64_t carried = a0 * b1 + (uint32_t)middle;
    return {a1 * b1 + (middle >> 32) + (carried >> 32), a * b};
#endif
}
