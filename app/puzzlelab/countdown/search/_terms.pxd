# A flattened solution as a tree of terms, and what is asked of one sum or product in it: whether
# it is padded, and in which order to print it.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from puzzlelab.countdown.search._values cimport (
    SUM, Value, exists, join, larger, less, nothing, same, unjoin
)


cdef enum:
    MOST_TILES = 10
    MOST_NODES = 19
    SUBSETS = 1024
    FIRST_OPERATOR = 16
    # What a node is, besides a family:
    LEAF = 2
    OPEN = 3  # its group and value are chosen, but not yet how the one makes the other


cdef packed struct Row:  # solutions.ROW describes it
    uint64_t largest
    uint32_t value
    uint16_t positions
    uint8_t tiles
    uint8_t operators
    uint8_t tokens[MOST_NODES]


cdef struct Node:
    int group
    Value value
    int forms
    bint inverse
    Node* parent
    int kind
    Node* terms  # side by side
    int count
    bint ordered
    uint8_t order[MOST_TILES]
    Value peak  # the largest step of that order


cdef inline bint fewer_terms_make(
    Node* node, int term, int64_t num, int64_t den, bint dropped, bint joined
) noexcept nogil:
    """Take each term from this one on either way, or drop it. Nothing needs cancelling to fit."""
    cdef Value made
    cdef int64_t top, bottom
    if term == node.count:
        made.num, made.den = num, den
        return (dropped and joined and num > 0
                and not less(made, node.value) and not less(node.value, made))
    if fewer_terms_make(node, term + 1, num, den, True, joined):
        return True
    top, bottom = node.terms[term].value.num, node.terms[term].value.den
    if node.kind == SUM:
        num, top, den = num * bottom, top * den, den * bottom
        return (fewer_terms_make(node, term + 1, num + top, den, dropped, True)
                or fewer_terms_make(node, term + 1, num - top, den, dropped, joined))
    return (fewer_terms_make(node, term + 1, num * top, den * bottom, dropped, True)
            or fewer_terms_make(node, term + 1, num * bottom, den * top, dropped, joined))


cdef inline bint has_spare_term(Node* node) noexcept nogil:
    # One term alone that makes the value is caught by repeats_a_value.
    return node.count > 2 and fewer_terms_make(node, 0, node.kind != SUM, 1, False, False)


cdef inline bint repeats_a_value(Node* node, Value value) noexcept nogil:
    """Whether a term of this node would have the value of a sum or product that it lies in."""
    while node:
        if same(node.value, value):
            return True
        node = node.parent
    return False


cdef struct Ordering:
    Node* node
    bint fractions
    uint8_t preferred[MOST_TILES]
    # By the subset of terms already taken: the next one plus 1, and the peak that it leads to.
    uint8_t following[SUBSETS]
    Value peaks[SUBSETS]


cdef inline Value lowest_peak(Ordering* ordering, int taken, Value so_far) noexcept nogil:
    """The least that the largest of the remaining steps can be; nothing() if none are legal."""
    cdef Node* node = ordering.node
    cdef Node* term
    cdef Value best = nothing(), step, peak
    cdef int place
    if taken == (1 << node.count) - 1:
        return so_far
    if ordering.following[taken]:
        return ordering.peaks[taken]
    ordering.following[taken] = 1
    for place in range(node.count):
        term = &node.terms[ordering.preferred[place]]
        if taken >> place & 1 or (term.inverse and not taken):
            continue
        if not taken:
            step = term.value
        elif term.inverse:
            step = unjoin(node.kind, so_far, term.value, ordering.fractions)
        else:
            step = join(node.kind, so_far, term.value, ordering.fractions)
        peak = lowest_peak(ordering, taken | 1 << place, step) if exists(step) else step
        if not exists(peak):
            continue
        if taken:  # the first term is not a step
            peak = larger(peak, step)
        if not exists(best) or less(peak, best):
            best, ordering.following[taken] = peak, place + 1
            if same(best, node.value):
                break
    ordering.peaks[taken] = best
    return best


cdef inline bint comes_first(Node* a, Node* b) noexcept nogil:
    return b.inverse if a.inverse != b.inverse else less(b.value, a.value)


cdef inline void put_in_order(Node* node, bint fractions) noexcept nogil:
    """Choose the legal order whose largest step is least.

    Ties go to joined terms before inverse ones, and to larger values before smaller.
    """
    cdef Ordering ordering
    cdef int term, place, taken = 0
    ordering.node, ordering.fractions = node, fractions
    for term in range(node.count):
        place = term
        while place and comes_first(&node.terms[term], &node.terms[ordering.preferred[place - 1]]):
            ordering.preferred[place] = ordering.preferred[place - 1]
            place -= 1
        ordering.preferred[place] = term
    memset(ordering.following, 0, 1 << node.count)
    node.peak = lowest_peak(&ordering, 0, nothing())
    for term in range(node.count):
        place = ordering.following[taken] - 1
        node.order[term] = ordering.preferred[place]
        taken |= 1 << place
    node.ordered = True
