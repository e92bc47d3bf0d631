"""An average found by trials, how far out it may be, and how many of its digits to trust."""

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from puzzlelab.setgame.simulation.tally import Z_95


@dataclass(frozen=True)
class Estimate:
    """A total over a count, each summed over trials: no-set layouts over layouts, say.

    One game's turns depend on each other, so the margin comes from the spread between trials.
    """

    total: int = 0
    count: int = 0
    total_squared: int = 0
    product: int = 0
    count_squared: int = 0

    @classmethod
    def of(cls, totals: ArrayLike, counts: ArrayLike, repeats: ArrayLike = 1) -> Self:
        """From each trial's own total and count. `repeats` is how many trials went that way."""
        x, n, times = np.broadcast_arrays(totals, counts, repeats)
        return cls(*(int((term * times).sum()) for term in (x, n, x * x, x * n, n * n)))

    def __add__(self, other: "Estimate") -> "Estimate":
        return Estimate(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def value(self) -> float:
        return self.total / self.count if self.count else 0.0

    @property
    def margin(self) -> float:
        """Half of the 95% interval, by the delta method."""
        if not self.total:
            return math.inf
        mean = self.value
        spread = self.total_squared - 2 * mean * self.product + mean**2 * self.count_squared
        return Z_95 * math.sqrt(max(spread, 0)) / self.count

    def clearly_below(self, other: "Estimate") -> bool:
        return self.value + self.margin < other.value - other.margin


def places_justified(margin: float, most: int) -> int:
    """Decimal places, such that the last is out by one at most. -1 means whole tens."""
    return min(most, math.floor(-math.log10(margin))) if margin else most


def apportioned(whole: int, weights: Sequence[int]) -> list[int]:
    """Whole numbers in proportion to the weights that add up, by largest remainder."""
    shares = [divmod(whole * weight, sum(weights)) for weight in weights]
    spare = whole - sum(floor for floor, _ in shares)
    favoured = sorted(range(len(shares)), key=lambda index: -shares[index][1])[:spare]
    return [floor + (index in favoured) for index, (floor, _) in enumerate(shares)]


def nearest(options: Sequence[float], value: float) -> int:
    """Which option is out by the smallest factor."""
    return min(range(len(options)), key=lambda index: abs(math.log(options[index] / value)))
