# Nearly all of a search is finding that a table's next entry leads nowhere.
# These loops pass over such entries with all that they need in registers. An entry that they stop
# at may still lead nowhere.

from libc.stdint cimport uint64_t

from puzzlelab.countdown.search._groups cimport (
    INDEXED, Entry, Group, may_make, run_forms, term_forms
)
from puzzlelab.countdown.search._outlines cimport Outline, may_meet
from puzzlelab.countdown.search._values cimport PRODUCT, SUM, whole


cdef inline bint passes(Group* group, uint64_t number) noexcept nogil:
    """A number that wrapped round below 0 is too high."""
    if number < INDEXED:
        return group.index[number] != 0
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


# With fractions, floating point and an outline spare the exact arithmetic. The value that is wanted
# lies from `low` to `high`.
cdef inline bint may_be_term(
    int family, double size, double low, double high, Outline* rest
) noexcept nogil:
    if family == SUM:
        return may_meet(rest, low - size, high - size, high + size)
    return may_meet(rest, low / size, high / size, high / size)


cdef inline bint may_be_side(
    int family, double size, double low, double high, Outline* other
) noexcept nogil:
    if family == SUM:
        return (may_meet(other, size + low, size + high, size + high)
                or may_meet(other, size - high, size - low, size + high))
    return (may_meet(other, size * low, size * high, size * high)
            or may_meet(other, size / high, size / low, size / low))


cdef inline Entry* next_fraction_term(
    Entry* entry, Entry* end, int family, double size, Outline* rest
) noexcept nogil:
    while entry < end and not may_be_term(family, entry.size, size, size, rest):
        entry += 1
    return entry


cdef inline Entry* next_fraction_side(
    Entry* entry, Entry* end, int family, double size, Outline* other
) noexcept nogil:
    while entry < end and not may_be_side(family, entry.size, size, size, other):
        entry += 1
    return entry


cdef inline bint may_land(
    Entry* entry, int family, double low, double high, Outline* other
) noexcept nogil:
    return entry.forms & run_forms(family) and (
        may_be_side(family, entry.size, low, high, other)
        or entry.forms & term_forms(family) and may_be_term(family, entry.size, low, high, other)
    )


cdef inline Entry* next_to_land(
    Entry* entry, Entry* end, bint sums, bint products, double low, double high, Outline* other
) noexcept nogil:
    """The next entry with which some move of those families could land in the range."""
    while entry < end and not (sums and may_land(entry, SUM, low, high, other)
                               or products and may_land(entry, PRODUCT, low, high, other)):
        entry += 1
    return entry
