"""Which steps the rules allow."""

from puzzlelab.common.errors import PhrasedError
from puzzlelab.common.wording import phrase
from puzzlelab.countdown.expression import (
    Number,
    Step,
    apply,
    pretty,
)
from puzzlelab.countdown.puzzle import Rules


class IllegalError(PhrasedError):
    """A fault in an answer that could be read."""


def legal_step(left: Number, sign: str, right: Number, rules: Rules) -> Step:
    def question() -> str:
        return Step(left, sign, right, 0).question()

    if sign not in rules.operations:
        raise IllegalError(
            phrase(
                "{step} uses {sign}, and this round allows only {allowed:and}.",
                step=question(),
                sign=pretty(sign),
                allowed=tuple(pretty(rules.operations)),
            )
        )
    if sign == "/" and not right:
        raise IllegalError(phrase("{step} divides by zero.", step=question()))
    result = apply(left, sign, right)
    if rules.fractions or (result > 0 and result.denominator == 1):
        return Step(left, sign, right, result)
    if result.denominator != 1:
        raise IllegalError(phrase("{step} is not a whole number.", step=question()))
    if result:
        raise IllegalError(
            phrase("{step} is negative; each step must be positive.", step=question())
        )
    raise IllegalError(phrase("{step} is zero; each step must be positive.", step=question()))
