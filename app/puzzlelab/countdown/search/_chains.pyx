"""Tries every chain of one order of the tiles. chains.py explains the numbering."""

from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport llabs
from libcpp.vector cimport vector

from puzzlelab.common._kernel cimport Stop


cdef enum:
    JOINS = 6
    MOST_TILES = 10


cdef struct Walk:
    int64_t tiles[MOST_TILES]  # outermost first
    int64_t target
    vector[uint64_t] matches


cdef inline bint divides(int64_t divisor, int64_t number) noexcept nogil:
    # The size test spares most of the divisions.
    if not divisor or (number and llabs(number) < llabs(divisor)):
        return False
    return number % divisor == 0


cdef inline int joins(int64_t a, int64_t b, int64_t* values) noexcept nogil:
    """Work out a+b, a-b, a*b, a/b, b/a and b-a, and give the legal ones as bits."""
    cdef int legal = 0b100111
    values[0], values[1], values[2], values[5] = a + b, a - b, a * b, b - a
    if divides(b, a):
        values[3] = a // b
        legal |= 1 << 3
    if divides(a, b):
        values[4] = b // a
        legal |= 1 << 4
    return legal


cdef void extend(Walk* walk, int place, int64_t chain, uint64_t number) noexcept nogil:
    """Join the tile at this place to the chain inside it, in every way."""
    cdef int64_t[JOINS] values
    cdef int join, legal = joins(walk.tiles[place], chain, values)
    for join in range(JOINS):
        if not legal >> join & 1:
            continue
        if place:
            extend(walk, place - 1, values[join], number * JOINS + join)
        elif values[join] == walk.target:
            walk.matches.push_back(number * JOINS + join)


cdef void arrange(int64_t* tiles, int count, uint64_t order) noexcept nogil:
    """Turn the tiles into their order of this number, as chains.tile_order does."""
    cdef int64_t[MOST_TILES] before
    cdef int place, turn
    cdef uint64_t inner_orders = 1
    if count == 2:
        return
    for place in range(3, count):
        inner_orders *= place
    turn = <int>(order // inner_orders)
    for place in range(count):
        before[place] = tiles[place]
    for place in range(count):
        tiles[place] = before[(place + turn) % count]
    arrange(tiles + 1, count - 1, order % inner_orders)


def find_matches(vector[int64_t] tiles, int64_t target, orders, Stop stop, send):
    """Send the try numbers of the matches in a range of orders, as 64-bit words."""
    cdef uint64_t order = orders.start, last = orders.stop
    cdef int place, count = tiles.size()
    cdef size_t sent, batch = 4096
    cdef Walk walk
    walk.target = target
    while order < last and not stop.flag.load():
        with nogil:
            while order < last and walk.matches.size() < batch and not stop.flag.load():
                for place in range(count):
                    walk.tiles[place] = tiles[place]
                arrange(walk.tiles, count, order)
                extend(&walk, count - 2, walk.tiles[count - 1], order)
                order += 1
        sent = 0
        while sent < walk.matches.size():
            size = min(batch, walk.matches.size() - sent)
            send((<char*>&walk.matches[sent])[: size * sizeof(uint64_t)])
            sent += size
        walk.matches.clear()
