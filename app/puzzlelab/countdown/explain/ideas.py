"""A solution's idea in words, and the heading of its family."""

from collections.abc import Sequence
from functools import reduce

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.techniques import Plan, Technique
from puzzlelab.countdown.explain.terms import Kind, Part
from puzzlelab.countdown.explain.ways import in_turn, way_of
from puzzlelab.countdown.expression import Number, apply, pretty


def _operand(number: Number) -> Phrase:
    if number.denominator == 1:
        return phrase("{number:n}", number=number)
    return phrase("({number:n})", number=number)


def _question(left: Number | Phrase, sign: str, right: Number) -> Phrase:
    first = left if isinstance(left, Phrase) else _operand(left)
    return phrase("{left} {sign} {right}", left=first, sign=pretty(sign), right=_operand(right))


def heading_of(plan: Plan) -> Phrase:
    """'800 − 8', '99 × 8', '108 × 7 + 3'."""
    lead = _question(*plan.opening) if plan.opening else _operand(plan.lead.value)
    rest = apply(plan.value, "-", plan.lead.value)
    return _question(lead, "+" if rest > 0 else "-", max(rest, -rest)) if rest else lead


def idea_of(plan: Plan, target: int, *, spares: bool) -> Phrase:
    sentences = _sentences(plan)
    if spares:
        sentences.append(phrase("The other tiles are used up without changing it."))
    if distance := max(plan.value - target, target - plan.value):
        sentences.append(
            phrase("That is {distance:n} away from {target:n}.", distance=distance, target=target)
        )
    return reduce(lambda first, then: phrase("{first} {then}", first=first, then=then), sentences)


def _sentences(plan: Plan) -> list[Phrase]:
    lead, adjusting = plan.lead.value, _adjusting(plan.adjustments)
    match plan.technique:
        case Technique.SUM if not adjusting:
            return [phrase("{lead:n} is one of the tiles.", lead=lead)]
        case Technique.SUM | Technique.SUM_OF_PARTS if plan.lead.kind is Kind.TILE:
            return [phrase("Start from {lead:n}.", lead=lead), *adjusting]
        case Technique.SUM_OF_PARTS:
            return [phrase("Make {lead:n} first.", lead=lead), *adjusting]
        case Technique.NEAR_MULTIPLE:
            return [phrase("{lead:n} is near.", lead=lead), *adjusting]
        case Technique.OTHER:
            return [phrase("Go far past, to {lead:n}.", lead=lead), *adjusting]
        case Technique.TWO_PRODUCTS:
            return _two_products(plan)
        case Technique.SPLIT_MULTIPLICATION:
            return [_split(plan), *adjusting]
        case Technique.FACTORISE:
            return _factors(plan)
        case Technique.DIVIDE_DOWN:
            return [_division(plan), *adjusting]
        case Technique.FRACTION:
            return _through_a_fraction(plan)
        case _:
            return _trick(plan)


def _adjusting(parts: Sequence[Part]) -> list[Phrase]:
    added, taken = (
        [phrase("{number:n}", number=term.value) for term, inverse in parts if inverse == wanted]
        for wanted in (False, True)
    )
    if not taken:
        return [phrase("Add {added:and}.", added=added)] if added else []
    if not added:
        return [phrase("Take off {taken:and}.", taken=taken)]
    if parts[0].inverse:
        return [phrase("Take off {taken:and}, and add {added:and}.", added=added, taken=taken)]
    return [phrase("Add {added:and}, and take off {taken:and}.", added=added, taken=taken)]


def _two_products(plan: Plan) -> list[Phrase]:
    others = list(plan.adjustments)
    second = next(part for part in others if part.term.kind is Kind.PRODUCT)
    others.remove(second)
    both = {"lead": plan.lead.value, "second": second.term.value}
    if not second.inverse:
        return [phrase("Make {lead:n} and {second:n}, and add them.", **both), *_adjusting(others)]
    if second.term.value < plan.lead.value:
        difference = phrase("Make {lead:n} and {second:n}, and take one from the other.", **both)
        return [difference, *_adjusting(others)]
    return [phrase("Make {lead:n} and {second:n}.", **both), *_adjusting(plan.adjustments)]


def _split(plan: Plan) -> Phrase:
    assert plan.key
    assert plan.opening
    tile = in_turn(plan.key)[0].term.value
    shift = plan.key.value - tile
    numbers = {"tile": tile, "step": _question(*plan.opening), "lead": plan.lead.value}
    if shift > 0:
        return phrase(
            "Add {shift:n} to {tile:n} before multiplying: {step} is {lead:n}.",
            shift=shift,
            **numbers,
        )
    return phrase(
        "Take {shift:n} off {tile:n} before multiplying: {step} is {lead:n}.",
        shift=-shift,
        **numbers,
    )


def _factors(plan: Plan) -> list[Phrase]:
    last = way_of(plan.lead).last
    assert last
    assert plan.opening
    fact = phrase("{value:n} is {step}.", value=plan.value, step=_question(*plan.opening))
    match [way.value for way in (last[0], last[2]) if way.last]:
        case [factor]:
            return [fact, phrase("Make {factor:n} from the other tiles.", factor=factor)]
        case [_, _]:
            return [fact, phrase("Make each factor.")]
    return [fact]


def _division(plan: Plan) -> Phrase:
    assert plan.opening
    peak, _, divisor = plan.opening
    return phrase(
        "Go up to {peak:n}, and divide by {divisor:n} to get {lead:n}.",
        peak=peak,
        divisor=divisor,
        lead=plan.lead.value,
    )


def _through_a_fraction(plan: Plan) -> list[Phrase]:
    """The last step that takes a fraction, which is where the numbers come whole again."""
    way = way_of(plan.core)
    left, sign, right, result = next(
        (step.last[0].value, step.last[1], step.last[2].value, step.value)
        for step in reversed(list(way.within()))
        if step.last and (step.last[0].value.denominator, step.last[2].value.denominator) != (1, 1)
    )
    through = phrase(
        "Go through the fraction {fraction:n}: {step} is {result:n}.",
        fraction=right if left.denominator == 1 else left,
        step=_question(left, sign, right),
        result=result,
    )
    return [through, *_onward(plan, result)]


def _trick(plan: Plan) -> list[Phrase]:
    top = plan.key
    assert top
    if plan.technique is not Technique.TRICK_937:
        made = apply(top.value, "/", 25)
        working = pretty(str(way_of(top).expression))
        trick = phrase(
            "The four large tiles make {made:n}, as ({working}) ÷ 25.", made=made, working=working
        )
        return [trick, *_onward(plan, made)]
    made = apply(top.value, "/", 2)
    trick = phrase(
        "Half of 75 × 25 is 937.5. Make {top:n} instead, and halve that with 100 ÷ 50.",
        top=top.value,
    )
    return [trick, *_onward(plan, made)]


def _onward(plan: Plan, made: Number) -> list[Phrase]:
    """From a number that was made on the way, to the end."""
    if made == plan.value:
        return []
    if made == plan.lead.value:
        return _adjusting(plan.adjustments)
    if not plan.opening:
        return [phrase("Start from {lead:n}.", lead=plan.lead.value), *_adjusting(plan.adjustments)]
    step = phrase("Then {step} is {lead:n}.", step=_question(*plan.opening), lead=plan.lead.value)
    return [step, *_adjusting(plan.adjustments)]
