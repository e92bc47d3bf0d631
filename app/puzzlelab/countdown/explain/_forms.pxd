# terms.py, compiled. Terms are handed out from a Heap, which is emptied for each solution.

from libc.stdint cimport uint8_t, uint64_t

from puzzlelab.common._kernel cimport mixed
from puzzlelab.countdown.search._terms cimport FIRST_OPERATOR, LEAF, MOST_TILES, SUBSETS
from puzzlelab.countdown.search._values cimport PRODUCT, SUM, Value, join, less, same, unjoin, whole


cdef enum:
    # 19 to begin with. Each of at most 9 lifts makes 2 more, and remakes at most 9 around it.
    MOST_TERMS = 128


cdef struct Part:
    Term* term
    bint inverse


cdef struct Term:
    int kind
    Value value
    uint64_t fingerprint
    int tile_count, layers
    uint8_t position  # of a tile
    int count
    Part parts[MOST_TILES]


cdef struct Heap:
    bint fractions
    bint padded  # or else no term has spare parts
    uint64_t tiles[FIRST_OPERATOR]
    Term terms[MOST_TERMS]
    int used
    Value totals[2][SUBSETS]  # of the joined and the inverse parts of each subset


cdef struct Spares:
    int count
    Term* terms[MOST_TILES]


cdef inline Term* fresh(Heap* heap, int kind) noexcept nogil:
    cdef Term* term = &heap.terms[heap.used]
    heap.used += 1
    term.kind, term.count = kind, 0
    return term


cdef inline void add_part(Term* term, Term* part, bint inverse) noexcept nogil:
    cdef int place
    if part.kind == term.kind:
        for place in range(part.count):
            add_part(term, part.parts[place].term, part.parts[place].inverse != inverse)
    else:
        term.parts[term.count].term, term.parts[term.count].inverse = part, inverse
        term.count += 1


cdef inline bint is_plainer(Term* a, Term* b) noexcept nogil:
    if a.tile_count != b.tile_count:
        return a.tile_count < b.tile_count
    return a.fingerprint < b.fingerprint


cdef inline void sort_parts(Term* term) noexcept nogil:
    cdef int end, place
    cdef Part* a
    cdef Part* b
    for end in range(1, term.count):
        for place in range(end, 0, -1):
            a, b = &term.parts[place - 1], &term.parts[place]
            if less(b.term.value, a.term.value):
                break
            if not same(a.term.value, b.term.value):
                a[0], b[0] = b[0], a[0]
                continue
            if is_plainer(b.term, a.term) and (term.kind == PRODUCT or a.inverse == b.inverse):
                a.term, b.term = b.term, a.term
            if a.inverse > b.inverse:
                a.inverse, b.inverse = False, True
                if term.kind == SUM:
                    a.term, b.term = b.term, a.term


cdef inline uint64_t own_print(Term* term) noexcept nogil:
    return mixed(mixed(term.value.num) + 3 * term.value.den + term.kind)


cdef inline Term* finished(Heap* heap, Term* term) noexcept nogil:
    """Once it has all its parts."""
    cdef Value[2] totals
    cdef uint64_t word = 0
    cdef Part part
    if term.count == 1:
        return term.parts[0].term
    sort_parts(term)
    totals[0] = totals[1] = whole(term.kind == PRODUCT)
    term.tile_count = term.layers = 0
    for part in term.parts[: term.count]:
        totals[part.inverse] = join(term.kind, totals[part.inverse], part.term.value, heap.fractions)
        word += mixed(part.term.fingerprint + (part.inverse and term.kind == SUM))
        term.tile_count += part.term.tile_count
        term.layers = max(term.layers, 1 + part.term.layers)
    term.value = unjoin(term.kind, totals[0], totals[1], heap.fractions)
    term.fingerprint = mixed(own_print(term) + word)
    return term


cdef inline Term* flatten(Heap* heap, const uint8_t** end) noexcept nogil:
    """Read one term backwards from the end of some tokens, which moves to its start."""
    cdef Term* term
    cdef uint8_t token = (end[0] - 1)[0]
    if token >= FIRST_OPERATOR:
        term = fresh(heap, token - FIRST_OPERATOR >> 1)
        gather_parts(heap, term, end, False)
        return finished(heap, term)
    end[0] -= 1
    term = fresh(heap, LEAF)
    term.value, term.position, term.tile_count, term.layers = whole(heap.tiles[token]), token, 1, 0
    term.fingerprint = mixed(own_print(term))
    return term


cdef inline void gather_parts(
    Heap* heap, Term* term, const uint8_t** end, bint inverse
) noexcept nogil:
    cdef int sign = (end[0] - 1)[0] - FIRST_OPERATOR
    if sign < 0 or sign >> 1 != term.kind:
        add_part(term, flatten(heap, end), inverse)
        return
    end[0] -= 1
    gather_parts(heap, term, end, inverse != sign & 1)
    gather_parts(heap, term, end, inverse)


cdef inline int bit_count(int bits) noexcept nogil:
    return 1 + bit_count(bits & bits - 1) if bits else 0


cdef inline int joined_places(Term* term) noexcept nogil:
    cdef int place, places = 0
    for place in range(term.count):
        places |= (not term.parts[place].inverse) << place
    return places


cdef inline int spare_places(Heap* heap, Term* term) noexcept nogil:
    """As bits."""
    cdef int place, earlier, subset, spare = 0, joined
    cdef Part part
    if not heap.padded or not term.value.num:
        return 0
    joined = joined_places(term)
    heap.totals[0][0] = heap.totals[1][0] = whole(term.kind == PRODUCT)
    for place in range(term.count):
        part = term.parts[place]
        for earlier in range(1 << place):
            subset = earlier | 1 << place
            heap.totals[not part.inverse][subset] = heap.totals[not part.inverse][earlier]
            heap.totals[part.inverse][subset] = join(
                term.kind, heap.totals[part.inverse][earlier], part.term.value, heap.fractions
            )
            if (same(heap.totals[0][subset], heap.totals[1][subset]) and joined & ~subset
                    and bit_count(subset) >= bit_count(spare)):
                spare = subset
    return spare


cdef inline Term* some_parts(Heap* heap, Term* term, int places) noexcept nogil:
    """Turned round, if all are inverse."""
    cdef Term* chosen = fresh(heap, term.kind)
    cdef bint turned = not places & joined_places(term)
    cdef int place
    for place in range(term.count):
        if places >> place & 1:
            add_part(chosen, term.parts[place].term, term.parts[place].inverse != turned)
    return finished(heap, chosen)


cdef inline Term* lift_spares(Heap* heap, Term* term, int kind, Spares* spares) noexcept nogil:
    cdef Term* kept[MOST_TILES]
    cdef Term* remade
    cdef int place, places, before = spares.count
    if term.kind == LEAF or not term.value.num or not heap.padded:
        return term
    for place in range(term.count):
        kept[place] = lift_spares(heap, term.parts[place].term, kind, spares)
    if spares.count > before:
        remade = fresh(heap, term.kind)
        for place in range(term.count):
            add_part(remade, kept[place], term.parts[place].inverse)
        term = finished(heap, remade)
    places = spare_places(heap, term) if term.kind == kind else 0
    if not places:
        return term
    remade = lift_spares(heap, some_parts(heap, term, places), kind, spares)
    spares.terms[spares.count] = remade
    spares.count += 1
    return some_parts(heap, term, ~places)
