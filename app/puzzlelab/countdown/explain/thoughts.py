"""A *thought* leads from the target to a few numbers, which it takes as given."""

from collections.abc import Sequence
from functools import reduce
from math import isqrt
from typing import NamedTuple

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.cancelling import CancelledTerm, cancelled_terms
from puzzlelab.countdown.explain.effort import LARGEST_SMALL_TILE, is_round
from puzzlelab.countdown.explain.phrases import (
    adjusted,
    listed,
    multiplied,
    numeral,
    one_after_another,
    plus,
    question,
)
from puzzlelab.countdown.explain.techniques import (
    LARGEST_KNOWN_PRODUCT,
    Split,
    coarse_count,
    split_in,
)
from puzzlelab.countdown.explain.ways import Operation, Way
from puzzlelab.countdown.expression import Number, apply

_OPPOSITE = {"+": "-", "-": "+"}
_DIVISIBILITY = (10, 9, 5, 3, 2)
"""The divisors that can be seen in a number's digits."""
_MOST_UNDONE = 2
"""Nobody takes more adjustments than this off the target, just to see what is left."""
_LARGEST_DIVIDEND = 1000
"""Up to this, dividing is plainer than cancelling."""


class Thought(NamedTuple):
    sentences: list[Phrase]
    needs: list[Way]
    """The numbers that it takes as given."""


def thought_of(way: Way) -> Thought:
    lead = way.lead
    if not way.last:
        return Thought([phrase("{lead:n} is one of the tiles.", lead=way.value)], [])
    if split := split_in(way):
        return _split(way, split)
    if way.is_whole and (step := lead.last) and step.sign == "/" and step.left.last:
        return _dividing_down(way, step)
    backwards = _is_awkward(lead) and len(way.adjustments) <= _MOST_UNDONE
    if (not way.adjustments or backwards) and (factored := _factored(lead)):
        return after_working_back(way, factored)
    if not way.adjustments or not (way.last.left.last or way.last.right.last):
        return _as_a_fact(way)
    return (_by_multiples(way) or _backwards(way)) if backwards else _forwards(way)


def _is_awkward(lead: Way) -> bool:
    """Whether nobody would think to make its factors, except by working back from the target."""
    numbers = _outline(lead)[1]
    strange = (n for n in numbers if n.last and n.value > LARGEST_SMALL_TILE and n.value % 10)
    return any(strange) and not any(is_round(n.value) or n.value == 10 for n in numbers)


def _spoken_factors(way: Way) -> list[Way]:
    """Its last two, unless the first is a product too large to know: 58 × 7 × 2, not 406 × 2."""
    if way.sign != "*":
        return [way]
    left, right = way.operands
    known = left.value <= LARGEST_KNOWN_PRODUCT or is_round(left.value)
    return [left, right] if known else [*_spoken_factors(left), right]


def _outline(way: Way) -> tuple[Phrase, list[Way]]:
    """Its last step or its run of factors, and the numbers in that."""
    if way.last and way.last.sign != "*":
        left, sign, right = way.last
        return question(left.value, sign, right.value), [left, right]
    return multiplied(_spoken_factors(way)), _spoken_factors(way)


def _as_a_fact(way: Way) -> Thought:
    """'812 is 203 × 4.'"""
    working, needs = _outline(way)
    return _in_turn(phrase("{value:n} is {factors}.", value=way.value, factors=working), needs)


def _factored(product: Way) -> Thought | None:
    """Two made factors, by way of a divisor that can be spotted in their product.

    '812 is even: it is 406 × 2, and 406 is 58 × 7. So 812 is 58 × 14.'
    """
    factors, value = _spoken_factors(product), int(product.value)
    unseen = all(each.last and not is_round(each.value) for each in factors)
    if not (len(factors) == 2 and unseen and product.is_whole and value > LARGEST_KNOWN_PRODUCT):
        return None
    sizes = [int(each.value) for each in factors]
    if 1 in sizes:
        return None
    if said := _by_tiles(product):
        return _in_turn(said, factors)
    seen = [(size // by, by) for size in sizes for by in _DIVISIBILITY if not size % by]
    if not seen:
        least = next(by for by in range(7, isqrt(value) + 1) if not value % by)
        seen = [(size // least, least) for size in sizes if not size % least]
    rest, by = min(seen)
    if rest == 1:
        said = phrase("{cue}: it is {factors}.", cue=_cue(value, by), factors=multiplied(factors))
    else:
        said = phrase(
            "{cue}: it is {first}, and {left:n} is {then}. So {value:n} is {factors}.",
            cue=_cue(value, by),
            first=question(value // by, "*", by),
            left=value // by,
            then=question(value // by // rest, "*", rest),
            value=value,
            factors=multiplied(factors),
        )
    return _in_turn(said, factors)


def _by_tiles(product: Way) -> Phrase | None:
    """For a product of tiles and at most one other number."""
    *divisors, last = sorted(product.factors, key=lambda each: (bool(each.last), -each.value))
    if any(each.last for each in divisors):
        return None
    tiles = (numeral(tile.value) for tile in divisors)
    return phrase(
        "Try dividing by the tiles: {working} is {left:n}. So {value:n} is {factors}.",
        working=reduce(lambda left, by: question(left, "/", by), tiles, numeral(product.value)),
        left=last.value,
        value=product.value,
        factors=multiplied(_spoken_factors(product)),
    )


def _cue(value: int, divisor: int) -> Phrase:
    if divisor == 2:
        return phrase("{value:n} is even", value=value)
    if divisor in (5, 10):
        return phrase("{value:n} ends in {digit:n}", value=value, digit=value % 10)
    if divisor in (3, 9):
        return phrase(
            "The digits of {value:n} add up to {total:n}, so {divisor:n} divides it",
            value=value,
            total=sum(map(int, str(value))),
            divisor=divisor,
        )
    return phrase(
        "Trying each prime in turn, {divisor:n} is the first to divide {value:n}",
        value=value,
        divisor=divisor,
    )


def _in_turn(said: Phrase, needs: list[Way]) -> Thought:
    """A number that is as hard to see as the target is worked back from in the same way."""
    hard = next((need for need in needs if need.adjustments and _is_awkward(need.lead)), None)
    if not hard:
        return Thought([said], needs)
    working, its_needs = _outline(hard.lead)
    then = phrase(
        "{first} In turn, {undone} is {lead:n}, which is {working}.",
        first=said,
        undone=_undone(hard),
        lead=hard.lead.value,
        working=working,
    )
    others = [need for need in needs if need is not hard]
    return _in_turn(then, [*its_needs, *(step.right for step in hard.adjustments), *others])


def _forwards(way: Way) -> Thought:
    """'100 × 8 is 800, which is 8 too many. Take off 5 and 3.'"""
    steps = way.adjustments
    count = coarse_count(steps[:-1])
    reached = steps[count].left
    working, needs = _outline(way.lead)
    gap = apply(way.value, "-", reached.value)
    if reached.last:
        said = phrase(
            "{working} is {reached:n}, which is {gap}.",
            working=adjusted(working, steps[:count]),
            reached=reached.value,
            gap=_gap(gap),
        )
    else:
        said = phrase("Start from {tile:n}, which is {gap}.", tile=reached.value, gap=_gap(gap))
    rest = steps[count:]
    # Where the gap is made in one piece, saying how is enough.
    adjusting = [] if len(rest) == 1 and rest[0].right.last else _adjusting(rest)
    return Thought([said, *adjusting], [*needs, *(step.right for step in steps)])


def _gap(gap: Number) -> Phrase:
    if gap > 0:
        return phrase("{gap:n} short", gap=gap)
    return phrase("{gap:n} too many", gap=-gap)


def _undone(way: Way) -> Phrase:
    """From its value back to its lead."""
    steps = (step._replace(sign=_OPPOSITE[step.sign]) for step in way.adjustments)
    return adjusted(numeral(way.value), steps)


def _backwards(way: Way) -> Thought:
    """'Working back, 663 − 50 − 25 is 588, which is 98 × 6.'"""
    working, needs = _outline(way.lead)
    said = phrase(
        "Working back, {undone} is {lead:n}, which is {working}.",
        undone=_undone(way),
        lead=way.lead.value,
        working=working,
    )
    return _in_turn(said, [*needs, *(step.right for step in way.adjustments)])


def _by_multiples(way: Way) -> Thought | None:
    """'Try a multiple of 7: 23 × 7 is 161, which is 3 short. Add 3.'"""
    small = [
        each.value for each in _spoken_factors(way.lead) if 1 < each.value <= LARGEST_SMALL_TILE
    ]
    if not (small and way.is_whole) or coarse_count(way.adjustments):
        return None
    if abs(int(way.value) - int(way.lead.value)) >= max(small):  # another multiple lies between
        return None
    (first, *others), needs = _forwards(way)
    said = phrase("Try a multiple of {by:n}: {sentence}", by=max(small), sentence=first)
    return _in_turn(one_after_another([said, *others]), needs)


def _adjusting(steps: Sequence[Operation]) -> list[Phrase]:
    added, taken = (
        [phrase("{number:n}", number=step.right.value) for step in steps if step.sign == sign]
        for sign in "+-"
    )
    if not taken:
        return [phrase("Add {added:and}.", added=added)] if added else []
    if not added:
        return [phrase("Take off {taken:and}.", taken=taken)]
    if steps[0].sign == "-":
        return [phrase("Take off {taken:and}, and add {added:and}.", added=added, taken=taken)]
    return [phrase("Add {added:and}, and take off {taken:and}.", added=added, taken=taken)]


def net(steps: Sequence[Operation], *, rising: bool) -> Way:
    """The size of what some adjustments come to, as a number to be made."""
    joining = "+" if rising else "-"
    first, *others = sorted(steps, key=lambda step: step.sign != joining)
    way = first.right
    for _, sign, right in others:
        way = way.then("+" if sign == joining else "-", right)
    return way


def _split(way: Way, split: Split) -> Thought:
    """'100 × 8 is 72 short, and 72 is 9 × 8. So add 9 to the 100 first: 109 × 8.'"""
    base, gap = split
    factor, multiplier = way.lead.operands
    shift = net(factor.adjustments[len(base.adjustments) :], rising=gap > 0)
    steps, size = way.adjustments, abs(gap)
    extra = size - shift.value * multiplier.value
    count = coarse_count(steps)
    trial = {"trial": adjusted(multiplied([base, multiplier]), steps[:count]), "gap": _gap(gap)}
    product = multiplied([factor, multiplier])
    working, then = adjusted(product, steps), []
    if multiplier.value == 10 and steps and not count:  # the digits show the product
        why = phrase(
            "{value:n} is {parts}, and {lead:n} is {product}.",
            value=way.value,
            parts=adjusted(numeral(way.lead.value), steps),
            lead=way.lead.value,
            product=product,
        )
    elif extra < 0:  # nobody sees 29 as eight fives less 11, so the 11 is a second gap
        why = phrase(
            "{trial} is {gap}, and {parts} is {worth:n}, which more than covers that.",
            parts=multiplied([shift, multiplier]),
            worth=size - extra,
            **trial,
        )
        reached = steps[count].left.value
        working = phrase(
            "{working}, or {value:n}, which is {gap}",
            working=adjusted(product, steps[:count]),
            value=reached,
            gap=_gap(apply(way.value, "-", reached)),
        )
        then = _adjusting(steps[count:])
    elif size == multiplier.value and not extra:
        why = phrase("{trial} is {gap}.", **trial)
    else:
        parts = plus(multiplied([shift, multiplier]), extra)
        why = phrase("{trial} is {gap}, and {size:n} is {parts}.", size=size, parts=parts, **trial)
    numbers = {"shift": shift.value, "base": base.value, "step": working}
    if gap > 0:
        so = phrase("So add {shift:n} to the {base:n} first: {step}.", **numbers)
    else:
        so = phrase("So take {shift:n} off the {base:n} first: {step}.", **numbers)
    return Thought([why, so, *then], [base, multiplier, shift, *(step.right for step in steps)])


def _dividing_down(way: Way, division: Operation) -> Thought:
    top, _, divisor = division
    lead = way.lead.value
    if terms := cancelled_terms(division):
        thought = _cancelling(division, terms)
    else:
        said = phrase(
            "To get {lead:n} by dividing by {divisor:n}, you need {top:n}.",
            lead=lead,
            divisor=divisor.value,
            top=top.value,
        )
        thought = Thought([said], [top, divisor])
    return after_working_back(way, thought)


def after_working_back(way: Way, thought: Thought) -> Thought:
    """A thought that makes the lead, as one that makes the whole."""
    if not way.adjustments:
        return thought
    back = phrase(
        "Working back, {undone} leaves {lead:n} to make.", undone=_undone(way), lead=way.lead.value
    )
    needs = [*thought.needs, *(step.right for step in way.adjustments)]
    return Thought([back, *thought.sentences], needs)


def _cancelling(division: Operation, terms: Sequence[CancelledTerm]) -> Thought:
    """'952 is 106 × 9 − 2.', or 'Cancel first: 75 ÷ 50 is 3/2, and 106 × (3/2) is 159.'"""
    top, _, divisor = division
    (first, *others), by = terms, divisor.value
    value = top.value // by
    asked = [question(multiplied(term.divided), "/", by) for term in terms]
    needs = [factor for term in terms for factor in (*term.kept, *term.divided)]
    if not others:
        said = phrase(
            "Cancel first: {division} is {ratio:n}, and {working} is {value:n}.",
            division=asked[0],
            ratio=first.quotient,
            working=first.working,
            value=value,
        )
        return Thought([said], [*needs, divisor])
    whole, dividend = first.working, multiplied([*first.kept, *first.divided])
    for term in others:
        whole = question(whole, term.sign, term.working)
        dividend = question(dividend, term.sign, multiplied([*term.kept, *term.divided]))
    facts = [
        phrase("{value:n} is {working}", value=term.quotient, working=working)
        for working, term in zip(asked, terms, strict=True)
    ]
    sentences = [
        phrase(
            "{value:n} is {parts}, where {facts}.", value=value, parts=whole, facts=listed(facts)
        ),
        phrase(
            "So one division serves each part: ({dividend}) ÷ {by:n}.", dividend=dividend, by=by
        ),
    ]
    return Thought(sentences, [*needs, divisor])


def cancelling_needs(thought: Thought) -> Thought:
    """A number that is needed cancels first too: 157 is 51 × 3 + 4, rather than 3,925 ÷ 25."""
    sentences, needs = [*thought.sentences], []
    for need in thought.needs:
        step = need.last if need.sign == "/" and need.is_whole else None
        if step and step.left.value > _LARGEST_DIVIDEND and len(terms := cancelled_terms(step)) > 1:
            (parts, *how), its_needs = _cancelling(step, terms)
            sentences += [phrase("In turn, {sentence}", sentence=parts), *how]
            needs += its_needs
        else:
            needs.append(need)
    return Thought(sentences, needs)
