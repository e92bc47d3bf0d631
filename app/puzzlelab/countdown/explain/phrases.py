"""Arithmetic as phrases, whose numbers are written in the reader's language."""

from collections.abc import Iterable, Sequence
from functools import reduce

from puzzlelab.common.wording import Phrase, phrase
from puzzlelab.countdown.explain.techniques import (
    Plan,
)
from puzzlelab.countdown.explain.ways import Operation, Way
from puzzlelab.countdown.expression import Number, apply, pretty


def numeral(number: Number) -> Phrase:
    if number.denominator == 1:
        return phrase("{number:n}", number=number)
    return phrase("({number:n})", number=number)


def question(left: Number | Phrase, sign: str, right: Number | Phrase) -> Phrase:
    first, second = (each if isinstance(each, Phrase) else numeral(each) for each in (left, right))
    return phrase("{left} {sign} {right}", left=first, sign=pretty(sign), right=second)


def plus(start: Phrase, rest: Number) -> Phrase:
    return question(start, "+" if rest > 0 else "-", max(rest, -rest)) if rest else start


def multiplied(factors: Iterable[Way]) -> Phrase:
    numbers = (numeral(factor.value) for factor in factors)
    return reduce(lambda left, right: question(left, "*", right), numbers)


def adjusted(start: Phrase, steps: Iterable[Operation]) -> Phrase:
    return reduce(lambda so_far, step: question(so_far, step.sign, step.right.value), steps, start)


def heading_of(plan: Plan) -> Phrase:
    """'800 − 8', '99 × 8', '108 × 7 + 3'."""
    start = question(*plan.opening) if plan.opening else numeral(plan.start)
    return plus(start, apply(plan.way.value, "-", plan.start))


def listed(clauses: Sequence[Phrase]) -> Phrase:
    """With a comma before the last, lest '… + 2 and 7 …' be read as two things to add."""
    *others, last = clauses
    if not others:
        return last
    first = reduce(lambda first, then: phrase("{first}, {then}", first=first, then=then), others)
    return phrase("{first}, and {last}", first=first, last=last)


def one_after_another(sentences: Iterable[Phrase]) -> Phrase:
    return reduce(lambda first, then: phrase("{first} {then}", first=first, then=then), sentences)
