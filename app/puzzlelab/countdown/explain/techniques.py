"""The techniques, and which of them a solution uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from puzzlelab.countdown.explain.effort import LARGEST_SMALL_TILE, is_round
from puzzlelab.countdown.explain.terms import Kind, Term, mixed
from puzzlelab.countdown.explain.ways import Operation, Way, way_of
from puzzlelab.countdown.expression import Number, apply

TIMES_TABLES = 12
LARGEST_KNOWN_PRODUCT = 100
MOST_AT_A_GLANCE = 3
"""Tiles in working that has brackets."""
LARGEST_SHIFT, LARGEST_NUDGE = 20, 2
"""Of the adjustment in a split multiplication."""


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
OUTSIDE_937: dict[tuple[Number, ...], tuple[int, ...]] = {
    (75, 25): (50,),
    (75, 50): (25,),
    (50, 25): (75,),
    (75, 50, 25): (),
}
"""75 × 50 × 25 ÷ 100 is 937.5. By the tiles whose product is adjusted: the one that comes after."""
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
        return last.left.value, last.sign, last.right.value

    @property
    def start(self) -> Number:
        """The number that the heading adjusts. Of two that are simply added, it is the larger."""
        lead = self.way.lead.value
        return lead if self.opening else max(lead, apply(self.way.value, "-", lead))

    @property
    def family(self) -> int:
        """The same for all solutions with this heading, whatever their techniques."""
        word, factors = 0, self.opening[::2] if self.opening else ()
        for number in (self.way.value, self.start, *factors):
            word = mixed(mixed(word + number.numerator) + number.denominator)
        return word


def plan_of(core: Term) -> Plan:
    way = way_of(core)
    technique, top = _trick_in(core) or (_general_technique(way), None)
    return Plan(technique, way, top)


def _general_technique(way: Way) -> Technique:
    if not way.is_whole:
        return Technique.FRACTION
    lead = way.lead
    made = [step.right.value for step in way.adjustments if step.right.last]
    if not lead.last:
        return Technique.SUM_OF_PARTS if made else Technique.SUM
    left, sign, _ = lead.last
    if sign == "/":
        return Technique.DIVIDE_DOWN if left.value > way.value else Technique.SUM_OF_PARTS
    if any(4 * part > way.value for part in made):
        return Technique.TWO_PRODUCTS
    if split_in(way):
        return Technique.SPLIT_MULTIPLICATION
    if not way.adjustments:
        return Technique.FACTORISE
    if 2 * lead.value < way.value:
        return Technique.SUM_OF_PARTS
    return Technique.NEAR_MULTIPLE if 2 * lead.value <= 3 * way.value else Technique.OTHER


def is_landmark(way: Way) -> bool:
    """Whether it is a large tile or a round number."""
    return is_round(way.value) or (not way.last and way.value > LARGEST_SMALL_TILE)


class Split(NamedTuple):
    """A plain product that comes close, and is mended by adjusting its `base`."""

    base: Way
    gap: int
    """From the plain product, with any large adjustment, to the value."""


def coarse_count(steps: Sequence[Operation]) -> int:
    """How many adjustments at the start are large tiles or round, and so part of the aim."""
    return len(list(takewhile(lambda step: is_landmark(step.right), steps)))


def split_in(way: Way) -> Split | None:
    """None unless trying the plain product would lead someone to this way."""
    base = _split_base(way) if way.is_whole else None
    if not base or len(base.expression.tiles) > MOST_AT_A_GLANCE:
        return None
    factor, multiplier = way.lead.operands
    rising = factor.value > base.value
    worth = abs(int(factor.value) - int(base.value)) * int(multiplier.value)
    steps = way.adjustments
    count = coarse_count(steps)
    left_over = int(way.value) - int(steps[count].left.value) if steps[count:] else 0
    size = worth + (left_over if rising else -left_over)
    close = 0 < size <= LARGEST_KNOWN_PRODUCT and count <= 1
    mended = abs(left_over) <= max(LARGEST_SMALL_TILE, worth)
    known = left_over and not factor.value % 10  # 90 is then a nearer start than 100
    return Split(base, size if rising else -size) if close and mended and not known else None


def _split_base(way: Way) -> Way | None:
    """The landmark that is adjusted a little, and then multiplied for the lead.

    With a multiplier beyond the times tables and nothing more to do, the way is just two factors,
    unless the landmark is only nudged: 51 × 13.
    """
    if way.lead.sign != "*":
        return None
    factor, multiplier = way.lead.operands
    just_factors = multiplier.value > TIMES_TABLES and not way.adjustments
    most = LARGEST_NUDGE if just_factors else LARGEST_SHIFT
    shifts = {
        base: abs(int(factor.value) - int(base.value))
        for base, _, _ in factor.adjustments
        if is_landmark(base)
    }
    small = (base for base, shift in shifts.items() if shift <= min(most, base.value // 2))
    return min(small, key=shifts.__getitem__, default=None)


def _tiles(term: Term, *, inverse: bool) -> tuple[Number, ...]:
    tiles = (part for part in term.parts if part.term.kind is Kind.TILE)
    return tuple(part.term.value for part in tiles if part.inverse == inverse)


def _trick_in(core: Term) -> tuple[Technique, Term] | None:
    """Large tiles multiplied, then adjusted, then divided by way of the others."""
    for product in (term for term in core.within() if term.kind is Kind.PRODUCT):
        above, below = _tiles(product, inverse=False), _tiles(product, inverse=True)
        for top, inverse in product.parts:
            if inverse or top.kind is not Kind.SUM:
                continue
            (first, taken), (second, _), *more = top.parts
            pair = _tiles(first, inverse=False)
            if taken or not pair or len(first.parts) != len(pair):
                continue
            if pair in OUTSIDE_937 and set(OUTSIDE_937[pair]) <= set(above) and 100 in below:
                return Technique.TRICK_937, top
            for numbers, trick in _TRICKS_OVER_25.items():
                if (pair, second.value) == numbers and 25 in below and not (more or second.parts):
                    return trick, top
    return None
