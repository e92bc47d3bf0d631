# Shuffles a deck in every lane. A trial's cards depend on the seed and the trial's index alone.
# A card is one byte with two bits (1, 2 or 3) for each feature; 0 is an empty place.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from puzzlelab.common._kernel cimport mixed, wide_product


cdef extern from "lanes.h" nogil:
    enum: LANES

    cppclass Lanes:
        uint8_t& operator[](Py_ssize_t)
        Lanes operator+(Lanes)
        Lanes operator-(Lanes)
        Lanes operator&(Lanes)
        Lanes operator|(Lanes)
        Lanes operator^(Lanes)
        Lanes operator~()

    Lanes every(uint8_t) noexcept
    Lanes halved(Lanes) noexcept
    Lanes equal(Lanes, Lanes) noexcept
    Lanes below(Lanes, Lanes) noexcept
    Lanes choose(Lanes mask, Lanes yes, Lanes no) noexcept
    int count(Lanes mask) noexcept
    bint processor_has_avx2() noexcept


cdef enum:
    DECK = 81
    DRAWS_PER_WORD = 6
    WORDS_PER_DECK = 14
    HALF_BITS = 25  # times 81, it still fits in 32
    WORDS_PER_TRIAL = 256
    FIRST_PICK_WORD = 128


cdef struct Batch:
    uint64_t key
    uint64_t trials[LANES]
    int wanted  # the lanes beyond are played too, but not tallied


cdef inline void take_trials(Batch* batch, uint64_t first, uint64_t last) noexcept nogil:
    cdef int lane
    batch.wanted = <int>min(last - first, <uint64_t>LANES)
    for lane in range(LANES):
        batch.trials[lane] = first + lane


cdef inline uint64_t key_for(uint64_t seed, bint game) noexcept nogil:
    return mixed(mixed(seed + 0x9E3779B97F4A7C15ULL) + 1 + game)


cdef inline uint64_t random_word(uint64_t key, uint64_t trial, uint64_t index) noexcept nogil:
    return mixed(key + (trial * WORDS_PER_TRIAL + index) * 0x9E3779B97F4A7C15ULL)


cdef inline int random_pick(uint64_t key, uint64_t trial, int turn, int sets) noexcept nogil:
    return <int>wide_product(random_word(key, trial, FIRST_PICK_WORD + turn), sets).high


cdef inline void fair_words(Batch* batch, int word, uint32_t* highs, uint32_t* lows) noexcept nogil:
    """For each lane, the fraction from which its next six cards are drawn.

    Times the number of cards left, a fraction's whole part is a draw, and the rest goes on to the
    next. Refusing the few that would leave too little makes every order of the deck equally likely
    (Brackett-Rozinsky and Lemire, Batched Ranged Random Integer Generation).
    """
    cdef uint64_t one = <uint64_t>1 << 2 * HALF_BITS, outcomes = 1, biased_below, bits, index
    cdef int place, lane
    for place in range(word * DRAWS_PER_WORD, min((word + 1) * DRAWS_PER_WORD, <int>DECK)):
        outcomes *= DECK - place
    biased_below = one % outcomes
    for lane in range(LANES):
        index = word
        bits = random_word(batch.key, batch.trials[lane], index)
        while bits * outcomes & one - 1 < biased_below:
            index += WORDS_PER_DECK
            bits = random_word(batch.key, batch.trials[lane], index)
        highs[lane], lows[lane] = <uint32_t>(bits >> HALF_BITS), <uint32_t>bits


cdef inline void shuffle(Batch* batch, int cards, Lanes* deck) noexcept nogil:
    """Put the top cards of each lane's deck in `deck`, as numbers from 0 to 80."""
    # A fraction is kept in two halves, so that the compiler can multiply many lanes at once.
    cdef uint32_t[LANES] highs, lows
    cdef uint32_t left, half = (1 << HALF_BITS) - 1
    cdef Py_ssize_t lane, place, later
    cdef Lanes lower
    for place in range(cards):
        if place % DRAWS_PER_WORD == 0:
            fair_words(batch, place // DRAWS_PER_WORD, highs, lows)
        left = <uint32_t>(DECK - place)
        for lane in range(LANES):
            lows[lane] = (lows[lane] & half) * left
            highs[lane] = (highs[lane] & half) * left + (lows[lane] >> HALF_BITS)
            deck[place][lane] = highs[lane] >> HALF_BITS
    # Each draw is a rank among the cards then left: step it past those drawn before it.
    for place in range(cards - 2, -1, -1):
        lower = deck[place] - every(1)
        for later in range(place + 1, cards):
            deck[later] = deck[later] - below(lower, deck[later])


cdef inline Lanes card_of(Lanes number) noexcept nogil:
    """Spread a number's base-3 digits over two bits each."""
    cdef Lanes card = number + every(0x55), digit
    cdef int ternary = 27, binary = 64, _
    while ternary > 1:
        for _ in range(2):
            digit = below(every(ternary - 1), number)
            number = number - (digit & every(ternary))
            card = card + (digit & every(binary - ternary))
        ternary //= 3
        binary //= 4
    return card


cdef inline void deal(Batch* batch, int cards, Lanes* deck) noexcept nogil:
    cdef int place
    shuffle(batch, cards, deck)
    for place in range(cards):
        deck[place] = card_of(deck[place])
