"""Marks the targets that each group of up to six tiles reaches.

Groups of up to four have tables, and a plain walk over the pairs of their values beats a search.
Sorting tables for the groups of five would cost more than all the rest, so these only get a
*stock*: a bit for each low value, and a heap of the high ones. A group of five is only ever joined
to one tile, and by then few targets are missing, so each of those is worked backwards to a bit.
"""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libcpp.vector cimport vector

from puzzlelab.countdown.search._groups cimport Entry, Group, Groups, Split, table_end, term_forms
from puzzlelab.countdown.search._values cimport PRODUCT, SUM


cdef enum:
    FIRST = 100
    LAST = 999
    TARGETS = LAST - FIRST + 1
    LOW = 10240  # no greater value comes to a target with a small tile
    STOCKED_SIZE = 5


cdef struct Stock:
    uint64_t low[LOW >> 6]
    vector[uint64_t] high  # in no order, and with repeats


cdef inline bint has(Stock* stock, uint64_t value) noexcept nogil:
    return value < LOW and stock.low[value >> 6] >> (value & 63) & 1


cdef inline int add(Stock* stock, uint64_t value, uint64_t most) except -1 nogil:
    if value < LOW:
        stock.low[value >> 6] |= <uint64_t>1 << (value & 63)
    elif value <= most:
        stock.high.push_back(value)
    return 0


cdef inline void mark(uint8_t* marks, uint64_t value) noexcept nogil:
    # Any other value lands on the spare place at the end, which saves a branch.
    marks[min(value - FIRST, <uint64_t>TARGETS)] = True


cdef inline void mark_quotient(uint8_t* marks, uint64_t top, uint64_t bottom) noexcept nogil:
    mark(marks, top // bottom * (top % bottom == 0))


cdef inline void mark_steps(uint8_t* marks, uint64_t a, uint64_t b) noexcept nogil:
    cdef uint64_t low = min(a, b), high = max(a, b)
    if high - low <= LAST:
        mark(marks, high + low)
        mark(marks, high - low)
        mark(marks, high * low)
    if high >> 6 >= low:  # spares most of the divisions
        mark_quotient(marks, high, low)


cdef void mark_pairs(uint8_t* marks, Group* small, Group* large) noexcept nogil:
    """Tables are in order, so each kind of step needs only one stretch of the large one.

    A sum of two or three tiles has one of them as a term, which could be added last instead. So
    only a product need be added here, and likewise only a sum multiplied.
    """
    cdef Entry* start = large.table.data()
    cdef Entry* end = table_end(large)
    cdef Entry* near = start
    cdef Entry* far = start
    cdef Entry* b
    cdef Entry entry
    cdef uint64_t a
    for entry in small.table:
        a, b = entry.value.num, start
        while entry.forms & term_forms(PRODUCT) and b < end and b.value.num * a <= LAST:
            mark(marks, b.value.num * a)
            b += 1
        b = start
        while b < end and b.size * FIRST <= entry.size:
            mark_quotient(marks, a, b.value.num)
            b += 1
        while near < end and near.value.num + LAST < a:
            near += 1
        b = near
        while entry.forms & term_forms(SUM) and b < end and b.value.num <= a + LAST:
            mark(marks, a + b.value.num)
            mark(marks, max(a, b.value.num) - min(a, b.value.num))
            b += 1
        while far < end and far.size < entry.size * FIRST:
            far += 1
        b = far
        while b < end and b.size <= entry.size * LAST:
            mark_quotient(marks, b.value.num, a)
            b += 1


cdef int mark_with_tile(
    uint8_t* marks, int* missing, int count, Stock* stock, uint64_t tile
) noexcept nogil:
    """Join a tile to a stock. The targets that are still missing stay; give their number."""
    cdef uint64_t value, target
    cdef int place, left = 0
    for value in range(1, LAST // tile + 1):
        mark(marks, value * tile * has(stock, value))
    if tile * LAST >= LOW:
        for value in stock.high:
            mark_steps(marks, tile, value)
    for place in range(count):
        target = missing[left] = missing[place]
        marks[target - FIRST] |= (
            has(stock, target + tile) | has(stock, target * tile)
            | has(stock, max(target, tile) - min(target, tile))
            | (tile >= target and tile % target == 0 and has(stock, tile // target))
        )
        left += not marks[target - FIRST]
    return left


@cython.final
cdef class Reach:
    """Fills in `rows`: for each group a mark for each target, and one place to spare."""

    cdef Groups groups
    cdef uint8_t[:, ::1] rows
    cdef vector[Stock] stocks
    cdef int first_stocked
    cdef uint64_t most  # no greater value comes to a target with any one tile

    def __init__(self, Groups groups, uint8_t[:, ::1] rows, uint64_t largest_tile):
        assert <size_t>rows.shape[0] == groups.all.size() and rows.shape[1] == TARGETS + 1
        self.groups, self.rows, self.most = groups, rows, largest_tile * LAST
        self.first_stocked = groups.starts[STOCKED_SIZE]
        self.stocks.resize(groups.starts[STOCKED_SIZE + 1] - self.first_stocked)

    def mark(self, indexes):
        """Smaller groups must have their marks, and those of up to four tiles their tables."""
        cdef int index, first = indexes.start, last = indexes.stop
        cdef Entry entry
        cdef Group* group
        with nogil:
            for index in range(first, last):
                group = &self.groups.all[index]
                self.inherit(group, &self.rows[index, 0])
                if group.size < STOCKED_SIZE:
                    for entry in group.table:
                        mark(&self.rows[index, 0], entry.value.num)
                elif group.size == STOCKED_SIZE:
                    self.stock_up(group, &self.rows[index, 0], self.stock_of(index))
                else:
                    self.finish(group, &self.rows[index, 0])

    cdef inline Stock* stock_of(self, int index) noexcept nogil:
        return &self.stocks[index - self.first_stocked]

    cdef void inherit(self, Group* group, uint8_t* marks) noexcept nogil:
        """What the groups with one tile fewer reach."""
        cdef Split split
        cdef uint8_t* others
        cdef uint8_t* alone
        cdef int place
        for split in group.splits:
            if self.groups.all[split.small].size == 1:
                others, alone = &self.rows[split.large, 0], &self.rows[split.small, 0]
                for place in range(TARGETS):
                    marks[place] |= others[place] | alone[place]

    cdef int stock_up(self, Group* group, uint8_t* marks, Stock* stock) except -1 nogil:
        cdef Split split
        cdef Group* small
        cdef Group* large
        cdef Entry a, b
        cdef uint64_t low, high, most = self.most
        cdef int target
        for split in group.splits:
            # A loop straight over self.groups.all[...].table would copy it, and might abort.
            small, large = &self.groups.all[split.small], &self.groups.all[split.large]
            for a in small.table:
                for b in large.table:
                    low, high = min(a.value.num, b.value.num), max(a.value.num, b.value.num)
                    add(stock, high + low, most)
                    add(stock, high - low, most)
                    add(stock, high * low, most)
                    add(stock, high // low * (high % low == 0), most)
        stock.low[0] &= ~<uint64_t>1  # zero stood for a step that is not allowed
        for target in range(FIRST, LAST + 1):
            marks[target - FIRST] |= has(stock, target)
        return 0

    cdef void finish(self, Group* group, uint8_t* marks) noexcept nogil:
        cdef Split split
        cdef Group* small
        cdef int[TARGETS] missing
        cdef int place, count = 0
        for split in group.splits:
            if self.groups.all[split.small].size > 1:
                mark_pairs(marks, &self.groups.all[split.small], &self.groups.all[split.large])
        for place in range(TARGETS):
            missing[count] = FIRST + place
            count += not marks[place]
        for split in group.splits:
            small = &self.groups.all[split.small]
            if small.size == 1:
                count = mark_with_tile(
                    marks, missing, count, self.stock_of(split.large), small.table[0].value.num
                )
