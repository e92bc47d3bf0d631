"""Deals and whole games, 64 or more at a time.

Each trial has a lane of its own, and all lanes take the same steps, so no branch depends on the
cards. `_dealing.pxd` shuffles them.
"""

from libc.stdint cimport int64_t, uint64_t

from puzzlelab.setgame.simulation._dealing cimport (
    DECK, LANES, Batch, Lanes, below, choose, count, deal, equal, every, halved, key_for,
    processor_has_avx2, random_pick, shuffle, take_trials
)


cdef enum:
    OPENING = 12
    MOST_CARDS = 21
    PAIRS = 210  # of 21 cards
    GAME_SIZES = 4  # 12, 15, 18 and 21
    SPARE = 3  # places after the last card, which a deal may run into


# Finding sets

cdef inline Lanes mirrored(Lanes card) noexcept nogil:
    """Swap the two bits of each feature."""
    cdef Lanes low = card & every(0x55)
    return (low + low) | (halved(card) & every(0x55))


cdef inline Lanes third(Lanes a, Lanes b, Lanes mirrored_a, Lanes mirrored_b) noexcept nogil:
    """Where a feature differs, the third value is the xor of the two; where not, it is theirs."""
    return (a ^ b) | (a & ~(mirrored_a ^ mirrored_b))


cdef inline Lanes holds(Lanes* cards, int size, Lanes card) noexcept nogil:
    cdef Lanes found = every(0)
    cdef int place
    for place in range(size):
        found = found | equal(cards[place], card)
    return found


cdef struct Sets:
    # For each pair of places, in lexicographic order: its third card, and the sets found so far.
    Lanes thirds[PAIRS]
    Lanes so_far[PAIRS]
    int pairs


cdef inline Lanes count_sets(Lanes* layout, int size, Sets* sets) noexcept nogil:
    cdef Lanes[MOST_CARDS] mirror
    cdef Lanes total = every(0), wanted, found
    cdef int a, b, pair = 0
    for a in range(size):
        mirror[a] = mirrored(layout[a])
    for a in range(size - 2):
        for b in range(a + 1, size - 1):
            wanted = third(layout[a], layout[b], mirror[a], mirror[b])
            found = holds(layout + b + 1, size - b - 1, wanted)
            total = total - (found & ~equal(wanted, every(0)))  # empty places make no set
            sets.thirds[pair] = wanted
            sets.so_far[pair] = total
            pair += 1
    sets.pairs = pair
    return total


cdef Lanes cards_before_a_set(Batch* batch, int size) noexcept nogil:
    """The length of the longest opening run of the deal that holds no set."""
    cdef Lanes[MOST_CARDS] layout, mirror
    cdef Lanes length = every(2), found = every(0)
    cdef int b, c
    deal(batch, size, layout)
    for c in range(size):
        mirror[c] = mirrored(layout[c])
    for c in range(2, size):
        for b in range(1, c):
            found = found | holds(layout, b, third(layout[b], layout[c], mirror[b], mirror[c]))
        length = length - ~found
    return length


# Playing

cdef inline void remove(Lanes* layout, int size, Lanes card) noexcept nogil:
    """Close the gap, so that the cards stay in the order dealt. Removing 0 changes nothing."""
    cdef Lanes passed = every(0)
    cdef int place
    for place in range(size):
        passed = passed | equal(layout[place], card)
        layout[place] = choose(passed, layout[place + 1], layout[place])


cdef inline void take_set(Lanes* layout, int size, Sets* sets, Lanes pick) noexcept nogil:
    """Remove each lane's set number `pick`, in the lanes that have one."""
    cdef Lanes first = every(0), last = every(0)
    cdef int a, _, pair = sets.pairs - 1
    for a in range(size - 3, -1, -1):
        first = choose(below(pick, sets.so_far[pair]), layout[a], first)
        for _ in range(size - 2 - a):
            last = choose(below(pick, sets.so_far[pair]), sets.thirds[pair], last)
            pair -= 1
    remove(layout, size, first)
    remove(layout, size, last)
    remove(layout, size, third(first, last, mirrored(first), mirrored(last)))


cdef struct Games:
    Lanes deck[DECK + SPARE]
    Lanes layout[MOST_CARDS + SPARE]
    Lanes size, dealt
    Lanes sets[GAME_SIZES]
    Lanes no_sets[GAME_SIZES]


cdef inline void deal_three(Games* games, int widest, Lanes dealing) noexcept nogil:
    cdef Lanes[3] cards
    cdef Lanes here
    cdef int lane, card, size, top
    for lane in range(LANES):
        top = games.dealt[lane]
        for card in range(3):
            cards[card][lane] = games.deck[top + card][lane]
    for size in range(OPENING - 3, widest + 1, 3):
        here = dealing & equal(games.size, every(size))
        for card in range(3):
            games.layout[size + card] = games.layout[size + card] | (cards[card] & here)
    games.size = games.size + (dealing & every(3))
    games.dealt = games.dealt + (dealing & every(3))


cdef inline void tally_turn(
    Games* games, Lanes tallied, Lanes no_set, Lanes shrunk, int64_t* by_origin
) noexcept nogil:
    cdef Lanes here
    cdef int index
    for index in range(GAME_SIZES):
        here = tallied & equal(games.size, every(OPENING + 3 * index))
        games.sets[index] = games.sets[index] - (here & ~no_set)
        games.no_sets[index] = games.no_sets[index] - (here & no_set)
    here = tallied & equal(games.size, every(OPENING))
    by_origin[0] += count(here & ~shrunk & ~no_set)
    by_origin[1] += count(here & ~shrunk & no_set)
    by_origin[2] += count(here & shrunk & ~no_set)
    by_origin[3] += count(here & shrunk & no_set)


cdef void play(Games* games, Batch* batch, bint at_random, int64_t* by_turn) noexcept nogil:
    """Play a game in every lane to its end."""
    cdef Sets sets
    cdef Lanes lanes, found, no_set, has_deck, pick = every(0), dealing = every(0xFF)
    cdef int lane, place, widest, turn = 0
    for lane in range(LANES):
        lanes[lane] = 0xFF * (lane < batch.wanted)
    deal(batch, DECK, games.deck)
    for place in range(MOST_CARDS + SPARE):
        games.layout[place] = games.deck[place] if place < OPENING else every(0)
    for place in range(GAME_SIZES):
        games.sets[place] = games.no_sets[place] = every(0)
    games.size = games.dealt = every(OPENING)

    while True:
        widest = OPENING
        while count(below(every(widest), games.size)):
            widest += 3
        found = count_sets(games.layout, widest, &sets)
        no_set = equal(found, every(0))
        has_deck = below(games.dealt, every(DECK))
        if count(has_deck):
            tally_turn(games, has_deck & lanes, no_set, ~dealing, by_turn + 4 * turn)
        elif count(no_set) == LANES:
            return
        if at_random:
            for lane in range(LANES):
                pick[lane] = random_pick(batch.key, batch.trials[lane], turn, found[lane])
        take_set(games.layout, widest, &sets, pick)
        games.size = games.size - (~no_set & every(3))
        dealing = has_deck & (no_set | below(games.size, every(OPENING)))
        deal_three(games, widest, dealing)
        turn += 1


# What Python calls. Each adds trials `first` to `last - 1` to the arrays that it is given.

def tally_sets(uint64_t seed, uint64_t first, uint64_t last, int size, int64_t[::1] deals):
    """Count deals by their number of sets."""
    cdef Batch batch
    cdef Lanes[MOST_CARDS] layout
    cdef Lanes found
    cdef Sets sets
    cdef int lane
    batch.key = key_for(seed, False)
    with nogil:
        while first < last:
            take_trials(&batch, first, last)
            deal(&batch, size, layout)
            found = count_sets(layout, size, &sets)
            for lane in range(batch.wanted):
                deals[found[lane]] += 1
            first += LANES


cdef void finish_deals(Batch* batch, int size, int64_t* deals) noexcept nogil:
    cdef Lanes lengths = cards_before_a_set(batch, size)
    cdef int lane
    for lane in range(batch.wanted):
        deals[lengths[lane]] += 1
    batch.wanted = 0


def tally_deals(uint64_t seed, uint64_t first, uint64_t last, int size, int64_t[::1] deals):
    """Count deals by how many cards come before the first set.

    Twelve cards settle 29 deals in 30, so only the rest are gathered up and dealt in full.
    """
    cdef Batch batch, unsettled
    cdef Lanes lengths
    cdef int lane
    batch.key = key_for(seed, False)
    take_trials(&batch, first, first)
    unsettled = batch
    with nogil:
        while first < last:
            take_trials(&batch, first, last)
            lengths = cards_before_a_set(&batch, min(size, <int>OPENING))
            for lane in range(batch.wanted):
                if lengths[lane] < OPENING:
                    deals[lengths[lane]] += 1
                    continue
                unsettled.trials[unsettled.wanted] = batch.trials[lane]
                unsettled.wanted += 1
                if unsettled.wanted == LANES:
                    finish_deals(&unsettled, size, &deals[0])
            first += LANES
        finish_deals(&unsettled, size, &deals[0])


def tally_games(
    uint64_t seed,
    uint64_t first,
    uint64_t last,
    bint at_random,
    int64_t[:, ::1] by_size,
    int64_t[:, :, ::1] by_turn,
    int64_t[::1] cards_left,
):
    """`experiments.GameCounts` describes the arrays."""
    cdef Batch batch
    cdef Games games
    cdef int lane, index, sets, no_sets
    batch.key = key_for(seed, True)
    for index in range(DECK, DECK + SPARE):
        games.deck[index] = every(0)
    with nogil:
        while first < last:
            take_trials(&batch, first, last)
            play(&games, &batch, at_random, &by_turn[0, 0, 0])
            for lane in range(batch.wanted):
                cards_left[games.size[lane] // 3] += 1
                for index in range(GAME_SIZES):
                    sets, no_sets = games.sets[index][lane], games.no_sets[index][lane]
                    by_size[index, 0] += sets
                    by_size[index, 1] += no_sets
                    by_size[index, 2] += sets * sets
                    by_size[index, 3] += sets * no_sets
                    by_size[index, 4] += no_sets * no_sets
            first += LANES


def shuffled_deck(uint64_t seed, uint64_t trial, bint game):
    """One trial's whole deck, as places in `cards.DECK`."""
    cdef Lanes[DECK] deck
    cdef Batch batch
    batch.key = key_for(seed, game)
    take_trials(&batch, trial, trial + 1)
    shuffle(&batch, DECK, deck)
    return [deck[place][0] for place in range(DECK)]


def picked_set(uint64_t seed, uint64_t trial, int turn, int sets):
    """Which of a layout's sets the random rule takes at this turn of this game."""
    return random_pick(key_for(seed, True), trial, turn, sets)


def has_avx2():
    return processor_has_avx2()
