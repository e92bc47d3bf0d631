"""How a picture writes a solution's numbers, and the parts that make them."""

import re

from puzzlelab.common import figures
from puzzlelab.countdown.explain.ways import Way
from puzzlelab.countdown.expression import Number, pretty

_IN_A_SUM = re.compile(r" (?=[+−×÷])|(?<=[+−×÷]) | (?=\d+\.)")


def unbroken(words: str) -> str:
    """So that a line breaks neither within a sum nor before a sentence's last number."""
    return _IN_A_SUM.sub("\N{NO-BREAK SPACE}", words)


def shown(number: Number) -> str:
    return figures.exact(number).replace("-", "−")


def operand(number: Number) -> str:
    """Beside a sign, a fraction or a negative number stands in brackets."""
    return shown(number) if number.denominator == 1 and number >= 0 else f"({shown(number)})"


def working(way: Way) -> str:
    """'100 + 6 − 1', with each term worked out. A tile is just its number."""
    first, joins = way.run()
    terms = (f"{pretty(join.sign)} {operand(join.operands[1].value)}" for join in joins)
    return " ".join((operand(first.value), *terms))


def equation(way: Way) -> str:
    return f"{working(way)} = {shown(way.value)}" if way.last else shown(way.value)
