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


cdef inline uint64_t bin_of(double size) noexcept nogil:
    """Its exponent and first 20 bits. The bits of positive doubles sort as the numbers do."""
    cdef uint64_t bits
    memcpy(&bits, &size, sizeof(bits))
    return bits >> 32


cdef inline uint64_t bit_of(Outline* outline, uint64_t bin) noexcept nogil:
    return bin * 0x9E3779B97F4A7C15ULL >> outline.shift


cdef inline bint may_lie_between(Outline* outline, double low, double high) noexcept nogil:
    """For a traced outline. False is certain; true is not."""
    cdef uint64_t bit, first = bin_of(low), last = bin_of(high)
    if last - first > 8:
        return True
    while first <= last:
        bit = bit_of(outline, first)
        if outline.sieve[bit >> 6] >> (bit & 63) & 1:
            return True
        first += 1
    return False
