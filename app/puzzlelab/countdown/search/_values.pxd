# Exact arithmetic on positive fractions in lowest terms. A whole number has denominator 1.
#
# Whatever tiles can make has numerator + denominator <= the product of (tile + 1), which a puzzle
# keeps below 2^60. Working backwards can ask for more than that; no tiles can make such a value,
# so it comes out as nothing(), like the result of an illegal step.

from libc.stdint cimport uint64_t

from puzzlelab.common._kernel cimport Wide, wide_product


cdef struct Value:
    uint64_t num, den


cdef inline Value whole(uint64_t number) noexcept nogil:
    cdef Value value
    value.num, value.den = number, 1
    return value


cdef inline Value nothing() noexcept nogil:
    return whole(0)


cdef inline bint exists(Value a) noexcept nogil:
    return a.num != 0


cdef inline bint same(Value a, Value b) noexcept nogil:
    return a.num == b.num and a.den == b.den


cdef inline double roughly(Value a) noexcept nogil:
    return <double><long long>a.num / <double><long long>a.den


cdef inline bint wide_less(Wide a, Wide b) noexcept nogil:
    return a.high < b.high or (a.high == b.high and a.low < b.low)


cdef inline bint less(Value a, Value b) noexcept nogil:
    """This one also takes fractions that are not in lowest terms."""
    return wide_less(wide_product(a.num, b.den), wide_product(b.num, a.den))


cdef inline Value larger(Value a, Value b) noexcept nogil:
    return b if less(a, b) else a


cdef inline uint64_t gcd(uint64_t a, uint64_t b) noexcept nogil:
    while b > 1:
        a, b = b, a % b
    return 1 if b else a


cdef inline Value fitted(Wide num, Wide den) noexcept nogil:
    cdef Value value
    if num.high | den.high | (num.low | den.low) >> 60:
        return nothing()
    value.num, value.den = num.low, den.low
    return value


cdef inline uint64_t divide(Wide* number, uint64_t divisor) noexcept nogil:
    """Divide in place by a number below 2^63, and give the remainder."""
    cdef uint64_t left
    cdef int _
    if not number.high:
        left = number.low % divisor
        number.low //= divisor
        return left
    left = number.high % divisor
    number.high //= divisor
    for _ in range(64):
        left, number.low = left << 1 | number.low >> 63, number.low << 1
        if left >= divisor:
            left -= divisor
            number.low |= 1
    return left


cdef inline Value fraction_sum(Value a, Value b, bint subtract) noexcept nogil:
    cdef uint64_t shared = gcd(a.den, b.den), cancelled = 1
    cdef Wide top = wide_product(a.num, b.den // shared), scratch
    cdef Wide other = wide_product(b.num, a.den // shared)
    if not subtract:
        top.low += other.low
        top.high += other.high + (top.low < other.low)
    elif wide_less(other, top):
        top.high -= other.high + (top.low < other.low)
        top.low -= other.low
    else:
        return nothing()
    if shared > 1:
        scratch = top
        cancelled = gcd(shared, divide(&scratch, shared))
        divide(&top, cancelled)
    return fitted(top, wide_product(a.den // shared, b.den // cancelled))


cdef inline Value fraction_product(Value a, Value b) noexcept nogil:
    cdef uint64_t one = gcd(a.num, b.den), other = gcd(b.num, a.den)
    return fitted(
        wide_product(a.num // one, b.num // other), wide_product(a.den // other, b.den // one)
    )


cdef inline Value plus(Value a, Value b, bint fractions) noexcept nogil:
    return fraction_sum(a, b, False) if fractions else whole(a.num + b.num)


cdef inline Value minus(Value a, Value b, bint fractions) noexcept nogil:
    if fractions:
        return fraction_sum(a, b, True)
    return whole(a.num - b.num if a.num > b.num else 0)


cdef inline Value times(Value a, Value b, bint fractions) noexcept nogil:
    if fractions:
        return fraction_product(a, b)
    return fitted(wide_product(a.num, b.num), wide_product(1, 1))


cdef inline Value over(Value a, Value b, bint fractions) noexcept nogil:
    if fractions:
        b.num, b.den = b.den, b.num
        return fraction_product(a, b)
    if a.num < b.num or a.num % b.num:
        return nothing()
    return whole(a.num // b.num)


# Sums and products are the two *families*. In each, a term is *joined* (added, multiplying) or
# *inverse* (subtracted, dividing).
cdef enum Family:
    SUM
    PRODUCT


cdef inline Value join(int family, Value a, Value b, bint fractions) noexcept nogil:
    return plus(a, b, fractions) if family == SUM else times(a, b, fractions)


cdef inline Value unjoin(int family, Value a, Value b, bint fractions) noexcept nogil:
    return minus(a, b, fractions) if family == SUM else over(a, b, fractions)
