"""Roughly where each group's values lie, to turn a sweep away without a search of the table.

With fractions a sweep asks about a narrow range, not one value, so a table's own sieve is no use.
An *outline* sorts the values into *bins*, and keeps a sieve of those. Coarse bins serve most ranges.
Fine ones are for a range like 5 + 1e-9, which shares its coarse bin with a value that is there.
"""

from puzzlelab.countdown.search._groups cimport Group


cdef inline void fill(Outline* outline, uint64_t bin) noexcept nogil:
    cdef uint64_t bit = bit_of(outline, bin)
    outline.sieve[bit >> 6] |= <uint64_t>1 << (bit & 63)


cdef class Outlines:
    def __init__(self, Groups groups):
        cdef size_t index
        self.groups = groups
        self.all.resize(groups.all.size())
        for index in range(groups.all.size()):
            self.all[index].most = groups.all[index].highest
            self.all[index].least = 1.0 / groups.all[index].highest

    def trace(self, indexes):
        """For a range of groups that have their tables."""
        cdef int bits, index, first = indexes.start, last = indexes.stop
        cdef size_t place
        cdef Group* group
        cdef Outline* outline
        with nogil:
            for index in range(first, last):
                group, outline = &self.groups.all[index], &self.all[index]
                outline.least, outline.most = group.table.front().size, group.table.back().size
                if not self.groups.fractions:
                    continue
                bits = 6
                while <size_t>1 << bits < 32 * group.table.size():
                    bits += 1
                outline.shift = 64 - bits
                outline.sieve.resize(<size_t>1 << bits - 6)
                for place in range(group.table.size()):
                    fill(outline, bin_of(group.table[place].size, FINE))
                    fill(outline, bin_of(group.table[place].size, COARSE))
