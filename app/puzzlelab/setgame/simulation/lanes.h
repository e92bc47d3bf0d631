// Bytes that do arithmetic in step, so that a kernel plays many trials at once, one in each lane.
// A comparison gives a mask: all ones in the lanes where it holds.
#pragma once
#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef __AVX2__
#define REGISTER_BYTES 32
#else
#define REGISTER_BYTES 16  // what every x86-64 (SSE2) and 64-bit Arm (NEON) processor has
#endif

#if defined(__GNUC__) && !defined(PUZZLELAB_PLAIN)
typedef uint8_t Part __attribute__((vector_size(REGISTER_BYTES)));
typedef int8_t SignedPart __attribute__((vector_size(REGISTER_BYTES)));
static inline Part same(Part a, Part b) { return (Part)(a == b); }
static inline Part less(Part a, Part b) { return (Part)((SignedPart)a < (SignedPart)b); }
#else
typedef uint8_t Part;
static inline Part same(Part a, Part b) { return a == b ? 0xFF : 0; }
static inline Part less(Part a, Part b) { return (int8_t)a < (int8_t)b ? 0xFF : 0; }
#endif

static inline bool processor_has_avx2() {
#if defined(__GNUC__) && defined(__x86_64__)
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

// Four registers at a time keep the processor busy while each waits for its last result.
enum { LANES = 4 * REGISTER_BYTES, PARTS = LANES / sizeof(Part) };

struct Lanes {
    Part parts[PARTS];
    uint8_t &operator[](std::ptrdiff_t lane) { return ((uint8_t *)parts)[lane]; }
};

#define LANEWISE(signature, each_part)                                      \
    static inline Lanes signature {                                         \
        Lanes result;                                                       \
        for (int p = 0; p < PARTS; p++) result.parts[p] = (Part)(each_part); \
        return result;                                                      \
    }

LANEWISE(every(uint8_t value), Part{} + value)
LANEWISE(operator+(Lanes a, Lanes b), a.parts[p] + b.parts[p])
LANEWISE(operator-(Lanes a, Lanes b), a.parts[p] - b.parts[p])
LANEWISE(operator&(Lanes a, Lanes b), a.parts[p] & b.parts[p])
LANEWISE(operator|(Lanes a, Lanes b), a.parts[p] | b.parts[p])
LANEWISE(operator^(Lanes a, Lanes b), a.parts[p] ^ b.parts[p])
LANEWISE(operator~(Lanes a), ~a.parts[p])
LANEWISE(halved(Lanes a), a.parts[p] >> 1)
LANEWISE(equal(Lanes a, Lanes b), same(a.parts[p], b.parts[p]))
LANEWISE(below(Lanes a, Lanes b), less(a.parts[p], b.parts[p]))  // as signed bytes

static inline Lanes choose(Lanes mask, Lanes yes, Lanes no) { return no ^ (mask & (yes ^ no)); }

// The number of lanes in which a mask holds.
static inline int count(Lanes mask) {
    const uint64_t ones = 0x0101010101010101;
    uint64_t words[LANES / 8], sums = 0;
    std::memcpy(words, &mask, LANES);
    for (uint64_t word : words) sums += word & ones;
    return (int)(sums * ones >> 56);
}
