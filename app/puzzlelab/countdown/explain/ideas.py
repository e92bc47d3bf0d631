"""A solution's idea in words: its thought, and then how to make the numbers that are not tiles."""

from collections.abc import Iterable, Iterator

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.phrases import listed, numeral, one_after_another, question
from puzzlelab.countdown.explain.techniques import (
    MOST_AT_A_GLANCE,
    Plan,
)
from puzzlelab.countdown.explain.terms import Form
from puzzlelab.countdown.explain.thoughts import (
    cancelling_needs,
    thought_of,
)
from puzzlelab.countdown.explain.tricks import trick_of
from puzzlelab.countdown.explain.ways import Way, way_of
from puzzlelab.countdown.expression import PRECEDENCE, Number, pretty


def idea_of(form: Form, plan: Plan, target: int) -> Phrase:
    # The body, since the core alone may be bracketed otherwise than the steps that are shown.
    way = _without_zeros(way_of(form.body)) if form.zeros else plan.way
    thought = cancelling_needs(trick_of(form.core, plan) or thought_of(way))
    sentences = [*thought.sentences, *_making(thought.needs, way), *_using_up(form)]
    if distance := abs(int(way.value) - target):
        aim = phrase("Aim for {value:n}, which is {off:n} away.", value=way.value, off=distance)
        sentences.insert(0, aim)
    return one_after_another(sentences)


def _without_zeros(way: Way) -> Way:
    """Parts that cancel come last in a sum, so it can stop when it first reaches its value."""
    way = next((step.left for step in way.adjustments if step.left.value == way.value), way)
    if not way.last:
        return way
    left, sign, right = way.last
    return _without_zeros(left).then(sign, _without_zeros(right))


def _making(needs: Iterable[Way], whole: Way) -> list[Phrase]:
    """'Make 131 as 14 × 9 + 5, and 14 as 10 + 4.'"""
    recipes, at_hand = [], set[Number](whole.expression.tiles)
    for value, working in (recipe for way in needs for recipe in _recipes(way)):
        if value in at_hand:
            recipes.append(phrase("another {value:n} as {working}", value=value, working=working))
        else:
            recipes.append(phrase("{value:n} as {working}", value=value, working=working))
        at_hand.add(value)
    return [phrase("Make {recipes}.", recipes=listed(recipes))] if recipes else []


def _recipes(way: Way) -> Iterator[tuple[Number, Phrase]]:
    """In long working, a bracket stands as its value, and has a recipe of its own."""
    if not way.last:
        return
    brackets: list[Way] = []
    long = len(way.expression.tiles) > MOST_AT_A_GLANCE

    def written(part: Way, least: int) -> Phrase:
        if not part.last:
            return numeral(part.value)
        left, sign, right = part.last
        binding = PRECEDENCE[sign]
        if binding < least and long:
            brackets.append(part)
            return numeral(part.value)
        working = question(written(left, binding), sign, written(right, binding + 1))
        return phrase("({working})", working=working) if binding < least else working

    yield way.value, written(way, 0)
    for bracket in brackets:
        yield from _recipes(bracket)


def _using_up(form: Form) -> Iterator[Phrase]:
    if spares := [pretty(str(way_of(spare).expression)) for spare in form.ones]:
        yield phrase("Multiplying by {spares:and} changes nothing.", spares=_bracketed(spares))
    if spares := [pretty(str(way_of(spare).expression)) for spare in form.zeros]:
        yield phrase("The rest cancels out: {spares:and}.", spares=spares)


def _bracketed(workings: Iterable[str]) -> list[str]:
    return [working if working.isdecimal() else f"({working})" for working in workings]
