from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libcpp.vector cimport vector

from puzzlelab.countdown.search._values cimport Value, roughly, same


# The *forms* in which a group can make a value, as bits: a tile; a sum or product with no inverse
# term; one with some.
cdef enum:
    TILE = 1
    ANY_FORM = 31


cdef enum:
    INDEXED = 2048  # whole numbers below this are most of what a round asks for


cdef inline int joined_form(int family) noexcept nogil:
    return 2 << 2 * family


cdef inline int inverse_form(int family) noexcept nogil:
    return 4 << 2 * family


cdef inline int term_forms(int family) noexcept nogil:
    """A term is never of its own family: it would have been flattened into it."""
    return ANY_FORM & ~joined_form(family) & ~inverse_form(family)


cdef inline int run_forms(int family) noexcept nogil:
    """A *run* is one or more terms, all taken the same way."""
    return ANY_FORM & ~inverse_form(family)


cdef struct Split:
    int small, large


cdef struct Entry:
    Value value
    double size
    uint8_t forms


cdef struct Group:
    int size
    uint32_t positions  # of its tiles, as bits; of equal tiles, the first ones
    uint64_t highest  # no numerator or denominator that it makes is greater
    vector[Split] splits
    vector[Entry] table  # what it makes with all its tiles, in rising order; empty until tabled
    vector[uint8_t] index  # by each indexed number, its forms in the table
    vector[uint64_t] sieve  # two bits of one word for each value, to turn most misses away at once
    int sieve_shift
    int forms  # those that the rules allow a group of several tiles


cdef class Groups:
    cdef vector[Group] all
    cdef vector[int] starts
    cdef vector[uint64_t] tiles
    cdef vector[int] strides, index_of
    cdef readonly bint fractions
    cdef bint multiplies, divides

    cdef int find_splits(self, int index) except -1 nogil


cdef inline uint64_t hashed(Value value) noexcept nogil:
    return (value.num + value.den * 0x2545F4914F6CDD1DULL) * 0x9E3779B97F4A7C15ULL


cdef inline uint64_t sieve_bits(uint64_t word) noexcept nogil:
    """For a hashed value. Its highest bits choose the sieve's word."""
    return <uint64_t>1 << (word >> 26 & 63) | <uint64_t>1 << (word >> 32 & 63)


cdef inline bint may_make(Group* group, Value value) noexcept nogil:
    """For a tabled group. False is certain; true is not."""
    cdef uint64_t word = hashed(value), bits = sieve_bits(word)
    return group.sieve[word >> group.sieve_shift] & bits == bits


cdef inline Entry* table_end(Group* group) noexcept nogil:
    return group.table.data() + group.table.size()


cdef inline Entry* first_from(Group* group, double size) noexcept nogil:
    """The first entry of at least this size: a binary search with no branch to mispredict."""
    cdef Entry* entry = group.table.data()
    cdef size_t left = group.table.size(), half
    while left > 1:
        half = left >> 1
        entry += half * (entry[half - 1].size < size)
        left -= half
    return entry + (entry.size < size)


cdef inline int forms_of(Group* group, Value value) noexcept nogil:
    """How the group can make the value. One that is not tabled might do so in any allowed form."""
    cdef Entry* entry
    cdef double size
    if value.num - 1 >= group.highest or value.den > group.highest:  # also catches nothing()
        return 0
    if group.table.empty():
        return group.forms
    if value.den == 1 and value.num < INDEXED:
        return group.index[value.num]
    if not may_make(group, value):
        return 0
    size = roughly(value)
    entry = first_from(group, size)
    while entry < table_end(group) and entry.size == size:
        if same(entry.value, value):
            return entry.forms
        entry += 1
    return 0
