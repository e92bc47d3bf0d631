"""A *way* is a term worked out in the order that a person would take.

It makes its *lead*, and then *adjusts* that by adding and taking away.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, reduce
from itertools import count
from typing import NamedTuple

from puzzlelab.countdown.explain.effort import (
    WEIGHTS,
    Charge,
    charges_of,
    priced,
    step_charges,
    weights_for,
)
from puzzlelab.countdown.explain.terms import SIGNS, Form, Kind, Term, spare_places
from puzzlelab.countdown.expression import PRECEDENCE, Expression, Number, Token, apply


class Operation(NamedTuple):
    left: "Way"
    sign: str
    right: "Way"


@dataclass(frozen=True)
class Way:
    value: Number
    last: Operation | None = None
    """Its last step. A tile has none."""
    step: int = 0
    """The number of its last step, from 1, in a way that was read `of` an expression."""

    @classmethod
    def of(cls, expression: Expression) -> "Way":
        steps = count(1)
        return expression.fold(cls, lambda a, sign, b: replace(a.then(sign, b), step=next(steps)))

    @property
    def sign(self) -> str:
        return self.last.sign if self.last else ""

    @property
    def operands(self) -> tuple["Way", ...]:
        return (self.last.left, self.last.right) if self.last else ()

    @property
    def is_sum(self) -> bool:
        return self.sign in ("+", "-")

    @property
    def is_whole(self) -> bool:
        """Whether no step makes a fraction."""
        return all(part.value.denominator == 1 for part in self.within())

    @property
    def bare(self) -> "Way":
        """Without a × 1 or ÷ 1 that is only there to use tiles up."""
        idle = self.sign in ("*", "/") and self.operands[1].value == 1
        return self.operands[0].bare if idle else self

    def run(self) -> tuple["Way", list["Way"]]:
        """A sum or a product as its first term, and the steps that join the others on."""
        first, joins = self, []
        while first.sign and PRECEDENCE[first.sign] == PRECEDENCE[self.sign]:
            joins.append(first)
            first = first.operands[0]
        return first, joins[::-1]

    def then(self, sign: str, other: "Way") -> "Way":
        return Way(apply(self.value, sign, other.value), Operation(self, sign, other))

    def within(self) -> Iterator["Way"]:
        """Its tiles and steps, in the order of working."""
        for operand in self.operands:
            yield from operand.within()
        yield self

    @property
    def expression(self) -> Expression:
        tokens: list[Token] = [w.sign or int(w.value) for w in self.within()]
        return Expression(tuple(tokens))

    @property
    def adjustments(self) -> list[Operation]:
        if self.last and self.is_sum:
            return [*self.last.left.adjustments, self.last]
        return []

    @property
    def lead(self) -> "Way":
        return adjustments[0].left if (adjustments := self.adjustments) else self

    @property
    def factors(self) -> list["Way"]:
        if self.sign == "*":
            return [factor for part in self.operands for factor in part.factors]
        return [self]

    @property
    def layers(self) -> int:
        """How deep its sums and products lie within each other."""
        if not self.last:
            return 0
        return max(
            part.layers + (PRECEDENCE.get(part.sign) != PRECEDENCE[self.sign])
            for part in self.operands
        )

    @cached_property
    def charges(self) -> list[Charge]:
        """As a part of a solution."""
        if not self.last:
            return []
        left, sign, right = self.last
        return [*left.charges, *right.charges, *step_charges(left, sign, right, self.value)]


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
        return min(ways, key=lambda each: (each[0], priced(each[1].charges, WEIGHTS)), default=None)

    # A product that makes 1 reads the same whichever way up it was found.
    found = gentlest(2 ** len(factors) - 1, product.value == 1 and product.parts[0].inverse)
    assert found
    return found[1]


def written(form: Form) -> Expression:
    """Whatever only multiplies by 1 comes at the end."""
    ones = map(way_of, form.ones)
    return reduce(lambda way, one: way.then("*", one), ones, way_of(form.body)).expression


def form_charges(form: Form) -> Iterator[Charge]:
    return charges_of(way_of(form.core), [way_of(spare) for spare in (*form.ones, *form.zeros)])


def effort_of(form: Form) -> int:
    return int(priced(form_charges(form), weights_for(form.core.value)))
