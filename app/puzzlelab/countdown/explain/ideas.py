"""A solution's idea in words, and the heading of its family.

An idea gives the *thought*, which leads from the target to a few numbers, and then says how to
make those of them that are not tiles.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from math import isqrt, prod
from typing import NamedTuple

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.effort import LARGEST_SMALL_TILE, is_round
from puzzlelab.countdown.explain.techniques import (
    LARGEST_KNOWN_PRODUCT,
    MOST_AT_A_GLANCE,
    OUTSIDE_937,
    Plan,
    Split,
    Technique,
    coarse_count,
    split_in,
)
from puzzlelab.countdown.explain.terms import Form, Kind, Part, Term, joined, total
from puzzlelab.countdown.explain.ways import Operation, Way, way_of
from puzzlelab.countdown.expression import PRECEDENCE, Number, apply, pretty

_OPPOSITE = {"+": "-", "-": "+"}
_DIVISIBILITY = (10, 9, 5, 3, 2)
"""The divisors that can be seen in a number's digits."""
_MOST_UNDONE = 2
"""Nobody takes more adjustments than this off the target, just to see what is left."""
_LARGEST_DIVIDEND = 1000
"""Up to this, dividing is plainer than cancelling."""


class _Thought(NamedTuple):
    sentences: list[Phrase]
    needs: list[Way]
    """The numbers that it takes as given."""


def _operand(number: Number) -> Phrase:
    if number.denominator == 1:
        return phrase("{number:n}", number=number)
    return phrase("({number:n})", number=number)


def question(left: Number | Phrase, sign: str, right: Number | Phrase) -> Phrase:
    first, second = (each if isinstance(each, Phrase) else _operand(each) for each in (left, right))
    return phrase("{left} {sign} {right}", left=first, sign=pretty(sign), right=second)


def _plus(start: Phrase, rest: Number) -> Phrase:
    return question(start, "+" if rest > 0 else "-", max(rest, -rest)) if rest else start


def heading_of(plan: Plan) -> Phrase:
    """'800 − 8', '99 × 8', '108 × 7 + 3'."""
    start = question(*plan.opening) if plan.opening else _operand(plan.start)
    return _plus(start, apply(plan.way.value, "-", plan.start))


def idea_of(form: Form, plan: Plan, target: int) -> Phrase:
    # The body, since the core alone may be bracketed otherwise than the steps that are shown.
    way = _without_zeros(way_of(form.body)) if form.zeros else plan.way
    thought = _cancelling_needs(_trick(form.core, plan) or _thought(way))
    sentences = [*thought.sentences, *_making(thought.needs, way), *_using_up(form)]
    if distance := abs(int(way.value) - target):
        aim = phrase("Aim for {value:n}, which is {off:n} away.", value=way.value, off=distance)
        sentences.insert(0, aim)
    return _one_after_another(sentences)


def _one_after_another(sentences: Iterable[Phrase]) -> Phrase:
    return reduce(lambda first, then: phrase("{first} {then}", first=first, then=then), sentences)


def _without_zeros(way: Way) -> Way:
    """Parts that cancel come last in a sum, so it can stop when it first reaches its value."""
    way = next((step.left for step in way.adjustments if step.left.value == way.value), way)
    if not way.last:
        return way
    left, sign, right = way.last
    return _without_zeros(left).then(sign, _without_zeros(right))


def _thought(way: Way) -> _Thought:
    lead = way.lead
    if not way.last:
        return _Thought([phrase("{lead:n} is one of the tiles.", lead=way.value)], [])
    if split := split_in(way):
        return _split(way, split)
    if way.is_whole and (step := lead.last) and step.sign == "/" and step.left.last:
        return _dividing_down(way, step)
    backwards = _is_awkward(lead) and len(way.adjustments) <= _MOST_UNDONE
    if (not way.adjustments or backwards) and (factored := _factored(lead)):
        return _after_working_back(way, factored)
    if not way.adjustments or not (way.last.left.last or way.last.right.last):
        return _as_a_fact(way)
    return (_by_multiples(way) or _backwards(way)) if backwards else _forwards(way)


def _is_awkward(lead: Way) -> bool:
    """Whether nobody would think to make its factors, except by working back from the target."""
    numbers = _outline(lead)[1]
    strange = (n for n in numbers if n.last and n.value > LARGEST_SMALL_TILE and n.value % 10)
    return any(strange) and not any(is_round(n.value) or n.value == 10 for n in numbers)


def _factors(way: Way) -> list[Way]:
    """Its last two, unless the first is a product too large to know: 58 × 7 × 2, not 406 × 2."""
    if way.sign != "*":
        return [way]
    left, right = way.operands
    known = left.value <= LARGEST_KNOWN_PRODUCT or is_round(left.value)
    return [left, right] if known else [*_factors(left), right]


def _multiplied(factors: Iterable[Way]) -> Phrase:
    numbers = (_operand(factor.value) for factor in factors)
    return reduce(lambda left, right: question(left, "*", right), numbers)


def _outline(way: Way) -> tuple[Phrase, list[Way]]:
    """Its last step or its run of factors, and the numbers in that."""
    if way.last and way.last.sign != "*":
        left, sign, right = way.last
        return question(left.value, sign, right.value), [left, right]
    return _multiplied(_factors(way)), _factors(way)


def _adjusted(start: Phrase, steps: Iterable[Operation]) -> Phrase:
    return reduce(lambda so_far, step: question(so_far, step.sign, step.right.value), steps, start)


def _as_a_fact(way: Way) -> _Thought:
    """'812 is 203 × 4.'"""
    working, needs = _outline(way)
    return _in_turn(phrase("{value:n} is {factors}.", value=way.value, factors=working), needs)


def _factored(product: Way) -> _Thought | None:
    """Two made factors, by way of a divisor that can be spotted in their product.

    '812 is even: it is 406 × 2, and 406 is 58 × 7. So 812 is 58 × 14.'
    """
    factors, value = _factors(product), int(product.value)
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
        said = phrase("{cue}: it is {factors}.", cue=_cue(value, by), factors=_multiplied(factors))
    else:
        said = phrase(
            "{cue}: it is {first}, and {left:n} is {then}. So {value:n} is {factors}.",
            cue=_cue(value, by),
            first=question(value // by, "*", by),
            left=value // by,
            then=question(value // by // rest, "*", rest),
            value=value,
            factors=_multiplied(factors),
        )
    return _in_turn(said, factors)


def _by_tiles(product: Way) -> Phrase | None:
    """For a product of tiles and at most one other number."""
    *divisors, last = sorted(_all_factors(product), key=lambda each: (bool(each.last), -each.value))
    if any(each.last for each in divisors):
        return None
    tiles = (_operand(tile.value) for tile in divisors)
    return phrase(
        "Try dividing by the tiles: {working} is {left:n}. So {value:n} is {factors}.",
        working=reduce(lambda left, by: question(left, "/", by), tiles, _operand(product.value)),
        left=last.value,
        value=product.value,
        factors=_multiplied(_factors(product)),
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


def _in_turn(said: Phrase, needs: list[Way]) -> _Thought:
    """A number that is as hard to see as the target is worked back from in the same way."""
    hard = next((need for need in needs if need.adjustments and _is_awkward(need.lead)), None)
    if not hard:
        return _Thought([said], needs)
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


def _forwards(way: Way) -> _Thought:
    """'100 × 8 is 800, which is 8 too many. Take off 5 and 3.'"""
    steps = way.adjustments
    count = coarse_count(steps[:-1])
    reached = steps[count].left
    working, needs = _outline(way.lead)
    gap = apply(way.value, "-", reached.value)
    if reached.last:
        said = phrase(
            "{working} is {reached:n}, which is {gap}.",
            working=_adjusted(working, steps[:count]),
            reached=reached.value,
            gap=_gap(gap),
        )
    else:
        said = phrase("Start from {tile:n}, which is {gap}.", tile=reached.value, gap=_gap(gap))
    rest = steps[count:]
    # Where the gap is made in one piece, saying how is enough.
    adjusting = [] if len(rest) == 1 and rest[0].right.last else _adjusting(rest)
    return _Thought([said, *adjusting], [*needs, *(step.right for step in steps)])


def _gap(gap: Number) -> Phrase:
    if gap > 0:
        return phrase("{gap:n} short", gap=gap)
    return phrase("{gap:n} too many", gap=-gap)


def _undone(way: Way) -> Phrase:
    """From its value back to its lead."""
    steps = (step._replace(sign=_OPPOSITE[step.sign]) for step in way.adjustments)
    return _adjusted(_operand(way.value), steps)


def _backwards(way: Way) -> _Thought:
    """'Working back, 663 − 50 − 25 is 588, which is 98 × 6.'"""
    working, needs = _outline(way.lead)
    said = phrase(
        "Working back, {undone} is {lead:n}, which is {working}.",
        undone=_undone(way),
        lead=way.lead.value,
        working=working,
    )
    return _in_turn(said, [*needs, *(step.right for step in way.adjustments)])


def _by_multiples(way: Way) -> _Thought | None:
    """'Try a multiple of 7: 23 × 7 is 161, which is 3 short. Add 3.'"""
    small = [each.value for each in _factors(way.lead) if 1 < each.value <= LARGEST_SMALL_TILE]
    if not (small and way.is_whole) or coarse_count(way.adjustments):
        return None
    if abs(int(way.value) - int(way.lead.value)) >= max(small):  # another multiple lies between
        return None
    (first, *others), needs = _forwards(way)
    said = phrase("Try a multiple of {by:n}: {sentence}", by=max(small), sentence=first)
    return _in_turn(_one_after_another([said, *others]), needs)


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


def _net(steps: Sequence[Operation], *, rising: bool) -> Way:
    """The size of what some adjustments come to, as a number to be made."""
    joining = "+" if rising else "-"
    first, *others = sorted(steps, key=lambda step: step.sign != joining)
    way = first.right
    for _, sign, right in others:
        way = way.then("+" if sign == joining else "-", right)
    return way


def _split(way: Way, split: Split) -> _Thought:
    """'100 × 8 is 72 short, and 72 is 9 × 8. So add 9 to the 100 first: 109 × 8.'"""
    base, gap = split
    factor, multiplier = way.lead.operands
    shift = _net(factor.adjustments[len(base.adjustments) :], rising=gap > 0)
    steps, size = way.adjustments, abs(gap)
    extra = size - shift.value * multiplier.value
    count = coarse_count(steps)
    trial = {"trial": _adjusted(_multiplied([base, multiplier]), steps[:count]), "gap": _gap(gap)}
    product = _multiplied([factor, multiplier])
    working, then = _adjusted(product, steps), []
    if multiplier.value == 10 and steps and not count:  # the digits show the product
        why = phrase(
            "{value:n} is {parts}, and {lead:n} is {product}.",
            value=way.value,
            parts=_adjusted(_operand(way.lead.value), steps),
            lead=way.lead.value,
            product=product,
        )
    elif extra < 0:  # nobody sees 29 as eight fives less 11, so the 11 is a second gap
        why = phrase(
            "{trial} is {gap}, and {parts} is {worth:n}, which more than covers that.",
            parts=_multiplied([shift, multiplier]),
            worth=size - extra,
            **trial,
        )
        reached = steps[count].left.value
        working = phrase(
            "{working}, or {value:n}, which is {gap}",
            working=_adjusted(product, steps[:count]),
            value=reached,
            gap=_gap(apply(way.value, "-", reached)),
        )
        then = _adjusting(steps[count:])
    elif size == multiplier.value and not extra:
        why = phrase("{trial} is {gap}.", **trial)
    else:
        parts = _plus(_multiplied([shift, multiplier]), extra)
        why = phrase("{trial} is {gap}, and {size:n} is {parts}.", size=size, parts=parts, **trial)
    numbers = {"shift": shift.value, "base": base.value, "step": working}
    if gap > 0:
        so = phrase("So add {shift:n} to the {base:n} first: {step}.", **numbers)
    else:
        so = phrase("So take {shift:n} off the {base:n} first: {step}.", **numbers)
    return _Thought([why, so, *then], [base, multiplier, shift, *(step.right for step in steps)])


def _dividing_down(way: Way, division: Operation) -> _Thought:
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
        thought = _Thought([said], [top, divisor])
    return _after_working_back(way, thought)


def _after_working_back(way: Way, thought: _Thought) -> _Thought:
    """A thought that makes the lead, as one that makes the whole."""
    if not way.adjustments:
        return thought
    back = phrase(
        "Working back, {undone} leaves {lead:n} to make.", undone=_undone(way), lead=way.lead.value
    )
    needs = [*thought.needs, *(step.right for step in way.adjustments)]
    return _Thought([back, *thought.sentences], needs)


def _all_factors(way: Way) -> list[Way]:
    if way.sign == "*":
        return [factor for part in way.operands for factor in _all_factors(part)]
    return [way]


class CancelledTerm(NamedTuple):
    """A part of a dividend, some of whose factors take the division."""

    sign: str
    kept: list[Way]
    divided: list[Way]
    quotient: Number
    """Of the factors that are divided."""

    @property
    def working(self) -> Phrase:
        """'106 × 9'."""
        if not self.kept:
            return _operand(self.quotient)
        return question(_multiplied(self.kept), "*", self.quotient)


def cancelled_terms(division: Operation) -> list[CancelledTerm]:
    """Empty unless each part of a sum can be divided, or a factor leaves a simple fraction."""
    top, by = division.left, int(division.right.value)
    if not top.adjustments:
        factors = _all_factors(top)
        ratios = {factor: Fraction(int(factor.value), by) for factor in factors}
        shared, ratio = min(ratios.items(), key=lambda each: sum(each[1].as_integer_ratio()))
        factors.remove(shared)
        simple = factors and ratio.denominator != by and ratio.numerator <= LARGEST_SMALL_TILE
        return [CancelledTerm("+", factors, [shared], ratio)] if simple else []
    terms = []
    for sign, term in (("+", top.lead), *((sign, right) for _, sign, right in top.adjustments)):
        if term.value % by:
            return []
        factors = sorted(_all_factors(term), key=lambda factor: -factor.value)
        kept = [each for each in factors if not term.value // each.value % by][:1]
        if kept:
            factors.remove(kept[0])
        quotient = prod(int(factor.value) for factor in factors) // by
        terms.append(CancelledTerm(sign, kept, factors, quotient))
    return terms


def _cancelling(division: Operation, terms: Sequence[CancelledTerm]) -> _Thought:
    """'952 is 106 × 9 − 2.', or 'Cancel first: 75 ÷ 50 is 3/2, and 106 × (3/2) is 159.'"""
    top, _, divisor = division
    (first, *others), by = terms, divisor.value
    value = top.value // by
    asked = [question(_multiplied(term.divided), "/", by) for term in terms]
    needs = [factor for term in terms for factor in (*term.kept, *term.divided)]
    if not others:
        said = phrase(
            "Cancel first: {division} is {ratio:n}, and {working} is {value:n}.",
            division=asked[0],
            ratio=first.quotient,
            working=first.working,
            value=value,
        )
        return _Thought([said], [*needs, divisor])
    whole, dividend = first.working, _multiplied([*first.kept, *first.divided])
    for term in others:
        whole = question(whole, term.sign, term.working)
        dividend = question(dividend, term.sign, _multiplied([*term.kept, *term.divided]))
    facts = [
        phrase("{value:n} is {working}", value=term.quotient, working=working)
        for working, term in zip(asked, terms, strict=True)
    ]
    sentences = [
        phrase(
            "{value:n} is {parts}, where {facts}.", value=value, parts=whole, facts=_listed(facts)
        ),
        phrase(
            "So one division serves each part: ({dividend}) ÷ {by:n}.", dividend=dividend, by=by
        ),
    ]
    return _Thought(sentences, [*needs, divisor])


def _cancelling_needs(thought: _Thought) -> _Thought:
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
    return _Thought(sentences, needs)


def _trick(core: Term, plan: Plan) -> _Thought | None:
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
            parts=_plus(_operand(near), int(made) - near),
        )
        trick = _Thought([said], [])
    way = way_of(_replaced(core, used, made))
    if way.lead == Way(made):
        return _after_working_back(way, trick)
    onward = _thought(way)
    return _Thought(onward.sentences + trick.sentences, onward.needs + trick.needs)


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


def _near_937(top: Way, made: int, worth: Number) -> _Thought:
    rising = top.value > top.lead.value
    shift = _net(top.adjustments, rising=rising)
    numbers = {
        "made": made,
        "units": made - 938 if rising else 937 - made,
        "product": _multiplied(sorted(_all_factors(top.lead), key=lambda tile: -tile.value)),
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
    return _Thought([said], [shift])


def _making(needs: Iterable[Way], whole: Way) -> list[Phrase]:
    """'Make 131 as 14 × 9 + 5, and 14 as 10 + 4.'"""
    recipes, at_hand = [], set[Number](whole.expression.tiles)
    for value, working in (recipe for way in needs for recipe in _recipes(way)):
        if value in at_hand:
            recipes.append(phrase("another {value:n} as {working}", value=value, working=working))
        else:
            recipes.append(phrase("{value:n} as {working}", value=value, working=working))
        at_hand.add(value)
    return [phrase("Make {recipes}.", recipes=_listed(recipes))] if recipes else []


def _recipes(way: Way) -> Iterator[tuple[Number, Phrase]]:
    """In long working, a bracket stands as its value, and has a recipe of its own."""
    if not way.last:
        return
    brackets: list[Way] = []
    long = len(way.expression.tiles) > MOST_AT_A_GLANCE

    def written(part: Way, least: int) -> Phrase:
        if not part.last:
            return _operand(part.value)
        left, sign, right = part.last
        binding = PRECEDENCE[sign]
        if binding < least and long:
            brackets.append(part)
            return _operand(part.value)
        working = question(written(left, binding), sign, written(right, binding + 1))
        return phrase("({working})", working=working) if binding < least else working

    yield way.value, written(way, 0)
    for bracket in brackets:
        yield from _recipes(bracket)


def _listed(clauses: Sequence[Phrase]) -> Phrase:
    """With a comma before the last, lest '… + 2 and 7 …' be read as two things to add."""
    *others, last = clauses
    if not others:
        return last
    first = reduce(lambda first, then: phrase("{first}, {then}", first=first, then=then), others)
    return phrase("{first}, and {last}", first=first, last=last)


def _using_up(form: Form) -> Iterator[Phrase]:
    if spares := [pretty(str(way_of(spare).expression)) for spare in form.ones]:
        yield phrase("Multiplying by {spares:and} changes nothing.", spares=_bracketed(spares))
    if spares := [pretty(str(way_of(spare).expression)) for spare in form.zeros]:
        yield phrase("The rest cancels out: {spares:and}.", spares=spares)


def _bracketed(workings: Iterable[str]) -> list[str]:
    return [working if working.isdecimal() else f"({working})" for working in workings]
