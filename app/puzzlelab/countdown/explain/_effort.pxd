# effort.py, compiled. An effort here is in 64ths of a hundredth, and a count is in 64ths.

from libc.stdint cimport uint8_t, uint64_t

from puzzlelab.countdown.search._values cimport Value, less


cdef enum:
    GRAIN = 64
    LARGEST_SMALL_TILE = 13
    LOWEST_ROUND_TARGET = 100


cdef enum Sign:
    PLUS
    MINUS
    TIMES
    OVER


cdef struct Weights:  # by the names of effort.Cost
    int TILE, LAYER, FALL, FRACTION, GAP, LAST_TILE, AIM, SUM, ADDEND, PRODUCT, DIVISION
    int MULTIPLIER, DIGIT, UNROUND, MADE_FACTOR, NO_LARGE_TILE, MADE_DIVIDEND, ONE


cdef struct Way:
    Value value
    Way* left  # a tile has none
    Way* right
    uint64_t peak  # this and the effort serve only a product that is being bracketed
    int effort
    uint8_t mark  # the last step's sign, or a tile's position


cdef inline bint adjusts(Way* way) noexcept nogil:
    return way.left and way.mark < TIMES


cdef inline Way* lead_of(Way* way) noexcept nogil:
    return lead_of(way.left) if adjusts(way) else way


cdef inline uint64_t whole_part(Way* way) noexcept nogil:
    return way.value.num if way.value.den == 1 else way.value.num // way.value.den


cdef inline uint64_t apart(uint64_t a, uint64_t b) noexcept nogil:
    return max(a, b) - min(a, b)


cdef inline bint is_round(Way* way) noexcept nogil:
    return way.value.den == 1 and way.value.num % 25 == 0


cdef inline bint is_tenfold(uint64_t number) noexcept nogil:
    return number == 10 or number == 100 or number == 1000


cdef inline bint falls(Way* way) noexcept nogil:
    return adjusts(way) and less(way.value, lead_of(way).value)


cdef inline int size(uint64_t number) noexcept nogil:
    cdef int doublings = 0
    if not number:
        return 0
    while number >> doublings > 1:
        doublings += 1
    number = number >> doublings - 5 if doublings > 5 else number << 5 - doublings
    return GRAIN * (doublings - 1) + 2 * <int>number


cdef inline int further_digits(uint64_t number) noexcept nogil:
    cdef int digits = 0
    while number % 10 == 0:
        number //= 10
    while number >= 10:
        number //= 10
        digits += 1
    return digits


cdef inline Way* main_factor(Way* product) noexcept nogil:
    return product.right if is_round(product.right) and not is_round(product.left) else product.left


cdef inline Way* multiplier(Way* product) noexcept nogil:
    return product.right if main_factor(product) == product.left else product.left


cdef inline int arithmetic_effort(Weights* weights, uint64_t one, uint64_t other) noexcept nogil:
    cdef uint64_t smaller = min(one, other), larger = max(one, other)
    cdef int effort
    if smaller <= 1:
        return 0
    effort = weights.MULTIPLIER * size(smaller)
    if is_tenfold(smaller) or is_tenfold(larger):
        return effort // 2
    if smaller * larger > 100:
        effort += GRAIN * weights.DIGIT * further_digits(smaller * larger)
    if larger > LARGEST_SMALL_TILE and not (smaller % 25 == 0 or 100 < larger <= 110):
        effort += weights.UNROUND * size(1 + min(larger % 25, 25 - larger % 25))
    return effort


cdef inline int step_effort(Weights* weights, Way* step) noexcept nogil:
    cdef uint64_t left = whole_part(step.left), right = whole_part(step.right)
    cdef int costs = weights.FRACTION * (step.value.den != 1)
    cdef Way* main
    cdef Way* start
    if step.mark < TIMES:
        return (GRAIN * (costs + weights.SUM)
                + (0 if is_round(step) else weights.ADDEND * size(min(left, right))))
    costs += weights.FALL * (falls(step.left) + falls(step.right))
    if step.mark == OVER and step.value.num == step.value.den:
        return GRAIN * (costs + weights.ONE)
    if step.mark == OVER:
        costs += weights.DIVISION + weights.MADE_DIVIDEND * (step.left.left != NULL)
        return GRAIN * costs + arithmetic_effort(weights, whole_part(step), right)
    main = main_factor(step)
    if main.left:
        costs += weights.MADE_FACTOR * (1 + (multiplier(step).left != NULL))
        start = lead_of(main)
        if not (whole_part(main) <= LARGEST_SMALL_TILE or is_round(main)
                or (not start.left and start.value.num > LARGEST_SMALL_TILE)):
            costs += weights.NO_LARGE_TILE
    return GRAIN * (costs + weights.PRODUCT) + arithmetic_effort(weights, left, right)


cdef inline int part_effort(Weights* weights, Way* way) noexcept nogil:
    if not way.left:
        return 0
    return (part_effort(weights, way.left) + part_effort(weights, way.right)
            + step_effort(weights, way))


cdef inline int aim(Way* lead, uint64_t value) noexcept nogil:
    cdef uint64_t start, miss
    if not lead.left or lead.mark != TIMES:
        return 0
    start = max(<uint64_t>1, whole_part(lead_of(main_factor(lead))))
    miss = apart(start * whole_part(multiplier(lead)), value)
    if miss >= 2 * start:
        return GRAIN
    return min(max(0, sixty_fourths(miss, start) - GRAIN // 2), <int>GRAIN)


cdef inline int sixty_fourths(uint64_t top, uint64_t bottom) noexcept nogil:
    """In two steps of eighths, since the numbers may be near 2^60."""
    return <int>(8 * (8 * top // bottom) + 8 * (8 * top % bottom) // bottom)


cdef inline int solution_effort(Weights* weights, Way* way, int layers, int tiles) noexcept nogil:
    """Without the steps of its spares."""
    cdef uint64_t value = way.value.num
    cdef int effort = GRAIN * (
        weights.TILE * tiles + weights.LAYER * layers + weights.FALL * falls(way)
        + weights.LAST_TILE * (adjusts(way) and not way.right.left)
    )
    while adjusts(way):
        effort += (part_effort(weights, way.right)
                   + weights.GAP * size(1 + apart(whole_part(way.left), value))
                   + GRAIN * weights.FRACTION * (way.value.den != 1))
        way = way.left
    return effort + part_effort(weights, way) + weights.AIM * aim(way, value)
