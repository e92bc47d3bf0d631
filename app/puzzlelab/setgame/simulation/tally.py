"""A *tally* counts layouts with a set (Sets) and without (NoSets); its *ratio* is Sets:NoSets."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import NormalDist

from puzzlelab.common import figures
from puzzlelab.common.wording import tr

Z_95 = NormalDist().inv_cdf(0.975)
FEW_NO_SETS = 30
"""Below this, the spread between games is itself too uncertain to give an interval."""
_FEW_GAMES = 10


def odds(chance_of_no_set: float | Fraction) -> float:
    return float((1 - chance_of_no_set) / chance_of_no_set) if chance_of_no_set else math.inf


def chance(ratio: float) -> float:
    """The chance of no set."""
    return 1 / (1 + ratio)


@dataclass(frozen=True)
class GameSquares:
    """Sums over games of products of each game's own Sets and NoSets."""

    games: int
    sets_squared: int
    product: int
    no_sets_squared: int


@dataclass(frozen=True)
class Tally:
    size: int
    sets: int
    no_sets: int
    exact: float | None = None
    """The true ratio, where it is known."""
    spread: GameSquares | None = None
    """Given when the layouts come from games, and so are not independent."""

    @property
    def layouts(self) -> int:
        return self.sets + self.no_sets

    @property
    def ratio(self) -> float | None:
        """Infinite with no NoSets, and None with no layouts at all."""
        if not self.layouts:
            return None
        return self.sets / self.no_sets if self.no_sets else math.inf

    @property
    def no_set_share(self) -> float:
        """The part of the layouts that held no set, or 0 with no layouts."""
        return self.no_sets / self.layouts if self.layouts else 0.0

    @property
    def approximate(self) -> bool:
        """Whether the interval treats layouts from one game as if they were independent."""
        if self.spread is None:
            return False
        return min(self.sets, self.no_sets) < FEW_NO_SETS or self.spread.games < _FEW_GAMES

    def fits(self, trials: int, most_each: int) -> bool:
        """Whether this many trials, of at most this many layouts each, could have given it."""
        if self.layouts > trials * most_each:
            return False
        spread = self.spread
        return spread is None or (
            spread.games == trials
            and self.sets <= spread.sets_squared <= self.sets * min(self.sets, most_each)
            and self.no_sets <= spread.no_sets_squared
            and spread.no_sets_squared <= self.no_sets * min(self.no_sets, most_each)
            and spread.product**2 <= spread.sets_squared * spread.no_sets_squared
        )

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of the ratio."""
        if not self.layouts:
            return None
        if self.spread is None or self.approximate:
            return self._wilson()
        return self._between_games(self.spread)

    def _wilson(self) -> tuple[float, float]:
        centre = self.no_sets + Z_95**2 / 2
        half = Z_95 * math.sqrt(self.sets * self.no_sets / self.layouts + Z_95**2 / 4)
        total = self.layouts + Z_95**2
        return (
            odds((centre + half) / total) if self.sets else 0.0,
            odds((centre - half) / total) if self.no_sets else math.inf,
        )

    def _between_games(self, spread: GameSquares) -> tuple[float, float]:
        """The delta method on the logarithm of a ratio of sums, with a game as the unit."""
        variance = (
            Fraction(spread.sets_squared, self.sets**2)
            - Fraction(2 * spread.product, self.sets * self.no_sets)
            + Fraction(spread.no_sets_squared, self.no_sets**2)
        ) * Fraction(spread.games, spread.games - 1)
        factor = math.exp(Z_95 * math.sqrt(variance))
        ratio = self.sets / self.no_sets
        return ratio / factor, ratio * factor


def ratio_text(ratio: float | None) -> str:
    """'29.96:1', '2,741:1', 'infinite' or 'no data'."""
    if ratio is None:
        return tr("no data")
    return tr("infinite") if math.isinf(ratio) else against_one(odds_text(ratio))


def against_one(sets: str) -> str:
    return f"{sets}:{figures.integer(1)}"


def odds_text(ratio: float) -> str:
    """One side of a ratio."""
    return "∞" if math.isinf(ratio) else figures.decimal(ratio, ratio_decimals(ratio))


def ratio_decimals(ratio: float) -> int:
    """The decimal places that give four figures."""
    if not ratio or math.isinf(ratio):
        return 0
    return max(0, 3 - math.floor(math.log10(ratio)))
