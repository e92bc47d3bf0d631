"""What costs a person effort, and how much. docs/countdown-methods.md gives it in words.

Of a round's solutions, people give each in proportion to exp(−effort).
tests/benchmarks/fit_effort.py fits the weights: to what television contestants did, as fans
recorded it in the Countdown Database (cdb.apterous.org), and to the times and failures of the
players of the 24 game at 4nums.com.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from typing import TYPE_CHECKING

from puzzlelab.countdown.expression import Number
from puzzlelab.countdown.puzzle import ROUND_TARGETS

if TYPE_CHECKING:
    from puzzlelab.countdown.explain.ways import Way

UNIT = 100
"""Efforts and difficulties are counted in hundredths."""
LARGEST_SMALL_TILE = 13
"""A king, in the 24 game."""
GRAIN = 64
"""Every count is a whole number of 64ths, so that sums of them are exact."""


class Cost(Enum):
    TILE = "each different tile"
    LAYER = "each layer of sums in products in sums"
    FALL = "each sum that ends below where it starts"
    FRACTION = "each step that gives a fraction"
    GAP = "before each adjustment, the size of the gap that is left"
    LAST_TILE = "a last adjustment that is one tile"
    AIM = "a multiplier that is not the nearest for the number that it started from"
    SUM = "adding or taking away, to make a part"
    ADDEND = "the size of its smaller number, unless the result is round"
    PRODUCT = "multiplying"
    DIVISION = "dividing"
    MULTIPLIER = "the size of the smaller factor"
    DIGIT = "each digit of the product after its first"
    UNROUND = "the size of the larger factor's distance from a round number"
    MADE_FACTOR = "each factor that must be made, if the main one must"
    NO_LARGE_TILE = "a main factor that is not small, round or an adjusted large tile"
    MADE_DIVIDEND = "a number that must be made before it is divided"
    ONE = "making 1 as a ÷ a, which costs nothing else"


Weights = dict[Cost, int]

_FITTED = {
    Cost.TILE: (8, 60),
    Cost.LAYER: (34, 42),
    Cost.FALL: (46, 4),
    Cost.FRACTION: (166, 166),
    Cost.GAP: (37, 45),
    Cost.LAST_TILE: (101, 98),
    Cost.AIM: (136, 37),
    Cost.SUM: (118, 55),
    Cost.ADDEND: (20, 29),
    Cost.PRODUCT: (153, 204),
    Cost.DIVISION: (206, 234),
    Cost.MULTIPLIER: (48, 15),
    Cost.DIGIT: (30, 0),
    Cost.UNROUND: (46, 0),
    Cost.MADE_FACTOR: (78, 54),
    Cost.NO_LARGE_TILE: (112, 102),
    Cost.MADE_DIVIDEND: (122, 132),
    Cost.ONE: (189, 141),
}
WEIGHTS: Weights = {cost: usual for cost, (usual, _) in _FITTED.items()}
SMALL_WEIGHTS: Weights = {cost: small for cost, (_, small) in _FITTED.items()}
"""For solutions that make less than any television target, as in the 24 game."""

Charge = tuple[Cost, float]
"""A cost, and how many times it is met."""


def weights_for(value: Number) -> Weights:
    return SMALL_WEIGHTS if value < ROUND_TARGETS[0] else WEIGHTS


def priced(charges: Iterable[Charge], weights: Weights) -> float:
    return sum(weights[cost] * count for cost, count in charges)


def size(number: Number) -> float:
    """log₂ of the whole part, drawn straight between powers of 2, so that it is exact."""
    whole = max(1, int(number))
    doublings = whole.bit_length() - 1
    return doublings - 1 + (32 * whole >> doublings) / 32


def is_round(number: Number) -> bool:
    return number % 25 == 0


def charges_of(way: "Way", spares: Sequence["Way"] = ()) -> Iterator[Charge]:
    """Of a whole solution. Its spares only use up tiles."""
    tiles = {each.value for part in (way, *spares) for each in part.within() if not each.last}
    yield Cost.TILE, len(tiles)
    yield Cost.LAYER, way.layers
    yield Cost.FALL, way.value < way.lead.value
    yield Cost.AIM, _aim(way.lead, int(way.value))
    for part in (way.lead, *spares):
        yield from part.charges
    for left, _, right in way.adjustments:
        yield from right.charges
        yield Cost.GAP, size(1 + abs(int(left.value) - int(way.value)))
        yield Cost.FRACTION, left is not way.lead and left.value.denominator != 1
    if way.adjustments:
        yield Cost.LAST_TILE, not way.adjustments[-1].right.last


def _aim(lead: "Way", value: int) -> float:
    """From 0 for the nearest multiplier, to 1 for one that is a whole multiple further off."""
    if lead.sign != "*":
        return 0
    main, multiplier = _main_first(*lead.operands)
    start = max(1, int(main.lead.value))
    multiples = GRAIN * abs(start * int(multiplier.value) - value) // start / GRAIN
    return min(max(0, multiples - 0.5), 1)


def _main_first(larger: "Way", smaller: "Way") -> tuple["Way", "Way"]:
    """A product's main factor is the larger, unless only the smaller is round."""
    turned = is_round(smaller.value) and not is_round(larger.value)
    return (smaller, larger) if turned else (larger, smaller)


def step_charges(left: "Way", sign: str, right: "Way", result: Number) -> Iterator[Charge]:
    """Of any step but an adjustment."""
    yield Cost.FRACTION, result.denominator != 1
    if sign in "+-":
        yield Cost.SUM, 1
        yield Cost.ADDEND, 0 if is_round(result) else size(min(left.value, right.value))
        return
    yield Cost.FALL, (left.value < left.lead.value) + (right.value < right.lead.value)
    if sign == "/" and result == 1:
        yield Cost.ONE, 1
        return
    if sign == "/":
        yield Cost.DIVISION, 1
        yield Cost.MADE_DIVIDEND, bool(left.last)
        # A division is done by finding the multiplication that undoes it.
        yield from _arithmetic_charges(result, right.value)
        return
    yield Cost.PRODUCT, 1
    yield from _arithmetic_charges(left.value, right.value)
    main, multiplier = _main_first(left, right)
    if main.last:
        yield Cost.MADE_FACTOR, 1 + bool(multiplier.last)
        from_large_tile = not main.lead.last and main.lead.value > LARGEST_SMALL_TILE
        familiar = int(main.value) <= LARGEST_SMALL_TILE or is_round(main.value)
        yield Cost.NO_LARGE_TILE, not (familiar or from_large_tile)


def _arithmetic_charges(one: Number, other: Number) -> Iterator[Charge]:
    smaller, larger = sorted((int(one), int(other)))
    if smaller <= 1:
        return
    if {smaller, larger} & {10, 100, 1000}:
        yield Cost.MULTIPLIER, size(smaller) / 2
        return
    yield Cost.MULTIPLIER, size(smaller)
    if smaller * larger > 100:
        yield Cost.DIGIT, len(str(smaller * larger).rstrip("0")) - 1
    # In 107 * 6, the 600 and the 42 simply stand side by side.
    if larger > LARGEST_SMALL_TILE and not (is_round(smaller) or 100 < larger <= 110):
        yield Cost.UNROUND, size(1 + min(larger % 25, -larger % 25))
