"""Marks the targets that each group reaches.

With every smaller group tabled, a plain walk over the pairs of values beats a search: the tables
are in order, so it streams through memory and its branches are easy to predict.
"""

from libc.stdint cimport uint8_t, uint64_t

from puzzlelab.countdown.search._groups cimport Entry, Group, Groups, Split, table_end


cdef struct Marks:
    uint8_t* reached
    uint64_t first, last
    int first_bits  # the base-2 logarithm of `first`, rounded down


cdef inline void mark(Marks marks, uint64_t value) noexcept nogil:
    # Any other value lands on the spare place at the end, which saves a branch.
    marks.reached[min(value - marks.first, marks.last - marks.first + 1)] = True


cdef void mark_steps(Marks marks, uint64_t a, Group* other) noexcept nogil:
    """Every step between one value and the values of another group."""
    cdef Entry* entry = other.table.data()
    cdef Entry* end = table_end(other)
    cdef double farthest = <double>a * (marks.last + 1)
    cdef uint64_t low, high
    while entry < end and entry.size <= farthest:
        low, high = min(a, entry.value.num), max(a, entry.value.num)
        if high - low <= marks.last:
            mark(marks, high + low)
            mark(marks, high - low)
            mark(marks, high * low)
        if high >> marks.first_bits >= low:  # spares most of the divisions
            mark(marks, high // low * (high % low == 0))
        entry += 1


cdef inline void inherit(uint8_t* marks, const uint8_t* others, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t place
    for place in range(count):
        marks[place] |= others[place]


def mark_reach(Groups groups, indexes, uint8_t[:, ::1] reach, targets):
    """Mark the targets that some of each group's tiles make. Smaller groups must have theirs.

    A row of `reach` has a place for each target, and one to spare.
    """
    cdef int index, first = indexes.start, last = indexes.stop
    cdef Marks marks
    cdef Split split
    cdef Entry entry
    marks.first, marks.last = targets.start, targets.stop - 1
    marks.first_bits = targets.start.bit_length() - 1
    with nogil:
        for index in range(first, last):
            marks.reached = &reach[index, 0]
            if not groups.all[index].table.empty():
                for entry in groups.all[index].table:
                    mark(marks, entry.value.num)
            for split in groups.all[index].splits:
                if groups.all[split.small].size == 1:
                    inherit(marks.reached, &reach[split.large, 0], reach.shape[1])
                    inherit(marks.reached, &reach[split.small, 0], reach.shape[1])
                if groups.all[index].table.empty():
                    for entry in groups.all[split.small].table:
                        mark_steps(marks, entry.value.num, &groups.all[split.large])
