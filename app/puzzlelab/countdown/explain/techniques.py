"""The techniques, and which of them a solution uses.

A solution makes its *lead*, and then *adjusts* that by adding and taking away.
"""

from dataclasses import dataclass
from enum import StrEnum

from puzzlelab.countdown.explain.terms import Kind, Part, Term, mixed
from puzzlelab.countdown.explain.ways import Way, in_turn, way_of
from puzzlelab.countdown.expression import Number, apply

LARGEST_SMALL_TILE = 13
"""A king, in the 24 game."""
TIMES_TABLES = 12


class Technique(StrEnum):
    SUM = "sum"
    SUM_OF_PARTS = "sum-of-parts"
    NEAR_MULTIPLE = "near-multiple"
    SPLIT_MULTIPLICATION = "split-multiplication"
    FACTORISE = "factorise"
    TWO_PRODUCTS = "two-products"
    DIVIDE_DOWN = "divide-down"
    FRACTION = "fraction"
    TRICK_937 = "937.5"
    TRICK_200 = "197-203"
    TRICK_300 = "298-302"
    TRICK_150 = "146-154"
    OTHER = "other"


TECHNIQUES = tuple(Technique)
"""An array holds a technique as its place here."""

_TRICKS_OVER_25 = {
    ((100, 50), 75): Technique.TRICK_200,
    ((100, 75), 50): Technique.TRICK_300,
    ((75, 50), 100): Technique.TRICK_150,
}
_NAMED_BY_LEAD = (
    Technique.SUM,
    Technique.SUM_OF_PARTS,
    Technique.NEAR_MULTIPLE,
    Technique.TWO_PRODUCTS,
    Technique.OTHER,
)


@dataclass(frozen=True)
class Plan:
    technique: Technique
    core: Term
    lead: Term
    adjustments: tuple[Part, ...]
    key: Term | None = None
    """The sum that the technique turns on: an adjusted large tile, or the top of a trick."""

    @property
    def value(self) -> Number:
        return self.core.value

    @property
    def opening(self) -> tuple[Number, str, Number] | None:
        """The step that makes the lead, where the family is named after it."""
        if self.technique is Technique.SPLIT_MULTIPLICATION and self.key:
            return self.key.value, "*", apply(self.lead.value, "/", self.key.value)
        last = way_of(self.lead).last
        if not last or self.technique in _NAMED_BY_LEAD:
            return None
        left, sign, right = last[0].value, last[1], last[2].value
        return (right, sign, left) if self.technique is Technique.FACTORISE else (left, sign, right)

    @property
    def family(self) -> int:
        """The same for all solutions with this technique and heading."""
        left, _, right = self.opening or (1, "*", 1)
        word = TECHNIQUES.index(self.technique)
        for number in (self.value, self.lead.value, left, right):
            word = mixed(mixed(word + number.numerator) + number.denominator)
        return word


def plan_of(core: Term) -> Plan:
    (lead, _), *adjustments = in_turn(core) if core.kind is Kind.SUM else [Part(core)]
    technique, key = _trick_in(core) or _general_technique(core, lead, adjustments)
    return Plan(technique, core, lead, tuple(adjustments), key)


def _general_technique(
    core: Term, lead: Term, adjustments: list[Part]
) -> tuple[Technique, Term | None]:
    if any(term.value.denominator != 1 for term in core.within()):
        return Technique.FRACTION, None
    products = [part.term for part in adjustments if part.term.kind is Kind.PRODUCT]
    last: tuple[Way, str, Way] | None = way_of(lead).last
    if not last:
        return Technique.SUM_OF_PARTS if products else Technique.SUM, None
    if last[1] == "/":
        return Technique.DIVIDE_DOWN if last[0].value > core.value else Technique.SUM_OF_PARTS, None
    if any(4 * product.value > core.value for product in products):
        return Technique.TWO_PRODUCTS, None
    if adjusted := _adjusted_large_tile(lead):
        return Technique.SPLIT_MULTIPLICATION, adjusted
    if not adjustments:
        return Technique.FACTORISE, None
    if 2 * lead.value < core.value:
        return Technique.SUM_OF_PARTS, None
    return Technique.NEAR_MULTIPLE if lead.value <= 2 * core.value else Technique.OTHER, None


def _adjusted_large_tile(product: Term) -> Term | None:
    """A factor that starts from a large tile, and is multiplied by a number of the tables."""
    for factor, inverse in product.parts:
        if factor.kind is Kind.SUM and not inverse:
            start = in_turn(factor)[0].term
            times, left_over = divmod(product.value, factor.value)
            large = start.kind is Kind.TILE and start.value > LARGEST_SMALL_TILE
            if large and not left_over and 1 < times <= TIMES_TABLES:
                return factor
    return None


def _tiles(term: Term, *, inverse: bool) -> tuple[Number, ...]:
    tiles = (part for part in term.parts if part.term.kind is Kind.TILE)
    return tuple(part.term.value for part in tiles if part.inverse == inverse)


def _trick_in(core: Term) -> tuple[Technique, Term] | None:
    """Two large tiles multiplied, then adjusted, then divided by way of the others."""
    for product in (term for term in core.within() if term.kind is Kind.PRODUCT):
        above, below = _tiles(product, inverse=False), _tiles(product, inverse=True)
        for top, inverse in product.parts:
            if inverse or top.kind is not Kind.SUM:
                continue
            (first, taken), (second, _), *more = top.parts
            pair = _tiles(first, inverse=False)
            if taken or len(first.parts) != 2:
                continue
            if pair == (75, 25) and 50 in above and 100 in below:
                return Technique.TRICK_937, top
            for numbers, trick in _TRICKS_OVER_25.items():
                if (pair, second.value) == numbers and 25 in below and not (more or second.parts):
                    return trick, top
    return None
