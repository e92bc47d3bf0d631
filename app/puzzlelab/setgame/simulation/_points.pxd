# Cards of any deck as their places in it. A place's digits in base 3 are the card's features, so
# a smaller deck's places are the first of the largest's, and one table serves them all.

from libc.stdint cimport uint8_t


cdef enum:
    LARGEST_DECK = 243

ctypedef uint8_t ThirdCards[LARGEST_DECK][256]


cdef inline void fill_thirds(ThirdCards thirds) noexcept nogil:
    cdef int a, b
    thirds[0][0] = 0
    for a in range(LARGEST_DECK):
        for b in range(LARGEST_DECK):
            thirds[a][b] = 3 * thirds[a // 3][b // 3] + (6 - a % 3 - b % 3) % 3
