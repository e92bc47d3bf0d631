# With whole numbers, nearly all of a search is finding that a table's next entry leads nowhere.
# These loops pass over such entries with all that they need in registers. An entry that they stop
# at may still lead nowhere.

from libc.stdint cimport uint64_t

from puzzlelab.countdown.search._groups cimport Entry, Group, may_make
from puzzlelab.countdown.search._values cimport SUM, whole


cdef inline bint passes(Group* group, uint64_t number) noexcept nogil:
    """With no branch. A number that wrapped round below 0 is too high."""
    return (number - 1 < group.highest) & may_make(group, whole(number))


cdef inline Entry* next_term(
    Entry* entry, Entry* end, int family, uint64_t value, Group* rest
) noexcept nogil:
    """The next entry that could be joined to something that the rest make, to give the value."""
    if family == SUM:
        while entry < end and entry.value.num < value:
            if passes(rest, value - entry.value.num):
                return entry
            entry += 1
    else:
        while entry < end and entry.value.num <= value:
            if (value % entry.value.num == 0) & passes(rest, value // entry.value.num):
                return entry
            entry += 1
    return end


cdef inline Entry* next_side(
    Entry* entry, Entry* end, int family, uint64_t value, Group* other
) noexcept nogil:
    """The next entry that could give the value by a subtraction or a division, either way round."""
    cdef uint64_t side
    while entry < end:
        side = entry.value.num
        if family == SUM:
            if passes(other, side + value) | passes(other, side - value):
                break
        elif passes(other, side * value) or (side >= value and side % value == 0):
            break
        entry += 1
    return entry
