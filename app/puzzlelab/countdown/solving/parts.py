"""A solution taken apart: each number in it, with the step that makes it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from puzzlelab.common import figures
from puzzlelab.countdown.expression import PRECEDENCE, Expression, Number, apply, pretty


def shown(number: Number) -> str:
    return figures.exact(number).replace("-", "−")


def operand(number: Number) -> str:
    """Beside a sign, a fraction or a negative number stands in brackets."""
    return shown(number) if number.denominator == 1 and number >= 0 else f"({shown(number)})"


@dataclass(frozen=True, eq=False)
class Made:
    value: Number
    sign: str = ""
    operands: tuple["Made", ...] = ()
    step: int = 0
    """Which step makes it, from 1; 0 for a tile."""

    @classmethod
    def of(cls, expression: Expression) -> "Made":
        steps = count(1)

        def join(left: Made, sign: str, right: Made) -> Made:
            return cls(apply(left.value, sign, right.value), sign, (left, right), next(steps))

        return expression.fold(cls, join)

    @property
    def is_sum(self) -> bool:
        return self.sign in ("+", "-")

    @property
    def bare(self) -> "Made":
        """Without a × 1 or ÷ 1 that is only there to use tiles up."""
        idle = self.sign in ("*", "/") and self.operands[1].value == 1
        return self.operands[0].bare if idle else self

    def walk(self) -> Iterator["Made"]:
        """In the order of the steps, so this part comes last."""
        for operand in self.operands:
            yield from operand.walk()
        yield self

    def run(self) -> tuple["Made", list["Made"]]:
        """A sum or a product as its first term, and the steps that join the others on."""
        first, joins = self, []
        while first.sign and PRECEDENCE[first.sign] == PRECEDENCE[self.sign]:
            joins.append(first)
            first = first.operands[0]
        return first, joins[::-1]

    @property
    def working(self) -> str:
        """'100 + 6 − 1', with each term worked out. A tile is just its number."""
        first, joins = self.run()
        terms = (f"{pretty(join.sign)} {operand(join.operands[1].value)}" for join in joins)
        return " ".join((operand(first.value), *terms))

    @property
    def equation(self) -> str:
        return f"{self.working} = {shown(self.value)}" if self.sign else shown(self.value)
