"""Weighs solutions by the million. techniques.py, and what it imports, is the plain definition."""

cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from puzzlelab.common._kernel cimport mixed
from puzzlelab.countdown.explain._effort cimport (
    GRAIN, LARGEST_SMALL_TILE, LOWEST_ROUND_TARGET, OVER, TIMES, Way, Weights, adjusts, apart,
    lead_of, part_effort, solution_effort
)
from puzzlelab.countdown.explain._forms cimport Part, Spares, Term, bit_count, flatten, lift_spares
from puzzlelab.countdown.explain._ways cimport Desk, is_whole, way_of, worked, write_tokens
from puzzlelab.countdown.search._terms cimport FIRST_OPERATOR, LEAF, MOST_NODES, MOST_TILES, Row
from puzzlelab.countdown.search._values cimport PRODUCT, SUM, Value, less, roughly, unjoin, whole


cdef enum Technique:  # in the order of techniques.Technique
    ONLY_A_SUM
    SUM_OF_PARTS
    NEAR_MULTIPLE
    SPLIT_MULTIPLICATION
    FACTORISE
    TWO_PRODUCTS
    DIVIDE_DOWN
    FRACTION
    TRICK_937
    TRICK_200
    TRICK_300
    TRICK_150
    OTHER


cdef enum:
    TIMES_TABLES = 12
    LARGEST_KNOWN_PRODUCT = 100
    MOST_AT_A_GLANCE = 3
    LARGEST_SHIFT = 20
    LARGEST_NUDGE = 2
    NO_TRICK = -1


cdef packed struct Weighed:  # weighing.WEIGHED describes it
    uint64_t form
    uint64_t family
    double largest
    int32_t effort
    uint32_t value
    uint8_t technique
    uint8_t tiles
    uint8_t tokens[MOST_NODES]


cdef bint is_tile(Part part, uint64_t tile, bint inverse) noexcept nogil:
    return part.term.kind == LEAF and part.term.value.num == tile and part.inverse == inverse


cdef bint has_tile(Term* product, uint64_t tile, bint inverse) noexcept nogil:
    cdef int place
    for place in range(product.count):
        if is_tile(product.parts[place], tile, inverse):
            return True
    return False


cdef bint starts_with(Term* top, uint64_t larger, uint64_t smaller) noexcept nogil:
    cdef Term* first = top.parts[0].term
    return (not top.parts[0].inverse and first.count == 2
            and is_tile(first.parts[0], larger, False) and is_tile(first.parts[1], smaller, False))


cdef bint makes_937(Term* product, Term* top) noexcept nogil:
    cdef Term* first = top.parts[0].term
    if starts_with(top, 75, 25):
        return has_tile(product, 50, False)
    if starts_with(top, 75, 50):
        return has_tile(product, 25, False)
    if starts_with(top, 50, 25):
        return has_tile(product, 75, False)
    return (not top.parts[0].inverse and first.count == 3 and has_tile(first, 75, False)
            and has_tile(first, 50, False) and has_tile(first, 25, False))


cdef int trick_on(Term* product, Term* top) noexcept nogil:
    cdef Term* second = top.parts[1].term
    if has_tile(product, 100, True) and makes_937(product, top):
        return TRICK_937
    if top.count == 2 and second.kind == LEAF and has_tile(product, 25, True):
        if starts_with(top, 100, 50) and second.value.num == 75:
            return TRICK_200
        if starts_with(top, 100, 75) and second.value.num == 50:
            return TRICK_300
        if starts_with(top, 75, 50) and second.value.num == 100:
            return TRICK_150
    return NO_TRICK


cdef int trick_in(Term* term) noexcept nogil:
    cdef int trick = NO_TRICK
    cdef Part part
    for part in term.parts[: term.count]:
        if trick == NO_TRICK and part.term.kind == SUM and not part.inverse:
            trick = trick_on(term, part.term)
    for part in term.parts[: term.count]:
        if trick == NO_TRICK and part.term.kind != LEAF:
            trick = trick_in(part.term)
    return trick


cdef bint has_fraction(Way* way) noexcept nogil:
    return way.left and (way.value.den != 1 or has_fraction(way.left) or has_fraction(way.right))


cdef inline bint is_landmark(Way* way) noexcept nogil:
    return way.value.num % 25 == 0 or (not way.left and way.value.num > LARGEST_SMALL_TILE)


cdef int tiles_in(Way* way) noexcept nogil:
    return tiles_in(way.left) + tiles_in(way.right) if way.left else 1


cdef Way* split_base(Way* factor, uint64_t most) noexcept nogil:
    cdef Way* base = factor
    cdef Way* nearest = NULL
    cdef uint64_t shift
    while adjusts(base):
        base = base.left
        shift = apart(base.value.num, factor.value.num)
        if shift <= most and 2 * shift <= base.value.num and is_landmark(base):
            nearest, most = base, shift
    return nearest


cdef bint is_split(Way* way, Way* lead) noexcept nogil:
    cdef bint just_factors = lead.right.value.num > TIMES_TABLES and lead == way
    cdef Way* base = split_base(lead.left, LARGEST_NUDGE if just_factors else LARGEST_SHIFT)
    if not base or tiles_in(base) > MOST_AT_A_GLANCE:
        return False
    cdef Way* reached = lead
    cdef Way* step = way
    cdef int coarse = 0
    while step != lead:  # from the last adjustment back, so only those at the start still count
        coarse = coarse + 1 if is_landmark(step.right) else 0
        reached = step if coarse else lead
        step = step.left
    cdef uint64_t factor = lead.left.value.num, size
    cdef uint64_t worth = apart(factor, base.value.num) * lead.right.value.num
    cdef uint64_t left_over = apart(way.value.num, reached.value.num)
    if (way.value.num > reached.value.num) == (factor > base.value.num):
        size = worth + left_over
    else:
        size = worth - min(worth, left_over)
    return (0 < size <= LARGEST_KNOWN_PRODUCT and coarse <= 1
            and (left_over <= LARGEST_SMALL_TILE or left_over <= worth)
            and not (left_over and factor % 10 == 0))


cdef Technique general_technique(Way* way) noexcept nogil:
    cdef Way* lead = way
    cdef uint64_t value = way.value.num, largest_made = 0
    if has_fraction(way):
        return FRACTION
    while adjusts(lead):
        if lead.right.left:
            largest_made = max(largest_made, lead.right.value.num)
        lead = lead.left
    if not lead.left:
        return SUM_OF_PARTS if largest_made else ONLY_A_SUM
    if lead.mark == OVER:
        return DIVIDE_DOWN if lead.left.value.num > value else SUM_OF_PARTS
    if 4 * largest_made > value:
        return TWO_PRODUCTS
    if is_split(way, lead):
        return SPLIT_MULTIPLICATION
    if lead == way:
        return FACTORISE
    if 2 * lead.value.num < value:
        return SUM_OF_PARTS
    return NEAR_MULTIPLE if 2 * lead.value.num <= 3 * value else OTHER


cdef inline uint64_t with_value(uint64_t word, Value value) noexcept nogil:
    return mixed(mixed(word + value.num) + value.den)


cdef uint64_t family_of(Way* way, int technique, bint fractions) noexcept nogil:
    cdef Way* lead = lead_of(way)
    cdef Value start = lead.value, rest
    cdef uint64_t word = with_value(0, way.value)
    if lead.left and technique not in (SUM_OF_PARTS, NEAR_MULTIPLE, TWO_PRODUCTS, OTHER):
        return with_value(with_value(with_value(word, start), lead.left.value), lead.right.value)
    if less(start, way.value):
        rest = unjoin(SUM, way.value, start, fractions)
        if less(start, rest):
            start = rest
    return with_value(word, start)


cdef double largest_step(Way* way) noexcept nogil:
    if not way.left:
        return 0
    return max(roughly(way.value), largest_step(way.left), largest_step(way.right))


cdef void sort_by_fingerprint(Spares* ones) noexcept nogil:
    cdef int end, place
    for end in range(1, ones.count):
        for place in range(end, 0, -1):
            if ones.terms[place].fingerprint < ones.terms[place - 1].fingerprint:
                ones.terms[place], ones.terms[place - 1] = ones.terms[place - 1], ones.terms[place]


@cython.final
cdef class Scales:
    """For one thread at a time."""

    cdef Desk desk
    cdef Weights small_weights

    def __init__(self, tiles, bint fractions, bint padded, dict weights, dict small_weights):
        for position, tile in enumerate(tiles[:FIRST_OPERATOR]):
            self.desk.heap.tiles[position] = tile
        self.desk.heap.fractions, self.desk.heap.padded = fractions, padded
        self.desk.weights, self.small_weights = weights, small_weights

    def weigh(self, const uint8_t[::1] rows, uint8_t[::1] weighed):
        cdef size_t row
        with nogil:
            for row in range(rows.shape[0] // sizeof(Row)):
                self.weigh_one(<const Row*>&rows[0] + row, <Weighed*>&weighed[0] + row)

    cdef void weigh_one(self, const Row* row, Weighed* out) noexcept nogil:
        cdef Desk* desk = &self.desk
        cdef const uint8_t* end = row.tokens + 2 * row.tiles - 1
        cdef Weights* weights = (
            &self.small_weights if row.value < LOWEST_ROUND_TARGET else &desk.weights
        )
        cdef Spares ones, zeros
        cdef Term* body
        cdef Term* core
        cdef Way* way
        cdef Way* written
        cdef uint8_t* tokens
        cdef int place, technique, effort, different = 0
        for place in range(2 * row.tiles - 1):
            different |= 1 << row.tokens[place]
        desk.used = desk.heap.used = ones.count = zeros.count = 0
        body = lift_spares(&desk.heap, flatten(&desk.heap, &end), PRODUCT, &ones)
        core = lift_spares(&desk.heap, body, SUM, &zeros)
        way = way_of(desk, core)
        different = bit_count(different & (1 << FIRST_OPERATOR) - 1)
        effort = solution_effort(weights, way, core.layers, different)
        for place in range(zeros.count):
            effort += part_effort(weights, way_of(desk, zeros.terms[place]))

        memset(out, 0, sizeof(Weighed))
        out.form = body.fingerprint
        written = way_of(desk, body) if zeros.count else way
        tokens = write_tokens(written, out.tokens)
        out.largest = max(<double>row.value, largest_step(written))
        sort_by_fingerprint(&ones)
        for place in range(ones.count):
            written = way_of(desk, ones.terms[place])
            effort += part_effort(weights, written)
            out.largest = max(out.largest, largest_step(written))
            out.form += mixed(ones.terms[place].fingerprint)
            tokens = write_tokens(written, tokens)
            tokens[0] = FIRST_OPERATOR + TIMES
            tokens += 1

        technique = trick_in(core)
        out.technique = general_technique(way) if technique == NO_TRICK else technique
        out.family = family_of(way, out.technique, desk.heap.fractions)
        out.effort, out.value, out.tiles = effort // GRAIN, row.value, row.tiles

    def find_steps(self, const uint8_t[::1] weighed, uint64_t number, uint8_t[::1] found):
        """Mark each solution in which some step gives the number."""
        cdef Py_ssize_t row
        with nogil:
            for row in range(found.shape[0]):
                found[row] = self.has_step(<const Weighed*>&weighed[0] + row, number)

    cdef bint has_step(self, const Weighed* solution, uint64_t number) noexcept nogil:
        cdef Value[MOST_TILES] stack
        cdef bint fractions = self.desk.heap.fractions
        cdef int place, sign, top = -1
        for place in range(2 * solution.tiles - 1):
            sign = solution.tokens[place] - FIRST_OPERATOR
            if sign < 0:
                top += 1
                stack[top] = whole(self.desk.heap.tiles[solution.tokens[place]])
                continue
            top -= 1
            stack[top] = worked(stack[top], sign, stack[top + 1], fractions)
            if is_whole(stack[top], number):
                return True
        return False
