"""Layouts up to symmetry.

Cards of n features are the points of the affine space AG(n,3). Sets are its lines and SuperSets
its parallelograms, so an affine map keeps a layout's number of either. Layouts that such maps turn
into each other make a *class*, and one *standard form* stands for them all. Here a card is its
place in the deck, and a layout is a mask with a bit for each, in as many words as that takes.

Any card of a layout could be the last to come. So that it is not met that often, a layout is kept
only if its last card is a *leader*: one of the highest rank, which is a number that the maps keep.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from puzzlelab.common._kernel cimport mixed
from puzzlelab.setgame.simulation._points cimport LARGEST_DECK, ThirdCards, fill_thirds


cdef enum:
    MOST_CARDS = 27
    MOST_WORDS = 4

cdef ThirdCards THIRD
fill_thirds(THIRD)


cdef struct Layout:
    int deck
    bint superset
    int size, sets
    uint8_t cards[MOST_CARDS]
    uint8_t holds[LARGEST_DECK]
    uint16_t completes[LARGEST_DECK]  # for each other card, how many sets it would bring


cdef inline void add(Layout* layout, int card) noexcept nogil:
    """Also count the sets that each other card would now make with this one."""
    cdef uint16_t* completes = layout.completes
    cdef int a, b, third
    layout.sets += completes[card]
    for a in range(layout.size):
        third = THIRD[card][layout.cards[a]]
        if not layout.superset:
            completes[third] += 1
            continue
        for b in range(a):
            completes[THIRD[third][layout.cards[b]]] += 1
            completes[THIRD[THIRD[card][layout.cards[b]]][layout.cards[a]]] += 1
            completes[THIRD[THIRD[layout.cards[a]][layout.cards[b]]][card]] += 1
    layout.cards[layout.size] = card
    layout.holds[card] = True
    layout.size += 1


cdef Layout unpacked(const uint64_t* mask, int deck, bint superset) noexcept nogil:
    cdef Layout layout
    cdef int card
    memset(&layout, 0, sizeof(Layout))
    layout.deck, layout.superset = deck, superset
    for card in range(deck):
        if mask[card // 64] >> card % 64 & 1:
            add(&layout, card)
    return layout


cdef inline int64_t rank(Layout* layout, int card) noexcept nogil:
    """Any number that symmetries keep would do. This one is quick, and seldom ties."""
    cdef int64_t need, total = 0
    cdef int other, third
    for other in range(layout.size):
        third = THIRD[card][layout.cards[other]]
        need = 2 * layout.completes[third] + layout.holds[third]
        total += need * need * need
    return total


cdef inline int add_as_leader(Layout* layout, int card, Layout* larger) noexcept nogil:
    """Make `larger`, and count its leaders. 0 if the card is not one, or is not new."""
    cdef int64_t own, other
    cdef int place, leaders = 1
    if layout.holds[card]:
        return 0
    larger[0] = layout[0]
    add(larger, card)
    own = rank(larger, card)
    for place in range(layout.size):
        other = rank(larger, layout.cards[place])
        if other > own:
            return 0
        leaders += other == own
    return leaders


# The standard form: the least mask that the layout has in a frame made of its own cards.

cdef struct Framing:
    Layout* layout
    uint64_t marks[LARGEST_DECK]  # the same for cards that a symmetry swaps, to thin out frames
    uint8_t span[LARGEST_DECK]  # the card at each coordinate of the frame so far
    uint64_t least[MOST_WORDS]


cdef void mark_cards(Framing* framing) noexcept nogil:
    cdef Layout* layout = framing.layout
    cdef uint64_t[MOST_CARDS] marks
    cdef int _, a, b, card, wanted
    for a in range(layout.size):
        framing.marks[layout.cards[a]] = 0
    for _ in range(3):
        for a in range(layout.size):
            card = layout.cards[a]
            marks[a] = layout.completes[card] + 1
            for b in range(layout.size):
                wanted = THIRD[card][layout.cards[b]]
                marks[a] += mixed(framing.marks[layout.cards[b]] + layout.completes[wanted]
                                  + 16 * layout.holds[wanted])
        for a in range(layout.size):
            framing.marks[layout.cards[a]] = mixed(marks[a])


cdef void try_frames(Framing* framing, int spanned) noexcept nogil:
    """Extend a frame that spans this many cards with each least-marked card outside it."""
    cdef Layout* layout = framing.layout
    cdef uint8_t[LARGEST_DECK] inside
    cdef uint64_t least_mark = 0
    cdef bint outside = False
    cdef int place, card
    memset(inside, 0, LARGEST_DECK)
    for place in range(spanned):
        inside[framing.span[place]] = True
    for place in range(layout.size):
        card = layout.cards[place]
        if not inside[card] and (not outside or framing.marks[card] < least_mark):
            outside, least_mark = True, framing.marks[card]
    if not outside:
        keep_if_least(framing, spanned)
        return
    for place in range(layout.size):
        card = layout.cards[place]
        if not inside[card] and framing.marks[card] == least_mark:
            try_frames(framing, widen(framing.span, spanned, card))


cdef inline int widen(uint8_t* span, int spanned, int card) noexcept nogil:
    """Add the direction from the origin to `card`, and say how many cards are now spanned."""
    cdef int place, opposite
    if not spanned:
        span[0] = card
        return 1
    opposite = THIRD[span[0]][card]
    for place in range(spanned):
        # third(a, b) is -(a + b), so this is the point moved by card - origin.
        span[spanned + place] = THIRD[THIRD[span[place]][opposite]][card]
        span[2 * spanned + place] = THIRD[span[place]][span[spanned + place]]
    return 3 * spanned


cdef inline void keep_if_least(Framing* framing, int spanned) noexcept nogil:
    cdef uint64_t[MOST_WORDS] mask = [0, 0, 0, 0]
    cdef uint64_t bits
    cdef int place, word
    for word in range((spanned + 63) // 64):
        bits = 0
        for place in range(min(spanned - 64 * word, 64)):
            bits |= <uint64_t>framing.layout.holds[framing.span[64 * word + place]] << place
        mask[word] = bits
    word = 0
    while word < MOST_WORDS - 1 and mask[word] == framing.least[word]:
        word += 1
    if mask[word] < framing.least[word]:
        memcpy(framing.least, mask, sizeof(mask))


def grow(const uint64_t[:, ::1] masks, int deck, bint superset, uint64_t[:, :, ::1] grown):
    """For each layout and each card that would lead it: the standard form, then the leaders."""
    cdef Layout layout, larger
    cdef Framing framing
    cdef Py_ssize_t index, words = masks.shape[1]
    cdef int card
    framing.layout = &larger
    with nogil:
        for index in range(masks.shape[0]):
            layout = unpacked(&masks[index, 0], deck, superset)
            for card in range(deck):
                grown[index, card, words] = add_as_leader(&layout, card, &larger)
                if grown[index, card, words]:
                    mark_cards(&framing)
                    memset(framing.least, 0xFF, sizeof(framing.least))
                    try_frames(&framing, 0)
                    memcpy(&grown[index, card, 0], framing.least, 8 * words)


# The last two cards. Both ways of counting take each pair in both orders.

cdef void try_pairs(Layout* layout, int64_t weight, int64_t* by_sets) noexcept nogil:
    cdef Layout larger
    cdef int a, b
    for a in range(layout.deck):
        if not layout.holds[a]:
            larger = layout[0]
            add(&larger, a)
            for b in range(layout.deck):
                if not larger.holds[b]:
                    by_sets[larger.sets + larger.completes[b]] += weight


cdef void convolve_pairs(Layout* layout, int64_t weight, int64_t* by_sets) noexcept nogil:
    """Not for SuperSets. A pair brings each card's own sets, and one more if its third is held."""
    cdef int[MOST_CARDS] singles, pairs, joined  # each by the sets that the cards bring alone
    cdef int a, b, place, brought, most = 0
    memset(singles, 0, sizeof(singles))
    memset(pairs, 0, sizeof(pairs))
    memset(joined, 0, sizeof(joined))
    for a in range(layout.deck):
        if not layout.holds[a]:
            brought = layout.completes[a]
            singles[brought] += 1
            most = max(most, brought)
            for place in range(layout.size):
                b = THIRD[a][layout.cards[place]]
                joined[brought + layout.completes[b]] += not layout.holds[b]
    for a in range(most + 1):
        for b in range(most + 1):
            pairs[a + b] += singles[a] * (singles[b] - (a == b))
    for brought in range(2 * most + 1):
        pairs[brought] -= joined[brought]
        pairs[brought + 1] += joined[brought]
    for brought in range(2 * most + 2):
        if pairs[brought]:  # `by_sets` ends at the most sets that there can be
            by_sets[layout.sets + brought] += weight * pairs[brought]


def count_sets(
    const uint64_t[:, ::1] masks,
    const int64_t[::1] weights,
    int deck,
    bint superset,
    int64_t[:, ::1] ways,
):
    """Add a leader and two more cards to each layout, in every way.

    Each way adds the layout's weight to `ways[leaders - 1, sets]`.
    """
    cdef Layout layout, larger
    cdef Py_ssize_t index
    cdef int card, leaders
    with nogil:
        for index in range(masks.shape[0]):
            layout = unpacked(&masks[index, 0], deck, superset)
            for card in range(deck):
                leaders = add_as_leader(&layout, card, &larger)
                if leaders and superset:
                    try_pairs(&larger, weights[index], &ways[leaders - 1, 0])
                elif leaders:
                    convolve_pairs(&larger, weights[index], &ways[leaders - 1, 0])
