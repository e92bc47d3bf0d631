"""The sentences of a hint."""

from collections.abc import Iterator, Sequence

from puzzlelab.common.wording import Phrase, nphrase, phrase
from puzzlelab.countdown.explain.guide import GUIDE
from puzzlelab.countdown.explain.phrases import heading_of, question
from puzzlelab.countdown.explain.techniques import Plan, Technique
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.ways import Way
from puzzlelab.countdown.expression import Number, Step, apply


def step(step: Step) -> Phrase:
    asked = question(step.left, step.sign, step.right)
    return phrase("{step} = {result:n}", step=asked, result=step.result)


def done(goal: int, target: int) -> Phrase:
    if goal == target:
        return phrase("Your working already makes {goal:n}. Hand it in.", goal=goal)
    return phrase("Your working makes {goal:n}, and nothing gets nearer. Hand it in.", goal=goal)


def out_of_reach(goal: int, target: int) -> Phrase:
    return phrase("{target:n} cannot be made. Aim for {goal:n}.", target=target, goal=goal)


def already_there(goal: int, *, is_tile: bool) -> Phrase:
    if is_tile:
        return phrase("{goal:n} is one of the tiles. Give it alone as your answer.", goal=goal)
    return phrase("You have already made {goal:n}. End your working there.", goal=goal)


def going_on(useful: Sequence[Number], idle: Sequence[Number]) -> Phrase:
    used, unused = ([phrase("{number:n}", number=n) for n in some] for some in (useful, idle))
    if not idle:
        return phrase("You can get there from your {used:and}.", used=used)
    if not useful:
        return phrase("You can still get there, without your {unused:or}.", unused=unused)
    return phrase(
        "You can get there from your {used:and}, without your {unused:or}.",
        used=used,
        unused=unused,
    )


def going_back(kept: Sequence[Step], undone: int) -> Phrase:
    if not kept:
        return phrase("Start again from the tiles.")
    if not undone:
        return phrase("Go on from {step}.", step=step(kept[-1]))
    return nphrase(
        "Go back one step, to {step}.",
        "Go back {count:n} steps, to {step}.",
        undone,
        step=step(kept[-1]),
    )


def use_of(made: Sequence[Number], way: Way) -> Phrase | None:
    """What the rest of the way does with a number that the player has made, if that is plain."""
    lead = way.lead

    def is_made(part: Way) -> bool:
        return not part.last and part.value in made

    if is_made(lead):
        return _gap_from(lead.value, way.value)
    if lead.sign == "*":
        for factor in filter(is_made, lead.operands):
            if way.adjustments:
                return phrase("Multiply your {made:n}, then adjust.", made=factor.value)
            return phrase(
                "Multiply your {made:n} to end on {value:n}.", made=factor.value, value=way.value
            )
    for _, _, part in way.adjustments:
        if is_made(part):
            return phrase("Keep your {made:n} to add or take off at the end.", made=part.value)
    return None


def _gap_from(made: Number, value: Number) -> Phrase:
    gap = apply(value, "-", made)
    if gap > 0:
        return phrase("Go on from {made:n}: you need {gap:n} more.", made=made, gap=gap)
    if gap < 0:
        return phrase("Go on from {made:n}: you need {gap:n} less.", made=made, gap=-gap)
    return phrase("You have made {made:n}, but there are numbers left.", made=made)


def using_up(form: Form) -> Iterator[Phrase]:
    if form.ones:
        yield phrase("Use up what is left as a 1, and multiply by it.")
    if form.zeros:
        yield phrase("Use up the spare numbers by making them cancel out.")


def technique(plan: Plan, *, spares: bool) -> Phrase:
    entry = GUIDE[plan.technique]
    if plan.technique is Technique.OTHER:
        return phrase("Go far past the target, then take a lot away.")
    if plan.technique is Technique.FRACTION:
        return phrase("Go through a fraction, which a later step turns whole again.")
    if not plan.way.last:
        return phrase("One of the numbers is the target already.")
    if plan.technique is Technique.SUM and spares:
        return phrase(
            "{name}. Add and subtract to make {value:n}.", name=entry.name, value=plan.way.value
        )
    return phrase("{name}. {description}", name=entry.name, description=entry.description)


def key_number(plan: Plan) -> Phrase:
    """'712 is 8 × 89.'"""
    way = plan.way
    if not way.last:
        return phrase("Keep the {value:n}, and make 0 or 1 from the rest.", value=way.value)
    if plan.opening or way.adjustments:
        parts = heading_of(plan)
    else:
        parts = question(way.last.left.value, way.last.sign, way.last.right.value)
    return phrase("{value:n} is {factors}.", value=way.value, factors=parts)
