from libc.stdint cimport uint64_t


cdef extern from "wide.h" nogil:
    struct Wide:
        uint64_t high, low

    Wide wide_product(uint64_t a, uint64_t b) noexcept


cdef extern from "<atomic>" nogil:
    cppclass AtomicFlag "std::atomic<bool>":
        bint load() noexcept
        void store(bint) noexcept


cdef class Stop:
    cdef AtomicFlag flag


cdef inline uint64_t mixed(uint64_t word) noexcept nogil:
    """SplitMix64's finaliser (Steele, Lea and Flood, 2014)."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31
