"""Plays the games of `replay.game_turns` that take the first set, and writes down every turn.

A card is its place in `cards.DECK`.
"""

from libc.stdint cimport uint8_t, uint64_t

from puzzlelab.setgame.simulation._dealing cimport (
    DECK, LANES, Batch, Lanes, key_for, shuffle, take_trials
)

from puzzlelab.setgame import cards


cdef enum:
    TWELVE = 12
    MOST_CARDS = 21
    MOST_SETS = 70  # each of the 210 pairs of 21 cards is in one set at most


cdef uint8_t[DECK][DECK] THIRD
_places = {card: place for place, card in enumerate(cards.DECK)}
for _a, _first in enumerate(cards.DECK):
    THIRD[_a] = [_places[cards.third_card(_first, second)] for second in cards.DECK]


cdef int find_sets(uint8_t* layout, int size, int* sets) noexcept nogil:
    """Each set as a bit for each of its places, in the order of `cards.find_sets`."""
    cdef uint8_t[DECK] place
    cdef int a, b, c, found = 0
    for a in range(DECK):
        place[a] = 0
    for a in range(size):
        place[layout[a]] = a
    for a in range(size - 2):
        for b in range(a + 1, size - 1):
            c = place[THIRD[layout[a]][layout[b]]]
            if c > b:
                sets[found] = 1 << a | 1 << b | 1 << c
                found += 1
    return found


cdef int remove(uint8_t* layout, int size, int taken) noexcept nogil:
    cdef int place, kept = 0
    for place in range(size):
        layout[kept] = layout[place]
        kept += not taken >> place & 1
    return kept


cdef void play(
    Lanes* decks, int lane, uint8_t* sizes, uint8_t* counts, uint8_t* counts_left
) noexcept nogil:
    cdef uint8_t[MOST_CARDS] layout
    cdef int[MOST_SETS] sets
    cdef int found, index, size = 0, dealt = 0, turn = 0, wanted = TWELVE
    while True:
        while size < wanted:
            layout[size] = decks[dealt][lane]
            size += 1
            dealt += 1
        if dealt == DECK:
            return
        found = find_sets(layout, size, sets)
        sizes[turn], counts[turn] = size, found
        if found:
            for index in range(found):
                counts_left[turn] += not sets[index] & sets[0]
            size = remove(layout, size, sets[0])
        wanted = TWELVE if found else size + 3
        turn += 1


def record_games(
    uint64_t seed,
    uint64_t first,
    uint8_t[:, ::1] sizes,
    uint8_t[:, ::1] sets,
    uint8_t[:, ::1] sets_left,
):
    """Fill in arrays of zeros, a row for each game from `first` on. `GameRecords` names them."""
    cdef Batch batch
    cdef Lanes[DECK] decks
    cdef Py_ssize_t row = 0, games = sizes.shape[0]
    cdef int lane
    batch.key = key_for(seed, True)
    with nogil:
        while row < games:
            take_trials(&batch, first + row, first + games)
            shuffle(&batch, DECK, decks)
            for lane in range(batch.wanted):
                play(decks, lane, &sizes[row, 0], &sets[row, 0], &sets_left[row, 0])
                row += 1
