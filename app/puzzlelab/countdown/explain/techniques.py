"""The techniques, and which of them a solution uses."""

from dataclasses import dataclass
from enum import StrEnum

from puzzlelab.countdown.explain.effort import LARGEST_SMALL_TILE
from puzzlelab.countdown.explain.terms import Kind, Term, mixed
from puzzlelab.countdown.explain.ways import Way, way_of
from puzzlelab.countdown.expression import Number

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
FOUR_LARGE_TRICKS = (Technique.TRICK_937, *_TRICKS_OVER_25.values())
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
    way: Way
    top: Term | None = None
    """The sum that a four-large trick divides."""

    @property
    def opening(self) -> tuple[Number, str, Number] | None:
        """The step that makes the lead, where the family is named after it."""
        last = self.way.lead.last
        if not last or self.technique in _NAMED_BY_LEAD:
            return None
        left, right = last.left.value, last.right.value
        if self.technique is Technique.FACTORISE:
            return right, last.sign, left
        return left, last.sign, right

    @property
    def family(self) -> int:
        """The same for all solutions with this technique and heading."""
        last = self.way.lead.last
        word = TECHNIQUES.index(self.technique)
        named = (last.left, last.right) if last and self.opening else ()
        for way in (self.way, self.way.lead, *named):
            word = mixed(mixed(word + way.value.numerator) + way.value.denominator)
        return word


def plan_of(core: Term) -> Plan:
    way = way_of(core)
    technique, top = _trick_in(core) or (_general_technique(way), None)
    return Plan(technique, way, top)


def _general_technique(way: Way) -> Technique:
    if any(step.value.denominator != 1 for step in way.within()):
        return Technique.FRACTION
    lead = way.lead
    made = [step.right.value for step in way.adjustments if step.right.last]
    if not lead.last:
        return Technique.SUM_OF_PARTS if made else Technique.SUM
    left, sign, right = lead.last
    if sign == "/":
        return Technique.DIVIDE_DOWN if left.value > way.value else Technique.SUM_OF_PARTS
    if any(4 * part > way.value for part in made):
        return Technique.TWO_PRODUCTS
    large = not left.lead.last and left.lead.value > LARGEST_SMALL_TILE
    if large and left.adjustments and right.value <= TIMES_TABLES:
        return Technique.SPLIT_MULTIPLICATION
    if not way.adjustments:
        return Technique.FACTORISE
    if 2 * lead.value < way.value:
        return Technique.SUM_OF_PARTS
    return Technique.NEAR_MULTIPLE if 2 * lead.value <= 3 * way.value else Technique.OTHER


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
