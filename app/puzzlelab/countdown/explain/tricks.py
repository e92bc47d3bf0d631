"""The thoughts behind the tricks that players learn for four large tiles."""

from collections.abc import Sequence

from puzzlelab.common.wording import phrase
from puzzlelab.countdown.explain.phrases import multiplied, numeral, plus
from puzzlelab.countdown.explain.techniques import (
    OUTSIDE_937,
    Plan,
    Technique,
)
from puzzlelab.countdown.explain.terms import Kind, Part, Term, joined, total
from puzzlelab.countdown.explain.thoughts import (
    Thought,
    after_working_back,
    net,
    thought_of,
)
from puzzlelab.countdown.explain.ways import Way, way_of
from puzzlelab.countdown.expression import Number, pretty


def trick_of(core: Term, plan: Plan) -> Thought | None:
    """The thought that takes the number of a four-large trick for a tile, and then the trick."""
    if not (top := plan.top):
        return None
    if plan.technique is Technique.TRICK_937:
        outside = OUTSIDE_937[tuple(part.term.value for part in top.parts[0].term.parts)]
        tiles = [*(Part(Term(Kind.TILE, tile)) for tile in outside), _divisor(100)]
    else:
        tiles = [_divisor(25)]
    used = [Part(top), *tiles]
    made = total(Kind.PRODUCT, used)
    if made.denominator != 1:
        return None
    if plan.technique is Technique.TRICK_937:
        trick = _near_937(way_of(top), int(made), total(Kind.PRODUCT, tiles))
    else:
        dividend = way_of(top)
        near = int(dividend.lead.value) // 25
        said = phrase(
            "The four large tiles make {made:n} as ({working}) ÷ 25, which is {parts}.",
            made=made,
            working=pretty(str(dividend.expression)),
            parts=plus(numeral(near), int(made) - near),
        )
        trick = Thought([said], [])
    way = way_of(_replaced(core, used, made))
    if way.lead == Way(made):
        return after_working_back(way, trick)
    onward = thought_of(way)
    return Thought(onward.sentences + trick.sentences, onward.needs + trick.needs)


def _divisor(tile: int) -> Part:
    return Part(Term(Kind.TILE, tile), inverse=True)


def _replaced(term: Term, factors: Sequence[Part], made: Number) -> Term:
    """With a tile in place of some factors of one product."""
    if term.kind is Kind.TILE:
        return term
    if term.kind is Kind.PRODUCT and all(factor in term.parts for factor in factors):
        parts = [*term.parts, Part(Term(Kind.TILE, made))]
        for factor in factors:
            parts.remove(factor)
    else:
        parts = [Part(_replaced(inner, factors, made), inverse) for inner, inverse in term.parts]
    return joined(term.kind, parts)


def _near_937(top: Way, made: int, worth: Number) -> Thought:
    rising = top.value > top.lead.value
    shift = net(top.adjustments, rising=rising)
    numbers = {
        "made": made,
        "units": made - 938 if rising else 937 - made,
        "product": multiplied(sorted(top.lead.factors, key=lambda tile: -tile.value)),
        "worth": worth,
        "shift": shift.value,
    }
    if rising:
        said = phrase(
            "75 × 50 × 25 ÷ 100 is 937.5, and {made:n} is {units:n}.5 more. "
            "Each 1 added to {product} is worth {worth:n}, so add {shift:n} to it.",
            **numbers,
        )
    else:
        said = phrase(
            "75 × 50 × 25 ÷ 100 is 937.5, and {made:n} is {units:n}.5 less. "
            "Each 1 taken off {product} is worth {worth:n}, so take {shift:n} off it.",
            **numbers,
        )
    return Thought([said], [shift])
