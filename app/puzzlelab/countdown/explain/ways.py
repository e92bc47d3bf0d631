"""A *way* is a term worked out in the order that a person would take."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce

from puzzlelab.countdown.explain.effort import SPARE, step_effort
from puzzlelab.countdown.explain.terms import Form, Kind, Part, Term, spare_parts, total
from puzzlelab.countdown.expression import Expression, Number, Token, apply


@dataclass(frozen=True)
class Way:
    value: Number
    effort: int = 0
    last: "tuple[Way, str, Way] | None" = None
    """Its last step. A tile has none."""

    def then(self, sign: str, other: "Way") -> "Way":
        value = apply(self.value, sign, other.value)
        effort = step_effort(self.value, sign, other.value, value)
        return Way(value, self.effort + other.effort + effort, (self, sign, other))

    def within(self) -> Iterator["Way"]:
        """Its tiles and steps, in the order of working."""
        if self.last:
            yield from self.last[0].within()
            yield from self.last[2].within()
        yield self

    @property
    def expression(self) -> Expression:
        tokens: list[Token] = [w.last[1] if w.last else int(w.value) for w in self.within()]
        return Expression(tuple(tokens))


def way_of(term: Term) -> Way:
    if term.kind is Kind.TILE:
        return Way(term.value)
    if term.kind is Kind.PRODUCT and term.value:
        return _easiest_product(term)
    first, *others = in_turn(term)
    signs = "+-" if term.kind is Kind.SUM else "*/"
    way = way_of(first.term)
    for other, inverse in others:
        way = way.then(signs[inverse], way_of(other))
    return way


def in_turn(term: Term) -> list[Part]:
    """A sum goes from coarse to fine: always the largest part that keeps it above zero.

    Parts that cancel come last.
    """
    spare = spare_parts(term) if term.value else ()
    waiting = [part for place, part in enumerate(term.parts) if place not in spare]
    waiting += [term.parts[place] for place in spare]
    taken: list[Part] = []
    while waiting:
        so_far = total(Kind.SUM, taken)
        fitting = (part for part in waiting if not part.inverse or part.term.value < so_far)
        taken.append(next(fitting, waiting[0]))
        waiting.remove(taken[-1])
    return taken


def _easiest_product(product: Term) -> Way:
    """Of all the ways to bracket it, with no fraction unless it holds or makes one."""
    factors = [way_of(part.term) for part in product.parts]
    whole = product.value.denominator == 1 and all(way.value.denominator == 1 for way in factors)

    @cache
    def easiest(chosen: int, upside_down: bool) -> Way | None:
        """The factors whose bits are set."""
        if chosen.bit_count() == 1:
            place = chosen.bit_length() - 1
            return factors[place] if product.parts[place].inverse == upside_down else None
        ways = []
        for some in (some for some in range(1, chosen) if some & chosen == some):
            if left := easiest(chosen - some, upside_down):
                if (right := easiest(some, upside_down)) and right.value <= left.value:
                    ways.append(left.then("*", right))
                if right := easiest(some, not upside_down):
                    ways.append(left.then("/", right))
        legal = (way for way in ways if way.value.denominator == 1 or not whole)
        return min(legal, key=lambda way: way.effort, default=None)

    way = easiest(2 ** len(factors) - 1, False)
    assert way
    return way


def written(form: Form) -> Expression:
    """Whatever only multiplies by 1 comes at the end."""
    ones = map(way_of, form.ones)
    return reduce(lambda way, one: way.then("*", one), ones, way_of(form.body)).expression


def effort_of(form: Form) -> int:
    spares = (*form.ones, *form.zeros)
    return way_of(form.core).effort + sum(SPARE + way_of(spare).effort for spare in spares)
