"""A solution's idea in words, and the heading of its family."""

from collections.abc import Sequence
from functools import reduce

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.techniques import Plan, Technique
from puzzlelab.countdown.explain.terms import Term
from puzzlelab.countdown.explain.ways import Join, Way, way_of
from puzzlelab.countdown.expression import Number, apply, pretty


def _operand(number: Number) -> Phrase:
    if number.denominator == 1:
        return phrase("{number:n}", number=number)
    return phrase("({number:n})", number=number)


def question(left: Number | Phrase, sign: str, right: Number) -> Phrase:
    first = left if isinstance(left, Phrase) else _operand(left)
    return phrase("{left} {sign} {right}", left=first, sign=pretty(sign), right=_operand(right))


def heading_of(plan: Plan) -> Phrase:
    """'800 − 8', '99 × 8', '108 × 7 + 3'."""
    lead = question(*plan.opening) if plan.opening else _operand(plan.way.lead.value)
    rest = apply(plan.way.value, "-", plan.way.lead.value)
    return question(lead, "+" if rest > 0 else "-", max(rest, -rest)) if rest else lead


def idea_of(plan: Plan, target: int, *, spares: bool) -> Phrase:
    sentences = _trick(plan, plan.top) if plan.top else _general(plan.technique, plan.way)
    if distance := abs(int(plan.way.value) - target):
        sentences.append(
            phrase("That is {distance:n} away from {target:n}.", distance=distance, target=target)
        )
    if spares:
        sentences.append(phrase("What is left over changes nothing."))
    return reduce(lambda first, then: phrase("{first} {then}", first=first, then=then), sentences)


def _general(technique: Technique, way: Way) -> list[Phrase]:
    lead, adjusting = way.lead.value, _adjusting(way.adjustments)
    if technique is Technique.FRACTION:
        return _through_a_fraction(way)
    if not way.last:
        return [phrase("{lead:n} is one of the tiles.", lead=lead)]
    if not way.lead.last:
        return [phrase("Start from {lead:n}.", lead=lead), *adjusting]
    match technique:
        case Technique.NEAR_MULTIPLE:
            return [phrase("{lead:n} is near.", lead=lead), *adjusting]
        case Technique.SPLIT_MULTIPLICATION:
            return [_split(way.lead.last, lead), *adjusting]
        case Technique.FACTORISE:
            return _factors(way.lead.last, lead)
        case Technique.TWO_PRODUCTS:
            return _two_products(way)
        case Technique.DIVIDE_DOWN:
            return [_division(way.lead.last, lead), *adjusting]
        case Technique.OTHER:
            return [phrase("Go far past, to {lead:n}.", lead=lead), *adjusting]
    return [phrase("Make {lead:n} first.", lead=lead), *adjusting]


def _adjusting(steps: Sequence[Join]) -> list[Phrase]:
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


def _split(step: Join, lead: Number) -> Phrase:
    tile = step.left.lead.value
    shift = step.left.value - tile
    numbers = {"tile": tile, "step": _asked(step), "lead": lead, "shift": max(shift, -shift)}
    if shift > 0:
        return phrase(
            "Add {shift:n} to {tile:n} before multiplying: {step} is {lead:n}.", **numbers
        )
    return phrase("Take {shift:n} off {tile:n} before multiplying: {step} is {lead:n}.", **numbers)


def _asked(step: Join) -> Phrase:
    return question(step.left.value, step.sign, step.right.value)


def _factors(step: Join, value: Number) -> list[Phrase]:
    factors = question(step.right.value, "*", step.left.value)
    fact = phrase("{value:n} is {factors}.", value=value, factors=factors)
    match [way.value for way in (step.left, step.right) if way.last]:
        case [factor]:
            return [fact, phrase("Make {factor:n} from other tiles.", factor=factor)]
        case [_, _]:
            return [fact, phrase("Make each factor.")]
    return [fact]


def _two_products(way: Way) -> list[Phrase]:
    first, *others = way.adjustments
    second = next(step.right for step in way.adjustments if step.right.last)
    both = {"lead": way.lead.value, "second": second.value}
    if first.right is not second:
        opening, others = phrase("Make {lead:n} and {second:n}.", **both), way.adjustments
    elif first.sign == "+":
        opening = phrase("Make {lead:n} and {second:n}, and add them.", **both)
    else:
        opening = phrase("Make {lead:n} and {second:n}, and take one from the other.", **both)
    return [opening, *_adjusting(others)]


def _division(step: Join, lead: Number) -> Phrase:
    numbers = {"peak": step.left.value, "divisor": step.right.value, "lead": lead}
    if step.left.last:
        return phrase("Go up to {peak:n}, and divide by {divisor:n} to get {lead:n}.", **numbers)
    return phrase("Divide {peak:n} by {divisor:n} to get {lead:n}.", **numbers)


def _through_a_fraction(way: Way) -> list[Phrase]:
    """Tells of the last step that takes a fraction, where the numbers come whole again."""
    fraction, step, result = [
        (number.value, each.last, each.value)
        for each in way.within()
        if each.last
        for number in (each.last.right, each.last.left)
        if number.value.denominator != 1
    ][-1]
    through = phrase(
        "Go through the fraction {fraction:n}: {step} is {result:n}.",
        fraction=fraction,
        step=_asked(step),
        result=result,
    )
    return [through, *_onward(way, result)]


def _trick(plan: Plan, top: Term) -> list[Phrase]:
    if plan.technique is Technique.TRICK_937:
        made = apply(top.value, "/", 2)
        trick = phrase(
            "Half of 75 × 25 is 937.5. Make {top:n} in place of 1,875, and 100 ÷ 50 halves it to "
            "{made:n}.",
            top=top.value,
            made=made,
        )
    else:
        made = apply(top.value, "/", 25)
        working = pretty(str(way_of(top).expression))
        trick = phrase(
            "The four large tiles make {made:n}, as ({working}) ÷ 25.", made=made, working=working
        )
    return [trick, *_onward(plan.way, made)]


def _onward(way: Way, made: Number) -> list[Phrase]:
    """From a number that was made on the way, to the end."""
    for place, adjustment in enumerate(way.adjustments):
        if adjustment.left.value == made:
            return _adjusting(way.adjustments[place:])
    if made == way.value:
        return []
    lead = way.lead
    times = apply(lead.value, "/", made)
    if lead.last:
        # The steps may cancel a trick's division against the multiplier, and so pass its number by.
        passed_by = all(each.value != made for each in way.within()) and times.denominator == 1
        step = question(made, "*", times) if passed_by else _asked(lead.last)
        then = phrase("Then {step} is {lead:n}.", step=step, lead=lead.value)
    else:
        then = phrase("Then start from {lead:n}.", lead=lead.value)
    return [then, *_adjusting(way.adjustments)]
