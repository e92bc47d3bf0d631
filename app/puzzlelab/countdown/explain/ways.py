"""A *way* is a term worked out in the order that a person would take.

It makes its *lead*, and then *adjusts* that by adding and taking away.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from typing import NamedTuple

from puzzlelab.countdown.explain.effort import GRAIN, Charge, Cost, priced, step_charges
from puzzlelab.countdown.explain.terms import SIGNS, Form, Kind, Term, spare_places
from puzzlelab.countdown.expression import Expression, Number, Token, apply


class Join(NamedTuple):
    left: "Way"
    sign: str
    right: "Way"


@dataclass(frozen=True)
class Way:
    value: Number
    last: Join | None = None
    """Its last step. A tile has none."""

    def then(self, sign: str, other: "Way") -> "Way":
        return Way(apply(self.value, sign, other.value), Join(self, sign, other))

    def within(self) -> Iterator["Way"]:
        """Its tiles and steps, in the order of working."""
        if self.last:
            yield from self.last.left.within()
            yield from self.last.right.within()
        yield self

    @property
    def expression(self) -> Expression:
        tokens: list[Token] = [w.last.sign if w.last else int(w.value) for w in self.within()]
        return Expression(tuple(tokens))

    @property
    def adjustments(self) -> list[Join]:
        if self.last and self.last.sign in "+-":
            return [*self.last.left.adjustments, self.last]
        return []

    @property
    def lead(self) -> "Way":
        return adjustments[0].left if (adjustments := self.adjustments) else self

    @cached_property
    def charges(self) -> list[Charge]:
        if not self.last:
            return []
        left, sign, right = self.last
        made = bool(left.last) + bool(right.last)
        step = step_charges(left.value, sign, right.value, self.value, made)
        return [*left.charges, *right.charges, *step]


def way_of(term: Term) -> Way:
    if term.kind is Kind.TILE:
        return Way(term.value)
    if term.kind is Kind.SUM:
        return _coarse_to_fine(term)
    if term.value:
        return _gentlest_product(term)
    zero, *others = sorted(term.parts, key=lambda part: part.term.value)
    way = way_of(zero.term)
    for other, inverse in others:
        way = way.then(SIGNS[Kind.PRODUCT][inverse], way_of(other))
    return way


def _coarse_to_fine(term: Term) -> Way:
    """Always the largest part that keeps the sum above zero. Parts that cancel come last."""
    spare = spare_places(term)
    waiting = [term.parts[p] for p in sorted(range(len(term.parts)), key=spare.__contains__)]
    way = None
    while waiting:
        so_far = way.value if way else 0
        fitting = (part for part in waiting if not part.inverse or part.term.value < so_far)
        part = next(fitting, waiting[0])
        waiting.remove(part)
        way = way.then("+-"[part.inverse], way_of(part.term)) if way else way_of(part.term)
    assert way
    return way


def _gentlest_product(product: Term) -> Way:
    """Of all the ways to bracket it, the one that climbs least, and then the easiest.

    It has no fraction unless it holds or makes one, and then it is simply the easiest.
    """
    factors = [way_of(part.term) for part in product.parts]
    whole = product.value.denominator == 1 and all(way.value.denominator == 1 for way in factors)

    @cache
    def gentlest(chosen: int, upside_down: bool) -> tuple[Number, Way] | None:
        """For the factors whose bits are set: the largest step between them, and the way."""
        if chosen.bit_count() == 1:
            place = chosen.bit_length() - 1
            return (0, factors[place]) if product.parts[place].inverse == upside_down else None
        ways = []
        for some in (some for some in range(1, chosen) if some & chosen == some):
            for sign in "*/":
                left = gentlest(chosen - some, upside_down)
                right = gentlest(some, upside_down != (sign == "/"))
                if left and right and (sign == "/" or left[1].value >= right[1].value):
                    way = left[1].then(sign, right[1])
                    if way.value.denominator == 1 or not whole:
                        ways.append((max(left[0], right[0], way.value) if whole else 0, way))
        return min(ways, key=lambda each: (each[0], priced(each[1].charges)), default=None)

    # A product that makes 1 reads the same whichever way up it was found.
    found = gentlest(2 ** len(factors) - 1, product.value == 1 and product.parts[0].inverse)
    assert found
    return found[1]


def written(form: Form) -> Expression:
    """Whatever only multiplies by 1 comes at the end."""
    ones = map(way_of, form.ones)
    return reduce(lambda way, one: way.then("*", one), ones, way_of(form.body)).expression


def charges_of(form: Form) -> Iterator[Charge]:
    way = way_of(form.core)
    yield from way.charges
    for spare in (*form.ones, *form.zeros):
        yield from way_of(spare).charges
    yield Cost.ZERO, len(form.zeros)
    yield Cost.TILE, len(form.different_tiles)
    yield Cost.LAYER, form.core.layers
    if way.lead.last:
        gap = min(abs(int(way.lead.value) - int(way.value)), int(way.value))
        yield Cost.GAP, GRAIN * gap // way.value / GRAIN


def effort_of(form: Form) -> int:
    return int(priced(charges_of(form)))
