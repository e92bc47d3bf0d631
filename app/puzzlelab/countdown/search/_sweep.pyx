"""Finds which whole numbers in a window the tiles can make, without listing how.

To land in a range with a split, for each value of the small side and each operator the large side
must land in another range. That goes on down to a tabled group. Ranges are floating point, rounded
outwards; whatever falls in one is then worked forwards exactly.

Two moves of one family can be made in either order: (x + b) - a is also (x - a) + b. Splits are
taken by their small sides, so if b's tiles come before a's, all that the pair makes has been seen
already. Such a pair is skipped, which changes neither what is found nor which is found first.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libcpp.atomic cimport atomic
from libcpp.mutex cimport mutex

from puzzlelab.common._kernel cimport Stop
from puzzlelab.countdown.search._groups cimport (
    Entry, Group, Groups, Split, first_from, may_make, run_forms, table_end, term_forms
)
from puzzlelab.countdown.search._outlines cimport (
    Outline, Outlines, may_lie_between, products_miss, sums_fall_short
)
from puzzlelab.countdown.search._skips cimport next_to_land
from puzzlelab.countdown.search._values cimport (
    PRODUCT, SUM, Value, exists, minus, over, plus, times, whole
)


cdef class Window:
    """The values still of interest, from `low` to `high`. It only narrows, from any thread."""

    cdef atomic[uint64_t] low, high
    cdef mutex narrowing

    cdef void found(self, uint64_t value, int share) noexcept nogil:
        pass

    @property
    def closed(self):
        return self.low.load() > self.high.load()


cdef class Nearest(Window):
    """Values as near to the target as the nearest so far.

    Of two that tie, the one from the earliest share is kept, as one thread would keep it. So the
    window holds on to its ends until `settle` says that no earlier share is left.
    """

    cdef uint64_t target
    cdef atomic[uint64_t] best
    cdef int best_share

    def __init__(self, uint64_t target):
        self.target = target
        self.best.store(0)
        self.low.store(1)
        self.high.store(<uint64_t>1 << 60)

    @property
    def value(self):
        return self.best.load() or None

    def settle(self):
        if self.best.load():
            self.keep(self.best.load(), 0)

    cdef inline uint64_t distance(self, uint64_t value) noexcept nogil:
        return max(value, self.target) - min(value, self.target)

    cdef void keep(self, uint64_t value, int share) noexcept nogil:
        cdef uint64_t beyond = self.distance(value) + (share > 0 and value != self.target)
        self.best.store(value)
        self.best_share = share
        self.low.store(self.target - min(beyond, self.target) + 1)
        self.high.store(self.target + beyond - 1)

    cdef void found(self, uint64_t value, int share) noexcept nogil:
        self.narrowing.lock()
        if self.low.load() <= value <= self.high.load() and (
                not self.best.load() or share < self.best_share
                or self.distance(value) < self.distance(self.best.load())):
            self.keep(value, share)
        self.narrowing.unlock()


cdef class Unmarked(Window):
    """Targets from `first` on that have no mark yet. Each one found gets `mark`."""

    cdef object array
    cdef uint8_t* marks
    cdef uint8_t mark
    cdef uint64_t first

    def __init__(self, uint8_t[::1] marks, uint64_t first, uint8_t mark):
        self.array, self.first, self.mark = marks, first, mark
        self.marks = &marks[0]
        self.narrow(first, first + marks.shape[0] - 1)

    cdef void narrow(self, uint64_t low, uint64_t high) noexcept nogil:
        while low <= high and self.marks[low - self.first]:
            low += 1
        while low <= high and self.marks[high - self.first]:
            high -= 1
        self.low.store(low)
        self.high.store(high)

    cdef void found(self, uint64_t value, int share) noexcept nogil:
        cdef uint8_t* place = self.marks + (value - self.first)
        place[0] |= self.mark * (place[0] == 0)  # marked or not is a coin toss: do not branch
        if value == self.low.load() or value == self.high.load():
            self.narrowing.lock()
            self.narrow(self.low.load(), self.high.load())
            self.narrowing.unlock()


cdef enum Move:  # what is done with the large side's value, given the small side's
    ADD
    SUBTRACT
    SUBTRACT_FROM
    MULTIPLY
    DIVIDE
    DIVIDE_INTO
    MOVES


cdef inline int forms_for(int move) noexcept nogil:
    """In any other form, the small side would only repeat what another split makes."""
    cdef int family = SUM if move < MULTIPLY else PRODUCT
    return term_forms(family) if move == ADD or move == MULTIPLY else run_forms(family)


cdef struct Frame:
    int move
    Entry* small
    int seen_below  # a small side before this group has had its turn at making this move
    double low, high  # where the value must lie before the move


cdef double SLACK = 2.0**-50
cdef double BEYOND = 2.0**61


@cython.final
cdef class Sweep:
    cdef Groups groups
    cdef Outlines outlines
    cdef Window window
    cdef Stop stop
    cdef bint fractions
    cdef int moves  # the rules allow those before this one
    cdef int share
    cdef bint in_order  # whether the group's earlier splits all belong to earlier shares
    cdef uint64_t low, high  # the window, as the frames have it
    cdef Frame[11] frames

    def __init__(self, Outlines outlines, Window window, Stop stop):
        self.outlines, self.window, self.stop = outlines, window, stop
        self.groups, self.fractions = outlines.groups, outlines.groups.fractions
        self.moves = MOVES if self.groups.divides else DIVIDE if self.groups.multiplies else MULTIPLY

    cdef inline bint aim(self, int depth) noexcept nogil:
        """Work out a frame's range from the one above it. False if nothing can lie in it."""
        cdef Frame* frame = &self.frames[depth]
        cdef Frame* above = frame - 1
        cdef double low = above.low, high = above.high, small = frame.small.size
        cdef double error = 0
        if low > high:
            low, high = BEYOND, 0
        elif frame.move == ADD:
            low, high, error = low - small, high - small, small
        elif frame.move == SUBTRACT:
            low, high = low + small, high + small
        elif frame.move == SUBTRACT_FROM:
            low, high, error = small - high, small - low, small
        elif frame.move == MULTIPLY:
            low, high = low / small, high / small
        elif frame.move == DIVIDE:
            low, high = low * small, high * small
        else:
            low, high = small / high, small / low
        low = max(low - (low + error) * SLACK, 1 / BEYOND)
        high = min(high + (high + 2 * error) * SLACK, BEYOND)
        if not self.fractions and low <= high:
            high = <int64_t>high
            low = <int64_t>low + (<int64_t>low < low)
        frame.low, frame.high = low, high
        return low <= high

    cdef inline bint follow_window(self, int depth) noexcept nogil:
        """Aim the frames again if the window has narrowed, and say whether it has."""
        cdef int above
        if self.low == self.window.low.load() and self.high == self.window.high.load():
            return False
        self.low, self.high = self.window.low.load(), self.window.high.load()
        self.frames[0].low, self.frames[0].high = self.low, self.high
        for above in range(1, depth + 1):
            self.aim(above)
        return True

    cdef inline Value forwards(self, Value value, int depth) noexcept nogil:
        cdef bint fractions = self.fractions
        cdef Value small
        cdef int move
        while depth and exists(value):
            move, small = self.frames[depth].move, self.frames[depth].small.value
            if move == ADD:
                value = plus(value, small, fractions)
            elif move == SUBTRACT:
                value = minus(value, small, fractions)
            elif move == SUBTRACT_FROM:
                value = minus(small, value, fractions)
            elif move == MULTIPLY:
                value = times(value, small, fractions)
            elif move == DIVIDE:
                value = over(value, small, fractions)
            else:
                value = over(small, value, fractions)
            depth -= 1
        return value

    cdef inline bint misses(self, Group* group, Frame* frame) noexcept nogil:
        """Whether the sieve rules out a short range, which spares a search of a large table."""
        cdef int64_t number
        if self.fractions:
            return not may_lie_between(
                &self.outlines.all[group - self.groups.all.data()], frame.low, frame.high
            )
        if frame.high - frame.low > 3 or frame.high > 2.0**53:
            return False
        for number in range(<int64_t>frame.low, <int64_t>frame.high + 1):
            if may_make(group, whole(number)):
                return False
        return True

    cdef inline void scan(self, Group* group, int depth) noexcept nogil:
        cdef Frame* frame = &self.frames[depth]
        cdef Entry* entry
        cdef Entry* end = table_end(group)
        cdef Value value
        if self.misses(group, frame):
            return
        entry = first_from(group, frame.low)
        while entry < end and entry.size <= frame.high:
            value = self.forwards(entry.value, depth)
            entry += 1
            if value.den == 1 and self.low <= value.num <= self.high:
                self.window.found(value.num, self.share)
                if self.follow_window(depth):
                    entry = max(entry, first_from(group, frame.low))

    cdef void cut(self, Split split, int depth) noexcept nogil:
        cdef Group* small = &self.groups.all[split.small]
        cdef Group* large = &self.groups.all[split.large]
        cdef Outline* outline = &self.outlines.all[split.large]
        cdef Outline* offered = &self.outlines.all[split.small]
        cdef Frame* above = &self.frames[depth]
        cdef Frame* frame = above + 1
        cdef Entry* entry = small.table.data()
        cdef int move, first = ADD, last = self.moves
        cdef bint seen = depth and split.small < above.seen_below
        if seen and above.move < MULTIPLY or sums_fall_short(offered, outline, above.low):
            first = MULTIPLY
        # Without fractions, a division may come out in only one of the orders.
        if self.fractions and (seen and above.move >= MULTIPLY
                               or products_miss(offered, outline, above.low, above.high)):
            last = MULTIPLY
        frame.seen_below = split.small if depth or self.in_order else 0
        while first < last and entry < table_end(small) and not self.stop.flag.load():
            self.follow_window(depth)
            if above.low > above.high:
                return
            if self.fractions:
                entry = next_to_land(entry, table_end(small), first < MULTIPLY, last > MULTIPLY,
                                     above.low, above.high, outline)
                if entry == table_end(small):
                    return
            frame.small = entry
            for move in range(first, last):
                frame.move = move
                if (entry.forms & forms_for(move) and self.aim(depth + 1)
                        and frame.low <= outline.most and frame.high >= outline.least):
                    self.land(large, depth + 1)
            entry += 1

    cdef inline void land(self, Group* group, int depth) noexcept nogil:
        cdef Outline* outline = &self.outlines.all[group - self.groups.all.data()]
        cdef Split split
        if not group.table.empty():
            self.scan(group, depth)
        elif outline.sieve.empty() or not self.misses(group, &self.frames[depth]):
            for split in group.splits:
                self.cut(split, depth)

    def run(self, int size, int share, int shares):
        """Sweep one share of the ways to use exactly this many tiles."""
        cdef int index, first_turn, turn = 0
        cdef Group* group
        cdef Split split
        self.share = share
        with nogil:
            self.follow_window(0)
            for index in range(self.groups.starts[size], self.groups.starts[size + 1]):
                group = &self.groups.all[index]
                if not group.table.empty():
                    if index % shares == share:
                        self.scan(group, 0)
                    continue
                first_turn = turn
                for split in group.splits:
                    if turn % shares == share:
                        self.in_order = shares == 1 or turn - first_turn <= share
                        self.cut(split, 0)
                    turn += 1
