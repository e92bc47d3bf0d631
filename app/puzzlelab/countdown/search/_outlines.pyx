"""Roughly where each group's values lie, to turn a sweep away without a search of the table.

With fractions a sweep asks about a narrow range, not one value, so a table's own sieve is no use.
An *outline* sorts the values into *bins*, and keeps a sieve of those. Coarse bins serve most ranges.
Fine ones are for a range like 5 + 1e-9, which shares its coarse bin with a value that is there.

A tabled group is *traced*. A group that is one tile too large to table can still be *sketched*, in
coarse bins only, which spares a search nearly all of its splits.
"""

from libc.stdint cimport int64_t

from puzzlelab.countdown.search._groups cimport Entry, Group, Split, run_forms
from puzzlelab.countdown.search._values cimport PRODUCT, SUM


cdef enum:
    MOST_SKETCH_BITS = 1 << 22  # 110 MB for the groups of six among ten tiles


cdef int start_sieve(Outline* outline, size_t bits, int finest) except -1 nogil:
    outline.shift, outline.finest = 63, finest
    while <size_t>64 << 64 - outline.shift < bits:
        outline.shift -= 1
    outline.sieve.resize(<size_t>1 << 64 - outline.shift)


cdef inline void fill(Outline* outline, uint64_t bin) noexcept nogil:
    cdef uint64_t word = hashed_bin(bin)
    outline.sieve[word >> outline.shift] |= bin_bits(word)


cdef inline void sketch_value(Outline* outline, int64_t num, int64_t den) noexcept nogil:
    """It is not in lowest terms, and so may round otherwise than it would in a table."""
    cdef double size = <double>num / <double>den
    cdef double low = size * (1 - 2.0**-48), high = size * (1 + 2.0**-48)
    outline.least, outline.most = min(outline.least, low), max(outline.most, high)
    fill(outline, bin_of(low, COARSE))
    if bin_of(high, COARSE) != bin_of(low, COARSE):
        fill(outline, bin_of(high, COARSE))


cdef inline void sketch_pair(Outline* outline, Entry* a, Entry* b) noexcept nogil:
    """The two have no tile in common, so these products are below 2^60."""
    cdef int64_t left = a.value.num * b.value.den, right = b.value.num * a.value.den
    cdef int64_t den = a.value.den * b.value.den
    if a.forms & run_forms(SUM) and b.forms & run_forms(SUM):
        sketch_value(outline, left + right, den)
        if left != right:
            sketch_value(outline, max(left, right) - min(left, right), den)
    if a.forms & run_forms(PRODUCT) and b.forms & run_forms(PRODUCT):
        sketch_value(outline, a.value.num * b.value.num, den)
        sketch_value(outline, left, right)
        sketch_value(outline, right, left)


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
        cdef int index, first = indexes.start, last = indexes.stop
        cdef size_t place
        cdef Group* group
        cdef Outline* outline
        with nogil:
            for index in range(first, last):
                group, outline = &self.groups.all[index], &self.all[index]
                outline.least, outline.most = group.table.front().size, group.table.back().size
                if not self.groups.fractions:
                    continue
                start_sieve(outline, 32 * group.table.size(), FINE)
                for place in range(group.table.size()):
                    fill(outline, bin_of(group.table[place].size, FINE))
                    fill(outline, bin_of(group.table[place].size, COARSE))

    def sketch(self, int index):
        """For a group whose smaller groups all have their tables."""
        cdef Group* groups = self.groups.all.data()
        cdef Outline* outline = &self.all[index]
        cdef size_t pairs = 0
        cdef Split split
        cdef Entry a, b
        with nogil:
            for split in groups[index].splits:
                pairs += groups[split.small].table.size() * groups[split.large].table.size()
            start_sieve(outline, min(32 * pairs, <size_t>MOST_SKETCH_BITS), COARSE)
            outline.least, outline.most = outline.most, outline.least
            for split in groups[index].splits:
                for a in groups[split.small].table:
                    for b in groups[split.large].table:
                        sketch_pair(outline, &a, &b)
