from libc.stdint cimport uint64_t
from libc.string cimport memcpy
from libcpp.vector cimport vector

from puzzlelab.countdown.search._groups cimport Groups


cdef struct Outline:
    double least, most  # no value of the group lies outside
    vector[uint64_t] sieve  # one bit per hash of a bin; empty until it is traced
    int shift


cdef class Outlines:
    cdef Groups groups
    cdef vector[Outline] all


cdef enum:  # how many of a double's 52 bits a bin leaves out
    FINE = 16
    COARSE = 32


cdef inline uint64_t bin_of(double size, int width) noexcept nogil:
    """The bits of positive doubles sort as the numbers do."""
    cdef uint64_t bits
    memcpy(&bits, &size, sizeof(bits))
    return bits >> width


cdef inline uint64_t bit_of(Outline* outline, uint64_t bin) noexcept nogil:
    return bin * 0x9E3779B97F4A7C15ULL >> outline.shift


cdef inline bint may_lie_between(Outline* outline, double low, double high) noexcept nogil:
    """For a traced outline. False is certain; true is not."""
    cdef uint64_t bit, first = bin_of(low, FINE), last = bin_of(high, FINE)
    if last - first > 2:
        first, last = bin_of(low, COARSE), bin_of(high, COARSE)
        if last - first > 8:
            return True
    while first <= last:
        bit = bit_of(outline, first)
        if outline.sieve[bit >> 6] >> (bit & 63) & 1:
            return True
        first += 1
    return False


# Each of these leaves a hundredth to spare, so that rounding cannot matter.
cdef inline bint sums_fall_short(Outline* a, Outline* b, double low) noexcept nogil:
    return 1.01 * (a.most + b.most) < low


cdef inline bint products_miss(Outline* a, Outline* b, double low, double high) noexcept nogil:
    cdef double spread = 1.01 * max(a.most / b.least, b.most / a.least)
    return (max(1.01 * a.most * b.most, spread) < low
            or min(0.99 * a.least * b.least, 1 / spread) > high)
