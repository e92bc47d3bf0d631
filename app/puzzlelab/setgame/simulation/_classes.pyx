"""Layouts up to symmetry.

Cards of n features are the points of the affine space AG(n,3). Sets are its lines and SuperSets
its parallelograms, so an affine map keeps a layout's number of either. Layouts that such maps turn
into each other make a *class*, and one *standard form* stands for them all. Here a card is its
place in the deck, and a layout is a mask with a bit for each, in as many words as that takes.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from puzzlelab.common._kernel cimport mixed
from puzzlelab.setgame.simulation._points cimport LARGEST_DECK, ThirdCards, fill_thirds


cdef enum:
    MOST_CARDS = 27
    MOST_SETS = 2106  # the SuperSets in 27 cards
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


cdef inline void link(Layout* layout, int card, uint16_t* completes) noexcept nogil:
    """Count the sets that each other card would make with this one and the layout."""
    cdef int a, b, third
    for a in range(layout.size):
        third = THIRD[card][layout.cards[a]]
        if not layout.superset:
            completes[third] += 1
            continue
        for b in range(a):
            completes[THIRD[third][layout.cards[b]]] += 1
            completes[THIRD[THIRD[card][layout.cards[b]]][layout.cards[a]]] += 1
            completes[THIRD[THIRD[layout.cards[a]][layout.cards[b]]][card]] += 1


cdef inline void add(Layout* layout, int card) noexcept nogil:
    layout.sets += layout.completes[card]
    link(layout, card, layout.completes)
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
    """For each layout, the standard form of it with each other card added."""
    cdef Layout layout, larger
    cdef Framing framing
    cdef Py_ssize_t index
    cdef int card, found
    framing.layout = &larger
    with nogil:
        for index in range(masks.shape[0]):
            layout, found = unpacked(&masks[index, 0], deck, superset), 0
            for card in range(deck):
                if not layout.holds[card]:
                    larger = layout
                    add(&larger, card)
                    mark_cards(&framing)
                    memset(framing.least, 0xFF, sizeof(framing.least))
                    try_frames(&framing, 0)
                    memcpy(&grown[index, found, 0], framing.least, 8 * grown.shape[2])
                    found += 1


cdef void count_with_three_more(Layout* layout, int64_t* by_sets) noexcept nogil:
    cdef uint8_t[LARGEST_DECK] others
    cdef uint16_t[LARGEST_DECK] with_second
    cdef Layout one_more
    cdef int64_t* from_here
    cdef int a, b, c, left = 0
    for a in range(layout.deck):
        if not layout.holds[a]:
            others[left] = a
            left += 1
    for a in range(left):
        one_more = layout[0]
        add(&one_more, others[a])
        for b in range(a + 1, left):
            memcpy(with_second, one_more.completes, sizeof(with_second))
            link(&one_more, others[b], with_second)
            from_here = by_sets + one_more.sets + one_more.completes[others[b]]
            for c in range(b + 1, left):
                from_here[with_second[others[c]]] += 1


def count_sets(
    const uint64_t[:, ::1] masks,
    const int64_t[::1] weights,
    int deck,
    bint superset,
    int64_t[::1] layouts,
):
    """Add up, by number of sets, the ways to add three cards to each layout, times its weight."""
    cdef int64_t[MOST_SETS + 1] by_sets
    cdef Layout layout
    cdef Py_ssize_t index, sets
    with nogil:
        for index in range(masks.shape[0]):
            layout = unpacked(&masks[index, 0], deck, superset)
            memset(by_sets, 0, layouts.shape[0] * sizeof(int64_t))
            count_with_three_more(&layout, by_sets)
            for sets in range(layouts.shape[0]):
                layouts[sets] += by_sets[sets] * weights[index]
