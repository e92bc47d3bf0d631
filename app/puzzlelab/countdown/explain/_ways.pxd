# ways.py, compiled.

from libc.stdint cimport uint8_t, uint64_t

from puzzlelab.countdown.explain._effort cimport OVER, TIMES, Way, Weights, step_effort
from puzzlelab.countdown.explain._forms cimport Heap, Term, spare_places
from puzzlelab.countdown.search._terms cimport FIRST_OPERATOR, LEAF, MOST_TILES, SUBSETS
from puzzlelab.countdown.search._values cimport SUM, Value, exists, join, less, unjoin


cdef enum:
    MOST_WAYS = 128  # at most 38 for the body, and as many for the core and for the spares


cdef struct Desk:
    Heap heap
    Weights weights
    Way ways[MOST_WAYS]
    int used
    Way bracketings[2][SUBSETS]  # the gentlest for each subset of factors, either way up


cdef inline bint is_whole(Value value, uint64_t number) noexcept nogil:
    return value.num == number and value.den == 1


cdef inline Value worked(Value left, int sign, Value right, bint fractions) noexcept nogil:
    if sign & 1:
        return unjoin(sign >> 1, left, right, fractions)
    return join(sign >> 1, left, right, fractions)


cdef inline Way then(Way* left, int sign, Way* right, bint fractions) noexcept nogil:
    cdef Way way
    way.left, way.right, way.mark = left, right, sign
    way.value = worked(left.value, sign, right.value, fractions)
    return way


cdef inline Way* kept(Desk* desk, Way way) noexcept nogil:
    desk.ways[desk.used] = way
    desk.used += 1
    return &desk.ways[desk.used - 1]


cdef inline Way* way_of(Desk* desk, Term* term) noexcept nogil:
    cdef Way tile
    if term.kind == LEAF:
        tile.value, tile.mark = term.value, term.position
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
            part = kept(desk, then(way, term.parts[place].inverse, part, desk.heap.fractions))
        way = part
    return way


cdef inline void consider(
    Desk* desk, Way* best, Way* left, int sign, Way* right, bint whole
) noexcept nogil:
    cdef Way way
    if not exists(right.value) or (sign == TIMES and less(left.value, right.value)):
        return
    way = then(left, sign, right, not whole)
    if not exists(way.value):
        return
    way.peak = max(left.peak, right.peak, way.value.num) if whole else 0
    way.effort = left.effort + right.effort + step_effort(&desk.weights, &way)
    if (not exists(best.value) or way.peak < best.peak
            or (way.peak == best.peak and way.effort < best.effort)):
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
        factors[place].peak = factors[place].effort = 0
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


cdef inline uint8_t* write_tokens(Way* way, uint8_t* tokens) noexcept nogil:
    """Gives the place after them."""
    if way.left:
        tokens = write_tokens(way.right, write_tokens(way.left, tokens))
    tokens[0] = FIRST_OPERATOR + way.mark if way.left else way.mark
    return tokens + 1
