from libc.stdint cimport uint64_t
from libc.string cimport memcpy
from libcpp.vector cimport vector

from puzzlelab.countdown.search._groups cimport Groups, sieve_bits


cdef struct Outline:
    double least, most  # no value of the group lies outside
    vector[uint64_t] sieve  # four bits of one word for each bin; empty until traced or sketched
    int shift
    int finest  # FINE or COARSE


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


cdef inline uint64_t hashed_bin(uint64_t bin) noexcept nogil:
    return bin * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t bin_bits(uint64_t word) noexcept nogil:
    """Twice as many as in a table's own sieve, since a false hit costs far more here."""
    return sieve_bits(word) | sieve_bits(word >> 12)


cdef inline bint may_lie_between(Outline* outline, double low, double high) noexcept nogil:
    """For an outline with a sieve. False is certain; true is not."""
    cdef uint64_t first = bin_of(low, outline.finest), last = bin_of(high, outline.finest)
    cdef uint64_t word, bits
    if last - first > 2:
        first, last = bin_of(low, COARSE), bin_of(high, COARSE)
        if last - first > 8:
            return True
    while first <= last:
        word = hashed_bin(first)
        bits = bin_bits(word)
        if outline.sieve[word >> outline.shift] & bits == bits:
            return True
        first += 1
    return False


cdef inline bint may_meet(Outline* outline, double low, double high, double scale) noexcept nogil:
    """For a range that was worked out in floating point, from numbers no greater than `scale`."""
    low = max(low - scale * 2.0**-48, outline.least)
    high = min(high + scale * 2.0**-48, outline.most)
    return low <= high and (outline.sieve.empty() or may_lie_between(outline, low, high))


# Each of these leaves a hundredth to spare, so that rounding cannot matter.
cdef inline bint sums_fall_short(Outline* a, Outline* b, double low) noexcept nogil:
    return 1.01 * (a.most + b.most) < low


cdef inline bint products_miss(Outline* a, Outline* b, double low, double high) noexcept nogil:
    cdef double spread = 1.01 * max(a.most / b.least, b.most / a.least)
    return (max(1.01 * a.most * b.most, spread) < low
            or min(0.99 * a.least * b.least, 1 / spread) > high)
