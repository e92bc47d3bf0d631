"""Layouts up to symmetry.

Cards are the points of the affine space AG(4,3) and sets are its lines, so an affine map keeps a
layout's number of sets. Layouts that such maps turn into each other make a *class*, and one
*standard form* stands for them all. Here a card is its place in the deck, from 0 to 80, and a
layout is an 81-bit mask in two words.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memset

from puzzlelab.common._kernel cimport mixed


cdef enum:
    DECK = 81
    MOST_CARDS = 15
    MOST_SETS = 64

cdef uint8_t[DECK][DECK] THIRD


cdef void fill_thirds():
    cdef int a, b, place
    for a in range(DECK):
        for b in range(DECK):
            THIRD[a][b] = 0
            for place in (1, 3, 9, 27):
                THIRD[a][b] += (6 - a // place % 3 - b // place % 3) % 3 * place


fill_thirds()


cdef struct Layout:
    int size, sets
    uint8_t cards[MOST_CARDS]
    uint8_t holds[DECK]
    uint8_t completes[DECK]  # for each card, how many pairs of the layout it makes a set with


cdef inline void add(Layout* layout, int card) noexcept nogil:
    cdef int place, size = layout.size
    layout.sets += layout.completes[card]
    for place in range(size):
        layout.completes[THIRD[card][layout.cards[place]]] += 1
    layout.cards[size] = card
    layout.holds[card] = True
    layout.size += 1


cdef Layout unpacked(const uint64_t* mask) noexcept nogil:
    cdef Layout layout
    cdef int card
    memset(&layout, 0, sizeof(Layout))
    for card in range(DECK):
        if mask[card // 64] >> card % 64 & 1:
            add(&layout, card)
    return layout


# The standard form: the least mask that the layout has in a frame made of its own cards.

cdef struct Framing:
    Layout* layout
    uint64_t marks[DECK]  # the same for cards that a symmetry swaps; they thin out the frames
    uint8_t span[DECK]  # the card at each coordinate of the frame so far
    uint64_t least[2]


cdef void mark_cards(Framing* framing) noexcept nogil:
    cdef Layout* layout = framing.layout
    cdef uint64_t[MOST_CARDS] marks
    cdef int _, a, b, card, wanted
    memset(framing.marks, 0, sizeof(framing.marks))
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
    cdef uint8_t[DECK] inside
    cdef uint64_t least_mark = 0
    cdef bint outside = False
    cdef int place, card
    memset(inside, 0, DECK)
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
    cdef uint64_t[2] mask = [0, 0]
    cdef int place
    for place in range(spanned):
        mask[place >> 6] |= <uint64_t>framing.layout.holds[framing.span[place]] << (place & 63)
    if mask[1] < framing.least[1] or (mask[1] == framing.least[1] and mask[0] < framing.least[0]):
        framing.least[0], framing.least[1] = mask[0], mask[1]


def grow(const uint64_t[:, ::1] masks, uint64_t[:, :, ::1] grown):
    """For each layout, the standard form of it with each other card added."""
    cdef Layout layout, larger
    cdef Framing framing
    cdef Py_ssize_t index
    cdef int card, found
    framing.layout = &larger
    with nogil:
        for index in range(masks.shape[0]):
            layout, found = unpacked(&masks[index, 0]), 0
            for card in range(DECK):
                if not layout.holds[card]:
                    larger = layout
                    add(&larger, card)
                    mark_cards(&framing)
                    framing.least[0] = framing.least[1] = <uint64_t>-1
                    try_frames(&framing, 0)
                    grown[index, found, 0] = framing.least[0]
                    grown[index, found, 1] = framing.least[1]
                    found += 1


cdef void count_with_three_more(Layout* layout, int64_t* by_sets) noexcept nogil:
    cdef uint8_t[DECK] others
    cdef Layout one_more, two_more
    cdef int a, b, c, left = 0
    for a in range(DECK):
        if not layout.holds[a]:
            others[left] = a
            left += 1
    for a in range(left):
        one_more = layout[0]
        add(&one_more, others[a])
        for b in range(a + 1, left):
            two_more = one_more
            add(&two_more, others[b])
            for c in range(b + 1, left):
                by_sets[two_more.sets + two_more.completes[others[c]]] += 1


def count_sets(const uint64_t[:, ::1] masks, const int64_t[::1] weights, int64_t[::1] layouts):
    """Add up, by number of sets, the ways to add three cards to each layout, times its weight."""
    cdef int64_t[MOST_SETS] by_sets
    cdef Layout layout
    cdef Py_ssize_t index, sets
    with nogil:
        for index in range(masks.shape[0]):
            layout = unpacked(&masks[index, 0])
            memset(by_sets, 0, sizeof(by_sets))
            count_with_three_more(&layout, by_sets)
            for sets in range(layouts.shape[0]):
                layouts[sets] += by_sets[sets] * weights[index]
