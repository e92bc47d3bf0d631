# effort.py and ways.py, compiled. An effort here is in 64ths of a hundredth.

from libc.stdint cimport uint8_t, uint64_t

from puzzlelab.countdown.explain._forms cimport Heap, Term, spare_places
from puzzlelab.countdown.search._terms cimport FIRST_OPERATOR, LEAF, MOST_TILES, SUBSETS
from puzzlelab.countdown.search._values cimport SUM, Value, exists, join, less, unjoin


cdef enum:
    GRAIN = 64
    LARGEST_SMALL_TILE = 13
    MOST_WAYS = 128  # at most 38 for the body, and as many for the core and for the spares


cdef enum Sign:
    PLUS
    MINUS
    TIMES
    OVER


cdef struct Weights:  # by the names of effort.Cost
    int TILE, SUM, PRODUCT, TABLE, LONG, MADE_FACTOR, MADE_TO_DIVIDE, FRACTION, LAYER, GAP, ZERO


cdef struct Way:
    Value value
    Way* left  # a tile has none
    Way* right
    uint64_t peak  # within a product that is being bracketed
    int effort
    uint8_t mark  # the last step's sign, or a tile's position


cdef struct Desk:
    Heap heap
    Weights weights
    Way ways[MOST_WAYS]
    int used
    Way bracketings[2][SUBSETS]  # the gentlest for each subset of factors, either way up


cdef inline bint is_whole(Value value, uint64_t number) noexcept nogil:
    return value.num == number and value.den == 1


cdef inline bint is_tenfold(Value value) noexcept nogil:
    return value.den == 1 and (value.num == 10 or value.num == 100 or value.num == 1000)


cdef inline int half_pieces(Value value) noexcept nogil:
    cdef uint64_t digits = value.num
    cdef int halves = 0
    cdef bint has_zero = False
    if value.den != 1 or digits <= LARGEST_SMALL_TILE:
        return 2
    while digits % 10 == 0:
        digits //= 10
    if digits == 25 or digits == 75:
        return 2
    if digits == 11 or digits == 12 or digits == 15:
        return 3
    while digits:
        halves += 2 * (digits % 10 != 0)
        has_zero |= digits % 10 == 0
        digits //= 10
    return halves - has_zero


cdef inline int step_effort(Weights* weights, Way* step) noexcept nogil:
    cdef Value one = step.value if step.mark == OVER else step.left.value, other = step.right.value
    cdef Value product
    cdef bint eased, with_one = is_whole(one, 1) or is_whole(other, 1)
    cdef int quarters, effort = weights.FRACTION * (step.value.den != 1)
    cdef int made = (step.left.left != NULL) + (step.right.left != NULL)
    if step.mark < TIMES:
        return GRAIN * (effort + weights.SUM * (not with_one))
    effort += made * (weights.MADE_FACTOR if step.mark == TIMES else weights.MADE_TO_DIVIDE)
    if with_one:
        return GRAIN * effort
    if is_tenfold(one) or is_tenfold(other):
        return GRAIN * (effort + weights.PRODUCT)
    quarters = half_pieces(one) * half_pieces(other) - 4
    product = step.left.value if step.mark == OVER else step.value
    eased = is_whole(one, 2) or is_whole(other, 2) or (product.den == 1 and product.num % 10 == 0)
    return (GRAIN * (effort + weights.PRODUCT + weights.TABLE)
            + weights.LONG * quarters * (GRAIN // 8 if eased else GRAIN // 4))


cdef inline Value worked(Value left, int sign, Value right, bint fractions) noexcept nogil:
    if sign & 1:
        return unjoin(sign >> 1, left, right, fractions)
    return join(sign >> 1, left, right, fractions)


cdef inline Way then(Desk* desk, Way* left, int sign, Way* right, bint fractions) noexcept nogil:
    cdef Way way
    way.left, way.right, way.mark = left, right, sign
    way.value = worked(left.value, sign, right.value, fractions)
    way.effort = left.effort + right.effort
    if exists(way.value) or sign == MINUS:
        way.effort += step_effort(&desk.weights, &way)
    return way


cdef inline Way* kept(Desk* desk, Way way) noexcept nogil:
    desk.ways[desk.used] = way
    desk.used += 1
    return &desk.ways[desk.used - 1]


cdef inline Way* way_of(Desk* desk, Term* term) noexcept nogil:
    cdef Way tile
    if term.kind == LEAF:
        tile.value, tile.mark, tile.effort = term.value, term.position, 0
        tile.left = tile.right = NULL
        return kept(desk, tile)
    return coarse_to_fine(desk, term) if term.kind == SUM else gentlest_product(desk, term)


cdef inline int next_in_sum(Term* term, int waiting, Way* so_far) noexcept nogil:
    """The first place among those waiting whose part fits, or -1."""
    cdef int place
    for place in range(term.count):
        if waiting >> place & 1 and (
            not term.parts[place].inverse
            or (so_far and less(term.parts[place].term.value, so_far.value))
        ):
            return place
    return -1


cdef inline Way* coarse_to_fine(Desk* desk, Term* term) noexcept nogil:
    cdef int spare = spare_places(&desk.heap, term), waiting = (1 << term.count) - 1, place
    cdef Way* way = NULL
    cdef Way* part
    while waiting:
        place = next_in_sum(term, waiting & ~spare or waiting, way)
        if place < 0:  # the last step of a sum that makes 0
            place = 0
            while not waiting >> place & 1:
                place += 1
        waiting -= 1 << place
        part = way_of(desk, term.parts[place].term)
        if way:
            part = kept(desk, then(desk, way, term.parts[place].inverse, part, desk.heap.fractions))
        way = part
    return way


cdef inline void consider(
    Desk* desk, Way* best, Way* left, int sign, Way* right, bint whole
) noexcept nogil:
    cdef Way way
    if not exists(right.value) or (sign == TIMES and less(left.value, right.value)):
        return
    way = then(desk, left, sign, right, not whole)
    way.peak = max(left.peak, right.peak, way.value.num) if whole else 0
    if exists(way.value) and (
        not exists(best.value) or way.peak < best.peak
        or (way.peak == best.peak and way.effort < best.effort)
    ):
        best[0] = way


cdef inline Way* kept_bracketing(Desk* desk, Way* way) noexcept nogil:
    """Move it out of the table, which the next product will use."""
    cdef Way* copy = kept(desk, way[0])
    if way.left and way.mark >= TIMES:  # or else it is a factor, whose own steps are kept already
        copy.left, copy.right = kept_bracketing(desk, way.left), kept_bracketing(desk, way.right)
    return copy


cdef inline Way* gentlest_product(Desk* desk, Term* term) noexcept nogil:
    cdef Way[MOST_TILES] factors
    cdef Way* best
    cdef Way* left
    cdef bint whole = term.value.den == 1
    cdef int place, chosen, some, down, everything = (1 << term.count) - 1
    # A product that makes 1 reads the same whichever way up it was found.
    cdef int wanted = is_whole(term.value, 1) and term.parts[0].inverse
    for place in range(term.count):
        factors[place] = way_of(desk, term.parts[place].term)[0]
        factors[place].peak = 0
        whole &= factors[place].value.den == 1
    for chosen in range(1, everything + 1):
        desk.bracketings[0][chosen].value.num = desk.bracketings[1][chosen].value.num = 0
    for place in range(term.count):
        desk.bracketings[term.parts[place].inverse][1 << place] = factors[place]
    for chosen in range(3, everything + 1):
        for down in range(2):
            best = &desk.bracketings[down][chosen]
            some = -chosen & chosen
            while some != chosen and (chosen != everything or down == wanted):
                left = &desk.bracketings[down][chosen - some]
                if exists(left.value):
                    consider(desk, best, left, TIMES, &desk.bracketings[down][some], whole)
                    consider(desk, best, left, OVER, &desk.bracketings[not down][some], whole)
                some = some - chosen & chosen
    return kept_bracketing(desk, &desk.bracketings[wanted][everything])


cdef inline bint adjusts(Way* way) noexcept nogil:
    return way.left and way.mark < TIMES


cdef inline Way* lead_of(Way* way) noexcept nogil:
    return lead_of(way.left) if adjusts(way) else way


cdef inline uint8_t* write_tokens(Way* way, uint8_t* tokens) noexcept nogil:
    """Gives the place after them."""
    if way.left:
        tokens = write_tokens(way.right, write_tokens(way.left, tokens))
    tokens[0] = FIRST_OPERATOR + way.mark if way.left else way.mark
    return tokens + 1
