"""What costs a person effort, and how much.

tests/benchmarks/fit_effort.py fits the weights: to the times and failures of the players of the
24 game at 4nums.com, as republished in princeton-nlp/tree-of-thought-llm, and to model-labelled
pairs of television solutions.
"""

from collections.abc import Iterable, Iterator
from enum import Enum

from puzzlelab.countdown.expression import Number

UNIT = 100
"""Efforts and difficulties are counted in hundredths."""
LARGEST_SMALL_TILE = 13
"""A king, in the 24 game."""
GRAIN = 64
"""Every count is a whole number of 64ths, so that sums of them are exact."""


class Cost(Enum):
    TILE = "each different tile"
    SUM = "adding or taking away more than 1"
    PRODUCT = "multiplying or dividing, other than a ÷ a"
    TABLE = "doing so by other than 10, 100 or 1,000"
    LONG = "each further partial product"
    MADE_FACTOR = "each number that must be made before multiplying"
    MADE_TO_DIVIDE = "each number that must be made before dividing"
    FRACTION = "a step that gives a fraction"
    LAYER = "each layer of sums in products in sums"
    GAP = "the share of the value by which the leading product misses it"
    ZERO = "using up tiles by making them cancel"


WEIGHTS = {
    Cost.TILE: 44,
    Cost.SUM: 90,
    Cost.PRODUCT: 83,
    Cost.TABLE: 31,
    Cost.LONG: 199,
    Cost.MADE_FACTOR: 17,
    Cost.MADE_TO_DIVIDE: 86,
    Cost.FRACTION: 70,
    Cost.LAYER: 81,
    Cost.GAP: 192,
    Cost.ZERO: 98,
}

Charge = tuple[Cost, float]
"""A cost, and how many times it is met."""


def priced(charges: Iterable[Charge]) -> float:
    return sum(WEIGHTS[cost] * count for cost, count in charges)


def pieces(number: Number) -> float:
    """How many pieces a number is multiplied in: one for each digit but 0, with familiar numbers
    counting for less."""
    if number.denominator != 1 or number <= LARGEST_SMALL_TILE:
        return 1
    digits = str(number).rstrip("0")
    if digits in ("25", "75"):
        return 1
    if digits in ("11", "12", "15"):
        return 1.5
    # In 105 * 7, nothing is carried across the 0.
    return len(digits.replace("0", "")) - (0.5 if "0" in digits else 0)


def step_charges(
    left: Number, sign: str, right: Number, result: Number, made: int
) -> Iterator[Charge]:
    """`made` is how many of the step's two numbers are not tiles."""
    if result.denominator != 1:
        yield Cost.FRACTION, 1
    if sign in "+-":
        if 1 not in (left, right):
            yield Cost.SUM, 1
        return
    yield Cost.MADE_FACTOR if sign == "*" else Cost.MADE_TO_DIVIDE, made
    # A division is done by finding the multiplication that undoes it.
    one, other, product = (left, right, result) if sign == "*" else (result, right, left)
    if 1 in (one, other):
        return
    yield Cost.PRODUCT, 1
    if not {one, other} & {10, 100, 1000}:
        yield Cost.TABLE, 1
        further = pieces(one) * pieces(other) - 1
        eased = 2 in (one, other) or product % 10 == 0  # a doubling, or a round result
        yield Cost.LONG, further / 2 if eased else further
