"""A solution's idea as plain data for drawing: an *opening*, and then jumps on a number line."""

from dataclasses import dataclass

from puzzlelab.countdown.explain.techniques import Plan, Technique
from puzzlelab.countdown.explain.terms import Kind, Part, joined
from puzzlelab.countdown.explain.ways import Way, in_turn, way_of
from puzzlelab.countdown.expression import Expression, Number, apply


@dataclass(frozen=True)
class Amount:
    value: Number
    """Negative if it is taken away."""
    working: Expression
    """How its size is made, which may be by one tile."""


@dataclass(frozen=True)
class Jump:
    start: Number
    by: Amount

    @property
    def end(self) -> Number:
        return apply(self.start, "+", self.by.value)


@dataclass(frozen=True)
class Area:
    """A rectangle whose width is in strips: (100 + 8) × 7 has two, and is 7 high."""

    strips: tuple[Amount, ...]
    height: Amount

    @property
    def width(self) -> Number:
        return sum(strip.value for strip in self.strips)

    @property
    def end(self) -> Number:
        return apply(self.width, "*", self.height.value)


@dataclass(frozen=True)
class Climb:
    """Up to a peak, and down by dividing. A divisor that is a fraction leads further up."""

    peak: Amount
    divisor: Amount

    @property
    def end(self) -> Number:
        return apply(self.peak.value, "/", self.divisor.value)


@dataclass(frozen=True)
class Picture:
    opening: Jump | Area | Climb
    """A jump starts from 0."""
    jumps: tuple[Jump, ...]
    """From the opening's end to the solution's value."""


def picture_of(plan: Plan) -> Picture:
    jumps, reached = [], plan.lead.value
    for part in plan.adjustments:
        jumps.append(Jump(reached, _signed(part)))
        reached = jumps[-1].end
    return Picture(_opening(plan), tuple(jumps))


def _amount(way: Way) -> Amount:
    return Amount(way.value, way.expression)


def _signed(part: Part) -> Amount:
    way = way_of(part.term)
    return Amount(-way.value if part.inverse else way.value, way.expression)


def _opening(plan: Plan) -> Jump | Area | Climb:
    lead = way_of(plan.lead)
    if not (plan.opening and lead.last):
        return Jump(0, _amount(lead))
    if plan.technique is Technique.SPLIT_MULTIPLICATION and plan.key:
        others = list(plan.lead.parts)
        others.remove(Part(plan.key))
        height = way_of(joined(Kind.PRODUCT, others))
        return Area(tuple(map(_signed, in_turn(plan.key))), _amount(height))
    left, sign, right = lead.last
    if sign == "/":
        return Climb(_amount(left), _amount(right))
    return Area((_amount(left),), _amount(right))
