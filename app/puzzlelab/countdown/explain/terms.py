"""A solution apart from the order of its steps.

A *term* is a tile, or a sum or product of *parts*. A part is *inverse* if it is taken away or
divides. Parts are *spare* if together they change nothing: they add 0, or multiply by 1.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from puzzlelab.countdown.expression import Expression, Number, apply

_WORD = 2**64


class Kind(IntEnum):
    SUM = 0
    PRODUCT = 1
    TILE = 2


SIGNS = {Kind.SUM: "+-", Kind.PRODUCT: "*/"}
_NOTHING = {Kind.SUM: 0, Kind.PRODUCT: 1}


class Part(NamedTuple):
    term: "Term"
    inverse: bool = False

    @property
    def turned(self) -> "Part":
        return Part(self.term, not self.inverse)


@dataclass(frozen=True)
class Term:
    kind: Kind
    value: Number
    parts: tuple[Part, ...] = ()
    """Largest first."""

    @cached_property
    def fingerprint(self) -> int:
        """Blind to which way up a product's parts are: with its value fixed, they can differ
        only in which way a ÷ a is written."""
        word = mixed(mixed(self.value.numerator) + 3 * self.value.denominator + self.kind)
        for term, inverse in self.parts:
            word += mixed(term.fingerprint + (inverse and self.kind is Kind.SUM))
        return mixed(word)

    @cached_property
    def tile_count(self) -> int:
        return sum(part.term.tile_count for part in self.parts) or 1

    def within(self) -> Iterator["Term"]:
        """Itself, and every term inside it."""
        yield self
        for part in self.parts:
            yield from part.term.within()


def mixed(word: int) -> int:
    """SplitMix64's finaliser, as the kernels have it."""
    word %= _WORD
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9 % _WORD
    word = (word ^ word >> 27) * 0x94D049BB133111EB % _WORD
    return word ^ word >> 31


def total(kind: Kind, parts: Iterable[Part]) -> Number:
    value: Number = _NOTHING[kind]
    for term, inverse in parts:
        value = apply(value, SIGNS[kind][inverse], term.value)
    return value


def joined(kind: Kind, parts: Iterable[Part]) -> Term:
    """The sum or product of some parts. One of its own kind gives up its parts to it."""
    flat: list[Part] = []
    for term, inverse in parts:
        inner = term.parts if term.kind is kind else (Part(term),)
        flat += (part.turned if inverse else part for part in inner)
    if len(flat) == 1:
        return flat[0].term
    flat.sort(key=lambda part: (-part.term.value, part.inverse, _plainness(part.term)))
    if kind is Kind.PRODUCT:  # of equal factors, it is the plainest that multiply
        terms = sorted((part.term for part in flat), key=lambda t: (-t.value, _plainness(t)))
        flat = [Part(term, part.inverse) for term, part in zip(terms, flat, strict=True)]
    return Term(kind, total(kind, flat), tuple(flat))


def _plainness(term: Term) -> tuple[int, int]:
    return term.tile_count, term.fingerprint


def flatten(expression: Expression) -> Term:
    """Working that goes below zero is turned round: (1 − 4) × (1 − 9) is (4 − 1) × (9 − 1)."""

    def branch(left: Part, sign: str, right: Part) -> Part:
        # Here a part is inverse if it stands for a negative number.
        if sign in SIGNS[Kind.PRODUCT]:
            factors = Part(left.term), Part(right.term, sign == "/")
            return Part(joined(Kind.PRODUCT, factors), left.inverse != right.inverse)
        parts = left, right.turned if sign == "-" else right
        negative = total(Kind.SUM, parts) < 0
        return Part(joined(Kind.SUM, (p.turned if negative else p for p in parts)), negative)

    return expression.fold(lambda tile: Part(Term(Kind.TILE, tile)), branch).term


def spare_places(term: Term) -> tuple[int, ...]:
    """Of the most parts that a sum or product can do without; the later ones, given a choice."""
    places = range(len(term.parts))
    for count in reversed(places[1:]) if term.value else ():
        for spare in combinations(reversed(places), count):
            idle = total(term.kind, (term.parts[p] for p in spare)) == _NOTHING[term.kind]
            if idle and not all(term.parts[p].inverse for p in places if p not in spare):
                return spare
    return ()


def lift_spares(term: Term, kind: Kind) -> tuple[Term, list[Term]]:
    """The term without the spare parts of its sums, or of its products, and what those make."""
    if term.kind is Kind.TILE or not term.value:
        return term, []
    parts, spares = [], []
    for inner, inverse in term.parts:
        kept, lifted = lift_spares(inner, kind)
        parts.append(Part(kept, inverse))
        spares += lifted
    term = joined(term.kind, parts)
    if term.kind is kind and (places := spare_places(term)):
        idle = [term.parts[place] for place in places]
        if all(part.inverse for part in idle):
            idle = [part.turned for part in idle]
        spare, lifted = lift_spares(joined(kind, idle), kind)
        spares += [spare, *lifted]
        term = joined(kind, (part for p, part in enumerate(term.parts) if p not in places))
    return term, spares


@dataclass(frozen=True)
class Form:
    """What a solution shares with its mirror images."""

    body: Term
    ones: tuple[Term, ...]
    """What it is multiplied or divided by to no effect, wherever that was."""
    core: Term
    """The body without the parts that cancel in its sums. The idea is here."""
    zeros: tuple[Term, ...]

    @classmethod
    def of(cls, expression: Expression) -> "Form":
        body, ones = lift_spares(flatten(expression), Kind.PRODUCT)
        core, zeros = lift_spares(body, Kind.SUM)
        return cls(body, tuple(sorted(ones, key=lambda one: one.fingerprint)), core, tuple(zeros))

    @property
    def fingerprint(self) -> int:
        return (self.body.fingerprint + sum(mixed(one.fingerprint) for one in self.ones)) % _WORD
