"""Roughly where each group's values lie, to turn a sweep away without a search of the table.

With fractions a sweep asks about a narrow range, not one value, so a table's own sieve is no use.
An *outline* sorts the values into *bins*, each a millionth as wide as the values in it, and keeps
a sieve of those.
"""

from puzzlelab.countdown.search._groups cimport Group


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
        cdef uint64_t bit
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
                    bit = bit_of(outline, bin_of(group.table[place].size))
                    outline.sieve[bit >> 6] |= <uint64_t>1 << (bit & 63)
