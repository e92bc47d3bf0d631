"""Deals and whole games of any variant, one at a time.

The table keeps a list of its sets, so a turn looks only for those that its new cards make. A card's
*rank* is how many were dealt before it. A set is its cards' ranks in one word, the earliest in the
top byte, so the order of the words is the lexicographic order of position.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from libcpp.algorithm cimport nth_element

from puzzlelab.common._kernel cimport Wide, mixed, wide_product
from puzzlelab.setgame.simulation._points cimport LARGEST_DECK, ThirdCards, fill_thirds


cdef enum:
    MOST_CARDS = 48  # 45 with no set, and three more
    MOST_SUPERSET_CARDS = 27
    MOST_SETS = 2106  # the SuperSets in 27 cards
    EXTRA_CARDS = 3
    FEW_SETS = 12
    ABSENT = 255  # the rank of a card that is not on the table
    WORDS_PER_TRIAL = 1024
    FIRST_PICK_WORD = 256

cdef ThirdCards THIRD
cdef uint8_t[LARGEST_DECK] IN_ORDER = list(range(LARGEST_DECK))
fill_thirds(THIRD)


cdef struct Rules:
    int deck, table
    bint superset


cdef struct Table:
    Rules rules
    uint64_t key, trial
    int dealt, size, found
    uint8_t pile[LARGEST_DECK]  # by rank as far as `dealt`, and then those left
    uint8_t rank_of[LARGEST_DECK]
    uint8_t place_of[LARGEST_DECK]  # by rank
    uint8_t cards[MOST_CARDS]  # in no order
    uint32_t sets[MOST_SETS + 1]  # a candidate is written before it is known to be one


# Chance. A trial's cards and picks depend on the seed and the trial's index alone.

cdef inline uint64_t key_for(uint64_t seed, bint game) noexcept nogil:
    return mixed(mixed(seed + 0x9E3779B97F4A7C15ULL) + 3 + game)


cdef inline int random_below(uint64_t key, uint64_t trial, int index, uint64_t bound) noexcept nogil:
    """Lemire's method: refusing a few words makes every result equally likely."""
    cdef uint64_t word = mixed(key + (trial * WORDS_PER_TRIAL + index) * 0x9E3779B97F4A7C15ULL)
    cdef Wide product = wide_product(word, bound)
    while product.low < bound and product.low < (0 - bound) % bound:
        word = mixed(word + 0x9E3779B97F4A7C15ULL)
        product = wide_product(word, bound)
    return <int>product.high


cdef inline void begin(Table* table, uint64_t trial) noexcept nogil:
    table.trial = trial
    table.dealt = table.size = table.found = 0
    memcpy(table.pile, IN_ORDER, LARGEST_DECK)
    memset(table.rank_of, ABSENT, LARGEST_DECK)


cdef inline int draw(Table* table) noexcept nogil:
    """One step of Fisher and Yates's shuffle."""
    cdef int top = table.dealt
    cdef int other = top + random_below(table.key, table.trial, top, table.rules.deck - top)
    cdef int card = table.pile[other]
    table.pile[other] = table.pile[top]
    table.pile[top] = card
    table.dealt = top + 1
    return card


# Finding sets. No branch depends on the cards.

cdef inline void add_sets(Table* table, int card, uint32_t rank) noexcept nogil:
    """A set is met at each of its older cards, and kept at the later one."""
    cdef const uint8_t* thirds = THIRD[card]
    cdef Py_ssize_t place, found = table.found
    cdef uint32_t first, second, newest = rank << 8 | rank
    for place in range(table.size):
        first = table.rank_of[thirds[table.cards[place]]]
        second = table.rank_of[table.cards[place]]
        table.sets[found] = first << 24 | second << 16 | newest
        found += first < second
    table.found = <int>found


cdef inline void add_supersets(Table* table, int card, uint32_t rank) noexcept nogil:
    """Each pair's third card asks for one partner of the new card."""
    cdef const uint8_t* partners = THIRD[card]
    cdef const uint8_t* thirds
    cdef Py_ssize_t a, b, index, found = table.found
    cdef uint32_t partner, x, y, first, last
    for a in range(1, table.size):
        thirds = THIRD[table.cards[a]]
        for b in range(a):
            partner = table.rank_of[partners[thirds[table.cards[b]]]]
            table.sets[found] = <uint32_t>(a << 16 | b << 8) | partner
            found += partner != ABSENT
    # Only those that were kept are worth putting in order.
    for index in range(table.found, found):
        x = table.rank_of[table.cards[table.sets[index] >> 16]]
        y = table.rank_of[table.cards[table.sets[index] >> 8 & 255]]
        partner = table.sets[index] & 255
        first, last = min(x, y, partner), max(x, y, partner)
        table.sets[index] = first << 24 | (x + y + partner - first - last) << 16 | last << 8 | rank
    table.found = <int>found


cdef inline void deal(Table* table, int cards) noexcept nogil:
    """As many as the deck still has."""
    cdef int rank, card
    for rank in range(table.dealt, min(table.dealt + cards, table.rules.deck)):
        card = draw(table)
        if table.rules.superset:
            add_supersets(table, card, rank)
        else:
            add_sets(table, card, rank)
        table.rank_of[card] = rank
        table.place_of[rank] = table.size
        table.cards[table.size] = card
        table.size += 1


# Playing

cdef inline uint32_t nth_set(Table* table, int pick) noexcept nogil:
    cdef uint32_t chosen = 0
    cdef int index, other, before
    if table.found > FEW_SETS:
        nth_element(&table.sets[0], &table.sets[pick], &table.sets[table.found])
        return table.sets[pick]
    for index in range(table.found):
        before = 0
        for other in range(table.found):
            before += table.sets[other] < table.sets[index]
        chosen |= table.sets[index] * (before == pick)
    return chosen


cdef inline void take(Table* table, uint32_t taken) noexcept nogil:
    """Remove its cards, and every set that had one of them."""
    cdef uint8_t* place_of = table.place_of
    cdef int index, rank, last, kept = 0
    cdef uint32_t each
    for index in range(3 + table.rules.superset):
        rank = taken >> (24 - 8 * index) & 255
        table.size -= 1
        last = table.cards[table.size]
        table.cards[place_of[rank]] = last
        place_of[table.rank_of[last]] = place_of[rank]
        table.rank_of[table.pile[rank]] = place_of[rank] = ABSENT
    for index in range(table.found):
        each = table.sets[index]
        table.sets[kept] = each
        kept += (
            place_of[each >> 24] | place_of[each >> 16 & 255]
            | place_of[each >> 8 & 255] | place_of[each & 255]
        ) != ABSENT
    table.found = kept


cdef void play(Table* table, bint at_random, int* met, int64_t* by_turn) noexcept nogil:
    """Play to the end. `met` counts the layouts by [cards above the table size, holds no set]."""
    cdef int turn = 0, pick = 0, above
    cdef bint shrunk = False, no_set
    deal(table, table.rules.table)
    while table.found or table.dealt < table.rules.deck:
        no_set, above = not table.found, table.size - table.rules.table
        if table.dealt < table.rules.deck:
            met[2 * above + no_set] += 1
            by_turn[4 * turn + 2 * shrunk + no_set] += above == 0
        if no_set:
            shrunk = False
            deal(table, EXTRA_CARDS)
        else:
            if at_random:
                pick = random_below(table.key, table.trial, FIRST_PICK_WORD + turn, table.found)
            take(table, nth_set(table, pick))
            shrunk = table.size >= table.rules.table
            deal(table, table.rules.table - table.size)
        turn += 1


cdef class Kernel:
    """For one variant, what `_trials` does for the usual game. Threads may share it."""

    cdef Rules rules

    def __init__(self, int deck, bint superset, int table):
        self.rules = Rules(deck, table, superset)
        self.check_room(table)

    cdef check_room(self, int size):
        cdef int room = MOST_SUPERSET_CARDS if self.rules.superset else MOST_CARDS
        if not 0 < size <= min(room, self.rules.deck) or self.rules.deck > LARGEST_DECK:
            raise ValueError(f"There is no room for {size} cards of {self.rules.deck}.")

    cdef void lay(self, Table* table, uint64_t seed, bint game) noexcept:
        table.rules, table.key = self.rules, key_for(seed, game)

    def tally_sets(self, uint64_t seed, uint64_t first, uint64_t last, int size, int64_t[::1] deals):
        """Count deals by their number of sets."""
        cdef Table table
        cdef uint64_t trial
        self.check_room(size)
        self.lay(&table, seed, False)
        with nogil:
            for trial in range(first, last):
                begin(&table, trial)
                deal(&table, size)
                deals[table.found] += 1

    def tally_deals(
        self, uint64_t seed, uint64_t first, uint64_t last, int size, int64_t[::1] deals
    ):
        """Count deals by how many cards come before the first set."""
        cdef Table table
        cdef uint64_t trial
        self.check_room(size)
        self.lay(&table, seed, False)
        with nogil:
            for trial in range(first, last):
                begin(&table, trial)
                while table.size < size and not table.found:
                    deal(&table, 1)
                deals[table.size - (table.found > 0)] += 1

    def tally_games(
        self,
        uint64_t seed,
        uint64_t first,
        uint64_t last,
        bint at_random,
        int64_t[:, ::1] by_size,
        int64_t[:, :, ::1] by_turn,
        int64_t[::1] cards_left,
    ):
        """`counts.GameCounts` describes the arrays."""
        cdef Table table
        cdef int[MOST_CARDS][2] met
        cdef uint64_t trial
        cdef int index, sets, no_sets, step = 1 if self.rules.superset else EXTRA_CARDS
        self.lay(&table, seed, True)
        with nogil:
            for trial in range(first, last):
                memset(met, 0, sizeof(met))
                begin(&table, trial)
                play(&table, at_random, &met[0][0], &by_turn[0, 0, 0])
                cards_left[table.size // (3 + self.rules.superset)] += 1
                for index in range(by_size.shape[0]):
                    sets, no_sets = met[step * index][0], met[step * index][1]
                    by_size[index, 0] += sets
                    by_size[index, 1] += no_sets
                    by_size[index, 2] += sets * sets
                    by_size[index, 3] += sets * no_sets
                    by_size[index, 4] += no_sets * no_sets

    def shuffled_deck(self, uint64_t seed, uint64_t trial, bint game):
        """One trial's whole deck, as places in the variant's."""
        cdef Table table
        self.lay(&table, seed, game)
        begin(&table, trial)
        return [draw(&table) for _ in range(self.rules.deck)]

    def picked_set(self, uint64_t seed, uint64_t trial, int turn, int sets):
        """Which of a layout's sets the random rule takes at this turn of this game."""
        return random_below(key_for(seed, True), trial, FIRST_PICK_WORD + turn, sets)
